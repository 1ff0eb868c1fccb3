"""What holds for every command."""

import csv
import json
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
import typer

from tabletop_calc import InputError, llama
from tests.command_lines import COMMANDS, LEARNED, LIGHTHOUSE, LINES, QUICK, SMALL, command_of
from tests.doc_lists import generated, json_fields
from tests.support import ROOT


@pytest.mark.parametrize("name", COMMANDS)
def test_help_fits_the_screen_and_has_examples_that_parse(calc, name):
    done = calc(f"{name} --help")
    examples = re.findall(rf"(?m)^ +calc {name}\b([^|\n]*)", done.out)
    assert (done.code, bool(examples)) == (0, True)
    assert max(map(len, done.out.splitlines())) <= 80
    for example in examples:
        COMMANDS[name].make_context(name, shlex.split(example))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("exact --strategy advantge", ["--strategy", "advantge", "did you mean 'advantage'"]),
        ("exact --difficulties 2[Z]", ["--difficulties", "2[Z]"]),
        ("exact --nb-card-min 9 --nb-card-max 3", ["9", "3"]),
        ("exact --nb-card-max 55", ["55", "54"]),
        ("exact --without Ac,Ac", ["Ac", "2 times"]),
        ("exact --decks 1000000", ["--decks", "20"]),
        ("exact --jokers -1", ["--jokers", "-1"]),
        ("exact --digits 1000", ["50"]),
        ("exact --suit cups", ["cups", "club"]),
        (
            "exact --decks 20 --jokers 99 --nb-card-max 999 --difficulties 150xA --strategy all",
            ["simulate"],
        ),
        ("simulate --nb-try 0", ["--nb-try", "0"]),
        ("simulate --nb-try 1e12 --save absent/a.csv", ["absent"]),
        ("simulate --nb-try 1e12 --save a.pdf", ["a.pdf", ".csv"]),
        ("simulate --nb-try 1e12 --format xml", ["xml", "json"]),
        ("simulate --nb-try 1e12 --output /dev/null/x", ["cannot write"]),
        ("simulate --nb-try 1e12 --decimal-separator ;", ["--decimal-separator"]),
        ("exact --save ~nobody-here/a.csv", ["no folder"]),
        ("compare --alpha 2", ["--alpha"]),
        ("hand Kh Kh", ["Kh", "--decks"]),
        ("hand Kx", ["Kx"]),
        ("needed --chance 150%", ["150%"]),
        ("deck exact", ["no deck"]),
        ("deck exact --card a=9", ["no scenario"]),
        ("llama exact --players 10", ["60", "56"]),
        ("llama simulate --cut 0.5", ["--cut", "--shuffles"]),
        ("llama simulate --shuffles 1 --start sortd", ["sortd", "sorted"]),
        ("llama hand 7", ["'7'"]),
        ("shuffle --cut 10", ["--cut", "75%"]),
        ("ndice exact --skill specalist", ["did you mean 'Specialist'"]),
        ("ndice exact --skill nan", ["finite"]),
        ("ndice exact --difficulty -inf", ["finite"]),
        ("ndice exact --skill -0,45", ["-0.45"]),
        ("ndice roll --skill 1,5", ["one value"]),
        ("ndice damage exact --attack 1 --defense-sigma -1", ["--defense-sigma", "negative"]),
        ("blackjack exact --first best-response --second best-response", ["both seats"]),
        ("blackjack play --opponent best-response", ["optimal"]),
    ],
)
def test_bad_input_gets_one_message_and_touches_no_file(calc, line, words):
    done = calc(line)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert [word for word in words if word not in done.err] == []
    assert not list(Path().iterdir())


def test_every_field_is_listed_and_has_one_type(calc):
    results = {line: calc(f"{line} --format json").json for line in [*LINES, *LEARNED]}
    assert set(COMMANDS) - set(map(command_of, results)) == {"blackjack play"}
    types = defaultdict(set)
    for result in results.values():
        for fields in (result, result["settings"], *result["rows"]):
            for name, value in fields.items():
                types[name] |= {float if type(value) is int else type(value)} - {type(None)}
    mixed = {name for name, found in types.items() if len(found) > 1}
    assert mixed == {"difficulty", "decks", "rules", "lands"}  # The manual names these exceptions.
    assert generated(ROOT / "docs/formats.md") == json_fields(results), "To accept this: make docs"


def test_every_result_goes_to_every_text_format_and_quiet_is_quiet(calc):
    for line in LINES:
        done = calc(f"{line} --quiet --format csv --save a.md --save a.json")
        assert done.code == 0
        assert done.err == "" or "roll" in line
        rows = json.loads(Path("a.json").read_text())["rows"]
        assert len(list(csv.reader(done.out.splitlines()))) == len(rows) + 1
        assert Path("a.md").read_text().startswith("# ")


