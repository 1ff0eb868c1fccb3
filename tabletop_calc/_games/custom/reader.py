"""All that is known at one point of a program while it is read."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from tabletop_calc._games.custom.blocks import Event, Routine
from tabletop_calc._games.custom.building import TRUE, Maker, Rewriter
from tabletop_calc._games.custom.names import Binding, Source, Thing
from tabletop_calc._games.custom.nodes import (
    FIRST_OUTCOME,
    Cards,
    Constant,
    HandVariable,
    Pull,
    Quantity,
    Term,
    Variable,
)
from tabletop_calc._games.custom.outline import Outline
from tabletop_calc._games.custom.paths import Flow, Loop, Name, Path
from tabletop_calc._games.custom.places import Place
from tabletop_calc._games.custom.slips import Slips
from tabletop_calc._games.custom.supplies import Supply
from tabletop_calc._games.custom.syntax import ProgramText
from tabletop_calc._games.custom.views import with_views
from tabletop_calc._inputs.names import hint

Act = Literal["roll", "draw", "choose"]
Audience = tuple[Quantity, Quantity]
"""For each player, whether it sees something."""

EVERYONE: Audience = (TRUE, TRUE)


class Sight(NamedTuple):
    """What a test sees: one card of a hand, or the cards that are `drawn` and the last of them."""

    card: str
    hand: Cards


@dataclass(frozen=True)
class Context:
    """What surrounds the text that is being read.

    Where it `is_lazy`, `and`, `or` and `if` skip what they do not need. Elsewhere both sides are
    worked out, and the `conditions` say when the side that is being read counts. The `audience`
    sees what is rolled, drawn and chosen, unless that `is_apart`: inside a die or a test.
    """

    script: ProgramText
    calls: tuple[ast.Call, ...] = ()
    functions: tuple[ast.FunctionDef, ...] = ()
    own_names: frozenset[str] = frozenset()
    returns: list[Path] = field(default_factory=list)
    loop: Loop | None = None
    loop_node: ast.stmt | None = None
    unrolled: int = 1
    is_lazy: bool = False
    conditions: tuple[Quantity, ...] = ()
    sights: tuple[Sight, ...] = ()
    forbidden: tuple[tuple[Act, str], ...] = ()
    audience: Audience = EVERYONE
    is_apart: bool = False


class ReaderState:
    """`single_dice` are the hands that are one roll of a die, each with that die.

    Those that have been `rolled_again` by their name stand for the die, and not for its roll.
    `hidden` are the rolls, draws and choices that are kept from a player. It `refills` if any card
    may return to its deck.
    """

    def __init__(self, outline: Outline, slips: Slips) -> None:
        self.outline, self.make = outline, Maker(outline.is_straight)
        self.context = Context(outline.scripts[0])
        self.flow = Flow(self.make, outline.beginning)
        self.slips, self.decks = slips, set[Supply]()
        self.rolled_again: dict[Thing, tuple[str, Place]] = {}
        self.outcomes: dict[str, int] = {}
        self.single_dice: dict[Thing, Source] = {}
        self.hidden, self.refills = set[Term](), False

    @property
    def script(self) -> ProgramText:
        return self.context.script

    def place(self, node: ast.expr | ast.stmt) -> Place:
        return self.script.place(node)

    @contextmanager
    def within(self, **changes: Any) -> Iterator[None]:
        outer, self.context = self.context, replace(self.context, **changes)
        yield
        self.context = outer

    def forbidding(self, acts: Iterable[Act], why: str) -> Any:
        return self.within(forbidden=(*self.context.forbidden, *((act, why) for act in acts)))

    def allow(self, act: Act, place: Place) -> None:
        for forbidden, why in reversed(self.context.forbidden):
            if forbidden == act:
                raise place.error(why)

    def name(self, text: str, owner: object = None) -> Name:
        return Name(len(self.context.calls), text, owner)

    def binding(self, text: str) -> Binding | None:
        names = self.flow.path.names
        outer = None if text in self.context.own_names else names.get(Name(0, text))
        return names.get(self.name(text)) or outer

    def bound(self, thing: Thing) -> Binding:
        return Binding(thing, TRUE, self.single_dice.get(thing))

    def set(self, name: Name, thing: Thing) -> None:
        self.flow.path.names[name] = self.bound(thing)

    def get(self, name: Name) -> Any:
        return self.flow.path.names[name].thing

    def outcome(self, text: str) -> Quantity:
        number = self.outcomes.setdefault(text, FIRST_OUTCOME + len(self.outcomes))
        return self.make.once(Constant(number))

    def check(self, fails: Quantity, problem: str, place: Place) -> None:
        """It is the program's error if this can hold, here where it counts."""
        if not fails.sees:
            self.flow.check([*self._conditions, fails], problem, place)

    def is_seen(self, audience: Audience) -> bool:
        """Whether what is done here may be an event."""
        is_told = any(each.bounds.high for each in audience)
        return self.outline.has_secrets and is_told and not self.context.is_apart

    def tell(
        self, kind: str, value: Term, place: Place, audience: Audience, name: str = ""
    ) -> None:
        if self.is_seen(audience):
            name = name or self.outline.targets.get(place, f"line {place.line}")
            self.flow.tell(Event(kind, value, audience, name), place)

    def dealt(self, pull: Pull) -> Cards:
        """The pull, once it has been seen by those who may."""
        if self.context.audience != EVERYONE:
            self.hidden.add(pull)
        self.tell("roll" if pull.rolled else "draw", pull, pull.place, self.context.audience)
        return pull

    def check_defined(self, number: Quantity, place: Place) -> None:
        self.flow.check_defined(number, self._conditions, place)

    @property
    def _conditions(self) -> list[Quantity]:
        return [each for each in self.context.conditions if not each.sees]

    def loop(
        self,
        kind: Literal["while", "for"],
        names: Iterable[Name],
        read_pass: Callable[[Loop], None],
        place: Place,
    ) -> None:
        """A pass is read more than once, and only the last reading leaves a trace."""
        lists: list[list[Any]] = [self.context.returns, *(self.context.loop or ())]
        lengths = list(map(len, lists))

        def start_over() -> None:
            for each, length in zip(lists, lengths, strict=True):
                del each[length:]

        self.flow.gather(self.flow.loop(kind, names, read_pass, start_over, place), place)
        if self.flow.here and self.flow.path.block.exits:
            self.flow.new_block(place)

    @contextmanager
    def apart(self, place: Place) -> Iterator[Flow]:
        """Read into blocks of their own, which may become a routine."""
        outer, self.flow = self.flow, Flow(self.make, place, self.flow)
        with self.within(
            returns=[], loop=None, loop_node=None, conditions=(), sights=(), is_apart=True
        ):
            yield self.flow
        self.flow = outer

    def routine(self, results: Sequence[Term], place: Place) -> Routine:
        return self.judged(self.flow.routine(results, place))

    def judged(self, routine: Routine) -> Routine:
        for roll in self.rolled_again.keys() & routine.terms if self.rolled_again else ():
            name, where = self.rolled_again[roll]
            both = f"'{name}' is rolled afresh here, but elsewhere it is the one roll that it names"
            meant = f"write the die itself here, as in: d20 if {name} == 1 else {name}"
            self.slips.judge(where, "die", True, f"{both}; {meant}")
        return routine

    def closed(
        self, routine: Routine, arguments: dict[Term, Term]
    ) -> tuple[Routine, tuple[Term, ...]]:
        """The routine with a parameter for all that it uses from outside, and its arguments."""

        def outer(term: Term) -> Term | None:
            is_value = isinstance(term, Quantity | Cards) and term.homes and not term.sees
            if not (is_value and term.homes.isdisjoint(routine.blocks)):
                return None
            arguments[made := parameter_for(term, routine.first)] = term
            return made

        changed = routine.changed(Rewriter(self.make, outer))
        changed.parameters = tuple(arguments)
        return with_views(changed, self.make), tuple(arguments.values())


