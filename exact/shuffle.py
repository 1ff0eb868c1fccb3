"""How far riffles leave a deck from a fair shuffle, by Bayer and Diaconis's formula.

After k Gilbert-Shannon-Reeds riffles of n cards, an order with r rising sequences has the chance
C(2^k + n - r, n) / 2^(kn), and the Eulerian numbers count those orders. So the sum over n! orders
has only n terms.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, factorial


def distances(cards: int, shuffles: Sequence[int]) -> list[Fraction]:
    """The total variation distance after each number of riffles."""
    orders, rising = factorial(cards), _eulerian(cards)
    found = []
    for riffles in shuffles:
        packets = 2**riffles
        outcomes, ways = packets**cards, comb(packets + cards - 1, cards)
        # Orders with fewer rising sequences are likelier; add up those above the fair chance.
        likelier, their_outcomes = 0, 0
        for sequences, count in enumerate(rising, start=1):
            if ways * orders <= outcomes:
                break
            likelier, their_outcomes = likelier + count, their_outcomes + count * ways
            ways = ways * (packets - sequences) // (packets + cards - sequences)
        found.append(Fraction(their_outcomes, outcomes) - Fraction(likelier, orders))
    return found


def _eulerian(cards: int) -> list[int]:
    """The number of orders with 1, 2, ... rising sequences."""
    row = [1]
    for size in range(2, cards + 1):
        pairs = enumerate(zip([*row, 0], [0, *row], strict=True), start=1)
        row = [r * same + (size - r + 1) * fewer for r, (same, fewer) in pairs]
    return row
