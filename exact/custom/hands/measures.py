"""Each measure as the sweep takes it: a start, a step for each value, and a result.

A step is told how many `cards` have that value, and the sum of what the measure asks of each. For
all but a sum, that `extra` counts the wild ones. It gives the next state, and may add to the result
at once, which keeps the states few. A measure may start with several guesses, of which one is true.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from tabletop_calc._games.custom.bounds import Bounds
from tabletop_calc._games.custom.meaning import (
    Scope,
    result,
    wild_values,
)
from tabletop_calc._games.custom.nodes import Measure, Pull
from tabletop_calc._games.custom.supplies import Token


class Evaluator(ABC):
    needs_every_value = False

    def __init__(self, measure: Measure, scope: Scope) -> None:
        self._measure, self._scope = measure, scope

    def starts(self) -> Sequence[Any]:
        return [0]

    @abstractmethod
    def step(self, state: Any, value: int, cards: int, extra: int) -> tuple[Any, int] | None:
        """None where a guess has turned out wrong."""

    def result(self, state: Any) -> int | None:
        return int(state)

    def reach(self, state: Any, room: int, adds: Bounds) -> Bounds:
        """Of all that is still to be added, by at most `room` cards that each ask for `adds`."""
        least = self.result(state) or 0
        return Bounds(least, least + room)


class _Sum(Evaluator):
    def step(self, state: int, value: int, cards: int, extra: int) -> tuple[int, int]:
        return state, extra

    def reach(self, state: int, room: int, adds: Bounds) -> Bounds:
        return adds.times(Bounds(0, room))


class _Distinct(Evaluator):
    def step(self, state: int, value: int, cards: int, extra: int) -> tuple[int, int]:
        return state, int(cards > 0)


class _Group(Evaluator):
    def step(self, state: int, value: int, cards: int, extra: int) -> tuple[int, int]:
        return max(state, cards - extra), extra


class _GroupValue(Evaluator):
    """The state is the best group's size and value. Wild cards alone have a size of 0."""

    def starts(self) -> Sequence[Any]:
        return [(-1, 0)]

    def step(self, state: Any, value: int, cards: int, extra: int) -> tuple[Any, int]:
        if cards > extra:
            return max(state, (cards - extra, value)), 0
        return max(state, (0, self._highest_stand_in)) if extra else state, 0

    def result(self, state: Any) -> int:
        return int(state[1])

    def reach(self, state: Any, room: int, adds: Bounds) -> Bounds:
        return self._measure.bounds

    @cached_property
    def _highest_stand_in(self) -> int:
        return max(wild_values(self._measure, self._scope), default=0)


class _Run(Evaluator):
    """It guesses the wild cards. `runs[n]` is the longest to end here with at most n of them."""

    def __init__(self, measure: Measure, scope: Scope) -> None:
        super().__init__(measure, scope)
        cards = (each for supply in measure.hand.supplies for each in supply.cards)
        self._stand_ins = wild_values(measure, scope)
        self.needs_every_value = any(
            result(measure.of_card, scope.of(card))
            for each in cards
            for card in (each, Token(each.value))
        )
        self._most_wilds = _most_wilds(measure, scope) if self.needs_every_value else 0

    def starts(self) -> Sequence[Any]:
        self._scope.spend(self._most_wilds**2)
        return [(wilds, None, (0,) * (wilds + 1), 0) for wilds in range(self._most_wilds + 1)]

    def step(self, state: Any, value: int, cards: int, extra: int) -> tuple[Any, int] | None:
        unseen, previous, runs, longest = state
        self._scope.spend(len(runs) // 4)
        if extra > unseen:
            return None
        if previous not in (value - 1, value + 1):
            runs = (0,) * len(runs)
        if cards > extra:
            runs = tuple(run + 1 for run in runs)
        else:
            runs = (0, *((run + 1) * (value in self._stand_ins) for run in runs[:-1]))
        return (unseen - extra, value, runs, max(longest, runs[-1])), 0

    def result(self, state: Any) -> int | None:
        return None if state[0] else int(state[3])


def _most_wilds(measure: Measure, scope: Scope) -> int:
    hand = measure.hand
    if not isinstance(hand, Pull) or hand.rolled:
        return hand.most
    wilds = (n for card, n in hand.supply.cards.items() if result(measure.of_card, scope.of(card)))
    return min(hand.most, sum(wilds))


EVALUATORS: dict[str, type[Evaluator]] = {
    "sum": _Sum,
    "distinct": _Distinct,
    "group": _Group,
    "group_value": _GroupValue,
    "run": _Run,
}
