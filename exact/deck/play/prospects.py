"""What the rest of the last turn can still do with the deck."""

from typing import NamedTuple

from tabletop_calc._exact.deck.play.facts import Facts
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import (
    ANY_KIND,
    BLANKS,
    NO_KINDS,
    Bag,
    Kinds,
    count,
    has,
    kinds_in,
    mask_of,
)
from tabletop_calc._games.deck.play.position import Position
from tabletop_calc._games.deck.play.steps import Op, Step

_ELSEWHERE = Zone.FIELD, Zone.DISCARD, Zone.OUTSIDE


class Prospect(NamedTuple):
    """Of a turn that draws and digs no more.

    Only the cards of `telling` still differ from blanks, and `findable` ones can be searched for.
    """

    telling: Kinds
    findable: Kinds


class Prospects:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._playout = facts, facts.playout
        self._users = mask_of(use.kind for use in self._playout.uses)
        self._finders = mask_of(
            use.kind
            for use, script in zip(self._playout.uses, facts.scripts, strict=True)
            if any(step.touches_deck for step in script)
        )
        self._known: dict[object, Prospect | None] = {}

    def of(self, position: Position) -> Prospect | None:
        """None before the last turn, and wherever the order of the deck may still matter."""
        if position.turn < self._playout.goal.last_turn:
            return None
        elsewhere = position.field + position.discard + position.outside
        held, others = (kinds_in(cards & self._users) for cards in (position.hand, elsewhere))
        key = position.step, position.numbers, held, others, bool(position.due)
        if key not in self._known:
            triggered = ANY_KIND if position.due else NO_KINDS
            self._known[key] = self._work_out(*key[:2], mask_of(held), mask_of(others) | triggered)
        return self._known[key]

    def takes_left(self, position: Position) -> tuple[int, Kinds] | None:
        """At a search: the most cards that are still taken, and the kinds that later searches find.

        None unless searches of the cards in hand are all that is left to touch the deck.
        """
        step, playout = position.step, self._playout
        if not self._facts.plays_from_hand_alone or step.after_action is None:
            return None
        later = self.of(position.at(step.after_action))
        if later is None or (later.findable | step.kinds) & self._finders:
            return None
        takes = _searched(playout.script(step))
        for use, script in zip(playout.uses, self._facts.scripts, strict=True):
            takes += count(position.hand, use.kind) * _searched(script)
        return takes, later.findable

    def _work_out(self, start: Step, marks: Bag, held: Kinds, others: Kinds) -> Prospect | None:
        """Cards that may come into view bring their own uses, until nothing new is found."""
        playout = self._playout
        telling = playout.cards.slots.kinds_of(
            [*playout.goal.checks[playout.goal.last_turn], *playout.cards.tests]
        )
        telling |= mask_of([BLANKS]) | playout.mana.makers
        steps, findable = playout.script(start), NO_KINDS
        waiting = [n for n, use in enumerate(playout.uses) if not marks & use.barred_by]
        while True:
            for step in steps:
                if step.touches_deck and not _is_part_of_a_search(step):
                    return None
                findable |= step.kinds if step.source is Zone.DECK else NO_KINDS
                telling |= NO_KINDS if step.kinds == ANY_KIND else step.kinds
                if step.source not in (Zone.HAND, Zone.FIELD, Zone.UNTAPPED):
                    held |= step.kinds if step.target is Zone.HAND else NO_KINDS
                    others |= step.kinds if step.target in _ELSEWHERE else NO_KINDS
            uses = playout.uses
            live = [
                n
                for n in waiting
                if has(held if uses[n].zone is Zone.HAND else held | others, uses[n].kind)
            ]
            if not live:
                return Prospect(telling, findable)
            waiting = [number for number in waiting if number not in live]
            telling |= mask_of(uses[number].kind for number in live)
            steps = [step for number in live for step in self._facts.scripts[number]]


def _is_part_of_a_search(step: Step) -> bool:
    return step.action is not None and step.action.word == "search" and step.target is not Zone.TOP


def _searched(script: list[Step]) -> int:
    return sum(step.op is Op.CHOOSE and step.source is Zone.DECK for step in script)
