import re
from collections import Counter
from fractions import Fraction
from math import comb

import icepool
import pytest

from tabletop_calc import InputError, custom, soleil_noir
from tabletop_calc._exact.custom.blocks import groups
from tabletop_calc._exact.custom.hands.parts import Parts
from tests.custom_oracle import IllegalError, odds_of
from tests.custom_programs import FormulaWriter, Writer, as_written  # noqa: F401
from tests.support import EXAMPLES, fits


def odds(program, **more):
    """A test gives the chances of 1 and of 0, as a number would."""
    found = {row["value"]: row["exact"] for row in custom.exact(program, **more)}
    found = {1: found[None], 0: 1 - found[None]} if None in found else found
    return {value: chance for value, chance in found.items() if chance}


def check_against_every_deal(seed):
    """Gives what kind of program it was."""
    program = Writer(seed).program()
    try:
        (expected,) = odds_of(program)
    except IllegalError:
        # An overdrawn hand is an error only for an output that reads it.
        every_hand = " + ".join(f"count({name})" for name in re.findall(r"(?m)^([abc]) =", program))
        for verb in (custom.exact, custom.simulate):
            with pytest.raises(InputError, match=r"more cards than|but the deck has"):
                verb(f"{program} + {every_hand}")
        return "illegal"
    assert odds(program) == expected, program
    rows = custom.simulate(f"{program} + 0", nb_try=3_000, seed=seed, threads=1)
    assert fits({row["value"]: row["hits"] for row in rows}, odds_of(f"{program} + 0")[0], 1e-7), (
        program
    )
    return "legal"


@pytest.mark.usefixtures("as_written")
def test_random_programs_agree_with_every_deal_in_both_engines():
    kinds = Counter(map(check_against_every_deal, range(120)))
    assert kinds["legal"] >= 100 > kinds["illegal"] >= 2, kinds


@pytest.mark.usefixtures("as_written")
def test_formulas_that_are_worked_out_while_dealing_agree_with_every_deal(monkeypatch):
    calls, folded = [], Parts.folded
    monkeypatch.setattr(groups, "FEW_ROWS", 0)
    monkeypatch.setattr(Parts, "folded", lambda *given: calls.append(folded(*given)) or calls[-1])
    for program in (FormulaWriter(seed).program() for seed in range(60)):
        assert [odds(program)] == odds_of(program), program
    assert len(calls) >= 25


def of_icepool(die):
    return {int(value): Fraction(ways, die.denominator()) for value, ways in die.items() if ways}


VALUES = icepool.Deck(range(2, 15), times=4)


@pytest.mark.parametrize(
    ("program", "die"),
    [
        ("highest(12d8, 5)", lambda: icepool.d8.highest(12, 5)),
        (
            "count(lowest(9d6, 4), value < 3)",
            lambda: icepool.d6.pool(9).lowest(4).keep_outcomes([1, 2]).size(),
        ),
        ("lowest(highest(7d6, 5), 3)", lambda: icepool.d6.middle(7, 3)),
        ("40d6 - 3d20", lambda: 40 @ icepool.d6 - 3 @ icepool.d20),
        ("roll(d6, d10)", lambda: icepool.d6 @ icepool.d10),
        ("roll_until(d6, last < 5, most=8)", lambda: icepool.d6.explode([5, 6], depth=7)),
        ("group(9d10)", lambda: icepool.d10.pool(9).largest_count()),
        ("run(draw(standard(), 9))", lambda: VALUES.deal(9).largest_straight()),
        ("distinct(draw(standard(), 13))", lambda: VALUES.deal(13).unique().size()),
        (
            "highest(join(3d6, 2d12), 2)",
            lambda: icepool.Pool({icepool.d6: 3, icepool.d12: 2}).highest(2).sum(),
        ),
    ],
)
def test_larger_programs_agree_with_icepool(program, die):
    assert odds(program) == of_icepool(die())


def test_cards_that_a_test_cannot_tell_apart_are_dealt_after_the_chain():
    table = custom.exact("draw_until(standard(), last == A, most=14)")
    lengths = [Fraction(comb(48, n), comb(52, n)) for n in range(15)]
    assert table.summary["mean_exact"] == 14 * (1 - lengths[14]) + Fraction(15, 2) * sum(
        lengths[1:]
    )


def test_bridge_points():
    points = custom.exact(file=EXAMPLES / "custom/bridge.calc").row(value=10)
    assert round(100 * points["probability"], 4) == 9.4051


def test_the_official_rule_of_soleil_noir_is_that_of_calc_exact():
    rows = custom.exact(file=EXAMPLES / "custom/soleil-noir.calc", let="n=1..12")
    official = [row["exact"] for row in rows if row["output"] == "official"]
    assert official == [
        row["exact"] for row in soleil_noir.exact(hand_size="1..12", difficulties="3xJ")
    ]
