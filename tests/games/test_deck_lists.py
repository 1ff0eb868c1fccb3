import base64
import random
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
        ("20 A||20 B||20 C", "plain", {"A": 20, "B": 20, "C": 20}, {}),
        ("48 A||12 Island", "plain", {"A": 48, "Island": 12}, {}),
        ("30 A||30 B||15 C", "plain", {"A": 30, "B": 30}, {"sideboard": 15}),
        ("1 A||30 B||30 C||39 D", "plain", {"B": 30, "C": 30, "D": 39}, {"commander": 1}),
        ("1 A||1 B|1 C|57 D", "plain", {"B": 1, "C": 1, "D": 57}, {"commander": 1}),
        ("Deck: 76|60 A||16 B", "Arena", {"A": 60, "B": 16}, {}),
        ("4 A|Sol Ring|55 B", "plain", {"A": 4, "Sol Ring": 1, "B": 55}, {}),
        ("Main|56 A||Board wipes|4 B", "plain", {"A": 56, "B": 4}, {}),
        ("//Main|56 A||//Tokens|4 B", "Moxfield", {"A": 56, "B": 4}, {}),
        ("60 A|Sideboard|1 B||Lands|2 C", "plain", {"A": 60}, {"sideboard": 3}),
        ("Commander|1 C||Deck (100)|99 A", "Arena", {"A": 99}, {"commander": 1}),
        ("2 Séance|1 seance|1 SÉANCE|SB: 1 séance", ".dec", {"Séance": 4}, {"sideboard": 1}),
        ("2 Mew ex|1 mew ex|1 Mew EX", "plain", {"Mew ex": 3, "Mew EX": 1}, {}),
        ("1 A *P2*|1 A (Set1 #40)|1 A LOB-EN001|1 A_P1", "plain", {"A": 4}, {}),
        ("7 Carp|A|A|B|C", "plain", {"7 Carp": 1, "A": 2, "B": 1, "C": 1}, {}),
        ("7 Forest|A|A|B|C", "plain", {"Forest": 7, "A": 2, "B": 1, "C": 1}, {}),
        ("56 Rats|A|B|C|D", "plain", {"Rats": 56, **dict.fromkeys("ABCD", 1)}, {}),
        ("30,000-Year Turtle|A", "plain", {"30,000-Year Turtle": 1, "A": 1}, {}),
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
    assert [note.text for note in listed.notes if note.level != "note"] == []
    assert {taken.line for taken in listed.taken} == listed.lines.keys()


