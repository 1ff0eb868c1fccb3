"""The three verbs of Blackjack21."""

from functools import partial

from tabletop_calc._frame import verbs
from tabletop_calc._games.blackjack.game import HIGHEST, TARGET
from tabletop_calc._games.blackjack.policies import DEFAULT_POLICIES
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Number, Whole
from tabletop_calc._inputs.sampling import DEFAULT_ALPHA, DEFAULT_TRIALS
from tabletop_calc._results.table import Table
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.blackjack.question import MatchInquiry
from tabletop_calc.blackjack.settings import TOLERANCE, MatchSettings


def exact(
    first: Names = DEFAULT_POLICIES,
    second: Names = DEFAULT_POLICIES,
    *,
    highest: Whole = HIGHEST,
    target: Whole = TARGET,
    tolerance: Number = TOLERANCE,
    cache: bool = True,
    threads: Whole | None = None,
    progress: Progress = silent,
) -> Table:
    """The chance of each `outcome` for the first player, for every pair of policies.

    Results with `optimal` are floats, and their `exact` is None.

    Arguments:
        first: The first player's policies.
        second: The second player's.
        highest: The deck has the cards from 1 to this.
        target: A sum above this scores 0.
        tolerance: How exploitable `optimal` may be.
        cache: Whether solved deals are stored in the user's cache folder, and read back.
        threads: By default, one for each core. The result does not depend on it.
        progress: Called with a task, the steps done and the steps in all.

    >>> table = exact("median", "hold", highest=5, target=9)
    >>> table.rows[0]["exact"]
    Fraction(8, 15)
    """
    return verbs.exact(MatchSettings.read, MatchInquiry, **locals())


def simulate(
    first: Names = DEFAULT_POLICIES,
    second: Names = DEFAULT_POLICIES,
    *,
    highest: Whole = HIGHEST,
    target: Whole = TARGET,
    tolerance: Number = TOLERANCE,
    cache: bool = True,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    progress: Progress = silent,
) -> Table:
    """Estimates of the chances of `exact`, from `nb_try` games of each pair.

    Arguments, besides those of `exact`:
        nb_try: How many trials to make.
        seed: Repeats an earlier run. By default, a new one is made and reported.

    >>> table = simulate("median", "hold", highest=5, target=9, nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(partial(MatchSettings.read, threads=threads), MatchInquiry, **locals())


def compare(
    first: Names = DEFAULT_POLICIES,
    second: Names = DEFAULT_POLICIES,
    *,
    highest: Whole = HIGHEST,
    target: Whole = TARGET,
    tolerance: Number = TOLERANCE,
    cache: bool = True,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
) -> Table:
    """`exact` and `simulate` side by side. The verdict is `summary["agrees"]`.

    Arguments, besides those of `simulate`:
        alpha: The chance of a false alarm in the whole run.

    >>> table = compare("median", "hold", highest=5, target=9, nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(partial(MatchSettings.read, threads=threads), MatchInquiry, **locals())
