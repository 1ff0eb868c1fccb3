"""Polynomials that count hands: the coefficient of x^n is the number of hands of n cards.

A polynomial is packed into one integer, a fixed number of bits for each coefficient (Kronecker
substitution). Python's own + and * then add and multiply polynomials, at the speed of C.
"""

from functools import lru_cache
from math import comb


@lru_cache(maxsize=64)
def binomials(cards: int, largest: int) -> tuple[int, ...]:
    """The ways to draw 0, 1, ... `largest` of so many cards."""
    row = [1]
    for drawn in range(largest):
        row.append(row[-1] * (cards - drawn) // (drawn + 1))
    return tuple(row)


def product_steps(bits: int) -> float:
    """The steps of a budget that two integers of that length take to multiply, by Karatsuba."""
    return float((bits / 3000) ** 1.585)


class HandPolynomials:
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
            row = binomials(cards, min(cards, self.largest))
            packed = b"".join(ways.to_bytes(self._bytes, "little") for ways in row)
            self._binomials[cards] = int.from_bytes(packed, "little")
        return self._binomials[cards]

    def at_most(self, drawn: int, cards: int) -> int:
        """No more than `drawn` of those cards."""
        if drawn >= min(cards, self.largest):
            return self.any_of(cards)
        return self.any_of(cards) & ((1 << self.width * max(0, drawn + 1)) - 1)

    def at_least(self, drawn: int, cards: int) -> int:
        return self.any_of(cards) >> self.width * drawn << self.width * drawn

    def exactly(self, drawn: int, cards: int) -> int:
        return comb(cards, drawn) << self.width * drawn if drawn <= self.largest else 0

    def times(self, left: int, right: int) -> int:
        return left * right & self.mask

    def counts(self, polynomial: int) -> list[int]:
        """The number of hands of each size."""
        packed = polynomial.to_bytes(self._bytes * (self.largest + 1), "little")
        starts = range(0, len(packed), self._bytes)
        return [int.from_bytes(packed[start : start + self._bytes], "little") for start in starts]
