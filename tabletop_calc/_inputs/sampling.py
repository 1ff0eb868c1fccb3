"""The settings that every simulation shares."""

import os
import random
from dataclasses import dataclass

from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.numbers import Number, Whole, as_decimal, whole

DEFAULT_TRIALS = 1_000_000
DEFAULT_ALPHA = 0.001
MAX_TRIALS = 10**12
MAX_THREADS = 256


@dataclass(frozen=True)
class Sampling:
    trials: int
    seed: int
    threads: int

    def reported(self) -> dict[str, int]:
        return {"nb_try": self.trials, "seed": self.seed}


def read_sampling(nb_try: Whole, seed: Whole | None, threads: Whole | None) -> Sampling:
    return Sampling(read_trials(nb_try), read_seed(seed), read_threads(threads))


def read_trials(nb_try: Whole) -> int:
    return whole(nb_try, "nb_try", 1, MAX_TRIALS)


def read_seed(seed: Whole | None) -> int:
    if seed is None:
        # Below 2^53, so that every JSON reader keeps all of its digits.
        return random.SystemRandom().getrandbits(53)
    return whole(seed, "seed", 0, 2**128 - 1)


def read_threads(threads: Whole | None) -> int:
    if threads is not None:
        return whole(threads, "threads", 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


def read_alpha(alpha: Number) -> float:
    text = str(alpha).strip().replace(",", ".")
    number = as_decimal(text.removesuffix("%"))
    if number is not None and text.endswith("%"):
        number /= 100
    if number is None or not 1e-30 <= number < 1:
        raise InputError(f"'{alpha}' is not a chance between 0 and 1, such as 0.001", "alpha")
    return float(number)
