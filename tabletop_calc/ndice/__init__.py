"""NDice: skill checks and damage on the normal distribution.

`skill` and `difficulty` take numbers, names, lists, or "all" for the named levels. With neither,
the table is for skill minus difficulty from -2 to 2; with one, the other is 0.
"""

from tabletop_calc.ndice.fights import fight_compare, fight_exact, fight_simulate
from tabletop_calc.ndice.lookups import damage_roll, levels, needed, roll
from tabletop_calc.ndice.odds import (
    compare,
    damage_compare,
    damage_exact,
    damage_simulate,
    exact,
    simulate,
)
from tabletop_calc.ndice.opposed import opposed_compare, opposed_exact, opposed_simulate

__all__ = [
    "compare",
    "damage_compare",
    "damage_exact",
    "damage_roll",
    "damage_simulate",
    "exact",
    "fight_compare",
    "fight_exact",
    "fight_simulate",
    "levels",
    "needed",
    "opposed_compare",
    "opposed_exact",
    "opposed_simulate",
    "roll",
    "simulate",
]
