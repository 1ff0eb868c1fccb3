"""What the planner and the dealers of a block share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from tabletop_calc._exact.custom.ledger import Ledger
from tabletop_calc._games.custom.blocks import RoutineDie
from tabletop_calc._games.custom.nodes import EMPTY, Cards, Constant, Pull, Quantity, Supply, Term
from tabletop_calc._games.custom.places import Place

Row = tuple[Any, ...]
"""The values of some terms: numbers, and hands as sorted tuples."""


class Odds(NamedTuple):
    """Of so many `cases`, the `ways` to each row. Endless dice leave out a chance of `lost`."""

    ways: dict[Row, int]
    cases: int
    lost: float = 0.0


class Faces(NamedTuple):
    supply: Supply
    lost: float = 0.0


@dataclass
class Workshop:
    """`faces` solves a die for its arguments, and `cuts` notes how often `most` ends a roll."""

    ledger: Ledger
    faces: Callable[[RoutineDie, Row], Faces]
    cuts: dict[Place, list[float]] = field(default_factory=dict)
    made: dict[object, Any] = field(default_factory=dict)

    def once(self, key: object, make: Callable[[], Any]) -> Any:
        if key not in self.made:
            self.made[key] = make()
        return self.made[key]


@lru_cache(maxsize=4_096)
def inputs_of(term: Term) -> tuple[Term, ...]:
    """The numbers and hands that it is made from directly, also within its tests and its die."""
    found, seen = dict[Term, None](), set[Term]()

    def visit(part: Term) -> None:
        if isinstance(part, Quantity | Cards) and not part.sees:
            found[part] = None
        elif part not in seen:
            seen.add(part)
            for each in part.parts:
                visit(each)

    for each in (*term.parts, *(term.so_far[:-1] if isinstance(term, Pull) else ())):
        visit(each)
    return tuple(each for each in found if not (isinstance(each, Constant) or each is EMPTY))


def picker(places: Sequence[int]) -> Callable[[Sequence[Any]], Row]:
    if len(places) > 1:
        return itemgetter(*places)
    if not places:
        return lambda values: ()
    (place,) = places
    return lambda values: (values[place],)
