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
    total,
    unless,
)
from tabletop_calc._games.deck.play.bags import EMPTY, Kinds, count, has, kinds_in, mask_of
from tabletop_calc._games.deck.play.combat import Combat
from tabletop_calc._games.deck.play.goal import Goal
from tabletop_calc._games.deck.play.mana import ManaSources
from tabletop_calc._games.deck.play.meaning import One, of_kind
from tabletop_calc._games.deck.play.scripts import Scripts
from tabletop_calc._games.deck.play.steps import Op, Option, Step, reachable
from tabletop_calc._games.deck.play.uses import Uses, picked_from


class _Move(NamedTuple):
    """All of a step that its options depend on. It is only started with `least` cards there."""

    source: Zone
    target: Zone
    kinds: Kinds
    spared: Kinds
    one: One | None
    wearing: int | None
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
        self.tappable = self.mana.makers | self.busy | attackers | self._creatures.kept["hastened"]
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
                    kinds |= self._creatures.kinds(each.which, of_kind(kind))
        return kinds

    def _options(self, move: _Move) -> tuple[Option, ...]:
        enough = (less(Count(move.source, move.kinds), move.least - 1),)
        is_counted = move.least > 1 and move.source is not Zone.UNTAPPED
        options = []
        for kind in self._creatures.each(move.kinds):
            card = One(kind, move.source)
            heard = tuple(c for way in _events_of(move) for c in self._events.heard(way, card))
            spare = (less(self._candidates(move, kind), 1),) if has(move.spared, kind) else ()
            worn = () if move.wearing is None else (self._creatures.attached(move.wearing, kind),)
            for way in self._ways_to_take(move, kind):
                needs = way.needs + spare + worn + enough * is_counted
                changes = *heard, *way.changes, *self._coming(move, kind)
                options.append(
                    Option(needs, changes, kind, move.source, says=(*way.says, move.says))
                )
        return tuple(options)

    def _candidates(self, move: _Move, kind: int) -> Amount:
        untapped = total(count_of(Zone.UNTAPPED, kind), self._creatures.state("rested", kind))
        if move.target is Zone.UNTAPPED:
            return less(count_of(Zone.FIELD, kind), untapped)
        return untapped if move.source is Zone.UNTAPPED else count_of(move.source, kind)

    def _ways_to_take(self, move: _Move, kind: int) -> Iterator[Option]:
        creatures, source = self._creatures, move.source
        there, gone = (count_of(source, kind),), (Change(source, kind, -1),)
        rested = creatures.state("rested", kind)
        if move.target is Zone.UNTAPPED:
            yield from self._ways_to_untap(kind, move.one) if has(self.tappable, kind) else ()
        elif source is Zone.FIELD:
            yield from self._ways_to_leave(kind, move.one)
        elif source is Zone.UNTAPPED and rested:  # A sick card has no other use for being untapped.
            sick = Option((rested,), tuple(creatures.adding("rested", kind, -1)))
            ways = [sick, Option(there, gone)]
            yield from _first_of(ways if not move.one or move.one.is_new else ways[::-1])
        else:
            yield Option(there * (source <= Zone.DECK), gone * (source < Zone.DECK))

    def _ways_to_untap(self, kind: int, one: One | None) -> Iterator[Option]:
        creatures, there = self._creatures, count_of(Zone.FIELD, kind)
        sick, rested = creatures.state("sick", kind), creatures.state("rested", kind)
        tapped = less(less(there, sick), count_of(Zone.UNTAPPED, kind))
        if not (sick and one and one.is_new):
            yield Option((there, tapped), (Change(Zone.UNTAPPED, kind, 1),))
        if sick and not (one and one.is_tapped):
            yield Option((sick, less(sick, rested)), tuple(creatures.adding("rested", kind, 1)))

    def _ways_to_leave(self, kind: int, one: One | None) -> list[Option]:
        """A thrifty player gives up a tapped card if there is one, and else taps it first."""
        creatures, there = self._creatures, count_of(Zone.FIELD, kind)
        sick, rested = creatures.state("sick", kind), creatures.state("rested", kind)
        untapped, is_tappable = count_of(Zone.UNTAPPED, kind), has(self.tappable, kind)
        spent = less(less(there, untapped), sick or rested)
        is_named = creatures.is_single(kind) or (one is not None and not one.is_new)

        def way(needs: tuple[Amount, ...], is_sick: bool, *changes: Change) -> Option:
            last = *creatures.remembering(kind, is_sick), *creatures.leaving(kind, is_sick)
            attack = self._combat.joining(kind, -1) if is_named and not is_sick else ()
            return Option(needs, (*last, *attack, *changes, Change(Zone.FIELD, kind, -1)))

        new = [way((rested,), True, *creatures.adding("rested", kind, -1))] if rested else []
        new += [way((sick, less(sick, rested)), True)] if sick else []
        tapped = way((there, spent) if is_tappable or rested else (there,), False)
        fresh, is_thrifty = list[Option](), self.mana.palette.is_thrifty
        for mana in ((is_thrifty and self.mana.sure.get(kind)) or [EMPTY]) * is_tappable:
            made = (Change(Zone.MANA, colour, count(mana, colour)) for colour in kinds_in(mana))
            option = way((untapped,), False, *made, Change(Zone.UNTAPPED, kind, -1))
            fresh.append(option._replace(says=("tap for mana",) * bool(mana)))
        if one and one.is_new and not creatures.sickens(kind):
            return [*fresh, *_unless(untapped if fresh else 0, [tapped])]
        settled = [tapped, *_unless(spent if is_thrifty or one else 0, fresh)]
        if one and one.is_new:
            return [*_first_of(new), *_unless(sick or rested, settled)]
        return [*_unless(less(there, sick or rested) if one else 0, new), *settled]

    def _coming(self, move: _Move, kind: int) -> Iterator[Change]:
        target, creatures = move.target, self._creatures
        if move.source is Zone.FIELD and has(creatures.having("token"), kind):
            return
        if target in (Zone.DISCARD, Zone.NOWHERE) and move.source is Zone.FIELD:
            target = Zone.OUTSIDE if has(creatures.having("commander"), kind) else target
        if target is Zone.FIELD:
            yield from (
                self._combat.joining(kind, 1) if move.attacking else self._entering(move, kind)
            )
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


def _unless(amount: Amount, ways: list[Option]) -> list[Option]:
    barred = (unless(amount),) if amount != 0 else ()
    return [way._replace(needs=way.needs + barred) for way in ways]


def _first_of(ways: list[Option]) -> list[Option]:
    """Each is allowed only where the last need of the one before it fails."""
    return ways[:1] + (_unless(ways[0].needs[-1], _first_of(ways[1:])) if ways[1:] else [])


def _events_of(move: _Move) -> list[Way]:
    leaves, is_discarded = move.source is Zone.FIELD, move.target is Zone.DISCARD
    happens = {
        Way.ON_ENTER: move.target is Zone.FIELD,
        Way.ON_DISCARD: is_discarded,
        Way.ON_DIE: leaves and is_discarded,
        Way.ON_LEAVE: leaves,
    }
    return [*filter(happens.get, happens), *filter(None, [move.event])]
