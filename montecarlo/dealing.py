"""Random words, and fair deals from them.

The generator is Blackman and Vigna's xoshiro256++. Shuffling is Fisher and Yates's, stopped after
the cards that are wanted. Its bounded integers come several to a word (Brackett-Rozinsky and
Lemire): multiply the word by each bound in turn and keep what overflows. Rejecting the few words
that the product of the bounds does not divide evenly makes this exactly uniform.
"""

from typing import Annotated, Any

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import local_array, signed, unsigned, upper_half
from tabletop_calc._runtime.compiled import helper

LANES = 256
"""Decks that are dealt side by side, so that no swap waits for the one before it."""

Decks = Annotated[Array, np.uint8, 2]
RandomState = Annotated[Array, np.uint64]

STREAM_CELLS = LANES  # Four words for each generator, whose next word serves four lanes.

_STREAMS, _PICKS = STREAM_CELLS // 4, 16 * LANES
_MOST_PER_WORD = 1 << 58  # At most 1 word in 64 is rejected.


def random_state(seed: SeedSequence) -> Array:
    return seed.generate_state(4, np.uint64)


def side_by_side(deck: Array) -> Array:
    """Copies of a deck for `deal`: `decks[position, lane]`."""
    return np.repeat(deck[:, np.newaxis], LANES, axis=1)


@helper
def _rotated(word: Any, bits: int) -> Any:
    return word << unsigned(bits) | word >> unsigned(64 - bits)


@helper
def _advance(a: Any, b: Any, c: Any, d: Any) -> tuple[Any, Any, Any, Any, Any]:
    """The next word, and the next state."""
    word = _rotated(a + d, 23) + a
    c ^= a
    d ^= b
    return word, a ^ d, b ^ c, c ^ b << unsigned(17), _rotated(d, 45)


@helper
def next_word(state: Array) -> Any:
    word, state[0], state[1], state[2], state[3] = _advance(state[0], state[1], state[2], state[3])
    return word


@helper
def below(bound: int, state: Array) -> int:
    """One number from 0 up to the bound, each exactly as likely."""
    while True:
        number, rest = _wide_product(next_word(state), bound)
        if rest >= unsigned(bound) or rest >= (unsigned(0) - unsigned(bound)) % unsigned(bound):
            return signed(number)


@helper
def scrambled(word: Any) -> Any:
    """Vigna's SplitMix64, which turns a count into a word that looks random."""
    word = (word + unsigned(1)) * unsigned(0x9E3779B97F4A7C15)
    word = (word ^ word >> unsigned(30)) * unsigned(0xBF58476D1CE4E5B9)
    word = (word ^ word >> unsigned(27)) * unsigned(0x94D049BB133111EB)
    return word ^ word >> unsigned(31)


@helper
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
    size, cells = len(decks), decks.flat
    words, chosen = local_array(LANES, np.uint64), local_array(LANES, np.uint32)
    position = 0
    while position < cards:
        end, outcomes = position, 1
        while end < cards and outcomes <= _MOST_PER_WORD // (size - end):
            outcomes *= size - end
            end += 1
        fill_fair_words(words, lanes, unsigned(outcomes), state)
        for place in range(position, end):
            # Choosing is a loop of its own, because it then runs on many lanes at once.
            for lane in range(lanes):
                offset, words[lane] = _wide_product(words[lane], size - place)
                chosen[lane] = (unsigned(place) + offset) * unsigned(LANES) + unsigned(lane)
            for lane in range(0, lanes - 3, 4):
                _swap_four(cells, place * LANES + lane, chosen, lane)
            for lane in range(lanes - lanes % 4, lanes):
                top, other = unsigned(place * LANES + lane), chosen[lane]
                cells[top], cells[other] = cells[other], cells[top]
        position = end


@helper
def seed_streams(streams: Array, state: Array) -> None:
    """Start the generators of `deal_few`, which run side by side."""
    for cell in range(STREAM_CELLS):
        streams[cell] = scrambled(next_word(state))


@helper
def deal_few(deck: Array, hands: Array, streams: Array, state: Array) -> None:
    """Fill `hands[place, lane]` with up to 16 cards each, from a deck that stays as it is.

    A swap reaches another place in each lane, which vector units cannot do. So each lane picks
    the nth of the cards that are left, and finds its place by stepping over the earlier picks.
    """
    limits, places = local_array(_PICKS, np.int16), local_array(LANES, np.int16)
    for dealt in range(len(hands)):
        pick_below(len(deck) - dealt, places, streams, state)
        for lane in range(LANES):
            limits[unsigned(dealt * LANES + lane)] = places[lane] - 1  # Vectors have only >.
        for earlier in range(dealt - 1, -1, -1):
            for lane in range(LANES):
                places[lane] += places[lane] > limits[unsigned(earlier * LANES + lane)]
        for lane in range(LANES):
            hands[dealt, lane] = deck[np.uint16(places[lane])]


@helper
def pick_below(bound: int, picks: Array, streams: Array, state: Array) -> None:
    """As `below` for each lane, from 16 bits. The rare uneven ones are drawn again."""
    words = local_array(_STREAMS, np.uint64)
    for n in range(_STREAMS):
        a, b, c, d = n, n + _STREAMS, n + 2 * _STREAMS, n + 3 * _STREAMS
        words[n], streams[a], streams[b], streams[c], streams[d] = _advance(
            streams[a], streams[b], streams[c], streams[d]
        )
    bits, uneven = words.view(np.uint16), np.uint16(65_536 % bound)
    least = uneven
    for lane in range(LANES):
        picks[lane] = upper_half(bits[lane], bound)
        least = min(least, np.uint16(bits[lane] * bound))
    if least < uneven:
        for lane in range(LANES):
            if np.uint16(bits[lane] * bound) < uneven:
                picks[lane] = below(bound, state)


@helper
def _swap_four(cells: Any, top: int, chosen: Array, lane: int) -> None:
    """Reading all before writing any is a quarter faster than four swaps in turn."""
    a, b = chosen[unsigned(lane)], chosen[unsigned(lane + 1)]
    c, d = chosen[unsigned(lane + 2)], chosen[unsigned(lane + 3)]
    w, x, y, z = unsigned(top), unsigned(top + 1), unsigned(top + 2), unsigned(top + 3)
    drawn = cells[a], cells[b], cells[c], cells[d]
    cells[a], cells[b], cells[c], cells[d] = cells[w], cells[x], cells[y], cells[z]
    cells[w], cells[x], cells[y], cells[z] = drawn


@helper
def _wide_product(word: Any, bound: int) -> tuple[Any, Any]:
    """The upper and lower word of the product, from the 32-bit products that vector units have."""
    half, lower_half, factor = unsigned(32), unsigned(0xFFFFFFFF), unsigned(np.uint32(bound))
    low = (word & lower_half) * factor
    high = (word >> half) * factor + (low >> half)
    return high >> half, high << half | low & lower_half
