"""The parts that a land with conditions can take in paying one cost.

Each set of lands that a need asks for has a field of bits, with a bit for each land that is asked.
A land's `marks` are the fields that it counts for.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.costs import COLOURS, Cost, Mana
from tabletop_calc._games.deck.mana.lands import (
    Asks,
    Land,
    Need,
    Needs,
    Side,
    Source,
    sources_of,
    united,
)

FOR_PRICES = len(COLOURS)
"""A unit that may pay a filter land's price has its colours again, so many bits higher."""
_NO_MANA = Source(())


class Last(NamedTuple):
    """A land that is played on this turn asks for its `needs`, and at most so many `drops`."""

    needs: int
    drops: int


class Role(NamedTuple):
    """The land takes one of the earlier `drops`, or is the `last`, or else stays in the hand.

    It `gives_up` so many lands, or -1 where it is given up itself.
    """

    mana: Mana = ()
    price: Mana = ()
    needs: int = 0
    marks: int = 0
    drops: int = 0
    gives_up: int = 0
    last: Last | None = None

    def suits(self, promised: int, last: Last | None) -> bool:
        return not self.needs & ~promised and self.last in (None, last)

    def told_by(self, colours: int, owed: int) -> "Role":
        """Without all that a plan which it suits does not ask for."""
        mana = tuple(unit & colours for unit in self.mana)
        return Role(mana, self.price, 0, self.marks & owed, self.drops, self.gives_up, self.last)

    def serves_as(self, other: "Role") -> bool:
        return (
            self._replace(mana=other.mana, needs=other.needs, marks=other.marks) == other
            and len(self.mana) >= len(other.mana)
            and not any(theirs & ~ours for ours, theirs in zip(self.mana, other.mana, strict=False))
            and not (other.marks & ~self.marks or self.needs & ~other.needs)
        )


def roles_of(lands: Sequence[Land], cost: Cost) -> tuple[tuple[Role, ...], ...]:
    """For each land. Lands that differ in nothing that this cost asks for have the same roles."""
    different = list(dict.fromkeys(lands))
    caster = _Caster(different, cost)
    roles = {land: caster.roles(land) for land in different}
    return tuple(roles[land] for land in lands)


class _Caster:
    def __init__(self, lands: Sequence[Land], cost: Cost) -> None:
        prices = [unit << FOR_PRICES for source in sources_of(lands) for unit in source.price]
        self._asked = {*cost.pips, *cost.or_two, *prices}
        self._colours = united(self._asked) | united(prices) >> FOR_PRICES
        sides = [self._merged(side) for land in lands for side in land.sides]
        self._gives_up = any(side.gives_up for side in sides)
        widths: dict[tuple[Asks, frozenset[str]], int] = {}
        for side in sides:
            for needs in (*side.untapped, *(source.needs for source in side.sources)):
                for need in (need for need in needs if need.names):
                    key = need.asks, need.names
                    widths[key] = max(widths.get(key, 0), _with_itself(need, side))
        # A spare bit parts the fields, so that they can all be shifted at once.
        starts = accumulate((width + 1 for width in widths.values()), initial=0)
        self._fields = {key: (1 << widths[key]) - 1 << next(starts) for key in widths}

    def roles(self, land: Land) -> tuple[Role, ...]:
        roles = {Role(marks=self._marks(Asks.IN_HAND, land.name))}
        if self._gives_up and land.can_be_given_up:
            roles.add(Role(drops=1, gives_up=-1))
        for side in map(self._merged, land.every_side):
            roles |= {self._role(side, _NO_MANA, None), self._role(side, _NO_MANA, ())}
            roles |= {self._role(side, s, None) for s in side.sources if not s.when_new}
            roles |= {self._role(side, s, needs) for s in side.sources for needs in side.untapped}
        useful = [role for role in roles if role.mana or role.marks or role.gives_up < 0]
        best = (role for role in useful if not any(o != role and o.serves_as(role) for o in useful))
        return tuple(sorted(best, key=repr))

    def _merged(self, side: Side) -> Side:
        """Sources that this cost cannot tell apart, and that each need one other land, are one."""
        names, others = defaultdict[Source, frozenset[str]](frozenset), []
        for source in side.sources:
            needs = [(n.asks, n.number, side.name in n.names) for n in source.needs]
            if needs == [(Asks.IN_PLAY, 1, False)]:
                mana = tuple(unit & self._colours for unit in source.mana)
                names[source._replace(mana=mana, needs=())] |= source.needs[0].names
            else:
                others.append(source)
        merged = (each._replace(needs=(Need(Asks.IN_PLAY, 1, of),)) for each, of in names.items())
        return side._replace(sources=(*others, *merged))

    def _role(self, side: Side, source: Source, entering: Needs | None) -> Role:
        """`entering` are the needs of a land that is played on this turn."""
        spread = 1 if source.only_for is not None else 1 | 1 << FOR_PRICES
        units = [unit * spread for unit in source.mana]
        few = (need.number for need in entering or () if need.asks is Asks.FEW_LANDS)
        last = Last(self._needed(entering or (), side), min(few, default=MAX_CARDS))
        return Role(
            tuple(sorted(united([pip for pip in self._asked if pip & u]) & u for u in units)),
            tuple(unit << FOR_PRICES for unit in source.price),
            self._needed(source.needs, side),
            self._marks(Asks.IN_PLAY, side.name),
            int(entering is None),
            side.gives_up,
            None if entering is None else last,
        )

    def _marks(self, asks: Asks, name: str) -> int:
        return sum(
            bits for (of, names), bits in self._fields.items() if of is asks and name in names
        )

    def _needed(self, needs: Needs, side: Side) -> int:
        fields = [(self._fields[n.asks, n.names], _with_itself(n, side)) for n in needs if n.names]
        return united([(bits & -bits) * ((1 << number) - 1) for bits, number in fields])


def _with_itself(need: Need, side: Side) -> int:
    return need.number + (need.asks is Asks.IN_PLAY and side.name in need.names)
