"""Cards that can no longer make a difference.

A card that is stuck in the hand counts only through what the scenario still needs. Hands that leave
the same need are one, and a kind that is not needed is a blank.
"""

from tabletop_calc._exact.deck.play.facts import Facts
from tabletop_calc._exact.deck.play.judge import Judge
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import ANY_KIND, ONE, Bag, Kinds, count, joined, mask_of
from tabletop_calc._games.deck.play.position import Position


class Surplus:
    """Each method gives a position of the same worth, and the kinds that differ from blanks."""

    def __init__(self, judge: Judge, facts: Facts) -> None:
        self._judge, self._facts, self._playout = judge, facts, facts.playout
        playout = facts.playout
        self._sought = playout.picked_from(Zone.DECK) | playout.picked_from(Zone.SEEN)
        self._first_with_need: dict[tuple[tuple[int, ...], Bag], Bag] = {}
        self._known: dict[tuple[Bag, Bag, int], tuple[Bag, Kinds]] = {}

    def without_unneeded(self, position: Position) -> tuple[Position, Kinds]:
        stuck = position.hand & self._facts.stuck_in_hand
        key = stuck, position.field & ~self._playout.mana.mortal, position.turn
        if key not in self._known:
            self._known[key] = self._stand_in(*key)
        held, telling = self._known[key]
        return position if held == stuck else position.plus(Zone.HAND, held - stuck), telling

    def without_spare_copies(self, position: Position) -> tuple[Position, Kinds]:
        telling, turns = ANY_KIND, self._playout.goal.last_turn - position.turn + 1
        for kind, mark in self._facts.rationed.items():
            spare = count(position.hand, kind) - turns + bool(position.numbers & mark)
            if spare > 0:
                position = position.plus(Zone.HAND, -(ONE[kind] * spare))
            if spare >= 0:
                telling &= ~mask_of([kind]) | self._sought | self._playout.remembered
        return position, telling if self._facts.ignores_discards else ANY_KIND

    def _stand_in(self, held: Bag, field: Bag, turn: int) -> tuple[Bag, Kinds]:
        """The first hand that was met with this need."""
        checks, slots = self._playout.goal.checks, joined(held, self._playout.cards.kinds, field)
        to_come = (each for when, check in checks.items() if when >= turn for each in check)
        need = tuple(self._judge.need(condition, slots) for condition in to_come)
        telling = self._judge.kinds_behind(need) | self._facts.named_by_effects
        return self._first_with_need.setdefault((need, field), held), telling
