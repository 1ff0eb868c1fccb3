"""The hands that fail a difficulty.

A hand fails n[V] when no group is large enough: each value from V up has at most n - 1 cards, and
each lower value at most n. Once the number of jokers is fixed (and, for the advantages, the number
of special cards), the values no longer affect each other. So the failing hands of every size at
once are a product of 13 small polynomials. A difficulty costs O(n^2) such products at most.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import comb

from tabletop_calc._exact.polynomials import HandPolynomials
from tabletop_calc._games.soleil_noir.cards import ACE, JOKER, Card, Combination
from tabletop_calc._games.soleil_noir.draw import Deck
from tabletop_calc._games.soleil_noir.scoring import Strategy

VALUES = range(ACE + 1)


def _by_value(cards: Sequence[Card], suit: str) -> tuple[list[int], list[int], int]:
    """The special cards of each value, the others, and the jokers."""
    special = Counter(card.value for card in cards if card.suit == suit)
    other = Counter(card.value for card in cards if card.suit != suit)
    return [special[v] for v in VALUES], [other[v] for v in VALUES], other[JOKER.value]


class Failures:
    """The polynomials of failing draws. `room[v]` is the most real cards that value v may have.

    Cards that are held take their part of that room before any is drawn.
    """

    def __init__(self, deck: Deck, largest: int) -> None:
        self.special, self.other, self.jokers = _by_value(deck.cards, deck.suit)
        self.held_special, self.held_other, self.held_jokers = _by_value(deck.held, deck.suit)
        self.held = len(deck.held)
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
        return difficulty.size > min(largest_group, self.hands.largest) + self.held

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
            total += self.hands.times(self._with_jokers(jokers), real)
        return total

    def _joker_counts(self, difficulty: Combination) -> Iterator[tuple[int, list[int]]]:
        """Each number of jokers that can fail, with the room that it leaves."""
        for jokers in range(
            self.held_jokers, min(self.held_jokers + self.jokers + 1, difficulty.size)
        ):
            yield jokers, [difficulty.size - jokers - (v >= difficulty.value) for v in VALUES]

    def _with_jokers(self, jokers: int) -> int:
        return self.hands.exactly(jokers - self.held_jokers, self.jokers)

    def _others(self, value: int, room: int) -> int:
        return self.hands.at_most(room - self.held_other[value], self.other[value])

    def _either_kind(self, value: int, room: int) -> int:
        held = self.held_special[value] + self.held_other[value]
        return self.hands.at_most(room - held, self.special[value] + self.other[value])

    def _default(self, room: list[int]) -> int:
        return self.hands.product(map(self._either_kind, VALUES, room))

    def _disadvantage(self, room: list[int]) -> int:
        kept = [*map(self._others, range(ACE), room), self._either_kind(ACE, room[ACE])]
        discards = self.hands.any_of(sum(self.special[:ACE]))
        return self.hands.product([*kept, discards])

    def _limited(self, room: list[int], suit_room: list[int]) -> int:
        """Sweep up the values, keeping the hands apart by how many special cards they have."""
        hands = self.hands
        if sum(self.special) + sum(self.held_special) <= suit_room[ACE]:
            return self._default(room)
        by_special = {0: 1}
        for v in VALUES:
            grown: Counter[int] = Counter()
            for drawn in range(min(self.special[v], room[v]) + 1):
                added = drawn + self.held_special[v]
                ways = comb(self.special[v], drawn) * self._others(v, room[v] - added)
                for held, so_far in by_special.items():
                    # An added card is the suit's highest so far, so its value sets the bound.
                    if not added or held + added <= suit_room[v]:
                        grown[held + added] += hands.times(so_far, ways)
            by_special = grown
        # The special cards' own powers of x were left out, to keep the products short.
        in_hand = sum(self.held_special)
        return (
            sum(ways << hands.width * (n - in_hand) for n, ways in by_special.items()) & hands.mask
        )

    def _advantage(self, difficulty: Combination) -> int:
        """Sum over the special suit's size and highest value.

        The suit joins the group of that value and, if there is a joker, of any higher one.
        """
        hands = self.hands
        up_to = [0, *accumulate(self.special)]
        in_hand = sum(self.held_special)
        highest_held = max((v for v in VALUES if self.held_special[v]), default=-1)
        total = 0
        for jokers, room in self._joker_counts(difficulty):
            alone = list(map(self._others, VALUES, room))
            below = list(accumulate(alone, hands.times, initial=1))
            real = 0 if in_hand else below[-1]
            for drawn in range(0 if in_hand else 1, min(room[0], up_to[-1], hands.largest) + 1):
                placed = 0  # Hands of the values so far that hold the suit's highest card.
                for v in VALUES[max(0, highest_held) :]:
                    joined = self._others(v, room[v] - in_hand - drawn)
                    lower = 0 if v == highest_held else comb(up_to[v], drawn)
                    highest_here = comb(up_to[v + 1], drawn) - lower
                    placed = hands.times(placed, joined if jokers else alone[v])
                    placed += hands.times(below[v], highest_here * joined)
                real += placed << hands.width * drawn
            total += hands.times(self._with_jokers(jokers), real & hands.mask)
        return total