def parameter_for(term: Term, home: int) -> Variable | HandVariable:
    if isinstance(term, Cards):
        return HandVariable("argument", home, term.supplies)
    assert isinstance(term, Quantity)
    return Variable("argument", home, term.bounds, term.is_test, term.outcomes)


def arguments_of(
    reader: ReaderState, call: ast.Call, needed: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, ast.expr]:
    names = [*needed, *optional]
    usage = f"{reader.script.text_of(call.func)}({', '.join(names)})"
    if len(call.args) > len(names):
        raise reader.place(call.args[len(names)]).error(f"this is one too many for {usage}")
    found = dict(zip(names, call.args, strict=False))
    for keyword in call.keywords:
        name, place = keyword.arg or "**", reader.script.place(keyword)
        if name not in names:
            advice = hint(name, names) or "; to compare, write =="
            raise place.error(f"{usage} has no '{name}'{advice}")
        if found.setdefault(name, keyword.value) is not keyword.value:
            raise place.error(f"'{name}' is given twice")
    if lacking := [name for name in needed if name not in found]:
        raise reader.place(call).error(f"{usage} lacks its '{lacking[0]}'")
    return found


def all_arguments(reader: ReaderState, call: ast.Call, fewest: int, usage: str) -> list[ast.expr]:
    if call.keywords or len(call.args) < fewest:
        raise reader.place(call).error(f"write this like {usage}")
    return call.args
