"""A bag of cards: how many there are of each kind, eleven bits to a kind, in one integer.

Bags add and subtract as numbers do. A set of kinds is a mask: `bag & kinds` is just those cards.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import comb
from random import Random
from typing import TYPE_CHECKING

from tabletop_calc._inputs.errors import LimitError

if TYPE_CHECKING:
    # To the type checker they are two types. When the code runs, both are plain integers.

    class Kinds(int):
        def __or__(self, other: "Kinds") -> "Kinds": ...  # type: ignore[override]
        def __and__(self, other: "Kinds") -> "Kinds": ...  # type: ignore[override]
        def __invert__(self) -> "Kinds": ...

    class Bag(int):
        def __add__(self, other: "Bag") -> "Bag": ...  # type: ignore[override]
        def __sub__(self, other: "Bag") -> "Bag": ...  # type: ignore[override]
        def __neg__(self) -> "Bag": ...
        def __mul__(self, times: int) -> "Bag": ...
        def __and__(self, kinds: Kinds) -> "Bag": ...  # type: ignore[override]

else:
    Bag = Kinds = int

MAX_CARDS = 1_000
MAX_KINDS = 200
MAX_COUNTS = 1_000
"""Of registers, and of kinds of trigger."""
BLANKS = 0
"""The kind of every card that the question does not tell apart."""

_BITS = 11
_FULL = (1 << _BITS) - 1
_MOST_PARTS = 400_000

EMPTY, NO_KINDS, ANY_KIND = Bag(0), Kinds(0), Kinds(-1)
ONE = [Bag(1 << _BITS * kind) for kind in range(MAX_COUNTS)]
"""The bag with one card of that kind."""

_TOP_BITS = sum(ONE[:MAX_KINDS]) << _BITS - 1


def mask_of(kinds: Iterable[int]) -> Kinds:
    return Kinds(sum(_FULL << _BITS * kind for kind in set(kinds)))


def first_kinds(kinds: int) -> Kinds:
    return Kinds((1 << _BITS * kinds) - 1)


def has(kinds: Kinds, kind: int) -> bool:
    return bool(ONE[kind] & kinds)


def size(bag: Bag) -> int:
    """As with casting out nines, the sum of the digits is the remainder."""
    return bag % _FULL


def count(bag: Bag, kind: int) -> int:
    return bag >> _BITS * kind & _FULL


def contains(bag: Bag, part: Bag) -> bool:
    """Where a kind is short, the subtraction borrows, and so sets that kind's top bit."""
    rest = int(bag - part)
    return rest >= 0 and not rest & _TOP_BITS


@lru_cache(maxsize=1 << 16)
def kinds_in(bag: Bag) -> tuple[int, ...]:
    return tuple(kind for kind in range(-(-bag.bit_length() // _BITS)) if count(bag, kind))


def listed(bag: Bag) -> list[int]:
    return [kind for kind in kinds_in(bag) for _ in range(count(bag, kind))]


def blanked(bag: Bag, but: Kinds) -> Bag:
    """With a blank in the place of each card that is not of those kinds."""
    return (bag & but) + ONE[BLANKS] * size(bag & ~but)


def bag_of(cards: Iterable[int]) -> Bag:
    return Bag(sum(ONE[kind] for kind in cards))


def joined(first: Bag, kinds: int, second: Bag) -> Bag:
    """One bag, in which the kinds of the second are numbered on after so many of the first."""
    return first + Bag(second << _BITS * kinds)


def parted(bag: Bag, kinds: int) -> tuple[Bag, Bag]:
    second, first = divmod(bag, 1 << _BITS * kinds)
    return Bag(first), Bag(second)


@lru_cache(maxsize=1 << 10)
def parts(bag: Bag, cards: int) -> tuple[tuple[Bag, int], ...]:
    """Each part with so many cards, and the number of ways to pick it."""
    partial, rest = [(EMPTY, 1, cards)], size(bag)
    for kind in kinds_in(bag):
        copies, one = count(bag, kind), ONE[kind]
        rest -= copies
        partial = [
            (part + one * picked, ways * comb(copies, picked), left - picked)
            for part, ways, left in partial
            for picked in range(max(0, left - rest), min(copies, left) + 1)
        ]
        if len(partial) > _MOST_PARTS:
            raise LimitError(f"{cards} cards can come in over {_MOST_PARTS:,} ways, the limit")
    return tuple((part, ways) for part, ways, left in partial if not left)


def random_part(bag: Bag, cards: int, random: Random) -> Bag:
    """One of the `parts`, each as likely. They are counted, but not listed."""
    kinds, fillings = kinds_in(bag), [[1] + [0] * cards]
    for kind in kinds:
        copies, before = count(bag, kind), fillings[-1]
        fillings.append([sum(before[max(0, n - copies) : n + 1]) for n in range(cards + 1)])
    part, rank = EMPTY, random.randrange(fillings.pop()[cards])
    for kind, before in zip(kinds[::-1], fillings[::-1], strict=True):
        while rank >= before[cards]:
            part, rank, cards = part + ONE[kind], rank - before[cards], cards - 1
    return part
