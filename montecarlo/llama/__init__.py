"""L.L.A.M.A., by shuffling and dealing round the table. A set of kinds is a bit mask."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.llama import ByHand, Deal, LlamaDeck
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.dealing import (
    LANES,
    Decks,
    RandomState,
    deal,
    random_state,
    side_by_side,
)
from tabletop_calc._montecarlo.riffling import Cards, Riffler, riffle_once
from tabletop_calc._montecarlo.runner import Experiment, run_compiled
from tabletop_calc._runtime.arrays import Array, Integers, Integers2, Integers3
from tabletop_calc._runtime.bits import count_bits, local_array, unsigned
from tabletop_calc._runtime.compiled import helper
from tabletop_calc._runtime.entries import entry
from tabletop_calc._runtime.progress import Progress

Counts = list[int]
"""The number of deals in which 0, 1, ... of the hands were llamable."""


def fair(
    deck: LlamaDeck, deals: Sequence[Deal], sampling: Sampling, progress: Progress
) -> list[Counts]:
    tables = np.array([(each.players, each.cards) for each in deals], np.int64)
    dealt = tables.prod(axis=1)

    def batch(seed: SeedSequence, trials: int) -> Array:
        counts = np.zeros((len(deals), tables[:, 0].max() + 1), np.int64)
        decks = side_by_side(np.array(deck.cycled(), np.uint8))
        _deal_fairly(decks, deck.kinds, tables, dealt.max(), trials, random_state(seed), counts)
        return counts

    (counts,) = run_compiled([Experiment(batch, int(dealt.sum()))], sampling, progress)
    return _trimmed(counts, deals)


def by_hand(
    deck: LlamaDeck,
    how: ByHand,
    deals: Sequence[Deal],
    sampling: Sampling,
    progress: Progress,
) -> list[list[Counts]]:
    """By number of shuffles, then deal. One deck serves all, and is looked at after each riffle."""
    tables = np.array([(each.players, each.cards) for each in deals], np.int64)
    order, stages = np.array(how.order, np.int16), np.array(how.shuffle_counts, np.int64)

    def batch(seed: SeedSequence, trials: int) -> Array:
        counts = np.zeros((len(stages), len(deals), tables[:, 0].max() + 1), np.int64)
        decks, riffler = np.empty((LANES, deck.size), np.int16), Riffler.of(how.riffle, deck.size)
        from_the_end, state = np.empty((deck.size, LANES), np.uint8), random_state(seed)
        _deal_by_hand(
            order, decks, from_the_end, riffler, stages, deck.kinds, tables, trials, state, counts
        )
        return counts

    steps = deck.size * int(stages.max()) + int(tables.prod(axis=1).sum()) * len(stages)
    (counts,) = run_compiled([Experiment(batch, steps)], sampling, progress)
    return [_trimmed(after, deals) for after in counts]


def _trimmed(counts: Array, deals: Sequence[Deal]) -> list[Counts]:
    return [row[: each.players + 1].tolist() for row, each in zip(counts, deals, strict=True)]


@entry
def _deal_fairly(
    decks: Decks,
    kinds: int,
    tables: Integers2,
    dealt: int,
    trials: int,
    state: RandomState,
    counts: Integers2,
) -> None:
    for start in range(0, trials, LANES):
        lanes = min(LANES, trials - start)
        deal(decks, dealt, lanes, state)
        _count_runs(decks, lanes, kinds, tables, counts)


@entry
def _deal_by_hand(
    order: Cards,
    decks: Annotated[Array, np.int16, 2],
    from_the_end: Decks,
    riffler: Riffler,
    shuffles: Integers,
    kinds: int,
    tables: Integers2,
    trials: int,
    state: RandomState,
    counts: Integers3,
) -> None:
    size = len(order)
    for start in range(0, trials, LANES):
        lanes = min(LANES, trials - start)
        for lane in range(lanes):
            for place in range(size):
                decks[lane, place] = order[place]
        for stage in range(len(shuffles)):
            for lane in range(lanes):
                for _ in range(shuffles[stage] - (shuffles[stage - 1] if stage else 0)):
                    riffle_once(decks[lane], riffler, state)
                for place in range(size):
                    from_the_end[place, lane] = decks[lane, unsigned(size - 1 - place)]
            _count_runs(from_the_end, lanes, kinds, tables, counts[stage])


@helper
def _count_runs(decks: Array, lanes: int, kinds: int, tables: Array, counts: Array) -> None:
    """Deal from the top of each deck, one card at a time round each table."""
    held, llamable = local_array(LANES, np.int64), local_array(LANES, np.int64)
    for table in range(len(tables)):
        players, cards = tables[table, 0], tables[table, 1]
        for lane in range(lanes):
            llamable[lane] = 0
        for player in range(players):
            for lane in range(lanes):
                held[lane] = 0
            for turn in range(cards):
                place = unsigned(turn * players + player)
                for lane in range(lanes):
                    held[lane] |= 1 << decks[place, lane]
            for lane in range(lanes):
                llamable[lane] += is_one_run(held[lane], kinds)
        for lane in range(lanes):
            counts[table, unsigned(llamable[lane])] += 1


@helper
def is_one_run(held: int, kinds: int) -> bool:
    """At most one held kind comes after a kind that is not held."""
    after_a_held_kind = held << 1 | held >> (kinds - 1)
    return count_bits(held & ~after_a_held_kind) <= 1
