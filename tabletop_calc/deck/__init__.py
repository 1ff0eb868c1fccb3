"""Any deck: the chance that a hand meets each of your scenarios."""

from tabletop_calc.deck.advice import advise
from tabletop_calc.deck.choosing import best, needed
from tabletop_calc.deck.count.odds import count_compare, count_exact, count_simulate
from tabletop_calc.deck.inspecting import check, graph, hand
from tabletop_calc.deck.mana.odds import mana_compare, mana_exact, mana_simulate
from tabletop_calc.deck.mana.sourcing import sources
from tabletop_calc.deck.odds import compare, exact, simulate

__all__ = [
    "advise",
    "best",
    "check",
    "compare",
    "count_compare",
    "count_exact",
    "count_simulate",
    "exact",
    "graph",
    "hand",
    "mana_compare",
    "mana_exact",
    "mana_simulate",
    "needed",
    "simulate",
    "sources",
]
