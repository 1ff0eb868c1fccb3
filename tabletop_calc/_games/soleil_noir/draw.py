"""The deck, and the table of draws that is asked about."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tabletop_calc._games.soleil_noir.cards import JOKER, PACK, SUITS, Card, Combination
from tabletop_calc._games.soleil_noir.scoring import Strategy
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import counted
from tabletop_calc._inputs.numbers import Whole, whole

SUIT, JOKERS = SUITS[0], 2
MAX_DECKS = 20
MAX_JOKERS = 100
STANDARD_DECK = PACK + (JOKER,) * JOKERS
DIFFICULTIES = "1[J],1[Q],1[K],1[A],2[2],2[J],2[A],3[2],3[J],3[A],4[2],4[J],4[A]"
LARGEST_HAND = 15


@dataclass(frozen=True)
class Deck:
    """The cards, and the suit that the strategies treat as special."""

    cards: tuple[Card, ...]
    suit: str

    def fingerprint(self) -> str | None:
        """A short hash that tells this deck's tables from any other's. None for the standard deck.

        It is part of the names of files that users keep, so it must never change.
        """
        copies = Counter(self.cards)
        if copies == Counter(STANDARD_DECK):
            return None
        suits_alike = all(copies[card] == copies[Card(card.value, SUITS[0])] for card in PACK)
        counts = [str(copies[card]) for card in (*PACK, JOKER)]
        described = ",".join(counts if suits_alike else [*counts, self.suit])
        return hashlib.sha256(described.encode()).hexdigest()[:8]


@dataclass(frozen=True)
class Draws:
    deck: Deck
    strategies: tuple[Strategy, ...]
    sizes: tuple[int, ...]
    difficulties: tuple[Combination, ...]

    def cells(self) -> Iterator[tuple[Strategy, int, Combination]]:
        """In the order of a table's rows."""
        for strategy in self.strategies:
            for size in self.sizes:
                for difficulty in self.difficulties:
                    yield strategy, size, difficulty


def build_deck(jokers: int, packs: int, without: list[Card], suit: str) -> Deck:
    full, removed = Counter(PACK * packs + (JOKER,) * jokers), Counter(without)
    check_copies(removed, full, "is removed", "without")
    if full.total() == removed.total():
        raise InputError("no card is left in the deck", "without")
    return Deck(tuple((full - removed).elements()), suit)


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


def _read_size(size: Whole, setting: str, available: int) -> int:
    cards = whole(size, setting, 1, 10**18)
    if cards > available:
        raise InputError(f"a hand of {cards} is larger than the deck of {available} cards", setting)
    return cards
