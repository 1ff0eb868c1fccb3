"""The ways to use cards: what each needs, and what it costs the turn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import Effect, Way, speaks_of_x
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Change,
    Copy,
    Count,
    Zone,
    count_of,
    total,
    unless,
)
from tabletop_calc._games.deck.play.bags import ANY_KIND, NO_KINDS, Kinds, has, mask_of
from tabletop_calc._games.deck.play.mana import ManaSources
from tabletop_calc._games.deck.play.meaning import About, One
from tabletop_calc._games.deck.play.registers import Register
from tabletop_calc._games.deck.play.scripts import Scripts, casts_from_outside
from tabletop_calc._games.deck.play.slots import mentioned_by, trends_of
from tabletop_calc._games.deck.play.steps import Option, Step, reachable

_ZONES = {
    Way.FROM_HAND: Zone.HAND,
    Way.FROM_FIELD: Zone.UNTAPPED,
    Way.FROM_DISCARD: Zone.DISCARD,
    Way.FROM_OUTSIDE: Zone.OUTSIDE,
}
_PLACES = Zone.HAND, Zone.FIELD, Zone.DISCARD, Zone.OUTSIDE
_WORDS = {
    Way.FROM_HAND: "play",
    Way.FROM_FIELD: "use",
    Way.FROM_DISCARD: "use from the discard pile",
    Way.FROM_OUTSIDE: "play from outside",
    Way.ON_ENTER: "trigger on entering",
    Way.ON_DISCARD: "trigger on a discard",
    Way.ON_DIE: "trigger on a death",
    Way.ON_LEAVE: "trigger on leaving",
    Way.ON_SACRIFICE: "trigger on a sacrifice",
    Way.ON_CAST: "trigger on a spell",
    Way.ON_ATTACK: "trigger on an attack",
    Way.ON_HIT: "trigger on a hit",
    Way.ON_DRAW: "trigger on a draw",
    Way.ON_SIGNAL: "trigger",
    Way.ON_UPKEEP: "trigger in the upkeep",
    Way.ON_MAIN: "trigger in the main phase",
    Way.ON_COMBAT: "trigger in combat",
    Way.ON_END: "trigger in the end step",
}
_PLAYED, _DREW, _NO_DRAWS = Register("played"), Register("drew"), Register("no draws")
"""Marks of what has happened in a turn. The others are the labels of `once`."""


class Use(NamedTuple):
    """One way to use a card from that `zone`. With no `effect`, it is only tapped for mana.

    The use sets the registers of its `marks`, and any of `barred_by` that is set forbids it.
    From DUE, it takes one of its `token`.
    """

    zone: Zone
    option: Option
    start: Step
    effect: Effect[Condition] | None = None
    barred_by: Kinds = NO_KINDS
    marks: Kinds = NO_KINDS
    token: Kinds = NO_KINDS

    @property
    def kind(self) -> int:
        return self.option.kind

    @property
    def is_once(self) -> bool:
        return bool(self.barred_by & self.marks)

    @property
    def is_forced(self) -> bool:
        return self.effect is not None and self.effect.must


class Uses:
    """`free` gives the kind of DUE by which a kind of card is cast without its mana cost."""

    def __init__(self, scripts: Scripts) -> None:
        self._scripts, self._creatures, self._events = scripts, scripts.creatures, scripts.events
        self._cards, self._registers = self._creatures.cards, self._creatures.registers
        rivalries = [each for pair in self._creatures.effects for each in _rivalries(*pair)]
        self._barring = {mark for mark, _ in rivalries} & {own for _, own in rivalries}
        listeners = [each for heard in self._events.listeners.values() for each in heard]
        self._gives_up = any(not each.effect.must for each in listeners)
        self._uses = [
            self._use(effect, About(One(kind)))
            for kind, effect in self._creatures.effects
            if not effect.way.is_trigger
        ]
        triggers = {each.token: each for each in listeners if each.token is not None}
        self._uses += (self._use(each.effect, each.about, t) for t, each in triggers.items())
        self.free: dict[int, int] = {}
        for kind in self._creatures.each(
            self._creatures.reach["free"] & mask_of(self._cards.texts)
        ):
            self._add_free_casts(kind)

    def listed(self) -> list[Use]:
        return sorted(self._uses, key=lambda use: (use.is_forced, not use.effect, use.kind))

    def steps(self) -> list[Step]:
        return reachable((use.start for use in self._uses), but=[self._scripts.resume])

    def taken_from(self, zone: Zone) -> Kinds:
        """The kinds that are used from the zone, or that some step may take from it."""
        used = mask_of(use.kind for use in self._uses if use.zone is zone)
        return used | picked_from(zone, self.steps())

    def add_early_taps(self, mana: ManaSources) -> None:
        """A thrifty player taps for mana only to pay, unless that mana may be gone by then, or the
        card may be untapped again."""
        for kind, text in self._cards.texts.items():
            for line in text.makes:
                tests = [line.only_if] if line.only_if else []
                lasts = mana.palette.is_thrifty and all(self._lasts(kind, t, mana) for t in tests)
                if (is_useful := self._untappers_at_hand(kind) if lasts else 1) != 0:
                    start = self._scripts.adding(line.mana, self._scripts.resume)
                    needs = count_of(Zone.UNTAPPED, kind), *tests, *[is_useful] * (is_useful != 1)
                    tap = (Change(Zone.UNTAPPED, kind, -1),)
                    option = Option(needs, tap, kind, Zone.UNTAPPED, start, ("tap for mana",))
                    self._uses.append(Use(Zone.UNTAPPED, option, start))

    def _add_free_casts(self, kind: int) -> None:
        """Of a card that has no spell among its ways, the first is used."""
        plays = [each for each in self._cards.texts[kind].effects if each.way is Way.FROM_HAND]
        for effect in [each for each in plays if each.cast] or plays[:1]:
            if kind not in self.free:
                self.free[kind] = self._events.new_token()
            costs = tuple(cost for cost in effect.costs if cost.word != "pay")
            free = replace(effect, costs=costs, must=True)
            self._uses.append(self._use(free, About(One(kind)), self.free[kind]))

    def _untappers_at_hand(self, kind: int) -> Amount:
        """Above 0 where the next use may untap a card of the kind."""
        reach = self._creatures.reach
        if not has(reach["untap"], kind):
            return 0
        untappers = mask_of(
            use.kind
            for use in self._uses
            for step in reachable([use.start], but=[self._scripts.resume])
            if step.target is Zone.UNTAPPED and has(step.kinds, kind)
        )
        if untappers & (reach["free"] | reach["fetch"]):
            return 1
        return total(*(Count(zone, untappers) for zone in _PLACES))

    def _lasts(self, kind: int, test: Condition, mana: ManaSources) -> bool:
        """Whether the card stays, and nothing can turn the test false once it holds."""
        slots = self._cards.slots
        may_go = mana.mortal & (slots.kinds_of([test]) | mask_of([kind]))
        elsewhere = slots.kinds_among(mentioned_by([test]), [Zone.HAND, Zone.DISCARD])
        return not (may_go or elsewhere or trends_of([test]).harms)

    def _use(self, effect: Effect[Condition], about: About, token: int | None = None) -> Use:
        kind, registers = about.own.kind, self._registers
        zone = Zone.FIELD if effect.no_tap else _ZONES[effect.way] if token is None else Zone.DUE
        taken, rivalries = kind if token is None else token, list(_rivalries(kind, effect))
        marks = [m for m in (_PLAYED, *(own for _, own in rivalries)) if m in self._barring]
        barred = registers.count(*(mark for mark, _ in rivalries if mark in self._barring))
        needs = [count_of(zone, taken), *[unless(barred)] * bool(barred.kinds)]
        before = About(One(kind, zone)) if zone in _PLACES else about
        needs += (self._creatures.amount(t, before) for t in effect.needs if not speaks_of_x(t))
        changes: list[Change | Copy] = [Change(zone, taken, -1)] * (zone is not Zone.FIELD)
        changes += [Copy(Zone.DUE, ANY_KIND)] * (self._gives_up and token is None)
        changes += (registers.set(mark, 1) for mark in dict.fromkeys(marks))
        if zone is Zone.OUTSIDE and has(self._creatures.taxed, kind):
            changes.append(registers.add(casts_from_outside(kind), 1))
        at_once, once_paid = self._casting(effect, kind)
        is_free = token is not None and effect.way is Way.FROM_HAND
        has_x = speaks_of_x(effect) and not is_free
        start = self._scripts.of_effect(effect, _under_way(effect, about), once_paid, has_x)
        source = Zone.NOWHERE if zone in (Zone.FIELD, Zone.DUE) else zone
        says = "cast for free" if is_free else _WORDS[effect.way]
        option = Option(tuple(needs), (*changes, *at_once), kind, source, start, (says,))
        due = mask_of([taken] * (zone is Zone.DUE))
        return Use(zone, option, start, effect, barred.kinds, registers.count(*marks).kinds, due)

    def _casting(self, effect: Effect[Condition], kind: int) -> tuple[list[Change], list[Change]]:
        """What a spell changes at once, and when it is paid for: a cost may take a listener."""
        if not effect.cast:
            return [], []
        card = One(kind, Zone.STACK)
        tallied, heard = (
            self._events.tallied("cast", card),
            self._events.triggered(Way.ON_CAST, card),
        )
        if all(cost.word == "pay" for cost in effect.costs):
            return [*tallied, *heard], []
        return tallied, [*heard]


def _under_way(effect: Effect[Condition], about: About) -> About:
    if effect.way.is_trigger:
        return about
    if effect.way is Way.FROM_FIELD:
        return About(One(about.own.kind, is_tapped=not effect.no_tap))
    return About(One(about.own.kind, Zone.STACK))


def label(name: object) -> Register:
    return Register("once", name)


def picked_from(zone: Zone, steps: list[Step]) -> Kinds:
    return reduce(or_, (step.kinds for step in steps if step.source is zone), NO_KINDS)


def _rivalries(kind: int, effect: Effect[Condition]) -> Iterator[tuple[Register, Register]]:
    """Each mark that forbids the use, and the one that it sets in return."""
    if effect.first:
        yield _PLAYED, _PLAYED
    for name in effect.labels:
        yield (label(name or (kind, effect.occasion)),) * 2
    if any(action.word == "draw" for action in effect.every_action):
        yield _NO_DRAWS, _DREW
    if effect.no_draws:
        yield _DREW, _NO_DRAWS
