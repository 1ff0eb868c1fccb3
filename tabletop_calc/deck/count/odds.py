"""The three verbs of a count."""

from tabletop_calc._frame import verbs
from tabletop_calc._inputs.documents import File, Files
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Number, Whole, Wholes
from tabletop_calc._inputs.sampling import DEFAULT_ALPHA
from tabletop_calc._results.table import Table
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.deck.count.question import CountInquiry, read_settings
from tabletop_calc.deck.odds import DEFAULT_HANDS
from tabletop_calc.deck.reading import CardCounts, Groups, Variations


def count_exact(
    file: File | None = None,
    *,
    of: str,
    deck: Files | None = None,
    versus: Names = (),
    deck_format: str | None = None,
    encoding: str | None = None,
    names: File | None = None,
    card: CardCounts = (),
    deck_size: Whole | None = None,
    group: Groups = (),
    card_data: File | None = None,
    exact_names: bool = False,
    vary: Variations = (),
    hand_size: Wholes | None = None,
    rules: str | None = None,
    turn: Wholes | None = None,
    going: str | None = None,
    set_aside: Whole | None = None,
    keep: str | None = None,
    holding: CardCounts = (),
    gone: CardCounts = (),
    progress: Progress = silent,
) -> Table:
    """The chance of each `count` of the cards that `of` names, such as `<Land>` or `[A] OR [B]`.

    Rows also have `at_least` and `at_most`, and the summary has the `mean`. No mulligan is chosen,
    and no card is played.

    Arguments, besides those of `exact`:
        file: A scenario file, or None.
        of: The cards to count.

    >>> count_exact(card={"Land": 24}, deck_size=60, of="[Land]", hand_size=7).summary["mean_exact"]
    Fraction(14, 5)
    """
    return verbs.exact(read_settings, CountInquiry, **locals())


def count_simulate(
    file: File | None = None,
    *,
    of: str,
    deck: Files | None = None,
    versus: Names = (),
    deck_format: str | None = None,
    encoding: str | None = None,
    names: File | None = None,
    card: CardCounts = (),
    deck_size: Whole | None = None,
    group: Groups = (),
    card_data: File | None = None,
    exact_names: bool = False,
    vary: Variations = (),
    hand_size: Wholes | None = None,
    rules: str | None = None,
    turn: Wholes | None = None,
    going: str | None = None,
    set_aside: Whole | None = None,
    keep: str | None = None,
    holding: CardCounts = (),
    gone: CardCounts = (),
    nb_try: Whole = DEFAULT_HANDS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    progress: Progress = silent,
) -> Table:
    """Estimates of the chances of `count_exact`, from `nb_try` dealt hands.

    Arguments, besides those of `count_exact`:
        nb_try: How many trials to make.
        seed: Repeats an earlier run. By default, a new one is made and reported.
        threads: By default, one for each core. The result does not depend on it.

    >>> table = count_simulate(card={"Bolt": 4}, deck_size=60, of="Bolt", nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(read_settings, CountInquiry, **locals())


def count_compare(
    file: File | None = None,
    *,
    of: str,
    deck: Files | None = None,
    versus: Names = (),
    deck_format: str | None = None,
    encoding: str | None = None,
    names: File | None = None,
    card: CardCounts = (),
    deck_size: Whole | None = None,
    group: Groups = (),
    card_data: File | None = None,
    exact_names: bool = False,
    vary: Variations = (),
    hand_size: Wholes | None = None,
    rules: str | None = None,
    turn: Wholes | None = None,
    going: str | None = None,
    set_aside: Whole | None = None,
    keep: str | None = None,
    holding: CardCounts = (),
    gone: CardCounts = (),
    nb_try: Whole = DEFAULT_HANDS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
) -> Table:
    """Both side by side. The verdict covers each count, and the mean.

    Arguments, besides those of `count_simulate`:
        alpha: The chance of a false alarm in the whole run.

    >>> table = count_compare(card={"Bolt": 4}, deck_size=60, of="Bolt", nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(read_settings, CountInquiry, **locals())
