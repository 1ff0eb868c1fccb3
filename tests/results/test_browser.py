"""The game master's sheet in a real browser."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
A4_PRINTABLE_PIXELS = 703

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CALC_REQUIRE_BROWSER"),
    reason="chromium is not on the PATH",
)


@pytest.fixture
def page():
    assert CHROMIUM, "chromium is required, and is not on the PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        yield browser.new_page(viewport={"width": 375, "height": 700})
        browser.close()


def pages(page, paper):
    return page.pdf(format=paper).count(b"/Type /Page\n")


def test_the_sheet_stands_alone_reads_on_a_phone_and_prints(calc, page):
    calc("exact --strategy all --save sheet.html")
    address, requests = Path("sheet.html").resolve().as_uri(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    assert requests == [address]
    assert (page.locator("table").count(), page.locator("figure svg").count()) == (5, 5)
    assert "calc exact --strategy all" in page.inner_text("footer")

    cells = page.locator("tbody td")
    assert (cells.first.inner_text(), cells.first.get_attribute("title")) == ("33.33%", "1/3")
    paper = "cell => getComputedStyle(cell).backgroundColor"
    assert cells.nth(0).evaluate(paper) != cells.nth(12).evaluate(paper)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    page.set_viewport_size({"width": A4_PRINTABLE_PIXELS, "height": 1000})
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") <= A4_PRINTABLE_PIXELS
    assert [pages(page, paper) for paper in ("A4", "Letter")] == [2, 2]
    assert "2[J] is two jacks" in page.inner_text("body")
    assert "nb_card" not in page.inner_text("body")


def test_ndices_chances_of_success_print_on_one_page(calc, page):
    calc("ndice exact --skill all --difficulty all --outcome success --save a.html")
    page.goto(Path("a.html").resolve().as_uri())
    assert (page.locator("table").count(), pages(page, "A4"), pages(page, "Letter")) == (1, 1, 1)


def test_a_comparison_shows_its_verdict_and_the_seed_that_repeats_it(calc, page):
    seed = calc("ndice compare --nb-try 100 --alpha 1e-9 --format json --save a.html").json[
        "settings"
    ]["seed"]
    page.goto(Path("a.html").resolve().as_uri())
    assert page.inner_text(".verdict").startswith("AGREE")
    assert page.inner_text("code").endswith(f"--seed {seed}")
