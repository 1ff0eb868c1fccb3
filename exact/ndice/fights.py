"""A fight, by numerical integration: there is no closed form.

The blows that hurt are binomial, so it is enough to know how often k wounds stay under the hit
points. A wound is spread over a grid so as to keep its mass and its mean, k wounds are a power of
its Fourier transform, and the results of two grids extrapolate to within about 1e-8.
"""

import math
from fractions import Fraction
from itertools import count, takewhile
from typing import NamedTuple

import numpy as np

from tabletop_calc._games.ndice import FIGHTS_SHOWN, Fight
from tabletop_calc._runtime.arrays import Array

_ALWAYS_HURTS = 8  # Sigmas of lead, past which the floor at 0 never shows.
_CELLS_IN_A_SIGMA = 16
_NEGLIGIBLE = 1e-12
_WRAP_AROUND = 1e-11


class FightLength(NamedTuple):
    """`down[n]` is the chance that n + 1 blows are enough."""

    down: list[float] | list[Fraction]
    mean: Fraction
    deviation: float


def length(fight: Fight) -> FightLength:
    lead, sigma, hp = fight.blow.lead, fight.blow.sigma, fight.hp
    if not sigma:
        blows = math.ceil(hp / lead)
        return FightLength(
            [Fraction(n == blows) for n in range(1, blows + 1)], Fraction(blows), 0.0
        )
    hurts = math.erfc(-lead / sigma / math.sqrt(2)) / 2
    if lead > _ALWAYS_HURTS * sigma:
        normal = (math.erfc((k * lead - hp) / sigma / math.sqrt(2 * k)) / 2 for k in count(1))
        standing = np.array([1, *takewhile(lambda chance: chance > _NEGLIGIBLE, normal)], float)
    else:
        standing = _standing(float(lead / sigma), float(hp / sigma))
    wounds = standing.sum()
    variance = max(0, standing @ (2 * np.arange(len(standing)) + 1) - wounds**2)
    deviation = math.sqrt(wounds * (1 - hurts) + variance) / hurts
    return FightLength(_down(standing, hurts), Fraction(float(wounds / hurts)), deviation)


def _down(standing: Array, hurts: float) -> list[float]:
    wounds, down = np.zeros(len(standing)), list[float]()
    wounds[0] = 1
    while not down or down[-1] <= FIGHTS_SHOWN:
        wounds = (1 - hurts) * wounds + hurts * np.concatenate([[0], wounds[:-1]])
        # Neither end is certain, however near the integral comes to it.
        down.append(float(np.clip(1 - wounds @ standing, _NEGLIGIBLE, 1 - _NEGLIGIBLE)))
    return down


def _standing(lead: float, hp: float) -> Array:
    """The chance to be up after 0, 1, 2 ... wounds. The unit is one sigma."""
    cells = max(8, math.ceil(hp * _CELLS_IN_A_SIGMA * max(1, -lead)))
    coarse, fine = _on_grid(lead, hp, cells), _on_grid(lead, hp, 2 * cells)
    shared = min(len(coarse), len(fine))
    standing: Array = np.clip((4 * fine[:shared] - coarse[:shared]) / 3, 0, 1)
    return standing


def _on_grid(lead: float, hp: float, cells: int) -> Array:
    nodes, weights = np.polynomial.legendre.leggauss(4)
    within, step = (nodes + 1) / 2, hp / cells
    damage = (np.arange(cells)[:, np.newaxis] + within) * step
    whole = math.sqrt(math.pi / 2) * math.erfc(-lead / math.sqrt(2))
    mass = np.exp(-((damage - lead) ** 2) / 2) * weights * step / 2 / whole
    wound = np.append(mass @ (1 - within), 0) + np.append(0, mass @ within)
    after_one = np.append(0, mass.sum(axis=1).cumsum())
    # Damping keeps what lies past the hit points from wrapping round to the start.
    size = 1 << (4 * cells).bit_length()
    damping = _WRAP_AROUND ** (np.arange(cells + 1) / size)
    factor = np.fft.rfft(wound * damping, size)
    phases = np.exp(2j * np.pi * (np.arange(len(factor)) * cells % size) / size)
    terms = np.fft.rfft(after_one * damping, size) * phases / size / damping[-1]
    terms[1:-1] *= 2
    standing = [1.0]
    while standing[-1] > _NEGLIGIBLE:
        standing.append(float(terms.sum().real))
        alive = np.abs(terms) > 1e-20
        terms, factor = terms[alive] * factor[alive], factor[alive]
    return np.array(standing)
