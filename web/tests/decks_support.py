"""What the tests of the Decks page share."""

from fractions import Fraction
from math import comb
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
ARENA = (
    "Deck\n4 Spark Imp (XYZ) 1\n4 Cinder Volley (XYZ) 2\n28 Ash Brute (XYZ) 3\n"
    "4 Smoking Crag (XYZ) 4\n20 Mountain (XYZ) 5"
)
YUGIOH = "Main Deck:\n3 Gate Opener\n2 Small Spell\n35 Other Monster"
SELECTED_TEXT = """text => {
  const area = document.body.appendChild(document.createElement("textarea"));
  area.value = text;
  area.focus();
  area.select();
}"""


def paste(site, text):
    """Through the clipboard, since a driver's own way to insert text differs between browsers."""
    site.page.evaluate(SELECTED_TEXT, text)
    site.page.keyboard.press("Control+x")
    site.page.evaluate("document.activeElement.remove()")
    for key in ("Control+a", "Control+v"):
        site.field("Deck list").press(key)


def retype(site, label, text):
    site.field(label).press("Control+a")
    site.page.keyboard.type(text)


def tick(site, *cards):
    for card in cards:
        site.page.get_by_role("checkbox", name=card, exact=True).check()


def chance(copies, deck, hand, wanted):
    ways = sum(comb(copies, n) * comb(deck - copies, hand - n) for n in wanted)
    return Fraction(ways, comb(deck, hand))


def shows(site, fraction):
    expect(site.result).to_contain_text(f"{float(fraction):.2%}")
    assert str(fraction) in [row["exact"] for row in site.rows()]


def with_the_arena_list(site):
    site.open("decks")
    paste(site, ARENA)
    expect(site.field("Copies of Spark Imp")).to_have_value("4")
    expect(site.field("Game")).to_have_value("magic")


def open_deck(site, version=3, **fields):
    site.page.goto(f"{site.address}#{urlencode({'v': version, 'page': 'decks', **fields})}")


def says(site, fraction):
    """As `shows`, without running the command."""
    expect(site.result).to_contain_text(f"{float(fraction):.2%}")
    site.reaches("done")


def ticked(site, card):
    return expect(site.page.get_by_role("checkbox", name=card, exact=True))


def edit_list(site, old, new):
    """As a user who changes a part of the list, and so starts no new deck."""
    field = site.field("Deck list")
    start = field.input_value().index(old)
    field.evaluate(
        "(area, span) => (area.focus(), area.setSelectionRange(...span))", [start, start + len(old)]
    )
    site.page.keyboard.insert_text(new)
