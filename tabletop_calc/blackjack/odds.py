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
    """Estimates of the chances of `exact`, from `nb_try` games of each pair."""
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
    """`exact` and `simulate` side by side. The verdict is `summary["agrees"]`."""
    return verbs.compare(partial(MatchSettings.read, threads=threads), MatchInquiry, **locals())
