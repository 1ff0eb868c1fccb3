"""Usages: how many cards of each kind have been dealt. Lists them, and numbers them."""

from itertools import accumulate

import numpy as np

from tabletop_calc._games.llama import LlamaDeck
from tabletop_calc._runtime.arrays import Array

NOWHERE = 1 << 29
"""The position of what is no usage. Two of them add up within 32 bits."""


def usage_counts(deck: LlamaDeck, most: int) -> list[list[int]]:
    """`[k][t]` is the number of ways to use t cards of the kinds from k on."""
    counts = [[1] + [0] * most]
    for _ in range(deck.kinds):
        sums = [0, *accumulate(counts[0])]
        counts.insert(0, [sums[t + 1] - sums[max(0, t - deck.copies)] for t in range(most + 1)])
    return counts


class Usages:
    """The usages of `total` cards, numbered in dictionary order."""

    def __init__(self, deck: LlamaDeck, total: int) -> None:
        counts = usage_counts(deck, total)
        self.deck = deck
        self.total = total
        self.count = counts[0][total]
        # Only differences of these are used, and those are small, so wrapping does no harm.
        sums = [[n % (1 << 62) for n in accumulate(row)] for row in counts]
        self._up_to = np.array(sums, np.int64)

    def listed(self, first_is_most: bool = False) -> Array:
        rows, left = np.zeros((1, 0), np.int16), np.array([self.total])
        for kind in range(self.deck.kinds):
            capped = first_is_most and kind > 0
            cap = rows[:, 0].astype(int) if capped else self.deck.copies
            least = np.maximum(0, left - cap * (self.deck.kinds - kind - 1))
            choices = np.maximum(0, np.minimum(left, cap) - least + 1)
            parent = np.repeat(np.arange(len(rows)), choices)
            used = np.arange(len(parent)) - (np.cumsum(choices) - choices - least)[parent]
            rows, left = np.column_stack([rows[parent], used.astype(np.int16)]), left[parent] - used
        return rows

    def positions(self, rows: Array, first_kind: int = 0) -> Array:
        """Each row's number. Rows of the first kinds and of the other kinds give parts of it."""
        left = rows.sum(axis=-1) if first_kind else np.full(rows.shape[:-1], self.total)
        found = np.zeros(rows.shape[:-1], np.int64)
        possible = np.ones(rows.shape[:-1], bool)
        for column in range(rows.shape[-1]):
            up_to, used = self._up_to[first_kind + column + 1], rows[..., column]
            found += up_to.take(left, mode="clip") - up_to.take(left - used, mode="clip")
            left = left - used
            possible &= used >= 0
        found %= 1 << 62
        return np.where(possible & (found < self.count), found, NOWHERE).astype(np.int32)

    def up_to_symmetry(self) -> tuple[Array, Array]:
        """One usage of each set of rotations and reflections, and the positions of all of those."""
        kinds = np.arange(self.deck.kinds)
        turns = [np.roll(order, step) for order in (kinds, kinds[::-1]) for step in kinds]
        rows = self.listed(first_is_most=True)
        own = self.positions(rows)
        for turn in turns[1:]:
            last = self.positions(rows[:, turn]) <= own
            rows, own = rows[last], own[last]
        return rows, np.array([self.positions(rows[:, turn]) for turn in turns])
