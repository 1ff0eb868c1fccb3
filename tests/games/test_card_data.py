import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tabletop_calc import Document, InputError, LimitError, deck
from tabletop_calc._games.deck.cards import card_data
from tabletop_calc._inputs import packed
from tests.support import write


def card(name, type_line, cost="", text="", makes="", **more):
    entry = {"object": "card", "name": name, "type_line": type_line, "mana_cost": cost}
    return entry | {"oracle_text": text, "produced_mana": list(makes), **more}


def faced(layout, *faces, makes=""):
    return card(
        " // ".join(face["name"] for face in faces),
        "",
        makes=makes,
        layout=layout,
        card_faces=faces,
    )


SHOCK = "As this land enters, you may pay 2 life. If you don't, it enters tapped."
SEARCH = "{T}, Sacrifice this land: Search your library for %s card, put it onto the battlefield%s."
CARDS = [
    card("Elf", "Token Creature — Goblin", layout="token"),
    card("Elf", "Creature — Elf Druid", "{G}", makes="G"),
    card("Island", "Basic Land — Island", makes="U"),
    card("Shock", "Land — Swamp Mountain", text=SHOCK, makes="BR"),
    card("Gate", "Land — Gate", text="This land enters tapped.", makes="WG"),
    card("Tarn", "Land", text=SEARCH % ("an Island or Mountain", "")),
    card("Wilds", "Land", text=SEARCH % ("a basic land", " tapped")),
    card("Maze", "Land"),
    faced("split", card("Fire", "Instant", "{1}{R}"), card("Ice", "Instant", "{1}{U}")),
    faced("modal_dfc", card("Wave", "Sorcery", "{2}{G}"), card("Cove", "Land"), makes="G"),
    faced("transform", card("Map", "Artifact", "{X}{U/P}", "Transform it."), card("Cave", "Land")),
]
DECK = {"Elf": 4, "Island": 8, "Shock": 4, "Gate": 2, "Tarn": 2, "Wilds": 2, "Maze": 1}
DECK |= {"Fire // Ice": 4, "Wave": 2, "Map": 11}


def as_mtgjson(entry):
    faces = entry.get("card_faces") or [entry]
    return [
        {"faceName": face["name"], "layout": entry.get("layout"), "side": "a"}
        | {"manaCost": face["mana_cost"], "type": face["type_line"], "text": face["oracle_text"]}
        | {"producedMana": entry["produced_mana"]}
        for face in faces
    ]


SCRYFALL = json.dumps(CARDS).encode()
MTGJSON = json.dumps(
    {"meta": {}, "data": {each["name"]: as_mtgjson(each) for each in CARDS}}
).encode()


def groups_in(**keywords):
    return {row["card"]: row["groups"] for row in deck.check(**keywords)}


LINES = "".join(json.dumps(each, sort_keys=True) + "\n" for each in CARDS).encode()
PAGES = [{"object": "list", "data": CARDS[:4]}, {"data": CARDS[4:], "not_found": []}]
SHAPES = {
    "array": SCRYFALL,
    "mtgjson": MTGJSON,
    "lines": LINES,
    "gzipped lines": gzip.compress(LINES),
    "gzipped array": gzip.compress(b"\xef\xbb\xbf" + SCRYFALL),
    "gzipped mtgjson": gzip.compress(MTGJSON),
    "replies": "\n".join(json.dumps(page, indent=1) for page in PAGES).encode("utf-16"),
    "no layouts": json.dumps(
        [{**each, "layout": None} for each in CARDS[1:]], ensure_ascii=False
    ).encode("cp1252"),
}


@pytest.mark.parametrize("data", SHAPES.values(), ids=list(SHAPES))
def test_lands_and_spells_are_taken_as_their_cards_say(data):
    table = deck.mana_exact(card=DECK, card_data=data)
    lands = {row["card"]: (row["makes"], row["tapped"]) for row in table.summary["land_cards"]}
    assert lands == {
        "Island": ("U", False),
        "Shock": ("BR", False),
        "Gate": ("WG", True),
        "Tarn": ("UBR", False),
        "Wilds": ("U", True),
        "Maze": ("", False),
        "Wave": ("G", False),
    }
    assert {row["card"]: row["turn"] for row in table} == {"Elf": 1, "Fire": 2, "Ice": 2, "Map": 1}
    assert (table.rows[0]["card"], table.rows[0]["short"]) == ("Elf", "G")
    assert groups_in(card=DECK, card_data=data)["Elf"] == ["Creature", "Elf", "Druid"]


