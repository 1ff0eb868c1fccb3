"""Each format that has a reader of its own. In the texts, `¶` ends a line."""

import base64
import io
import json

import openpyxl
import pytest

from tabletop_calc import Document, FaultsError, InputError, LimitError
from tabletop_calc._games.deck.lists import read_deck_list, read_deck_lists, read_format


def read(text, **options):
    return read_deck_list(Document(text.replace("¶", "\n"), "list"), **options)


def warnings(listed):
    return "\n".join(note.text for note in listed.notes if note.level == "warning")


def code(*numbers):
    def varint(n):
        return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)

    return base64.b64encode(b"".join(map(varint, (0, 1, 2, 1, 7, *numbers)))).decode()


CODE = code(1, 300, 1, 70_000, 1, 5, 3, 1, 1, 9, 300, 0, 0)
COCKATRICE = """<?xml version="1.0"?><cockatrice_deck><comments>2 ideas</comments>
<zone name="side"><card number="1" name="A"/></zone>
<zone name="main"><card number="4" name="A"/><card number="2" name="B &amp; C"/></zone>
</cockatrice_deck>"""
SWUDB = {
    "metadata": {"name": "x"},
    "leader": {"id": "S_1", "count": 1},
    "secondleader": None,
    "deck": [{"id": "S_2", "count": 3}],
}


