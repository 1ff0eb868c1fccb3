"""NDice: skill checks, damage and fights on the normal distribution."""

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
