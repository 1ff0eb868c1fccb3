"""Soleil Noir: the chance that a draw of so many cards reaches a difficulty."""

from tabletop_calc.soleil_noir.checking import against
from tabletop_calc.soleil_noir.config import read_config
from tabletop_calc.soleil_noir.exporting import export
from tabletop_calc.soleil_noir.hands import draw, hand
from tabletop_calc.soleil_noir.lookups import needed, worth
from tabletop_calc.soleil_noir.odds import compare, exact, simulate
from tabletop_calc.soleil_noir.opposed import opposed_compare, opposed_exact, opposed_simulate
from tabletop_calc.soleil_noir.scores import outcomes

__all__ = [
    "against",
    "compare",
    "draw",
    "exact",
    "export",
    "hand",
    "needed",
    "opposed_compare",
    "opposed_exact",
    "opposed_simulate",
    "outcomes",
    "read_config",
    "simulate",
    "worth",
]
