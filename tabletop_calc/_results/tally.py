"""What a simulation observed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from tabletop_calc._results.drift import Drifts

_ENOUGH_TO_MEASURE_SPREAD = 200

Leaning = Literal["below", "above", "near", "any", None]
"""The side of the exact value on which an estimate may rightly fall, as a weaker player's does.
Where it is "near", that is either side, by up to a point."""


def excuses(leaning: Leaning, difference: Fraction) -> bool:
    if leaning == "near":
        return abs(difference) <= Fraction(1, 100)
    return leaning in ("any", "below" if difference < 0 else "above")


@dataclass(frozen=True)
class Tally:
    """A share observed in `trials` trials, which tell as much as `independent` separate ones.

    A share read from someone's table is only known to within `slack`. With no trials, it claims
    to be the exact value, rounded. Tallies that have `outcomes`, a bit for each trial, are of the
    same deals. Those of a player that has learnt have `drifts`, and the same `root` where the
    players shared practice.
    """

    share: Fraction
    trials: int
    independent: float
    slack: Fraction = Fraction(0)
    leaning: Leaning = None
    outcomes: int | None = field(default=None, repr=False)
    drifts: Drifts = ()
    root: object = field(default=None, repr=False, compare=False)

    @classmethod
    def of(cls, hits: int, trials: int) -> "Tally":
        return cls(Fraction(int(hits), trials), trials, trials)

    @classmethod
    def of_groups(cls, groups_by_hits: Sequence[int]) -> "Tally":
        """Trials that come in independent groups, of which `groups_by_hits[k]` had k hits.

        The spread between the groups gives the number of independent trials that they are worth
        (Korn and Graubard). Where too few events show it, a group counts as a single trial.
        """
        size, groups = len(groups_by_hits) - 1, sum(groups_by_hits)
        hits = sum(k * n for k, n in enumerate(groups_by_hits))
        share = Fraction(hits, groups * size)
        if groups - max(groups_by_hits) < _ENOUGH_TO_MEASURE_SPREAD:
            return cls(share, groups * size, groups)
        squares = sum(n * (Fraction(k, size) - share) ** 2 for k, n in enumerate(groups_by_hits))
        worth = share * (1 - share) * groups * (groups - 1) / squares
        return cls(share, groups * size, min(max(float(worth), groups), groups * size))

    def hit_range(self) -> tuple[float, float]:
        """The fewest and the most hits, of the independent trials, that show as this share."""
        if not self.slack:
            hits = float(self.share * Fraction(self.independent))
            return hits, hits
        fewest = max(0, math.ceil((self.share - self.slack) * self.trials))
        most = min(self.trials, math.floor((self.share + self.slack) * self.trials))
        return min(fewest, most), max(fewest, most)
