"""L.L.A.M.A., by shuffling and dealing round the table. A set of kinds is a bit mask."""

from collections.abc import Sequence

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.llama import Deal, LlamaDeck
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.dealing import (
    LANES,
    Decks,
    RandomState,
    deal,
    random_state,
    side_by_side,
)
from tabletop_calc._montecarlo.runner import Experiment, run_compiled
from tabletop_calc._runtime.arrays import Array, Integers2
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
        count_runs(decks, lanes, kinds, tables, counts)


@helper
def count_runs(decks: Array, lanes: int, kinds: int, tables: Array, counts: Array) -> None:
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
