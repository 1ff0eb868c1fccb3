"""The hands of many trials, and their measures. A column is one trial."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tabletop_calc._runtime.arrays import Array

_PAST_ALL = 1 << 60


class Hands(NamedTuple):
    """`[place, trial]`: each card's value, the number of its set of tags, and if it is there."""

    values: Array
    tags: Array
    held: Array

    def of_trials(self, trials: Array | slice) -> "Hands":
        return Hands(*(each[:, trials] for each in self))


def joined(hands: Iterable[Hands]) -> Hands:
    return Hands(*map(np.concatenate, zip(*hands, strict=True)))


def kept(hand: Hands, sizes: Array, highest: bool) -> Hands:
    sign, places = -1 if highest else 1, min(len(hand.held), int(sizes.max(initial=0)))
    keys = np.where(hand.held, sign * hand.values, _PAST_ALL)
    best = keys.min(axis=0, keepdims=True) if places == 1 else np.sort(keys, axis=0)[:places]
    held = (best != _PAST_ALL) & (np.arange(places)[:, np.newaxis] < sizes)
    return Hands(sign * best * held, np.zeros(best.shape, np.int32), held)


def groups(values: Array, held: Array) -> tuple[Array, Array, Array]:
    """The number of groups of equal values, and the best one's size and value."""
    number, length, best_size, best_value, previous = np.zeros((5, held.shape[1]), np.int64)
    for row in np.sort(np.where(held, values, _PAST_ALL), axis=0):
        is_card = row != _PAST_ALL
        length = np.where(row == previous, length + 1, 1)
        number += is_card & (length == 1)
        is_best, previous = is_card & (length >= best_size), row
        best_size, best_value = (
            np.where(is_best, length, best_size),
            np.where(is_best, row, best_value),
        )
    return number, best_size, best_value


def longest_run(
    values: Array, held: Array, wilds: Array, ladder: Array, may_stand_in: Array
) -> Array:
    """`ladder` has every value of the decks, and `may_stand_in[value, trial]` goes by that."""
    wilds_wanted = np.where(may_stand_in, 1, len(held) + 1)
    wilds_wanted[ladder.searchsorted(values[held]), np.nonzero(held)[1]] = 0
    up_to = np.vstack([np.zeros_like(wilds), wilds_wanted.cumsum(axis=0)])
    longest = np.zeros_like(wilds)
    for length in range(1, min(len(ladder), len(held)) + 1):
        is_unbroken = ladder[length - 1 :] - ladder[: len(ladder) - length + 1] == length - 1
        fits = ((up_to[length:] - up_to[:-length])[is_unbroken] <= wilds).any(axis=0)
        if not fits.any():
            break
        longest[fits] = length
    return longest
