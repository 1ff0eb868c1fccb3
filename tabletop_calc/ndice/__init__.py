"""NDice: skill checks and damage on the normal distribution.

`skill` and `difficulty` take numbers, names, lists, or "all" for the named levels. With neither,
the table is for skill minus difficulty from -2 to 2; with one, the other is 0.
"""

from tabletop_calc.ndice.lookups import levels, needed, roll
from tabletop_calc.ndice.odds import (
    compare,
    damage_compare,
    damage_exact,
    damage_simulate,
    exact,
    simulate,
)

__all__ = [
    "compare",
    "damage_compare",
    "damage_exact",
    "damage_simulate",
    "exact",
    "levels",
    "needed",
    "roll",
    "simulate",
]
