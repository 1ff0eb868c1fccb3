"""A land in the model of lands on curve.

Most are plain: they pay one mana, and are always or never tapped. The others have `sides`.
"""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import reduce
from operator import or_
from typing import NamedTuple

from tabletop_calc._games.deck.costs import Mana, colours_of, letters_of
from tabletop_calc._games.deck.rules_text.descriptions import Kinds
from tabletop_calc._inputs.errors import InputError

_DESCRIPTION = re.compile(r"(none|[wubrgcs]*)(tapped|untapped)?")


class Asks(Enum):
    IN_PLAY = auto()
    """At least `number` other lands of these `names` are in play."""
    IN_HAND = auto()
    """A land of these `names` stays in the hand."""
    FEW_LANDS = auto()
    """At most `number` other lands have been played."""
    BY_TURN = auto()
    """The spell is cast no later than turn `number`."""


class Need(NamedTuple):
    asks: Asks
    number: int
    names: frozenset[str] = frozenset()


Needs = tuple[Need, ...]
ALWAYS: tuple[Needs, ...] = ((),)


class Source(NamedTuple):
    """One way to tap a land. Other lands pay its `price` first, as for a filter land.

    Mana that is `only_for` some spells pays no price. `when_new` is for the turn that it enters.
    """

    mana: Mana
    price: Mana = ()
    needs: Needs = ()
    only_for: Kinds | None = None
    when_new: bool = False

    @property
    def net(self) -> int:
        return len(self.mana) - len(self.price)

    @property
    def is_free(self) -> bool:
        return not (self.price or self.needs or self.when_new)

    @property
    def is_plain(self) -> bool:
        return len(self.mana) == 1 and self.is_free


class Side(NamedTuple):
    """What a card can be in play: itself, a face, or a land that it fetches.

    It enters `untapped` with any one of those sets of needs. It `gives_up` so many lands that were
    played before it and that make mana on their own, as a bounce land does.
    """

    name: str
    sources: tuple[Source, ...]
    untapped: tuple[Needs, ...] = ALWAYS
    gives_up: int = 0


class Land(NamedTuple):
    """A `tapped` land always enters so. `basis` says how it was taken.

    With `sides`, the `colours` are all that it may make, and decide only what is bottomed.
    """

    name: str
    colours: int
    tapped: bool
    basis: str
    sides: tuple[Side, ...] = ()
    can_be_given_up: bool = False

    @property
    def makes(self) -> str:
        return letters_of(self.colours)

    @property
    def every_side(self) -> tuple[Side, ...]:
        sources = (Source((self.colours,)),) if self.colours else ()
        return self.sides or (Side(self.name, sources, () if self.tapped else ALWAYS),)

    @property
    def is_filter(self) -> bool:
        return any(source.price for side in self.sides for source in side.sources)

    def with_sides(self, sides: tuple[Side, ...]) -> "Land":
        colours = united(unit for side in sides for source in side.sources for unit in source.mana)
        paying = [side for side in sides if side.sources] or sides
        return self._replace(
            colours=colours, tapped=not any(s.untapped for s in paying), sides=sides
        )


def sources_of(lands: Iterable[Land]) -> list[Source]:
    return [source for land in lands for side in land.sides for source in side.sources]


def united(units: Iterable[int]) -> int:
    return reduce(or_, units, 0)


def read_land(name: str, description: str) -> Land:
    """`WU`, `WU tapped`, or `none`."""
    found = _DESCRIPTION.fullmatch(re.sub(r"[\s,;/{}]", "", description.lower()))
    if not found or not found[1]:
        problem = f"'{description}' does not describe a land; write WU, 'WU tapped', C or none"
        raise InputError(problem, "land")
    return Land(name, colours_of(found[1].upper()), found[2] == "tapped", "as given")
