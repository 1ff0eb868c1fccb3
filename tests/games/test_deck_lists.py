import base64
import re
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop_calc import Document
from tabletop_calc._games.deck.lists import read_deck_list
from tabletop_calc._games.deck.lists.renaming import rename
from tabletop_calc._inputs.errors import FaultsError


def read(text):
    return read_deck_list(Document(text.replace("|", "\n"), "list"))


def link(*parts):
    packed = (base64.b64encode(struct.pack(f"<{len(part)}I", *part)).decode() for part in parts)
    return "ydke://" + "".join(f"{part}!" for part in packed)


CARDS = ["Card 1", "Card 2", "Card 3"]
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
        ("Card 1|Card 2|Card 3|A, the B", "plain", {**dict.fromkeys(CARDS, 1), "A, the B": 1}, {}),
        ("20 Land|20 Spell", "plain", {"Land": 20, "Spell": 20}, {}),
        ("4 A|4 Consider|4 B|4 Char", "plain", {"A": 4, "Consider": 4, "B": 4, "Char": 4}, {}),
        ("4 Command|4 A|4 Dress", "plain", {"Command": 4, "A": 4, "Dress": 4}, {}),
        ("4 [X:1] A|1 [X:3] Elf [token]", "XMage", {"A": 4}, {"tokens": 1}),
        ("1x A (abc) 1 [Token]", "Archidekt", {"A": 1}, {}),
        (
            "4 A||Attractions|2 B||Stickers|1 C",
            "plain",
            {"A": 4},
            {"attractions": 2, "stickers": 1},
        ),
        ("Attractions|2 B||Creatures|4 A", "plain", {"A": 4}, {"attractions": 2}),
        (
            "Oathbreaker|1 O||Signature Spell|1 S||58 A",
            "plain",
            {"A": 58},
            {"oathbreaker": 1, "signature spell": 1},
        ),
        ("2 Vents // Vents|2 Vents|1 A // B", "plain", {"Vents": 4, "A // B": 1}, {}),
        ("2 A (Borderless) (Surge Foil)|2 A|1 B (Used)", "plain", {"A": 4, "B (Used)": 1}, {}),
        ("Quantity,Name,Simple Name|2,A (JP),A|2,A,|1,B,B", "table", {"A": 4, "B": 1}, {}),
        ("Quantity,Name|2,A (Extended Art)|2,A (0271)", "table", {"A": 4}, {}),
        ("title,foil,quantity|A,FALSE,4", "table", {"A": 4}, {}),
        ("Name,Title,Count|A,the First,4", "table", {"A": 4}, {}),
        ("4 Spell Snare|4 A", "plain", {"Spell Snare": 4, "A": 4}, {}),
        ("Main|4 A||cheap stuff|2 B||Draw:|1 C", "plain", {"A": 4, "B": 2, "C": 1}, {}),
        ("Ramp (3)|2 A|1 B (X1) 1", "Arena", {"A": 2, "B": 1}, {}),
        ('"4 A, ""the"" B"|2 C', "plain", {'A, "the" B': 4, "C": 2}, {}),
        ("1 A||99 B", "plain", {"B": 99}, {"commander": 1}),
        ("98 B||15 S||1 A|1 C", "plain", {"B": 98}, {"commander": 2, "sideboard": 15}),
        ("1 A||99 B||3 S", "plain", {"B": 99}, {"commander": 1, "sideboard": 3}),
        ("CM: 1 A|99 B|// SB|2 S", ".dec", {"B": 99}, {"commander": 1, "sideboard": 2}),
        ("1 A # !Commander|1 C #!Commander|98 B # x", "Deckstats", {"B": 98}, {"commander": 2}),
        ("9 [XA] A (1)|3 [XA] A (12)", ".dec", {"A": 12}, {}),
        ("4 A () 178|1 A (X1) 2", "Arena", {"A": 5}, {}),
        ("4 A <borderless> [XA] (F)|1 A <251> [PRM-ZK2]", "Goldfish", {"A": 5}, {}),
        (
            "Kommandeur|1 A||デッキ|99 B||Réserve|2 C",
            "plain",
            {"B": 99},
            {"commander": 1, "sideboard": 2},
        ),
        (
            "Maybeboard|1x A [Maybeboard{noDeck}]||Ramp|1x B [Ramp,Maybeboard{noDeck}]"
            "||Sideboard|1x C [Sideboard]||Sorcery|1x D [Sorcery]",
            "Archidekt",
            {"B": 1, "D": 1},
            {"maybeboard": 1, "sideboard": 1},
        ),
        ("Maybeboard|1 A||Lands|2 B", "plain", {"B": 2}, {"maybeboard": 1}),
        ("Monster Cards: 40|40x A|Extra Deck:|1x B", "Yu-Gi-Oh", {"A": 40}, {"extra deck": 1}),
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
    doubts = [note.text for note in listed.notes if note.level != "note"]
    assert [text for text in doubts if not re.search("no count|this has", text)] == []
    assert {taken.line for taken in listed.taken} == listed.lines.keys()


