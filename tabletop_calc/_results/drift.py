"""How far a figure depends on the luck of a player's practice.

The player at earlier stages of its practice, and the final one, play the same few games. A figure's
*drifts* are its changes from each of those stages to the last. Another seed would move it likewise.
"""

from collections.abc import Sequence
from itertools import zip_longest
from math import hypot, sqrt

Drifts = tuple[float, ...]

_MARGINS_A_DRIFT, _LEFT_BETWEEN_KIN = 3.5, 0.5
"""Measured between seeds. Much of the luck lasts through all stages, and so shows in no drift. Of
players that shared half of their practice, that part is the same, and leaves their difference."""


def drifts_of(by_stage: Sequence[tuple[int, int]]) -> Drifts:
    """Of a share or a mean, from its sum and its games at each stage."""
    *earlier, (total, games) = by_stage or [(0, 0)]
    return tuple(total / games - then / of if games and of else 0 for then, of in earlier)


def drifts_between(old: Drifts, new: Drifts, are_kin: bool) -> Drifts:
    left = _LEFT_BETWEEN_KIN if are_kin else 1
    return tuple(left * (one - other) for one, other in zip_longest(new, old, fillvalue=0))


def learning_margin(drifts: Drifts) -> float:
    """For 99%. It adds to the margin of the sampling in quadrature."""
    return _MARGINS_A_DRIFT * hypot(*drifts) / sqrt(len(drifts) or 1)
