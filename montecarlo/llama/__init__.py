"""L.L.A.M.A., by shuffling and dealing round the table. A set of kinds is a bit mask."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.llama import Deal, LlamaDeck
from tabletop_calc._games.shuffle import Riffle
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.dealing import LANES, deal, random_state, side_by_side
from tabletop_calc._montecarlo.riffling import RiffleModel, new_scratch, riffle_once
from tabletop_calc._montecarlo.runner import Experiment, run_compiled
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import count_bits, unsigned
from tabletop_calc._runtime.compiled import borrowing, kernel
from tabletop_calc._runtime.progress import Progress

Counts = list[int]
"""The number of deals in which 0, 1, ... of the hands were llamable."""


def fair(
    deck: LlamaDeck, deals: Sequence[Deal], sampling: Sampling, progress: Progress
) -> list[Counts]:
    tables = np.array([(each.players, each.cards) for each in deals])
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
    start: Sequence[int],
    riffle: Riffle,
    shuffles: Sequence[int],
    deals: Sequence[Deal],
    sampling: Sampling,
    progress: Progress,
) -> list[list[Counts]]:
    """By number of shuffles, then deal. One deck serves all, and is looked at after each riffle."""
    tables = np.array([(each.players, each.cards) for each in deals])
    order = np.array(start, np.uint8)
    shuffle = partial(
        _deal_by_hand, order, RiffleModel.of(riffle), np.array(shuffles), deck.kinds, tables
    )

    def batch(seed: SeedSequence, trials: int) -> Array:
        counts = np.zeros((len(shuffles), len(deals), tables[:, 0].max() + 1), np.int64)
        shuffle(new_scratch(deck.size, order), trials, random_state(seed), counts)
        return counts

    steps = deck.size * max(shuffles) + int(tables.prod(axis=1).sum()) * len(shuffles)
    (counts,) = run_compiled([Experiment(batch, steps)], sampling, progress)
    return [_trimmed(after, deals) for after in counts]


def _trimmed(counts: Array, deals: Sequence[Deal]) -> list[Counts]:
    return [row[: each.players + 1].tolist() for row, each in zip(counts, deals, strict=True)]


@kernel
def _deal_fairly(
    decks: Array, kinds: int, tables: Array, dealt: int, trials: int, state: Array, counts: Array
) -> None:
    held, llamable = np.empty(LANES, np.int64), np.empty(LANES, np.int64)
    for start in range(0, trials, LANES):
        lanes = min(LANES, trials - start)
        deal(decks, dealt, lanes, state)
        _count_runs(decks, lanes, kinds, tables, held, llamable, counts)


@kernel
def _deal_by_hand(
    order: Array,
    model: RiffleModel,
    shuffles: Array,
    kinds: int,
    tables: Array,
    scratch: tuple[Array, Array],
    trials: int,
    state: Array,
    counts: Array,
) -> None:
    size = len(order)
    decks, from_the_end = np.empty((LANES, size), np.uint8), np.empty((size, LANES), np.uint8)
    held, llamable = np.empty(LANES, np.int64), np.empty(LANES, np.int64)
    for start in range(0, trials, LANES):
        lanes = min(LANES, trials - start)
        for lane in range(lanes):
            for place in range(size):
                decks[lane, place] = order[place]
        for stage in range(len(shuffles)):
            for lane in range(lanes):
                for _ in range(shuffles[stage] - (shuffles[stage - 1] if stage else 0)):
                    riffle_once(decks[lane], model, scratch, state)
                for place in range(size):
                    from_the_end[place, lane] = decks[lane, unsigned(size - 1 - place)]
            _count_runs(from_the_end, lanes, kinds, tables, held, llamable, counts[stage])


@borrowing
def _count_runs(
    decks: Array, lanes: int, kinds: int, tables: Array, held: Array, llamable: Array, counts: Array
) -> None:
    """Deal from the top of each deck, one card at a time round each table."""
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


@borrowing
def is_one_run(held: int, kinds: int) -> bool:
    """At most one held kind comes after a kind that is not held."""
    after_a_held_kind = held << 1 | held >> (kinds - 1)
    return count_bits(held & ~after_a_held_kind) <= 1
