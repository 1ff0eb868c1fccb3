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

    `strategy` is a name, several, or "all". Hands go up to 15 cards unless `nb_card_max` is given.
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

    One shuffle serves a whole table, unless `independent` asks for fresh draws in every cell.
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
    """`exact` and `simulate` side by side. The verdict is `summary["agrees"]`."""
    return verbs.compare(DrawSettings.read, DrawQuestion, **locals())
