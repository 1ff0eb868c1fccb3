"""Mechanics and games in icepool, written as one of its users would. Prints the fractions."""

import json
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import cache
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


def risk() -> Any:
    @cache
    def losses(attackers: int, defenders: int) -> Any:
        pairs = min(attackers, defenders)
        won = _best(attackers, pairs).sort_pair(">", _best(defenders, pairs)).size()
        return won.map(lambda n: (pairs - n, n))

    return _battle(30, 30, lambda a, b: losses(min(a, 3), min(b, 2)))


def attrition() -> Any:
    @icepool.multiset_function  # type: ignore[untyped-decorator]
    def losses(x: Any, y: Any) -> Any:
        return x.sort_pair("<", y).size(), x.sort_pair(">", y).size()

    return _battle(6, 5, lambda a, b: losses(_best(a, min(a, b)), _best(b, min(a, b))))


def _best(dice: int, kept: int) -> Any:
    """In icepool 2.1, `sort_pair` miscounts where its second pool is the larger."""
    return icepool.d6.pool(dice).highest(kept)


def _battle(attackers: int, defenders: int, losses: Callable[[int, int], Any]) -> Any:
    """By recursion, which is many times as fast here as `map` with `repeat="inf"`."""

    @cache
    def wins(a: int, b: int) -> Any:
        def after(x: int, y: int) -> Any:
            return wins(a - x, b - y) if x or y else icepool.Reroll

        return losses(a, b).map(after, star=True).simplify() if a and b else icepool.Die([not b])

    return wins(attackers, defenders)


def duel() -> Any:
    def strike(bonus: int, armour: int, dice: int, faces: int, plus: int) -> Any:
        def damage(roll: int) -> Any:
            misses = roll == 1 or (roll < 20 and roll + bonus < armour)
            return 0 if misses else (dice * (1 + (roll == 20))) @ icepool.d(faces) + plus

        return icepool.d20.map(damage)

    ours, theirs = strike(5, 11, 1, 8, 3), strike(6, 18, 2, 8, 4)

    @cache
    def wins(fighter: int, ogre: int) -> Any:
        def after(dealt: int, taken: int) -> Any:
            if dealt >= ogre or taken >= fighter:
                return dealt >= ogre
            return wins(fighter - taken, ogre - dealt) if dealt or taken else icepool.Reroll

        return icepool.map(after, ours, theirs).simplify()

    return wins(28, 59)


def l5r() -> Any:
    return icepool.d10.explode(depth=9).highest(10, 5)


class Cancelling(icepool.MultisetEvaluator):  # type: ignore[misc]
    """The state is our dice that are left so far, up to 2, or -1 once one of theirs is."""

    def initial_state(self, order: Any, *_: Any) -> int:
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return 0

    def next_state(self, left: int, _order: Any, _face: int, ours: int, theirs: int) -> int:
        return left if left in (-1, 2) else -1 if theirs > ours else min(2, left + ours - theirs)


def mixed_dice() -> Any:
    pool = icepool.Pool({icepool.d(faces): 2 for faces in (12, 10, 8, 6, 4)})
    return Cancelling().evaluate(pool, pool) > 0


def arrays() -> Any:
    scores = icepool.d6.highest(4, 3).pool(6)
    return scores.sort_pair("<", scores).size() == 0


class BestSet(icepool.MultisetEvaluator):  # type: ignore[misc]
    def initial_state(self, order: Any, *_: Any) -> tuple[int, int, int]:
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        return 0, 0, 0

    def next_state(self, state: Any, _order: Any, face: int, count: int) -> tuple[int, int, int]:
        length, straight = (state[1] + 1, state[2] + face) if count else (0, 0)
        return max(state[0], face * count, straight * (length > 2)), length, straight

    def final_outcome(self, state: Any, *_: Any) -> Any:
        return state[0]


def best_set() -> Any:
    return BestSet().evaluate(icepool.d10.pool(10))


def draft() -> Any:
    taken = tuple(int(rank in (1, 8, 9, 16, 17, 24)) for rank in range(24, 0, -1))
    return icepool.d6.highest(4, 3).pool(24)[taken].sum()


if __name__ == "__main__":
    die = globals()[sys.argv[1]]()
    found = (Fraction(n, die.denominator()) for value, n in die.items() if value is not False)
    print(json.dumps(list(map(str, found))))
