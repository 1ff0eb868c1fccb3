"""A bag of cards: how many there are of each kind, ten bits to a kind, in one integer.

Bags add and subtract as numbers do. A set of kinds is a mask: `bag & kinds` is just those cards.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import comb

from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.mentions import mention

Bag = int
Kinds = int

MAX_CARDS = 1_000
MAX_KINDS = 200
BLANKS = 0
"""The kind of every card that the question does not tell apart."""

_BITS = 10
_FULL = (1 << _BITS) - 1
_MOST_PARTS = 400_000

ONE = [1 << _BITS * kind for kind in range(MAX_KINDS)]
"""The bag with one card of that kind."""

TOO_LARGE = (
    f"ask about fewer cards or turns, or get an estimate from {mention('deck.simulate')} with "
    f"{mention('play')} simple"
)


def mask_of(kinds: Iterable[int]) -> Kinds:
    return sum(_FULL * ONE[kind] for kind in set(kinds))


def size(bag: Bag) -> int:
    """As with casting out nines, the sum of the digits is the remainder."""
    return bag % _FULL


def count(bag: Bag, kind: int) -> int:
    return bag >> _BITS * kind & _FULL


@lru_cache(maxsize=1 << 16)
def kinds_in(bag: Bag) -> tuple[int, ...]:
    return tuple(kind for kind in range(-(-bag.bit_length() // _BITS)) if count(bag, kind))


def blanked(bag: Bag, but: Kinds) -> Bag:
    """With a blank in the place of each card that is not of those kinds."""
    return (bag & but) + size(bag & ~but)


def bag_of(cards: Iterable[int]) -> Bag:
    return sum(ONE[kind] for kind in cards)


@lru_cache(maxsize=1 << 10)
def parts(bag: Bag, cards: int) -> tuple[tuple[Bag, int], ...]:
    """Each part with so many cards, and the number of ways to pick it."""
    partial, rest = [(0, 1, cards)], size(bag)
    for kind in kinds_in(bag):
        copies, one = count(bag, kind), ONE[kind]
        rest -= copies
        partial = [
            (part + picked * one, ways * comb(copies, picked), left - picked)
            for part, ways, left in partial
            for picked in range(max(0, left - rest), min(copies, left) + 1)
        ]
        if len(partial) > _MOST_PARTS:
            problem = f"{cards} cards can come in over {_MOST_PARTS:,} ways here, the limit"
            raise LimitError(f"{problem}; {TOO_LARGE}")
    return tuple((part, ways) for part, ways, left in partial if not left)
