"""The ways to use cards: what each needs, what it costs the turn, and what makes a trigger due."""

from collections.abc import Hashable, Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import Effect, Way
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Change,
    Changes,
    Copy,
    Zone,
    count_of,
    unless,
)
from tabletop_calc._games.deck.play.bags import ANY_KIND, MAX_KINDS, NO_KINDS, Kinds, mask_of
from tabletop_calc._games.deck.play.cards import Cards
from tabletop_calc._games.deck.play.mana import ManaSources
from tabletop_calc._games.deck.play.registers import Registers
from tabletop_calc._games.deck.play.scripts import Scripts
from tabletop_calc._games.deck.play.slots import mentioned_by, trends_of
from tabletop_calc._games.deck.play.steps import Option, Step, reachable
from tabletop_calc._inputs.errors import LimitError

_WAYS = {
    Way.FROM_HAND: (Zone.HAND, "play"),
    Way.FROM_FIELD: (Zone.UNTAPPED, "use"),
    Way.FROM_DISCARD: (Zone.DISCARD, "use from the discard pile"),
    Way.FROM_OUTSIDE: (Zone.OUTSIDE, "play from outside"),
    Way.ON_ENTER: (Zone.DUE, "trigger on entering"),
    Way.ON_DISCARD: (Zone.DUE, "trigger on being discarded"),
    Way.ON_UPKEEP: (Zone.DUE, "trigger in the upkeep"),
}
_PLAYED, _DREW, _NO_DRAWS = range(3)
"""Marks of what has happened in a turn. The others are the labels of `once`."""


class Use(NamedTuple):
    """One way to use a card from that `zone`. With no `effect`, it is only tapped for mana.

    The use sets the registers of its `marks`, and any of `barred_by` that is set forbids it.
    """

    zone: Zone
    option: Option
    start: Step
    effect: Effect[Condition] | None = None
    barred_by: Kinds = NO_KINDS
    marks: Kinds = NO_KINDS

    @property
    def kind(self) -> int:
        return self.option.kind

    @property
    def triggers(self) -> list[int]:
        """The kinds of DUE that it answers."""
        taken = (each for each in self.option.changes if isinstance(each, Change))
        return [each.kind for each in taken if each.zone is Zone.DUE]

    @property
    def is_once(self) -> bool:
        return bool(self.barred_by & self.marks)

    @property
    def is_forced(self) -> bool:
        return self.effect is not None and self.effect.must


class Listener(NamedTuple):
    """The `change` is made at that event, if it befalls one of the `cards`."""

    event: Way
    cards: Kinds
    change: Change


class Uses:
    """Each trigger is a kind of DUE, whose count its listener raises. `forced` are such kinds."""

    def __init__(self, cards: Cards, scripts: Scripts, registers: Registers) -> None:
        self.listeners, self.forced = list[Listener](), NO_KINDS
        self._cards, self._scripts, self._registers = cards, scripts, registers
        effects = [(kind, each) for kind, text in cards.texts.items() for each in text.effects]
        rivalries = [each for pair in effects for each in _rivalries(*pair)]
        self._barring = {mark for mark, _ in rivalries} & {own for _, own in rivalries}
        self._has_triggers = any(effect.way.is_trigger for _, effect in effects)
        self._uses = [self._use(*pair) for pair in effects]

    def listed(self) -> list[Use]:
        return sorted(self._uses, key=lambda use: use.is_forced)

    def steps(self) -> list[Step]:
        return reachable((use.start for use in self._uses), but=[self._scripts.resume])

    def taken_from(self, zone: Zone) -> Kinds:
        """The kinds that are used from the zone, or that some step may take from it."""
        used = mask_of(use.kind for use in self._uses if use.zone is zone)
        return used | picked_from(zone, self.steps())

    def add_early_taps(self, mana: ManaSources) -> None:
        """A thrifty player taps for mana only to pay, unless that mana may be gone by then."""
        for kind, text in self._cards.texts.items():
            for made, test in text.makes:
                if not mana.palette.is_thrifty or (test and not self._lasts(kind, test, mana)):
                    start = self._scripts.adding(made, self._scripts.resume)
                    needs: tuple[Amount, ...] = (
                        count_of(Zone.UNTAPPED, kind),
                        *([test] if test else []),
                    )
                    tap = (Change(Zone.UNTAPPED, kind, -1),)
                    option = Option(needs, tap, kind, Zone.UNTAPPED, start, ("tap for mana",))
                    self._uses.append(Use(Zone.UNTAPPED, option, start))

    def _lasts(self, kind: int, test: Condition, mana: ManaSources) -> bool:
        """Whether the card stays, and nothing can turn the test false once it holds."""
        slots = self._cards.slots
        may_go = mana.mortal & (slots.kinds_of([test]) | mask_of([kind]))
        elsewhere = slots.kinds_among(mentioned_by([test]), [Zone.HAND, Zone.DISCARD])
        return not (may_go or elsewhere or trends_of([test]).harms)

    def _use(self, kind: int, effect: Effect[Condition]) -> Use:
        zone, says = _WAYS[effect.way]
        zone = Zone.FIELD if effect.no_tap else zone
        token = self._listen(kind, effect) if zone is Zone.DUE else kind
        rivalries = list(_rivalries(kind, effect))
        marks = [m for m in (_PLAYED, *(own for _, own in rivalries)) if m in self._barring]
        barred = self._registers.count(mark for mark, _ in rivalries if mark in self._barring)
        needs = count_of(zone, token), *[unless(barred)] * bool(barred.kinds), *effect.needs
        changes: Changes = (
            *[Change(zone, token, -1)] * (zone is not Zone.FIELD),
            *[Copy(Zone.DUE, ANY_KIND)] * (self._has_triggers and zone is not Zone.DUE),
            *(self._registers.set(mark, 1) for mark in dict.fromkeys(marks)),
        )
        start = self._scripts.of_effect(effect, kind)
        source = Zone.NOWHERE if zone in (Zone.FIELD, Zone.DUE) else zone
        option = Option(needs, changes, kind, source, start, (says,))
        return Use(zone, option, start, effect, barred.kinds, self._registers.count(marks).kinds)

    def _listen(self, kind: int, effect: Effect[Condition]) -> int:
        if (token := len(self.listeners)) == MAX_KINDS:
            raise LimitError(f"triggers are past the limit of {token}")
        copies = count_of(Zone.FIELD, kind) if effect.way is Way.ON_UPKEEP else 1
        self.listeners.append(
            Listener(effect.way, mask_of([kind]), Change(Zone.DUE, token, copies))
        )
        self.forced |= mask_of([token] * effect.must)
        return token


def picked_from(zone: Zone, steps: list[Step]) -> Kinds:
    return reduce(or_, (step.kinds for step in steps if step.source is zone), NO_KINDS)


def _rivalries(kind: int, effect: Effect[Condition]) -> Iterator[tuple[Hashable, Hashable]]:
    """Each mark that forbids the use, and the one that it sets in return."""
    if effect.first:
        yield _PLAYED, _PLAYED
    for label in effect.labels:
        yield label or (kind, effect.way), label or (kind, effect.way)
    if any(action.word == "draw" for action in effect.actions):
        yield _NO_DRAWS, _DREW
    if effect.no_draws:
        yield _DREW, _NO_DRAWS
