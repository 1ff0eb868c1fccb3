"""Sums that say how a game stands, such as the mana at hand. They let a player that learns carry
what one card has taught it over to the others."""

from collections.abc import Iterator
from typing import NamedTuple

from tabletop_calc._games.deck.language.conditions import members
from tabletop_calc._games.deck.play.amounts import Amount, Count, Zone, count_of, times
from tabletop_calc._games.deck.play.bags import ANY_KIND, has, mask_of
from tabletop_calc._games.deck.play.mana import OTHER
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.registers import DAMAGE
from tabletop_calc._games.deck.play.slots import ZONES, reach_of
from tabletop_calc._runtime.recursion import unwind

MOST_OPERANDS, MOST_LEVELS = 12, 60


class Gauge(NamedTuple):
    """The sum of its parts, told apart up to so many `levels`. Before any practice, each level
    adds its `worth` to the logarithm of the odds."""

    parts: list[Amount]
    levels: int
    worth: float = 0


def operands_of(playout: Playout) -> list[Gauge]:
    """The damage and the cards that the goal asks for, each up to the most that it can use, and the
    mana that it takes."""
    goal, slots, costs = playout.goal, playout.cards.slots, _costs_of(playout)
    goals = [] if goal.avoid else list(dict.fromkeys(each.goal for each in goal.checks.values()))
    damage = min(playout.cards.enough_damage, playout.situation.life or MOST_LEVELS, MOST_LEVELS)
    found, prices = [Gauge([playout.registers.count(DAMAGE)], damage)] if damage else [], [0]
    for take in sorted(goal.trends(()).helps) if goals else ():
        copies = min(MOST_LEVELS, max(unwind(reach_of(each, {}, take)) for each in goals))
        parts: list[Amount] = [Count(zone, slots.kinds_among(take, [zone])) for zone in ZONES]
        if copies and slots.kinds_among(take):
            found.append(Gauge(parts, copies, 1 / copies**0.5))
        cast = slots.kinds_among(take, [Zone.FIELD]) & ~slots.kinds_among(take, [Zone.HAND])
        if copies and cast:
            found.append(Gauge([Count(Zone.HAND, cast), *parts], copies))
        prices.append(min((cost for kind, cost in costs.items() if has(cast, kind)), default=0))
        prices += (slots.costs[cost].value for cost in members(take >> slots.first_cost))
    mana = [Gauge(_mana_of(playout, Zone.FIELD), min(max(prices), MOST_LEVELS))] * any(prices)
    return [*mana, *found][:MOST_OPERANDS] if goals else []


def gauges_of(playout: Playout) -> Iterator[Gauge]:
    palette = playout.mana.palette
    makes = {kind: text.makes for kind, text in playout.cards.texts.items()}
    costs = _costs_of(playout)

    def costing(least: int, most: int) -> Gauge:
        alike = mask_of(kind for kind, cost in costs.items() if least <= cost <= most)
        return Gauge([Count(Zone.HAND, alike)], 5)

    yield from operands_of(playout)
    yield Gauge([Count(Zone.HAND, ANY_KIND)], 10, 0.03)
    yield from (costing(*span) for span in ((0, 0), (1, 2), (3, 4), (5, MOST_LEVELS)))
    yield Gauge([Count(Zone.FIELD, ~playout.mana.makers)], 10)
    yield Gauge([Count(Zone.DISCARD, ANY_KIND)], 8)
    yield Gauge([Count(Zone.DUE, ANY_KIND)], 3)
    yield Gauge(_mana_of(playout, Zone.FIELD), 12, 0.12)
    yield Gauge([Count(Zone.MANA, ANY_KIND), *_mana_of(playout, Zone.UNTAPPED)], 12)
    for colour in members(palette.asked & (1 << OTHER) - 1):
        units = {kind: [u for line in lines for u in line.mana] for kind, lines in makes.items()}
        makers = mask_of(k for k, each in units.items() if any(u >> colour & 1 for u in each))
        yield Gauge([Count(Zone.FIELD, makers)], 2, 0.03)
    if life := min(playout.cards.enough_damage, playout.situation.life or MOST_LEVELS):
        others = (kind for kind in costs if not has(playout.mana.makers, kind))
        yield Gauge([times(costs[kind], count_of(Zone.FIELD, kind)) for kind in others], 24, 0.02)
        tonight: list[Amount] = [playout.registers.count(DAMAGE), *playout.threat.ready]
        yield Gauge(tonight, min(life, MOST_LEVELS), 2.5 / life)
        yield Gauge([*playout.threat.power], min(1 + life // 2, MOST_LEVELS), 4 / life)


def _mana_of(playout: Playout, zone: Zone) -> list[Amount]:
    """The most that the cards there can make."""
    parts = []
    for kind, text in playout.cards.texts.items():
        sure = max((len(line.mana) for line in text.makes if not line.only_if), default=0)
        parts.append(times(sure, count_of(zone, kind)))
        for line in text.makes:
            if line.only_if and (more := len(line.mana) - sure) > 0:
                parts.append(times(more, count_of(zone, kind), line.only_if))
    return parts


def _costs_of(playout: Playout) -> dict[int, int]:
    """The least mana for which each kind is played."""
    costs = dict[int, int]()
    for use in playout.uses:
        if use.zone in (Zone.HAND, Zone.OUTSIDE) and use.effect:
            prices = (step.price for step in playout.script(use.start) if step.price)
            cost = min(map(len, next(prices, [()])))
            if use.effect.stays or use.effect.cast or use.kind not in costs:
                costs[use.kind] = cost
    return costs
