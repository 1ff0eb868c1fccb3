"""The three verbs of lands on curve."""

from tabletop_calc._frame import verbs
from tabletop_calc._inputs.documents import File, Files
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Number, Whole, Wholes
from tabletop_calc._inputs.sampling import DEFAULT_ALPHA
from tabletop_calc._results.table import Table
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.deck.mana.question import ManaQuestion
from tabletop_calc.deck.mana.settings import Lands, ManaSettings
from tabletop_calc.deck.reading import CardCounts, Groups, Variations

DEFAULT_GAMES = 500_000


def mana_exact(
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
    exact_names: bool = False,
    vary: Variations = (),
    cost: Names = (),
    land: Lands = (),
    rules: str = "magic",
    turn: Wholes | None = None,
    going: str | None = None,
    mulligans: Wholes | None = None,
    progress: Progress = silent,
) -> Table:
    """For each spell (`card`), at the `turn` of its mana value: the chance that lands pay for it.

    The `event` is `castable`, or `given-lands` for the games that have enough lands. `card_data`
    gives the spells' costs and the lands' colours. `cost` asks for any costs in their place, and
    `land` describes lands: `{"Tundra": "WU"}`. `rules` are `magic` or `commander`. Hands go down to
    four cards, unless `mulligans` are fewer.

    Arguments, besides those of `exact`:
        cost: Costs to ask about, in place of the deck's spells.
        land: What lands make, such as {"Tundra": "WU"}.
        rules: "magic" or "commander".
        turn: By default, each spell's mana value.
        mulligans: The most that are taken. By default, down to four cards.

    >>> table = mana_exact(card={"Plains": 16, "Forest": 9}, deck_size=60, cost="{2}{W}{W}")
    >>> round(table.row(event="given-lands")["probability"], 4)
    0.9369
    """
    return verbs.exact(ManaSettings.read, ManaQuestion, **locals())


def mana_simulate(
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
    exact_names: bool = False,
    vary: Variations = (),
    cost: Names = (),
    land: Lands = (),
    rules: str = "magic",
    turn: Wholes | None = None,
    going: str | None = None,
    mulligans: Wholes | None = None,
    nb_try: Whole = DEFAULT_GAMES,
    seed: Whole | None = None,
    threads: Whole | None = None,
    progress: Progress = silent,
) -> Table:
    """Estimates of the chances of `mana_exact`, from `nb_try` games for each cost.

    Arguments, besides those of `mana_exact`:
        nb_try: How many trials to make.
        seed: Repeats an earlier run. By default, a new one is made and reported.
        threads: By default, one for each core. The result does not depend on it.

    >>> table = mana_simulate(card={"Plains": 17}, deck_size=40, cost="1W", nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(ManaSettings.read, ManaQuestion, **locals())


def mana_compare(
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
    exact_names: bool = False,
    vary: Variations = (),
    cost: Names = (),
    land: Lands = (),
    rules: str = "magic",
    turn: Wholes | None = None,
    going: str | None = None,
    mulligans: Wholes | None = None,
    nb_try: Whole = DEFAULT_GAMES,
    seed: Whole | None = None,
    threads: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
) -> Table:
    """Both side by side, with a verdict: `summary["agrees"]`.

    Arguments, besides those of `mana_simulate`:
        alpha: The chance of a false alarm in the whole run.

    >>> table = mana_compare(card={"Plains": 17}, deck_size=40, cost="1W", nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(ManaSettings.read, ManaQuestion, **locals())
