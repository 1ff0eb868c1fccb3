"""The three verbs of L.L.A.M.A."""

from typing import Unpack

from tabletop_calc._frame import verbs
from tabletop_calc._frame.keywords import public
from tabletop_calc._results.table import Table
from tabletop_calc.llama.keywords import Compare, Exact, Simulate
from tabletop_calc.llama.question import DealQuestion


@public
def exact(**given: Unpack[Exact]) -> Table:
    """Both events after a fair shuffle, as fractions. A `discard` adds the event `playable`.

    Unless they are given, `players` are 2 to 8, as far as the deck can serve.

    >>> table = exact(players=1)
    >>> table.rows[0]["exact"]
    Fraction(342491, 1159587)
    """
    return verbs.exact(DealQuestion.read(given), given)


@public
def simulate(**given: Unpack[Simulate]) -> Table:
    """Estimates from `nb_try` deals, after a fair shuffle or after so many `shuffles` by hand.

    With `shuffles`, each row has the `fair` value too.

    >>> table = simulate(players=1, nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(DealQuestion.read(given), given)


@public
def compare(**given: Unpack[Compare]) -> Table:
    """`exact` and `simulate` side by side. With `shuffles`: do those pass for fair?

    >>> table = compare(players=1, nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(DealQuestion.read(given), given)
