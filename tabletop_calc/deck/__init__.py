"""Any deck: the chance that a hand meets each of your scenarios.

Every function takes scenario files, or these settings in their place or on top of them:
`deck` (a deck list, "-" or a ydke link), `names`, `card` ({"Bolt": 4}), `deck_size`,
`scenario` (expressions), `vary` ({"Bolt": "0..4"}), `exact_names` and `keep_going`.
"""

from tabletop_calc.deck import count, mana
from tabletop_calc.deck.advice import advise
from tabletop_calc.deck.choosing import best, needed
from tabletop_calc.deck.inspecting import check, graph, hand
from tabletop_calc.deck.mana.sourcing import sources
from tabletop_calc.deck.odds import compare, exact, simulate

__all__ = [
    "advise",
    "best",
    "check",
    "compare",
    "count",
    "exact",
    "graph",
    "hand",
    "mana",
    "needed",
    "simulate",
    "sources",
]
