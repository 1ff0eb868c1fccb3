"""Random words, and fair deals from them.

The generator is Blackman and Vigna's xoshiro256++. Shuffling is Fisher and Yates's, stopped after
the cards that are wanted. Its bounded integers come several to a word (Brackett-Rozinsky and
Lemire): multiply the word by each bound in turn and keep what overflows. Rejecting the few words
that the product of the bounds does not divide evenly makes this exactly uniform.
"""

from typing import Any

import numpy as np
from numpy.random import SeedSequence

from montecarlo.runner import Array
from runtime.bits import high_product, unsigned
from runtime.compiled import borrowing, helper

LANES = 256
"""Decks that are dealt side by side, so that no swap waits for the one before it."""

_MOST_PER_WORD = 1 << 58  # At most 1 word in 64 is rejected.


def random_state(seed: SeedSequence) -> Array:
    return seed.generate_state(4, np.uint64)


def side_by_side(deck: Array) -> Array:
    """Copies of a deck for `deal`: `decks[position, lane]`."""
    return np.repeat(deck[:, np.newaxis], LANES, axis=1)


@borrowing
def _rotated(word: Any, bits: int) -> Any:
    return word << unsigned(bits) | word >> unsigned(64 - bits)


@borrowing
def _advance(a: Any, b: Any, c: Any, d: Any) -> tuple[Any, Any, Any, Any, Any]:
    """The next word, and the next state."""
    word = _rotated(a + d, 23) + a
    c ^= a
    d ^= b
    return word, a ^ d, b ^ c, c ^ b << unsigned(17), _rotated(d, 45)


@borrowing
def next_word(state: Array) -> Any:
    word, state[0], state[1], state[2], state[3] = _advance(state[0], state[1], state[2], state[3])
    return word


@borrowing
def fill_fair_words(words: Array, count: int, outcomes: Any, state: Array) -> None:
    """Words that fall evenly on so many outcomes."""
    uneven = (unsigned(0) - outcomes) % outcomes
    a, b, c, d = state[0], state[1], state[2], state[3]
    filled = 0
    while filled < count:
        word, a, b, c, d = _advance(a, b, c, d)
        words[unsigned(filled)] = word
        filled += word * outcomes >= uneven
    state[0], state[1], state[2], state[3] = a, b, c, d


@helper
def deal(decks: Array, cards: int, lanes: int, state: Array) -> None:
    """Bring so many random cards to the top of each of the first `lanes` decks.

    The deal is fair from any order, so the decks need not be sorted again between deals.
    """
    size = len(decks)
    words = np.empty(LANES, np.uint64)
    position = 0
    while position < cards:
        end, outcomes = position, 1
        while end < cards and outcomes <= _MOST_PER_WORD // (size - end):
            outcomes *= size - end
            end += 1
        fill_fair_words(words, lanes, unsigned(outcomes), state)
        for place in range(position, end):
            top, left = unsigned(place), unsigned(size - place)
            for lane in range(lanes):
                chosen = top + high_product(words[lane], left)
                words[lane] *= left
                decks[top, lane], decks[chosen, lane] = decks[chosen, lane], decks[top, lane]
        position = end
