"""The parser of a scenario's expression."""

import re
from collections.abc import Callable
from typing import TypeVar, cast

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.costs import read_cost
from tabletop_calc._games.deck.language.expressions import (
    PRIZES,
    Also,
    AnyOf,
    CanPay,
    Chain,
    Count,
    Damage,
    Expression,
    Given,
    Link,
    Name,
    Not,
    Place,
    Placed,
    Timed,
)
from tabletop_calc._games.deck.language.source import Source
from tabletop_calc._inputs.errors import CalcError
from tabletop_calc._runtime.recursion import Deep

Read = TypeVar("Read")

MAX_NESTING = 200
MAX_TURN = 100
SYMBOL = r"\{[A-Za-z0-9/ ]{1,16}\}"
"""Of mana. Its braces open and close nothing."""


def _words(*spellings: str) -> re.Pattern[str]:
    return re.compile(rf"({'|'.join(spellings)})(?![a-z])", re.IGNORECASE | re.ASCII)


_OPERATOR = _words("AND", "OR", "XOR")
_PREFIX = _words("NOT", r"AT\s*LEAST", r"AT\s*MOST", "EXACTLY", "BETWEEN", "ANY")
_AND, _OF, _ALSO = _words("AND"), _words("OF"), _words("ALSO")
_GIVEN, _TIME = _words("GIVEN"), _words(r"BY\s*TURN", r"IN\s*PRIZES")
_PLACE, _CAN_PAY = _words(r"IN\s*(HAND|FIELD|DISCARD)"), _words(r"CAN\s*PAY")
_IN, _DAMAGE = _words("IN"), _words("DAMAGE")
_SYMBOLS = re.compile(rf"{SYMBOL}(?:[ \t]*{SYMBOL})*|(?i:[0-9WUBRGCSXYZ]+)\b")
_NUMBER = re.compile(r"[0-9]+(?![0-9.])")
_CARD = re.compile(r"\[([^\[\]\n]*)\]")
_SCENARIO = re.compile(r"<([^<>\n]*)>")

_BRACKETED = r"(\[[^\[\]\n]*\]|<[^<>\n]*>)"
_LAST_NAME = re.compile(rf"{_BRACKETED}\s*$")
_BARE_COUNT = re.compile(rf"(\d{{1,5}}) ?[x×*+]? ?{_BRACKETED}", re.IGNORECASE)
_BARE_NAME = re.compile(r"(?:(?!\b(?:AND|OR|XOR|ALSO)\b)[\w ',.-]){0,80}", re.IGNORECASE)
_COMPARISONS = {
    **dict.fromkeys([">=", "≥", "x", "×"], ("AT LEAST", 0)),
    **dict.fromkeys(["<=", "≤"], ("AT MOST", 0)),
    **dict.fromkeys(["==", "="], ("EXACTLY", 0)),
    "!=": ("NOT EXACTLY", 0),
    ">": ("AT LEAST", 1),
    "<": ("AT MOST", -1),
}
_COMPARISON = re.compile(rf"({'|'.join(_COMPARISONS)}) ?(\d{{1,5}})\b", re.IGNORECASE)


def read_expression(source: Source, depth: int = 0) -> Deep[Expression]:
    goal: Expression = yield _read_clauses(source, depth)
    given = source.take(_GIVEN) if source.skip() else None
    return Given(goal, (yield _read_clauses(source, depth)), given.start()) if given else goal


def _read_clauses(source: Source, depth: int) -> Deep[Expression]:
    parts = [_with_its_time(source, (yield _read_chain(source, depth)))]
    while source.skip() and source.take(_ALSO):
        parts.append(_with_its_time(source, (yield _read_chain(source, depth))))
    return Also(tuple(parts)) if len(parts) > 1 else parts[0]


