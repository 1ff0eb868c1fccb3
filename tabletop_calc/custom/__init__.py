"""Any mechanic of cards and dice, written in a small language: `highest(4d6, 3)`."""

from tabletop_calc.custom.odds import compare, exact, simulate

__all__ = ["compare", "exact", "simulate"]
