"""What holds on every page."""

import re
from contextlib import suppress

from conftest import first_visit
from playwright.sync_api import Error, expect

SLOW = "h = draw(standard(packs=20), 60); run(h) * group(h) + sum(h)"
HOSTILE = "<img src=x onerror=alert(1)>"
LINKS_OF_VERSION_1 = {
    "soleil-noir&strategy=default&hand_size=4&difficulties=3x2&holding=Kh%2CKs": "28.91%",
    "soleil-noir&view=opposed&first_strategy=advantage&hand_size=3&versus=5"
    "&versus_strategy=default": "33.45%",
    "decks&deck=4+Bolt%0A56+Mountain&scenario=%3CG%3E&group=G%3DBolt&hand_size=7": "39.95%",
    "decks&view=mana&deck=4+Elk%0A56+Forest&facts=%7B%22name%22%3A%22a.json%22%2C%22cards%22%3A"
    "%5B%5B%22Elk%22%2C%5B%5D%2C%5B%5B%22Elk%22%2C%22%7BU%7D%22%5D%5D%2C%22%22%2C%22%22%5D%5D%2C"
    "%22passcodes%22%3A%7B%7D%2C%22types%22%3A%5B%5D%7D": "0.00%",
    "custom&program=r%3Droll%28n%2Cd6%29%3Br%3E3&let=n%3D1&given=r%3E1&fractions=yes": "3/5",
    "ndice&view=opposed&skill=0.8&versus=0.33": "63.018%",
    "llama&players=1": "29.54%",
    "blackjack&seed=3&moves=dh": "1 won",
}


@first_visit
def test_the_first_table_and_its_files_do_not_wait_for_python(site):
    site.page.context.route("**/pyodide/**", lambda route: None)
    site.page.goto(site.address)
    expect(site.result.locator("td.chance").first).to_have_attribute("title", "1/3")
    assert len(site.download("CSV").read_text().splitlines()) == 91
    site.field("Cards drawn").fill("3")
    site.reaches("working")
    expect(site.page.locator(".answer")).to_have_attribute("inert", "")
    expect(site.result).to_contain_text("Loading Python")


def test_links_that_people_keep_still_open(site):
    for link, figure in LINKS_OF_VERSION_1.items():
        site.page.goto(f"{site.address}#v=1&page={link}")
        expect(site.result).to_contain_text(figure)
    site.page.goto(f"{site.address}#v=2&page=custom")
    expect(site.page.get_by_role("alert")).to_contain_text("newer version")


def test_work_survives_a_reload_and_a_visit_to_another_page(site):
    site.open("llama")
    site.field("Players").fill("1")
    site.page.reload()
    expect(site.field("Players")).to_have_value("1")
    for name in ("Custom", "L.L.A.M.A."):
        site.page.get_by_role("link", name=name).click()
    expect(site.field("Players")).to_have_value("1")
    site.page.wait_for_url("**players=1")


def test_an_error_stands_at_its_field_and_takes_the_old_result_away(site):
    site.open("soleil-noir")
    site.field("Cards drawn").fill("99")
    site.reaches("failed")
    expect(site.field("Cards drawn")).to_have_attribute("aria-invalid", "true")
    expect(site.field("Cards drawn")).to_have_accessible_description(
        re.compile("larger than the deck")
    )
    expect(site.result.locator("table")).to_have_count(0)


@first_visit
def test_long_work_can_be_stopped_or_overtaken_and_a_dead_worker_is_replaced(site):
    site.open("custom")
    site.reaches("done")
    site.field("Program").fill(SLOW)
    site.press("Stop")
    site.reaches("stopped")
    site.press("Try again")
    expect(site.result).to_contain_text(re.compile("Working|Counting"))
    site.field("Program").fill("d4 > 1")
    expect(site.result).to_contain_text("75.00%")

    crash = "self.onmessage = () => { throw new Error('out of memory') }"
    for worker in site.page.workers:
        with suppress(Error):  # One that was stopped may still be listed.
            worker.evaluate(f"() => {{ {crash} }}")
    site.field("Program").fill("d4 > 2")
    expect(site.result).to_contain_text("Python stopped unexpectedly")
    while site.result.get_attribute("data-state") != "done":
        site.press("Try again")
        expect(site.result).not_to_have_attribute("data-state", "working")
    expect(site.result).to_contain_text("50.00%")


def test_text_stays_text(site):
    site.open(
        "decks",
        deck=f"4 Bolt\n3 A {HOSTILE} B",
        group="G=A *",
        scenario="<G>",
        vary=f"A {HOSTILE} B=1,2",
    )
    expect(site.result.locator(".plot svg")).to_contain_text(HOSTILE)
    expect(site.page.locator("img")).to_have_count(0)


def test_every_page_fits_a_phone_labels_its_controls_and_follows_the_dark_scheme(site):
    site.page.set_viewport_size({"width": 360, "height": 700})
    for page in ("soleil-noir", "decks", "custom", "ndice", "llama", "blackjack"):
        site.open(page)
        site.reaches("done")
        assert site.page.evaluate("document.documentElement.scrollWidth") <= 360
        tree = site.page.locator("main").aria_snapshot()
        assert (
            re.findall(r"- (?:textbox|combobox|button|checkbox|radio|spinbutton)(?! \").*", tree)
            == []
        )
    for scheme in ("dark", "light"):
        site.page.emulate_media(color_scheme=scheme)
        paper = site.page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (int(re.search(r"\d+", paper)[0]) < 100) == (scheme == "dark")
