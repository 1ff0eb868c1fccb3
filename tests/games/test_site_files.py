"""What the site makes of the files that are dropped on it, without a browser."""

import json
import sys

import pytest

from bridge import files
from bridge.decks.card_data import facts_for
from tabletop_calc import Document, deck
from tests.games.test_card_data import DECK, SHAPES

LIST = "".join(f"{copies} {name}\n" for name, copies in DECK.items())


def kept_for(listed, cards):
    request = {"name": "cards", "fills": False, "isKept": False, "own": {"typed": []}}
    request["files"] = {"deck": {"name": "list", "text": listed}}
    return files.data_from(facts_for(request, lambda: cards)["facts"])


def test_a_list_in_utf_8_keeps_its_names():
    text = "3 Live☆Twin Ki-sikil\n"
    assert files.text_of({"name": "list.txt"}, text.encode()) == {"text": text}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_link_holds_all_that_the_file_says_of_the_deck(shape, monkeypatch):
    direct = deck.effects(deck=Document(LIST), card_data=SHAPES[shape])
    monkeypatch.setitem(sys.modules, "ijson", None)  # Browsers lack it.
    data = kept_for(LIST, SHAPES[shape])
    assert deck.effects(deck=Document(LIST), card_data=data).rows == direct.rows


def test_a_link_holds_the_other_names_that_the_list_uses():
    cards = json.dumps([{"name": "Bolt", "flavor_name": "Hadoken", "type_line": "Instant"}])
    data = kept_for("4 Hadoken", cards.encode())
    assert data.find("Hadoken").name == "Bolt"


def test_a_link_of_the_first_release_still_opens():
    cards = [
        ["Elk", ["Creature"], [["Elk", "{G}"]], "", ""],
        ["Gate", ["Land", "Gate"], [], "WG", "This land enters tapped.\n{T}: Add {W} or {G}."],
        ["Grove", ["Sorcery", "Land"], [], "G", "{T}: Add {G}."],
        ["Ruin", ["Land"], [], "C", ""],
    ]
    data = files.data_from(json.dumps({"name": "a", "cards": cards, "passcodes": {}, "types": []}))
    table = deck.mana_exact(card={card[0]: 5 for card in cards}, card_data=data)
    lands = [(each["makes"], each["tapped"]) for each in table.summary["land_cards"]]
    assert (table.rows[0]["cost"], lands) == ("{G}", [("WG", True), ("G", False), ("C", False)])
