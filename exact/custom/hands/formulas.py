"""Arithmetic on measures, worked out while the sweep is still dealing.

A state holds what is left of a formula: the measures that are still open, and the operations on
them. Each has bounds, so a comparison is often decided long before its sides are. All that it read
then leaves the state, and the measures are never listed together.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any

from tabletop_calc._exact.custom.hands.chains import Sizes
from tabletop_calc._games.custom.bounds import ANY, ZERO_OR_ONE, Bounds, of_operation
from tabletop_calc._games.custom.meaning import ON_NUMBERS
from tabletop_calc._games.custom.nodes import COMPARISONS, Constant, Operation, Quantity

MEASURE = "measure"
_IN_ANY_ORDER = ("+", "min", "max")


@dataclass(eq=False, slots=True)
class Open:
    """An operation on its `parts`. Those of a MEASURE are its number, its track and its total."""

    name: str
    parts: tuple[Any, ...]
    bounds: Bounds


Rest = int | Open


class Formulas:
    """For one step of the sweep. `measured` gives what each split leaves of an open measure."""

    def __init__(
        self, measured: Callable[[Open, Sizes], Sequence[Rest]], spend: Callable[[int], None]
    ) -> None:
        self._measured, self._spend = measured, spend
        self.row, self._made, self._open = cache(self._row), cache(self._simplest), cache(Open)

    def whole(self, formula: Quantity, measures: Mapping[Quantity, Open]) -> Rest:
        @cache
        def of(term: Quantity) -> Rest:
            if not isinstance(term, Operation):
                return term.value if isinstance(term, Constant) else measures[term]
            name, parts = term.name, tuple(map(of, term.operands))
            if name in ("and", "or") and term.is_test:
                name = "min" if name == "and" else "max"
            elif name in ("and", "or"):
                name, parts = "if", (*parts, 0) if name == "and" else (parts[0], *parts)
            return self._made("==", (*parts, 0)) if name == "not" else self._made(name, parts)

        return of(formula)

    def _row(self, rest: Open, lacking: Sizes) -> Sequence[Rest]:
        """What is left of it after each split."""
        if rest.name == MEASURE:
            return self._measured(rest, lacking)
        rows = {part: self.row(part, lacking) for part in rest.parts if type(part) is Open}
        splits = len(next(iter(rows.values())))
        self._spend(3 + len(rest.parts) + splits * (3 + len(rest.parts)) // 8)
        columns = (rows[part] if part in rows else [part] * splits for part in rest.parts)
        return list(map(self._made, [rest.name] * splits, zip(*columns, strict=True)))

    def _simplest(self, name: str, parts: tuple[Any, ...]) -> Rest:
        self._spend(5 + len(parts))
        if name in _IN_ANY_ORDER:
            return self._gathered(name, parts)
        if Open not in map(type, parts):
            return int(ON_NUMBERS[name](*parts))
        bounds = list(map(_bounds_of, parts))
        (low, high), last = bounds[0], bounds[-1]
        if name == "if" and (parts[1] == parts[2] or not low <= 0 <= high or low == high):
            taken: Rest = parts[1] if low or high else parts[2]
            return taken
        if name in COMPARISONS:
            may_be = {-1: low < last.high, 0: low <= last.high and last.low <= high}
            signs = [sign for sign, may in (may_be | {1: high > last.low}).items() if may]
            truths = {int(ON_NUMBERS[name](sign, 0)) for sign in signs}
            if len(truths) == 1:
                return truths.pop()
            (left, own), (right, theirs) = map(self._apart, parts)  # Only their gap matters.
            return self._open(name, (left, self._made("+", (right, theirs - own))), ZERO_OR_ONE)
        return self._settled(name, parts, ANY if name == "number" else of_operation(name, bounds))

    def _apart(self, rest: Rest) -> tuple[Rest, int]:
        """What is open of a sum, and what is settled."""
        if not isinstance(rest, Open):
            return 0, rest
        *others, total = rest.parts
        if rest.name not in (MEASURE, "+") or type(total) is Open:
            return rest, 0
        if rest.name == "+":
            return self._made("+", tuple(others)), total
        bounds = Bounds(rest.bounds.low - total, rest.bounds.high - total)
        return self._open(MEASURE, (*others, 0), bounds), total

    def _gathered(self, name: str, parts: Sequence[Any]) -> Rest:
        """All that is settled becomes one number. What cannot be the extreme is dropped."""
        flat = [q for p in parts for q in (p.parts if type(p) is Open and p.name == name else [p])]
        kept = [part for part in flat if type(part) is Open]
        numbers = [part for part in flat if type(part) is not Open]
        settled = [reduce(ON_NUMBERS[name], numbers)] if numbers else []
        gather: Any = sum if name == "+" else ON_NUMBERS[name]
        bounds = Bounds(*map(gather, zip(*map(_bounds_of, kept + settled), strict=True)))
        if name == "+":
            settled = list(filter(None, settled))
        elif bounds.low < bounds.high:
            far, edge = (1, bounds.low) if name == "max" else (0, bounds.high)
            sign = 1 if name == "max" else -1
            kept = [part for part in dict.fromkeys(kept) if sign * part.bounds[far] > sign * edge]
            is_reached = any(part.bounds[1 - far] == edge for part in kept)
            settled = [] if is_reached else [edge]
        return self._settled(name, (*kept, *settled), bounds)

    def _settled(self, name: str, parts: tuple[Any, ...], bounds: Bounds) -> Rest:
        if bounds.low == bounds.high:
            return int(bounds.low)
        is_alone = name in _IN_ANY_ORDER and len(parts) == 1
        return parts[0] if is_alone else self._open(name, parts, bounds)


def _bounds_of(rest: Rest) -> Bounds:
    return rest.bounds if isinstance(rest, Open) else Bounds(rest, rest)


def addends_of(whole: Quantity) -> Counter[Quantity]:
    """A term as a sum of others, each so many times. These need no place in a state."""

    @cache
    def of(term: Quantity) -> Counter[Quantity]:
        match term:
            case Operation("+" | "-" as name, (first, second)):
                found = of(first).copy()
                (found.update if name == "+" else found.subtract)(of(second))
                return found
            case Operation("*", (Constant(factor), other) | (other, Constant(factor))):
                return Counter({each: factor * times for each, times in of(other).items()})
        return Counter([term])

    return of(whole)
