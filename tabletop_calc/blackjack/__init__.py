"""Blackjack21: rate any pair of policies, solve the game, get advice, and play.

The policies are `median`, `improved`, `threshold:K`, `hold`, `best-response` and `optimal`. The
deck has the cards 1 to `highest`, and a sum above `target` scores 0. `tolerance` is how
exploitable `optimal` may be.
"""

from tabletop_calc.blackjack.advice import advise
from tabletop_calc.blackjack.duel import Duel
from tabletop_calc.blackjack.odds import compare, exact, simulate
from tabletop_calc.blackjack.solving import solve

__all__ = ["Duel", "advise", "compare", "exact", "simulate", "solve"]
