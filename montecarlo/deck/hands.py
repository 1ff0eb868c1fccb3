"""Deck scenarios, by dealing real hands and searching each one for a match."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, NamedTuple

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.deck.study import Mix, Study
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.dealing import LANES, RandomState, deal, random_state, side_by_side
from tabletop_calc._montecarlo.deck.program import Program, compile_program
from tabletop_calc._montecarlo.deck.search import (
    OVERFLOW,
    TOO_MANY_WAYS,
    Workspace,
    match_hands,
    new_workspace,
)
from tabletop_calc._montecarlo.runner import Experiment, run_compiled
from tabletop_calc._runtime.arrays import Array, Integers, Integers2
from tabletop_calc._runtime.compiled import helper
from tabletop_calc._runtime.entries import entry
from tabletop_calc._runtime.progress import Progress


class Batch(NamedTuple):
    program: Program
    space: Workspace
    decks: Annotated[Array, np.uint16, 2]
    sizes: Integers
    trials: int
    state: RandomState
    counts: Integers2


def hits(study: Study, sizes: Sequence[int], sampling: Sampling, progress: Progress) -> list[int]:
    """The hands that meet each shown scenario, by mix, then scenario, then hand size."""
    conditions = study.hand_conditions
    program, kinds = compile_program(conditions, len(study.mentioned), max(sizes))
    stop = np.zeros(1, np.int64)
    steps = 4 * max(sizes) + len(sizes) * (4 * len(conditions) + len(program.nodes) // 16)
    batch = partial(_batch, program, kinds, np.array(sizes, np.int64), stop, study)
    experiments = [Experiment(partial(batch, mix), steps) for mix in study.mixes()]
    counts = run_compiled(experiments, sampling, progress, on_stop=lambda: stop.fill(1))
    return [int(count) for table in counts for count in table.flat]


def _batch(
    program: Program,
    kinds: Array,
    sizes: Array,
    stop: Array,
    study: Study,
    mix: Mix,
    seed: SeedSequence,
    trials: int,
) -> Array:
    decks = side_by_side(np.repeat(kinds, list(study.copies_and_blanks(mix).values())))
    words = -(-int(sizes[-1]) // 64)
    space = new_workspace(program, words, stop)
    counts = np.zeros((len(program.roots), len(sizes)), np.int64)
    batch = Batch(program, space, decks, sizes, trials, random_state(seed), counts)
    if (match_short_hands(batch) if words == 1 else match_long_hands(batch, words)) == OVERFLOW:
        raise LimitError(TOO_MANY_WAYS)
    return counts


@entry
def match_short_hands(batch: Batch) -> int:
    """Of up to 64 cards, for which the loops over words compile away."""
    return _deal_and_match(batch, 1)


@entry
def match_long_hands(batch: Batch, words: int) -> int:
    return _deal_and_match(batch, words)


@helper
def _deal_and_match(batch: Batch, words: int) -> int:
    program, space, decks, sizes, trials, state, counts = batch
    for start in range(0, trials, LANES):
        lanes = min(LANES, trials - start)
        deal(decks, sizes[-1], lanes, state)
        outcome = match_hands(program, space, decks, lanes, sizes, counts, words)
        if outcome < 0:
            return outcome
    return 0