@pytest.mark.parametrize(
    ("text", "kind", "cards", "left_out"),
    [
        ('Count,Tradelist Count,Name¶4,1,"A, B"¶2,0,"A, B"', "table", {"A, B": 6}, {}),
        ('"sep=,"¶Folder Name,Trade Quantity,Quantity,Card Name¶f,0,4,A', "table", {"A": 4}, {}),
        ("My deck¶¶card_name;amount¶A, B;4.0¶C;1¶Total;5", "table", {"A, B": 4, "C": 1}, {}),
        ("Card\tQty¶A\t4¶Sideboard¶B\t2", "table", {"A": 4}, {"sideboard": 2}),
        ("A, B\t4¶C\t56", "table", {"A, B": 4, "C": 56}, {}),
        ("My deck¶¶A\t4¶B\t56", "table", {"A": 4, "B": 56}, {}),
        ("Count,Name,Edition,Amount¶4,A,Commander,$2", "table", {"A": 4}, {}),
        ("Count,Name,Board¶4,A,main¶2,B,tokens", "table", {"A": 4}, {"tokens": 2}),
        ("50xOP01-016¶1xOP01-001", "One Piece", {"OP01-016": 50}, {"leader": 1}),
        ("2xOP01-016_p1¶2xop01-016_R2", "One Piece", {"OP01-016": 4}, {}),
        ("1 BT9-901 A (Parallel)¶2 BT9-901_P1 A", "Digimon", {"BT9-901 A": 3}, {}),
        ("2 Basic {P} Energy SVE 5¶1 psychic energy SVE 13", "Pok", {"Basic {P} Energy": 3}, {}),
        ("4;A¶2;B", "table", {"A": 4, "B": 2}, {}),
        (
            "Board,Qty,Name,Commander¶side,2,A,¶main,1,B,True¶maybe,1,C,¶main,4,D,False",
            "table",
            {"D": 4},
            {"sideboard": 2, "commander": 1, "maybeboard": 1},
        ),
        (
            'Quantity,Name,Category¶1,A,"Ramp,Maybeboard"¶1,B,Maybeboard',
            "table",
            {"A": 1},
            {"maybeboard": 1},
        ),
        (
            "[metadata]¶Name=4 x¶[Commander]¶1 C|X¶[MAIN]¶4 A+|XA|1¶2 A|XB¶1 B¶[Planes]",
            "Forge",
            {"A": 6, "B": 1},
            {"commander": 1},
        ),
        (
            "NAME:x¶4 [XA:7*] A¶SB: 2 [XA:1] B¶LAYOUT MAIN:(1,2)|([XA:7])",
            "XMage",
            {"A": 4},
            {"sideboard": 2},
        ),
        (COCKATRICE, "Cockatrice", {"A": 4, "B & C": 2}, {"sideboard": 1}),
        (CODE, "Hearthstone", {"300": 1, "70000": 2, "5": 3}, {"sideboard": 1}),
        (
            f"### 4 x¶# 1x (0) A¶#   1x (2) S¶# 5x (10) B (2)¶#¶{CODE}¶# Paste this",
            "Hearthstone",
            {"A": 1, "B (2)": 5},
            {"sideboard": 1},
        ),
        ("1xOP01-001¶50xOP01-016", "One Piece", {"OP01-016": 50}, {"leader": 1}),
        ("1xOP01-001¶49xST01-016", "One Piece", {"OP01-001": 1, "ST01-016": 49}, {}),
        ("Leader¶1 OP01-001 A¶¶4 OP01-016 B", "One Piece", {"OP01-016 B": 4}, {"leader": 1}),
        ("// x¶BT1-020 A 4¶ST1-03 A 2", "Digimon", {"BT1-020 A": 4, "ST1-03 A": 2}, {}),
        (
            "Hero: H¶¶Arena cards¶1x S¶¶Deck cards¶3x A (red)¶2x A (blue)¶¶Bye¶At https://a.b",
            "Flesh",
            {"A (red)": 3, "A (blue)": 2},
            {"arena": 1},
        ),
        (
            "Leaders¶1 | L | x¶¶Base¶1 | B¶¶Deck¶3 | A | Old¶1 | A",
            "Star Wars",
            {"A | Old": 3, "A": 1},
            {"leader": 1, "base": 1},
        ),
        (json.dumps(SWUDB), "SWUDB", {"S_2": 3}, {"leader": 1}),
        (
            "Legend:¶1 L¶Champion:¶1 A¶MainDeck:¶2 A¶Runes:¶12 R",
            "Riftbound",
            {"A": 2},
            {"legend": 1, "champion": 1, "runes": 12},
        ),
        (
            "*** x ***¶##Pokémon - 4¶¶* 4 A SV 11W 5¶¶##Trainer Cards - 3¶* 1 B SWSHALT 22"
            "¶* 1 B 30C 1¶* 1 B TK-BigA 20¶Total Cards - 7¶From https://a.b",
            "Pokémon",
            {"A": 4, "B": 3},
            {},
        ),
        ("Dresseur : 1¶3 A M 2 57¶Énergie: 1¶1 B¶Total de cartes : 4", "Pok", {"A": 3, "B": 1}, {}),
        ("2 Basic {P} Energy SVE 5¶1 Psychic Energy SVE 13", "Pok", {"Basic {P} Energy": 3}, {}),
        ("ydke://DAAAAA==!", "ydke", {"12": 1}, {}),
        ("ydke://DAAAAA==!!!name!", "ydke", {"12": 1}, {}),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_formats(text, kind, cards, left_out):
    listed = read(text)
    assert (kind in listed.format, listed.cards, listed.left_out) == (True, cards, left_out)
    assert warnings(listed) == ""
    assert {taken.line for taken in listed.taken} == listed.lines.keys()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Count,Name¶4,A, the B", "line 2: more cells than columns"),
        ("Count,Name¶,A", "line 2: expected a card's name and a whole count"),
        ("Count,Name¶2.5,A", "line 2: expected"),
        ("Count,Name,Commander¶1,A,perhaps", "true or false"),
        ("Name,Set,Tradelist Count¶A,X,4", "looks like a table"),
        ("[Main]¶4 A¶3", "line 3"),
        ('<cockatrice_deck><card number="1" name="A"/></cockatrice_deck>', "named zone"),
        ("<html><p>4 A</p></html>", "only XML"),
        ('["A site", "OP01-001"]', "only JSON"),
        ('{"deck": [{"id": "A"}]}', "entry 1"),
        ('{"deck": [¶', "not well-formed JSON"),
        ("[" * 100_000, "JSON"),
        (CODE[:16], "cut off"),
        (f"{CODE}¶{CODE}", "second deck"),
        ("Deck cards¶3x A (red)¶B¶3x C", "line 3"),
        ("Count,Name,Pile¶4,A,Main¶2,B,Sideboard", "line 3: .*head it Board"),
        ("Count,Name,Section¶4,A,main¶2,B,Ramp", "line 3: 'Ramp' is no known board"),
        ("Ring¶A\t4¶B\t55", "line 1: this has no count"),
        ("Count,Qty,Name¶4,1,A", "line 2: two columns give counts"),
        ("Count,Name¶4,A¶60,Total", "line 3: this says 60, but the lines add up to 4"),
        (f"# 1x (0) A¶{CODE}", "line 2: the code has 6 cards, but 1"),
        ("ydke://DAAAAA==", "cut off"),
        ("Deck cards¶3x A¶¶Spares¶1x B", "line 4: unknown header"),
        ("4 A¶[Main]¶4 B", "line 1: .*above every section"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, cause):
    with pytest.raises(FaultsError, match=cause):
        read(text)


def test_a_size_that_the_game_forbids_is_warned_of_or_refused():
    short = read_deck_lists([Document("49xOP01-016")], None, None)[0]
    assert "49 cards, but a One Piece deck has 50" in warnings(short)
    with pytest.raises(InputError, match=r"54 cards.*'Egg Deck'"):
        read_deck_lists([Document("4 BT1-001 Egg\n50 BT1-020 A")], None, None)


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return Document(content.getvalue(), "book")


def test_a_workbook_is_read_from_the_sheet_that_holds_the_deck():
    cells = [["My deck"], [], [None, "Tags", "Name", "Qty"], [None, "Ramp, Land", 'A "B"', 4.0]]
    listed = read_deck_list(workbook(Notes=[["hello"]], Deck=cells, Sideboard=[cells[3]]))
    assert (listed.cards, listed.left_out) == ({'A "B"': 4}, {"sideboard": 4})
    assert listed.groups == {"Ramp": ['A "B"'], "Land": ['A "B"']}
    assert "'Deck' is read, and not 'Notes'" in listed.notes[0].text
    with pytest.raises(InputError, match="'Old' and 'New' may each hold the deck"):
        read_deck_list(workbook(Notes=[["hello"]], Old=cells, New=[["4 A"]]))


def test_a_workbook_may_hold_a_plain_list_and_a_zip_file_is_none():
    assert read_deck_list(workbook(Deck=[["4 A, B"], ["2 C"]])).cards == {"A, B": 4, "C": 2}
    with pytest.raises(InputError, match=r"no \.xlsx workbook"):
        read_deck_list(Document(b"PK\x03\x04 and no more"))


def test_a_cell_far_to_the_right_is_not_passed_over():
    with pytest.raises(LimitError, match="200 columns"):
        read_deck_list(workbook(Deck=[["4 A", *[None] * 199, "2 C"]]))


def test_a_format_can_be_chosen():
    assert read("A;B¶Bolt 4", chosen=read_format("Names")).cards == {"A;B": 1, "Bolt 4": 1}
    assert read("4 A SV 10 1", chosen=read_format("plain")).cards == {"A SV 10 1": 4}
    with pytest.raises(InputError, match="did you mean 'pokemon'"):
        read_format("pokeman")
