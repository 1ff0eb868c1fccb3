"""The hands of many trials, and their measures. A column is one trial."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tabletop_calc._runtime.arrays import Array

PAST_ALL = 1 << 60
_FEW = 10
"""Up to so many places, comparing whole rows is faster than sorting each trial."""


class Hands(NamedTuple):
    """`[place, trial]`: each card's value, the number of its set of tags, and if it is there."""

    values: Array
    tags: Array
    held: Array

    def of_trials(self, trials: Array | slice) -> "Hands":
        return Hands(*(each[:, trials] for each in self))


def no_cards(trials: int, places: int = 0) -> Hands:
    shape = (places, trials)
    return Hands(np.zeros(shape, np.int64), np.zeros(shape, np.int64), np.zeros(shape, bool))


def joined(hands: Iterable[Hands]) -> Hands:
    return Hands(*map(np.concatenate, zip(*hands, strict=True)))


def side_by_side(hands: Sequence[Hands]) -> Hands:
    """The trials of each, one after another."""
    return Hands(*(np.hstack(each) for each in zip(*_as_long(hands), strict=True)))


def either(holds: Array, then: Hands, otherwise: Hands) -> Hands:
    return Hands(
        *(np.where(holds, *pair) for pair in zip(*_as_long([then, otherwise]), strict=True))
    )


def _as_long(hands: Sequence[Hands]) -> list[Hands]:
    longest = max(len(hand.held) for hand in hands)
    return [
        joined([hand, no_cards(hand.held.shape[1], longest - len(hand.held))])
        if len(hand.held) < longest
        else hand
        for hand in hands
    ]


def packed(hand: Hands) -> Hands:
    """Without the places that no trial needs."""
    counts = hand.held.sum(axis=0)
    if (longest := int(counts.max(initial=0))) == len(hand.held):
        return hand
    found = no_cards(len(counts), longest)
    found.held[:] = np.arange(longest)[:, np.newaxis] < counts
    found.values.T[found.held.T] = hand.values.T[hand.held.T]
    found.tags.T[found.held.T] = hand.tags.T[hand.held.T]
    return found


def ranked(hand: Hands, highest: bool) -> Array:
    """The values, the best first. The highest are negated, and empty places come last."""
    keys = np.where(hand.held, -hand.values if highest else hand.values, PAST_ALL)
    if len(keys) > _FEW:
        return np.sort(keys, axis=0)
    for end in range(1, len(keys)):
        for at in range(end, 0, -1):
            lower = np.minimum(keys[at - 1], keys[at])
            np.maximum(keys[at - 1], keys[at], out=keys[at])
            keys[at - 1] = lower
    return keys


def kept(keys: Array, sizes: Array, skips: Array | None, highest: bool) -> Hands:
    """Of a hand that has been `ranked`."""
    first, ends = (
        (0, sizes) if skips is None else (int(skips.min(initial=len(keys))), skips + sizes)
    )
    best = keys[first : int(ends.max(initial=0))]
    places = np.arange(first, first + len(best))[:, np.newaxis]
    held = (best != PAST_ALL) & (places < ends)
    if skips is not None:
        held &= places >= skips
    return Hands(
        (-best if highest else best) * held, np.broadcast_to(np.int64(0), best.shape), held
    )


def best_cards(hand: Hands, sizes: Array, skips: Array) -> Hands:
    """With their tags."""
    order = np.lexsort((hand.tags, hand.values, hand.held), axis=0)[::-1]
    values, tags, held = (np.take_along_axis(each, order, axis=0) for each in hand)
    places = np.arange(len(held))[:, np.newaxis]
    return packed(Hands(values, tags, held & (places >= skips) & (places < skips + sizes)))


def without(hand: Hands, removed: Hands) -> Hands:
    """Equal cards go first. Then a card without tags, on either side, matches by value alone."""
    held, wanted, trials = hand.held.copy(), removed.held.copy(), np.arange(hand.held.shape[1])

    def match(place: int, fits: Array) -> None:
        if len(held) and (fits := fits & wanted[place]).any():
            fits = fits & held & (hand.values == removed.values[place])
            first, found = np.where(fits, hand.tags, PAST_ALL).argmin(axis=0), fits.any(axis=0)
            held[first, trials] &= ~found
            wanted[place] &= ~found

    for place, tags in enumerate(removed.tags):
        match(place, (tags > 0) & (hand.tags == tags))
    for place, tags in enumerate(removed.tags):
        match(place, (tags > 0) & (hand.tags == 0))
    for place, tags in enumerate(removed.tags):
        match(place, tags == 0)
    return hand._replace(held=held)


def different(hand: Hands) -> Hands:
    values = ranked(hand, highest=False)
    held = values != PAST_ALL
    held[1:] &= values[1:] != values[:-1]
    return Hands(values * held, np.broadcast_to(np.int64(0), held.shape), held)


def copies(hand: Hands) -> Array:
    """For each card, how many have its value."""
    found = np.zeros(hand.held.shape, np.int64)
    for values, held in zip(hand.values, hand.held, strict=True):
        found += held & (hand.values == values)
    return found


def groups(values: Array, held: Array) -> tuple[Array, Array, Array]:
    """The number of groups of equal values, and the best one's size and value."""
    number, length, best_size, best_value, previous = np.zeros((5, held.shape[1]), np.int64)
    for row in ranked(Hands(values, values, held), highest=False):
        is_card = row != PAST_ALL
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


def longest_plain_run(hand: Hands) -> Array:
    length, longest, previous = np.zeros((3, hand.held.shape[1]), np.int64)
    for row in ranked(hand, highest=False):
        length = np.where(row == previous + 1, length + 1, np.where(row == previous, length, 1))
        length, previous = np.maximum(length, 1) * (row != PAST_ALL), row
        longest = np.maximum(longest, length)
    found: Array = longest
    return found
