"""All that the player knows, apart from the deck."""

from typing import Any, NamedTuple

from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import EMPTY, Bag
from tabletop_calc._games.deck.play.steps import Step

MISSED, VOID = 1, 2
"""The goal has failed; what was GIVEN has failed."""


class Position(NamedTuple):
    """A zone is the index of the field of its name."""

    step: Step
    failed: int = 0
    turn: int = 0
    hand: Bag = EMPTY
    seen: Bag = EMPTY
    field: Bag = EMPTY
    untapped: Bag = EMPTY
    discard: Bag = EMPTY
    outside: Bag = EMPTY
    mana: Bag = EMPTY
    due: Bag = EMPTY
    numbers: Bag = EMPTY

    def cards(self, zone: Zone) -> Bag:
        fields: Any = self
        return Bag(fields[zone]) if zone < Zone.DECK else EMPTY

    def plus(self, zone: Zone, cards: Bag) -> "Position":
        fields: list[Any] = list(self)
        fields[zone] += cards
        return position_of(fields)

    def at(self, step: Step) -> "Position":
        return position_of([step, *self[1:]])


def position_of(fields: list[Any]) -> Position:
    return tuple.__new__(Position, fields)  # Several times as fast as `_replace`.
