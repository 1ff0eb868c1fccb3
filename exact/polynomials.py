"""Polynomials that count hands: the coefficient of x^n is the number of hands of n cards.

A polynomial is packed into one integer, a fixed number of bits for each coefficient (Kronecker
substitution). Python's own + and * then add and multiply polynomials, at the speed of C.
"""

from collections.abc import Iterable
from math import comb


class Hands:
    """Packed polynomials for hands of up to `largest` cards from a deck of `cards`."""

    def __init__(self, cards: int, largest: int) -> None:
        self.largest = min(largest, cards)
        self._bytes = comb(cards, min(largest, cards // 2)).bit_length() // 8 + 1
        self.width = 8 * self._bytes
        self.mask = (1 << self.width * (self.largest + 1)) - 1
        self._binomials: dict[int, int] = {}

    def any_of(self, cards: int) -> int:
        """Any number of those cards: (1 + x)^cards."""
        if cards not in self._binomials:
            ways, packed = 1, bytearray()
            for drawn in range(min(cards, self.largest) + 1):
                packed += ways.to_bytes(self._bytes, "little")
                ways = ways * (cards - drawn) // (drawn + 1)
            self._binomials[cards] = int.from_bytes(packed, "little")
        return self._binomials[cards]

    def at_most(self, drawn: int, cards: int) -> int:
        """No more than `drawn` of those cards."""
        if drawn >= min(cards, self.largest):
            return self.any_of(cards)
        return self.any_of(cards) & ((1 << self.width * max(0, drawn + 1)) - 1)

    def exactly(self, drawn: int, cards: int) -> int:
        return comb(cards, drawn) << self.width * drawn if drawn <= self.largest else 0

    def times(self, left: int, right: int) -> int:
        return left * right & self.mask

    def product(self, factors: Iterable[int]) -> int:
        result = 1
        for factor in factors:
            result = result * factor & self.mask
        return result

    def count(self, polynomial: int, size: int) -> int:
        return polynomial >> self.width * size & ((1 << self.width) - 1)
