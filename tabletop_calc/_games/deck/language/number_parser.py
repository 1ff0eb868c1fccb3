"""The parser of the numbers, tests and cards that steps are about."""

import re
from functools import cache
from typing import Any, TypeVar, get_args

from tabletop_calc._games.deck.language.effects import (
    STATS,
    Formula,
    Measure,
    Number,
    Origin,
    Scope,
    Sign,
    Way,
    Which,
)
from tabletop_calc._games.deck.language.expression_parser import (
    read_expression,
    read_number,
    read_operand,
)
from tabletop_calc._games.deck.language.expressions import Expression
from tabletop_calc._games.deck.language.source import Source
from tabletop_calc._inputs.names import keyword
from tabletop_calc._runtime.recursion import unwind

Choice = TypeVar("Choice", bound=str)

MAX_NUMBER, _MOST_PARTS = 100, 50
_NAMED = re.compile(r"\$(?:\[([^\[\]\n]+)\]|(\w+))")
_COMPARISON = re.compile(">=|<=")
_FIRST_WORDS = "x|turn|count|times|power|toughness|counters|greatest|min|max"
_STARTS_A_NUMBER = re.compile(
    rf"[(\s]*(?:[0-9$]|(?:{_FIRST_WORDS}|damage(?=\s*[-+*/<>]))(?![a-z]))", re.IGNORECASE
)
_COUNTS_CARDS = re.compile(r"[(\s]*[0-9]+\s*(?:\[|<(?!=))")
_TALLIES = [
    way.removeprefix("on ") for way in (*filter(lambda w: w.befalls_a_card, Way), Way.ON_DRAW)
]


def accept(source: Source, words: str) -> bool:
    return bool(source.skip() and source.take(_pattern(words)))


def comes_next(source: Source, words: str) -> bool:
    return bool(source.skip() and _pattern(words).match(source.text, source.at))


def one_of(source: Source, choices: list[Choice]) -> Choice | None:
    return next((words for words in choices if accept(source, words)), None)


def expect_one_of(source: Source, choices: list[Choice]) -> Choice:
    if (found := one_of(source, choices)) is None:
        raise source.unexpected(f"{', '.join(choices[:-1])} or {choices[-1]}")
    return found


def read_small_number(source: Source) -> int:
    number = read_number(source)
    if number > MAX_NUMBER:
        at = source.at - len(str(number))
        raise source.fault(f"this number is past the limit of {MAX_NUMBER} in a step", at)
    return number


def read_count(source: Source) -> Number[Expression]:
    """The N of a step: a whole number, x, or an amount in parentheses."""
    if source.skip() == "(" or comes_next(source, "x"):
        return _Amounts(source).factor()
    if not source.skip().isdigit() and _STARTS_A_NUMBER.match(source.text, source.at):
        raise source.fault("an amount stands in parentheses here, as in (count <Elf>)", source.at)
    return read_small_number(source)


def read_signed(source: Source) -> Number[Expression]:
    if not source.accept("-"):
        source.accept("+")
        return read_count(source)
    number = read_count(source)
    return -number if isinstance(number, int) else Formula("-", 0, number)


def read_test(source: Source) -> Expression | Formula[Expression]:
    """`needs 2 [Land]` is left to the parser of expressions, which explains it."""
    is_number = source.skip() and _STARTS_A_NUMBER.match(source.text, source.at)
    if not is_number or _COUNTS_CARDS.match(source.text, source.at):
        return unwind(read_expression(source))
    amounts = _Amounts(source)
    left = amounts.sum()
    if not (sign := source.skip() and source.take(_COMPARISON)):
        raise source.unexpected("'>=' or '<='")
    larger, smaller = (left, amounts.sum())[:: 1 if sign[0] == ">=" else -1]
    return Formula("-", Formula("+", larger, 1), smaller)


def read_cards(source: Source) -> Expression | None:
    is_there = source.skip() in ("[", "<", "(") and not source.text.startswith("<=", source.at)
    return unwind(read_operand(source)) if is_there else None


def read_some(source: Source, scope: Scope) -> Which[Expression]:
    other = accept(source, "other")
    return Which(scope, read_cards(source), other)


def read_whom(source: Source, *named: Scope) -> Which[Expression]:
    """One of the `named`, or all of some cards."""
    return Which(scope) if (scope := one_of(source, list(named))) else read_some(source, "all")


def read_name(source: Source) -> str:
    if not (found := source.skip() and source.take(_NAMED)):
        raise source.unexpected("the name of a number, such as $energy or $[Jace loyalty]")
    return keyword(found[1] or found[2])


class _Amounts:
    def __init__(self, source: Source) -> None:
        self._source, self._parts = source, 0

    def sum(self) -> Number[Expression]:
        number = self._product()
        while sign := self._sign("+", "-"):
            number = Formula(sign, number, self._product())
        return number

    def factor(self) -> Number[Expression]:
        source, self._parts = self._source, self._parts + 1
        if self._parts > _MOST_PARTS:
            raise source.fault(f"this amount is past the limit of {_MOST_PARTS} parts", source.at)
        signs: list[Sign] = ["min", "max"]
        if (sign := one_of(source, signs)) or source.skip() == "(":
            source.expect("(", f"after {sign}")
            number = self.sum()
            while sign and source.accept(","):
                number = Formula(sign, number, self.sum())
            source.expect(")", "to close the amount")
            return number
        return read_small_number(source) if source.skip().isdigit() else self._measure()

    def _product(self) -> Number[Expression]:
        number = self.factor()
        while sign := self._sign("*", "/"):
            at, number = self._source.at, Formula(sign, number, self.factor())
            if (sign, number.right) == ("/", 0):
                raise self._source.fault("this divides by 0", at)
        return number

    def _sign(self, *signs: Sign) -> Sign | None:
        return next((sign for sign in signs if self._source.accept(sign)), None)

    def _measure(self) -> Measure[Expression]:
        source = self._source
        if source.skip() == "$":
            return Measure("$", name=read_name(source))
        words: list[Any] = ["x", "turn", "damage", "count", "times", "greatest", *STATS]
        match word := one_of(source, words):
            case None:
                raise source.unexpected("a number", f", such as 2, $name, or: {', '.join(words)}")
            case "count":
                which = read_some(source, "all")
                if accept(source, "attached"):
                    return Measure(word, which, "attached")
                places = list(get_args(Origin)) if accept(source, "in") else None
                return Measure(word, which, expect_one_of(source, places) if places else "field")
            case "times":
                event = expect_one_of(source, [*_TALLIES, "damage"])
                return Measure(word, Which("all", read_cards(source)), event)
            case "greatest":
                return Measure(expect_one_of(source, [*STATS]), read_some(source, "all"), word)
            case "x" | "turn" | "damage":
                return Measure(word)
        return Measure(word, read_whom(source, "self", "it", "attached"))


@cache
def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(words.replace(" ", r"\s+") + r"(?![a-z])", re.IGNORECASE)
