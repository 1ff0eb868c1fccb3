"""The ways to use cards: what each needs, and what it costs the turn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import Effect, Way
from tabletop_calc._games.deck.play.amounts import Amount, Change, Copy, Zone, count_of, unless
from tabletop_calc._games.deck.play.bags import ANY_KIND, NO_KINDS, Kinds, has, mask_of
from tabletop_calc._games.deck.play.mana import ManaSources
from tabletop_calc._games.deck.play.meaning import About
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
        effects = [(k, each) for k, text in self._cards.texts.items() for each in text.effects]
        rivalries = [each for pair in effects for each in _rivalries(*pair)]
        self._barring = {mark for mark, _ in rivalries} & {own for _, own in rivalries}
        listeners = [each for heard in self._events.listeners.values() for each in heard]
        self._gives_up = any(not each.effect.must for each in listeners)
        self._uses: list[Use] = []
        self.free: dict[int, int] = {}
        for kind, effect in effects:
            if not effect.way.is_trigger:
                self._uses.append(
                    self._use(effect, About(kind, newcomer=kind if effect.stays else None))
                )
            of_it = (
                each for each in listeners if each.effect is effect and each.about.kind == kind
            )
            self._uses += (
                self._use(e, about, token) for e, about, _, token in of_it if token is not None
            )
            is_spell = effect.cast and effect.way is Way.FROM_HAND and kind not in self.free
            if is_spell and has(self._creatures.reach["free"], kind):
                self.free[kind] = self._events.new_token()
                costs = tuple(cost for cost in effect.costs if cost.word != "pay")
                free = replace(effect, costs=costs, must=True)
                self._uses.append(self._use(free, About(kind, newcomer=kind), self.free[kind]))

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
            for line in text.makes:
                tests = [line.only_if] if line.only_if else []
                if not mana.palette.is_thrifty or not all(
                    self._lasts(kind, t, mana) for t in tests
                ):
                    start = self._scripts.adding(line.mana, self._scripts.resume)
                    needs: tuple[Amount, ...] = count_of(Zone.UNTAPPED, kind), *tests
                    tap = (Change(Zone.UNTAPPED, kind, -1),)
                    option = Option(needs, tap, kind, Zone.UNTAPPED, start, ("tap for mana",))
                    self._uses.append(Use(Zone.UNTAPPED, option, start))

    def _lasts(self, kind: int, test: Condition, mana: ManaSources) -> bool:
        """Whether the card stays, and nothing can turn the test false once it holds."""
        slots = self._cards.slots
        may_go = mana.mortal & (slots.kinds_of([test]) | mask_of([kind]))
        elsewhere = slots.kinds_among(mentioned_by([test]), [Zone.HAND, Zone.DISCARD])
        return not (may_go or elsewhere or trends_of([test]).harms)

    def _use(self, effect: Effect[Condition], about: About, token: int | None = None) -> Use:
        kind, registers = about.kind, self._registers
        zone = Zone.FIELD if effect.no_tap else _ZONES[effect.way] if token is None else Zone.DUE
        taken, rivalries = kind if token is None else token, list(_rivalries(kind, effect))
        marks = [m for m in (_PLAYED, *(own for _, own in rivalries)) if m in self._barring]
        barred = registers.count(*(mark for mark, _ in rivalries if mark in self._barring))
        needs = [count_of(zone, taken), *[unless(barred)] * bool(barred.kinds)]
        needs += (self._creatures.amount(test, about) for test in effect.needs)
        changes: list[Change | Copy] = [Change(zone, taken, -1)] * (zone is not Zone.FIELD)
        changes += [Copy(Zone.DUE, ANY_KIND)] * (self._gives_up and token is None)
        changes += (registers.set(mark, 1) for mark in dict.fromkeys(marks))
        changes += self._events.heard(Way.ON_CAST, kind) if effect.cast else []
        if effect.cast and zone is Zone.OUTSIDE and has(self._creatures.taxed, kind):
            changes.append(registers.add(casts_from_outside(kind), 1))
        start = self._scripts.of_effect(effect, about)
        source = Zone.NOWHERE if zone in (Zone.FIELD, Zone.DUE) else zone
        is_free = token is not None and effect.way is Way.FROM_HAND
        says = "cast for free" if is_free else _WORDS[effect.way]
        option = Option(tuple(needs), tuple(changes), kind, source, start, (says,))
        due = mask_of([taken] * (zone is Zone.DUE))
        return Use(zone, option, start, effect, barred.kinds, registers.count(*marks).kinds, due)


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