def test_a_large_file_is_streamed_once_and_again_when_it_changes(monkeypatch):
    monkeypatch.setattr(card_data, "MAX_BYTES", 100)
    write("big.json", b"\xef\xbb\xbf" + SCRYFALL)
    first = groups_in(card=DECK, card_data="big.json")
    with monkeypatch.context() as patch:
        patch.setattr(card_data, "read_json", None)
        assert groups_in(card=DECK, card_data="big.json") == first
    write("big.json", json.dumps([card("Elf", "Instant")]))
    assert groups_in(card=DECK, card_data="big.json")["Elf"] == ["Instant"]


def test_a_database_names_passcodes_and_merges_artworks():
    rows = [
        (10, 0, 0x21, "Dragon"),
        (11, 10, 0x21, "Dragon"),
        (90, 10, 2, "Like Dragon"),
        (7, 0, 4, "Hole"),
        (8, 0, 0x20004, "Wall"),
        (9, 0, 0x200021, "Bug"),
    ]
    with closing(sqlite3.connect("cards.cdb")) as database, database:
        database.execute("CREATE TABLE datas (id, alias, type, level, attribute, race)")
        database.execute("CREATE TABLE texts (id, name)")
        database.executemany(
            "INSERT INTO datas VALUES (?, ?, ?, 8, 16, 8192)", [r[:3] for r in rows]
        )
        database.executemany("INSERT INTO texts VALUES (?, ?)", [r[::3] for r in rows])
    table = deck.check(deck=b"#main\n10\n11\n90\n7\n", card_data="cards.cdb")
    found = {row["card"]: (row["copies"], row["groups"][0]) for row in table}
    assert found == {"Dragon": (2, "Monster"), "Like Dragon": (1, "Spell"), "Hole": (1, "Trap")}
    assert {"Level 8", "LIGHT", "Dragon", "Effect Monster"} < set(table.rows[0]["groups"])

    found = groups_in(deck=b"#main\n90\n7\n8\n9\n", card_data="cards.cdb")
    assert [found[name][1] for name in ("Like Dragon", "Hole", "Wall")] == [
        "Normal Spell",
        "Normal Trap",
        "Continuous Trap",
    ]
    assert "Flip" in found["Bug"]


def test_every_column_of_a_sheet_makes_groups_and_missing_cards_are_listed():
    sheet = Document("Name;Role;Cost;Inkable\nA;Ramp, Draw;2;yes\nB;Draw;3;no\n", "mine.csv")
    table = deck.check(card={"a": 1, "B": 1, "C": 1}, card_data=sheet)
    groups = [row["groups"] for row in table]
    assert groups == [["Ramp", "Draw", "Cost 2", "Inkable"], ["Draw", "Cost 3"], []]
    assert "mine.csv lacks 'C'" in [note.text for note in table.notes]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (SCRYFALL[:-40], "cut short"),
        (b"[1]", "neither"),
        (b"{}", "no cards"),
        (LINES[:-40], "cut short"),
        (gzip.compress(LINES)[:-40], "packed, and is damaged or cut short"),
        (b"BZh91", "packed; unpack it"),
        (b'{"object": "error", "details": "No cards found"}', "No cards found"),
        (b'{"object": "bulk_data", "name": "Oracle Cards"}', "download the file"),
        (b"a,b\n1,2", "headed Name"),
    ],
)
def test_a_file_that_is_no_card_data_is_refused(content, words):
    with pytest.raises(InputError, match=words):
        deck.check(card=DECK, card_data=content)


