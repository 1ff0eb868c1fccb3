"""What a card does, as it is written. Cards and tests are expressions, and later conditions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast

from tabletop_calc._games.deck.costs import Cost, Mana
from tabletop_calc._games.deck.language.expressions import Expression, Name
from tabletop_calc._games.deck.language.source import Source

Test = TypeVar("Test")
Other = TypeVar("Other")

Word = Literal[
    "add",
    "burn",
    "create",
    "dig",
    "discard",
    "discard hand",
    "draw",
    "pay",
    "put",
    "put back",
    "return",
    "sacrifice",
    "scry",
    "search",
    "shuffle hand",
    "stay",
    "tap",
]
Destination = Literal["hand", "field", "discard", "top"]
Rest = Literal["bottom", "shuffle", "discard"]


class Way(StrEnum):
    """The zone from which a card is used, or the event that makes its steps due."""

    FROM_HAND = "from hand"
    FROM_FIELD = "from field"
    FROM_DISCARD = "from discard"
    FROM_OUTSIDE = "from outside"
    ON_ENTER = "on enter"
    ON_DISCARD = "on discard"
    ON_UPKEEP = "on upkeep"

    @property
    def is_trigger(self) -> bool:
        return self.startswith("on ")


@dataclass(frozen=True)
class Action(Generic[Test]):
    """`dig` sees `number` cards and takes `take` of them. With no `cards`, any card serves.

    A `sacrifice` of `itself` is of the card whose entry this is.
    """

    word: Word
    number: int = 0
    cards: Test | None = None
    take: int = 0
    to: Destination = "hand"
    tapped: bool = False
    rest: Rest = "bottom"
    itself: bool = False
    cost: Cost | None = None
    mana: Mana = ()


@dataclass(frozen=True)
class Effect(Generic[Test]):
    """One way to use a card. An empty one of the `labels` stands for the card's name and way."""

    way: Way
    costs: tuple[Action[Test], ...] = ()
    actions: tuple[Action[Test], ...] = ()
    needs: tuple[Test, ...] = ()
    labels: tuple[str, ...] = ()
    first: bool = False
    no_draws: bool = False
    no_tap: bool = False
    must: bool = False

    @property
    def stays(self) -> bool:
        return any(action.word == "stay" for action in self.actions)

    def mapped(self, convert: Callable[[Test], Other]) -> "Effect[Other]":
        def each(actions: tuple[Action[Any], ...]) -> tuple[Action[Any], ...]:
            return tuple(replace(a, cards=a.cards and convert(a.cards)) for a in actions)

        needs: tuple[Any, ...] = tuple(map(convert, self.needs))
        converted = replace(self, costs=each(self.costs), actions=each(self.actions), needs=needs)
        return cast(Effect[Other], converted)


class Makes(NamedTuple, Generic[Test]):
    mana: Mana
    only_if: Test | None = None


@dataclass
class CardText(Generic[Test]):
    """The ways to use a card, and what it is on the field.

    It enters tapped unless all of `untapped_if` hold. None there is a test that never does.
    """

    effects: list[Effect[Test]] = field(default_factory=list)
    makes: list[Makes[Test]] = field(default_factory=list)
    untapped_if: list[Test | None] = field(default_factory=list)

    @property
    def actions(self) -> list[Action[Test]]:
        return [each for effect in self.effects for each in (*effect.costs, *effect.actions)]

    def tests(self) -> Iterator[Test]:
        """All but those that only name the cards of a step."""
        yield from (test for effect in self.effects for test in effect.needs)
        yield from filter(None, [*(line.only_if for line in self.makes), *self.untapped_if])

    def mapped(self, convert: Callable[[Test], Other]) -> "CardText[Other]":
        return CardText(
            [effect.mapped(convert) for effect in self.effects],
            [Makes(mana, convert(test) if test else None) for mana, test in self.makes],
            [convert(test) if test else None for test in self.untapped_if],
        )


@dataclass
class Entry:
    """`[Card] = { … }`, which holds one effect at most. A faulty one has no `text`."""

    target: Name
    source: Source
    text: CardText[Expression] | None
    is_extra: bool = False
    """It starts with `also`."""
