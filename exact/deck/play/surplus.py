"""Cards that can no longer make a difference, in a game where nothing takes cards from the hand.

A card that cannot be played then stays for good, and counts only through what the scenario still
needs. Hands that leave the same need are one, and a kind that is not needed is a blank.
"""

from functools import partial

from tabletop_calc._exact.deck.play.facts import Facts
from tabletop_calc._exact.deck.play.judge import Judge
from tabletop_calc._games.deck.play import pile as piles
from tabletop_calc._games.deck.play.bags import Bag, Kinds, blanked, mask_of
from tabletop_calc._games.deck.play.machine import State


class Surplus:
    def __init__(self, judge: Judge, facts: Facts) -> None:
        self._judge, self._facts = judge, facts
        self._playable = mask_of(facts.playout.playable)
        self._first_with_need: dict[tuple[tuple[int, ...], Bag], Bag] = {}
        self._known: dict[tuple[Bag, Bag, int], tuple[Bag, Kinds]] = {}

    def without(self, state: State) -> State:
        """A state that is worth the same. No card may be under way."""
        playable = state.hand & self._playable
        key = state.hand - playable, state.field, state.turn
        if key not in self._known:
            self._known[key] = self._stand_in(*key)
        held, telling = self._known[key]
        pile = state.pile
        # Where cards are lost unseen, even a useless card can tell which those were.
        if not self._facts.loses_cards_unseen:
            pile = piles.relabelled(pile, partial(blanked, but=telling))
        return state._replace(hand=playable + held, pile=pile)

    def _stand_in(self, held: Bag, field: Bag, turn: int) -> tuple[Bag, Kinds]:
        """The first hand that was met with this need, and the kinds that differ from blanks."""
        checks = self._facts.playout.checks
        to_come = (each for when, check in checks.items() if when >= turn for each in check)
        need = tuple(self._judge.need(condition, held + field) for condition in to_come)
        telling = self._judge.kinds_behind(need) | self._facts.named_by_effects
        return self._first_with_need.setdefault((need, field), held), telling
