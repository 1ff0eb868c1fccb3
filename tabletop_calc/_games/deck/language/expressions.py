"""A scenario's expression as it is written. `at` is a position in the text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, assert_never

from tabletop_calc._games.deck.costs import Cost

PRIZES = -1

Place = Literal["hand", "field", "discard"]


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
    words = "NOT"


@dataclass(frozen=True, eq=False)
class Count:
    """AT LEAST, AT MOST, EXACTLY or BETWEEN. A bound that is not given is None."""

    least: int | None
    most: int | None
    operand: "Expression"
    at: int

    @property
    def words(self) -> str:
        if self.least is None:
            return f"AT MOST {self.most}"
        if self.most is None:
            return f"AT LEAST {self.least}"
        same = self.least == self.most
        return f"EXACTLY {self.most}" if same else f"BETWEEN {self.least} AND {self.most}"


@dataclass(frozen=True, eq=False)
class AnyOf:
    number: int
    operands: tuple["Expression", ...]
    at: int

    @property
    def words(self) -> str:
        return f"ANY {self.number} OF"


@dataclass(frozen=True, eq=False)
class Also:
    """Operands that must all hold on the same cards."""

    operands: tuple["Expression", ...]
    words = "ALSO"


@dataclass(frozen=True, eq=False)
class Placed:
    """IN HAND, IN FIELD or IN DISCARD."""

    operand: "Expression"
    place: Place

    @property
    def words(self) -> str:
        return f"IN {self.place.upper()}"


@dataclass(frozen=True, eq=False)
class CanPay:
    cost: Cost
    words: str
    at: int


@dataclass(frozen=True, eq=False)
class Damage:
    """One point of it, which is counted as a card is."""

    words = "DAMAGE"


@dataclass(frozen=True, eq=False)
class Timed:
    """BY TURN, or IN PRIZES where the turn is `PRIZES`."""

    operand: "Expression"
    turn: int
    at: int

    @property
    def words(self) -> str:
        return "IN PRIZES" if self.turn == PRIZES else f"BY TURN {self.turn}"


@dataclass(frozen=True, eq=False)
class Given:
    goal: "Expression"
    given: "Expression"
    at: int
    words = "GIVEN"


Expression = Name | Chain | Not | Count | AnyOf | Also | Placed | CanPay | Damage | Timed | Given


def operands_of(expression: Expression) -> list[Expression]:
    match expression:
        case Name() | CanPay() | Damage():
            return []
        case Chain(first, links):
            return [first, *(link.operand for link in links)]
        case AnyOf() | Also():
            return list(expression.operands)
        case Not() | Count() | Placed() | Timed():
            return [expression.operand]
        case Given(goal, given):
            return [goal, given]
        case _:
            assert_never(expression)


def written(expression: Expression, depth: int = 4) -> str:
    """For a message: as an operand, and with `...` for what is deep or long."""
    parts = [written(part, depth - 1) for part in operands_of(expression)[:5]] if depth else []
    more = " ..." if len(parts) < len(operands_of(expression)) else ""
    match expression:
        case Name(kind, text):
            return f"[{text}]" if kind == "card" else f"<{text}>"
        case Chain(_, links):
            joints = ["", *(f" {link.operator} " for link in links[:5])]
            return f"({''.join(map(str.__add__, joints, parts))}{more})"
        case Also() | Given():
            return f"({f' {expression.words} '.join(parts)}{more})"
        case AnyOf():
            return f"{expression.words} ({', '.join(parts)}{more})"
        case Placed():
            return f"({' '.join([*parts, expression.words])})"
        case CanPay() | Damage() | Timed():
            return " ".join([*parts, expression.words])
        case Not() | Count():
            return " ".join([expression.words, *parts]) + more
        case _:
            assert_never(expression)


def parts_of(expressions: list[Expression]) -> Iterator[Expression]:
    """Each of them and all that it holds, in reading order."""
    pending = expressions[::-1]
    while pending:
        yield (expression := pending.pop())
        pending += reversed(operands_of(expression))


def names_in(expressions: list[Expression], kind: str) -> Iterator[Name]:
    return (each for each in parts_of(expressions) if isinstance(each, Name) and each.kind == kind)
