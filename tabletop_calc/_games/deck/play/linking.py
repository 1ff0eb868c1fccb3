"""What it changes to move one card: the options of every step that moves cards.

They come last, since they depend on all the steps. A count that nothing looks at is not kept, so
that more states are equal.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from tabletop_calc._games.deck.language.conditions import NEVER
from tabletop_calc._games.deck.language.effects import Measure, Way, parts_in
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Change,
    Count,
    Zone,
    count_of,
    greatest,
    less,
    times,
    unless,
)
from tabletop_calc._games.deck.play.bags import EMPTY, Kinds, count, has, kinds_in, mask_of
from tabletop_calc._games.deck.play.combat import Combat
from tabletop_calc._games.deck.play.goal import Goal
from tabletop_calc._games.deck.play.mana import ManaSources
from tabletop_calc._games.deck.play.meaning import About
from tabletop_calc._games.deck.play.scripts import Scripts
from tabletop_calc._games.deck.play.steps import Op, Option, Step, reachable
from tabletop_calc._games.deck.play.uses import Uses, picked_from


class _Move(NamedTuple):
    """All of a step that its options depend on. It is only started with `least` cards there."""

    source: Zone
    target: Zone
    kinds: Kinds
    spared: Kinds
    event: Way | None
    tapped: bool
    attacking: bool
    says: str
    least: int


class Linker:
    """`busy` kinds have a use for being untapped that is neither mana nor an attack."""

    def __init__(
        self, scripts: Scripts, goal: Goal, uses: Uses, combat: Combat, checks: list[Step]
    ) -> None:
        self._creatures, self._events = scripts.creatures, scripts.events
        self._cards, self._free, self._combat = scripts.creatures.cards, uses.free, combat
        makes = {kind: text.makes for kind, text in self._cards.texts.items() if text.makes}
        self.busy, attackers = uses.taken_from(Zone.UNTAPPED), mask_of(combat.attackers)
        mortal = picked_from(Zone.FIELD, [*uses.steps(), *checks])
        self.mana = ManaSources(makes, scripts.palette, self.busy | attackers, mortal)
        self.tappable = self.mana.makers | self.busy | attackers
        self.remembered = self._looked_at_in_discard(goal) | uses.taken_from(Zone.DISCARD)

    def link(self, starts: Iterable[Step]) -> None:
        options, steps = cache(self._options), reachable(starts)
        repeats = {step.next for step in steps if step.is_repeated}
        for step in steps:
            has_zone = (step.source, step.target) != (Zone.NOWHERE, Zone.NOWHERE)
            if step.op in (Op.DO, Op.CHOOSE) and has_zone:
                # A cost that cannot be paid in full is seen at its first card.
                least = step.cards if step.is_cost and step not in repeats else 1
                traits = (getattr(step, name) for name in _Move._fields[:-1])
                step.options = options(_Move._make([*traits, least]))
            if each := step.each:
                more = (
                    o._replace(needs=o.needs + each.needs, changes=o.changes + each.changes)
                    for o in step.options
                )
                step.options = (*more, *step.last)

    def _looked_at_in_discard(self, goal: Goal) -> Kinds:
        cards = self._cards
        kinds = cards.slots.kinds_of([*goal.conditions, *cards.tests], [Zone.DISCARD])
        for kind, text in cards.texts.items():
            kinds |= mask_of([kind] * any(e.listens_in == "discard" for e in text.effects))
            for each in parts_in(text, Measure):
                if (each.word, each.name) == ("count", "discard"):
                    kinds |= self._creatures.kinds(each.which, About(kind))
        return kinds

    def _options(self, move: _Move) -> tuple[Option, ...]:
        enough = (less(Count(move.source, move.kinds), move.least - 1),)
        is_counted = move.least > 1 and move.source is not Zone.UNTAPPED
        options = []
        for kind in self._creatures.each(move.kinds):
            heard = tuple(c for way in _events_of(move) for c in self._events.heard(way, kind))
            spare = less(
                count_of(
                    Zone.FIELD
                    if move.target is Zone.UNTAPPED or move.source is Zone.UNTAPPED
                    else move.source,
                    kind,
                ),
                1,
            )
            needs = (spare,) * has(move.spared, kind) + enough * is_counted
            for way in self._ways_to_take(move, kind):
                changes = *heard, *way.changes, *self._coming(move, kind)
                says = *way.says, move.says
                options.append(Option(way.needs + needs, changes, kind, move.source, says=says))
        return tuple(options)

    def _ways_to_take(self, move: _Move, kind: int) -> Iterator[Option]:
        creatures, source = self._creatures, move.source
        there, gone = (count_of(source, kind),), (Change(source, kind, -1),)
        rested = creatures.state("rested", kind)
        if move.target is Zone.UNTAPPED:
            yield from self._ways_to_untap(kind) if has(self.tappable, kind) else ()
        elif source is Zone.FIELD:
            yield from self._ways_to_leave(kind)
        elif source is Zone.UNTAPPED and rested:  # A sick card has no other use for being untapped.
            yield Option((rested,), tuple(creatures.adding("rested", kind, -1)))
            yield Option((*there, unless(rested)), gone)
        else:
            yield Option(there * (source <= Zone.DECK), gone * (source < Zone.DECK))

    def _ways_to_untap(self, kind: int) -> Iterator[Option]:
        creatures, there = self._creatures, count_of(Zone.FIELD, kind)
        sick, rested = creatures.state("sick", kind), creatures.state("rested", kind)
        tapped = less(less(there, sick), count_of(Zone.UNTAPPED, kind))
        yield Option((there, tapped), (Change(Zone.UNTAPPED, kind, 1),))
        if sick:
            yield Option((sick, less(sick, rested)), tuple(creatures.adding("rested", kind, 1)))

    def _ways_to_leave(self, kind: int) -> Iterator[Option]:
        """A thrifty player gives up a tapped card if there is one, and else taps it first."""
        creatures, there = self._creatures, count_of(Zone.FIELD, kind)
        gone = *creatures.leaving(kind, False), Change(Zone.FIELD, kind, -1)
        untapped, is_thrifty = count_of(Zone.UNTAPPED, kind), self.mana.palette.is_thrifty
        rested, is_tappable = creatures.state("rested", kind), has(self.tappable, kind)
        spent = less(there, untapped)
        if rested:
            woken = creatures.adding("rested", kind, -1)
            yield Option((rested,), (*creatures.leaving(kind, True), *woken, gone[-1]))
        yield Option((there, less(spent, rested))[: 1 + (is_tappable or rested != 0)], gone)
        needs: tuple[Amount, ...] = untapped, *[unless(spent)] * is_thrifty
        for mana in ((is_thrifty and self.mana.sure.get(kind)) or [EMPTY]) * is_tappable:
            made = (Change(Zone.MANA, colour, count(mana, colour)) for colour in kinds_in(mana))
            changes = *made, Change(Zone.UNTAPPED, kind, -1), *gone
            yield Option(needs, changes, says=("tap for mana",) * bool(mana))

    def _coming(self, move: _Move, kind: int) -> Iterator[Change]:
        target, creatures = move.target, self._creatures
        if move.source is Zone.FIELD and has(creatures.having("token"), kind):
            return
        if target in (Zone.DISCARD, Zone.NOWHERE) and move.source is Zone.FIELD:
            target = Zone.OUTSIDE if has(creatures.having("commander"), kind) else target
        if target is Zone.FIELD:
            yield from self._combat.joining(kind) if move.attacking else self._entering(move, kind)
        if target is Zone.STACK and kind in self._free:
            yield Change(Zone.DUE, self._free[kind], 1)
        is_kept = target is not Zone.DISCARD or has(self.remembered, kind)
        if target < Zone.DECK and target is not Zone.UNTAPPED and is_kept:
            yield Change(target, kind, 1)

    def _entering(self, move: _Move, kind: int) -> Iterator[Change]:
        creatures, text = self._creatures, self._cards.texts.get(kind)
        tests = [test or NEVER for test in (text.untapped_if if text else ())]
        by_itself = 0 if move.tapped or NEVER in tests else times(1, *tests)
        is_untapped = greatest(by_itself, creatures.copies_with("untapped", kind, 1))
        if creatures.sickens(kind):
            yield from creatures.arriving(kind, is_untapped)
        elif has(self.tappable, kind) and is_untapped != 0:
            yield Change(Zone.UNTAPPED, kind, is_untapped)


def _events_of(move: _Move) -> list[Way]:
    leaves, is_discarded = move.source is Zone.FIELD, move.target is Zone.DISCARD
    happens = {
        Way.ON_ENTER: move.target is Zone.FIELD,
        Way.ON_DISCARD: is_discarded,
        Way.ON_DIE: leaves and is_discarded,
        Way.ON_LEAVE: leaves,
    }
    return [*filter(happens.get, happens), *filter(None, [move.event])]
