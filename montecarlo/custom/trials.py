"""Many trials at one block of a program, in which each term is worked out once."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from tabletop_calc._games.custom import MAX_CARDS, MAX_NUMBER
from tabletop_calc._games.custom.blocks import Call, HighestFace, Routine, RoutineDie, Subsets
from tabletop_calc._games.custom.nodes import (
    CARD,
    FIRST_OUTCOME,
    Cards,
    Constant,
    Copies,
    Die,
    Different,
    Drawn,
    Either,
    Join,
    Keep,
    Listed,
    Measure,
    Only,
    Operation,
    Pull,
    Quantity,
    Term,
    Trait,
    Without,
    tags_in,
)
from tabletop_calc._games.custom.places import (
    DIVIDES_BY_ZERO,
    NEGATIVE_SIZE,
    TOO_LARGE,
    TOO_MANY_CARDS,
    Place,
)
from tabletop_calc._montecarlo.custom import hands
from tabletop_calc._montecarlo.custom.dealer import UNDEFINED, Dealer, Values, of_trials
from tabletop_calc._montecarlo.custom.hands import Hands
from tabletop_calc._montecarlo.custom.shoe import Shoe
from tabletop_calc._runtime.arrays import Array

_MOST_IN_SUBSETS = 12
_STRICT: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "**": np.power,
    "//": np.floor_divide,
    "%": np.mod,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
    "not": np.logical_not,
    "abs": np.abs,
    "min": np.minimum,
    "max": np.maximum,
    "number": lambda a: a * (a < FIRST_OUTCOME),
}


def _operands(die: Die | None) -> Sequence[Term]:
    return die.arguments if isinstance(die, RoutineDie) else die.parts if die else ()


class _View(NamedTuple):
    """Some of the trials, and what a test sees of them. `memo` holds what depends on that."""

    trials: Array | slice
    memo: dict[Any, Any]
    card: Hands | None = None
    drawn: Callable[[], Hands] | None = None
    last: Hands | None = None


class Trials:
    """`known` are the leaves from before. `division` is a place that may divide by zero, if any."""

    def __init__(
        self, dealer: Dealer, known: Mapping[Term, Values], trials: int, division: Place | None
    ) -> None:
        self._dealer, self._trials, self._division = dealer, np.arange(trials), division
        self._all = _View(slice(None), dict(known))
        self._shoes: dict[Pull, Shoe] = {}

    def values(self, term: Term) -> Values:
        return self._values(term, self._all)

    def learn(self, leaf: Term, values: Values) -> None:
        self._all.memo[leaf] = values

    def where(self, tests: Sequence[Quantity]) -> Array:
        """Whether all of them hold."""
        holds = np.ones(len(self._trials), bool)
        for test in tests:
            holds &= self._defined(self._number(test, self._all), holds) != 0
        return holds

    def _values(self, term: Term, view: _View) -> Values:
        if isinstance(term, Cards):
            return self._hand(term, view)
        assert isinstance(term, Quantity)
        return self._number(term, view)

    def _defined(self, numbers: Array, wanted: Array | bool = True) -> Array:
        if self._division and ((numbers == UNDEFINED) & wanted).any():
            raise self._division.error(DIVIDES_BY_ZERO)
        return numbers

    def _number(self, term: Quantity, view: _View) -> Array:
        """`[trial]`, or `[place, trial]` where it is about each card of a hand."""
        home = view if term.sees else self._all
        if term not in home.memo:
            home.memo[term] = self._worked_out(term, home)
        found: Array = home.memo[term]
        return found if term.sees else found[view.trials]

    def _worked_out(self, term: Quantity, view: _View) -> Array:
        match term:
            case Constant(value):
                return np.full(len(self._trials), value, np.int64)
            case Operation():
                return self._operation(term, [self._number(each, view) for each in term.operands])
            case Measure():
                return self._measure(term, view)
            case Copies() if view.card:
                return hands.copies(view.card)
            case Call():
                return self._called(term, view)
            case HighestFace(die):
                return self._dealer.highest(
                    die, list(map(self.values, die.arguments)), len(self._trials)
                )
            case Trait(whose, tag) if cards := (view.card if whose == CARD else view.last):
                has_tag = np.array([tag in tags for tags in self._dealer.tag_sets], np.int64)
                found = cards.values if tag is None else has_tag[cards.tags]
                return found if whose == CARD else found[0]
        raise TypeError(term)

    def _operation(self, term: Operation, operands: list[Array]) -> Array:
        name, first, last = term.name, operands[0], operands[-1]
        if name == "undefined":
            return np.where(first == UNDEFINED, 1, 0)
        if name in ("and", "or", "if"):
            then, otherwise = {"and": (last, first), "or": (first, last)}.get(name, operands[1:])
            chosen = np.where(first, then, otherwise)
            return np.where(first == UNDEFINED, first, chosen) if self._division else chosen
        undefined = (first == UNDEFINED) | (last == UNDEFINED) if self._division else np.False_
        if name in ("//", "%"):
            undefined, operands = undefined | (last == 0), [first, last + (last == 0)]
            operands[0] = np.where(undefined, 0, first)
        if name == "**":
            operands = [first, last := np.clip(last, 0, 50 + last % 2)]
        if name in ("*", "**") and term.bounds.largest > MAX_NUMBER:
            with np.errstate(over="ignore"):
                roughly = _STRICT[name](first, last.astype(float))
            if ((abs(roughly) > MAX_NUMBER) & ~undefined).any():
                raise term.place.limit(TOO_LARGE)
        found: Array = _STRICT[name](*operands).astype(np.int64, copy=False)
        return np.where(undefined, UNDEFINED, found) if self._division else found

    def _called(self, call: Call, view: _View) -> Array:
        """Once for each card that is tested, or else for each trial."""
        cards = view.card if CARD in call.sees else None
        wanted = cards.held if cards else np.ones(len(self._trials[view.trials]), bool)
        trials, found = np.nonzero(wanted)[-1], np.zeros(wanted.shape, np.int64)
        arguments = [
            of_trials(each, trials)
            if isinstance(each, Hands)
            else np.broadcast_to(each, wanted.shape)[wanted]
            for each in (self._values(argument, view) for argument in call.arguments)
        ]
        if len(trials) and isinstance(call, Subsets):
            found[wanted] = self._subsets(call.routine, *arguments)
        elif len(trials):
            found[wanted] = self._dealer.run(call.routine, arguments, len(trials))[0]
        return found

    def _subsets(self, test: Routine, hand: Any, *others: Values) -> Array:
        hand, place = hands.packed(hand), test.blocks[test.first].place
        places, trials = hand.held.shape
        if places > _MOST_IN_SUBSETS:
            raise place.limit(f"dealt subsets are past the limit of {_MOST_IN_SUBSETS} cards")
        found = np.zeros(trials, np.int64)
        for taken in product([False, True], repeat=places):
            part = Hands(*(each[np.array(taken, bool)] for each in hand))
            if len(own := np.flatnonzero(part.held.all(axis=0))):
                given = [of_trials(each, own) for each in (part, *others)]
                passes = np.asarray(self._dealer.run(test, given, len(own))[0])
                if test.division and UNDEFINED in passes:
                    raise test.division.error(DIVIDES_BY_ZERO)
                found[own] += passes != 0
        return found

    def _of_cards(self, term: Quantity, hand: Hands, view: _View) -> Array:
        return np.broadcast_to(
            self._number(term, view._replace(card=hand, memo={})), hand.held.shape
        )

    def _measure(self, measure: Measure, view: _View) -> Array:
        hand = self._hand(measure.hand, view)
        of_cards = self._defined(self._of_cards(measure.of_card, hand, view), hand.held) * hand.held
        total: Array = of_cards[0] if len(of_cards) == 1 else of_cards.sum(axis=0)
        if measure.name == "sum":
            return total
        plain = hand.held & (of_cards == 0)
        if measure.name == "run":
            return self._run(measure, hand._replace(held=plain), total, view)
        number, best_size, best_value = hands.groups(hand.values, plain)
        if measure.name == "group_value" and (total > 0).any():
            ladder, may = self._stand_ins(measure, view, len(total))
            highest = ladder[::-1][may[::-1].argmax(axis=0)] * may.any(axis=0)
            return np.where((total > 0) & (best_size == 0), highest, best_value)
        return {"distinct": number, "group": best_size + total, "group_value": best_value}[
            measure.name
        ]

    def _run(self, measure: Measure, plain: Hands, wilds: Array, view: _View) -> Array:
        if not measure.decks:
            return hands.longest_plain_run(plain)
        stand_ins = self._stand_ins(measure, view, len(wilds))
        return hands.longest_run(plain.values, plain.held, wilds, *stand_ins)

    def _stand_ins(self, measure: Measure, view: _View, trials: int) -> tuple[Array, Array]:
        """The values of the hand's decks, and in which trials a card that is not wild has each."""
        tags = tags_in([measure.of_card])
        kinds = {card.with_only(tags): card for deck in measure.decks for card in deck.cards}
        cards = sorted((card.value, self._dealer.tag_sets[card.tags]) for card in kinds.values())
        values, tag_sets = np.array(cards, np.int64).T[:, :, np.newaxis]
        every = Hands(values, tag_sets, np.ones((len(cards), trials), bool))
        ladder, starts = np.unique(values, return_index=True)
        return ladder, np.logical_or.reduceat(
            self._of_cards(measure.of_card, every, view) != 1, starts
        )

    def _hand(self, hand: Cards, view: _View) -> Hands:
        home = view if hand.sees else self._all
        if hand not in home.memo:
            home.memo[hand] = self._made(hand, home)
        found: Hands = home.memo[hand]
        return found if hand.sees else found.of_trials(view.trials)

    def _made(self, hand: Cards, view: _View) -> Hands:
        match hand:
            case Pull():
                return self._pulled(hand)
            case Drawn() if view.drawn:
                return view.drawn()
            case Listed(values, tags):
                found = hands.no_cards(len(self._trials[view.trials]), len(values))
                for place, (value, own) in enumerate(zip(values, tags, strict=True)):
                    numbers = self._number(value, view)
                    found.values[place] = np.where(numbers == UNDEFINED, 0, numbers)
                    found.tags[place], found.held[place] = self._dealer.tag_sets[own], True
                return found
            case Only(inner, test):
                cards = self._hand(inner, view)
                passes = self._defined(self._of_cards(test, cards, view), cards.held) != 0
                return cards._replace(held=cards.held & passes)
            case Join(joined):
                return hands.joined(self._hand(each, view) for each in joined)
            case Keep(inner, number, _, place, Quantity() as skip, True):
                both = (self._sizes(each, view, place) for each in (number, skip))
                return hands.best_cards(self._hand(inner, view), *both)
            case Keep(inner, number, highest, place, skip):
                if (inner, highest) not in view.memo:
                    view.memo[inner, highest] = hands.ranked(self._hand(inner, view), highest)
                sizes, skips = (
                    self._sizes(number, view, place),
                    self._sizes(skip, view, place) if skip else None,
                )
                return hands.kept(view.memo[inner, highest], sizes, skips, highest)
            case Different(inner):
                return hands.different(self._hand(inner, view))
            case Without(inner, removed):
                return hands.without(self._hand(inner, view), self._hand(removed, view))
            case Either(test, then, otherwise):
                holds = self._number(test, view) != 0
                return hands.either(holds, self._hand(then, view), self._hand(otherwise, view))
        raise TypeError(hand)

    def _sizes(self, term: Quantity, view: _View, place: Place) -> Array:
        sizes = self._defined(self._number(term, view))
        if term.bounds.low < 0 and (sizes < 0).any():
            raise place.error(NEGATIVE_SIZE)
        return sizes

    def _pulled(self, pull: Pull) -> Hands:
        dealer, most = self._dealer, self._sizes(pull.size, self._all, pull.place)
        if pull.rolled:
            operands = list(map(self.values, _operands(pull.die)))
            if most.max() > MAX_CARDS:
                raise pull.place.limit(TOO_MANY_CARDS)
            if not pull.until:
                return dealer.rolls(pull, operands, most)
            return self._one_by_one(pull, most, partial(dealer.roll, pull, operands))
        pack = dealer.pack(pull.supply)
        if pull.previous:
            self._hand(pull.previous, self._all)
        first = pull.so_far[0]
        if first not in self._shoes:
            self._shoes[first] = Shoe(pack, self._hand(pull.gone, self._all), dealer.random)
        shoe = self._shoes[first]

        def draw(trials: Array) -> Hands:
            return pack.hands(shoe.draw(trials)[np.newaxis], np.ones((1, len(trials)), bool))

        return self._one_by_one(pull, np.minimum(most, shoe.left), draw)

    def _one_by_one(self, pull: Pull, most: Array, deal: Callable[[Array], Hands]) -> Hands:
        cards, going, places = hands.no_cards(len(most), int(most.max())), self._trials[most > 0], 0
        rolls, cut = len(going), 0

        def so_far() -> Hands:
            return Hands(*(each[:places, going] for each in cards))

        while len(going):
            last, are_all = deal(going), len(going) == len(most)
            for whole, new in zip(cards, last, strict=True):
                whole[places, slice(None) if are_all else going] = new[0]
            places += 1
            goes_on = most[going] > places
            if pull.until:
                test = self._number(pull.until, _View(going, {}, None, so_far, last))
                cut += int(((test == 0) & ~goes_on).sum())
                goes_on &= self._defined(test, goes_on) == 0
            going = going[goes_on]
        if pull.rolled:
            self._dealer.note_cuts(pull.place, cut, rolls)
        return Hands(*(each[:places] for each in cards))
