"""Mana in play: what makes it, and what can be left over when a cost is paid.

Unspent mana is a bag of colours. All the colours that no cost of the game asks for are one, OTHER.

A player is *thrifty* where more mana can never do harm, which fails only if a CAN PAY is wanted to
be false. A thrifty player never spends a mana while a less useful one would do.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations_with_replacement, product
from math import comb, prod
from operator import or_
from typing import NamedTuple

from tabletop_calc._games.deck.costs import ANY_MANA, COLOURS, Cost, Mana
from tabletop_calc._games.deck.language.conditions import Condition, members
from tabletop_calc._games.deck.language.effects import Makes
from tabletop_calc._games.deck.play.bags import (
    EMPTY,
    ONE,
    Bag,
    Kinds,
    bag_of,
    contains,
    count,
    has,
    joined,
    kinds_in,
    mask_of,
    size,
)
from tabletop_calc._games.deck.play.steps import Price
from tabletop_calc._inputs.errors import LimitError

OTHER = len(COLOURS)
POOL = OTHER + 1
"""The number of colours. A leftover is one bag: the unspent mana, and then the untapped cards."""
MAX_SOURCES, MOST_PIPS = 512, 55
GENERIC = (1 << POOL) - 1
_TOO_MANY = f"the ways to make one mana are past the limit of {MAX_SOURCES}"


class Palette(NamedTuple):
    """The colours that the game's costs have `asked` for."""

    asked: int
    is_thrifty: bool

    def unit(self, colours: int) -> int:
        useful = colours & self.asked
        is_other = colours & ~self.asked and not (useful and self.is_thrifty)
        return useful | bool(is_other) << OTHER

    def price(self, cost: Cost | None) -> Price:
        """The pips that are hardest to pay come first."""
        ways = cost.payments() if cost else [()]
        pips = ([GENERIC if pip == ANY_MANA else pip for pip in way] for way in ways)
        return tuple(tuple(sorted(way, key=int.bit_count)) for way in pips)

    def choices(self, mana: Mana) -> list[Bag]:
        """All that the mana can come to."""
        units = [self.unit(unit) for unit in mana]
        runs = {unit: units.count(unit) for unit in units}
        if prod(comb(unit.bit_count() + n - 1, n) for unit, n in runs.items()) > MAX_SOURCES:
            raise LimitError(_TOO_MANY)
        picks = (combinations_with_replacement(members(unit), n) for unit, n in runs.items())
        return sorted({bag_of(sum(chosen, ())) for chosen in product(*picks)})


def palette_of(costs: Iterable[Cost], is_thrifty: bool) -> Palette:
    return Palette(reduce(or_, (cost.colours for cost in costs), 0), is_thrifty)


def symbol_of(colour: int) -> str:
    """Where no cost asks for a colour, play does not keep track of it."""
    return "{1}" if colour == OTHER else f"{{{COLOURS[colour]}}}"


def raised(price: Price, generic: int) -> Price:
    """By so much generic mana, which may be negative. A way past the limit cannot be paid."""
    ways = ((tuple(p for p in way if p != GENERIC), way.count(GENERIC) + generic) for way in price)
    return tuple(way + (GENERIC,) * n for way, n in ways if len(way) + n <= MOST_PIPS)


class Source(NamedTuple):
    """One way to one mana of any of the `colours`. The `rest` that comes with it stays unspent.

    `cell` is what it takes from a leftover: a colour of the pool, or POOL plus a kind of card.
    """

    cell: int
    colours: int
    rest: Bag = EMPTY
    only_if: Condition | None = None