@pytest.mark.parametrize("wrong", [["U", 1], 3, {"a": 1}, True])
@pytest.mark.parametrize(
    "field",
    [
        "mana_cost",
        "type_line",
        "oracle_text",
        "layout",
        "produced_mana",
        "color_identity",
        "card_faces",
    ],
)
def test_a_field_of_the_wrong_type_names_its_card(field, wrong):
    with pytest.raises(InputError, match=f"the {field} of 'Elf' should be"):
        deck.check(card=DECK, card_data=json.dumps([CARDS[1] | {field: wrong}]).encode())


def test_a_wrong_type_in_mtgjson_names_its_card_too():
    with pytest.raises(InputError, match="the manaCost of 'Elf' should be text"):
        deck.check(card=DECK, card_data=b'{"data": {"Elf": [{"type": "Elf", "manaCost": 1}]}}')


def test_a_file_that_swells_is_refused(monkeypatch):
    monkeypatch.setattr(packed, "_ALWAYS_ALLOWED", 1 << 20)
    with pytest.raises(LimitError, match="unpacks to more than"):
        deck.check(card=DECK, card_data=gzip.compress(LINES + b" " * (2 << 20)))


def test_one_page_of_a_longer_search_is_warned_of():
    page = json.dumps({"object": "list", "has_more": True, "data": CARDS}).encode()
    notes = deck.check(card=DECK, card_data=page).notes
    assert any("one page of a search that has more" in note.text for note in notes)


def test_the_spell_of_a_prepare_card_is_not_the_card():
    scholar = faced("prepare", card("Don", "Creature", "{2}{B}"), card("Seek", "Sorcery", "{B}"))
    given = {"card": {"Don // Seek": 4, "Swamp": 16}, "card_data": json.dumps([scholar]).encode()}
    assert {row["card"] for row in deck.mana_exact(**given)} == {"Don"}
    effects = b"effects: { [Seek] = { search 1 [Swamp]; } }"
    played = deck.exact(**given, scenario="[Swamp]", hand_size=1, effects=effects)
    assert str(played.rows[0]["exact"]) == "4/5"
    assert groups_in(card={"Seek": 1}, card_data=given["card_data"]) == {"Seek": []}


@pytest.mark.parametrize("order", [1, -1])
def test_only_a_real_card_answers_to_its_name(order):
    others = [
        card("Elf", "Card", layout="front_card"),
        card("Elf", "Instant", promo_types=["playtest"]),
        card("Fire", "Land", set="cmb2"),
        card("Trial", "Sorcery", promo_types=["playtest"]),
        faced("reversible_card", card("Vents", "Land"), card("Vents", "Land")),
    ]
    data = json.dumps([*others, *CARDS][::order]).encode()
    names = ["Elf", "Fire", "Trial", "Vents", "Maze // Maze"]
    found = groups_in(card=dict.fromkeys(names, 1), card_data=data)
    assert [found[name][0] for name in names] == ["Creature", "Instant", "Sorcery", "Land", "Land"]


def test_a_later_file_wins_but_not_with_a_playtest_card(calc):
    later = [card("Elf", "Artifact"), card("Maze", "Sorcery", promo_types=["playtest"])]
    files = [write("first.json", SCRYFALL), write("later.json", json.dumps(later))]
    line = "deck check --card Elf=1 --card Maze=1 --card Gate=1 --format json"
    done = calc(line, "--cards", files[0], "--cards", files[1])
    assert [row["groups"][0] for row in done.json["rows"]] == ["Artifact", "Land", "Land"]
    assert done.json["settings"]["card_sources"] == files
    assert groups_in(card={"Elf": 1}, card_data=files[::-1])["Elf"][0] == "Creature"


def test_the_environment_names_a_default_which_is_never_overwritten(calc, monkeypatch):
    monkeypatch.setenv("CALC_CARDS", write("cards.json", SCRYFALL))
    line = "deck exact --card Island=1 --card Elf=1 --hand-size 1 --scenario <Land>"
    assert calc(line, "--format", "json").json["rows"][0]["exact"] == "1/2"
    assert calc(line, "--save", "cards.json").code == 2
    assert Path("cards.json").read_bytes() == SCRYFALL
