from fractions import Fraction
from pathlib import Path

import pytest

from tabletop_calc import CalcError, Document, InputError, LimitError, custom
from tabletop_calc._montecarlo.custom.shoe import Shoe
from tests.support import EXAMPLES

QUICK = {"nb_try": 20_000, "seed": 1}


def test_a_number_has_its_distribution_and_a_test_one_row():
    table = custom.exact("r = 2d6  # both dice\n  r\nr >= 10; r")
    assert [each["output"] for each in table.summary["measures"]] == ["r", "r (2)"]
    assert table.row(output="r >= 10")["value"] is None
    ten = table.row(output="r", value=10)
    assert (ten["at_least_exact"], ten["at_most_exact"]) == (Fraction(1, 6), Fraction(11, 12))
    measures = table.summary["measures"][0]
    assert (measures["mean_exact"], measures["median"], round(measures["deviation"], 3)) == (
        7,
        7,
        2.415,
    )
    assert "█" * 30 in table.render()


def test_outputs_share_a_chart():
    equal, at_least, _ = custom.exact("3d6; d20").plot().axes
    assert [text.get_text() for text in equal.get_legend().get_texts()] == ["3d6", "d20"]
    assert at_least.get_ylabel() == "At least"


def test_let_makes_a_grid_and_overrides_the_program():
    table = custom.compare("n = 9; roll(n, d2) + m > 2", let=["n=1,2", "m=-1..0"], **QUICK)
    assert [row["exact"] * 4 for row in table] == [0, 0, 1, 3]
    assert (table.rows[-1]["let"], table.summary["agrees"]) == ({"n": 2, "m": 0}, True)


def test_given_conditions_both_engines_and_excuses_what_it_rules_out():
    table = custom.compare("r = d4 - 1; 6 // r", given=["r > 0", "r != 2"], **QUICK)
    assert [(row["value"], row["exact"]) for row in table] == [(2, 0.5), (6, 0.5)]
    assert (table.summary["agrees"], 9_000 < table.rows[0]["trials"] < 11_000) == (True, True)


def test_a_program_as_an_editor_saves_it():
    typed = "h = draw(standard(), 2)\r\n\tcount(h, “clubs”) − 1 # ♣\r\n".encode("utf-16")
    assert custom.exact(file=typed).summary["mean_exact"] == Fraction(-1, 2)
    assert custom.exact("x + 1", file=Document("x = d6")).summary["mean"] == 4.5


@pytest.mark.parametrize("verb", [custom.exact, custom.simulate])
@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("d6 + higest(4d6)", "column 6: unknown word 'higest'; did you mean 'highest'"),
        ("roll1 = d6\n  rol1", "line 2, column 3: nothing is named 'rol1'; did you mean 'roll1'"),
        ("__import__('os').getcwd()", "not part of the language"),
        ("[x for x in d6]", "not part of the language"),
        ("import os", "a statement is"),
        ("9 ^ 2", "write \\*\\*"),
        ("d6 / 2", "// divides"),
        ("1.5 * d6", "neither a whole number nor dice"),
        ("3d6 +", "cannot be read"),
        ("count(3d6, value = 6)", "to compare, write =="),
        ("count(3d6, 6)", "did you mean value == 6"),
        ("count(draw(standard(), 2), clubs)", "in quotes"),
        ("count(3d6, value > d6)", "give it a name first"),
        ("x = d6", "no output"),
        ("d0", "at least one face"),
        ("standard()", "draw from it first"),
        ("max(3d6)", "write highest"),
        ("roll_until(d6, False)", "may never end"),
        ("d = deck(1, 2, 3); a = draw(d, 2); draw(d, 2)", "at most 1 left"),
        ("d = deck(1, 2); a = draw_until(d, last == 2); draw(d, 1)", "more cards than are left"),
        ("roll(d2 - 2, d6)", "fewer than 0"),
        ("d6 + 6 // (d2 - 1)", "column 6: this can divide by zero"),
        ("sum(2d2, 2 % (value - 1))", "divide by zero"),
    ],
)
def test_an_error_points_at_its_place(verb, program, words):
    with pytest.raises(InputError, match=words):
        verb(program)


@pytest.mark.parametrize(
    "program",
    [
        "1000000d1000000",
        "20000d6",
        "maximize(pick(10000d6))",
        "9 ** 9 ** 9",
        "9" * 20,
        "x = d6 * 999999\n" + "x = x * x\n" * 9 + "x",
        "1 + " * 4_000 + "d6",
        "-" * 9_000 + "1",
        "d6;" * 9_000,
        "10000d10000",
        "10000d6",
        "\n".join(f"d{faces}" for faces in range(9_000, 9_999)),
        "highest(1000d100, 500)",
    ],
    ids=lambda program: program[:20],
)
def test_a_program_past_a_limit_is_refused(program):
    with pytest.raises(LimitError, match="limit"):
        custom.exact(program)


@pytest.mark.parametrize(
    "program", ["(" * 300 + "1" + ")" * 300, "9" * 9_000, "'\ud800' + 1", "d6\0", "d" + "9" * 9_000]
)
def test_text_that_pythons_parser_refuses_is_refused_in_our_way(program):
    with pytest.raises(CalcError):
        custom.exact(program)


def test_a_term_that_a_test_uses_twice_is_worked_out_once():
    chain = f"count(d6, {'(0 < ' * 30}value{' < 5)' * 30})"
    assert custom.exact(chain).summary["mean_exact"] == Fraction(2, 3)
    nested = f"{'sum(drawn, ' * 14}value{' > value)' * 14}"
    program = f"count(draw_until(deck(1, 2, 3, 4, 5, 6), {nested} > 99))"
    assert custom.exact(program).summary["mean_exact"] == 6


@pytest.mark.parametrize(
    "path", sorted((EXAMPLES / "custom").glob("*")), ids=lambda path: path.name
)
def test_the_cookbook_agrees_with_dealing(path):
    assert custom.compare(file=path, **QUICK).summary["agrees"]


def test_a_deck_that_is_dealt_with_replacement_is_caught(monkeypatch):
    monkeypatch.setattr(Shoe, "draw", Shoe.roll)
    assert not custom.compare("distinct(draw(standard(), 8))", **QUICK).summary["mean_agrees"]


def test_a_program_is_never_overwritten(calc):
    Path("a.md").write_text("d6")
    assert (calc("custom exact --file a.md --save a.md").code, Path("a.md").read_text()) == (
        2,
        "d6",
    )
