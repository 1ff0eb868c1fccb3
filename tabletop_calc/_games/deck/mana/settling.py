"""The lands as one spell sees them on one turn, which settles most conditions before any draw.

Where none is left, all the lands become plain, and both engines take their fast way.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from tabletop_calc._games.deck.costs import ANY_MANA, Cost
from tabletop_calc._games.deck.mana.lands import (
    ALWAYS,
    Asks,
    Land,
    Need,
    Needs,
    Side,
    united,
)
from tabletop_calc._games.deck.rules_text.descriptions import Kinds


def settled(
    lands: Sequence[Land], cost: Cost, turn: int, is_for: Callable[[Kinds], bool]
) -> tuple[Land, ...]:
    """`lands` holds every copy. `is_for` says whether the spell fits a description."""
    settler = _Settler(lands, cost, turn, is_for)
    judged = {land: settler.land(land) for land in set(lands) if land.sides}
    if all(_is_plain(land, cost.colours) for land in judged.values()):
        judged = {before: land._replace(sides=()) for before, land in judged.items()}
    return tuple(judged[land] if land.sides else land for land in lands)


def fewest_in_play(lands: Sequence[Land], mana: int) -> int:
    """The lands that so much mana takes at least."""
    nets = [max((s.net for side in land.sides for s in side.sources), default=1) for land in lands]
    fewest = 0
    for net in sorted((net for net in nets if net > 1), reverse=True):
        fewest, mana = fewest + (mana > 0), mana - net
    return fewest + max(0, mana)


class _Settler:
    def __init__(
        self, lands: Sequence[Land], cost: Cost, turn: int, is_for: Callable[[Kinds], bool]
    ) -> None:
        self._turn, self._is_for, self._copies = turn, is_for, Counter(lands)
        # First without what this turn rules out, since that leaves fewer lands of several mana.
        self._fewest, self._colours = 1, ANY_MANA
        possible = {land: self.land(land) if land.sides else land for land in self._copies}
        self._fewest = fewest_in_play([possible[land] for land in lands], cost.fewest_lands)
        sides = [side for land in possible.values() for side in land.sides]
        prices = [unit for side in sides for source in side.sources for unit in source.price]
        self._colours = cost.colours | united([unit for unit in prices if unit != ANY_MANA])

    def land(self, land: Land) -> Land:
        return land.with_sides(tuple(map(self._side, land.sides)))

    def _side(self, side: Side) -> Side:
        ways = [needs for each in side.untapped if (needs := self._open(each)) is not None]
        sources = [
            source._replace(needs=needs)
            for source in side.sources
            if (source.only_for is None or self._is_for(source.only_for))
            and (source.net > 0 or self._fewest < self._turn)
            and (needs := self._open(source.needs)) is not None
        ]
        free = [s.mana[0] for s in sources if s.is_plain and s.only_for is None]
        lacking = self._colours & ~united(free)
        useful = (
            s for s in sources if s.is_plain or not free or s.net > 1 or united(s.mana) & lacking
        )
        return side._replace(sources=tuple(useful), untapped=ALWAYS if () in ways else tuple(ways))

    def _open(self, needs: Needs) -> Needs | None:
        """Those that hang on the game, or None if one cannot be met."""
        verdicts = list(map(self._verdict, needs))
        still_open = (need for need, each in zip(needs, verdicts, strict=True) if each is None)
        return None if False in verdicts else tuple(still_open)

    def _verdict(self, need: Need) -> bool | None:
        fewest, most = self._fewest - 1, self._turn - 1  # Of the other lands in play.
        if need.asks is Asks.BY_TURN:
            return self._turn <= need.number
        if need.asks is Asks.FEW_LANDS:
            return True if most <= need.number else False if fewest > need.number else None
        if need.asks is Asks.IN_HAND:
            return None
        counted = {
            land: [side.name in need.names for side in land.every_side] for land in self._copies
        }
        copies = sum(self._copies[land] for land, sides in counted.items() if any(sides))
        if min(most, copies) < need.number:
            return False
        return True if fewest >= need.number and all(map(all, counted.values())) else None


def _is_plain(land: Land, colours: int) -> bool:
    """It must make at once all that matters of what it can make."""
    if not all(
        side.untapped in ((), ALWAYS)
        and not side.gives_up
        and all(s.is_plain for s in side.sources)
        for side in land.sides
    ):
        return False
    at_once = [source.mana[0] for side in land.sides if side.untapped for source in side.sources]
    return land.tapped or not land.colours & colours & ~united(at_once)
