import sqlite3
from contextlib import closing

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tabletop_calc import deck, soleil_noir
from tabletop_calc._inputs.documents import MAX_BYTES, Document, StoredDocument
from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._inputs.lookup import read_names
from tabletop_calc._inputs.names import fold
from tabletop_calc._inputs.properties import read_properties
from tabletop_calc._inputs.text import decode, tidy
from tests.support import write


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_any_encoding_and_line_ending_give_the_same_text(encoding, ending):
    assert decode(f"4 Pokégear’s{ending}x{ending}".encode(encoding), "f") == "4 Pokégear’s\nx\n"


REAL_NAMES = [
    *("Live☆Twin Ki-sikil", "Evil★Twin Lil-la", "Déjà Vu", "Nidoran♂", "Nidoran♀", "Flabébé"),
    *("Æther Vial", "Lim-Dûl's Vault", "Jötun Grunt", "Ratonhnhaké꞉ton", "Gardevoir ex δ"),
    *("Boss’s Orders", "Te Kā - Heartless", "灰流うらら", "Молния", "Séance", "Opt", "Ow"),
]


@given(
    st.lists(st.sampled_from(REAL_NAMES).map("3 {}".format), min_size=1, max_size=4),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
@example(["d4+d6"], "utf-8")
@example(["d4+d6", ""], "utf-8")
@example(["4 Opt"] * 50_000 + ["1 Séance"], "utf-8")
@example(['<?xml version="1.0" encoding="windows-1252"?><a name="Séance"/>'], "utf-8")
def test_valid_utf_8_is_utf_8_and_a_byte_order_mark_decides(lines, encoding):
    text = "\n".join(lines)
    assert decode(text.encode(encoding), "f") == text


@given(st.text(st.characters(codec="utf-8", min_codepoint=32), max_size=12))
def test_any_short_text_in_utf_8_is_read_as_it_was_written(text):
    assert decode(text.encode(), "f") == tidy(text)


def test_what_no_editor_shows_makes_no_difference():
    assert tidy("Poke\u0301\u00a0Ball\u200b\x1a") == "Poké Ball"


def test_files_that_cannot_be_read_say_why():
    with pytest.raises(InputError, match="not text"):
        decode(b"PK\x03\x04\0\0\0\0\x81", "f")
    with pytest.raises(InputError, match=r"absent\.txt: No such file"):
        StoredDocument("absent.txt").text()
    with pytest.raises(LimitError, match="5 MB"):
        StoredDocument(write("big.txt", b" " * (MAX_BYTES + 1))).text()


def test_folding_forgives_case_spacing_accents_and_quotes_only():
    assert fold("  BOSS’S  Pokémon") == fold("Boss's Pokemon")
    assert fold("ガ") != fold("カ")


def test_properties_follow_javas_syntax_and_warn_of_lines_without_effect():
    text = "# note\nNB_TRY : 5\ndifficulties 1[J],\\\n   2[A] \ncolour=7\nnb-try=6\n"
    found, warnings = read_properties(Document(text), ["nb-try", "difficulties"])
    assert {key: found[key].value for key in found} == {"nb-try": "6", "difficulties": "1[J],2[A]"}
    assert "line 5: unknown key 'colour'" in warnings[0].text
    assert "line 6: nb-try is set again" in warnings[1].text


@pytest.mark.parametrize(
    ("key", "advice"),
    [
        ("combination-strategi", "'combination-strategy'"),
        ("strategy", "'combination-strategy'"),
        ("difficulty", "'difficulties'"),
        ("nb-tries", "'nb-try'"),
        ("nb-cards-max", "'nb-card-max'"),
        ("jokers", "give `jokers`"),
    ],
)
def test_a_key_that_was_meant_to_count_is_refused(key, advice):
    with pytest.raises(InputError, match=f"line 2: unknown key '{key}'.*{advice}"):
        soleil_noir.read_config(f"nb-threads=4\n{key}=1".encode())


@pytest.mark.parametrize(
    "text",
    [
        '12,"Ash, the First"\n034,Bee\n',
        "My cards\n\nName;;Type;Passcode\nAsh, the First;;x;12\nBee;;y;34\n;;;\n",
        "sep=|\nid|name\n12|Ash, the First\n34.0|Bee\n",
        "id\tname\n12\tAsh,\u00a0the First\n34\tBee\n",
    ],
)
def test_names_from_a_sheet(text):
    assert read_names(Document(text)) == {12: "Ash, the First", 34: "Bee"}


@pytest.mark.parametrize("last", ["34", "x,Bee", "12,Other", "34,Bee, the Second"])
def test_a_bad_row_of_names_is_never_skipped(last):
    with pytest.raises(InputError, match="line 3"):
        read_names(Document(f"id,name\n12,Ash\n{last}\n"))


def test_names_from_a_database():
    with closing(sqlite3.connect("my #1?.cdb")) as database:
        database.executescript("CREATE TABLE other(x)")
        with pytest.raises(InputError, match="no such table"):
            read_names(StoredDocument("my #1?.cdb"))
        database.executescript("CREATE TABLE texts(id, name); INSERT INTO texts VALUES (12, 'Ash')")
        database.executescript("PRAGMA journal_mode = WAL")
    assert read_names(StoredDocument("my #1?.cdb")) == {12: "Ash"}


def test_another_encoding_can_be_named():
    russian = "4 Лес\n20 Гора\n".encode("cp1251")
    assert deck.check(deck=russian, encoding="cp1251").rows[0]["card"] == "Лес"
    for encoding in ("ascii", "klingon", "hex"):
        with pytest.raises(InputError, match=encoding):
            deck.check(deck=russian, encoding=encoding)
