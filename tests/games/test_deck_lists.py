import base64
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop_calc._games.deck.lists import read_deck_list
from tabletop_calc._games.deck.lists.yugioh import rename
from tabletop_calc._inputs.errors import FaultsError


def read(text):
    return read_deck_list(text.replace("|", "\n"), "list")


def link(*parts):
    packed = (base64.b64encode(struct.pack(f"<{len(part)}I", *part)).decode() for part in parts)
    return "ydke://" + "".join(f"{part}!" for part in packed)


DEK = """<?xml version="1.0" encoding="utf-16"?>|<Deck>|<Cards Quantity="2" Sideboard="false"
Name="A &amp; B" />|<Cards Quantity="1" Sideboard="False" Name="A &amp; B" />
<Cards Quantity="3" Sideboard="true" Name="C" /></Deck>"""


@pytest.mark.parametrize(
    ("text", "kind", "cards", "left_out"),
    [
        ("4 A|4x B|C|C|D x2", "plain", {"A": 4, "B": 4, "C": 2, "D": 2}, {}),
        ("4 A||2 B|SIDEBOARD:|3 C||1 D", "plain", {"A": 4, "B": 2}, {"sideboard": 4}),
        ("|20 A|||15 B||", "plain", {"A": 20}, {"sideboard": 15}),
        ("20 A||16 B", "plain", {"A": 20, "B": 16}, {}),
        ("20 A||2 B||3 C", "plain", {"A": 20, "B": 2, "C": 3}, {}),
        ("Creatures (2)|2 A||Lands:|3 B", "plain", {"A": 2, "B": 3}, {}),
        ("Lands (2)|2 A|Sideboard|Lands (3)|3 B", "plain", {"A": 2}, {"sideboard": 3}),
        ("Land|Land|Energy", "plain", {"Land": 2, "Energy": 1}, {}),
        ("  4 A||2 B|SB:  3 C", ".dec", {"A": 4, "B": 2}, {"sideboard": 3}),
        (
            "// x|1 [2XM#310] A|2 [] B|//Sideboard|// Lands|3 C",
            ".dec",
            {"A": 1, "B": 2},
            {"sideboard": 3},
        ),
        (
            "About|Name My 4 Deck||Commander|1 A (M21) 1||Companion|1 B"
            "||Deck|2 C (M21) 2||1 C (ZNR) 9",
            "Arena",
            {"C": 3},
            {"commander": 1, "companion": 1},
        ),
        (
            "// COMMANDER|1 A (FIC) 2 *F*||1 B (PLST) EMA-45 *E*|1 B (SLD) 791★||// MAYBEBOARD|1 C",
            "Moxfield",
            {"B": 2},
            {"commander": 1, "maybeboard": 1},
        ),
        (
            "1x A (tla) 1 [Commander{top}]|1x B (tla) 2 [Maybeboard{noDeck}{noPrice},Ramp]"
            "|1x C (tla) [Tokens] ^Have,#37d67a^|1x D (tla) 4 [Cut{noDeck}]",
            "Archidekt",
            {"C": 1},
            {"commander": 1, "maybeboard": 1, "cut": 1},
        ),
        (DEK, "MTGO", {"A & B": 3}, {"sideboard": 3}),
        (
            "Pokémon: 2|2 Iron Crown ex PR-SV 66|1 Mew VMAX||Trainer: 3|2 Heavy Baton TEF 151 PH"
            "|1 Pokégear 3.0 CRZ GG6||Energy (3)|1 Basic {P} Energy SVE 5|1 Fire Energy SVE R"
            "|1 Fire Energy SM 146a||Total Cards: 9",
            "Pokémon",
            {"Iron Crown ex": 2, "Mew VMAX": 1, "Heavy Baton": 2, "Pokégear 3.0": 1}
            | {"Basic {P} Energy": 1, "Fire Energy": 2},
            {},
        ),
        (
            "# mine|4 A - One|4 A - Two||2 Song",
            "Lorcana",
            {"A - One": 4, "A - Two": 4, "Song": 2},
            {},
        ),
        (
            "#by me|#main|0012|12|34|#extra|56|!side|12",
            "ydk",
            {"12": 2, "34": 1},
            {"extra deck": 1, "side deck": 1},
        ),
        (link([12, 2**32 - 1, 12], [5], []), "ydke", {"12": 2, "4294967295": 1}, {"extra deck": 1}),
        ("deck list: { A = 2; B; }", "scenario", {"A": 2, "B": 1}, {}),
    ],
)
def test_formats(text, kind, cards, left_out):
    listed = read(text)
    assert (listed.cards, listed.left_out) == (cards, left_out)
    assert kind in listed.format
    assert all(note.level == "note" or "no count" in note.text for note in listed.notes)


