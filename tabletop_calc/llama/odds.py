"""The three verbs of L.L.A.M.A."""

from tabletop_calc._frame import verbs
from tabletop_calc._games.llama import COPIES, HAND_SIZE, KINDS
from tabletop_calc._inputs.documents import File
from tabletop_calc._inputs.numbers import Number, Whole, Wholes
from tabletop_calc._inputs.sampling import DEFAULT_ALPHA, DEFAULT_TRIALS
from tabletop_calc._results.table import Table
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.llama.question import DealQuestion
from tabletop_calc.llama.settings import DealSettings


def exact(
    *,
    players: Wholes | None = None,
    hand_size: Wholes = HAND_SIZE,
    kinds: Whole = KINDS,
    copies: Whole = COPIES,
    discard: Whole | None = None,
    progress: Progress = silent,
) -> Table:
    """Both events after a fair shuffle, as fractions. `players` are 2 to 8 unless given."""
    return verbs.exact(DealSettings.read, DealQuestion, **locals())


def simulate(
    *,
    players: Wholes | None = None,
    hand_size: Wholes = HAND_SIZE,
    kinds: Whole = KINDS,
    copies: Whole = COPIES,
    discard: Whole | None = None,
    shuffles: Wholes | None = None,
    riffle: str | None = None,
    cut: Number | None = None,
    cut_spread: Number | None = None,
    start: File | None = None,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    progress: Progress = silent,
) -> Table:
    """Estimates from `nb_try` deals, after a fair shuffle or after so many `shuffles` by hand.

    For those, give `riffle` ("coin" or "gsr"), `cut`, `cut_spread` and `start` ("cycled", "sorted"
    or a file). Each row then has the `fair` value too.
    """
    return verbs.simulate(DealSettings.read, DealQuestion, **locals())


def compare(
    *,
    players: Wholes | None = None,
    hand_size: Wholes = HAND_SIZE,
    kinds: Whole = KINDS,
    copies: Whole = COPIES,
    discard: Whole | None = None,
    shuffles: Wholes | None = None,
    riffle: str | None = None,
    cut: Number | None = None,
    cut_spread: Number | None = None,
    start: File | None = None,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
) -> Table:
    """`exact` and `simulate` side by side. With `shuffles`: do those pass for fair?"""
    return verbs.compare(DealSettings.read, DealQuestion, **locals())