def _with_its_time(source: Source, chain: Expression) -> Expression:
    if source.skip() and (place := source.take(_PLACE)):
        chain = Placed(chain, cast(Place, place[2].lower()))
        if source.skip() and _OPERATOR.match(source.text, source.at):
            advice = f"; put the part that ends in {chain.words} in parentheses"
            raise source.unexpected("ALSO", advice)
    found = source.take(_TIME) if source.skip() else None
    if not found and not isinstance(chain, Placed) and source.take(_IN) and source.skip():
        raise source.unexpected("HAND, FIELD, DISCARD or PRIZES after IN")
    if not found:
        return chain
    turn = PRIZES if found[1][0] in "iI" else read_number(source)
    if turn > MAX_TURN:
        raise source.fault(f"this turn is past the limit of {MAX_TURN}", found.start())
    if source.skip() and _OPERATOR.match(source.text, source.at):
        raise source.unexpected("ALSO", "; parts that have a time are joined by ALSO alone")
    return Timed(chain, turn, found.start())


def _read_chain(source: Source, depth: int) -> Deep[Expression]:
    first: Expression = yield read_operand(source, depth)
    links = []
    while source.skip() and (operator := source.take(_OPERATOR)):
        operand = yield read_operand(source, depth)
        links.append(Link(operator[1].upper(), operand, operator.start()))
    return Chain(first, tuple(links)) if links else first


def expect_end(source: Source, mark: str) -> None:
    """What must follow a whole expression; "" stands for the end of the text."""
    if source.skip() != mark:
        wanted = "AND, OR, XOR, ALSO, BY TURN, GIVEN or " + (f"'{mark}'" if mark else "the end")
        raise source.unexpected(wanted, _meant_by_a_comparison(source))
    source.at += len(mark)


def read_operand(source: Source, depth: int = 0) -> Deep[Expression]:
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
    if source.take(_CAN_PAY):
        start = source.at
        cost = read_symbols(source, read_cost)
        return CanPay(cost, f"CAN PAY {source.text[start : source.at].strip()}", at)
    if source.take(_DAMAGE):
        return Damage()
    prefix = source.take(_PREFIX)
    if not prefix:
        wanted = "an operand such as [card], <scenario>, NOT or '('"
        raise source.unexpected(wanted, _meant_by_an_operand(source))
    word = "".join(prefix[1].upper().split())
    if word == "ANY":
        return (yield from _read_any_of(source, depth + 1, at))
    least, most = (None, None) if word == "NOT" else _read_bounds(source, word, at)
    # An operator and its own parentheses are one level.
    operand = yield read_operand(source, depth + (source.skip() != "("))
    return Not(operand) if word == "NOT" else Count(least, most, operand, at)


def _meant_by_a_comparison(source: Source) -> str:
    """For `[Land] >= 2`."""
    found = _COMPARISON.match(source.text, source.at)
    name = _LAST_NAME.search(source.text, max(0, source.at - 200), source.at)
    if not (found and name):
        return ""
    words, step = _COMPARISONS[found[1].lower()]
    return f"; write {words} {max(0, int(found[2]) + step)} {name[1]}"


def _meant_by_an_operand(source: Source) -> str:
    """For `2 [Land]`, and for a name without its brackets."""
    if found := _BARE_COUNT.match(source.text, source.at):
        return f"; write AT LEAST {found[1]} {found[2]}, or EXACTLY {found[1]} {found[2]}"
    found = _BARE_NAME.match(source.text, source.at)
    return f"; for a card, write [{found[0].strip()}]" if found and found[0].strip() else ""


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


def read_symbols(source: Source, read: Callable[[str], Read]) -> Read:
    found = source.take(_SYMBOLS) if source.skip() else None
    if not found:
        raise source.unexpected("mana symbols, such as {1}{G}")
    try:
        return read(found[0])
    except CalcError as error:
        raise source.fault(error.wording, found.start()) from None


def read_number(source: Source) -> int:
    found = source.take(_NUMBER) if source.skip() else None
    if not found:
        raise source.unexpected("a whole number")
    if len(found[0]) > 18 or int(found[0]) > MAX_CARDS:
        raise source.fault(f"this number is past the limit of {MAX_CARDS:,}", found.start())
    return int(found[0])