def test_a_generated_seed_is_reported_even_in_quiet_csv(calc):
    first = calc("ndice simulate --nb-try 99 --quiet --format csv")
    assert (
        calc("ndice simulate --nb-try 99 --format csv --seed", first.err.split()[-1]).out
        == first.out
    )


HEAVY = {"numba", "pandas", "sympy", "scipy", "matplotlib"}


def loaded_by(line):
    script = "import sys, tabletop_calc._cli as c; c.run(sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", script, *line.split()], text=True, stderr=subprocess.DEVNULL
    )
    return set(loaded.split())


@pytest.mark.parametrize("line", ["--help", "exact", f"deck exact {LIGHTHOUSE}"])
def test_light_commands_load_no_heavy_library(line):
    assert not {*HEAVY, "numpy"} & loaded_by(line)


def test_a_repeated_simulation_loads_no_compiler_and_guesses_no_encoding(calc):
    assert calc(f"simulate {QUICK}").code == 0
    assert {*HEAVY, "numpy", "chardet"} & loaded_by("simulate --nb-try 2000 --seed 2") == {"numpy"}


def test_a_fault_of_ours_is_no_traceback_and_no_verdict(calc, monkeypatch):
    monkeypatch.delenv("CALC_DEBUG")
    monkeypatch.setattr("tabletop_calc.ndice.lookups.Table", lambda *_: 1 / 0)
    done = calc("ndice levels")
    assert (done.code, "Traceback" in done.err, "CALC_DEBUG" in done.err) == (70, False, True)


@pytest.mark.parametrize(
    ("line", "fraction"),
    [
        ("exact --nb-card-max 1", " 7/27 "),
        ("shuffle --cards 3 --shuffles 1 --riffle gsr --nb-try 9", " 1/3\n"),
        ("blackjack advise --hand 7,4,5 --shown 9 --moves dh --opponent median", " -71/120\n"),
    ],
)
def test_any_exact_result_can_be_shown_as_a_fraction(calc, line, fraction):
    assert fraction in calc(f"{line} --fractions").out


@pytest.mark.parametrize(
    "line",
    [
        "deck exact loop.md",
        "deck hand loop.md a",
        "deck check --deck loop.md",
        "exact --config loop.md",
        "exact --save loop.md",
        "exact --save loop.md/a.md",
        "exact --output loop.md",
        f"deck simulate {LIGHTHOUSE} --output loop.md",
    ],
)
def test_a_link_that_loops_is_bad_input(calc, line):
    Path("loop.md").symlink_to("loop.md")
    done = calc(line)
    assert (done.code, "loop.md" in done.err) == (2, True)


@pytest.mark.parametrize("error", [EOFError, typer.Abort, lambda: typer.Exit(1), OSError])
def test_nothing_but_a_disagreement_exits_1(calc, monkeypatch, error):
    def fail(*_):
        raise error()

    monkeypatch.setattr("tabletop_calc.ndice.lookups.Table", fail)
    assert calc("ndice levels").code in (2, 70)


def test_a_message_names_an_option_here_and_a_keyword_in_python(calc):
    assert "give --shuffles too" in calc("llama simulate --cut 0.5").err
    assert "`calc blackjack simulate`" in calc("blackjack exact --highest 30").err
    with pytest.raises(InputError, match="give `shuffles` too"):
        llama.simulate(cut=0.5)


@pytest.mark.parametrize(
    ("line", "flag", "first", "second"),
    [
        ("exact", "--without", "Ac", "Kh"),
        ("exact", "--strategy", "default", "advantage"),
        ("exact", "--difficulties", "1xA", "2x2"),
        (f"deck exact {LIGHTHOUSE}", "--hand-size", "2", "4"),
        ("llama exact", "--players", "2", "3"),
        ("ndice exact", "--skill", "1.5", "amateur"),
        (f"blackjack exact {SMALL}", "--first", "hold", "median"),
    ],
)
def test_a_list_option_adds_up(calc, line, flag, first, second):
    repeated = calc(f"{line} {flag} {first} {flag} {second} --format json")
    assert repeated.json == calc(f"{line} {flag} {first},{second} --format json").json


def test_any_other_option_takes_one_value(calc):
    done = calc("exact --jokers 1 --jokers 3")
    assert done.code == 2
    assert "--jokers takes one value, but is given '1' and '3'" in done.err
    assert calc("exact --jokers 3 --jokers 3 --format json").json["settings"]["jokers"] == 3
    assert calc("ndice exact --skill 1 --skill 0,5").code == 2
