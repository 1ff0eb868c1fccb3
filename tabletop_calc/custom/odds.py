"""The three verbs of a custom game."""

from typing import Unpack

from tabletop_calc._frame import verbs
from tabletop_calc._frame.keywords import Judged, Sampled, public
from tabletop_calc._results.table import Table
from tabletop_calc.custom.keywords import Exact, Text
from tabletop_calc.custom.question import MechanicQuestion
from tabletop_calc.custom.settings import MechanicSettings


class Simulate(Exact, Sampled): ...


class Compare(Simulate, Judged): ...


@public
def exact(program: Text = None, **given: Unpack[Exact]) -> Table:
    """The exact chance of each `value` of each `output`. A test has one row, whose value is None.

    Rows have `at_least` and `at_most`, and `summary["measures"]` has each output's mean. The rows
    of a named outcome have `outcome`. Where values have no end, `exact` is None, and
    `summary["unfinished"]` is the chance that was not followed.

    >>> exact("highest(4d6, 3)").row(value=18)["exact"]
    Fraction(7, 432)
    """
    return verbs.exact(MechanicQuestion(MechanicSettings.read(program, given)), given)


@public
def simulate(program: Text = None, **given: Unpack[Simulate]) -> Table:
    """Estimates of all that `exact` gives, from `nb_try` games. Choices are solved first.

    >>> table = simulate("d20 >= 11", nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(MechanicQuestion(MechanicSettings.read(program, given)), given)


@public
def compare(program: Text = None, **given: Unpack[Compare]) -> Table:
    """Both side by side. The verdict, `summary["agrees"]`, covers each value and each mean.

    >>> table = compare("d20 >= 11", nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(MechanicQuestion(MechanicSettings.read(program, given)), given)
