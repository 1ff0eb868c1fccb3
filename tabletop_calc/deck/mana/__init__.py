"""Magic: the chance that your lands pay for each spell on time."""

from tabletop_calc.deck.mana.odds import compare, exact, simulate

__all__ = ["compare", "exact", "simulate"]
