"""The three verbs of deck scenarios."""

from tabletop_calc._frame import verbs
from tabletop_calc._inputs.documents import File, Files
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Number, Whole, Wholes
from tabletop_calc._inputs.sampling import DEFAULT_ALPHA
from tabletop_calc._results.table import Table
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.deck.question import ScenarioInquiry
from tabletop_calc.deck.reading import CardCounts, Groups, OnError, Variations
from tabletop_calc.deck.settings import DeckSettings

DEFAULT_HANDS = 1_500_000


def exact(
    files: Files = (),
    *,
    deck: Files | None = None,
    versus: Names = (),
    deck_format: str | None = None,
    encoding: str | None = None,
    names: File | None = None,
    card: CardCounts = (),
    deck_size: Whole | None = None,
    group: Groups = (),
    card_data: File | None = None,
    scenario: Names = (),
    avoid: Names = (),
    effects: File | None = None,
    effect: Names = (),
    exact_names: bool = False,
    keep_going: bool = False,
    vary: Variations = (),
    hand_size: Wholes | None = None,
    rules: str | None = None,
    turn: Wholes | None = None,
    going: str | None = None,
    mulligans: Wholes | None = None,
    set_aside: Whole | None = None,
    keep: str | None = None,
    play: str = "best",
    holding: CardCounts = (),
    gone: CardCounts = (),
    sort: bool = False,
    on_error: OnError | None = None,
    progress: Progress = silent,
) -> Table:
    """The exact chance, by `file`, `scenario` and `cards`, and by `mix` where cards are varied.

    A hand has 5 cards unless `hand_size` or `rules` say otherwise. With `rules`, the deck is played
    out, and rows also go by `turn`, `going` and `mulligans`.
    Several lists in `deck`, or swaps in `versus`, stand side by side, under the row key `deck`.
    A folder stands for the files in it. Given `on_error`, a bad file's error goes to it, and the
    other files are still answered.
    """
    return verbs.exact(DeckSettings.read, ScenarioInquiry, **locals())


def simulate(
    files: Files = (),
    *,
    deck: Files | None = None,
    versus: Names = (),
    deck_format: str | None = None,
    encoding: str | None = None,
    names: File | None = None,
    card: CardCounts = (),
    deck_size: Whole | None = None,
    group: Groups = (),
    card_data: File | None = None,
    scenario: Names = (),
    avoid: Names = (),
    effects: File | None = None,
    effect: Names = (),
    exact_names: bool = False,
    keep_going: bool = False,
    vary: Variations = (),
    hand_size: Wholes | None = None,
    rules: str | None = None,
    turn: Wholes | None = None,
    going: str | None = None,
    mulligans: Wholes | None = None,
    set_aside: Whole | None = None,
    keep: str | None = None,
    play: str = "best",
    holding: CardCounts = (),
    gone: CardCounts = (),
    sort: bool = False,
    on_error: OnError | None = None,
    nb_try: Whole = DEFAULT_HANDS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    progress: Progress = silent,
) -> Table:
    """Estimates of the chances of `exact`, from `nb_try` dealt hands."""
    return verbs.simulate(DeckSettings.read, ScenarioInquiry, **locals())


def compare(
    files: Files = (),
    *,
    deck: Files | None = None,
    versus: Names = (),
    deck_format: str | None = None,
    encoding: str | None = None,
    names: File | None = None,
    card: CardCounts = (),
    deck_size: Whole | None = None,
    group: Groups = (),
    card_data: File | None = None,
    scenario: Names = (),
    avoid: Names = (),
    effects: File | None = None,
    effect: Names = (),
    exact_names: bool = False,
    keep_going: bool = False,
    vary: Variations = (),
    hand_size: Wholes | None = None,
    rules: str | None = None,
    turn: Wholes | None = None,
    going: str | None = None,
    mulligans: Wholes | None = None,
    set_aside: Whole | None = None,
    keep: str | None = None,
    play: str = "best",
    holding: CardCounts = (),
    gone: CardCounts = (),
    sort: bool = False,
    on_error: OnError | None = None,
    nb_try: Whole = DEFAULT_HANDS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
) -> Table:
    """`exact` and `simulate` side by side, with one verdict for all files: `summary["agrees"]`."""
    return verbs.compare(DeckSettings.read, ScenarioInquiry, **locals())
