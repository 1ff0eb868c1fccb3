"""From what was parsed to terms. Whatever is not listed here, or among the words, is refused."""

import ast
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from tabletop_calc._games.custom import MAX_DEPTH
from tabletop_calc._games.custom.blocks import Call, division_in
from tabletop_calc._games.custom.building import FALSE, ONE, TRUE, ZERO
from tabletop_calc._games.custom.faces import (
    NO_NUMBERS,
    has_only_words,
    size_of,
    value_of,
    words_in,
)
from tabletop_calc._games.custom.lookup import COURTS, OUT_OF_SIGHT, NameReader
from tabletop_calc._games.custom.names import Binding, Decks, Thing, described
from tabletop_calc._games.custom.nodes import (
    CARD,
    FIRST_OUTCOME,
    LAST,
    Cards,
    Constant,
    Operation,
    Quantity,
    terms_in,
)
from tabletop_calc._games.custom.outline import calls_in, foreign, names_in, quoted
from tabletop_calc._games.custom.places import DIVIDES_BY_ZERO, NEGATIVE_SIZE, TOO_DEEP, Place
from tabletop_calc._games.custom.reader import Sight
from tabletop_calc._games.custom.supplies import Supply, Token

_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.And: "and",
    ast.Or: "or",
}
_ADVICE: dict[type, str] = {
    ast.Div: "numbers are whole here; // divides and rounds down",
    ast.BitXor: "for a power, write **",
    ast.BitAnd: "write and",
    ast.BitOr: "write or",
    ast.In: "'in' takes no further comparison; join them with and",
}
_NEGATIVE_POWER = "numbers are whole here, and this power can be below 0"
_NOT_IN_A_TEST = "nothing is rolled, drawn or chosen inside a test; give it a name first"


