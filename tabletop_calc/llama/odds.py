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
    """Both events after a fair shuffle, as fractions. `players` are 2 to 8 unless given.

    Arguments:
        players: A list. By default, 2 to 8, as far as the deck can serve.
        hand_size: The cards for each player, as a list.
        kinds: The kinds of card, with the Llama.
        copies: Of each kind.
        discard: A card such as 3 or "L", which adds the event `playable`.
        progress: Called with a task, the steps done and the steps in all.

    >>> table = exact(players=1)
    >>> table.rows[0]["exact"]
    Fraction(342491, 1159587)
    """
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

    With `shuffles`, each row has the `fair` value too.

    Arguments, besides those of `exact`:
        shuffles: A list of how often the deck is riffled. By default, the shuffle is fair.
        riffle: "coin", the default, or "gsr".
        cut: The share of the cards that moves from front to end before each riffle. By default,
            none.
        cut_spread: The deviation of a coin riffle's split. By default, a 30th of the deck.
        start: The order before that: "cycled", the default, "sorted", "round" or a file.
        nb_try: How many trials to make.
        seed: Repeats an earlier run. By default, a new one is made and reported.
        threads: By default, one for each core. The result does not depend on it.

    >>> table = simulate(players=1, nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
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
    """`exact` and `simulate` side by side. With `shuffles`: do those pass for fair?

    Arguments, besides those of `simulate`:
        alpha: The chance of a false alarm in the whole run.

    >>> table = compare(players=1, nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(DealSettings.read, DealQuestion, **locals())
