"""How mixed a deck is: the entropy of the gaps between neighbours, and of how far cards move."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.shuffle import Riffle
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.dealing import LANES, RandomState, deal, random_state, side_by_side
from tabletop_calc._montecarlo.riffling import Cards, Riffler, riffle_once
from tabletop_calc._montecarlo.runner import Experiment, run_compiled
from tabletop_calc._runtime.arrays import Array, Floats, Floats2, Floats3, Integers
from tabletop_calc._runtime.bits import unsigned
from tabletop_calc._runtime.compiled import helper
from tabletop_calc._runtime.entries import entry
from tabletop_calc._runtime.progress import Progress


class Gauge(NamedTuple):
    """`terms` is what a bin of 0, 1, ... cards adds to the entropy."""

    terms: Floats
    bins: Annotated[Array, np.uint16]

    @classmethod
    def of(cls, cards: int) -> "Gauge":
        shares = np.arange(1, cards + 1) / cards
        return cls(np.concatenate([[0], -shares * np.log(shares)]), np.zeros(2 * cards, np.uint16))


def entropy_sums(
    cards: int, riffle: Riffle, shuffles: Sequence[int], sampling: Sampling, progress: Progress
) -> Array:
    """`[shuffle count, measure, power]`: sums of the entropies, and of their squares.

    After the shuffle counts comes a fair shuffle. The measures are the gaps between
    neighbours, and the moves in the last shuffle.
    """
    order, stages = np.arange(cards, dtype=np.int16), np.array(shuffles, np.int64)

    def batch(seed: SeedSequence, trials: int) -> Array:
        sums, state = np.zeros((len(shuffles) + 1, 2, 2)), random_state(seed)
        riffler, gauge = Riffler.of(riffle, cards), Gauge.of(cards)
        _riffled(riffler, stages, np.empty((3, cards), np.int16), gauge, trials, state, sums)
        _fair(side_by_side(order), order.copy(), gauge, trials, state, sums[-1])
        return sums

    steps = cards * (max(shuffles) + 2 * len(shuffles) + 3)
    return run_compiled([Experiment(batch, steps)], sampling, progress)[0]


@entry
def _riffled(
    riffler: Riffler,
    shuffles: Integers,
    room: Annotated[Array, np.int16, 2],
    gauge: Gauge,
    trials: int,
    state: RandomState,
    sums: Floats3,
) -> None:
    size, deck, moved, before = room.shape[1], room[0], room[1], room[2]
    for _ in range(trials):
        for place in range(size):
            deck[place] = moved[place] = place
        done = 0
        for stage in range(len(shuffles)):
            for _ in range(shuffles[stage] - done):
                for place in range(size):
                    moved[place], before[place] = place, deck[place]
                riffle_once(moved, riffler, state)
                for place in range(size):
                    deck[place] = before[unsigned(moved[place])]
            done = shuffles[stage]
            measure(deck, moved, gauge, sums[stage])


@entry
def _fair(
    decks: Annotated[Array, np.int16, 2],
    deck: Cards,
    gauge: Gauge,
    trials: int,
    state: RandomState,
    sums: Floats2,
) -> None:
    size = len(decks)
    for start in range(0, trials, LANES):
        lanes = min(LANES, trials - start)
        deal(decks, size, lanes, state)
        for lane in range(lanes):
            for place in range(size):
                deck[place] = decks[place, lane]
            measure(deck, deck, gauge, sums)


@helper
def measure(deck: Array, moved: Array, gauge: Gauge, sums: Array) -> None:
    """`deck` holds each card's first place, and `moved` its place before the last shuffle."""
    size, (terms, bins) = len(deck), gauge
    previous = deck[size - 1]
    for place in range(size):
        gap, move = deck[place] - previous, place - moved[place]
        bins[unsigned(gap + size * (gap < 0))] += 1
        bins[unsigned(size + move + size * (move < 0))] += 1
        previous = deck[place]
    of_gaps, of_moves = 0.0, 0.0
    for value in range(size):
        of_gaps += terms[bins[value]]
        of_moves += terms[bins[unsigned(size + value)]]
    for value in range(2 * size):
        bins[value] = 0
    sums[0, 0] += of_gaps
    sums[0, 1] += of_gaps**2
    sums[1, 0] += of_moves
    sums[1, 1] += of_moves**2
