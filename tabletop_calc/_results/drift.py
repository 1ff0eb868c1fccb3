"""How far a figure depends on the luck of a player's practice.

The player at earlier stages of its practice, and the final one, play the same few games. A figure's
*drifts* are its changes from each of those stages to the last. Another seed would move it likewise.
"""

from collections.abc import Sequence
from itertools import zip_longest
from math import hypot, sqrt

Drifts = tuple[float, ...]

_MARGINS_A_DRIFT = 2


def drifts_of(by_stage: Sequence[tuple[int, int]]) -> Drifts:
    """Of a share or a mean, from its sum and its games at each stage."""
    *earlier, (total, games) = by_stage or [(0, 0)]
    return tuple(total / games - then / of if games and of else 0 for then, of in earlier)


def drifts_between(old: Drifts, new: Drifts) -> Drifts:
    return tuple(one - other for one, other in zip_longest(new, old, fillvalue=0))


def learning_margin(drifts: Drifts) -> float:
    """For 99%. It adds to the margin of the sampling in quadrature."""
    return _MARGINS_A_DRIFT * hypot(*drifts) / sqrt(len(drifts) or 1)
