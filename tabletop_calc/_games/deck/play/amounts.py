"""The counts that make up a game's state, the numbers that are worked out of them, and changes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum, auto
from functools import reduce
from typing import NamedTuple

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.play.bags import MAX_CARDS, Kinds, mask_of

LARGEST_PRODUCT = 10**6


class Zone(IntEnum):
    """Those before DECK hold a count for each kind, in the field of a `Position` of that number."""

    TURN = 2  # It has one kind.
    HAND = auto()
    SEEN = auto()  # The cards that are being looked at.
    FIELD = auto()
    UNTAPPED = auto()  # Those of the field that are not tapped.
    DISCARD = auto()
    OUTSIDE = auto()
    MANA = auto()  # Unspent mana, by colour.
    DUE = auto()  # Triggers whose steps may still be done.
    NUMBERS = auto()  # Registers. Each stays between 0 and the limit on cards.
    DECK = auto()  # All of it, shuffled.
    MIDDLE = auto()  # The shuffled part, under the known cards on top.
    TOP = auto()
    BOTTOM = auto()
    PRIZES = auto()
    STACK = auto()  # Where a card is while it is played.
    NOWHERE = auto()


class Arithmetic(IntEnum):
    SUM = auto()
    PRODUCT = auto()
    QUOTIENT = auto()  # Rounded down. To divide by less than 1 changes nothing.
    MIN = auto()
    MAX = auto()


ARITHMETIC: dict[Arithmetic, Callable[[int, int], int]] = {
    Arithmetic.SUM: int.__add__,
    Arithmetic.PRODUCT: lambda a, b: max(-LARGEST_PRODUCT, min(a * b, LARGEST_PRODUCT)),
    Arithmetic.QUOTIENT: lambda a, b: a // max(1, b),
    Arithmetic.MIN: min,
    Arithmetic.MAX: max,
}


class Count(NamedTuple):
    zone: Zone
    kinds: Kinds


class Worked(NamedTuple):
    how: Arithmetic
    parts: tuple["Amount", ...]


Amount = int | Count | Condition | Worked
"""A condition is 1 where it holds. Where an amount is needed, it must be above 0."""


class Change(NamedTuple):
    """The amount is added to one count, or `replaces` it."""

    zone: Zone
    kind: int
    amount: Amount
    replaces: bool = False


class Copy(NamedTuple):
    """The counts of those kinds become what they are in the source, or with none, 0."""

    zone: Zone
    kinds: Kinds
    source: Zone | None = None


Changes = tuple[Change | Copy, ...]
"""Each sees what those before it have done."""


def count_of(zone: Zone, kind: int) -> Count:
    return Count(zone, mask_of([kind]))


def total(*parts: Amount) -> Amount:
    return _worked(Arithmetic.SUM, parts, 0)


def less(amount: Amount, other: Amount) -> Amount:
    return total(amount, times(-1, other))


def times(factor: int, *parts: Amount) -> Amount:
    return _worked(Arithmetic.PRODUCT, (*parts, factor), 1) if factor and 0 not in parts else 0


def divided(amount: Amount, by: Amount) -> Amount:
    if isinstance(amount, int) and isinstance(by, int):
        return ARITHMETIC[Arithmetic.QUOTIENT](amount, by)
    return amount if amount == 0 or by in (0, 1) else Worked(Arithmetic.QUOTIENT, (amount, by))


def least(*parts: Amount) -> Amount:
    return _worked(Arithmetic.MIN, parts, None)


def greatest(*parts: Amount) -> Amount:
    """A 0 among them is dropped where another is never less."""
    others = [part for part in parts if part != 0]
    is_idle = any(bounds_of(part, lambda _: MAX_CARDS)[0] >= 0 for part in others)
    return _worked(Arithmetic.MAX, others if is_idle else parts, None)


def one_if(amount: Amount) -> Amount:
    return amount if isinstance(amount, Condition) else least(greatest(0, amount), 1)


def unless(amount: Amount) -> Amount:
    """Above 0 just where the amount is not."""
    return less(1, amount)


def leaves_of(amounts: Iterable[Amount]) -> Iterator[Count | Condition]:
    for amount in amounts:
        if isinstance(amount, Worked):
            yield from leaves_of(amount.parts)
        elif not isinstance(amount, int):
            yield amount


def bounds_of(amount: Amount, most_cards: Callable[[Kinds], int]) -> tuple[int, int]:
    """The least and the most that it can be."""
    if isinstance(amount, int):
        return amount, amount
    if isinstance(amount, Count):
        return 0, most_cards(amount.kinds) if Zone.HAND <= amount.zone < Zone.MANA else MAX_CARDS
    if isinstance(amount, Condition):
        return 0, 1
    ends, *others = (bounds_of(part, most_cards) for part in amount.parts)
    for other in others:
        corners = [ARITHMETIC[amount.how](a, b) for a in ends for b in other]
        ends = min(corners), max(corners)
    return ends


def _worked(how: Arithmetic, parts: Sequence[Amount], neutral: int | None) -> Amount:
    """With its constants made one."""
    kept: list[Amount] = [part for part in parts if not isinstance(part, int)]
    constants = [part for part in parts if isinstance(part, int)]
    constant = reduce(ARITHMETIC[how], constants) if constants else neutral
    if constant is not None and (constant != neutral or not kept):
        kept.append(constant)
    return Worked(how, tuple(kept)) if kept[1:] else kept[0]
