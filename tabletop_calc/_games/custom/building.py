"""Makes a program's terms: each only once, with constants worked out and the limits checked."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce
from math import inf
from typing import Any, TypeVar

from tabletop_calc._games.custom import MAX_CARDS, MAX_DEPTH, MAX_FACES, MAX_NUMBER, MAX_TERMS
from tabletop_calc._games.custom.meaning import OPERATIONS
from tabletop_calc._games.custom.nodes import (
    CARD,
    EMPTY,
    UNBOUNDED,
    Cards,
    Constant,
    Either,
    Join,
    Leaf,
    Listed,
    Measure,
    Operation,
    Quantity,
    Term,
    Trait,
)
from tabletop_calc._games.custom.places import (
    TOO_DEEP,
    TOO_LARGE,
    TOO_MANY_CARDS,
    TOO_MANY_FACES,
    Place,
)
from tabletop_calc._games.custom.supplies import COMPUTED, Supply, Token
from tabletop_calc._inputs.errors import LimitError

AnyTerm = TypeVar("AnyTerm", bound=Term)

TRUE, FALSE = Constant(1, True), Constant(0, True)
ZERO, ONE = Constant(0), Constant(1)
VALUE = Trait(CARD)

_face = cache(Token)


def plain_die(faces: int) -> Supply:
    return Supply(dict.fromkeys(map(_face, range(1, faces + 1)), 1))


class Maker:
    """`divides` is whether any of its terms may divide by zero.

    Unless it `trusts_bounds`, it leaves the limits on numbers and hands to the engines. Bounds
    ignore a block's tests, and so can be far too wide. `words` are faces, with their outcomes.
    """

    def __init__(self, trusts_bounds: bool = False) -> None:
        self.trusts_bounds = trusts_bounds
        self._made: dict[object, Any] = {}
        self._supplies: dict[object, Supply] = {}
        self._faces = self.terms = 0
        self.divides = False
        self.words: dict[str, Quantity] = {}
        for each in (TRUE, FALSE, ZERO, ONE, VALUE, EMPTY):
            self.once(each)

    def once(self, term: AnyTerm) -> AnyTerm:
        """The same term, or an earlier one that means the same."""
        if isinstance(term, Leaf):
            return term
        key = (type(term), *(each for each in term.fields if not isinstance(each, Place)))
        known: AnyTerm = self._made.setdefault(key, term)
        return known

    def term(self, term: AnyTerm, place: Place) -> AnyTerm:
        """A term that the program asks for, and so must keep to its limits."""
        term = self.once(term)
        self.count(place)
        if term.depth > MAX_DEPTH:
            raise place.limit(TOO_DEEP)
        if not self.trusts_bounds:
            return term
        if isinstance(term, Quantity) and MAX_NUMBER < term.bounds.largest < inf:
            raise place.limit(TOO_LARGE)
        if isinstance(term, Cards) and MAX_CARDS < term.most < UNBOUNDED:
            raise place.limit(TOO_MANY_CARDS)
        return term

    def count(self, place: Place, terms: int = 1) -> None:
        self.terms += terms
        if self.terms > MAX_TERMS:
            spelt_out = "with its functions and loops spelt out, this program"
            raise place.limit(f"{spelt_out} is past the limit of {MAX_TERMS:,} terms")

    def constant(self, value: int, place: Place) -> Constant:
        if abs(value) > MAX_NUMBER:
            raise place.limit(TOO_LARGE)
        return self.once(Constant(value))

    def operation(self, name: str, operands: Sequence[Quantity], place: Place) -> Quantity:
        return self.term(self.simplest(name, operands, place), place)

    def at(self, place: Place) -> Callable[..., Quantity]:
        """Makes operations there, from a name and its operands."""
        return lambda name, *operands: self.operation(name, operands, place)

    def simplest(self, name: str, operands: Sequence[Quantity], place: Place) -> Quantity:
        term = self.once(Operation(name, tuple(operands), place))
        values = [each.value for each in operands if isinstance(each, Constant)]
        try:
            if len(values) == len(operands) and (value := OPERATIONS[name](*values)) is not None:
                return self.once(Constant(value, term.is_test))
        except LimitError:
            raise place.limit(TOO_LARGE) from None
        self.divides |= term.may_divide_by_zero
        match name, operands:
            case "if", (test, then, otherwise) if test in (then, otherwise):
                word, other = ("or", otherwise) if test is then else ("and", then)
                if other.outcomes == {None}:
                    return self.simplest(word, [test, other], place)
            case "not", (Operation("not", (inner,)),) if inner.is_test:
                return inner
        return term

    def chained(self, name: str, operands: Iterable[Quantity], place: Place) -> Quantity:
        return reduce(lambda a, b: self.operation(name, [a, b], place), operands)

    def all_of(self, tests: Sequence[Quantity], place: Place) -> Quantity:
        """In halves, so that many tests make no deep term."""
        if len(tests) < 2:
            return tests[0] if tests else TRUE
        halves = tests[: len(tests) // 2], tests[len(tests) // 2 :]
        return self.operation("and", [self.all_of(half, place) for half in halves], place)

    def either(self, test: Quantity, then: Term, otherwise: Term, place: Place) -> Any:
        """Of two numbers, or of two hands."""
        if then is otherwise:
            return then
        if isinstance(then, Cards) and isinstance(otherwise, Cards):
            return self.term(Either(test, then, otherwise, place), place)
        assert isinstance(then, Quantity)
        assert isinstance(otherwise, Quantity)
        return self.operation("if", [test, then, otherwise], place)

    def total(self, hand: Cards, place: Place, each: Quantity = VALUE) -> Quantity:
        if isinstance(hand, Listed) and hand.most == 1 and each is VALUE:
            return self.operation("+", [hand.values[0], ZERO], place)
        return ZERO if hand is EMPTY else self.term(Measure("sum", hand, each, place), place)

    def join(self, hands: Iterable[Cards]) -> Cards:
        held = tuple(hand for hand in hands if hand is not EMPTY)
        return self.once(Join(held)) if len(held) > 1 else held[0] if held else EMPTY

    def listed(self, cards: Sequence[Quantity | Token], place: Place) -> Cards:
        values = [self.constant(c.value, place) if isinstance(c, Token) else c for c in cards]
        tags = [each.tags if isinstance(each, Token) else () for each in cards]
        pairs = zip(values, tags, strict=True)
        fixed = [Token(value.value, own) for value, own in pairs if isinstance(value, Constant)]
        supplies = [self.deck(Counter(fixed), None)] if fixed else []
        supplies += [COMPUTED] if len(fixed) < len(cards) else []
        return self.term(Listed(tuple(values), tuple(tags), tuple(supplies)), place)

    def deck(self, cards: Counter[Token], origin: object) -> Supply:
        """The same cards from the same `origin` are the same deck."""
        return self._supplies.setdefault((origin, *cards.items()), Supply(cards))

    def die(self, faces: int, place: Place) -> Supply:
        if faces < 1:
            raise place.error("a die has at least one face")
        if faces > MAX_CARDS:
            raise place.limit(TOO_MANY_FACES)
        if faces not in self._supplies:
            self._faces += faces
            if self._faces > MAX_FACES:
                raise place.limit(f"all the dice are past the limit of {MAX_FACES:,} faces")
            self._supplies[faces] = plain_die(faces)
        return self._supplies[faces]


class Rewriter:
    """Makes terms anew. `instead` may give another term for one, whose parts are then left alone.

    `afterwards` may change a term once its parts are done.
    """

    def __init__(
        self,
        make: Maker,
        instead: Callable[[Term], Term | None] = lambda term: None,
        afterwards: Callable[[Term], Term] = lambda term: term,
    ) -> None:
        self._make, self._instead, self._afterwards = make, instead, afterwards
        self.done: dict[Term, Any] = {}

    def __call__(self, term: Term) -> Any:
        if term not in self.done:
            self.done[term] = self._instead(term) or self._afterwards(self._anew(term))
        return self.done[term]

    def _anew(self, term: Term) -> Term:
        changed = [self(part) is not part for part in term.parts]
        if not any(changed):
            return term
        match anew := type(term)(*map(self._field, term.fields)):
            case Operation(name, operands, place):
                return self._make.simplest(name, operands, place)
            case Join(hands):
                return self._make.join(hands)
        return self._make.once(anew)

    def _field(self, field: object) -> object:
        if type(field) is tuple:
            return tuple(map(self._field, field))
        return self.done[field] if isinstance(field, Term) else field
