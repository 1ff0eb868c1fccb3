"""The joint distribution of some measures of hands.

They are counted together where they depend on each other. Where a hand depends on a measure of
itself, as in `count(h, value == highest(h))`, each case of that is counted on its own.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import lcm
from typing import Any

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.custom.hands.arithmetic import joint_of
from tabletop_calc._exact.custom.hands.parts import Joint, Parts
from tabletop_calc._games.custom.blocks import Held, division_in
from tabletop_calc._games.custom.meaning import UnknownError
from tabletop_calc._games.custom.nodes import (
    Cards,
    Measure,
    Quantity,
    Score,
    Term,
    tags_in,
    terms_in,
)
from tabletop_calc._games.custom.places import DIVIDES_BY_ZERO, Place
from tabletop_calc._games.custom.supplies import Token

Known = dict[Term, Any]


def counted(
    wanted: Sequence[Term], budget: Budget, place: Place, folds: bool = False
) -> Counter[tuple[Any, ...]]:
    """How often the terms, which are numbers or hands, have each row of values.

    If it `folds`, formulas are worked out during the sweep, and not after it.
    """
    numbers, readers = zip(*(_as_a_number(t, None, budget, place) for t in wanted), strict=True)
    parts = Parts(tags_in(wanted), budget, place)
    cases = [parts.folded(numbers)] if folds else [joint for _, joint in _cases(numbers, {}, parts)]
    every, found = lcm(*(joint.cases for joint in cases)), Counter[tuple[Any, ...]]()
    has_hands = any(isinstance(term, Cards) for term in wanted)
    for joint in cases:
        factor = every // joint.cases
        for row, ways in joint.ways.items():
            if has_hands:
                row = tuple(read(n) for read, n in zip(readers, row, strict=True))
            found[row] += ways * factor
    return found


def _cases(roots: Sequence[Quantity], known: Known, parts: Parts) -> Iterator[tuple[Known, Joint]]:
    """Cases that together make up every outcome, each with its share of the roots' distribution."""
    try:
        whole = joint_of(roots, known, parts)
    except UnknownError as error:
        unknown = error.term
    else:
        yield known, whole
        return
    asked, read = _as_a_number(unknown, parts.tags, parts.budget, parts.place)
    for earlier, joint in _cases([asked], known, parts):
        for value in dict.fromkeys(key[0] for key in joint.ways):
            if value is None:
                raise (division_in(terms_in([asked])) or parts.place).error(DIVIDES_BY_ZERO)
            yield from _cases(roots, {**earlier, asked: value, unknown: read(value)}, parts)


def _as_a_number(
    term: Term, tags: frozenset[str] | None, budget: Budget, place: Place
) -> tuple[Quantity, Callable[[int], Any]]:
    """A hand becomes a number with a digit for each card. Also returns the way back.

    Only the `tags` tell cards apart, if those are given.
    """
    if isinstance(term, Quantity):
        return term, int
    assert isinstance(term, Cards)
    own = [card for supply in term.supplies for card in supply.cards]
    every = [*own, *(Token(card.value) for card in own if tags is None)]
    plain = {card: card if tags is None else card.with_only(tags) for card in every}
    base, kinds = term.most + 1, sorted(set(plain.values()))
    budget.spend(len(kinds) ** 2 * base.bit_length() // 10)
    units = {kind: base**digit for digit, kind in enumerate(kinds)}

    def cards(code: int) -> Held:
        budget.spend(1 + len(units) // 3)
        return tuple((kind, n) for kind, unit in units.items() if (n := code // unit % base))

    score = Score({card: units[kind] for card, kind in plain.items()})
    return Measure("sum", term, score, place), cards
