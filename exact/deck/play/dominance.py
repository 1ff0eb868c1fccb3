"""Where one end of a turn is never worse than another: it has all that the other has, or sooner."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from tabletop_calc._exact.deck.play.cuts import skips_draws
from tabletop_calc._exact.deck.play.facts import Facts
from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import CardText, Way
from tabletop_calc._games.deck.play.amounts import Change, Zone
from tabletop_calc._games.deck.play.bags import (
    ANY_KIND,
    NO_KINDS,
    Bag,
    Kinds,
    contains,
    count,
    has,
    mask_of,
    size,
)
from tabletop_calc._games.deck.play.position import Position
from tabletop_calc._games.deck.play.registers import DAMAGE
from tabletop_calc._games.deck.play.relevance import speaks_of_damage
from tabletop_calc._games.deck.play.steps import Step


class _Assets(NamedTuple):
    placed: Bag
    owned: Bag
    hand: Bag
    damage: int


class Dominance:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._playout = facts, facts.playout
        slots, harmful = self._playout.cards.slots, facts.trends.harmful
        self._keepsakes = ~(slots.kinds_among(harmful) | facts.taken_from_hand | facts.counted)
        """Kinds of which one more in the hand does no harm."""
        self._damage = self._playout.registers.count(DAMAGE).kinds if slots.numbers else NO_KINDS
        self._damage_is_good = not slots.numbers or not (
            harmful & slots.of_number(DAMAGE).uses or speaks_of_damage(self._playout.cards.texts)
        )

    def outdone(self, ends: Sequence[Position]) -> set[int]:
        """The places of those that another is as good as. All are at the start of a turn."""
        if not self._damage_is_good:
            return set()
        rivals: dict[object, list[tuple[int, _Assets]]] = {}
        spare = self._keepsakes & ~mask_of(self._shots)
        for place, at in enumerate(ends):
            placed, tapped = at.field & self._settlers, at.field & self._playout.tappable
            rest = at.hand & ~self._keepsakes, at.field - placed, tapped - at.untapped
            key = *at[:3], *rest, at.seen, at.discard, at.outside, at.mana, at.due
            owned, dealt = placed + (at.hand & spare), size(at.numbers & self._damage)
            alike = rivals.setdefault((key, at.numbers & ~self._damage), [])
            alike.append((place, _Assets(placed, owned, at.hand, dealt)))
        return {
            place
            for alike in rivals.values()
            for place, mine in alike
            if any(other is not mine and self._covers(other, mine) for _, other in alike)
        }

    @cached_property
    def eager(self) -> set[int]:
        """Uses that only stay, are never better later, and bar no other use."""
        uses = self._playout.uses
        return {
            number
            for number in self._facts.plain_stays
            if has(self._settlers, uses[number].kind)
            and _always_comes_alike(self._facts.scripts[number])
            and not any(
                uses[number].marks & other.barred_by for other in uses if other is not uses[number]
            )
        }

    def _covers(self, one: _Assets, other: _Assets) -> bool:
        if not (contains(one.placed, other.placed) and contains(one.owned, other.owned)):
            return False
        lacking = ((count(other.hand, k) - count(one.hand, k)) * n for k, n in self._shots.items())
        return one.damage >= other.damage + sum(max(0, each) for each in lacking)

    @cached_property
    def _shots(self) -> dict[int, int]:
        """Kinds that are good for nothing but a fixed damage, with the most of that."""
        playout, found = self._playout, dict[int, int]()
        named = playout.cards.slots.kinds_of(playout.conditions)
        for kind, text in playout.cards.texts.items():
            steps = [(a.word, a.number) for a in text.actions if a.word != "pay"]
            numbers = [n for word, n in steps if word == "damage" and isinstance(n, int)]
            is_shot = steps and len(numbers) == len(steps) and not has(playout.remembered, kind)
            is_plain = all(effect.way is Way.FROM_HAND for effect in text.effects)
            if is_shot and is_plain and has(self._keepsakes & ~named, kind):
                found |= {kind: sum(numbers)} if self._goes_unheard(kind) else {}
        return found

    @cached_property
    def _settlers(self) -> Kinds:
        """Kinds that are never worse on the field at the start of a turn than in the hand."""
        playout, slots = self._playout, self._playout.cards.slots
        if not (playout.mana.palette.is_thrifty and self._damage_is_good):
            return NO_KINDS
        barred = ~self._keepsakes | self._facts.lost_from_field | self._involved
        for take in self._facts.trends.helps:
            held, placed = (slots.kinds_among(take, [zone]) for zone in (Zone.HAND, Zone.FIELD))
            barred |= held & ~placed
        harmless = (kind for kind, text in playout.cards.texts.items() if _is_harmless(text))
        return mask_of(filter(self._is_only_paid_for, harmless)) & ~barred

    @cached_property
    def _involved(self) -> Kinds:
        """Creatures whose attack may force something, or whose copies share what they are given."""
        texts = self._playout.cards.texts
        for effect in (effect for text in texts.values() for effect in text.effects):
            is_heard = effect.must and effect.way in (Way.ON_ATTACK, Way.ON_HIT)
            boosts = (a for a in effect.every_action if a.word in ("pump", "counters", "attach"))
            if (is_heard and effect.of.scope != "self") or any(
                boost.which.scope != "self" for boost in boosts
            ):
                return mask_of(kind for kind, text in texts.items() if text.traits)
        return NO_KINDS

    def _is_only_paid_for(self, kind: int) -> bool:
        """Whether all that it does from the hand is to take mana and come to the field."""
        facts = self._facts
        scripts = [
            [step for step in facts.scripts[n] if not step.price]
            for n, use in enumerate(self._playout.uses)
            if (use.kind, use.zone) == (kind, Zone.HAND)
        ]
        return bool(scripts) and all(map(facts.is_a_stay, scripts)) and self._goes_unheard(kind)

    def _goes_unheard(self, kind: int) -> bool:
        """Whether to play it makes nothing due, and changes no number but its marks and damage."""
        for number, use in enumerate(self._playout.uses):
            if (use.kind, use.zone) != (kind, Zone.HAND):
                continue
            own = {Zone.HAND: ANY_KIND, Zone.NUMBERS: use.marks}
            leaving = (step for step in self._facts.scripts[number] if step.target is Zone.DISCARD)
            options = self._playout.turn.play.options[number], *(s.options[0] for s in leaving)
            changes = (c for option in options for c in option.changes if isinstance(c, Change))
            if not all(has(own.get(each.zone, NO_KINDS), each.kind) for each in changes):
                return False
        return True


def _always_comes_alike(script: list[Step]) -> bool:
    """Nothing that is played first could make the card come untapped."""
    changes = (c for step in script for option in step.options for c in option.changes)
    return all(isinstance(each, Change) and isinstance(each.amount, int) for each in changes)


def _is_harmless(text: CardText[Condition]) -> bool:
    """On the field, it takes nothing from another card, and forces nothing but damage."""
    numbers = (n for trait in text.traits for n in (trait.power, trait.toughness) if n)
    keywords = {each for trait in text.traits for each in trait.keywords}
    forced = [effect for effect in text.effects if effect.must]
    return (
        all(isinstance(number, int) and number > 0 for number in numbers)
        and not skips_draws(text)
        and keywords.isdisjoint(("defender", "infect"))
        and all(effect.listens_in == "field" for effect in text.effects)
        and not any(effect.labels for effect in forced)
        and all(action.word == "damage" for effect in forced for action in effect.every_action)
        and not any(action.word in ("pump", "counters") for action in text.actions)
    )
