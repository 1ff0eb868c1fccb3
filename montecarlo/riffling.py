"""Shuffling by hand. Both models take one fair bit for each card."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from tabletop_calc._games.shuffle import Riffle
from tabletop_calc._montecarlo.dealing import next_word
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import count_bits, signed, unsigned
from tabletop_calc._runtime.compiled import helper

Cards = Annotated[Array, np.int16]


class Riffler(NamedTuple):
    """A way to riffle, and one thread's room for it: two packets with a spare place, and coins."""

    gsr: bool
    spread: float
    cut: int
    packets: Cards
    coins: Annotated[Array, np.uint64]

    @classmethod
    def of(cls, riffle: Riffle, cards: int) -> "Riffler":
        room = np.zeros(cards + 1, np.int16), np.zeros(cards // 64 + 1, np.uint64)
        return cls(riffle.model == "gsr", riffle.spread, riffle.cut, *room)


@helper
def riffle_once(deck: Array, model: Riffler, state: Array) -> None:
    """Cut where the model does, split into two packets, and let them fall together."""
    packets, coins = model.packets, model.coins
    size = len(deck)
    for place in range(size - model.cut):
        packets[place] = deck[unsigned(place + model.cut)]
    for place in range(model.cut):
        packets[unsigned(place + size - model.cut)] = deck[place]
    heads = 0
    for word in range(len(coins)):
        coins[word] = next_word(state)
        if word == len(coins) - 1:
            coins[word] &= unsigned((1 << size % 64) - 1)
        heads += count_bits(signed(coins[word]))
    # Splitting at the number of tails makes the split binomial and every interleaving as likely,
    # which is the same as choosing each packet in proportion to its size.
    split = size - heads
    if not model.gsr:
        split = int(min(max(size // 2 + model.spread * _normal(state), 0.0), size))
    front, back = 0, split
    for place in range(size):
        coin = signed(coins[place >> 6] >> unsigned(place & 63)) & 1
        from_back = (coin | (front == split)) & (back < size)
        deck[place] = packets[unsigned(front + (back - front) * from_back)]
        front += 1 - from_back
        back += from_back


@helper
def _normal(state: Array) -> Any:
    """A standard normal variate, by Marsaglia's polar method."""
    while True:
        x = signed(next_word(state)) * 2.0**-63
        y = signed(next_word(state)) * 2.0**-63
        square = x * x + y * y
        if 0 < square < 1:
            return x * np.sqrt(-2 * np.log(square) / square)
