"""Real cards, in a deck of its own for each trial."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.random import Generator

from tabletop_calc._games.custom.supplies import Supply
from tabletop_calc._montecarlo.custom.hands import Hands
from tabletop_calc._runtime.arrays import Array

TagSets = Mapping[tuple[str, ...], int]
"""A number for each set of tags, in their sorted order. No tags are 0."""


class Pack:
    """A deck or a die as it is made. A card is its place in that order."""

    def __init__(self, supply: Supply, tag_sets: TagSets) -> None:
        self._kinds = np.array(
            [(c.value, tag_sets[c.tags]) for c in sorted(supply.cards)], np.int64
        )
        self._copies = np.array([supply.cards[card] for card in sorted(supply.cards)])
        self.values, self.tags = np.repeat(self._kinds, self._copies, axis=0).T.copy()
        self._has_tags, self._sets = bool(supply.tags), len(tag_sets)

    def hands(self, cards: Array, held: Array) -> Hands:
        tags = self.tags[cards] if self._has_tags else np.broadcast_to(np.int64(0), cards.shape)
        return Hands(self.values[cards], tags, held)

    def less(self, gone: Hands) -> tuple[Array, Array]:
        """The cards that are left, one trial's after another's, and how many each has."""
        kinds, trials = len(self._copies), gone.held.shape[1]
        ranks = self._kinds[:, 0] * self._sets + self._kinds[:, 1]
        own = ranks.searchsorted((gone.values * self._sets + gone.tags)[gone.held])
        taken = np.bincount(np.nonzero(gone.held)[1] * kinds + own, minlength=trials * kinds)
        copies = self._copies - taken.reshape(trials, kinds)
        firsts = (self._copies.cumsum() - self._copies).astype(np.int16)
        return np.repeat(np.tile(firsts, trials), copies.ravel()), copies.sum(axis=1)


class Shoe:
    """What is `left` of a pack, once some cards are `gone`."""

    def __init__(self, pack: Pack, gone: Hands, random: Generator) -> None:
        self._pack, self._random = pack, random
        self.left = np.full(gone.held.shape[1], len(pack.values))
        if gone.held.any():
            self._decks, self.left = pack.less(gone)
        self._starts = self.left.cumsum() - self.left

    def roll(self, trials: Array) -> Array:
        return self._random.integers(len(self._pack.values), size=len(trials))

    def draw(self, trials: Array) -> Array:
        """Any card that is left. The last one left takes its place."""
        left, start = self.left[trials], self._starts[trials]
        is_alike = len(left) and left.min() == left.max()  # One bound is several times as fast.
        chosen = start + self._random.integers(left[0] if is_alike else left, size=len(trials))
        cards: Array = self._decks[chosen]
        self._decks[chosen] = self._decks[start + left - 1]
        self.left[trials] = left - 1
        return cards

    @cached_property
    def _decks(self) -> Array:
        return np.tile(np.arange(len(self._pack.values), dtype=np.int16), len(self.left))
