"""Counts that share cards with another side of an AND.

AND matches its sides on different cards, so `AT LEAST 2 X AND AT MOST 4 X` allows six. That is
seldom what is meant.
"""

from collections.abc import Mapping
from typing import NamedTuple

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.expressions import Count, Expression, Name, Not, written


class Operand(NamedTuple):
    """`counted` are the cards that its counts look at, also through NOT, AND and names."""

    expression: Expression
    condition: Condition
    counted: int


class Overlap(NamedTuple):
    """Unless it `is_range`, a floor and a ceiling on one thing, different cards may be meant."""

    problem: str
    is_range: bool


class Overlaps:
    """Is shown the operands of one run of ANDs in turn."""

    def __init__(self, named: Mapping[str, Expression]) -> None:
        self._named = named
        self._earlier: list[Operand] = []
        self._used = self._used_by_counts = 0
        self._has_told = False

    def add(self, later: Operand) -> Overlap | None:
        clashes = self._used & later.counted or self._used_by_counts & later.condition.mentions
        overlap = None
        if clashes and not self._has_told:
            self._has_told = True
            earlier = next(each for each in self._earlier if _clash(each, later))
            overlap = self._between(earlier, later)
        self._earlier.append(later)
        self._used |= later.condition.uses
        self._used_by_counts |= later.condition.uses & later.counted
        return overlap

    def _between(self, earlier: Operand, later: Operand) -> Overlap:
        first, second = written(earlier.expression), written(later.expression)
        meant, is_range = f"{first} ALSO {second}", False
        low, high = self._bounds(earlier.expression), self._bounds(later.expression)
        if low and high and written(low.operand) == written(high.operand):
            is_range = low.most is high.least is None and (low.least or 0) <= (high.most or 0)
            meant = written(Count(low.least, high.most, low.operand, 0)) if is_range else meant
        problem = (
            f"{second} sees only the cards that {first} has left, since AND never uses a card "
            f"twice; to judge both on the whole hand, write {meant}; for different cards, write "
            f"ANY 2 OF ({first}, {second})"
        )
        return Overlap(problem, is_range)

    def _bounds(self, expression: Expression) -> Count | None:
        """The one count that the expression comes down to, if it does."""
        negated = False
        while isinstance(expression, Not | Name):
            if isinstance(expression, Not):
                expression, negated = expression.operand, not negated
            elif expression.kind == "scenario" and expression.text in self._named:
                expression = self._named[expression.text]
            else:
                return None
        if not isinstance(expression, Count) or not negated:
            return expression if isinstance(expression, Count) else None
        if expression.least and expression.most is None:
            return Count(None, expression.least - 1, expression.operand, expression.at)
        return None


def _clash(earlier: Operand, later: Operand) -> int:
    return earlier.condition.uses & (later.counted | earlier.counted & later.condition.mentions)
