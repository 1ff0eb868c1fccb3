"""Soleil Noir, by counting the hands that fail.

A hand fails n[V] when no group is large enough: each value from V up has at most n - 1 cards, and
each lower value at most n. Once the number of jokers is fixed (and, for the advantages, the number
of special cards), the values no longer affect each other. So the failing hands of every size at
once are a product of 13 small polynomials. A difficulty costs O(n^2) such products at most.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from math import comb

from tabletop_calc._exact.polynomials import HandPolynomials, binomials
from tabletop_calc._games.soleil_noir.cards import ACE, JOKER, Combination
from tabletop_calc._games.soleil_noir.draw import Deck, Draws
from tabletop_calc._games.soleil_noir.scoring import Strategy
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._runtime.progress import Progress, silent

VALUES = range(ACE + 1)
_MAX_EFFORT = 3e13


def chances(draws: Draws, progress: Progress = silent) -> list[Fraction]:
    """The chance of success in each cell."""
    failures = _Failures(draws.deck, max(draws.sizes))
    columns = [(s, d) for s in draws.strategies for d in draws.difficulties]
    if sum(failures.effort(*column) for column in columns) > _MAX_EFFORT:
        raise LimitError(
            "groups this large, with so many cards and jokers, are past the limit of about two "
            f"minutes of counting; ask for less at once, or use {mention('soleil_noir.simulate')}",
            "difficulties",
        )
    failing = {}
    for done, column in enumerate(columns):
        progress("Counting", done, len(columns))
        failing[column] = failures.hands.counts(failures.under(*column))
    hands = binomials(len(draws.deck.cards), max(draws.sizes))
    return [
        Fraction(hands[n] - failing[strategy, difficulty][n], hands[n])
        for strategy, n, difficulty in draws.cells()
    ]


class _Failures:
    """The polynomials of failing hands. `room[v]` is the most real cards that value v may have."""

    def __init__(self, deck: Deck, largest: int) -> None:
        special = Counter(card.value for card in deck.cards if card.suit == deck.suit)
        other = Counter(card.value for card in deck.cards if card.suit != deck.suit)
        self.special = [special[value] for value in VALUES]
        self.other = [other[value] for value in VALUES]
        self.jokers = deck.cards.count(JOKER)
        self.deck_size = len(deck.cards)
        self.hands = HandPolynomials(self.deck_size, largest)

    def effort(self, strategy: Strategy, difficulty: Combination) -> float:
        """The products that `under` takes, times the cost of one by Karatsuba's method."""
        if self._is_out_of_reach(difficulty):
            return 0
        per_value = 1
        if strategy not in (Strategy.DEFAULT, Strategy.DISADVANTAGE):
            branches = 2 if strategy is Strategy.ADVANTAGE else max(self.special) + 1
            per_value = branches * min(difficulty.size, sum(self.special))
        products = min(self.jokers + 1, difficulty.size) * len(VALUES) * per_value
        factor_bits = self.hands.width * min(difficulty.size, max(self.other))
        return float(products * self.hands.mask.bit_length() * factor_bits**0.585)

    def _is_out_of_reach(self, difficulty: Combination) -> bool:
        largest_group = self.jokers + sum(self.special) + max(self.other)
        return difficulty.size > min(largest_group, self.hands.largest)

    def under(self, strategy: Strategy, difficulty: Combination) -> int:
        if self._is_out_of_reach(difficulty):
            return self.hands.any_of(self.deck_size)
        if strategy is Strategy.ADVANTAGE:
            return self._advantage(difficulty)
        total = 0
        for jokers, room in self._joker_counts(difficulty):
            if strategy is Strategy.DEFAULT:
                real = self._default(room)
            elif strategy is Strategy.DISADVANTAGE:
                real = self._disadvantage(room)
            else:
                raised = strategy is Strategy.JOKER_BEFORE and jokers > 0
                real = self._limited(room, [room[ACE]] * len(room) if raised else room)
            total += self.hands.times(self.hands.exactly(jokers, self.jokers), real)
        return total

    def _joker_counts(self, difficulty: Combination) -> Iterator[tuple[int, list[int]]]:
        """Each number of jokers that can fail, with the room that it leaves."""
        for jokers in range(min(self.jokers, difficulty.size - 1) + 1):
            yield jokers, [difficulty.size - jokers - (v >= difficulty.value) for v in VALUES]

    def _default(self, room: list[int]) -> int:
        at_most = self.hands.at_most
        return self.hands.product(at_most(room[v], self.special[v] + self.other[v]) for v in VALUES)

    def _disadvantage(self, room: list[int]) -> int:
        kept = [*self.other[:ACE], self.other[ACE] + self.special[ACE]]
        discards = self.hands.any_of(sum(self.special[:ACE]))
        return self.hands.product([*map(self.hands.at_most, room, kept), discards])

    def _limited(self, room: list[int], suit_room: list[int]) -> int:
        """Sweep up the values, keeping the hands apart by how many special cards they have."""
        hands = self.hands
        if sum(self.special) <= suit_room[ACE]:
            return self._default(room)
        by_special = {0: 1}
        for v in VALUES:
            grown: Counter[int] = Counter()
            for added in range(min(self.special[v], room[v]) + 1):
                others = hands.at_most(room[v] - added, self.other[v])
                ways = comb(self.special[v], added) * others
                for held, so_far in by_special.items():
                    # An added card is the suit's highest so far, so its value sets the bound.
                    if not added or held + added <= suit_room[v]:
                        grown[held + added] += hands.times(so_far, ways)
            by_special = grown
        # The special cards' own powers of x were left out, to keep the products short.
        return sum(ways << hands.width * held for held, ways in by_special.items()) & hands.mask

    def _advantage(self, difficulty: Combination) -> int:
        """Sum over the special suit's size and highest value.

        The suit joins the group of that value and, if there is a joker, of any higher one.
        """
        hands = self.hands
        up_to = [0, *accumulate(self.special)]
        total = 0
        for jokers, room in self._joker_counts(difficulty):
            alone = list(map(hands.at_most, room, self.other))
            below = list(accumulate(alone, hands.times, initial=1))
            real = below[-1]
            for suited in range(1, min(room[0], up_to[-1], hands.largest) + 1):
                placed = 0  # Hands of the values so far that hold the suit's highest card.
                for v in VALUES:
                    joined = hands.at_most(room[v] - suited, self.other[v])
                    highest_here = comb(up_to[v + 1], suited) - comb(up_to[v], suited)
                    placed = hands.times(placed, joined if jokers else alone[v])
                    placed += hands.times(below[v], highest_here * joined)
                real += placed << hands.width * suited
            total += hands.times(hands.exactly(jokers, self.jokers), real & hands.mask)
        return total
