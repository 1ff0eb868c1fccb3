import re
from pathlib import Path

import pytest

from tabletop_calc import soleil_noir
from tests.support import EXAMPLES, ROOT, write

TINY = "--nb-card-max 2 --difficulties 2x2,1xJ"
NAME = "soleil-noir-statistics_default"
CONFIG = EXAMPLES / "soleil-noir.properties"


def exported(folder="export"):
    return sorted(path.name for path in Path(folder).iterdir())


@pytest.mark.parametrize(
    ("options", "cells"),
    [
        ("", '"33,33%";"0,00%"\n"2";"59,75%";"12,79%"'),
        ("--digits 0", '"33%";"0%"\n"2";"60%";"13%"'),
        ("--digits 1 --decimal-separator .", '"33.3%";"0.0%"\n"2";"59.7%";"12.8%"'),
    ],
)
def test_the_export_has_the_originals_layout(calc, options, cells):
    done = calc(f"exact {TINY} {options}")
    expected = f'"Nb cards / Combination difficulty";"1[J]";"2[2]"\n"1";{cells}\n'
    assert Path(f"export/{NAME}_exact.csv").read_bytes() == expected.encode()
    assert f"export/{NAME}_exact.csv" in done.err


def test_which_files_are_written(calc):
    calc(f"compare {TINY} --strategy default --nb-try 1e3 --output out/deep")
    assert exported("out/deep") == [
        f"{NAME}_{end}.csv" for end in ("1000", "1000_difference", "exact")
    ]
    calc(f"simulate {TINY} --nb-try 5 --jokers 0")
    calc(f"exact {TINY} --no-export")
    assert exported() == [f"{NAME}_5_deck-8707d9dc.csv"]


def test_the_standard_exact_tables_are_not_stale():
    for path in soleil_noir.export(soleil_noir.exact("all")):
        assert path.read_bytes() == (ROOT / "export/standard" / path.name).read_bytes(), (
            "make tables"
        )


def test_every_standard_table_reads_back_and_agrees():
    paths = list((ROOT / "export/standard").glob("*.csv"))
    assert [soleil_noir.against(path).summary["agrees"] for path in paths] == [True] * 10


def test_flags_win_over_the_config(calc):
    done = calc("simulate --nb-card-max 4 --format json --config", CONFIG)
    assert {(r["strategy"], r["cards"], r["trials"]) for r in done.json["rows"]} == {
        ("advantage", 4, 100_000)
    }
    assert re.search(r" \d+\.\d%", calc("exact --config", CONFIG).out)
    assert re.search(r" \d+\.\d{3}%", calc("exact --digits 3 --config", CONFIG).out)


def test_a_config_fault_is_laid_at_its_line(calc):
    done = calc("exact --config", write("a.properties", "colour=red\nnb-card-max=lots\n"))
    assert done.code == 2
    assert "line 1: unknown key 'colour'" in done.err
    assert "a.properties, line 2: nb-card-max: 'lots'" in done.err


@pytest.fixture
def table(calc):
    calc("simulate --nb-try 100000 --seed 1 --digits 1")
    return Path(f"export/{NAME}_100000.csv").read_text()


def with_points(text):
    return text.replace('"', "").replace(",", ".")


