"""L.L.A.M.A.: the chance that a dealt hand is one unbroken run.

Rows have the keys `players`, `cards`, `shuffles` and `event`: `hand` for one hand, `anyone` for at
least one player.
"""

from tabletop_calc.llama.hands import hand
from tabletop_calc.llama.odds import compare, exact, simulate

__all__ = ["compare", "exact", "hand", "simulate"]
