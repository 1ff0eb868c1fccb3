"""What a card does, as it is written. Cards and tests are expressions, and later conditions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast, get_args

from tabletop_calc._games.deck.costs import Cost, Mana
from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.expressions import Expression, Name
from tabletop_calc._games.deck.language.source import Source

Test = TypeVar("Test")
Other = TypeVar("Other")
Found = TypeVar("Found")

Word = Literal[
    "add",
    "attach",
    "burn",
    "choose",
    "counters",
    "create",
    "damage",
    "dig",
    "dig until",
    "discard",
    "discard hand",
    "draw",
    "if",
    "lower",
    "may",
    "move",
    "pay",
    "poison",
    "pump",
    "put",
    "put back",
    "raise",
    "remove counters",
    "repeat",
    "return",
    "sacrifice",
    "scry",
    "search",
    "set",
    "shuffle hand",
    "signal",
    "stay",
    "tap",
    "untap",
    "win",
]
Origin = Literal["hand", "field", "discard", "outside"]
Destination = Literal[Origin, "top", "bottom", "deck", "exile", "free"]
Rest = Literal["bottom", "shuffle", "discard", "top"]
Scope = Literal["exactly", "up to", "all", "self", "it", "attached"]
"""Which of some cards are meant: so many, all, the entry's own, the event's, or its host."""
Keyword = Literal["haste", "defender", "vigilance", "double strike", "infect", "untapped"]
Flag = Literal["aura", "token", "commander", "no hand limit", "no draw step"]
Limit = Literal["hand limit", "loop limit"]
Stat = Literal["power", "toughness", "counters"]
STATS: tuple[Stat, ...] = get_args(Stat)
Sign = Literal["+", "-", "*", "/", "min", "max"]


class Way(StrEnum):
    """The zone from which a card is used, or the event that makes its steps due."""

    FROM_HAND = "from hand"
    FROM_FIELD = "from field"
    FROM_DISCARD = "from discard"
    FROM_OUTSIDE = "from outside"
    ON_ENTER = "on enter"
    ON_DISCARD = "on discard"
    ON_DIE = "on die"
    ON_LEAVE = "on leave"
    ON_SACRIFICE = "on sacrifice"
    ON_CAST = "on cast"
    ON_ATTACK = "on attack"
    ON_HIT = "on hit"
    ON_DRAW = "on draw"
    ON_SIGNAL = "on signal"
    ON_UPKEEP = "on upkeep"
    ON_MAIN = "on main"
    ON_COMBAT = "on combat"
    ON_END = "on end"

    @property
    def is_trigger(self) -> bool:
        return self.startswith("on ")

    @property
    def befalls_a_card(self) -> bool:
        return self.is_trigger and self not in (Way.ON_DRAW, Way.ON_SIGNAL, *PHASES)


PHASES = Way.ON_UPKEEP, Way.ON_MAIN, Way.ON_COMBAT, Way.ON_END


class Written:
    """Any part of an entry. Its expressions are tests, but for those in a field named `cards`."""


@dataclass(frozen=True)
class Which(Written, Generic[Test]):
    """With no `cards`, any card serves. `other` leaves out the entry's own card."""

    scope: Scope = "exactly"
    cards: Test | None = None
    other: bool = False


@dataclass(frozen=True)
class Measure(Written, Generic[Test]):
    """A number of the game. Its `name` is a place, an event, a `$` number's, or `greatest`."""

    word: Literal["x", "turn", "damage", "count", "times", "$", Stat]
    which: Which[Test] = Which("all")
    name: str = ""


@dataclass(frozen=True)
class Formula(Written, Generic[Test]):
    """As a test, it holds where it is above 0."""

    sign: Sign
    left: "int | Measure[Test] | Formula[Test]"
    right: "int | Measure[Test] | Formula[Test]"


Number = int | Measure[Test] | Formula[Test]


@dataclass(frozen=True)
class Action(Written, Generic[Test]):
    """`dig` sees `number` cards and takes `take` of them. `pay` costs `number` more, and has
    `take` symbols {X}. `if`, `may`, `choose` and `repeat` hold `blocks` of steps."""

    word: Word
    number: Number[Test] = 0
    which: Which[Test] = Which()
    take: Number[Test] = 0
    origin: Origin = "hand"
    to: Destination = "hand"
    tapped: bool = False
    attacking: bool = False
    rest: Rest = "bottom"
    cost: Cost | None = None
    mana: Mana = ()
    name: str = ""
    keywords: tuple[Keyword, ...] = ()
    blocks: tuple["Effect[Test]", ...] = ()


