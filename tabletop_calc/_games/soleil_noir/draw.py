"""The deck, and the table of draws that is asked about."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from tabletop_calc._games.soleil_noir.cards import (
    ACE,
    JOKER,
    PACK,
    SUITS,
    Card,
    Combination,
    value_name,
)
from tabletop_calc._games.soleil_noir.scoring import Strategy
from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import counted
from tabletop_calc._inputs.numbers import Whole, Wholes, whole, wholes

SUIT, JOKERS = SUITS[0], 2
MAX_DECKS = 20
MAX_JOKERS = 100
STANDARD_DECK = PACK + (JOKER,) * JOKERS
DIFFICULTIES = "1[J],1[Q],1[K],1[A],2[2],2[J],2[A],3[2],3[J],3[A],4[2],4[J],4[A]"
LARGEST_HAND = 15
USUAL_HAND = 5
MAX_CELLS = 100_000


@dataclass(frozen=True)
class Deck:
    """The cards to draw from, the suit that is special, and the cards that are already `held`."""

    cards: tuple[Card, ...]
    suit: str
    held: tuple[Card, ...] = ()

    def fingerprint(self) -> str | None:
        """A short hash that tells this deck's tables from any other's. None for the standard deck.

        It is part of the names of files that users keep, so it must never change.
        """
        copies = Counter(self.cards)
        if copies == Counter(STANDARD_DECK) and not self.held:
            return None
        suits_alike = all(copies[card] == copies[Card(card.value, SUITS[0])] for card in PACK)
        counts = [str(copies[card]) for card in (*PACK, JOKER)]
        described = ",".join(counts if suits_alike else [*counts, self.suit])
        if self.held:
            described += f",{self.suit},holding,{','.join(map(str, sorted(self.held)))}"
        import hashlib  # The standard deck is spared its loading.

        return hashlib.sha256(described.encode()).hexdigest()[:8]

    def largest_natural_group(self) -> int:
        """The most cards of one value, with the jokers."""
        values = Counter(card.value for card in (*self.cards, *self.held))
        return values.pop(JOKER.value, 0) + max(values.values(), default=0)

    def __str__(self) -> str:
        """`49 cards, no jokers, without K♥`: the deck as it is, held cards and all."""
        copies = Counter((*self.cards, *self.held))
        packs = max(copies[card] for card in PACK)
        jokers = counted(copies[JOKER], "joker") if copies[JOKER] else "no jokers"
        parts = [
            counted(copies.total(), "card"),
            *([f"{packs} packs"] if packs > 1 else []),
            jokers,
        ]
        suits = [suit for suit in SUITS if not any(copies[c] for c in PACK if c.suit == suit)]
        values = [v for v in range(ACE + 1) if not any(copies[c] for c in PACK if c.value == v)]
        others = (card for card in PACK if card.suit not in suits and card.value not in values)
        lacking = [
            *(f"{suit}s" for suit in suits),
            *([f"every {'/'.join(map(value_name, values))}"] if values else []),
            *(card.face() for card in others for _ in range(packs - copies[card])),
        ]
        return ", ".join(parts) + (f"; without {', '.join(lacking)}" if lacking and packs else "")


class Side(NamedTuple):
    """One player of an opposed draw. Only the first has cards that are already `held`."""

    strategy: Strategy
    suit: str
    sizes: tuple[int, ...]
    held: tuple[Card, ...] = ()


class Contest(NamedTuple):
    """Two players draw from the same `cards`: from one deck if it is `shared`, or from one each."""

    cards: tuple[Card, ...]
    first: Side
    second: Side
    shared: bool

    def deck_of(self, side: Side) -> Deck:
        gone = self.first.held if self.shared else side.held
        return Deck(tuple((Counter(self.cards) - Counter(gone)).elements()), side.suit, side.held)


@dataclass(frozen=True)
class Draws:
    deck: Deck
    strategies: tuple[Strategy, ...]
    sizes: tuple[int, ...]
    difficulties: tuple[Combination, ...]

    def check_size(self) -> None:
        check_cells(len(self.strategies) * len(self.sizes) * len(self.difficulties))

    def cells(self) -> Iterator[tuple[Strategy, int, Combination]]:
        """In the order of a table's rows."""
        return product(self.strategies, self.sizes, self.difficulties)


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        problem = f"this table has {cells:,} cells, which is past the limit of {MAX_CELLS:,}"
        raise LimitError(f"{problem}; ask for less at once")


def full_deck(jokers: int, packs: int) -> tuple[Card, ...]:
    return PACK * packs + (JOKER,) * jokers


def build_deck(
    jokers: int, packs: int, without: list[Card], suit: str, held: tuple[Card, ...] = ()
) -> Deck:
    full, removed = Counter(full_deck(jokers, packs)), Counter(without)
    check_copies(removed, full, "is removed", "without")
    if full.total() == removed.total():
        raise InputError("no card is left in the deck", "without")
    check_copies(Counter(held), full, "is held", "holding")
    if gone := list(Counter(held) - (full - removed)):
        raise InputError(f"{gone[0]} is held, but {mention('without')} takes it out", "holding")
    return Deck(tuple((full - removed - Counter(held)).elements()), suit, held)


def check_copies(
    wanted: Counter[Card], deck: Counter[Card], verb: str, setting: str | None = None
) -> None:
    for card, copies in wanted.items():
        if copies > deck[card]:
            raise InputError(
                f"{card} {verb} {counted(copies, 'time')}, but the deck has {deck[card]}; "
                f"{mention('jokers' if card == JOKER else 'decks')} sets how many there are",
                setting,
            )


def read_sizes(least: Whole, most: Whole, deck: Deck) -> tuple[int, ...]:
    low = _read_size(least, "nb_card_min", len(deck.cards))
    high = _read_size(most, "nb_card_max", len(deck.cards))
    if low > high:
        raise InputError(f"{low} is above {mention('nb_card_max')}, which is {high}", "nb_card_min")
    return tuple(range(low, high + 1))


def read_size_list(sizes: Wholes, setting: str, deck: Deck) -> tuple[int, ...]:
    """With cards in hand, none need be drawn."""
    found = wholes(sizes, setting, 0 if deck.held else 1, 10**18)
    if found[-1]:
        _read_size(found[-1], setting, len(deck.cards))
    return found


def _read_size(size: Whole, setting: str, available: int) -> int:
    cards = whole(size, setting, 1, 10**18)
    if cards > available:
        raise InputError(f"a hand of {cards} is larger than the deck of {available} cards", setting)
    return cards
