"""Soleil Noir: the chance that a draw of so many cards reaches a difficulty."""

from tabletop_calc.soleil_noir.checking import against
from tabletop_calc.soleil_noir.config import read_config
from tabletop_calc.soleil_noir.exporting import export
from tabletop_calc.soleil_noir.lookups import hand, needed
from tabletop_calc.soleil_noir.odds import compare, exact, simulate

__all__ = ["against", "compare", "exact", "export", "hand", "needed", "read_config", "simulate"]