class Reader(NameReader):
    _depth = 0

    @abstractmethod
    def called(self, call: ast.Call, name: str) -> Thing:
        """What a word or a function gives."""

    @abstractmethod
    def compared(self, node: ast.Compare, place: Place) -> Quantity: ...

    @abstractmethod
    def as_one_term(
        self,
        read: Callable[[Mapping[str, Binding]], Thing],
        given: Mapping[str, Binding],
        place: Place,
        kind: type[Call] = Call,
    ) -> Quantity:
        """What is `read` from the things that are given, however many blocks that takes."""

    @contextmanager
    def deeper(self, place: Place) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise place.limit(TOO_DEEP)
        yield
        self._depth -= 1

    def thing(self, node: ast.expr) -> Thing:
        with self.deeper(place := self.place(node)):
            self.make.count(place)
            return self._thing(node, place)

    def value(self, node: ast.expr) -> Quantity:
        """A number or a named outcome."""
        return self.as_value(self.thing(node), self.place(node))

    def number(self, node: ast.expr) -> Quantity:
        return self.as_number(self.thing(node), self.place(node))

    def hand(self, node: ast.expr) -> Cards:
        if isinstance(found := self.thing(node), Cards):
            return found
        is_sum = isinstance(found, Operation) and found.name == "+"
        advice = "; + and += add up, and join(a, b) makes one hand of two" * is_sum
        raise self.place(node).error(f"a hand is wanted here, but {_this_is(found)}{advice}")

    def fixed(self, node: ast.expr) -> int:
        found = self.number(node)
        if not isinstance(found, Constant):
            raise self.place(node).error("this must be a fixed number, the same in every game")
        return found.value

    def size(self, node: ast.expr) -> Quantity:
        """A number of cards."""
        size, place = self.number(node), self.place(node)
        if CARD in size.sees:
            raise place.error("a number of cards cannot depend on the card being tested")
        if self.outline.is_straight and isinstance(size, Constant) and size.value < 0:
            raise place.error(NEGATIVE_SIZE)
        if self.outline.is_straight or size.bounds.low >= 0 or size.sees:
            return size
        # A term may be worked out on a path that does not need it, so it must not fail itself.
        self.check(self.make.operation("<", [size, ZERO], place), NEGATIVE_SIZE, place)
        return self.make.operation("max", [size, ZERO], place)

    def in_test(self, node: ast.expr, card: str, hand: Cards) -> Quantity:
        """What a test makes of each `card` of the hand."""
        make, place = self.make, self.place(node)
        with (
            self.within(sights=(*self.context.sights, Sight(card, hand))),
            self.forbidding(("roll", "draw", "choose"), _NOT_IN_A_TEST),
        ):
            found = self.number(node)
        division = make.divides and not self.outline.is_straight and division_in(terms_in([found]))
        if not division or hand.sees or found.sees - {CARD}:
            return found
        fails = make.operation("undefined", [found], place)
        self.check(make.total(hand, place, fails), DIVIDES_BY_ZERO, division)
        return make.operation("if", [fails, FALSE, found], place)

    def card_test(self, node: ast.expr, hand: Cards) -> Quantity:
        test, place = self.in_test(node, CARD, hand), self.place(node)
        self.must_see(node, test, self._as_a_test("value", node))
        return test if test.is_test else self.make.operation("!=", [test, ZERO], place)

    def until_test(self, node: ast.expr, drawn: Cards) -> Quantity:
        test = self.in_test(node, LAST, drawn)
        self.must_see(node, test, self._as_a_test("last", node))
        return test

    def part_test(self, node: ast.expr, part: Cards, kind: type[Call] = Call) -> Quantity:
        def read(given: Mapping[str, Binding]) -> Thing:
            self.flow.path.names[self.name("part")] = given["part"]
            with self.forbidding(("roll", "draw", "choose"), _NOT_IN_A_TEST):
                return self.as_number(self.whole(node), place)

        place, is_slip = self.place(node), "part" not in names_in([node], self.script, ast.Load)
        problem = "this is the same for every part; test 'part', as in sum(part) == 15"
        self.slips.judge(place, "part", is_slip, problem)
        return self.as_one_term(read, {"part": Binding(part)}, place, kind)

    def whole(self, node: ast.expr, is_head: bool = False) -> Thing:
        """An expression that is no part of another."""
        with self.within(is_lazy=is_head or self.outline.is_lazy(node)):
            return self.thing(node)

    def arithmetic(self, sign: str, first: Quantity, second: Quantity, place: Place) -> Quantity:
        make = self.make
        if sign == "**" and second.bounds.low < 0:
            fails = make.operation("<", [second, ZERO], place)
            if second.sees:
                hand = self.context.sights[-1].hand
                fails = make.all_of([*self.context.conditions, fails], place)
                if hand.sees or fails.sees != {CARD}:
                    raise place.error(f"{_NEGATIVE_POWER}; write max(n, 0) for it")
                fails = make.total(hand, place, fails)
            self.check(fails, _NEGATIVE_POWER, place)
            second = make.operation("max", [second, ZERO], place)
        return make.operation(sign, [first, second], place)

    def must_see(self, node: ast.expr, test: Quantity, meant: str) -> None:
        """`True` and `False` are meant, and a function may ignore the card that it is given."""
        is_plain = isinstance(node, ast.Constant) and isinstance(node.value, bool)
        names = names_in([node], self.script, ast.Load)
        is_given = calls_in(node) & self.outline.function_names and OUT_OF_SIGHT.keys() & names
        is_slip = not (test.sees or is_plain or is_given)
        problem = f"this is the same for every card; {meant}"
        self.slips.judge(self.place(node), "test", is_slip, problem)

    def _as_a_test(self, word: str, node: ast.expr) -> str:
        if isinstance(node, ast.Compare | ast.BoolOp):
            return f"test the card's own '{word}'"
        if isinstance(node, ast.List):
            return f"did you mean {word} in {self.script.text_of(node)}?"
        return f"did you mean {word} == {self.script.text_of(node)}?"

    def as_value(self, thing: Thing, place: Place) -> Quantity:
        if isinstance(thing, Quantity):
            return thing
        if isinstance(thing, Cards):
            if has_only_words(thing, self.make):
                is_many = self.make.operation("!=", [size_of(thing, self.make, place), ONE], place)
                self.check(is_many, NO_NUMBERS.format(*words_in(thing, self.make)), place)
            return value_of(thing, self.make, place)
        raise place.error(f"a number is wanted here, but {_this_is(thing)}")

    def as_number(self, thing: Thing, place: Place) -> Quantity:
        if isinstance(thing, Cards):
            return self.make.total(self.with_numbers(thing, place), place)
        value = self.as_value(thing, place)
        if None not in value.outcomes:
            raise place.error(f"a number is wanted here, but {_this_is(value)}")
        if len(value.outcomes) == 1:
            return value
        is_named = self.make.operation(">=", [value, Constant(FIRST_OUTCOME)], place)
        self.check(is_named, "a number is wanted here, but this can be a named outcome", place)
        return self.make.operation("number", [value], place)

    def with_numbers(self, hand: Cards, place: Place) -> Cards:
        if has_only_words(hand, self.make):
            raise place.error(NO_NUMBERS.format(*words_in(hand, self.make)))
        return hand

    def _thing(self, node: ast.expr, place: Place) -> Thing:
        make = self.make
        match node:
            case ast.Constant(value=bool(holds)):
                return TRUE if holds else FALSE
            case ast.Constant(value=int(value)):
                return make.constant(value, place)
            case ast.Constant(value=str(text)):
                return self.tag(text, place) if self.context.sights else self.outcome(text)
            case ast.Name():
                self._judge_let(name := self.script.text_of(node), place)
                return self.named(name, place)
            case ast.List(entries):
                return make.listed(list(map(self._entry, entries)), place)
            case ast.BinOp(left, sign, right):
                first, second = self.number(left), self.number(right)
                return self.arithmetic(operator_of(sign, place), first, second, place)
            case ast.UnaryOp(ast.Not(), operand):
                return make.operation("not", [self.number(operand)], place)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                operands = [ZERO, self.number(operand)]
                return make.operation("-" if isinstance(sign, ast.USub) else "+", operands, place)
            case ast.BoolOp():
                return self._and_or(node, place)
            case ast.Compare():
                return self.compared(node, place)
            case ast.IfExp():
                return self._either(node, place)
            case ast.Call(ast.Name(name)):
                return self.called(node, name)
        raise place.error(foreign(node, self.script))

    def _judge_let(self, name: str, place: Place) -> None:
        found, is_set = self.binding(name), name in self.outline.set_names
        if found and found.is_let and found.die and self.context.loop_node and not is_set:
            meant = f"for a fresh one write roll(1, {name}), or else name it before the loop"
            self.slips.judge(place, "let", True, f"this is the same roll in every pass; {meant}")

    def _entry(self, node: ast.expr) -> Quantity | Token:
        if quoted(node) in self.make.words:
            return Token(0, (quoted(node),))
        found, place = self.thing(node), self.place(node)
        card = found if isinstance(found, Token) else self.as_number(found, place)
        if isinstance(card, Quantity):
            if CARD in card.sees:
                raise place.error("a hand cannot depend on the card being tested")
            self.check_defined(card, place)
        return card

    @property
    def _skips(self) -> bool:
        return self.context.is_lazy and not self.context.sights

    def _where(self, condition: Quantity, holds: bool, place: Place) -> Any:
        condition = condition if holds else self.make.operation("not", [condition], place)
        return self.within(conditions=(*self.context.conditions, condition))

    def _and_or(self, node: ast.BoolOp, place: Place) -> Quantity:
        word, found = operator_of(node.op, place), self.number(node.values[0])
        for each in node.values:
            self._judge_bare_number(each, node, word)
        for later in node.values[1:]:
            if self._skips:
                sides = [partial(self.number, later), partial(self.as_number, found, place)]
                then, otherwise = sides if word == "and" else sides[::-1]
                found = self.flow.branch(found, then, otherwise, place)
            else:
                with self._where(found, word == "and", place):
                    found = self.make.operation(word, [found, self.number(later)], place)
        return found

    def _judge_bare_number(self, side: ast.expr, node: ast.BoolOp, word: str) -> None:
        """A name may be a switch, of 0 or 1."""
        text, named = self.script.text_of(side), self.binding(self.script.text_of(side))
        tests = [each for each in node.values if isinstance(each, ast.Compare)]
        is_slip = text.lstrip("+- ").isdigit() or (text in COURTS and not named)
        if tests and named and isinstance(named.thing, Constant):
            is_slip = named.thing.value not in (0, 1)
        meant = f"compare each side, as in value == 5 {word} value == 6, or write x if test else y"
        if tests:
            first, sign = self.script.text_of(tests[0].left), _OPERATORS.get(type(tests[0].ops[0]))
            meant = f"did you mean {self.script.text_of(tests[0])} {word} {first} {sign} {text}?"
        problem = f"{text} is no test, and stands beside '{word}'; {meant}"
        self.slips.judge(self.place(side), word, is_slip, problem)

    def _either(self, node: ast.IfExp, place: Place) -> Thing:
        test = self.number(node.test)
        if self._skips:
            sides = (partial(self.thing, side) for side in (node.body, node.orelse))
            skipping: Thing = self.flow.branch(test, next(sides), next(sides), place)
            return skipping
        with self._where(test, True, place):
            then = self.thing(node.body)
        with self._where(test, False, place):
            otherwise = self.thing(node.orelse)
        if isinstance(then, Supply | Decks) and isinstance(otherwise, Supply | Decks):
            deck: Thing = self.flow.branch(test, lambda: then, lambda: otherwise, place)
            return deck
        if isinstance(then, Cards) and isinstance(otherwise, Cards) and CARD not in test.sees:
            self.check_defined(test, place)
            hand: Cards = self.make.either(test, then, otherwise, place)
            return hand
        values = [self.as_value(each, place) for each in (then, otherwise)]
        return self.make.operation("if", [test, *values], place)


def operator_of(sign: ast.AST, place: Place) -> str:
    if type(sign) not in _OPERATORS:
        raise place.error(_ADVICE.get(type(sign), "this operator is not part of the language"))
    return _OPERATORS[type(sign)]


def _this_is(thing: Thing) -> str:
    advice = {"a deck": "; draw from it first", "a card": ", which belongs in deck(...) or [...]"}
    return f"this is {described(thing)}{advice.get(described(thing), '')}"
