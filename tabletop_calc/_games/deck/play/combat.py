"""Attacks on an opponent who has no blockers, and what holds of creatures at all times."""

from collections.abc import Iterator

from tabletop_calc._games.deck.language.effects import Way
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Change,
    Zone,
    count_of,
    divided,
    greatest,
    least,
    less,
    one_if,
    times,
    total,
    unless,
)
from tabletop_calc._games.deck.play.bags import MAX_CARDS, Kinds, has, mask_of
from tabletop_calc._games.deck.play.creatures import Creatures
from tabletop_calc._games.deck.play.events import Events
from tabletop_calc._games.deck.play.registers import Register
from tabletop_calc._games.deck.play.steps import Op, Option, Step, any_number, every_card

_BLOW = Register("blow")


class Combat:
    """In a game that has no combat, there are no `attackers`."""

    def __init__(self, creatures: Creatures, events: Events, is_fought: bool) -> None:
        self._creatures, self._events, self._registers = creatures, events, creatures.registers
        self.is_fought, self.attackers = is_fought, creatures.attackers * is_fought

    def declaring(self, useful: Kinds, then: Step) -> Step:
        """All attack that can, but for those of the `useful` kinds that the player holds back."""
        registers, held, attacks = self._registers, list[Option](), list[Option]()
        for kind in self.attackers:
            ready: Amount = count_of(Zone.UNTAPPED, kind)
            needs, attacking = [ready], registers.count(_attacking(kind))
            if has(useful, kind) and not self._creatures.always_has(kind, "vigilance"):
                ready = less(ready, registers.count(Register("held", kind)))
                held.append(
                    Option((*needs, ready), (registers.add(Register("held", kind), 1),), kind)
                )
                needs.append(ready)
            tapping = less(self._creatures.copies_with("vigilance", kind, attacking), attacking)
            changes = (
                registers.set(_attacking(kind), ready),
                Change(Zone.UNTAPPED, kind, tapping),
                *self._events.heard(Way.ON_ATTACK, kind, attacking),
            )
            option = Option((*needs, unless(attacking)), changes, kind, says=("attack",))
            attacks.append(option._replace(copies=ready))
        declare = every_card(Step(Op.DO, then, options=tuple(attacks)))
        return (
            any_number(Step(Op.CHOOSE, then, options=tuple(held)), declare, MAX_CARDS)
            if held
            else declare
        )

    def joining(self, kind: int) -> list[Change]:
        """For a card that comes tapped and attacking."""
        return [self._registers.add(_attacking(kind), 1)] * (kind in self.attackers)

    def striking(self, then: Step) -> Step:
        return every_card(Step(Op.DO, then, options=tuple(map(self._strike, self.attackers))))

    def _strike(self, kind: int) -> Option:
        creatures, events, registers = self._creatures, self._events, self._registers
        attacking, blow = registers.count(_attacking(kind)), registers.count(_BLOW)
        shared = creatures.all_share(kind, "power")
        if not creatures.is_single(kind):
            shared = divided(
                times(1, attacking, shared), greatest(attacking, creatures.settled(kind))
            )
        power = total(
            times(1, attacking, creatures.each_has(kind, "power")),
            times(1, attacking, shared) if creatures.is_single(kind) else shared,
        )
        twice = creatures.copies_with("double strike", kind, attacking)
        poison = divided(
            times(1, blow, creatures.copies_with("infect", kind, attacking)), attacking
        )
        is_commander = has(creatures.having("commander"), kind)
        changes = (
            registers.set(_attacking(kind), least(attacking, count_of(Zone.FIELD, kind))),
            registers.set(_BLOW, power),
            *[registers.add(_BLOW, divided(times(1, blow, twice), attacking))] * (twice != 0),
            *events.poisoning(poison),
            *events.dealing(less(blow, poison), kind if is_commander else None),
            *events.heard(Way.ON_HIT, kind, times(1, one_if(blow), total(attacking, twice))),
            registers.set(_attacking(kind), 0),
            registers.set(_BLOW, 0),
        )
        return Option((attacking,), changes)


def state_checks(creatures: Creatures, resume: Step) -> Iterator[Option]:
    """What is put right after each use: a creature without toughness dies, an aura without a host
    falls off, and a sick creature that has haste is ready."""
    for kind in range(creatures.cards.kinds):
        there = count_of(Zone.FIELD, kind)
        going = Step(Op.DO, resume, Zone.FIELD, Zone.DISCARD, mask_of([kind]), says="lose")
        if creatures.may_lack_toughness(kind):
            sick = creatures.state("young", kind) and one_if(creatures.state("sick", kind))
            settled, new = (creatures.one_has(kind, "toughness", each) for each in (False, True))
            toughness = total(times(1, sick, new), times(1, unless(sick), settled))
            yield Option((there, unless(toughness)), then=going)
        if has(creatures.having("aura"), kind):
            attached = creatures.attached(kind, *creatures.each(creatures.hosts[kind]))
            yield Option((there, less(there, attached)), then=going)
        rested = creatures.state("rested", kind)
        if hasty := rested and creatures.copies_with("haste", kind, there):
            ready = less(there, greatest(rested, creatures.state("sick", kind)))
            changes = tuple(creatures.hastening(kind, 1))
            yield Option((rested, less(hasty, ready)), changes, then=resume)


def _attacking(kind: int) -> Register:
    return Register("attacking", kind)
