"""NDice, by rolling. numpy is fast enough here, so no kernel needs loading.

A batch is sorted once, and then each row is a binary search. Fixed amounts are combined as
fractions before they meet a float, so 0.3 - 0.1 is at least 0.2.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.random import SeedSequence, default_rng

from tabletop_calc._games.ndice import MAX_BLOWS, Blow, Check, Fight
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.runner import Experiment, run_all
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.progress import Progress

_STEPS_PER_ROLL = 16
_GRID = np.linspace(-8, 8, 2**16 + 1)


class Blows(NamedTuple):
    """`excess` and `luck` hold the sums of their first four powers.

    Luck is how far the raw difference is above the lead. Excess is how far the damage is above
    that of a blow with no luck. `at_most[i]` blows had no more luck than `grid[i]`.
    """

    hits: list[int]
    excess: list[float]
    luck: list[float]
    grid: Array
    at_most: Array


def roll(seed: int) -> float:
    return float(default_rng(seed).standard_normal())


def outcomes(checks: Sequence[Check], sampling: Sampling, progress: Progress) -> list[int]:
    """For each check, the rolls with each of `OUTCOMES`. The same rolls serve every check."""
    bounds = np.array(
        [(c.edge - c.critical_success, c.edge, c.edge + c.critical_failure) for c in checks], float
    )

    def batch(seed: SeedSequence, trials: int) -> Array:
        rolls = np.sort(default_rng(seed).standard_normal(trials))
        critical, success = rolls.searchsorted(bounds[:, :2].T, "right")
        fumble = trials - rolls.searchsorted(bounds[:, 2], "left")
        return np.column_stack([critical, success, trials - success, fumble])

    (counts,) = run_all([Experiment(batch, _STEPS_PER_ROLL)], sampling, progress)
    return [int(count) for count in counts.flat]


def roll_blow(blow: Blow, seed: int) -> tuple[float, float]:
    """The attack and the defence."""
    attack, defense = map(Fraction, default_rng(seed).standard_normal(2).tolist())
    return float(blow.attack + blow.attack_sigma * attack), float(
        blow.defense + blow.defense_sigma * defense
    )


def opposed(leads: Sequence[Fraction], sampling: Sampling, progress: Progress) -> list[int]:
    """For each lead in skill, the first player's wins and losses."""

    def batch(seed: SeedSequence, trials: int) -> Array:
        own, other = default_rng(seed).standard_normal((2, trials))
        wins = np.sort(own - other).searchsorted(np.array(leads, float))
        return np.column_stack([wins, trials - wins])

    (counts,) = run_all([Experiment(batch, _STEPS_PER_ROLL)], sampling, progress)
    return [int(count) for count in counts.flat]


def fights(fight: Fight, sampling: Sampling, progress: Progress) -> list[int]:
    """The fights that end with the first blow, the second, and so on."""
    blow = fight.blow
    # In units of the lead, fixed blows add up with no rounding.
    unit = 1 if blow.sigma else blow.lead
    lead = float(blow.lead / unit)
    hp = float(fight.hp if blow.sigma else math.ceil(fight.hp / unit))

    def batch(seed: SeedSequence, trials: int) -> Array:
        dice, left = default_rng(seed), np.full(trials, hp)
        ended = np.zeros(20 * MAX_BLOWS, np.int64)
        for number in range(len(ended)):
            attack, defense = dice.standard_normal((2, len(left)))
            luck = attack * float(blow.attack_sigma) - defense * float(blow.defense_sigma)
            left = left - np.maximum(0, lead + luck)
            ended[number], left = np.count_nonzero(left <= 0), left[left > 0]
            if not len(left):
                break
        return ended

    steps = _STEPS_PER_ROLL + math.ceil(fight.rough_length())
    (ended,) = run_all([Experiment(batch, steps)], sampling, progress)
    return [int(count) for count in np.trim_zeros(ended, "b")]


def damage(
    blow: Blow, thresholds: Sequence[Fraction], sampling: Sampling, progress: Progress
) -> Blows:
    """`hits` counts no damage, and then at least each amount."""
    floor = float(-blow.lead)
    needed = np.array([float(t - blow.lead) if t > 0 else -np.inf for t in thresholds])
    grid = _GRID * float(blow.attack_sigma + blow.defense_sigma)

    def batch(seed: SeedSequence, trials: int) -> Array:
        attack, defense = default_rng(seed).standard_normal((2, trials))
        luck = np.sort(attack * float(blow.attack_sigma) - defense * float(blow.defense_sigma))
        excess = np.maximum(luck, floor) - max(floor, 0)
        sums = [*_power_sums(excess), *_power_sums(luck)]
        unhurt, reaching = luck.searchsorted(floor, "right"), trials - luck.searchsorted(needed)
        return np.concatenate([sums, [unhurt], reaching, luck.searchsorted(grid, "right")])

    (totals,) = run_all([Experiment(batch, _STEPS_PER_ROLL)], sampling, progress)
    excess, luck, hits, at_most = np.split(totals, [4, 8, 9 + len(thresholds)])
    return Blows([int(count) for count in hits], excess.tolist(), luck.tolist(), grid, at_most)


def _power_sums(values: Array) -> list[float]:
    squares = values * values
    return [values.sum(), squares.sum(), (squares * values).sum(), (squares * squares).sum()]
