"""What a deck list means to the questions that are asked of it."""

import re
from fractions import Fraction

import pytest

from tabletop_calc import Document, InputError, deck

POKEMON = (
    "Pokémon: 3\n2 Char MEW 4\n1 Char OBF 26\n1 Pidge MEW 16\n\nEnergie: 1\n6 Basic {P} Energy 5"
)
MAGIC = "Commander\n1 Queen\n\nLands\n56 Island\n\n4 Ash Blossom & Joy\n\nSideboard\n2 Wall"


def chances(text, *scenarios, **more):
    table = deck.exact(deck=Document(text), scenario=scenarios, hand_size=1, **more)
    return [row["exact"] for row in table]


def notes(table):
    return "\n".join(map(str, table.notes))


def test_printings_merge_but_each_can_be_asked_for():
    asked = ["[Char]", "[char mew 4]", "[Char OBF 26]", "[Pidge MEW 16]", "<Pokémon>"]
    assert [10 * chance for chance in chances(POKEMON, *asked)] == [3, 2, 1, 1, 4]
    assert deck.check(deck=Document(POKEMON)).row(card="Char")["copies"] == 3
    assert chances(POKEMON, "[Char]", card={"Char MEW 4": 0}) == [Fraction(1, 8)]
    with pytest.raises(InputError, match="could be 'Char MEW 4' or 'Char OBF 26'"):
        chances(POKEMON, "[Char MEW 4]", vary="Char=1,2")


def test_a_card_or_a_group_answers_to_each_of_its_names():
    asked = ["[Psychic Energy]", "[Basic {P} Energy]", "<Energy>", "<Energie>"]
    assert chances(POKEMON, *asked) == [Fraction(3, 5)] * 4
    named = chances("#main\n12\n13\n34", "[12]", "[Ash]", names=Document("12,Ash\n13,Ash"))
    assert named == [Fraction(2, 3)] * 2
    assert chances("BT1-020 A 1\nBT1-021 A 3", "[BT1-020]") == [Fraction(1, 4)]


@pytest.mark.parametrize(
    ("scenario", "advice"),
    [
        ("[queen]", "[queen] is the commander, and is never drawn"),
        ("[Lands]", "for the group, write <Lands>"),
        ("[Land]", "for the group, write <Lands>"),
        ("[Ash Blossom]", "did you mean 'Ash Blossom & Joy'?"),
    ],
)
def test_a_card_that_is_never_drawn_is_refused(scenario, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        deck.exact(deck=Document(MAGIC), scenario=scenario)


def test_a_card_of_the_sideboard_is_never_drawn_and_says_so():
    table = deck.exact(deck=Document(MAGIC), scenario="[Wall]")
    assert "[Wall] is only in the sideboard, so it is never drawn" in table.warnings[-1]


def test_a_signed_count_is_a_change_and_the_new_size_is_told():
    table = deck.check(deck=Document("4 A\n56 B"), card=["A=+1", "a=+2", "B=−1", "C=+1"])
    assert {row["card"]: row["copies"] for row in table} == {"A": 7, "B": 55, "C": 1}
    assert "the deck now has 63 cards, and had 60" in notes(table)
    assert deck.check(deck=Document("4 A"), card={"A": -1}).summary["deck_size"] == 3
    for wrong in ({"card": "A=-5"}, {"vary": "A=+1"}, {"deck_size": "+5"}):
        with pytest.raises(InputError, match=r"go down to -1|a sign means a change"):
            deck.check(deck=Document("4 A"), **wrong)


def test_check_shows_how_every_line_was_taken():
    table = deck.check(deck=Document("// mine\nLands:\n20 A\n\nSB: 2 B\nTotal: 20"))
    fields = ("line", "role", "card", "copies", "zone", "group")
    assert [tuple(map(line.get, fields)) for line in table.summary["lines"]] == [
        (1, "comment", None, None, None, None),
        (2, "header", None, None, None, "Lands"),
        (3, "card", "A", 20, "main", None),
        (5, "card", "B", 2, "sideboard", None),
        (6, "total", None, None, None, None),
    ]
    assert "SB: 2 B    left out: sideboard" in table.render()
