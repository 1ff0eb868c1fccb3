"""Any mechanic, by dealing. Each step of the program runs on many trials at once, in numpy."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from numpy.random import SeedSequence, default_rng

from tabletop_calc._games.custom import MAX_VALUES
from tabletop_calc._games.custom.nodes import Cards, Measure, Mechanic, Pull, terms_in
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.custom.trials import Batch
from tabletop_calc._montecarlo.runner import Experiment, run_all
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.progress import Progress

_LEAST_STEPS = 200  # Batches stay small enough for the processor's cache.


def counts(
    mechanics: Sequence[Mechanic], sampling: Sampling, progress: Progress
) -> list[Mapping[int, int]]:
    """For each output of each, the trials with each value, among those where the given holds."""
    experiments = [Experiment(partial(_batch, each), _steps(each)) for each in mechanics]
    return [found.counts for each in run_all(experiments, sampling, progress) for found in each]


class _Histogram:
    def __init__(self, counts: Counter[int]) -> None:
        self.counts = counts
        if len(counts) > MAX_VALUES:
            raise LimitError(f"an output is past the limit of {MAX_VALUES:,} different values")

    def __add__(self, other: "_Histogram") -> "_Histogram":
        self.counts.update(other.counts)
        return _Histogram(self.counts)


def _steps(mechanic: Mechanic) -> int:
    terms = terms_in([*mechanic.outputs.values(), mechanic.given])
    cards = sum(term.most for term in terms if isinstance(term, Cards))
    decks = {
        supply
        for term in terms
        if isinstance(term, Pull) and not term.rolled
        for supply in term.supplies
    }
    runs = [
        term.hand.supplies for term in terms if isinstance(term, Measure) and term.name == "run"
    ]
    return max(
        _LEAST_STEPS, 2 * cards + sum(each.size for supplies in (decks, *runs) for each in supplies)
    )


def _batch(mechanic: Mechanic, seed: SeedSequence, trials: int) -> Array:
    batch, found = Batch(default_rng(seed), trials), []
    holds = batch.numbers(mechanic.given) != 0
    for output in mechanic.outputs.values():
        values, times = np.unique(batch.numbers(output, holds)[holds], return_counts=True)
        found.append(_Histogram(Counter(dict(zip(values.tolist(), times.tolist(), strict=True)))))
    batch.check_decks(holds)
    return np.array(found, object)
