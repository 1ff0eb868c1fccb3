"""How mixed a deck is: the entropy of the gaps between neighbours, and of how far cards move."""

from collections.abc import Sequence

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.shuffle import Riffle
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.dealing import LANES, deal, random_state, side_by_side
from tabletop_calc._montecarlo.riffling import RiffleModel, new_scratch, riffle_once
from tabletop_calc._montecarlo.runner import Experiment, run_compiled
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import unsigned
from tabletop_calc._runtime.compiled import borrowing, kernel
from tabletop_calc._runtime.progress import Progress


def entropy_sums(
    cards: int, riffle: Riffle, shuffles: Sequence[int], sampling: Sampling, progress: Progress
) -> Array:
    """`[shuffle count, measure, power]`: sums of the entropies, and of their squares.

    After the shuffle counts comes a fair shuffle. The measures are the gaps between
    neighbours, and the moves in the last shuffle.
    """
    order, terms = np.arange(cards, dtype=np.int16), entropy_terms(cards)

    def batch(seed: SeedSequence, trials: int) -> Array:
        sums, state = np.zeros((len(shuffles) + 1, 2, 2)), random_state(seed)
        scratch = new_scratch(cards, order)
        _riffled(
            order, RiffleModel.of(riffle), np.array(shuffles), scratch, terms, trials, state, sums
        )
        _fair(side_by_side(order), terms, trials, state, sums[-1])
        return sums

    steps = cards * (max(shuffles) + 2 * len(shuffles) + 3)
    return run_compiled([Experiment(batch, steps)], sampling, progress)[0]


def entropy_terms(cards: int) -> Array:
    """What a bin of 0, 1, ... cards adds to the entropy."""
    shares = np.arange(1, cards + 1) / cards
    return np.concatenate([[0], -shares * np.log(shares)])


@kernel
def _riffled(
    order: Array,
    model: RiffleModel,
    shuffles: Array,
    scratch: tuple[Array, Array],
    terms: Array,
    trials: int,
    state: Array,
    sums: Array,
) -> None:
    size = len(order)
    deck, moved, before = order.copy(), order.copy(), order.copy()
    bins = np.zeros(2 * size, np.uint16)
    for _ in range(trials):
        for place in range(size):
            deck[place] = moved[place] = place
        done = 0
        for stage in range(len(shuffles)):
            for _ in range(shuffles[stage] - done):
                for place in range(size):
                    moved[place], before[place] = place, deck[place]
                riffle_once(moved, model, scratch, state)
                for place in range(size):
                    deck[place] = before[unsigned(moved[place])]
            done = shuffles[stage]
            measure(deck, moved, terms, bins, sums[stage])


@kernel
def _fair(decks: Array, terms: Array, trials: int, state: Array, sums: Array) -> None:
    size = len(decks)
    deck, bins = np.empty(size, np.int16), np.zeros(2 * size, np.uint16)
    for start in range(0, trials, LANES):
        lanes = min(LANES, trials - start)
        deal(decks, size, lanes, state)
        for lane in range(lanes):
            for place in range(size):
                deck[place] = decks[place, lane]
            measure(deck, deck, terms, bins, sums)


@borrowing
def measure(deck: Array, moved: Array, terms: Array, bins: Array, sums: Array) -> None:
    """`deck` holds each card's first place, and `moved` its place before the last shuffle."""
    size = len(deck)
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
