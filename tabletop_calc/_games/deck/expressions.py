"""A scenario's expression as it is written, and its parser. `at` is a position in the text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.source import Source
from tabletop_calc._runtime.recursion import Deep

MAX_NESTING = 200


@dataclass(frozen=True, eq=False)
class Name:
    """`[card]` or `<scenario>`."""

    kind: Literal["card", "scenario"]
    text: str
    at: int


@dataclass(frozen=True, eq=False)
class Link:
    operator: str
    operand: "Expression"
    at: int


@dataclass(frozen=True, eq=False)
class Chain:
    """Operands joined by AND, OR and XOR, which apply from left to right."""

    first: "Expression"
    links: tuple[Link, ...]


@dataclass(frozen=True, eq=False)
class Not:
    operand: "Expression"


@dataclass(frozen=True, eq=False)
class Count:
    """AT LEAST, AT MOST, EXACTLY or BETWEEN. A bound that is not given is None."""

    least: int | None
    most: int | None
    operand: "Expression"
    at: int


@dataclass(frozen=True, eq=False)
class AnyOf:
    number: int
    operands: tuple["Expression", ...]
    at: int


Expression = Name | Chain | Not | Count | AnyOf


def operands_of(expression: Expression) -> list[Expression]:
    match expression:
        case Name():
            return []
        case Chain(first, links):
            return [first, *(link.operand for link in links)]
        case AnyOf():
            return list(expression.operands)
        case _:
            return [expression.operand]


def names_in(expressions: list[Expression], kind: str) -> Iterator[Name]:
    pending = expressions[::-1]
    while pending:
        expression = pending.pop()
        if isinstance(expression, Name) and expression.kind == kind:
            yield expression
        pending += reversed(operands_of(expression))


def _words(*spellings: str) -> re.Pattern[str]:
    return re.compile(rf"({'|'.join(spellings)})(?![a-z])", re.IGNORECASE | re.ASCII)


_OPERATOR = _words("AND", "OR", "XOR")
_PREFIX = _words("NOT", r"AT\s*LEAST", r"AT\s*MOST", "EXACTLY", "BETWEEN", "ANY")
_AND, _OF = _words("AND"), _words("OF")
_NUMBER = re.compile(r"[0-9]+(?![0-9.])")
_CARD = re.compile(r"\[([^\[\]\n]*)\]")
_SCENARIO = re.compile(r"<([^<>\n]*)>")


def read_expression(source: Source, depth: int = 0) -> Deep[Expression]:
    first: Expression = yield _read_operand(source, depth)
    links = []
    while source.skip() and (operator := source.take(_OPERATOR)):
        operand = yield _read_operand(source, depth)
        links.append(Link(operator[1].upper(), operand, operator.start()))
    return Chain(first, tuple(links)) if links else first


def expect_end(source: Source, mark: str) -> None:
    """What must follow a whole expression; "" stands for the end of the text."""
    if source.skip() != mark:
        raise source.unexpected("AND, OR, XOR or " + (f"'{mark}'" if mark else "the end"))
    source.at += len(mark)


def _read_operand(source: Source, depth: int) -> Deep[Expression]:
    mark, at = source.skip(), source.at
    if mark == "[":
        return Name("card", _read_name(source, _CARD, "]"), at)
    if mark == "<":
        return Name("scenario", _read_name(source, _SCENARIO, ">"), at)
    if depth >= MAX_NESTING:
        raise source.fault(f"this is nested past the limit of {MAX_NESTING} levels", at)
    if source.accept("("):
        inner: Expression = yield read_expression(source, depth + 1)
        expect_end(source, ")")
        return inner
    prefix = source.take(_PREFIX)
    if not prefix:
        raise source.unexpected("an operand such as [card], <scenario>, NOT or '('")
    word = "".join(prefix[1].upper().split())
    if word == "ANY":
        return (yield from _read_any_of(source, depth + 1, at))
    least, most = (None, None) if word == "NOT" else _read_bounds(source, word, at)
    # An operator and its own parentheses are one level.
    operand = yield _read_operand(source, depth + (source.skip() != "("))
    return Not(operand) if word == "NOT" else Count(least, most, operand, at)


def _read_name(source: Source, pattern: re.Pattern[str], closing: str) -> str:
    at, found = source.at, source.take(pattern)
    if not found:
        raise source.fault(f"this name is not closed with '{closing}'", at)
    if not found[1].strip():
        raise source.fault("this name is empty", at)
    return found[1].strip()


def _read_bounds(source: Source, word: str, at: int) -> tuple[int | None, int | None]:
    number = read_number(source)
    if word != "BETWEEN":
        return None if word == "ATMOST" else number, None if word == "ATLEAST" else number
    _expect_word(source, _AND, "AND, as in BETWEEN 2 AND 4 [card]")
    most = read_number(source)
    if most < number:
        raise source.fault(f"BETWEEN {number} AND {most} runs backwards; put {most} first", at)
    return number, most


def _read_any_of(source: Source, depth: int, at: int) -> Deep[AnyOf]:
    number = read_number(source)
    _expect_word(source, _OF, "OF, as in ANY 2 OF ([a], [b], [c])")
    source.expect("(", "after OF")
    operands = [(yield read_expression(source, depth))]
    while source.accept(","):
        operands.append((yield read_expression(source, depth)))
    expect_end(source, ")")
    return AnyOf(number, tuple(operands), at)


def _expect_word(source: Source, word: re.Pattern[str], wanted: str) -> None:
    if not (source.skip() and source.take(word)):
        raise source.unexpected(wanted)


def read_number(source: Source) -> int:
    found = source.take(_NUMBER) if source.skip() else None
    if not found:
        raise source.unexpected("a whole number")
    if len(found[0]) > 18 or int(found[0]) > MAX_CARDS:
        raise source.fault(f"this number is past the limit of {MAX_CARDS:,}", found.start())
    return int(found[0])
