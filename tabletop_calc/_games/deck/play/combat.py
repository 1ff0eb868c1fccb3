"""Attacks on an opponent who has no blockers, and what holds of creatures at all times."""

from collections.abc import Iterator
from typing import NamedTuple

from tabletop_calc._games.deck.language.effects import Way
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Change,
    Copy,
    Zone,
    count_of,
    divided,
    least,
    less,
    times,
    total,
    unless,
)
from tabletop_calc._games.deck.play.bags import MAX_CARDS, Kinds, has, mask_of
from tabletop_calc._games.deck.play.creatures import Creatures
from tabletop_calc._games.deck.play.events import Events
from tabletop_calc._games.deck.play.meaning import One
from tabletop_calc._games.deck.play.registers import Register
from tabletop_calc._games.deck.play.steps import Op, Option, Step, any_number, doing, every_card

_BLOW, _STRIKING = Register("blow"), Register("striking")


class Threat(NamedTuple):
    """Of each kind: the power on the field, and that which may still attack in this turn."""

    power: list[Amount]
    ready: list[Amount]


class Combat:
    """In a game that has no combat, there are no `attackers`."""

    def __init__(self, creatures: Creatures, events: Events, is_fought: bool) -> None:
        self._creatures, self._events, self._registers = creatures, events, creatures.registers
        self.is_fought, self.attackers = is_fought, creatures.attackers * is_fought
        self.double_strikers = [
            kind for kind in self.attackers if creatures.copies_with("double strike", kind, 1)
        ]

    def declaring(self, useful: Kinds, then: Step) -> Step:
        """All attack that can, but for those of the `useful` kinds that the player holds back."""
        creatures, registers = self._creatures, self._registers
        holds, attacks = list[Option](), list[Option]()
        for kind in self.attackers:
            untapped, attacking = count_of(Zone.UNTAPPED, kind), registers.count(_attacking(kind))
            ready = less(untapped, creatures.copies_with("defender", kind, untapped))
            if has(useful, kind) and not creatures.always_has(kind, "vigilance"):
                held = Register("held", kind)
                ready = less(ready, registers.count(held))
                holds.append(Option((untapped, ready), (registers.add(held, 1),), kind))
            tapping = less(creatures.copies_with("vigilance", kind, attacking), attacking)
            changes = (
                registers.set(_attacking(kind), ready),
                Change(Zone.UNTAPPED, kind, tapping),
                *self._events.heard(Way.ON_ATTACK, One(kind), attacking),
            )
            needs = tuple(dict.fromkeys([untapped, ready, unless(attacking)]))
            attacks.append(Option(needs, changes, kind, says=("attack",), copies=ready))
        declare = every_card(Step(Op.DO, then, options=tuple(attacks)))
        holding = Step(Op.CHOOSE, then, options=tuple(holds))
        return any_number(holding, declare, MAX_CARDS) if holds else declare

    def joining(self, kind: int, copies: int) -> list[Change]:
        """For a card that comes tapped and attacking, or with -1, one that leaves."""
        return [self._registers.add(_attacking(kind), copies)] if kind in self.attackers else []

    def threat(self, is_over: Amount) -> Threat:
        powers = {kind: self._creatures.one_has(kind, "power", False) for kind in self.attackers}
        return Threat(
            [times(1, count_of(Zone.FIELD, kind), power) for kind, power in powers.items()],
            [times(1, count_of(Zone.UNTAPPED, k), unless(is_over), n) for k, n in powers.items()],
        )

    def striking(self, is_first: bool, then: Step) -> Step:
        """Those with double strike deal their damage first, and then all do. No hit is heard until
        all of them have struck."""
        registers, kinds = self._registers, self.double_strikers if is_first else self.attackers
        heard = [
            change
            for kind in kinds
            for change in self._events.heard(
                Way.ON_HIT, One(kind), registers.count(self._hits(kind))
            )
        ]
        spent = [*map(self._hits, kinds), *map(_attacking, () if is_first else kinds)]
        then = doing([*heard, Copy(Zone.NUMBERS, registers.count(_BLOW, *spent).kinds)], then)
        for kind in reversed(kinds):
            then = Step(Op.DO, then, options=(self._strike(kind, is_first),))
        return then

    def _hits(self, kind: int) -> Register:
        return Register("hits", kind) if self._events.heard(Way.ON_HIT, One(kind)) else _STRIKING

    def _strike(self, kind: int, is_first: bool) -> Option:
        creatures, events, registers = self._creatures, self._events, self._registers
        attacking, settled = registers.count(_attacking(kind)), creatures.pools(kind)[False]
        hits = self._hits(kind)
        blow, striking = registers.count(_BLOW), registers.count(hits)
        copies = least(attacking, settled)
        copies = creatures.copies_with("double strike", kind, copies) if is_first else copies
        shared = creatures.share(times(1, striking, creatures.pool_has(kind, "power", False)), kind)
        power = total(times(1, striking, creatures.each_has(kind, "power")), shared)
        infecting = creatures.copies_with("infect", kind, striking)
        poison = blow if infecting == striking else divided(times(1, blow, infecting), striking)
        commander = kind if has(creatures.having("commander"), kind) else None
        changes = (
            registers.set(hits, copies),
            registers.set(_BLOW, power),
            *events.poisoning(poison),
            *events.dealing(0 if poison == blow else less(blow, poison), commander),
            registers.set(hits, least(striking, blow)),
        )
        return Option((attacking,), changes)


def state_checks(creatures: Creatures, resume: Step) -> Iterator[Option]:
    """What is put right after each use: a creature without toughness dies, an aura without a host
    falls off, and a new creature is ready just while it has haste."""

    def losing(one: One, *needs: Amount) -> Option:
        step = Step(Op.DO, resume, Zone.FIELD, Zone.DISCARD, mask_of([one.kind]), says="lose")
        step.one = one
        return Option((count_of(Zone.FIELD, one.kind), *needs), then=step)

    for kind in creatures.each(creatures.frail):
        for is_new, copies in creatures.pools(kind).items():
            toughness = creatures.one_has(kind, "toughness", is_new)
            yield losing(One(kind, is_new=is_new), copies, unless(toughness))
    for kind in creatures.each(creatures.having("aura")):
        attached = creatures.attached(kind, *creatures.each(creatures.hosts[kind]))
        yield losing(One(kind), less(count_of(Zone.FIELD, kind), attached))
    for kind in creatures.each(creatures.kept["hastened"]):
        hasty = creatures.copies_with("haste", kind, count_of(Zone.FIELD, kind))
        rested, hastened = creatures.state("rested", kind), creatures.state("hastened", kind)
        gaining, lacking = (tuple(creatures.hastening(kind, copies)) for copies in (1, -1))
        yield Option((rested, less(hasty, hastened)), gaining, then=resume)
        yield Option((hastened, less(hastened, hasty)), lacking, then=resume)


def _attacking(kind: int) -> Register:
    return Register("attacking", kind)
