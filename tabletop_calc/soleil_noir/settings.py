"""Soleil Noir's deck, as its settings make it."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from tabletop_calc._frame.keywords import with_defaults
from tabletop_calc._games.soleil_noir import draw
from tabletop_calc._games.soleil_noir.cards import Card, faces, read_cards, read_removed, read_suit
from tabletop_calc._games.soleil_noir.draw import Deck
from tabletop_calc._inputs.names import Names, listed
from tabletop_calc._inputs.numbers import whole
from tabletop_calc._results.conditions import Condition
from tabletop_calc._results.values import Row
from tabletop_calc.soleil_noir import keywords as takes


@dataclass(frozen=True)
class PackSettings:
    """The deck, and what it was made from."""

    deck: Deck
    packs: int
    jokers: int
    removed: tuple[Card, ...]

    @classmethod
    def read(cls, asked: takes.Pack) -> Self:
        given = with_defaults(takes.Dealt, asked)
        without, holding, suit = given["without"], given["holding"], given["suit"]
        packs = whole(given["decks"], "decks", 1, draw.MAX_DECKS)
        wild = whole(given["jokers"], "jokers", 0, draw.MAX_JOKERS)
        removed = read_removed(without, draw.full_deck(wild, packs)) if _is_given(without) else []
        held = read_cards(holding, "holding") if _is_given(holding) else []
        deck = draw.build_deck(wild, packs, removed, read_suit(suit), tuple(held))
        return cls(deck, packs, wild, tuple(removed))

    def reported(self) -> Row:
        return {
            "suit": self.deck.suit,
            "jokers": self.jokers,
            "decks": self.packs,
            "without": list(map(str, self.removed)),
            "holding": list(map(str, self.deck.held)),
            "deck_size": len(self.deck.cards),
            "deck_hash": self.deck.fingerprint(),
        }

    def footnotes(self) -> list[str]:
        """A changed deck is always named, so that its table cannot pass for the standard one."""
        deck = self.deck
        lines = [f"Deck: {deck}."] if self.is_changed else []
        if deck.held:
            lines.append(f"Holding {faces(deck.held)}. Cards: those that are drawn besides.")
        return lines

    def conditions(self) -> tuple[Condition, ...]:
        deck = self.deck
        in_use = {
            Condition("holding", "Holding", faces(deck.held)): bool(deck.held),
            Condition("deck", "Deck", str(deck)): self.is_changed,
            Condition("suit", "Special suit", f"{deck.suit}s"): deck.suit != draw.SUIT,
        }
        return tuple(filter(in_use.get, in_use))

    @property
    def is_changed(self) -> bool:
        return Counter((*self.deck.cards, *self.deck.held)) != Counter(draw.STANDARD_DECK)

    def in_words(self) -> dict[str, str]:
        return {"Deck": str(self.deck), "Special suit": f"{self.deck.suit}s"}


def _is_given(cards: Names) -> bool:
    return any(map(str, listed(cards)))
