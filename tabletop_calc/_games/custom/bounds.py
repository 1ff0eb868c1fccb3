"""How low and how high a number can be, as far as its arithmetic shows."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from tabletop_calc._games.custom import MAX_NUMBER


class Bounds(NamedTuple):
    """Whole numbers, or infinity."""

    low: float
    high: float

    @property
    def largest(self) -> float:
        return max(abs(self.low), abs(self.high))

    def times(self, other: "Bounds") -> "Bounds":
        corners = [a * b if a and b else 0 for a in self for b in other]
        return Bounds(min(corners), max(corners))


_FAR_PAST_THE_LIMIT = 10**60

ANY = Bounds(-inf, inf)
ZERO_OR_ONE = Bounds(0, 1)


def covering(all_bounds: Iterable[Bounds]) -> Bounds:
    lows, highs = zip(*(list(all_bounds) or [Bounds(0, 0)]), strict=True)
    return Bounds(min(lows), max(highs))


def widened(first: Bounds, later: Iterable[Bounds]) -> Bounds:
    """For a loop: a side that has moved once may move for ever."""
    low, high = covering([first, *later])
    return Bounds(
        low if low == first.low else 0 if low >= 0 else -inf, high if high == first.high else inf
    )


def of_operation(name: str, operands: Sequence[Bounds]) -> Bounds:
    a, b = operands[0], operands[-1]
    match name:
        case "+":
            return Bounds(a.low + b.low, a.high + b.high)
        case "-":
            return Bounds(a.low - b.high, a.high - b.low)
        case "*":
            return product if (product := a.times(b)).largest <= _FAR_PAST_THE_LIMIT else ANY
        case "**":
            most = max(1, a.largest) ** min(max(0, b.high), 200) if a.largest < inf else inf
            most = most if most <= MAX_NUMBER else inf
            return Bounds(0 if a.low >= 0 else -most, most)
        case "//":
            return Bounds(0 if min(a.low, b.low) >= 0 else -a.largest, a.largest)
        case "%":
            return Bounds(min(b.low, 0), max(b.high, 0))
        case "abs":
            return Bounds(0, a.largest)
        case "min":
            return Bounds(min(a.low, b.low), min(a.high, b.high))
        case "max":
            return Bounds(max(a.low, b.low), max(a.high, b.high))
        case "and" | "or" | "if" | "number":
            return covering(operands[-2:])
    return ZERO_OR_ONE
