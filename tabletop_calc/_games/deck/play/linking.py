"""What it changes to move one card: the options of every step that moves cards.

They come last, since they depend on all the steps. A count that nothing looks at is not kept, so
that more states are equal.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from tabletop_calc._games.deck.language.conditions import NEVER
from tabletop_calc._games.deck.language.effects import Way
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Change,
    Count,
    Zone,
    count_of,
    times,
    total,
    unless,
)
from tabletop_calc._games.deck.play.bags import Bag, Kinds, count, has, kinds_in
from tabletop_calc._games.deck.play.cards import Cards
from tabletop_calc._games.deck.play.goal import Goal
from tabletop_calc._games.deck.play.mana import ManaSources, Palette
from tabletop_calc._games.deck.play.steps import Op, Option, Step, reachable
from tabletop_calc._games.deck.play.uses import Uses, picked_from

_EVENTS = {Zone.FIELD: Way.ON_ENTER, Zone.DISCARD: Way.ON_DISCARD}


class Linker:
    def __init__(self, cards: Cards, goal: Goal, uses: Uses, palette: Palette) -> None:
        self._cards, self._listeners = cards, uses.listeners
        makes = {kind: text.makes for kind, text in cards.texts.items() if text.makes}
        busy, mortal = uses.taken_from(Zone.UNTAPPED), picked_from(Zone.FIELD, uses.steps())
        self.mana = ManaSources(makes, palette, busy, mortal)
        self.tappable = self.mana.makers | busy
        looked_at = cards.slots.kinds_of([*goal.conditions, *cards.tests], [Zone.DISCARD])
        self.remembered = looked_at | uses.taken_from(Zone.DISCARD)

    def link(self, starts: Iterable[Step]) -> None:
        options, steps = cache(self._options), reachable(starts)
        repeats = {step.next for step in steps if step.is_repeated}
        for step in steps:
            has_zone = (step.source, step.target) != (Zone.NOWHERE, Zone.NOWHERE)
            if step.op in (Op.DO, Op.CHOOSE) and has_zone and not step.options:
                # A cost that cannot be paid in full is seen at its first card.
                least = step.cards if step.is_cost and step not in repeats else 1
                how = step.source, step.target, step.kinds, step.tapped, step.says
                step.options = options(*how, least)

    def _options(
        self, source: Zone, target: Zone, kinds: Kinds, tapped: bool, says: str, least: int
    ) -> tuple[Option, ...]:
        enough = (total(Count(source, kinds), 1 - least),) * (least > 1)
        return tuple(
            Option(
                (*leaving.needs, *enough),
                (*self._heard(target, kind), *leaving.changes, *self._coming(target, kind, tapped)),
                kind,
                source,
                says=(*leaving.says, says),
            )
            for kind in range(self._cards.kinds)
            if has(kinds, kind)
            for leaving in self._leavings(source, kind)
        )

    def _heard(self, target: Zone, kind: int) -> Iterator[Change]:
        for event, cards, change in self._listeners:
            if event is _EVENTS.get(target) and has(cards, kind):
                yield change

    def _leavings(self, source: Zone, kind: int) -> Iterator[Option]:
        """A thrifty player gives up a tapped card if there is one, and else taps it first."""
        there = (count_of(source, kind),) * (source <= Zone.DECK)
        gone = (Change(source, kind, -1),) * (source < Zone.DECK)
        if source is not Zone.FIELD or not has(self.tappable, kind):
            yield Option(there, gone)
            return
        untapped, is_thrifty = count_of(Zone.UNTAPPED, kind), self.mana.palette.is_thrifty
        tapped = total(*there, times(-1, untapped))
        yield Option((*there, tapped), gone)
        needs: tuple[Amount, ...] = untapped, *[unless(tapped)] * is_thrifty
        for mana in (is_thrifty and self.mana.sure.get(kind)) or [Bag(0)]:
            made = (Change(Zone.MANA, colour, count(mana, colour)) for colour in kinds_in(mana))
            changes = *made, Change(Zone.UNTAPPED, kind, -1), *gone
            yield Option(needs, changes, says=("tap for mana",) * bool(mana))

    def _coming(self, target: Zone, kind: int, tapped: bool) -> Iterator[Change]:
        text = self._cards.texts.get(kind)
        tests = [test or NEVER for test in (text.untapped_if if text else ())]
        if target is Zone.FIELD and has(self.tappable, kind) and not (tapped or NEVER in tests):
            yield Change(Zone.UNTAPPED, kind, times(1, *tests))
        if target < Zone.DECK and (target is not Zone.DISCARD or has(self.remembered, kind)):
            yield Change(target, kind, 1)
