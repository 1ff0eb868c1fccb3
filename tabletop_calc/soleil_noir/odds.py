"""The three verbs of Soleil Noir."""

from typing import Unpack

from tabletop_calc._frame import verbs
from tabletop_calc._frame.keywords import public
from tabletop_calc._results.table import Table
from tabletop_calc.soleil_noir import keywords as takes
from tabletop_calc.soleil_noir.keywords import Strategies
from tabletop_calc.soleil_noir.question import DrawQuestion


@public
def exact(strategy: Strategies = "default", **given: Unpack[takes.Exact]) -> Table:
    """The exact chance of success, by `strategy`, `cards` and `difficulty`.

    >>> table = exact("advantage", hand_size=2, difficulties="2xA")
    >>> table.rows[0]["exact"]
    Fraction(17, 477)
    """
    return verbs.exact(DrawQuestion.read(strategy, given), given)


@public
def simulate(strategy: Strategies = "default", **given: Unpack[takes.Simulate]) -> Table:
    """Estimates of the chances of `exact`, from `nb_try` draws for each cell.

    >>> table = simulate("advantage", hand_size=2, difficulties="2xA", nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(DrawQuestion.read(strategy, given), given)


@public
def compare(strategy: Strategies = "all", **given: Unpack[takes.Compare]) -> Table:
    """`exact` and `simulate` side by side. The verdict is `summary["agrees"]`.

    >>> table = compare("advantage", hand_size=2, difficulties="2xA", nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(DrawQuestion.read(strategy, given), given)
