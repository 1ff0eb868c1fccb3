"""How many cards a chance takes, and what a strategy is worth in cards."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Unpack

from tabletop_calc._exact import soleil_noir as counting
from tabletop_calc._frame import verbs
from tabletop_calc._frame.keywords import Goals, public
from tabletop_calc._frame.question import Verb
from tabletop_calc._games.soleil_noir.draw import check_cells
from tabletop_calc._games.soleil_noir.scoring import Strategy
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.numbers import shares
from tabletop_calc._results.conditions import Condition
from tabletop_calc._results.layout import CHANCE, Chart, Column, Layout, grouped
from tabletop_calc._results.numbers import plain
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Chance, Change, Goal, Record, Row
from tabletop_calc.soleil_noir import keywords as takes
from tabletop_calc.soleil_noir.keywords import Strategies
from tabletop_calc.soleil_noir.question import (
    CARDS,
    DIFFICULTY,
    GAME,
    STRATEGY,
    DrawQuestion,
    arranged,
    sizes_in_words,
)


@public
def needed(chance: Goals, strategy: Strategies = "default", **given: Unpack[takes.Exact]) -> Table:
    """The fewest `cards` that reach the chance for each difficulty; None where no hand does.

    Hands of every size are tried, unless `hand_size`, `nb_card_min` or `nb_card_max` limits them.

    >>> needed("75%", difficulties="3xJ").rows[0]["cards"]
    18
    """
    goals = shares(chance, "chance")
    question = DrawQuestion.read(strategy, given, usual_largest=None)
    draws = question.draws
    if draws.deck.held and given["hand_size"] is None and draws.sizes[0] == 1:
        # The cards in hand may be enough on their own.
        question = replace(question, draws=replace(draws, sizes=(0, *draws.sizes)))
    table = verbs.exact(question, given)
    columns = grouped(table.records, STRATEGY, DIFFICULTY)
    check_cells(len(columns) * len(goals))
    records = tuple(record for column in columns for record in _first_to_reach(goals, column))
    is_one, sizes = len(goals) == 1, table.settings["hand_sizes"]
    tried_all = len(sizes) == table.settings["deck_size"] + bool(table.settings["holding"])
    tried = () if tried_all else (Condition("sizes_tried", "Sizes tried", sizes_in_words(sizes)),)
    wanted = f"a chance of {plain(100 * goals[0])}%" if is_one else "each chance"
    among = "" if tried_all else f", among hands of {sizes_in_words(sizes)}"
    cards = Column(
        "cards", "Cards", show=partial(_cards_or, "never" if tried_all else "none tried")
    )
    down = (DIFFICULTY,) if is_one else (DIFFICULTY, Column("goal", "Wanted"))
    side_by_side = len(table.settings["strategies"]) > 1
    layout = Layout(
        f"Soleil Noir: the fewest cards for {wanted}{among}",
        down,
        across=STRATEGY if side_by_side else None,
        blocks=() if side_by_side else (STRATEGY,),
        columns=(cards, CHANCE),
    )
    untried = "Other sizes were not tried: a smaller hand may do, or a larger where these do not."
    dips = tuple(
        f"With {record['strategy']}, {record['difficulty']} falls below "
        f"{plain(100 * record['goal'].number)}% again at {record['falls_below_at']} cards."
        for record in records
        if record["falls_below_at"]
    )
    settings = {**table.settings, "chance": float(goals[0]) if is_one else None}
    return Table(
        GAME,
        "needed",
        settings,
        records,
        layout,
        footnotes=(*(() if tried_all else (untried,)), *table.footnotes, *dips),
        conditions=(*table.conditions, *tried),
    )


@public
def worth(strategy: Strategies = "all", **given: Unpack[takes.Exact]) -> Table:
    """What each strategy is worth against `default`, by `cards` and `difficulty`.

    `change` is the difference in chance. `default_cards` are the fewest with which `default` does
    at least as well, and `extra_cards` how many more those are. Both are None where `default` never
    does, or the chance is 0.

    >>> worth("advantage", hand_size=5, difficulties="3x2").rows[0]["default_cards"]
    8
    """
    asked, report = DrawQuestion.read(strategy, given), given["progress"]
    others = tuple(each for each in asked.draws.strategies if each is not Strategy.DEFAULT)
    if not others:
        raise InputError("name a strategy to measure against default, or all", "strategy")
    question = replace(asked, draws=replace(asked.draws, strategies=others))
    every_size = tuple(range(len(asked.draws.deck.cards) + 1))
    plain_draws = replace(asked.draws, strategies=(Strategy.DEFAULT,), sizes=every_size)
    plain_draws.check_size()
    usual, goals = counting.chances(plain_draws, report), list(map(str, plain_draws.difficulties))
    by_goal = {goal: usual[at :: len(goals)] for at, goal in enumerate(goals)}
    records = tuple(
        _measured(keys, chance, by_goal[keys["difficulty"]])
        for keys, chance in zip(question.keys(), question.exact(report), strict=True)
    )
    change = Column("change", "Points more than default")
    match = Column("default_cards", "Cards that default needs", show=_cards_to_match)
    axis = CARDS if len(asked.draws.sizes) > 1 else STRATEGY
    chart = Chart("heat", DIFFICULTY, axis, (STRATEGY,) if axis is CARDS else (CARDS,), change)
    title = "Soleil Noir: what each strategy is worth (exact)"
    layout = arranged(title, question.draws)
    layout = replace(layout, columns=(change, match), charts=(chart,))
    return replace(verbs.table_of(question, Verb.EXACT, records), method="worth", layout=layout)


def _measured(keys: Row, chance: Fraction, usual: Sequence[Fraction]) -> Record:
    """`usual` are the chances of `default`, which never fall as the number of cards grows."""
    cards = bisect_left(usual, chance) if 0 < chance <= usual[-1] else None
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


def _first_to_reach(goals: Sequence[Fraction], column: list[Record]) -> Iterator[Record]:
    chances = [CHANCE.value(record).number for record in column]
    best_so_far = list(accumulate(chances, max))
    dips = [at for at, chance in enumerate(chances) if chance < best_so_far[at]]
    keys = {name: value for name, value in column[0].items() if name != CHANCE.field}
    for goal in goals:
        first = bisect_left(best_so_far, goal)
        if first == len(column):
            unknown = dict.fromkeys(["cards", "exact", "probability", "falls_below_at"])
            yield {**keys, **unknown, "goal": Goal(goal)}
        else:
            later = (column[at]["cards"] for at in dips if at > first and chances[at] < goal)
            yield {**column[first], "falls_below_at": next(later, None), "goal": Goal(goal)}


def _cards_or(none: str, record: Record) -> str:
    return none if record["cards"] is None else str(record["cards"])
