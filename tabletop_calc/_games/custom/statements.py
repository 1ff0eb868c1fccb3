"""Reads statements: names, branches, loops and the calls of functions."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tabletop_calc._games.custom import comparisons, dice
from tabletop_calc._games.custom.blocks import Call
from tabletop_calc._games.custom.building import ONE, TRUE, ZERO, Rewriter
from tabletop_calc._games.custom.choices import range_of
from tabletop_calc._games.custom.expressions import Reader, operator_of
from tabletop_calc._games.custom.faces import nth_card, size_of, tags_of
from tabletop_calc._games.custom.names import Binding, Function, Thing
from tabletop_calc._games.custom.nodes import (
    Cards,
    Constant,
    Listed,
    Measure,
    Pull,
    Quantity,
    Term,
    Variable,
    terms_in,
)
from tabletop_calc._games.custom.outline import NO_STATEMENT, last_lines, names_in
from tabletop_calc._games.custom.paths import Loop, Name, Path
from tabletop_calc._games.custom.places import NEVER_ENDS, Place
from tabletop_calc._games.custom.reader import arguments_of, parameter_for
from tabletop_calc._games.custom.syntax import PLAIN_DICE
from tabletop_calc._games.custom.words import WITH_BRACKETS, WORDS

_MOST_UNROLLED, _MOST_UNROLLED_IN_ALL = 20, 128
_DEEP = 50
"""Past this depth, a name starts afresh in a new block."""

_LIKE_A_FOR = "write this like: for i in range(1, 7):  or  for card in hand:"
_MISPLACED = {
    "statement": "{} gives nothing; it stands on a line of its own",
    "output": "{}(...) is an output, and stands on a line of its own outside all blocks",
    "keyword": "{} is for a loop or a choice, as in: for i in range(3):  or  choose(range(3))",
}


class StatementReader(Reader):
    def dice(self, written: re.Match[str], place: Place) -> Cards:
        return dice.written(self, written, place)

    def compared(self, node: ast.Compare, place: Place) -> Quantity:
        return comparisons.compared(self, node, place)

    def takes_brackets(self, name: str) -> bool:
        return name in WITH_BRACKETS or name in self.outline.function_names

    def function(self, name: str) -> Function | None:
        found = self.flow.path.names.get(Name(0, name, Function))
        return found.thing if found and isinstance(found.thing, Function) else None

    def called(self, call: ast.Call, name: str) -> Thing:
        place = self.place(call)
        if function := self.function(name):
            return self._call(function, call, place)
        if name not in WITH_BRACKETS:
            if name in self.outline.function_names:
                raise place.error(f"'{name}' is called before its def")
            raise place.error(self.outline.unknown_word(self.script.text_of(call.func)))
        kind, _, _, read = WORDS[name]
        if kind != "call" or not read or (found := read(self, call)) is None:
            raise place.error(_MISPLACED[kind].format(name))
        return found

    def run(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            if not self.flow.here:
                return
            place = self.place(statement)
            if self._is_between_rolls(statement):
                self.flow.new_block(place)
            with self.deeper(place):
                self._run(statement, place)
            if self.flow.here and not self.outline.is_straight:
                self._cut_deep_names(place)

    def _run(self, statement: ast.stmt, place: Place) -> None:
        flow, loop = self.flow, self.context.loop
        match statement:
            case ast.Assign([ast.Name() as target], value):
                name, binding = self.target(target), self._binding_of(value)
                flow.path.names[name] = binding
            case ast.AugAssign(ast.Name() as target, sign, value):
                self._change(target, operator_of(sign, place), value, place)
            case ast.Expr(ast.Call(ast.Name(word)) as call) if self.is_statement(word):
                with self.within(is_lazy=self.outline.is_lazy(call)):
                    if read := WORDS[word].read:
                        read(self, call)
            case ast.Expr():
                raise place.error("an output stands outside all blocks; here, give this a name")
            case ast.If(test, then, otherwise):
                sides = partial(self.run, then), partial(self.run, otherwise)
                flow.branch(self._head(test), *sides, place)
            case ast.While():
                passing = partial(self._pass, statement, lambda: self._head(statement.test), None)
                self.loop("while", self._set_in(statement), passing, place)
            case ast.For():
                self._for(statement, place)
            case ast.Break() | ast.Continue() if loop:
                flow.leave(loop.left if isinstance(statement, ast.Break) else loop.again)
            case ast.Break() | ast.Continue():
                raise place.error("this stands outside all loops")
            case ast.FunctionDef():
                self._define(statement, place)
            case ast.Return(value) if value and self.context.functions:
                flow.give(self.whole(value), self.context.returns)
            case ast.Return():
                raise place.error("return stands in a def, and is followed by what it gives")
            case ast.Pass():
                pass
            case _:
                raise place.error(NO_STATEMENT)

    def is_statement(self, name: str) -> bool:
        return name in WORDS and WORDS[name].kind == "statement" and not self.function(name)

    def target(self, node: ast.Name) -> Name:
        name, place = self.script.text_of(node), self.place(node)
        if PLAIN_DICE.fullmatch(name) or not name.isidentifier():
            raise place.error(f"'{name}' is a roll of dice, and cannot be a name")
        return self.name(name)

    def _binding_of(self, node: ast.expr) -> Binding:
        found = self.bound(self.whole(node))
        named = self.binding(self.script.text_of(node)) if isinstance(node, ast.Name) else None
        return found._replace(die=named.die) if named else found

    def _change(self, target: ast.Name, sign: str, value: ast.expr, place: Place) -> None:
        old, more = self.named(self.script.text_of(target), place), self.whole(value)
        first, second = self.as_number(old, place), self.as_number(more, self.place(value))
        self.set(self.target(target), self.arithmetic(sign, first, second, place))

    def _head(self, node: ast.expr) -> Quantity:
        return self.as_number(self.whole(node, is_head=True), self.place(node))

    def _set_in(self, node: ast.stmt) -> list[Name]:
        return list(map(self.name, names_in([node], self.script, ast.Store)))

    def _pass(
        self,
        node: ast.While | ast.For,
        test: Callable[[], Quantity],
        count: Callable[[], None] | None,
        loop: Loop,
    ) -> None:
        going, self.flow.here = self.flow.fork(test(), self.place(node))
        if self.flow.here and isinstance(node, ast.While):  # It has no part in the pass's draws.
            self.flow.here.stocks = {d: replace(own) for d, own in self.flow.here.stocks.items()}
        self.run(node.orelse)
        self.flow.leave(loop.left)
        self.flow.here = going
        if going and count:
            count()
        with self.within(loop=loop, loop_node=node):
            self.run(node.body)

    def _for(self, node: ast.For, place: Place) -> None:
        if not isinstance(node.target, ast.Name):
            raise place.error(_LIKE_A_FOR)
        make, (start, stop, step, at) = self.make, self._passes(node.iter, place)
        name = self.target(node.target)
        passes = make.operation("-", [stop, start], place)
        if step is not ONE:
            backwards = make.operation("-", [ZERO, passes], place)
            passes = make.operation(
                "-", [ZERO, make.operation("//", [backwards, step], place)], place
            )
        coming, left = self.name(f"next {name.text}", node), self.name("passes left", node)
        self.set(coming, start)
        self.set(left, passes)

        def count() -> None:
            self.set(name, at(self.get(coming)))
            self.set(coming, make.operation("+", [self.get(coming), step], place))
            self.set(left, make.operation("-", [self.get(left), ONE], place))

        def goes_on() -> Quantity:
            # One counter is enough where the other would only mirror it.
            is_read = name.text in self.outline.read_names
            if is_read and isinstance(stop, Constant) and isinstance(step, Constant):
                return make.operation(
                    "<" if step.value > 0 else ">", [self.get(coming), stop], place
                )
            return make.operation(">", [self.get(left), ZERO], place)

        most = max(0, passes.bounds.high)
        is_short = most <= _MOST_UNROLLED and most * self.context.unrolled <= _MOST_UNROLLED_IN_ALL
        read_pass = partial(self._pass, node, goes_on, count)
        lines = [*node.body, *node.orelse]
        if is_short and not any(self.outline.has_chance(line, self.script) for line in lines):
            self._unroll(int(most), read_pass, node)
        else:
            self.loop("for", [coming, left, *self._set_in(node)], read_pass, place)

    def _unroll(self, most: int, read_pass: Callable[[Loop], None], node: ast.For) -> None:
        """Plain arithmetic is read once for each pass, so that its hands need not be kept."""
        place, start, left = self.place(node), self.flow.start(), list[Path]()
        with self.within(unrolled=self.context.unrolled * max(1, most)):
            for _ in range(most):
                if self.flow.here:
                    read_pass(loop := Loop([], left))
                    self.flow.leave(loop.again)
                    self.flow.gather(loop.again, place)
        self.run(node.orelse)
        self.flow.leave(left)
        is_whole = not node.orelse and not any(isinstance(n, ast.Return) for n in ast.walk(node))
        self.flow.gather(left, place, start if is_whole else None)

    def _passes(
        self, node: ast.expr, place: Place
    ) -> tuple[Quantity, Quantity, Quantity, Callable[[Quantity], Thing]]:
        """A range, and what the loop's name is for each of its numbers."""
        make, things = self.make, list[Thing]()
        match node:
            case ast.Call(ast.Name("range")):
                return *range_of(self, node, _LIKE_A_FOR, place), lambda number: number
            case ast.Tuple(nodes) | ast.List(nodes):
                things = list(map(self.whole, nodes))
            case _ if isinstance(hand := self.whole(node), Listed):
                cards = zip(hand.values, hand.tags, strict=True)
                things = [make.term(Listed((v,), (t,), hand.supplies), place) for v, t in cards]
            case _ if isinstance(hand, Cards):
                stop = make.operation("+", [size_of(hand, make, place), ONE], place)
                has_tags = bool(make.words or tags_of(hand) & self.outline.asked_tags)
                return ONE, stop, ONE, lambda rank: nth_card(hand, rank, has_tags, make, place)
            case _:
                raise place.error(_LIKE_A_FOR)
        return ZERO, make.constant(len(things), place), ONE, partial(self.flow.among, things, place)

    def _is_between_rolls(self, statement: ast.stmt) -> bool:
        """Whether a loop is about to roll again, with all earlier rolls taken up by its totals.

        Equal states then merge before that roll, which saves pairing the two in every way.
        """
        loop, path = self.context.loop_node, self.flow.path
        if not loop or not self.outline.has_chance(statement, self.script):
            return False
        is_total = {
            name.text: any(isinstance(v, Variable) and v.name == name.text for v in thing.leaves)
            for name, (thing, *_) in path.names.items()
            if isinstance(thing, Term) and name == self.name(name.text)
            if any(isinstance(v, Pull) and v.home == path.block.number for v in thing.leaves)
        }
        last_read = last_lines(loop, self.script)
        return any(is_total.values()) and all(
            is_own or last_read.get(name, 0) < statement.lineno for name, is_own in is_total.items()
        )

    def _cut_deep_names(self, place: Place) -> None:
        names = self.flow.path.names.items()
        deep = [n for n, (thing, *_) in names if isinstance(thing, Term) and thing.depth > _DEEP]
        if deep:
            self.flow.new_block(place, deep)

    def _define(self, node: ast.FunctionDef, place: Place) -> None:
        given = node.args
        extras = [given.vararg, given.kwarg, *given.kwonlyargs, *given.posonlyargs, *given.defaults]
        if any(extras) or node.decorator_list:
            raise place.error("write this like: def name(a, b):")
        if not any(isinstance(each, ast.Return) for each in ast.walk(node)):
            raise place.error(f"{node.name} has no return; every path of a function must return")
        for text, where in ((self.script.text_of(each), each) for each in given.args):
            if PLAIN_DICE.fullmatch(text) or not text.isidentifier():
                raise self.script.place(where).error(f"'{text}' cannot be a name")
        self.flow.path.names[Name(0, node.name, Function)] = Binding(Function(node, self.script))

    def _call(self, function: Function, call: ast.Call, place: Place) -> Thing:
        if function.node in self.context.functions:
            raise place.error(f"{function.node.name} calls itself; write a loop instead")
        nodes = arguments_of(
            self, call, list(map(function.script.text_of, function.node.args.args))
        )
        given = {name: self._binding_of(node) for name, node in nodes.items()}
        if not self.context.sights:
            return self._inline(function, call, given)
        return self.as_one_term(partial(self._inline, function, call), given, place)

    def _inline(self, function: Function, call: ast.Call, given: Mapping[str, Binding]) -> Thing:
        (node, script), outer, flow = function, self.context, self.flow
        start, place, returns = flow.start(), script.place(node), list[Path]()
        calls, functions = (*outer.calls, call), (*outer.functions, node)
        with self.within(
            script=script,
            calls=calls,
            functions=functions,
            own_names=frozenset(names_in(node.body, script, ast.Store)),
            returns=returns,
            loop=None,
            loop_node=None,
        ):
            flow.path.names |= {self.name(text): binding for text, binding in given.items()}
            self.run(node.body)
            if flow.here:
                flow.check([], f"a path of {node.name} ends without return", place)
        if not returns:
            raise place.error(f"{node.name} never returns" if flow.here else NEVER_ENDS)
        for path in returns:
            path.names = {n: b for n, b in path.names.items() if n.frame < len(calls)}
        result: Thing = flow.gather(returns, place, start)
        return result

    def as_one_term(
        self,
        read: Callable[[Mapping[str, Binding]], Thing],
        given: Mapping[str, Binding],
        place: Place,
        kind: type[Call] = Call,
    ) -> Quantity:
        """Plain arithmetic becomes part of the test. Anything else is a routine that is called."""
        where = self.make.all_of([*self.flow.path.tests, *self.context.conditions], place)
        for needed in (TRUE, where):
            with self.apart(place) as flow:
                arguments = dict[Term, Term]()
                bind = partial(_as_parameter, arguments, flow.path.block.number)
                inner = {name: b._replace(thing=bind(b.thing)) for name, b in given.items()}
                found = flow.branch(bind(needed), partial(read, inner), lambda: None, place) or ZERO
                routine = self.routine([result := self.as_value(found, place)], place)
            of_hands = (t for t in terms_in([result]) if isinstance(t, Measure))
            is_plain = len(flow.blocks) == 1 and not flow.blocks[0].checks
            if is_plain and kind is not Call:
                break
            if is_plain and not any(each.leaves & arguments.keys() for each in of_hands):
                inlined: Quantity = Rewriter(self.make, arguments.get)(result)
                return self.make.term(inlined, place)
        return self.make.term(kind(*self.closed(routine, arguments)), place)


def _as_parameter(arguments: dict[Term, Term], home: int, thing: Any) -> Any:
    """Within a function, what a test sees goes by another name."""
    if not (isinstance(thing, Term) and thing.sees):
        return thing
    arguments[made := parameter_for(thing, home)] = thing
    return made
