"""Real cards, in a deck of its own for each trial."""

from functools import cached_property

import numpy as np
from numpy.random import Generator

from tabletop_calc._games.custom.nodes import Supply
from tabletop_calc._runtime.arrays import Array


class Shoe:
    """A card is its place in the unshuffled deck. `tag_sets` numbers each set of tags."""

    def __init__(
        self, supply: Supply, tag_sets: dict[frozenset[str], int], random: Generator, trials: int
    ) -> None:
        copies = list(supply.cards.values())
        tags = [tag_sets.setdefault(card.tags, len(tag_sets)) for card in supply.cards]
        self.values = np.repeat(np.array([card.value for card in supply.cards], np.int64), copies)
        self.tags = np.repeat(np.array(tags, np.int32), copies)
        self.left = np.full(trials, supply.size)
        self._random = random

    def roll(self, trials: Array) -> Array:
        return self._random.integers(len(self.values), size=len(trials))

    def draw(self, trials: Array) -> Array:
        """Any card that is left. The last one left takes its place."""
        left, start = self.left[trials], trials * len(self.values)
        is_alike = len(left) and left.min() == left.max()  # One bound is several times as fast.
        chosen = start + self._random.integers(left[0] if is_alike else left, size=len(trials))
        cards: Array = self._decks[chosen]
        self._decks[chosen] = self._decks[start + left - 1]
        self.left[trials] = left - 1
        return cards

    @cached_property
    def _decks(self) -> Array:
        return np.tile(np.arange(len(self.values), dtype=np.int16), len(self.left))
