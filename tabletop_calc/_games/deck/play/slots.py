"""Conditions in play look at *slots*: each kind in each place, the damage, and each CAN PAY.

A slot stands where a card's number does elsewhere, so every matcher serves play as it is. A cost
that can be paid is one card in its slot.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from tabletop_calc._games.deck.costs import Cost
from tabletop_calc._games.deck.language.conditions import (
    Condition,
    Conditions,
    Kind,
    counts_damage,
    members,
    walk,
)
from tabletop_calc._games.deck.language.effects import CardText
from tabletop_calc._games.deck.language.expressions import Place
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import MAX_KINDS, Kinds, mask_of
from tabletop_calc._games.deck.play.registers import DAMAGE, JUDGED, Register
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._runtime import recursion
from tabletop_calc._runtime.recursion import Deep, unwind

ZONES = (Zone.HAND, Zone.FIELD, Zone.DISCARD)
_PLACES: dict[Place | None, tuple[Zone, ...]] = {
    None: (Zone.HAND, Zone.FIELD),
    "hand": (Zone.HAND,),
    "field": (Zone.FIELD,),
    "discard": (Zone.DISCARD,),
}


class Slots:
    """`cards` holds the numbers of each kind's cards. The slots of `costs` come last."""

    def __init__(
        self, asked: Iterable[Condition], texts: Mapping[int, CardText[Condition]]
    ) -> None:
        of_texts = (each for text in texts.values() for each in (*text.tests(), *text.named()))
        every = walk([*asked, *of_texts])
        self.cards = _sort_into_kinds(every, texts)
        self.kinds = len(self.cards)
        self.costs: list[Cost] = [each.cost for each in every if each.cost]
        self.first_number = len(ZONES) * self.kinds
        self.numbers = len(JUDGED) * counts_damage(every)
        self.first_cost = self.first_number + self.numbers
        self.make = Conditions()
        self._known: dict[Condition, Condition] = {}

    def __len__(self) -> int:
        return self.first_cost + len(self.costs)

    def slot(self, zone: Zone, kind: int) -> int:
        return ZONES.index(zone) * self.kinds + kind

    def of_number(self, register: Register) -> Condition:
        """It takes 1 of the register."""
        return self.make.take(1 << self.first_number + JUDGED.index(register))

    def translated(self, condition: Condition) -> Condition:
        return unwind(self.make.rewritten(condition, self._leaf, self._known))

    def kinds_among(self, slots: int, zones: Sequence[Zone] = ZONES) -> Kinds:
        """Those that have one of the slots in one of the zones."""
        of_zones = (slots >> self.slot(zone, 0) for zone in zones)
        return mask_of(members(reduce(or_, of_zones, 0) & (1 << self.kinds) - 1))

    def kinds_of(self, conditions: Iterable[Condition], zones: Sequence[Zone] = ZONES) -> Kinds:
        """Those that the conditions look at."""
        return self.kinds_among(mentioned_by(conditions), zones)

    def _leaf(self, leaf: Condition) -> Condition:
        make = self.make
        if leaf.kind is Kind.DAMAGE:
            return self.of_number(DAMAGE)
        if leaf.cost:
            is_there = make.take(1 << self.first_cost + self.costs.index(leaf.cost))
            return make.lacking(make.lacking(is_there))
        kinds = [k for k, cards in enumerate(self.cards) if cards and leaf.uses >> cards[0] & 1]
        return make.take(sum(1 << self.slot(z, k) for z in _PLACES[leaf.place] for k in kinds))


def mentioned_by(conditions: Iterable[Condition]) -> int:
    return reduce(or_, (condition.mentions for condition in conditions), 0)


class Trends(NamedTuple):
    """The sets of slots that cards are taken from: where one more `helps`, or `harms`."""

    helps: set[int]
    harms: set[int]

    @property
    def harmful(self) -> int:
        return reduce(or_, self.harms, 0)


def trends_of(wanted: Iterable[Condition], unwanted: Iterable[Condition] = ()) -> Trends:
    trends, met = Trends(set(), set()), set[tuple[Condition, bool]]()
    pending = [*((each, True) for each in wanted), *((each, False) for each in unwanted)]
    while pending:
        condition, is_wanted = pair = pending.pop()
        if pair not in met:
            met.add(pair)
            if condition.kind is Kind.TAKE and condition.uses:
                (trends.helps if is_wanted else trends.harms).add(condition.uses)
            is_flipped = condition.kind is Kind.LACKING
            pending += ((part, is_wanted != is_flipped) for part in condition.parts)
    return trends


def damage_looked_at(conditions: Iterable[Condition], slots: Slots) -> int:
    damage = slots.of_number(DAMAGE).uses
    return max(
        (unwind(reach_of(each, {}, damage)) for each in conditions if slots.numbers), default=0
    )


def reach_of(condition: Condition, known: dict[Condition, int], only: int = 0) -> Deep[int]:
    """The most cards that one match looks at; with `only`, those for the TAKE of that set."""
    if condition not in known:
        parts = yield recursion.each(reach_of(part, known, only) for part in condition.parts)
        own = int(only in (0, condition.uses))
        known[condition] = sum(parts) if condition.kind is Kind.THEN else max(parts, default=own)
    return known[condition]


def _sort_into_kinds(
    conditions: Sequence[Condition], texts: Mapping[int, CardText[Condition]]
) -> list[list[int]]:
    """Cards are of one kind where every condition and every effect treats them alike."""
    traits: dict[int, list[object]] = {}
    for choice in sorted({part.uses for part in conditions if part.kind is Kind.TAKE}):
        for card in members(choice):
            traits.setdefault(card, []).append(choice)
    for card, text in texts.items():
        has_own_label = any("" in effect.labels for effect in text.effects)
        lines = frozenset(text.makes), frozenset(text.untapped_if), tuple(text.traits)
        traits.setdefault(card, []).append((*text.effects, *lines, card if has_own_label else None))
    kinds: dict[object, list[int]] = {(): []}
    for card in sorted(traits):
        kinds.setdefault(tuple(traits[card]), []).append(card)
    if len(kinds) > MAX_KINDS:
        raise LimitError(f"playing tells {len(kinds)} kinds apart, past the limit of {MAX_KINDS}")
    return list(kinds.values())
