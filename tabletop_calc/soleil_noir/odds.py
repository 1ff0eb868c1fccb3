"""The three verbs of Soleil Noir."""

from tabletop_calc._frame import verbs
from tabletop_calc._games.soleil_noir.draw import DIFFICULTIES, JOKERS, SUIT
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Number, Whole, Wholes
from tabletop_calc._inputs.sampling import DEFAULT_ALPHA, DEFAULT_TRIALS
from tabletop_calc._results.table import Table
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.soleil_noir.question import DrawQuestion
from tabletop_calc.soleil_noir.settings import DrawSettings


def exact(
    strategy: Names = "default",
    *,
    hand_size: Wholes | None = None,
    holding: Names = (),
    nb_card_min: Whole = 1,
    nb_card_max: Whole | None = None,
    difficulties: Names = DIFFICULTIES,
    suit: str = SUIT,
    jokers: Whole = JOKERS,
    decks: Whole = 1,
    without: Names = (),
    progress: Progress = silent,
) -> Table:
    """The exact chance of success, by `strategy`, `cards` and `difficulty`.

    Arguments:
        strategy: A name, a list of names, or "all".
        hand_size: The cards that are drawn, as a list. By default, 1 to 15.
        holding: Cards that are already in the hand, such as "Kh,Ks".
        nb_card_min: The smallest hand, where `hand_size` is not given.
        nb_card_max: The largest hand, likewise.
        difficulties: Such as "2[A]" or "2xA"; a list, a range, or "all".
        suit: The special suit.
        jokers: How many the deck has.
        decks: Copies of the 52 cards.
        without: Cards, values or suits to take out.
        progress: Called with a task, the steps done and the steps in all.

    >>> table = exact("advantage", hand_size=2, difficulties="2xA")
    >>> table.rows[0]["exact"]
    Fraction(17, 477)
    """
    return verbs.exact(DrawSettings.read, DrawQuestion, **locals())


def simulate(
    strategy: Names = "default",
    *,
    hand_size: Wholes | None = None,
    holding: Names = (),
    nb_card_min: Whole = 1,
    nb_card_max: Whole | None = None,
    difficulties: Names = DIFFICULTIES,
    suit: str = SUIT,
    jokers: Whole = JOKERS,
    decks: Whole = 1,
    without: Names = (),
    independent: bool = False,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    progress: Progress = silent,
) -> Table:
    """Estimates of the chances of `exact`, from `nb_try` draws for each cell.

    Arguments, besides those of `exact`:
        independent: Whether every cell gets fresh draws.
        nb_try: How many trials to make.
        seed: Repeats an earlier run. By default, a new one is made and reported.
        threads: By default, one for each core. The result does not depend on it.

    >>> table = simulate("advantage", hand_size=2, difficulties="2xA", nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(DrawSettings.read, DrawQuestion, **locals())


def compare(
    strategy: Names = "all",
    *,
    hand_size: Wholes | None = None,
    holding: Names = (),
    nb_card_min: Whole = 1,
    nb_card_max: Whole | None = None,
    difficulties: Names = DIFFICULTIES,
    suit: str = SUIT,
    jokers: Whole = JOKERS,
    decks: Whole = 1,
    without: Names = (),
    independent: bool = False,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
) -> Table:
    """`exact` and `simulate` side by side. The verdict is `summary["agrees"]`.

    Arguments, besides those of `simulate`:
        alpha: The chance of a false alarm in the whole run.

    >>> table = compare("advantage", hand_size=2, difficulties="2xA", nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(DrawSettings.read, DrawQuestion, **locals())
