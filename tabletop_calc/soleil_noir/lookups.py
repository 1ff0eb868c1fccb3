"""How many cards a chance takes, and what a strategy is worth in cards."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from tabletop_calc._exact import soleil_noir as counting
from tabletop_calc._frame import verbs
from tabletop_calc._frame.question import Verb
from tabletop_calc._games.soleil_noir.draw import (
    DIFFICULTIES,
    JOKERS,
    SUIT,
)
from tabletop_calc._games.soleil_noir.scoring import Strategy
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Numbers, Whole, Wholes, shares
from tabletop_calc._results.layout import CHANCE, Chart, Column, Layout, grouped
from tabletop_calc._results.numbers import plain
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Chance, Change, Goal, Record, Row
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.soleil_noir.question import (
    CARDS,
    DIFFICULTY,
    GAME,
    STRATEGY,
    DrawQuestion,
)
from tabletop_calc.soleil_noir.settings import DrawSettings


def needed(
    chance: Numbers,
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
    """The fewest `cards` that reach the chance for each difficulty; None where no hand does.

    Hands of every size are tried, up to the whole deck unless `nb_card_max` is given. `chance` may
    be a list.

    Arguments, besides those of `exact`:
        chance: The chance to reach, such as "75%", or a list of them.

    >>> needed("75%", difficulties="3xJ").rows[0]["cards"]
    18
    """
    arguments = dict(locals())
    goals = shares(arguments.pop("chance"), "chance")
    table = verbs.exact(partial(DrawSettings.read, usual_largest=None), DrawQuestion, **arguments)
    columns = grouped(table.records, STRATEGY, DIFFICULTY)
    records = tuple(_first_to_reach(goal, column) for column in columns for goal in goals)
    is_one = len(goals) == 1
    wanted = f"a chance of {plain(100 * goals[0])}%" if is_one else "each chance"
    layout = Layout(
        f"Soleil Noir: the fewest cards for {wanted}",
        blocks=(STRATEGY,),
        down=(DIFFICULTY,) if is_one else (DIFFICULTY, Column("goal", "Wanted")),
        columns=(Column("cards", "Cards", show=_cards_or_never), CHANCE),
    )
    dips = tuple(
        f"With {record['strategy']}, {record['difficulty']} falls below "
        f"{plain(100 * record['goal'].number)}% again at {record['falls_below_at']} cards."
        for record in records
        if record["falls_below_at"]
    )
    settings = {**table.settings, "chance": float(goals[0]) if is_one else None}
    return Table(GAME, "needed", settings, records, layout, footnotes=table.footnotes + dips)


def worth(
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
    progress: Progress = silent,
) -> Table:
    """What each strategy is worth against `default`, by `cards` and `difficulty`.

    `change` is the difference in chance. `default_cards` are the fewest with which `default` does
    at least as well, and `extra_cards` how many more those are. Both are None where `default` never
    does, or the chance is 0.

    Its arguments are among those of `exact`.

    >>> worth("advantage", hand_size=5, difficulties="3x2").rows[0]["default_cards"]
    8
    """
    arguments = dict(locals())
    report = verbs.read_progress(arguments.pop("progress"))
    settings = DrawSettings.read(**arguments)
    others = tuple(each for each in settings.draws.strategies if each is not Strategy.DEFAULT)
    if not others:
        raise InputError("name a strategy to measure against default, or all", "strategy")
    question = DrawQuestion(replace(settings, draws=replace(settings.draws, strategies=others)))
    every_size = tuple(range(len(settings.draws.deck.cards) + 1))
    plain_draws = replace(settings.draws, strategies=(Strategy.DEFAULT,), sizes=every_size)
    usual, goals = counting.chances(plain_draws, report), list(map(str, plain_draws.difficulties))
    records = tuple(
        _measured(keys, chance, usual[goals.index(keys["difficulty"]) :: len(goals)])
        for keys, chance in zip(question.keys(), question.exact(report), strict=True)
    )
    change = Column("change", "Points more than default")
    match = Column("default_cards", "Cards that default needs", show=_cards_to_match)
    axis = CARDS if len(settings.draws.sizes) > 1 else STRATEGY
    chart = Chart("heat", DIFFICULTY, axis, (STRATEGY,) if axis is CARDS else (CARDS,), change)
    title = "Soleil Noir: what each strategy is worth (exact)"
    layout = Layout(title, (CARDS,), DIFFICULTY, (STRATEGY,), (change, match), charts=(chart,))
    footnotes = tuple(question.footnotes(Verb.EXACT))
    return Table(
        GAME,
        "worth",
        question.reported(Verb.EXACT),
        records,
        layout,
        footnotes=footnotes,
        in_words=question.in_words(),
    )


def _measured(keys: Row, chance: Fraction, usual: Sequence[Fraction]) -> Record:
    """`usual` are the chances of `default`, by the number of cards."""
    matching = (cards for cards, each in enumerate(usual) if each >= chance > 0)
    cards = next(matching, None)
    return {
        **keys,
        CHANCE.field: Chance(chance),
        "change": Change.between(Chance(usual[keys["cards"]]), Chance(chance)),
        "default_cards": cards,
        "extra_cards": None if cards is None else cards - keys["cards"],
    }


def _cards_to_match(record: Record) -> str:
    if record["default_cards"] is None:
        return "never" if CHANCE.value(record).number else "-"
    return str(record["default_cards"])


def _first_to_reach(goal: Fraction, column: list[Record]) -> Record:
    reached = [CHANCE.value(record).number >= goal for record in column]
    if True not in reached:
        keys = {name: value for name, value in column[0].items() if name != CHANCE.field}
        return {
            **keys,
            **dict.fromkeys(["cards", "exact", "probability", "falls_below_at"]),
            "goal": Goal(goal),
        }
    first = reached.index(True)
    later = (column[at]["cards"] for at in range(first, len(column)) if not reached[at])
    return {**column[first], "falls_below_at": next(later, None), "goal": Goal(goal)}


def _cards_or_never(record: Record) -> str:
    return "never" if record["cards"] is None else str(record["cards"])
