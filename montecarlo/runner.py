"""The one runner: seeds, batches, threads and progress.

Each batch has a seed of its own, derived from the run's seed and the batch's number, and batches
are added up in order. So the result does not depend on the number of threads.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from numpy.random import SeedSequence

from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import announcing_compiles
from tabletop_calc._runtime.progress import Progress
from tabletop_calc._runtime.threads import in_parallel

_STEPS_PER_BATCH = 4_000_000


class Experiment(NamedTuple):
    """`run` makes so many trials from a seed, and returns sums.

    `steps` is about how many cards one trial handles. It keeps batches short enough for Ctrl-C.
    """

    run: Callable[[SeedSequence, int], Array]
    steps: int


def run_all(
    experiments: Sequence[Experiment],
    sampling: Sampling,
    progress: Progress,
    on_stop: Callable[[], None] | None = None,
) -> list[Array]:
    """Each experiment's sums over `sampling.trials` trials. No two share their random numbers."""
    sizes = [max(1, _STEPS_PER_BATCH // experiment.steps) for experiment in experiments]

    def run_batch(batch: tuple[int, int]) -> tuple[int, int, Array]:
        number, start = batch
        trials = min(sizes[number], sampling.trials - start)
        seed = SeedSequence(sampling.seed, spawn_key=(number, start // sizes[number]))
        return number, trials, experiments[number].run(seed, trials)

    batches = ((n, at) for n, size in enumerate(sizes) for at in range(0, sampling.trials, size))
    sums: dict[int, Array] = {}
    done, total = 0, sampling.trials * sum(experiment.steps for experiment in experiments)

    def report() -> None:
        progress("Simulating", done, total)

    for number, trials, result in in_parallel(
        run_batch, batches, sampling.threads, report, on_stop
    ):
        sums[number] = sums[number] + result if number in sums else result
        done += trials * experiments[number].steps
        report()
    return list(sums.values())


def run_compiled(
    experiments: Sequence[Experiment],
    sampling: Sampling,
    progress: Progress,
    on_stop: Callable[[], None] | None = None,
) -> list[Array]:
    """`run_all`, after compiling in this thread, where Ctrl-C can stop it."""
    with announcing_compiles(progress):
        for experiment in (experiments[0], experiments[-1]):
            experiment.run(SeedSequence(0), 0)
    return run_all(experiments, sampling, progress, on_stop)