@pytest.mark.parametrize(
    ("text", "cards", "groups", "headers"),
    [
        ("56 LANDS|56 A|4 INSTANTS and SORC.|4 B", 60, ["LANDS", "INSTANTS and SORC."], 2),
        ("60 Cards|24 Lands:||24 A|36 other spells|30 B|6 C", 60, ["Lands", "other spells"], 3),
        ("4 A|56 B|60 Cards||15 Sideboard|15 C|75 total", 60, [], 3),
        ("20 A|4 B|24 lands||4 C|4 Ench", 28, ["lands", "Ench"], 2),
        ("60 A||15 B|15 sideboard", 60, [], 1),
        ("1 COMMANDER|1 A|99 LANDS|99 B", 99, ["LANDS"], 2),
        ("20 Land|20 Spell|4 A", 44, [], 0),
        ("20 A|20 Other", 40, [], 0),
    ],
)
def test_a_counted_line_is_a_header_where_its_number_is_a_sum(text, cards, groups, headers):
    listed = read(text)
    assert (listed.cards.total(), list(listed.groups)) == (cards, groups)
    assert [("and not as cards" in note.text) for note in listed.notes] == [True] * headers


def test_a_group_ends_at_the_first_blank_line_after_its_cards():
    assert read("Lands:||2 A|1 B||30 C").groups == {"Lands": ["A", "B"]}
    assert read("Burn|2 A||Ramp|1 B").groups == {"Burn": ["A"], "Ramp": ["B"]}
    assert read("4 A <x> [XAB] (F)").groups == {}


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
        ("A 4|B 56", "looks like a table"),
        ("Name|A|B", "looks like a table"),
        ("A;4;x|B;2;y", "looks like a table"),
        ("[3] A (red)|[2] B (red)", "looks like a table"),
        ("CEAAECABAQJRWHBIFU2DOOYIAEBAMCIMCINCILJZAICACBANE4VCYBABAILR2HRL", "looks like a code"),
        ("name=mine|A|B", "looks like markup"),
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
        ("Lone Ring|20 A||Sideboard|1 B", "not as a card: 'Lone Ring' (line 1)"),
        ("20 A||2 B||3 C", "3 blocks have no heading"),
        ("1 A||50 B", "block of 1 card from line 1 is drawn from"),
        ("60 A||16 B", "block of 16 cards from line 3 is drawn from"),
        ("24 LANDS|23 A|36 B", "looks like a header"),
        ("4 A|55 B|60 Cards", "looks like a header"),
        ("4 A|# Spirit Deck|2 B", "'# Spirit Deck', is read as a comment"),
        ("# Spirit Deck|2 B|# Main Deck|4 A", "'# Spirit Deck', is read as a comment"),
        ("Deck|4 A||Tokens|2 B||Ramp|1 C", "'Tokens', is read as a heading"),
        ("4 A|Sideboard|1 B||Lands|2 C", "read as a part of the sideboard"),
        ("3 A (Set1 #40)|3 B", "set code or another mark in the name 'A (Set1 #40)'"),
        ("3 A (First Box)|3 B (Long Night)", "as do 1 more line"),
        ("4\tA\tFar Shores\trare", "set code or another mark"),
        ("4 A|Sideboard (15)|2 B", "'Sideboard' says 15, but 2"),
        ("4 A|Land", "has no cards under it"),
        ("4 Bolt|Land 17", "'Land' says 17, but 0"),
        ("Land 17|4 Bolt", "'Land' says 17, but 4"),
        ("Trainer: 5|2 A SVI 1", "'Trainer' says 5, but 2"),
        ("2 A SVI 1|Total Cards: 60", "says 60, but 2"),
    ],
)
def test_a_guess_is_never_silent(text, remark):
    assert any(remark in note.text for note in read(text).notes)


def test_artworks_merge_under_their_name_and_unknown_passcodes_stay():
    listed = read("#main|1|2|3")
    rename(listed, {1: "Ash", 2: "Ash"})
    assert listed.cards == {"Ash": 2, "3": 1}
    assert "no name is known for 3" in listed.notes[-1].text


PIECES = [
    *"\n\n\n 4x()[]{}#*^/:<>!²",
    "Deck",
    "SB:",
    "ydke://",
    "#main",
    "Pokémon:",
    "A",
    "Commander",
    *("4 Lands", "4 Cards", "Count,Name", "[Main]", "AAE", "OP01-001", "Deck cards", "\t", ","),
]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_random_text_gives_cards_or_our_error(text):
    try:
        outcome = read(text).cards.total()
    except FaultsError as error:
        outcome = len(error.problem)
    assert outcome > 0


def test_a_usual_abbreviation_needs_no_point():
    assert read("4 sorc|4 A|2 Planesw.|2 B").cards == {"A": 4, "B": 2}
