"""Nothing is lost, cut off or left unsaid: undo, print, the keyboard, and phones."""

import re
import subprocess
from pathlib import Path

import pytest
from conftest import in_both_browsers
from playwright.sync_api import expect

KINGS = {"strategy": "default", "hand_size": 4, "difficulties": "3x2", "holding": "Kh,Ks"}
RECORD_CANVAS_TEXT = """() => {
  const pen = OffscreenCanvasRenderingContext2D.prototype, fill = pen.fillText;
  window.written = [];
  pen.fillText = function (...given) { written.push(given[0]); fill.apply(this, given); };
}"""


def words_in_picture(site):
    site.page.evaluate(RECORD_CANVAS_TEXT)
    assert site.download("Picture").read_bytes().startswith(b"\x89PNG")
    return site.page.evaluate("written")


def printed(site):
    """The words that are on the paper, within its margins."""
    site.reaches("done")
    site.page.pdf(path="sheet.pdf", format="A4")
    command = ["pdftotext", "-layout", "-x", "0", "-y", "0", "-W", "563", "-H", "842"]
    return subprocess.check_output([*command, "sheet.pdf", "-"], text=True)


def test_the_example_a_recipe_and_a_link_can_each_be_undone_also_after_a_reload(site):
    site.open("custom", program="2d10")
    site.field("Given that").fill("1 > 0")
    site.field("Cookbook").select_option(label="Gloomhaven")
    site.press("Undo")
    expect(site.field("Program")).to_have_text("2d10")
    expect(site.field("Given that")).to_have_value("1 > 0")
    site.press("Back to the example")
    site.page.reload()
    site.press("Undo the example")
    expect(site.field("Program")).to_have_text("2d10")

    site.open("custom", program="d12")
    site.field("Program").fill("d12 + 1")
    site.press("Undo the link")
    expect(site.field("Program")).to_have_text("2d10")
    site.press("Redo the link")
    expect(site.field("Program")).to_have_text("d12 + 1")


@pytest.mark.parametrize(
    ("page", "fields", "stated", "column"),
    [
        ("soleil-noir", KINGS, "Holding: K♥ K♠", "holding"),
        ("soleil-noir", {"jokers": 0}, "Deck: 52 cards, no jokers", "deck"),
        (
            "decks",
            {"deck": "4 Elk\n36 Fen", "scenario": "[Elk]\n[Fen]", "card": "Elk=2"},
            "Card counts: Elk 2",
            "added_cards",
        ),
        ("custom", {"program": "r = roll(2, d6); r", "given": "r > 4"}, "Given: r > 4", "given"),
    ],
)
def test_a_picture_a_csv_file_and_a_print_state_the_conditions(site, page, fields, stated, column):
    site.open(page, **fields)
    assert stated in printed(site)
    assert stated in words_in_picture(site)
    assert site.download("CSV").read_text().split("\n")[0].endswith(f",{column}")


@pytest.mark.parametrize(
    ("page", "fields"),
    [
        ("soleil-noir", {"view": "needed", "strategy": "default,advantage"}),
        ("custom", {"view": "policy", "program": "h = 3d4; maximize(sum(pick(h)) % 5)"}),
    ],
    ids=["cards needed", "best play"],
)
def test_a_result_without_a_chart_has_a_picture_of_its_tables(site, page, fields):
    site.open(page, **fields)
    site.reaches("done")
    cells = set(site.result.locator(".scroll tbody tr > *").all_text_contents())
    assert len(cells) > 20
    assert cells - set(words_in_picture(site)) == set()


@pytest.mark.parametrize(
    "fields",
    [{}, {"fractions": "yes"}, {"difficulties": "2x2..3xA"}],
    ids=["sheet", "fractions", "wide"],
)
def test_a_print_has_every_figure_and_no_controls(site, fields):
    site.open("soleil-noir", **KINGS)
    site.press("Make the whole sheet, to print")
    if "fractions" in fields:
        site.field("Fractions").check()
    if "difficulties" in fields:
        site.field("Difficulties").fill(fields["difficulties"])
    paper = printed(site)
    figures = site.result.locator(".scroll td.chance").all_text_contents()
    assert len(figures) >= 975
    assert set(figures) - set(paper.split()) == set()
    assert (
        re.findall("Holding|Opposed draw|Fractions|Copy link|simulation|Undo|Scroll", paper) == []
    )
    assert fields or Path("sheet.pdf").read_bytes().count(b"/Type /Page\n") == 2


def test_the_news_of_a_copied_link_goes_with_its_question(site):
    site.page.context.grant_permissions(["clipboard-write"])
    site.open("soleil-noir")
    site.press("Copy link")
    expect(site.result).to_contain_text("The link is copied")
    site.field("Cards drawn").fill("3")
    site.reaches("done")
    expect(site.result).not_to_contain_text("The link is copied")


@in_both_browsers
def test_the_keyboard_alone(site):
    site.open("soleil-noir")
    keyboard, focused = site.page.keyboard, site.page.locator(":focus")
    site.field("Held cards").focus()
    for key in ("Shift+Tab", "ArrowDown", "ArrowRight", "Space"):
        keyboard.press(key)
    expect(site.field("Held cards")).to_have_value("3d")
    site.reaches("done")
    expect(focused).to_have_accessible_name("3 of diamonds")
    site.field("Fractions").press("Space")
    expect(site.result.locator("td.chance").first).to_contain_text("/")
    expect(site.field("Fractions")).to_be_focused()

    site.page.get_by_role("link", name="Soleil Noir").focus()
    presses = 0
    while presses < 40 and site.page.evaluate("document.activeElement.textContent") != "Copy link":
        keyboard.press("Tab")
        presses += 1
    assert presses < 32


def test_on_a_phone_a_link_shows_its_result_and_a_wide_table_says_that_it_scrolls(site):
    site.page.set_viewport_size({"width": 360, "height": 700})
    site.open("soleil-noir", hand_size="3..5")
    expect(site.result.locator("td.chance").first).to_be_in_viewport()
    expect(site.result.get_by_text("Scroll sideways")).to_be_in_viewport()
    site.field("Difficulties").fill("2xJ")
    expect(site.result.get_by_text("Scroll sideways")).to_have_count(0)
