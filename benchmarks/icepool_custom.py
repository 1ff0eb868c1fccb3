"""Three mechanics in icepool, written as one of its users would. Prints the fractions."""

import json
import sys
from fractions import Fraction
from typing import Any

import icepool

DECK = icepool.Deck(range(2, 15), times=4)


def best_dice() -> Any:
    return icepool.d20.highest(100, 50)


def shape_of_a_hand() -> Any:
    @icepool.multiset_function  # type: ignore[untyped-decorator]
    def measures(hand: Any) -> Any:
        return hand.largest_straight(), hand.largest_count(), hand.sum()

    return measures(DECK.deal(13)).map(lambda run, group, total: run * group + total)


def four_hands() -> Any:
    @icepool.multiset_function  # type: ignore[untyped-decorator]
    def tops(hands: Any) -> Any:
        return tuple(hands[seat].highest(1).sum() for seat in range(4))

    return tops(DECK.deal((3, 2, 2, 2))).map(lambda own, *others: own > max(others), star=True)


if __name__ == "__main__":
    die = globals()[sys.argv[1]]()
    found = (Fraction(n, die.denominator()) for value, n in die.items() if value is not False)
    print(json.dumps(list(map(str, found))))