@pytest.mark.parametrize(
    "name",
    [
        "Borrowing 100,000 Arrows",
        "1996 World Champion",
        'Kongming, "Sleeping Dragon"',
        "B.F.M. (Big Furry Monster)",
        "Hazmat Suit (Used)",
        "Sink Below (red)",
        "Fire // Ice",
        "X Marks the Spot",
        "+2 Mace",
        "Pikachu EX",
        "Agent #47",
        "Commander",
    ],
)
def test_a_name_keeps_what_is_its_own(name):
    assert read(f"1 {name}|2 {name} (UGL) 28 *F*").cards == {name: 3}


def test_categories_tags_and_sections_are_groups():
    assert read("1 A (X1) 1 [Ramp,Land]|1 B (X1) 2 *F* #Ramp #!Card Draw").groups == {
        "Ramp": ["A", "B"],
        "Land": ["A"],
        "Card Draw": ["B"],
    }
    assert read("Pokemon: 1|1 A SVI 1||Trainer: 1|1 B SVI 2").groups == {
        "Pokémon": ["A"],
        "Trainer": ["B"],
    }


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"4 A|{line}"
            for line in ["4", "-1 B", "2.5 B", "4,B", "Wishlist:", "----", "1 B [Ramp"]
        ),
        "4 A|1 B (M21) 12 and more",
        "Trainer: 2|1 B SVI 12 and more",
        "#main|Ash|12",
        '<Deck>|<Cards Quantity="x" Name="A"/></Deck>',
        "<Deck>|<Cards</Deck>",
    ],
)
def test_a_line_that_is_not_understood_is_an_error_with_its_number(text):
    with pytest.raises(FaultsError, match="list, line 2"):
        read(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Sideboard|1 A", "no cards"),
        ("ydke://AAAA!!!", "cut off"),
        ("ydke://DAAAAA==", "1 parts"),
        ('<!DOCTYPE d [<!ENTITY e "x">]><Deck>&e;</Deck>', "entities"),
    ],
)
def test_an_unusable_list_says_why(text, cause):
    with pytest.raises(FaultsError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("20 A||3 B", "3 cards from line 3 is taken as the sideboard"),
        ("My best list|20 A|4 B", "line 1, 'My best list', has no count"),
        ("20 A|// the sideboard, maybe|3 B", "line 2 is read as a comment"),
        ("4 Bolt|Land 17", "'Land' says 17, but 0"),
        ("Land 17|4 Bolt", "'Land' says 17, but 4"),
        ("Trainer: 5|2 A SVI 1", "'Trainer' says 5, but 2"),
        ("2 A SVI 1|Total Cards: 60", "says 60, but 2"),
    ],
)
def test_a_guess_is_never_silent(text, remark):
    assert remark in read(text).notes[0].text


def test_artworks_merge_under_their_name_and_unknown_passcodes_stay():
    listed = read("#main|1|2|3")
    rename(listed, {1: "Ash", 2: "Ash"})
    assert listed.cards == {"Ash": 2, "3": 1}
    assert "no name is known for 3" in listed.notes[0].text


PIECES = [
    *"\n\n\n 4x()[]{}#*^/:<>!²",
    "Deck",
    "SB:",
    "ydke://",
    "#main",
    "Pokémon:",
    "A",
    "Commander",
]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_random_text_gives_cards_or_our_error(text):
    try:
        outcome = read(text).cards.total()
    except FaultsError as error:
        outcome = len(error.problem)
    assert outcome > 0
