"""What a program computes, as a graph of numbers and hands.

One term is one outcome, however often it is used. All terms follow from their leaves: the pulls of
cards or dice, and the variables. Each leaf gets its value in one block of the program, its `home`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Literal

from tabletop_calc._games.custom.bounds import ANY, ZERO_OR_ONE, Bounds, covering, of_operation
from tabletop_calc._games.custom.places import Place
from tabletop_calc._games.custom.supplies import COMPUTED, Supply, Token

CARD, LAST, DRAWN = "card", "last", "drawn"
"""What only a test can see: the card that is being tested, and those of a draw until it holds."""

FIRST_OUTCOME = 1 << 60
"""Named outcomes are numbered from here, far past any number that a program can come to."""

UNBOUNDED = 10**9
"""The `most` cards of a hand for which no bound is known."""

COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
MeasureName = Literal["sum", "distinct", "group", "group_value", "run"]


class Term:
    """Terms are equal only to themselves, and are never changed."""

    __match_args__: tuple[str, ...]

    @property
    def fields(self) -> list[object]:
        return [getattr(self, name) for name in self.__match_args__]

    @cached_property
    def parts(self) -> tuple["Term", ...]:
        flat = (each for f in self.fields for each in (f if type(f) is tuple else [f]))
        return tuple(each for each in flat if isinstance(each, Term))

    @cached_property
    def sees(self) -> frozenset[str]:
        return frozenset().union(*(part.sees for part in self.parts))

    @cached_property
    def depth(self) -> int:
        return 1 + max((part.depth for part in self.parts), default=0)

    @cached_property
    def leaves(self) -> frozenset["Leaf"]:
        if isinstance(self, Leaf):
            return frozenset([self])
        return frozenset().union(*(part.leaves for part in self.parts))

    @cached_property
    def homes(self) -> frozenset[int]:
        return frozenset(leaf.home for leaf in self.leaves)


class Leaf(Term):
    home: int


class Quantity(Term):
    """A whole number or a named outcome. A test is a number too: 1 where it holds, and else 0."""

    @cached_property
    def bounds(self) -> Bounds:
        return ANY

    @cached_property
    def is_test(self) -> bool:
        return False

    @cached_property
    def outcomes(self) -> frozenset[int | None]:
        """The named outcomes that it can be, and None if it can be a number."""
        return NUMBERS


NUMBERS: frozenset[int | None] = frozenset([None])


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


class Die(Term):
    """A die whose faces are worked out as the program runs."""

    @property
    def supplies(self) -> tuple[Supply, ...]:
        return (COMPUTED,)


@dataclass(eq=False, repr=False)
class Constant(Quantity):
    value: int
    holds_or_not: bool = False

    def __post_init__(self) -> None:
        is_number, self.is_test = self.value < FIRST_OUTCOME, self.holds_or_not
        self.bounds = Bounds(self.value, self.value) if is_number else Bounds(0, 0)
        self.outcomes = NUMBERS if is_number else frozenset([self.value])


@dataclass(eq=False, repr=False)
class Variable(Quantity, Leaf):
    """A number that depends on how its block was reached: by which path, or by which choice."""

    name: str
    home: int
    bounds: Bounds = field()
    is_test: bool = False
    outcomes: frozenset[int | None] = NUMBERS


@dataclass(eq=False, repr=False)
class Operation(Quantity):
    """`if` takes the test, and then the two results."""

    name: str
    operands: tuple[Quantity, ...]
    place: Place

    @cached_property
    def bounds(self) -> Bounds:
        return of_operation(self.name, [operand.bounds for operand in self.operands])

    @cached_property
    def is_test(self) -> bool:
        if self.name in ("and", "or", "if"):
            return all(operand.is_test for operand in self.operands[-2:])
        return self.name in (*COMPARISONS, "not", "undefined")

    @cached_property
    def outcomes(self) -> frozenset[int | None]:
        if self.name != "if":
            return NUMBERS
        return self.operands[1].outcomes | self.operands[2].outcomes

    @property
    def may_divide_by_zero(self) -> bool:
        low, high = self.operands[-1].bounds
        return self.name in ("//", "%") and low <= 0 <= high


@dataclass(eq=False, repr=False)
class Trait(Quantity):
    """Whether the CARD, or the LAST one, has the `tag`. With no tag, its value."""

    card: str
    tag: str | None = None

    def __post_init__(self) -> None:
        self.sees, self.is_test = frozenset([self.card]), self.tag is not None
        self.bounds = ZERO_OR_ONE if self.is_test else ANY


@dataclass(eq=False, repr=False)
class Copies(Quantity):
    """How many cards of its hand have the value of the CARD."""

    sees = frozenset([CARD])


@dataclass(eq=False, repr=False)
class Score(Quantity):
    """Any number for each CARD. No program can write it, but an engine may ask for it."""

    numbers: Mapping[Token, int]

    def __post_init__(self) -> None:
        self.sees, self.bounds = frozenset([CARD]), Bounds(0, max(self.numbers.values()))


@dataclass(eq=False, repr=False)
class Measure(Quantity):
    """`of_card` is what each card adds to a sum. For the others, it says whether a card is wild.

    A wild card can stand for the other cards of the `decks`.
    """

    name: MeasureName
    hand: Cards
    of_card: Quantity
    place: Place
    decks: tuple[Supply, ...] = ()

    @cached_property
    def sees(self) -> frozenset[str]:
        return self.hand.sees | self.of_card.sees - {CARD}

    @cached_property
    def bounds(self) -> Bounds:
        cards = Bounds(0, self.hand.most if self.hand.most < UNBOUNDED else inf)
        values = covering(supply.bounds for supply in (*self.hand.supplies, *self.decks))
        if self.name != "sum":
            return covering([values, Bounds(0, 0)]) if self.name == "group_value" else cards
        found: dict[Term, Bounds] = {}
        for each in about_the_card(self.of_card):
            if isinstance(each, Operation):
                operands = [found.get(operand, operand.bounds) for operand in each.operands]
                found[each] = of_operation(each.name, operands)
            elif isinstance(each, Copies) or (isinstance(each, Trait) and not each.is_test):
                found[each] = cards if isinstance(each, Copies) else values
        return cards.times(found.get(self.of_card, self.of_card.bounds))


@dataclass(eq=False, repr=False)
class HandVariable(Cards, Leaf):
    """As a `Variable`, for a hand."""

    name: str
    home: int
    supplies: tuple[Supply, ...] = field()
    most = UNBOUNDED


@dataclass(eq=False, repr=False)
class Listed(Cards):
    """A hand that is written out: the value and the tags of each card."""

    values: tuple[Quantity, ...]
    tags: tuple[tuple[str, ...], ...]
    supplies: tuple[Supply, ...] = field()

    def __post_init__(self) -> None:
        self.most = len(self.values)


EMPTY = Listed((), (), ())


@dataclass(eq=False, repr=False)
class Pull(Cards, Leaf):
    """So many cards, or fewer where they come one at a time `until` a test holds.

    Unless they are `rolled`, they come from the deck less the cards that are `gone`, and less those
    of the `previous` pulls. A `die` takes the place of the supply.
    """

    supply: Supply
    size: Quantity
    until: Quantity | None
    rolled: bool
    home: int
    place: Place
    previous: "Pull | None" = None
    gone: Cards = EMPTY
    die: Die | None = None

    def __post_init__(self) -> None:
        self.sees, self.hands = frozenset(), ()
        self.supplies = self.die.supplies if self.die else (self.supply,)
        most = max(0, min(self.size.bounds.high, UNBOUNDED if self.rolled else self.supply.size))
        self.most = int(most)

    @cached_property
    def so_far(self) -> tuple["Pull", ...]:
        """All pulls from its deck up to this one, in their order."""
        return (*(self.previous.so_far if self.previous else ()), self)

    @cached_property
    def may_run_out(self) -> bool:
        wanted = sum(each.size.bounds.high for each in self.so_far) + self.gone.most
        return not (self.rolled or self.until) and wanted > self.supply.size


@dataclass(eq=False, repr=False)
class Drawn(Cards):
    """The cards so far, in the test of a pull."""

    supplies: tuple[Supply, ...] = field()
    most: int = field()
    sees = frozenset([DRAWN])


@dataclass(eq=False, repr=False)
class Only(Cards):
    hand: Cards
    test: Quantity
    place: Place

    @cached_property
    def sees(self) -> frozenset[str]:
        return self.hand.sees | self.test.sees - {CARD}


@dataclass(eq=False, repr=False)
class Join(Cards):
    joined: tuple[Cards, ...]

    def __post_init__(self) -> None:
        self.most = min(UNBOUNDED, sum(hand.most for hand in self.joined))


@dataclass(eq=False, repr=False)
class Keep(Cards):
    """The values of the `highest` cards, or else of the lowest. The highest may `skip` some.

    The card of a `for` also `has_tags`, by which equal values are then ordered.
    """

    hand: Cards
    size: Quantity
    highest: bool
    place: Place
    skip: Quantity | None = None
    has_tags: bool = False

    def __post_init__(self) -> None:
        self.most = int(max(0, min(self.hand.most, self.size.bounds.high)))


@dataclass(eq=False, repr=False)
class Without(Cards):
    hand: Cards
    removed: Cards

    def __post_init__(self) -> None:
        self.most, self.supplies = self.hand.most, self.hand.supplies


@dataclass(eq=False, repr=False)
class Different(Cards):
    """Each value once. No program can write it, but it is all that `distinct` and `run` need."""

    hand: Cards


@dataclass(eq=False, repr=False)
class Either(Cards):
    test: Quantity
    then: Cards
    otherwise: Cards
    place: Place


def terms_in(roots: Iterable[Term], stop: Callable[[Term], object] | None = None) -> list[Term]:
    """Each one once, after all that it is made from. Where `stop` holds, parts are left out."""
    found: dict[Term, None] = {}

    def visit(term: Term) -> None:
        if term not in found:
            for part in () if stop and stop(term) else term.parts:
                visit(part)
            found[term] = None

    for root in roots:
        visit(root)
    return list(found)


def about_the_card(test: Quantity) -> list[Term]:
    """The terms of a test that see the CARD."""
    return [each for each in terms_in([test], lambda t: CARD not in t.sees) if CARD in each.sees]


def counts_copies(test: Quantity) -> bool:
    return any(isinstance(each, Copies) for each in about_the_card(test))


def compares_tags(term: Term) -> bool:
    return isinstance(term, Without) or (isinstance(term, Keep) and term.has_tags)


def tags_in(roots: Iterable[Term]) -> frozenset[str]:
    """Those that can make a difference. Where whole cards are compared, all do."""
    tags = set[str]()
    for each in terms_in(roots):
        if isinstance(each, Trait) and each.tag is not None:
            tags.add(each.tag)
        elif isinstance(each, Cards) and compares_tags(each):
            tags.update(*(supply.tags for hand in each.hands for supply in hand.supplies))
    return frozenset(tags)