@pytest.mark.parametrize(
    ("text", "cards", "groups"),
    [
        ("56 LANDS|56 A|4 INSTANTS and SORC.|4 B", 60, ["LANDS", "INSTANTS and SORC."]),
        ("60 Cards|24 Lands:||24 A|36 other spells|30 B|6 C", 60, ["Lands", "other spells"]),
        ("4 A|56 B|60 Cards||15 Sideboard|15 C|75 total", 60, []),
        ("20 A|4 B|24 lands||4 C|4 Ench", 28, ["lands", "Ench"]),
        ("60 A||15 B|15 sideboard", 60, []),
        ("1 COMMANDER|1 A|99 LANDS|99 B", 99, ["LANDS"]),
        ("20 Land|20 Spell|4 A", 44, []),
        ("20 A|20 Other", 40, []),
        ("24 Lands|24 Bear|12 Other", 60, []),
        ("24 Lands|20 A|16 B", 60, []),
        ("30 Land|30 Goblin", 60, []),
        ("24 Lands|4 A", 28, []),
        ("24x Lands|23 A|36 B", 83, []),
        ("40 Spells|40 A||20 B", 60, ["Spells"]),
    ],
)
def test_a_counted_line_is_a_header_where_its_number_is_a_sum(text, cards, groups):
    listed = read(text)
    assert (listed.cards.total(), list(listed.groups)) == (cards, groups)
    assert listed.notes == []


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
        "Commandeer",
        "Evil★Twin Lil-la",
        "Droid IG-88",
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
    ("text", "line", "cause"),
    [
        ("My best list|20 A|40 B", 1, "has no count"),
        ("20 A|Removal|40 B", 2, "has no count"),
        ("Lone Ring|20 A||Sideboard|1 B", 1, "has no count"),
        ("4 A|Land", 2, "has no count"),
        ("60 A|Sidebord|15 B", 2, "did you mean 'Sideboard'"),
        ("60 A|// Side bord (15)|15 B", 2, "did you mean 'Sideboard'"),
        ("60 A|15 Sideborad|15 B", 2, "did you mean 'Sideboard'"),
        ("Comander|A|B|C", 1, "did you mean 'Commander'"),
        ("A|B|Sideboard cards|C", 3, "write 'Sideboard'"),
        ("20 A|// the sideboard, maybe|3 B", 2, "write 'Sideboard'"),
        ("4 A|# Spirit Deck|2 B", 2, "write 'Sideboard'"),
        ("# Spirit Deck|10 B|# Main Deck|50 A", 1, "write 'Sideboard'"),
        ("Deck|4 A||Tokens|2 B||Ramp|1 C", 4, "write 'Sideboard'"),
        ("20 A||2 B||3 C", 5, "'Deck: 25'"),
        ("1 A||50 B", 1, "'Deck: 51'"),
        ("60 A||16 B", 3, "'Deck: 76'"),
        ("45 A||15 B", 3, "'Deck: 60'"),
        ("23 A|17 Island||20 B", 4, "'Deck: 60'"),
        ("Deck|60 A||15 B", 4, "'Deck: 75'"),
        ("Burn|30 A||Ramp|30 B||Spares|15 C", 8, "'Deck: 75'"),
        ("24 LANDS|23 A|36 B", 1, "24 is not the sum"),
        ("20 Creature|19 A|24 Land|24 B", 1, "20 is not the sum"),
        ("20 Creatures|19 A|21 B", 1, "20 is not the sum"),
        ("4 A|55 B|60 Cards", 3, "60 is not the sum"),
        ("4 A|Sideboard|1 B||Lands|2 C", 5, "part of the sideboard"),
        ("3 A (274)|3 B", 1, "another mark"),
        ("3 A|3 B|1 A (Promo)", 3, "another mark"),
        ("3 A (First Box)|3 B (Long Night)", 1, "another mark"),
        ("4\tA\tFar Shores", 1, "another mark"),
        ("4 A|Sideboard (15)|2 B", 2, "says 15, but the lines add up to 2"),
        ("4 Bolt|Land 17", 2, "says 17, but the lines add up to 0"),
        ("Trainer: 5|2 A SVI 1", 1, "says 5, but the lines add up to 2"),
        ("2 A SVI 1|Total Cards: 60", 2, "says 60, but the lines add up to 2"),
    ],
)
def test_what_could_be_read_in_two_ways_is_refused_at_its_line(text, line, cause):
    with pytest.raises(FaultsError, match=f"^list, line {line}: .*{cause}"):
        read(text)


def typed_list(rng, slip):
    """A deck of 60 cards and a sideboard, in some layout, with one slip."""
    parts = {"Creatures": [4] * 5, "Instants": [4, 4, 4, 3, 1], "Lands": [18, 4, 2]}
    heading = rng.choice(["{0}", "{0} ({1})", "{1} {0}", "// {0}", "{0}:", ""])
    gap, names, lines = rng.choice([[], [""]]), iter("ABCDEFGHIJKLM"), []
    for kind, counts in parts.items():
        stated = sum(counts) + (slip == "count" and kind == "Instants")
        lines += [heading.format(kind, stated)] * bool(heading)
        lines += [f"{copies} {next(names)}" for copies in counts] + gap
    side = {"spelling": ["Sidebord", "15 Sidebord", "// Sidebord"], "word": ["Bench"], "gap": [""]}
    lines += [rng.choice(side.get(slip, ["Sideboard", "15 Sideboard"])), "4 X", "11 Y"]
    return "|".join([*(["My deck", *gap] if slip == "title" else []), *lines])


@pytest.mark.parametrize("slip", [None, "count", "spelling", "word", "gap", "title"])
def test_a_slip_never_changes_the_deck(slip):
    rng, refusals = random.Random(1), 0
    for text in (typed_list(rng, slip) for _ in range(100)):
        try:
            assert read(text).cards.total() == 60, text
        except FaultsError:
            refusals += 1
    assert bool(refusals) == bool(slip)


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
