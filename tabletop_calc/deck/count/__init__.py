"""How many cards of one kind you will hold."""

from tabletop_calc.deck.count.odds import compare, exact, simulate

__all__ = ["compare", "exact", "simulate"]
