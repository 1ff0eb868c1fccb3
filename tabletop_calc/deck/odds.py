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
    """The exact chance, by `file`, `scenario` and `cards`.

    Rows also go by `mix` where cards are varied, by `deck` where there are several, and by `turn`,
    `going` and `mulligans` where there are `rules`.

    Arguments:
        files: Scenario files, or folders of them. A str is a path; a `Document` holds text.
        deck: A deck list, "-" for stdin, or a ydke link. Several stand side by side.
        versus: Swaps to compare the deck with, such as "Old=-2; New=+2".
        deck_format: The list's format. By default, it is detected.
        encoding: That of the files. By default, it is detected.
        names: A CSV file or a cards.cdb that names passcodes.
        card: Copies of cards, such as {"Bolt": 4}. With a sign, "+1", a change.
        deck_size: Blanks fill the deck up to this.
        group: Groups of your own, such as {"Fetch": ["Scalding Tarn", "Flooded*"]}.
        card_data: A file that gives each card's types, costs and colours.
        scenario: Expressions, such as "AT LEAST 2 <Land>".
        avoid: Expressions that are bad to meet.
        effects: A file of what cards do.
        effect: The same as texts, such as "[Opt] = scry 1; draw 1".
        exact_names: Whether case, spacing and accents must match.
        keep_going: Whether faulty entries are dropped, so that the others are answered.
        vary: The counts to try, such as {"Bolt": "0..4"}.
        hand_size: The cards drawn, as a list. By default, 5, or the game's opening hand.
        rules: A game, such as "magic", by whose rules the deck is played out.
        turn: The turns after which a scenario is judged. By default, 1.
        going: "first", the default, "second" or "both".
        mulligans: The most that are taken. By default, the game's usual number.
        set_aside: Cards that lie unseen, as prizes do. By default, the game's.
        keep: Your rule for keeping a hand. By default, best play decides.
        play: "best", "simple" or "none".
        holding: Cards that are in the hand already.
        gone: Cards that have left the deck.
        sort: Whether the likeliest scenario comes first.
        on_error: Takes a bad file's error, so that the other files are still answered.
        progress: Called with a task, the steps done and the steps in all.

    >>> table = exact(card={"Bolt": 4}, deck_size=60, scenario="[Bolt]")
    >>> table.rows[0]["exact"]
    Fraction(9772, 32509)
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
    """Estimates of the chances of `exact`, from `nb_try` dealt hands.

    Arguments, besides those of `exact`:
        nb_try: How many trials to make.
        seed: Repeats an earlier run. By default, a new one is made and reported.
        threads: By default, one for each core. The result does not depend on it.

    >>> table = simulate(card={"Bolt": 4}, deck_size=60, scenario="[Bolt]", nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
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
    """`exact` and `simulate` side by side, with one verdict for all files: `summary["agrees"]`.

    Arguments, besides those of `simulate`:
        alpha: The chance of a false alarm in the whole run.

    >>> table = compare(card={"Bolt": 4}, deck_size=60, scenario="[Bolt]", nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(DeckSettings.read, ScenarioInquiry, **locals())
