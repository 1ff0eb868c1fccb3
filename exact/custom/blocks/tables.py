"""What the planner and the dealers of a block share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, repeat
from operator import itemgetter
from typing import Any, NamedTuple

from tabletop_calc._exact.custom.ledger import Ledger
from tabletop_calc._games.custom.blocks import Held, RoutineDie
from tabletop_calc._games.custom.nodes import EMPTY, Cards, Constant, Pull, Quantity, Term
from tabletop_calc._games.custom.places import Place
from tabletop_calc._games.custom.supplies import Supply, Token

Row = tuple[Any, ...]
"""The values of some terms: numbers, and hands as sorted tuples."""
Column = Sequence[Any]
"""The values of one term, in many rows."""


class Hand(tuple[tuple[Token, int], ...]):
    """The one copy of a hand. Hashing its cards would be most of the work on a state."""

    __slots__ = ()
    __hash__ = object.__hash__


def plain(row: Row) -> Row:
    """With hands that any equal hand can be looked up by."""
    return tuple([tuple(each) if type(each) is Hand else each for each in row])


class Odds(NamedTuple):
    """Of so many `cases`, the `ways` to each row. Endless dice leave out a chance of `lost`."""

    ways: dict[Row, int]
    cases: int
    lost: float = 0.0


class Spread(NamedTuple):
    """The tables of many questions, end to end. The `owners` say which question each row answers.

    Rows may repeat. The `tables` tell the cases of each question that got so far, and what is lost.
    """

    owners: Sequence[int]
    columns: list[Column]
    ways: Sequence[int]
    tables: dict[int, Odds]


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
    hands: dict[Held, Held] = field(default_factory=lambda: {(): ()})

    def hand(self, cards: Held) -> Held:
        if type(cards) is Hand:
            return cards
        if (found := self.hands.get(cards)) is None:
            found = self.hands[cards] = Hand(cards)
        return found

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


def rows_of(columns: Sequence[Column], count: int) -> list[Row]:
    return list(zip(*columns, strict=True)) if columns else [()] * count


def columns_of(rows: Sequence[Row]) -> list[Column]:
    return [list(map(itemgetter(at), rows)) for at in range(len(rows[0]))]


def repeated(column: Column, times: Iterable[int]) -> Column:
    return list(chain.from_iterable(map(repeat, column, times)))


def picker(places: Sequence[int]) -> Callable[[Sequence[Any]], Row]:
    if len(places) > 1:
        return itemgetter(*places)
    if not places:
        return lambda values: ()
    (place,) = places
    return lambda values: (values[place],)
