"""The three verbs of Blackjack21."""

from typing import Unpack

from tabletop_calc._frame import verbs
from tabletop_calc._frame.keywords import public
from tabletop_calc._frame.question import MultipartQuestion
from tabletop_calc._games.blackjack.policies import DEFAULT_POLICIES
from tabletop_calc._inputs.names import Names
from tabletop_calc._results.table import Table
from tabletop_calc.blackjack.keywords import Compare, Exact, First, Rated, Second, Simulate


@public
def exact(
    first: First = DEFAULT_POLICIES, second: Second = DEFAULT_POLICIES, **given: Unpack[Rated]
) -> Table:
    """The chance of each `outcome` for the first player, for every pair of policies.

    Results with `optimal` are floats, and their `exact` is None.

    >>> table = exact("median", "hold", highest=5, target=9)
    >>> table.rows[0]["exact"]
    Fraction(8, 15)
    """
    return verbs.exact(_matches(first, second, given), given)


@public
def simulate(
    first: First = DEFAULT_POLICIES, second: Second = DEFAULT_POLICIES, **given: Unpack[Simulate]
) -> Table:
    """Estimates of the chances of `exact`, from `nb_try` games of each pair.

    >>> table = simulate("median", "hold", highest=5, target=9, nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(_matches(first, second, given), given)


@public
def compare(
    first: First = DEFAULT_POLICIES, second: Second = DEFAULT_POLICIES, **given: Unpack[Compare]
) -> Table:
    """`exact` and `simulate` side by side. The verdict is `summary["agrees"]`.

    >>> table = compare("median", "hold", highest=5, target=9, nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(_matches(first, second, given), given)


def _matches(first: Names, second: Names, given: Exact) -> MultipartQuestion:
    from tabletop_calc.blackjack.question import MatchQuestion  # A duel is spared numpy.

    return MatchQuestion(first, second, given)
