"""Sparse linear equations in whole numbers, solved in fractions."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import gcd

Equation = dict[int, int]
"""The factor of each unknown, and of `ONE`. The terms add up to 0."""

ONE = -1


def solved(equations: list[Equation], spend: Callable[[int], None]) -> dict[int, Fraction]:
    """Unknowns that are left free are 0, and equations that are too many are not checked.

    The shortest equation goes first, and gives its rarest unknown. That keeps the others short.
    """
    holders, pivots = defaultdict[int, set[int]](set), list[tuple[int, Equation]]()
    for at, equation in enumerate(equations):
        for unknown in equation:
            holders[unknown].add(at)
    heap, left = [(len(each), at) for at, each in enumerate(equations)], dict(enumerate(equations))
    heapify(heap)
    while heap:
        size, at = heappop(heap)
        if at not in left or size != len(left[at]):
            continue
        for unknown in (equation := left.pop(at)):
            holders[unknown].discard(at)
        if not (unknowns := equation.keys() - {ONE}):
            continue
        pivot = min(unknowns, key=lambda unknown: len(holders[unknown]))
        pivots.append((pivot, equation))
        for other in holders.pop(pivot):
            bits = equation[pivot].bit_length() + left[other][pivot].bit_length()
            spend(3 + (size + len(left[other])) * (1 + bits * bits // 100_000) // 4)
            left[other] = new = _without(pivot, left[other], equation)
            for unknown in equation:
                (holders[unknown].add if unknown in new else holders[unknown].discard)(other)
            heappush(heap, (len(new), other))
    values = {ONE: Fraction(1)}
    for pivot, equation in reversed(pivots):
        spend(2 + 2 * len(equation))
        if rest := sum(
            factor * values[each] for each, factor in equation.items() if each in values
        ):
            values[pivot] = Fraction(-rest, equation[pivot])
    return values


def _without(pivot: int, equation: Equation, source: Equation) -> Equation:
    common = gcd(equation[pivot], source[pivot])
    own, other = source[pivot] // common, equation[pivot] // common
    found = (
        {unknown: factor * own for unknown, factor in equation.items()} if own != 1 else equation
    )
    for unknown, factor in source.items():
        if total := found.get(unknown, 0) - factor * other:
            found[unknown] = total
        else:
            del found[unknown]
    if (common := gcd(*found.values())) > 1:
        return {unknown: factor // common for unknown, factor in found.items()}
    return found
