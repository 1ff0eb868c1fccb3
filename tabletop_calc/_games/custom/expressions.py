"""From what was parsed to terms. Whatever is not listed here, or among the words, is refused."""

import ast
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from tabletop_calc._games.custom import MAX_DEPTH
from tabletop_calc._games.custom.building import Maker
from tabletop_calc._games.custom.nodes import (
    CARD,
    Cards,
    Constant,
    Drawn,
    Either,
    Keep,
    Quantity,
    Supply,
    Token,
    Trait,
)
from tabletop_calc._games.custom.syntax import DICE, Place, ProgramText, too_deep
from tabletop_calc._inputs.errors import Note
from tabletop_calc._inputs.names import hint

Thing = Quantity | Cards | Supply | Token
Word = Callable[["Reader", ast.Call], Thing]

COURTS = {"J": 11, "Q": 12, "K": 13, "A": 14}
_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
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
    ast.Pow: "there are no powers; multiply instead",
    ast.BitAnd: "write and",
    ast.BitOr: "write or",
    ast.In: "there is no 'in'; compare with ==, and join with or",
}
_OUT_OF_SIGHT = {
    "value": "'value' is for the test of one card, as in count(hand, value > 9)",
    "last": "'last' is for the test of draw_until or roll_until",
    "drawn": "'drawn' is for the test of draw_until or roll_until",
}


class Sight(NamedTuple):
    """What a test sees: one card of a hand, or the cards that are `drawn` and the last of them."""

    card: str
    hand: Cards


