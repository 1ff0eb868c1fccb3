"""Soleil Noir's settings."""

from dataclasses import dataclass
from typing import Self

from tabletop_calc._games.soleil_noir import draw
from tabletop_calc._games.soleil_noir.cards import Card, read_cards, read_combinations, read_suit
from tabletop_calc._games.soleil_noir.draw import Deck, Draws
from tabletop_calc._games.soleil_noir.scoring import read_strategies
from tabletop_calc._inputs.names import Names, counted, listed, switch
from tabletop_calc._inputs.numbers import Whole, whole
from tabletop_calc._results.values import Row


@dataclass(frozen=True)
class PackSettings:
    """The deck, and what it was made from."""

    deck: Deck
    packs: int
    jokers: int
    removed: tuple[Card, ...]

    @classmethod
    def read(cls, suit: str, jokers: Whole, decks: Whole, without: Names) -> Self:
        packs = whole(decks, "decks", 1, draw.MAX_DECKS)
        wild = whole(jokers, "jokers", 0, draw.MAX_JOKERS)
        removed = read_cards(without, "without") if any(map(str, listed(without))) else []
        deck = draw.build_deck(wild, packs, removed, read_suit(suit))
        return cls(deck, packs, wild, tuple(removed))

    def reported(self) -> Row:
        return {
            "suit": self.deck.suit,
            "jokers": self.jokers,
            "decks": self.packs,
            "without": list(map(str, self.removed)),
            "deck_size": len(self.deck.cards),
            "deck_hash": self.deck.fingerprint(),
        }

    def footnotes(self) -> list[str]:
        """A changed deck is always named, so that its table cannot pass for the standard one."""
        if not self.deck.fingerprint():
            return []
        parts = f"{counted(self.packs, 'pack')} and {counted(self.jokers, 'joker')}"
        without = f", without {' '.join(map(str, self.removed))}" if self.removed else ""
        size = counted(len(self.deck.cards), "card")
        return [f"Deck of {size}: {parts}{without}; {self.deck.suit}s are special."]


@dataclass(frozen=True)
class DrawSettings:
    pack: PackSettings
    draws: Draws
    independent: bool = False

    @classmethod
    def read(
        cls,
        strategy: Names,
        nb_card_min: Whole,
        nb_card_max: Whole | None,
        difficulties: Names,
        suit: str,
        jokers: Whole,
        decks: Whole,
        without: Names,
        independent: bool = False,
        usual_largest: int | None = draw.LARGEST_HAND,
    ) -> Self:
        """With no `nb_card_max`, hands go up to `usual_largest`, or else to the whole deck."""
        pack = PackSettings.read(suit, jokers, decks, without)
        size = len(pack.deck.cards)
        largest = min(size, usual_largest or size) if nb_card_max is None else nb_card_max
        sizes = draw.read_sizes(nb_card_min, largest, pack.deck)
        draws = Draws(pack.deck, read_strategies(strategy), sizes, read_combinations(difficulties))
        return cls(pack, draws, switch(independent, "independent"))

    def reported(self) -> Row:
        return {
            "strategies": [strategy.value for strategy in self.draws.strategies],
            "nb_card_min": self.draws.sizes[0],
            "nb_card_max": self.draws.sizes[-1],
            "difficulties": list(map(str, self.draws.difficulties)),
            **self.pack.reported(),
        }
