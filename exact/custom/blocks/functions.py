"""Each term without chance of its own, as a function of its operands' values."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from tabletop_calc._exact.custom.blocks.tables import Workshop, inputs_of
from tabletop_calc._games.custom.blocks import Held, HighestFace, Subsets
from tabletop_calc._games.custom.meaning import (
    ON_NUMBERS,
    OPERATIONS,
    Scope,
    joined,
    measure_of,
    number,
    passes,
    subsets,
    value_of,
)
from tabletop_calc._games.custom.nodes import (
    Cards,
    Either,
    Join,
    Measure,
    Operation,
    Term,
    counts_copies,
)


def operands_of(term: Term) -> Sequence[Term]:
    if isinstance(term, HighestFace):
        return term.die.arguments
    if isinstance(term, Subsets):
        return term.arguments
    return term.parts if isinstance(term, Operation | Join | Either) else inputs_of(term)


def function_of(term: Term, workshop: Workshop, divides: bool) -> Callable[..., Any]:
    """Where nothing `divides` by what may be zero, no number is ever undefined."""
    if isinstance(term, Operation):
        return (OPERATIONS if divides else ON_NUMBERS)[term.name]
    if isinstance(term, Either):
        return ON_NUMBERS["if"]
    key = Join if isinstance(term, Join) else term

    def remembered() -> Callable[..., Any]:
        function = _of_hands(term, workshop)
        is_hand = isinstance(term, Cards)
        return cache((lambda *values: workshop.hand(function(*values))) if is_hand else function)

    found: Callable[..., Any] = workshop.once(key, remembered)
    return found


def _of_hands(term: Term, workshop: Workshop) -> Callable[..., Any]:
    spend, inputs = workshop.ledger.spend, inputs_of(term)
    if isinstance(term, HighestFace):
        return lambda *arguments: int(workshop.faces(term.die, arguments).supply.bounds.high)
    if isinstance(term, Subsets):
        return partial(subsets, cache(partial(passes, term.routine, spend)), spend)
    if isinstance(term, Join):
        return partial(_joined, spend)
    if isinstance(term, Measure) and inputs == (term.hand,) and not counts_copies(term.of_card):
        return _measure_of_one_hand(term, Scope({}, spend, is_whole=True))

    def plainly(*values: Any) -> Any:
        spend(10)
        return value_of(term, Scope(dict(zip(inputs, values, strict=True)), spend, is_whole=True))

    return plainly


def _joined(spend: Callable[[int], None], first: Held, *others: Held) -> Held:
    """Mostly one card joins a hand, which then need not be sorted again."""
    spend(3 + len(first) // 4)
    if len(others) > 1 or len(others[0]) != 1:
        return joined(first, *others)
    ((card, copies),) = others[0]
    at = bisect_left(first, (card, 0))
    if at < len(first) and first[at][0] == card:
        return (*first[:at], (card, first[at][1] + copies), *first[at + 1 :])
    return (*first[:at], *others[0], *first[at:])


def _measure_of_one_hand(measure: Measure, scope: Scope) -> Callable[[Held], int]:
    """Each card is asked only once."""
    asked = cache(lambda card: number(measure.of_card, scope.of(card), measure.place))

    def measured(hand: Held) -> int:
        scope.spend(3 + len(hand) // 2)
        return measure_of(measure, hand, [asked(card) for card, _ in hand], scope)

    return measured
