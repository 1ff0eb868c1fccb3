"""A program, as a graph of numbers and hands. One node is one outcome, however often it is used."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from math import prod
from typing import Literal, NamedTuple

from tabletop_calc._games.custom.syntax import Place

CARD, LAST, DRAWN = "card", "last", "drawn"
"""What only a test can see: the card that is being tested, and those of a draw until it holds."""

MeasureName = Literal["sum", "distinct", "group", "group_value", "run"]
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


class Token(NamedTuple):
    """A card, or the face of a die."""

    value: int
    tags: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class Supply:
    """A deck or a die: the copies of each card."""

    cards: Mapping[Token, int]

    @cached_property
    def size(self) -> int:
        return sum(self.cards.values())


@dataclass(frozen=True, eq=False)
class Term:
    @cached_property
    def parts(self) -> tuple["Term", ...]:
        values = (getattr(self, field.name) for field in fields(self))
        flat = (each for value in values for each in (value if type(value) is tuple else [value]))
        return tuple(each for each in flat if isinstance(each, Term))

    @cached_property
    def sees(self) -> frozenset[str]:
        return frozenset().union(*(part.sees for part in self.parts))

    @cached_property
    def depth(self) -> int:
        return 1 + max((part.depth for part in self.parts), default=0)


@dataclass(frozen=True, eq=False)
class Quantity(Term):
    """A whole number. A test is one too: 1 where it holds, and else 0."""

    @cached_property
    def largest(self) -> int:
        """A bound on its size, on either side of 0."""
        return 1

    @cached_property
    def is_test(self) -> bool:
        return False


@dataclass(frozen=True, eq=False)
class Cards(Term):
    """A hand."""

    @cached_property
    def hands(self) -> tuple["Cards", ...]:
        """Those that it is made from."""
        return tuple(part for part in self.parts if isinstance(part, Cards))

    @cached_property
    def most(self) -> int:
        return max(hand.most for hand in self.hands)

    @cached_property
    def supplies(self) -> tuple[Supply, ...]:
        return tuple(dict.fromkeys(supply for hand in self.hands for supply in hand.supplies))

    @cached_property
    def largest_value(self) -> int:
        return max(abs(card.value) for supply in self.supplies for card in supply.cards)


@dataclass(frozen=True, eq=False)
class Constant(Quantity):
    value: int
    holds_or_not: bool = False

    @cached_property
    def largest(self) -> int:
        return abs(self.value)

    @cached_property
    def is_test(self) -> bool:
        return self.holds_or_not


@dataclass(frozen=True, eq=False)
class Operation(Quantity):
    """`if` takes the test, and then the two results."""

    name: str
    operands: tuple[Quantity, ...]
    place: Place

    @cached_property
    def largest(self) -> int:
        sizes = [operand.largest for operand in self.operands]
        by_name = {"+": sum(sizes), "-": sum(sizes), "*": prod(sizes), "%": sizes[-1]}
        return 1 if self.is_test else by_name.get(self.name, max(sizes))

    @cached_property
    def is_test(self) -> bool:
        if self.name in ("and", "or", "if"):
            return all(operand.is_test for operand in self.operands[-2:])
        return self.name in (*COMPARISONS, "not")


@dataclass(frozen=True, eq=False)
class Trait(Quantity):
    """Whether the CARD, or the LAST one, has the `tag`. With no tag, its value."""

    card: str
    tag: str | None
    largest_value: int = 1

    @cached_property
    def sees(self) -> frozenset[str]:
        return frozenset([self.card])

    @cached_property
    def largest(self) -> int:
        return self.largest_value

    @cached_property
    def is_test(self) -> bool:
        return self.tag is not None


@dataclass(frozen=True, eq=False)
class Score(Quantity):
    """Any number for each CARD. No program can write it, but an engine may ask for it."""

    numbers: Mapping[Token, int]

    @cached_property
    def sees(self) -> frozenset[str]:
        return frozenset([CARD])

    @cached_property
    def largest(self) -> int:
        return max(self.numbers.values())


@dataclass(frozen=True, eq=False)
class Measure(Quantity):
    """`of_card` is what each card adds to a sum. For the others, it says whether a card is wild."""

    name: MeasureName
    hand: Cards
    of_card: Quantity
    place: Place

    @cached_property
    def sees(self) -> frozenset[str]:
        return self.hand.sees | self.of_card.sees - {CARD}

    @cached_property
    def largest(self) -> int:
        if self.name == "group_value":
            return self.hand.largest_value
        return self.hand.most * (self.of_card.largest if self.name == "sum" else 1)


@dataclass(frozen=True, eq=False)
class Pull(Cards):
    """So many cards, or fewer where they come one at a time `until` a test holds.

    Unless they are `rolled`, they come from what the `previous` pull left of the deck.
    """

    supply: Supply
    size: Quantity
    until: Quantity | None
    rolled: bool
    previous: "Pull | None"
    place: Place

    @cached_property
    def sees(self) -> frozenset[str]:
        return frozenset()

    @cached_property
    def hands(self) -> tuple[Cards, ...]:
        return ()

    @cached_property
    def most(self) -> int:
        return self.size.largest if self.rolled else min(self.size.largest, self.supply.size)

    @cached_property
    def supplies(self) -> tuple[Supply, ...]:
        return (self.supply,)

    @cached_property
    def so_far(self) -> tuple["Pull", ...]:
        """All pulls from its deck up to this one, in their order."""
        return (*(self.previous.so_far if self.previous else ()), self)

    @cached_property
    def may_run_out(self) -> bool:
        wanted = sum(each.size.largest for each in self.so_far)
        return not (self.rolled or self.until) and wanted > self.supply.size

    def overdrawn(self) -> Exception:
        return self.place.error(f"this can draw more cards than are left of {self.supply.size}")


@dataclass(frozen=True, eq=False)
class Drawn(Cards):
    """The cards so far, in the test of a pull."""

    supply: Supply
    limit: int

    @cached_property
    def sees(self) -> frozenset[str]:
        return frozenset([DRAWN])

    @cached_property
    def most(self) -> int:
        return self.limit

    @cached_property
    def supplies(self) -> tuple[Supply, ...]:
        return (self.supply,)


@dataclass(frozen=True, eq=False)
class Only(Cards):
    hand: Cards
    test: Quantity
    place: Place

    @cached_property
    def sees(self) -> frozenset[str]:
        return self.hand.sees | self.test.sees - {CARD}


@dataclass(frozen=True, eq=False)
class Join(Cards):
    joined: tuple[Cards, ...]

    @cached_property
    def most(self) -> int:
        return sum(hand.most for hand in self.joined)


@dataclass(frozen=True, eq=False)
class Keep(Cards):
    """The values of the `highest` cards, or else of the lowest."""

    hand: Cards
    size: Quantity
    highest: bool
    place: Place

    @cached_property
    def most(self) -> int:
        return min(self.hand.most, self.size.largest)


@dataclass(frozen=True, eq=False)
class Either(Cards):
    test: Quantity
    then: Cards
    otherwise: Cards
    place: Place


class Mechanic(NamedTuple):
    """The outputs by name, among the outcomes where `given` holds."""

    outputs: Mapping[str, Quantity]
    given: Quantity


def terms_in(roots: Iterable[Term]) -> list[Term]:
    """Each one once, after all that it is made from."""
    found: dict[Term, None] = {}

    def visit(term: Term) -> None:
        if term not in found:
            for part in term.parts:
                visit(part)
            found[term] = None

    for root in roots:
        visit(root)
    return list(found)


def tags_in(roots: Iterable[Term]) -> frozenset[str]:
    traits = (term for term in terms_in(roots) if isinstance(term, Trait))
    return frozenset(trait.tag for trait in traits if trait.tag is not None)
