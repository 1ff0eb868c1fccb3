"""The `advantage` table in icepool, written as one of its users would. Prints the fractions."""

import json
import sys
from fractions import Fraction
from typing import Any

import icepool

from tabletop_calc._games.soleil_noir.cards import ACE, read_combinations
from tabletop_calc._games.soleil_noir.draw import DIFFICULTIES

JOKER, SPECIAL, OTHER = (-1, 0), 0, 1


class Advantage(icepool.MultisetEvaluator):  # type: ignore[misc]
    """Goes up the values. `plain` is the best group without the suit, `joined` the best with it."""

    def initial_state(self, order: Any, *_: Any) -> Any:
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        return 0, 0, False, (0, 0), (0, 0)

    def next_state(self, state: Any, order: Any, outcome: Any, count: int) -> Any:
        jokers, suited, suit_is_here, plain, joined = state
        value, kind = outcome
        if outcome == JOKER:
            return count, suited, False, plain, joined
        if kind == SPECIAL:
            return jokers, suited + count, count > 0, plain, joined
        if suit_is_here:
            joined = (count, value)
        elif jokers:
            joined = max(joined, (count, value))
        return jokers, suited, False, max(plain, (count, value)), joined

    def final_outcome(self, state: Any, *_: Any) -> Any:
        jokers, suited, _here, plain, joined = state
        size, value = max(plain, (joined[0] + suited, joined[1]))
        return size + jokers, value


def main(largest: int) -> None:
    cards = {
        (value, kind): 3 if kind else 1 for value in range(ACE + 1) for kind in (SPECIAL, OTHER)
    }
    deck, evaluator, cells = icepool.Deck({JOKER: 2, **cards}), Advantage(), []
    for size in range(1, largest + 1):
        scores = evaluator.evaluate(deck.deal(size))
        for difficulty in read_combinations(DIFFICULTIES):
            ways = sum(count for score, count in scores.items() if tuple(score) >= difficulty)
            cells.append(str(Fraction(ways, scores.denominator())))
    print(json.dumps(cells))


if __name__ == "__main__":
    main(int(sys.argv[1]))