class ManaSources:
    """`busy` kinds have another use for being untapped, and `mortal` ones can be sacrificed.

    `sources` has the least useful first. One is passed over where a way that is `cheaper` serves.
    `sure` gives all that a kind can be tapped for, whatever else holds.
    """

    def __init__(
        self,
        makes: Mapping[int, Sequence[Makes[Condition]]],
        palette: Palette,
        busy: Kinds,
        mortal: Kinds,
    ) -> None:
        self.palette, self.mortal, self.makers = palette, mortal, mask_of(makes)
        of_kinds = {kind: _sources_of(kind, lines, palette) for kind, lines in makes.items()}
        self.sure = {
            kind: sorted(
                {m for each in lines if not each.only_if for m in palette.choices(each.mana)}
            )
            for kind, lines in makes.items()
        }
        # A spare card is good for nothing but its mana. A fixed one is as good as mana in the pool.
        self._fixed = set(range(POOL))
        self._spare = set(range(POOL))
        for kind, sources in of_kinds.items():
            if not has(busy, kind) and not any(source.only_if for source in sources):
                self._fixed |= {POOL + kind} if len(self.sure[kind]) == 1 else set()
                is_one_mana = all(size(mana) == 1 for mana in self.sure[kind])
                self._spare |= {POOL + kind} if is_one_mana or len(self.sure[kind]) == 1 else set()
        pool = [Source(colour, 1 << colour) for colour in members(palette.asked | 1 << OTHER)]
        every = [*pool, *(source for sources in of_kinds.values() for source in sources)]
        if len(every) > MAX_SOURCES:
            raise LimitError(_TOO_MANY)
        self.sources = sorted(every, key=self._usefulness)
        self.cheaper = [
            frozenset(
                number
                for number, other in enumerate(self.sources[:place])
                if palette.is_thrifty and self._is_cheaper(other, source)
            )
            for place, source in enumerate(self.sources)
        ]

    def leftovers(self, start: Bag, barred: Collection[int], price: Price) -> list[Bag]:
        """The different things that paying can leave. The `barred` sources cannot be used now."""
        usable = [(n, each) for n, each in enumerate(self.sources) if n not in barred]
        usable = [(n, each) for n, each in usable if each.cell < POOL or count(start, each.cell)]
        found: dict[Bag, None] = {}
        for pips in price:
            left = {start: None}
            for pip in pips:
                left = {after: None for each in left for after in self._paid(each, pip, usable)}
            found |= left
        return list(found)

    def _paid(self, left: Bag, pip: int, usable: list[tuple[int, Source]]) -> Iterator[Bag]:
        taken: list[int] = []
        for number, (cell, colours, rest, _) in usable:
            if colours & pip and count(left, cell) and self.cheaper[number].isdisjoint(taken):
                taken.append(number)
                yield left - joined(EMPTY, cell, ONE[0]) + rest

    def _usefulness(self, source: Source) -> tuple[bool, int, bool, int]:
        colours = (source.colours & ~(1 << OTHER)).bit_count()
        return source.cell not in self._spare, colours, source.cell >= POOL, -size(source.rest)

    def _is_cheaper(self, one: Source, other: Source) -> bool:
        """Whether all that can be done after spending the other can be done after the one."""
        if one.cell == other.cell and contains(one.rest, other.rest):
            return True
        if one.cell not in self._spare:
            return False
        wanted = one.colours & ~(1 << OTHER)
        if other.cell in self._fixed:
            return not wanted & ~other.colours
        kind = other.cell - POOL
        # A card that is sacrificed must choose its colour then, while the one could have waited.
        if other.rest or not self.sure[kind] or (has(self.mortal, kind) and wanted.bit_count() > 1):
            return False
        return all(
            any(count(mana, colour) for mana in self.sure[kind]) for colour in members(wanted)
        )


def _sources_of(kind: int, lines: Sequence[Makes[Condition]], palette: Palette) -> list[Source]:
    colours: dict[tuple[Bag, Condition | None], int] = {}
    for line in lines:
        for choice in palette.choices(line.mana):
            for colour in kinds_in(choice):
                key = choice - ONE[colour], line.only_if
                colours[key] = colours.get(key, 0) | 1 << colour
    return [Source(POOL + kind, each, *key) for key, each in colours.items()]
