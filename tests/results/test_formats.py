import csv
import io
import json
import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from markdown_it import MarkdownIt
from PIL import Image

from tabletop_calc import (
    InputError,
    LimitError,
    blackjack,
    deck,
    llama,
    ndice,
    shuffle,
    soleil_noir,
)
from tabletop_calc._results import formats
from tests.support import EXAMPLES

NAMES = ["=1+1", "<script>alert(1)</script>", "a|b *c* [d](e)", r"$\frac{1$", "_x", "<r>&</r>"]
QUICK = {"nb_try": 500, "seed": 1}


@pytest.fixture(scope="module")
def hostile():
    table = deck.exact(card={"a": 2, "b": 2}, hand_size="1,2", scenario="[a]")
    rows = [{**row, "scenario": name} for name in NAMES for row in table.records]
    return replace(table, records=tuple(rows))


def svg_texts(path):
    nodes = ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")
    return ["".join(node.itertext()) for node in nodes]


def test_json_has_the_public_shape():
    result = json.loads(soleil_noir.exact(nb_card_max=1, difficulties="1[J]").render("json"))
    assert (result["schema"], result["game"], result["method"]) == (1, "soleil-noir", "exact")
    assert result["settings"]["jokers"] == 2
    assert result["rows"] == [
        {
            "strategy": "default",
            "cards": 1,
            "difficulty": "1[J]",
            "exact": "1/3",
            "probability": 1 / 3,
        }
    ]


def test_csv_is_the_same_rows_with_a_column_for_each_varied_card():
    table = deck.exact(card={"a.b": 1}, deck_size=4, scenario="[a.b]", hand_size=1, vary="a.b=1,2")
    rows = list(csv.DictReader(io.StringIO(table.render("csv"))))
    assert [(row["mix.a.b"], row["exact"], row["gain.a.b"]) for row in rows] == [
        ("1", "1/4", ""),
        ("2", "1/2", "0.25"),
    ]


def test_names_stay_text_in_csv(hostile):
    rows = csv.DictReader(io.StringIO(hostile.render("csv")))
    assert {row["scenario"] for row in rows} == {"'=1+1", *NAMES[1:]}


def test_names_stay_text_in_markdown(hostile):
    tokens = MarkdownIt().enable("table").parse(hostile.render("markdown"))
    spans = [token.children for token in tokens if token.type == "inline"]
    assert {part.type for span in spans for part in span} == {"text"}
    assert set(NAMES) <= {"".join(part.content for part in span) for span in spans}


def test_names_stay_text_in_a_workbook(hostile):
    hostile.save("a.xlsx")
    for sheet in openpyxl.load_workbook("a.xlsx").worksheets[:2]:
        assert set(NAMES) <= {
            c.value for row in sheet.iter_rows() for c in row if c.data_type == "s"
        }


def test_names_stay_text_in_pictures_and_pages(hostile):
    hostile.save("a.svg")
    hostile.save("a.html")
    assert set(NAMES) <= set(svg_texts("a.svg"))
    assert "<script" not in Path("a.html").read_text() + hostile._repr_html_()


def test_a_name_cannot_steer_the_terminal(hostile):
    table = replace(hostile, records=({**hostile.records[0], "scenario": "[red]\x1b[2J"},))
    assert r"[red]\x1b[2J" in formats.render(table, "table", formats.Style(2, colour=True))


def test_a_workbook_holds_numbers_formatted_as_percentages():
    soleil_noir.simulate(nb_card_max=1, nb_try=8, seed=2**53 - 1).save("a.xlsx", digits=1)
    book = openpyxl.load_workbook("a.xlsx")
    estimates = [row[5] for row in book["Data"].iter_rows(min_row=2)]
    shown = book["Table"][6][1:]
    assert {(cell.data_type, cell.number_format) for cell in (*estimates, *shown)} == {
        ("n", "0.0%")
    }
    assert [cell.value for cell in shown] == [cell.value for cell in estimates]
    assert dict(book["Settings"].values)["seed"] == str(2**53 - 1)


@pytest.mark.parametrize("width", [30, 60, 80])
def test_a_wide_table_is_split_and_no_figure_is_cut(width):
    table = soleil_noir.exact()
    narrow = formats.render(table, "table", formats.Style(2, width=width))
    assert max(map(len, narrow.splitlines())) <= width
    assert sorted(re.findall(r"\S+%", narrow)) == sorted(re.findall(r"\S+%", table.render()))


def test_a_long_name_wraps_to_leave_room_for_its_figure():
    table = deck.exact(card={"a": 1, "b": 1}, hand_size=1, scenario=" OR ".join(["[a]"] * 30))
    lines = formats.render(table, "table", formats.Style(2, width=40)).splitlines()
    assert max(map(len, lines)) <= 40
    assert "".join(lines).count("[a]") == 30


TABLES = {
    "Difficulty": lambda: soleil_noir.exact("all", nb_card_max=3),
    "What chance allows": lambda: soleil_noir.compare("default", **QUICK),
    "Safely lit": lambda: deck.simulate(EXAMPLES / "lighthouse.txt", **QUICK),
    "Copies of Spark": lambda: deck.exact(
        EXAMPLES / "lighthouse.txt", vary=["Spark=0..2", "Keeper=2,3"]
    ),
    "Fair": lambda: llama.simulate(shuffles="1..3", players=2, **QUICK),
    "Players": lambda: llama.exact(players="1,2"),
    "Distance": lambda: shuffle.measure(riffle="gsr", **QUICK),
    "Hard (1.4)": lambda: ndice.simulate("0, 1", "hard,easy", **QUICK),
    "Damage, at least": lambda: ndice.damage_exact(attack=3, attack_sigma=1),
    "Difference (percentage points)": lambda: ndice.damage_compare(attack=3, **QUICK),
    "threshold:16": lambda: blackjack.exact(highest=6, target=11),
    "Wins minus losses": lambda: blackjack.solve(highest=5, target=9),
}


@pytest.mark.parametrize("label", TABLES)
def test_every_kind_of_table_has_a_labelled_picture_and_a_workbook(label):
    table = TABLES[label]()
    for name in ("a.svg", "a.png", "a.xlsx"):
        table.save(name)
    assert label in svg_texts("a.svg")
    with Image.open("a.png") as picture:
        assert picture.width >= 1200
    assert openpyxl.load_workbook("a.xlsx")["Data"].max_row == len(table.rows) + 1


def test_a_result_without_a_chart_says_so():
    with pytest.raises(InputError, match="no chart"):
        ndice.levels().save("a.png")
    with pytest.raises(InputError, match="no chart"):
        ndice.levels().plot()


def test_json_spells_out_what_a_terminal_would_obey(hostile):
    text = replace(hostile, records=({"scenario": "\x9b2J\x1b"},)).render("json")
    assert ("\x9b" in text, json.loads(text)["rows"]) == (False, [{"scenario": "\x9b2J\x1b"}])


def test_a_workbook_never_drops_a_column(hostile):
    wide = replace(
        hostile, records=tuple({**hostile.records[0], "cards": n} for n in range(16_384))
    )
    with pytest.raises(LimitError, match="16,384 columns"):
        wide.save("a.xlsx")