class Reader:
    def __init__(self, script: ProgramText, words: Mapping[str, Word]) -> None:
        self.script, self.make = script, Maker()
        self.names: dict[str, Thing] = {}
        self.used: set[str] = set()
        self.notes: list[Note] = []
        self._words, self._sights, self._depth = words, list[Sight](), 0

    def place(self, node: ast.expr) -> Place:
        return self.script.place(node)

    def thing(self, node: ast.expr) -> Thing:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise too_deep(self.place(node))
        found = self._thing(node, self.place(node))
        self._depth -= 1
        return found

    def number(self, node: ast.expr) -> Quantity:
        return self._as_number(self.thing(node), self.place(node))

    def hand(self, node: ast.expr) -> Cards:
        found = self.thing(node)
        if not isinstance(found, Cards):
            raise self.place(node).error(f"a hand is wanted here, but this is {described(found)}")
        return found

    def fixed(self, node: ast.expr) -> int:
        found = self.number(node)
        if not isinstance(found, Constant):
            raise self.place(node).error("this must be a fixed number, and no matter of chance")
        return found.value

    @contextmanager
    def seeing(self, card: str, hand: Cards) -> Iterator[None]:
        self._sights.append(Sight(card, hand))
        yield
        self._sights.pop()

    def check_outside_tests(self, place: Place) -> None:
        if self._sights:
            raise place.error("nothing is rolled or drawn inside a test; give it a name first")

    def _as_number(self, thing: Thing, place: Place) -> Quantity:
        if isinstance(thing, Quantity):
            return thing
        if isinstance(thing, Cards):
            return self.make.total(thing, place)
        raise place.error(f"a number is wanted here, but this is {described(thing)}")

    def _thing(self, node: ast.expr, place: Place) -> Thing:
        make = self.make
        match node:
            case ast.Constant(value=int(value)) if not isinstance(value, bool):
                return make.constant(value, place)
            case ast.Constant(value=str(tag)):
                return self._tag(tag, place)
            case ast.Name():
                return self._named(self.script.text_of(node), place)
            case ast.BinOp(left, sign, right):
                operands = [self.number(left), self.number(right)]
                return make.operation(_operator(sign, place), operands, place)
            case ast.UnaryOp(ast.Not(), operand):
                return make.operation("not", [self.number(operand)], place)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                operands = [make.constant(0, place), self.number(operand)]
                return make.operation("-" if isinstance(sign, ast.USub) else "+", operands, place)
            case ast.BoolOp(word, values):
                return self.chained(_operator(word, place), list(map(self.number, values)), place)
            case ast.Compare(left, signs, others):
                names = [_operator(sign, place) for sign in signs]
                pairs = zip(names, pairwise(map(self.number, [left, *others])), strict=True)
                return self.chained(
                    "and", [make.operation(n, list(p), place) for n, p in pairs], place
                )
            case ast.IfExp():
                return self._choice(node, place)
            case ast.Call(ast.Name(name)) if name in self._words:
                return self._words[name](self, node)
            case ast.Call(ast.Name() as name):
                typed = self.script.text_of(name)
                advice = (
                    hint(typed.lower(), self._words) or f"; the words are {', '.join(self._words)}"
                )
                raise place.error(f"unknown word '{typed}'{advice}")
        raise place.error(f"'{self.script.text_of(node)[:40]}' is not part of the language")

    def chained(self, name: str, operands: list[Quantity], place: Place) -> Quantity:
        return reduce(lambda a, b: self.make.operation(name, [a, b], place), operands)

    def _choice(self, node: ast.IfExp, place: Place) -> Thing:
        test, then, otherwise = (
            self.number(node.test),
            self.thing(node.body),
            self.thing(node.orelse),
        )
        if (
            isinstance(then, Supply)
            and isinstance(otherwise, Supply)
            and isinstance(test, Constant)
        ):
            return then if test.value else otherwise
        if isinstance(then, Cards) and isinstance(otherwise, Cards) and CARD not in test.sees:
            return self.make.term(Either(test, then, otherwise, place), place)
        numbers = [self._as_number(each, place) for each in (then, otherwise)]
        return self.make.operation("if", [test, *numbers], place)

    def _named(self, name: str, place: Place) -> Thing:
        if dice := DICE.fullmatch(name):
            self.check_outside_tests(place)
            count, faces = (
                int(digits.lstrip("0")[:20] or 0) for digits in (dice[1] or "1", dice[2])
            )
            die = self.make.die(faces, place)
            return self.make.pull(die, self.make.constant(count, place), None, True, place)
        for card, hand in reversed(self._sights):
            if name == ("value" if card == CARD else "last"):
                return self.make.term(Trait(card, None, hand.largest_value), place)
            if name == "drawn" and isinstance(hand, Drawn):
                return hand
        self.used.add(name)
        if name in self.names:
            return self.names[name]
        if name in COURTS:
            return self.make.constant(COURTS[name], place)
        raise place.error(self._why_unknown(name))

    def _why_unknown(self, name: str) -> str:
        if name == "value" and self._sights:
            return "in this test, the value of the last card is 'last'"
        if name in self._words:
            return f"'{name}' takes brackets, as in {name}(...)"
        if self._sights and name in _tags_of(self._sights[-1].hand):
            return f'a tag stands in quotes: "{name}"'
        nearest = hint(name, [*self.names, *COURTS, *_OUT_OF_SIGHT, *self._words])
        return _OUT_OF_SIGHT.get(name, f"nothing is named '{name}'{nearest}")

    def _tag(self, tag: str, place: Place) -> Quantity:
        if not self._sights:
            raise place.error(f'a tag is for the test of a card, as in count(hand, "{tag}")')
        card, hand = self._sights[-1]
        if tag not in (tags := _tags_of(hand)) and not (tag == "joker" and tags):
            why = hint(tag, tags) if tags else "; dice have none, nor have highest and lowest"
            self.notes.append(Note(place.says(f'no card here has the tag "{tag}"{why}'), "warning"))
        return self.make.term(Trait(card, tag), place)


def described(thing: Thing) -> str:
    if isinstance(thing, Supply):
        return "a deck; draw from it first"
    if isinstance(thing, Token):
        return "a card, which belongs in deck(...)"
    return "a hand" if isinstance(thing, Cards) else "a number"


def _operator(sign: ast.AST, place: Place) -> str:
    if type(sign) not in _OPERATORS:
        raise place.error(_ADVICE.get(type(sign), "this operator is not part of the language"))
    return _OPERATORS[type(sign)]


def _tags_of(hand: Cards) -> set[str]:
    supplies = () if isinstance(hand, Keep) else hand.supplies
    return {tag for supply in supplies for card in supply.cards for tag in card.tags}
