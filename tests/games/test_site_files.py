"""What the site makes of the files that are dropped on it, without a browser."""

import importlib.util
import json
import sys

import pytest

from tabletop_calc import Document, deck
from tests.games.test_card_data import DECK, SHAPES
from tests.support import ROOT

spec = importlib.util.spec_from_file_location("site_files", ROOT / "web/bridge/files.py")
files = importlib.util.module_from_spec(spec)
spec.loader.exec_module(files)

LIST = "".join(f"{copies} {name}\n" for name, copies in DECK.items())


def test_a_list_in_utf_8_keeps_its_names():
    text = "3 Live☆Twin Ki-sikil\n"
    assert files.text_of({"name": "list.txt"}, text.encode()) == {"text": text}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_link_holds_all_that_the_file_says_of_the_deck(shape, monkeypatch):
    direct = deck.effects(deck=Document(LIST), card_data=SHAPES[shape])
    monkeypatch.setitem(sys.modules, "ijson", None)  # Browsers lack it.
    request = {"id": shape, "name": "cards", "list": LIST, "known": ""}
    data = files.data_from(files.facts_for(request, lambda: SHAPES[shape])["text"])
    assert deck.effects(deck=Document(LIST), card_data=data).rows == direct.rows


def test_a_link_holds_the_other_names_that_the_list_uses():
    cards = json.dumps([{"name": "Bolt", "flavor_name": "Hadoken", "type_line": "Instant"}])
    request = {"id": "other names", "name": "cards", "list": "4 Hadoken", "known": ""}
    data = files.data_from(files.facts_for(request, cards.encode)["text"])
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