@dataclass(frozen=True)
class Effect(Written, Generic[Test]):
    """One way to use a card. An empty one of the `labels` stands for the card's name and way.

    A trigger hears its event `of` those cards, or its `signal`, while it is in `listens_in`.
    The opponent's answers of the numbers in `stopped_by` can stop it.
    """

    way: Way
    costs: tuple[Action[Test], ...] = ()
    actions: tuple[Action[Test], ...] = ()
    needs: tuple[Test | Formula[Test], ...] = ()
    labels: tuple[str, ...] = ()
    first: bool = False
    no_draws: bool = False
    no_tap: bool = False
    must: bool = False
    cast: bool = False
    mana_value: int | None = None
    of: Which[Test] = Which("self")
    signal: str = ""
    listens_in: Origin = "field"
    stopped_by: tuple[int, ...] = ()

    @cached_property
    def every_action(self) -> list[Action[Test]]:
        return list(parts_in(self, Action))

    @property
    def stays(self) -> bool:
        return any(action.word == "stay" for action in self.every_action)

    @property
    def occasion(self) -> object:
        """Without `also`, a card has one entry for each."""
        return self.way, self.of, self.signal, self.listens_in


@dataclass(frozen=True)
class Makes(Written, Generic[Test]):
    mana: Mana
    only_if: Test | None = None


@dataclass(frozen=True)
class Trait(Written, Generic[Test]):
    """What a card is, or what it `gives` to those that it names. A `discount` is its `power`."""

    word: Literal["creature", "gives", "discount", Flag]
    which: Which[Test] = Which("self")
    power: Number[Test] | None = None
    toughness: Number[Test] | None = None
    keywords: tuple[Keyword, ...] = ()
    needs: tuple[Test | Formula[Test], ...] = ()


@dataclass
class CardText(Written, Generic[Test]):
    """The ways to use a card, and what it is on the field.

    It enters tapped unless all of `untapped_if` hold. None there is a test that never does.
    """

    effects: list[Effect[Test]] = field(default_factory=list)
    makes: list[Makes[Test]] = field(default_factory=list)
    untapped_if: list[Test | None] = field(default_factory=list)
    traits: list[Trait[Test]] = field(default_factory=list)

    @property
    def actions(self) -> list[Action[Test]]:
        return [each for effect in self.effects for each in effect.every_action]

    @property
    def has_lines(self) -> bool:
        return bool(self.makes or self.untapped_if or self.traits)

    def named(self) -> list[Test]:
        """The expressions that only name cards."""
        return [which.cards for which in parts_in(self, Which) if which.cards]

    def tests(self) -> list[Test]:
        """All the others."""
        found: list[Any] = [*parts_in(self, Expression | Condition, Which)]  # type: ignore[arg-type]
        return found

    def mapped(self, convert: Callable[[Test], Other]) -> "CardText[Other]":
        return cast(CardText[Other], _mapped(self, convert))

    def plus(self, other: "CardText[Test]") -> "CardText[Test]":
        return CardText(*(mine + vars(other)[name] for name, mine in vars(self).items()))


@dataclass
class Entry:
    """`[Card] = { … }`, which holds one effect at most. A faulty one has no `text`."""

    target: Name
    source: Source
    text: CardText[Expression] | None
    is_extra: bool = False
    """It starts with `also`."""


class Statement(NamedTuple):
    """A rule of the whole game, among the entries."""

    limit: Limit
    number: int


class Answer(NamedTuple):
    """The opponent can stop one use of those `cards` that has one of those `steps`. Where either
    is left out, any serves."""

    cards: Expression | None
    steps: tuple[Word, ...]
    wording: str
    source: Source
    at: int


def parts_in(part: object, wanted: type[Found], but: type | tuple[()] = ()) -> Iterator[Found]:
    """All of that type, at any depth."""
    if isinstance(part, wanted):
        yield part
    if isinstance(part, Written) and not isinstance(part, but):
        part = [getattr(part, name) for name in _fields_of(part)]
    for each in part if isinstance(part, list | tuple) else ():
        if each and not isinstance(each, int | str):
            yield from parts_in(each, wanted, but)


def speaks_of_x(part: object) -> bool:
    return any(each.word == "x" for each in parts_in(part, Measure))


def _mapped(part: Any, convert: Callable[[Any], Any]) -> Any:
    if isinstance(part, list | tuple):
        return type(part)(_mapped(each, convert) for each in part)
    if isinstance(part, Written):
        whole: Any = part
        return replace(whole, **{f: _mapped(getattr(part, f), convert) for f in _fields_of(part)})
    return convert(part) if isinstance(part, Expression | Condition) else part


def _fields_of(part: Any) -> tuple[str, ...]:
    names: tuple[str, ...] = part.__match_args__
    return names
