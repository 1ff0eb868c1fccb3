"""What the words mean for cards that are known. This is the plain statement of the language."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from math import comb
from typing import Any, NamedTuple

from tabletop_calc._games.custom import MAX_NUMBER, MAX_PASSES
from tabletop_calc._games.custom.blocks import Call, Held, Routine, Subsets
from tabletop_calc._games.custom.nodes import (
    CARD,
    FIRST_OUTCOME,
    Cards,
    Constant,
    Copies,
    Different,
    Drawn,
    Either,
    Join,
    Keep,
    Listed,
    Measure,
    Only,
    Operation,
    Quantity,
    Score,
    Term,
    Trait,
    Without,
)
from tabletop_calc._games.custom.places import (
    DIVIDES_BY_ZERO,
    NEGATIVE_SIZE,
    STILL_GOING,
    TOO_LARGE,
    Place,
)
from tabletop_calc._games.custom.supplies import Token
from tabletop_calc._inputs.errors import LimitError

Result = int | None
"""None comes of dividing by zero. It is an error only once something depends on it."""


def _product(a: int, b: int) -> int:
    if abs(a * b) > MAX_NUMBER:
        raise LimitError(TOO_LARGE)
    return a * b


def _power(a: int, b: int) -> int:
    return _product(a ** min(b, 50 + b % 2), 1)  # Past that, only the sign can matter.


ON_NUMBERS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _product,
    "**": _power,
    "//": operator.floordiv,
    "%": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "not": operator.not_,
    "abs": abs,
    "min": min,
    "max": max,
    "and": lambda a, b: a and b,
    "or": lambda a, b: a or b,
    "if": lambda test, then, otherwise: then if test else otherwise,
    "number": lambda a: a if a < FIRST_OUTCOME else 0,
    "undefined": lambda a: False,
}
"""Enough where nothing can be divided by zero."""


def _strict(function: Callable[..., Any]) -> Callable[..., Result]:
    return lambda *numbers: None if None in numbers else function(*numbers) + 0


OPERATIONS: dict[str, Callable[..., Result]] = {
    **{name: _strict(function) for name, function in ON_NUMBERS.items()},
    "//": lambda a, b: a // b if b and a is not None else None,
    "%": lambda a, b: a % b if b and a is not None else None,
    "and": lambda a, b: a and b,
    "or": lambda a, b: b if a == 0 else a,
    "if": lambda test, then, otherwise: None if test is None else then if test else otherwise,
    "undefined": lambda a: int(a is None),
}


def joined(*hands: Held) -> Held:
    copies: dict[Token, int] = {}
    for hand in hands:
        for card, n in hand:
            copies[card] = copies.get(card, 0) + n
    return tuple(sorted(copies.items()))


def kept(hand: Held, take: int, highest: bool, skip: int = 0, has_tags: bool = False) -> Held:
    found = []
    for card, n in sorted(hand, reverse=highest):
        if (taken := min(take, n - skip)) > 0:
            found.append((card if has_tags else Token(card.value), taken))
            take -= taken
        skip = max(0, skip - n)
    return joined(found)


def without(hand: Held, removed: Held) -> Held:
    """Equal cards go first. Then a card without tags, on either side, matches by value alone."""
    left, wanted = dict(joined(hand)), dict(joined(removed))

    def match(card: Token, other: Token) -> None:
        if n := min(left.get(card, 0), wanted.get(other, 0)):
            left[card], wanted[other] = left[card] - n, wanted[other] - n

    tagged = [card for card in wanted if card.tags]
    for card in tagged:
        match(card, card)
    for card in tagged:
        match(Token(card.value), card)
    for card in left:
        match(card, Token(card.value))
    return tuple((card, n) for card, n in left.items() if n)


def parts_of(hand: Held, size: int | None, spend: Callable[[int], None]) -> list[Held]:
    """The fewest cards come first, and then the lowest values."""
    parts: list[tuple[Held, int]] = [((), 0)]
    later = sum(copies for _, copies in hand)
    for card, copies in hand:
        later -= copies
        spend(len(parts) * (copies + 1) * (3 + len(hand) // 4))
        parts = [
            ((*part, (card, n)) if n else part, cards + n)
            for part, cards in parts
            for n in range(copies + 1)
            if size is None or cards + n <= size <= cards + n + later
        ]
    spend(sum(4 + cards // 2 for _, cards in parts))

    def rank(part: Held) -> tuple[int, list[int], list[Token]]:
        cards = [card for card, n in part for _ in range(n)]
        return len(cards), [card.value for card in cards], cards

    return sorted((part for part, _ in parts), key=rank)


class UnknownError(Exception):
    """The answer depends on a number or a pull that is still a matter of chance."""

    def __init__(self, term: Term) -> None:
        self.term = term


class Scope(NamedTuple):
    """The numbers and the hands that are `known`, and what a test sees. Work goes to `spend`.

    Unless the scope `is_whole`, a number that no test is needed for must itself be known.
    """

    known: Mapping[Term, Any]
    spend: Callable[[int], None]
    is_whole: bool = False
    last: Token = Token(0)
    drawn: Held = ()
    card: Token = Token(0)
    copies: int = 1

    def of(self, card: Token, copies: int = 1) -> "Scope":
        return Scope(self.known, self.spend, self.is_whole, self.last, self.drawn, card, copies)


def result(term: Quantity, scope: Scope) -> Result:
    return _Working(scope, {}).result(term)


def number(term: Quantity, scope: Scope, place: Place) -> int:
    return _Working(scope, {}).number(term, place)


def size(term: Quantity, scope: Scope, place: Place) -> int:
    return _Working(scope, {}).size(term, place)


def measured(measure: Measure, scope: Scope) -> int:
    return _Working(scope, {}).measured(measure)


def value_of(term: Term, scope: Scope) -> Result | Held:
    return _Working(scope, {}).value(term)


def chosen(hand: Either, scope: Scope) -> Cards:
    return hand.then if number(hand.test, scope, hand.place) else hand.otherwise


class _Working:
    """Works each term out once: once for each card where it sees the card, and else once in all."""

    def __init__(self, scope: Scope, shared: dict[Term, Any]) -> None:
        self._scope, self._shared = scope, shared
        self._of_card: dict[Term, Any] = {}

    def value(self, term: Term) -> Result | Held:
        if isinstance(term, Cards):
            return joined(self._cards(term))
        assert isinstance(term, Quantity)
        return self.result(term)

    def number(self, term: Quantity, place: Place) -> int:
        if (found := self.result(term)) is None:
            raise place.error(DIVIDES_BY_ZERO)
        return found

    def size(self, term: Quantity, place: Place) -> int:
        if (cards := self.number(term, place)) < 0:
            raise place.error(NEGATIVE_SIZE)
        return cards

    def result(self, term: Quantity) -> Result:
        scope = self._scope
        if isinstance(term, Constant):
            return term.value
        if isinstance(term, Trait):
            card = scope.card if term.card == CARD else scope.last
            return card.value if term.tag is None else int(term.tag in card.tags)
        found = self._of_card if CARD in term.sees else self._shared
        if term not in found:
            scope.spend(4)
            found[term] = scope.known[term] if term in scope.known else self._result(term)
        value: Result = found[term]
        return value

    def _result(self, term: Quantity) -> Result:
        if not (term.sees or self._scope.is_whole):
            raise UnknownError(term)
        if isinstance(term, Operation):
            return OPERATIONS[term.name](*[self.result(each) for each in term.operands])
        match term:
            case Measure() as measure:
                return self.measured(measure)
            case Copies():
                return self._scope.copies
            case Score(numbers):
                return numbers[self._scope.card]
            case Subsets(routine, arguments):
                values, spend = list(map(self.value, arguments)), self._scope.spend
                return subsets(partial(passes, routine, spend), spend, *values)
            case Call(routine, arguments):
                return _run(routine, map(self.value, arguments), self._scope.spend)
        raise UnknownError(term)

    def measured(self, measure: Measure) -> int:
        cards = self._cards(measure.hand)
        numbers = self._of_cards(measure.of_card, cards, measure.place)
        return measure_of(measure, cards, numbers, self._scope)

    def _of_cards(self, term: Quantity, cards: Held, place: Place) -> list[int]:
        if isinstance(term, Constant):
            return [term.value] * len(cards)
        if isinstance(term, Trait) and term.card == CARD and term.tag is None:
            return [card.value for card, _ in cards]
        self._scope.spend(3 * len(cards))
        copies: dict[int, int] = {}
        for card, n in cards:
            copies[card.value] = copies.get(card.value, 0) + n
        scopes = (self._scope.of(card, copies[card.value]) for card, _ in cards)
        return [_Working(scope, self._shared).number(term, place) for scope in scopes]

    def _cards(self, hand: Cards) -> Held:
        if hand not in self._shared:
            known = self._scope.known
            self._shared[hand] = known[hand] if hand in known else self._made(hand)
            self._scope.spend(1 + 2 * len(self._shared[hand]))
        held: Held = self._shared[hand]
        return held

    def _made(self, hand: Cards) -> Held:
        match hand:
            case Drawn():
                return self._scope.drawn
            case Listed(values, tags):
                numbers = [self.result(each) or 0 for each in values]
                return [(card, 1) for card in map(Token, numbers, tags)]
            case Only(inner, test, place):
                cards = self._cards(inner)
                passes = self._of_cards(test, cards, place)
                return [each for each, holds in zip(cards, passes, strict=True) if holds]
            case Join(hands):
                return [each for inner in hands for each in self._cards(inner)]
            case Keep(inner, take, highest, place, skip, has_tags):
                skipped = self.size(skip, place) if skip else 0
                return kept(self._cards(inner), self.size(take, place), highest, skipped, has_tags)
            case Different(inner):
                return [
                    (Token(value), 1) for value in {card.value for card, _ in self._cards(inner)}
                ]
            case Without(inner, removed):
                return without(self._cards(inner), self._cards(removed))
            case Either(test, then, otherwise, place):
                return self._cards(then if self.number(test, place) else otherwise)
        raise UnknownError(hand)


def subsets(holds: Callable[..., bool], spend: Callable[[int], None], *values: Any) -> int:
    """The first of the values is the hand. Equal cards make different parts."""
    parts: list[tuple[Held, int]] = [((), 1)]
    for card, copies in values[0]:
        spend(len(parts) * (copies + 1))
        parts += [
            ((*part, (card, n)), ways * comb(copies, n))
            for n in range(1, copies + 1)
            for part, ways in parts
        ]
    return _product(sum(ways for part, ways in parts if holds(part, *values[1:])), 1)


def passes(routine: Routine, spend: Callable[[int], None], *arguments: Any) -> bool:
    if (found := _run(routine, arguments, spend)) is None:
        raise (routine.division or routine.blocks[routine.first].place).error(DIVIDES_BY_ZERO)
    return bool(found)


def _run(routine: Routine, arguments: Iterable[Any], spend: Callable[[int], None]) -> Result:
    """A routine without chance or choice."""
    known: dict[Term, Any] = dict(zip(routine.parameters, arguments, strict=True))
    block, passes = routine.blocks[routine.first], 0
    while True:
        spend(15)
        working = _Working(Scope(known, spend, is_whole=True), {})
        for check in block.checks:
            if all(working.number(test, check.place) for test in check.tests):
                raise check.place.error(check.problem)
        if block.number == routine.last:
            found = working.value(routine.results[0])
            return found if isinstance(found, int) else None
        passes += bool(block.loop)
        if passes > MAX_PASSES:
            raise block.place.error(STILL_GOING)
        place = routine.division or block.place
        taken = next(e for e in block.exits if all(working.number(t, place) for t in e.tests))
        known.update({leaf: working.value(value) for leaf, value in taken.values.items()})
        block = routine.blocks[taken.target]


def measure_of(measure: Measure, cards: Held, numbers: Sequence[int], scope: Scope) -> int:
    """`numbers` are what the measure asks of each card."""
    if measure.name == "sum":
        return sum(each * copies for each, (_, copies) in zip(numbers, cards, strict=True))
    groups: dict[int, int] = {}
    wilds = 0
    for is_wild, (card, copies) in zip(numbers, cards, strict=True):
        if is_wild:
            wilds += copies
        else:
            groups[card.value] = groups.get(card.value, 0) + copies
    stand_ins = wild_values(measure, scope) if wilds else set()
    match measure.name:
        case "distinct":
            return len(groups)
        case "group":
            return max(groups.values(), default=0) + wilds
        case "group_value":
            return (
                max((n, v) for v, n in groups.items())[1] if groups else max(stand_ins, default=0)
            )
        case "run":
            held, starts = set(groups), {*groups, *stand_ins}
            scope.spend(len(starts) * (len(held) + wilds) // 8)
            return max((_run_from(start, held, stand_ins, wilds) for start in starts), default=0)


def wild_values(measure: Measure, scope: Scope) -> set[int]:
    """What a wild card can stand for: the values of the other cards of the hand's decks."""
    cards = [card for supply in measure.decks for card in supply.cards]
    scope.spend(2 * len(cards))
    return {card.value for card in cards if not result(measure.of_card, scope.of(card))}


def _run_from(start: int, held: set[int], stand_ins: set[int], wilds: int) -> int:
    end = start
    while end in held or (wilds and end in stand_ins):
        wilds -= end not in held
        end += 1
    return end - start
