"""A program's course, as blocks of straight work with exits between them.

This is static single assignment. A block may use any term of the blocks that came before it on
every path. Where paths meet, each exit gives the variables of its target their values.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any, Literal, NamedTuple

from tabletop_calc._games.custom.bounds import Bounds
from tabletop_calc._games.custom.nodes import (
    Cards,
    Die,
    HandVariable,
    Operation,
    Pull,
    Quantity,
    Term,
    Variable,
)
from tabletop_calc._games.custom.places import Place
from tabletop_calc._games.custom.supplies import Supply, Token

Held = Sequence[tuple[Token, int]]
"""Cards, each with its copies. As a value of its own, it is a sorted tuple without repeats."""

Change = Callable[[Any], Any]
"""From a term to the term that takes its place."""


class Exit(NamedTuple):
    """Taken where all its `tests` hold, which is so for just one exit of a block."""

    tests: tuple[Quantity, ...]
    target: int
    values: Mapping[Term, Term]


class Check(NamedTuple):
    """It is the program's error if all its `tests` can hold.

    A check that is `about` a pull applies only to the outputs that depend on that pull.
    """

    tests: tuple[Quantity, ...]
    problem: str
    place: Place
    about: Pull | None = None


class Choice(NamedTuple):
    """The `variable` becomes the number of one of the `options`, a number of the range that has
    the `span`, or else a part of the `hand`.

    A part must pass the test `where`, which reads the variable. If none does, it is empty.
    `names` are what the program calls its terms at that point. Without secrets, it `knows` all
    that those name. With secrets, the `values` of the options are seen.
    """

    variable: Variable | HandVariable
    text: str
    names: Mapping[Term, str]
    knows: tuple[str, ...]
    player: Quantity
    options: tuple[str, ...] = ()
    values: tuple[Term, ...] = ()
    span: tuple[Quantity, ...] = ()
    hand: Cards | None = None
    size: Quantity | None = None
    where: Quantity | None = None

    @property
    def offered(self) -> list[Term]:
        """What its moves are made from."""
        return [*self.span, *(each for each in (self.hand, self.size) if each)]

    @property
    def terms(self) -> list[Term]:
        return [*self.offered, *filter(None, [self.where]), *self.values, self.player]


class Event(NamedTuple):
    """Each player for whom its test in the `audience` holds learns the `kind` and the `value`.

    A kind is "roll", "draw", "choice" or "show", or "roll of 3" for a measure of so many dice.
    Only games with secrets have events. The `name` is for people.
    """

    kind: str
    value: Term
    audience: tuple[Quantity, ...]
    name: str

    @property
    def terms(self) -> list[Term]:
        return [self.value, *self.audience]


@dataclass(eq=False)
class Block:
    """It makes its choice, then its checks, and then takes an exit. A loop starts at its block.

    A block with a choice or an event does nothing else.
    """

    number: int
    place: Place
    loop: Literal["while", "for"] | None = None
    choice: Choice | None = None
    event: Event | None = None
    checks: list[Check] = field(default_factory=list)
    exits: list[Exit] = field(default_factory=list)

    def tested(self) -> Iterator[Term]:
        """The terms that decide what it does."""
        yield from self.choice.terms if self.choice else ()
        yield from self.event.terms if self.event else ()
        yield from (test for check in self.checks for test in check.tests)
        yield from (test for each in self.exits for test in each.tests)

    def changed(self, change: Change, values: Callable[[Exit], Mapping[Term, Term]]) -> "Block":
        def tests(old: Iterable[Quantity]) -> tuple[Quantity, ...]:
            return tuple(map(change, old))

        choice = self.choice and self.choice._replace(
            names={change(term): name for term, name in self.choice.names.items()},
            player=change(self.choice.player),
            values=tuple(map(change, self.choice.values)),
            span=tests(self.choice.span),
            hand=self.choice.hand and change(self.choice.hand),
            size=self.choice.size and change(self.choice.size),
            where=self.choice.where and change(self.choice.where),
        )
        event = self.event and self.event._replace(
            value=change(self.event.value), audience=tests(self.event.audience)
        )
        checks = [
            each._replace(tests=tests(each.tests), about=each.about and change(each.about))
            for each in self.checks
        ]
        exits = [Exit(tests(each.tests), each.target, values(each)) for each in self.exits]
        return replace(self, choice=choice, event=event, checks=checks, exits=exits)


@dataclass(eq=False)
class Routine:
    """A whole program, or a part that runs on its own. The `last` block gives its `results`."""

    blocks: Mapping[int, Block]
    last: int
    results: tuple[Term, ...]
    parameters: tuple[Term, ...] = ()

    @property
    def first(self) -> int:
        return min(self.blocks)

    @cached_property
    def assigned(self) -> Mapping[Term, list[Term]]:
        """The values that each variable is given."""
        found: dict[Term, list[Term]] = {}
        for block in self.blocks.values():
            for each in block.exits:
                for variable, value in each.values.items():
                    found.setdefault(variable, []).append(value)
        return found

    @cached_property
    def before_a_choice(self) -> set[int]:
        """The blocks that have one, or may lead to one."""
        found = {number for number, block in self.blocks.items() if block.choice}
        while more := {
            number
            for number, block in self.blocks.items()
            if number not in found and any(each.target in found for each in block.exits)
        }:
            found |= more
        return found

    def tested(self) -> list[Term]:
        return [term for block in self.blocks.values() for term in block.tested()]

    def behind(self, roots: Iterable[Term]) -> list[Term]:
        """All the terms that the roots depend on, also by way of variables."""
        found, waiting = dict[Term, None](), list(roots)
        while waiting:
            if (term := waiting.pop()) not in found:
                found[term] = None
                waiting += [*term.parts, *self.assigned.get(term, ())]
        return list(found)

    @cached_property
    def terms(self) -> list[Term]:
        return self.behind([*self.results, *self.tested()])

    @cached_property
    def division(self) -> Place | None:
        return division_in(self.terms)

    def changed(
        self, change: Change, values: Callable[[Exit], Mapping[Term, Term]] | None = None
    ) -> "Routine":
        """With other terms. Unless exits are given `values`, unread variables are dropped."""
        read = set(self.terms)

        def usual(exit: Exit) -> Mapping[Term, Term]:
            return {leaf: change(value) for leaf, value in exit.values.items() if leaf in read}

        blocks = {n: block.changed(change, values or usual) for n, block in self.blocks.items()}
        return Routine(blocks, self.last, tuple(map(change, self.results)), self.parameters)


def division_in(terms: Iterable[Term]) -> Place | None:
    """The first that may be by zero."""
    operations = (term for term in terms if isinstance(term, Operation))
    return min((each.place for each in operations if each.may_divide_by_zero), default=None)


@dataclass(eq=False, repr=False)
class Call(Quantity):
    """The result of a routine without chance, in the test of a card."""

    routine: Routine
    arguments: tuple[Term, ...]

    def __post_init__(self) -> None:
        if isinstance(given := self.routine.results[0], Quantity):
            self.is_test, self.bounds, self.outcomes = given.is_test, given.bounds, given.outcomes


class Subsets(Call):
    """For how many parts of its first argument the routine gives a number other than 0."""

    def __post_init__(self) -> None:
        most = hand.most if isinstance(hand := self.arguments[0], Cards) else 0
        self.bounds = Bounds(0, 2**most if most < 40 else inf)


@dataclass(eq=False, repr=False)
class Sides(Die):
    faces: Quantity
    place: Place


@dataclass(eq=False, repr=False)
class RoutineDie(Die):
    """Each roll runs the routine, whose first result is a number or one card.

    A second result says whether `most` has cut the roll short.
    """

    routine: Routine
    arguments: tuple[Term, ...]
    place: Place
    origins: tuple[Supply, ...]

    @property
    def supplies(self) -> tuple[Supply, ...]:
        return self.origins


@dataclass(eq=False, repr=False)
class HighestFace(Quantity):
    die: RoutineDie


class Program(NamedTuple):
    """The routine's results are the outputs, and then the test that is given.

    Choices serve the output at `aim`: a `sign` of 1 maximizes it, and -1 minimizes it. `outcomes`
    are the names of those, and `labels` describe the cards that stand for others. A variable
    at its cap stands for all higher values.
    """

    routine: Routine
    names: tuple[str, ...]
    aim: int | None
    sign: int
    outcomes: Mapping[int, str]
    labels: Mapping[Token, str]
    caps: Mapping[Term, int]
    has_secrets: bool

    @property
    def outputs(self) -> list[Quantity]:
        return [each for each in self.routine.results[:-1] if isinstance(each, Quantity)]

    @property
    def goal(self) -> Quantity:
        """The output that is the aim."""
        assert self.aim is not None
        return self.outputs[self.aim]

    @property
    def has_choices(self) -> bool:
        return any(block.choice for block in self.routine.blocks.values())

    @property
    def has_opponent(self) -> bool:
        choices = filter(None, (block.choice for block in self.routine.blocks.values()))
        return any(choice.player.bounds != (1, 1) for choice in choices)


Move = int | Held


class Rule(NamedTuple):
    """How one choice is made: the move for each situation, which is the values of the `terms`."""

    terms: tuple[Term, ...]
    moves: Mapping[tuple[Any, ...], Move]


Policy = Mapping[int, Rule]
"""By the number of the choice's block."""