RESAVED = {
    "spaces and CRLF": lambda text: text.replace('"', "").replace("%", " %").replace("\n", "\r\n"),
    "commas and quoted cells": lambda text: text.replace(";", ","),
    "commas and points": lambda text: with_points(text).replace(";", ","),
    "tabs, UTF-16": lambda text: text.replace(";", "\t").replace("%", "\u202f%").encode("utf-16"),
    "more zeros": lambda text: text.replace("%", "00%"),
    "fewer zeros": lambda text: text.replace(",0%", "%"),
    "shares": lambda text: re.sub(
        r"([\d.]+)%", lambda m: str(float(m[1]) / 100), with_points(text)
    ),
    "title and margins": lambda text: (
        "My table\n\n" + re.sub("(?m)^(.+)$", r";\1;;", text) + ";;;\n"
    ),
    "sizes last": lambda text: re.sub('(?m)^("[^"]*");(.*)$', r"\2;\1", text),
    "a column of text": lambda text: re.sub('(?m)^("[^"]*");(.*)$', r"note;\1;by;\2", text),
    "an empty column": lambda text: re.sub('(?m)^("[^"]*");', r"\1;;", text),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_a_table_reads_the_same_after_a_spreadsheet_has_saved_it(table, resave):
    clean = soleil_noir.against(f"export/{NAME}_100000.csv")
    assert clean.summary["agrees"]
    assert soleil_noir.against(write(f"{NAME}_100000 (1).csv", resave(table))).rows == clean.rows


def test_against_allows_for_rounding_and_lists_what_is_rounded_wrongly(calc):
    write("t.csv", "Cards;1[J];2[2]\n1;33%;0%\n2;59%;13%\n")  # The truth is 59.75%.
    loose, tight = (
        calc(f"compare --against t.csv --strategy default --nb-try {n}") for n in ("1e4", "1e7")
    )
    assert (loose.code, tight.code) == (0, 1)
    assert "2 cards, 1[J]: 59% in the file; 59.748% rounds to 60%" in loose.out
    assert exported(".") == ["t.csv"]


def test_an_impossible_cell_must_read_zero(calc):
    assert calc("compare --against", write(f"{NAME}_10.csv", "Cards;2[2]\n1;1%\n")).code == 1


def test_a_changed_decks_table_needs_that_deck(calc):
    calc("exact --jokers 0")
    line = f"compare --against export/{NAME}_exact_deck-8707d9dc.csv"
    assert [calc(f"{line} {flags}").code for flags in ("", "--jokers 1", "--jokers 0")] == [2, 2, 0]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("t.csv", "Cards;1[J]\n1;33%\n", "give --strategy and --nb-try"),
        (f"{NAME}_10Mio.csv", "Cards;1[J]\n1;33%\n", "give --strategy and --nb-try"),
        (f"{NAME}_9_difference.csv", "Cards;1[J]\n1;0%\n", "holds differences"),
        (f"{NAME}_9.csv", "Cards;1[J]\n1;n/a\n", "line 2, under 1[J]: 'n/a'"),
        (f"{NAME}_9.csv", "Cards,1[J]\n1,33,3 %\n", "2 chances for 1"),
        (f"{NAME}_9.csv", "Cards;1[J]\n1;33%\n1;33%\n", "second row"),
        (f"{NAME}_9.csv", "Cards;1[J]\n99;33%\n", "the deck has 54"),
        (f"{NAME}_9.csv", "", "no header"),
    ],
)
def test_a_table_that_cannot_be_checked_says_why(calc, name, text, cause):
    done = calc("compare --against", write(name, text))
    assert (done.code, cause in done.err) == (2, True)


@pytest.mark.parametrize("draws", ["10M", "1e7", "10_000_000", "10,000,000 (2)", "10000000_2026"])
def test_draws_in_a_name_are_read_as_the_option_reads_them(calc, draws):
    done = calc("compare --format json --against", write(f"{NAME}_{draws}.csv", "n;1[J]\n1;80%"))
    assert (done.code, done.json["settings"]["nb_try"]) == (1, 10**7)


def test_an_agreement_from_too_few_draws_is_warned_of(calc):
    done = calc("compare --against", write(f"{NAME}_10.csv", "n;1[J]\n1;80%"))
    assert (done.code, "warning: too few trials" in done.err) == (0, True)


def test_no_run_loses_the_cells_of_an_earlier_export(calc):
    def export(line):
        done = calc(f"exact {line}")
        return Path(f"export/{NAME}_exact.csv").read_bytes(), "is kept as" in done.err

    (full, _), (one_cell, noted) = export(""), export("--nb-card-max 1 --difficulties 1xJ")
    assert noted
    assert [export(line)[1] for line in ("--difficulties 1x2", "", TINY, TINY)] == [1, 1, 1, 0]
    kept = [path.read_bytes() for path in sorted(Path("export").glob("*_kept-*"))]
    assert (kept[:2], len(kept)) == ([full, one_cell], 3)
    assert calc(f"compare --against export/{NAME}_exact_kept-1.csv").code == 0


def test_the_export_never_replaces_the_config(calc):
    config = write(f"export/{NAME}_exact.csv", "nb-card-max=2")
    assert "is an input" in calc("exact --config", config).err
