"""A batch of trials, in which each term of the program is worked out once."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from tabletop_calc._games.custom.meaning import DIVIDES_BY_ZERO, negative_size
from tabletop_calc._games.custom.nodes import (
    CARD,
    Cards,
    Constant,
    Drawn,
    Either,
    Join,
    Keep,
    Measure,
    Only,
    Operation,
    Pull,
    Quantity,
    Term,
    Trait,
    tags_in,
)
from tabletop_calc._games.custom.syntax import Place
from tabletop_calc._montecarlo.custom.hands import Hands, groups, joined, kept, longest_run
from tabletop_calc._montecarlo.custom.shoe import Shoe
from tabletop_calc._runtime.arrays import Array

_UNDEFINED = np.iinfo(np.int64).min
_STRICT: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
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
}


class _View(NamedTuple):
    """Some of the trials, and what a test sees of them. `memo` holds what depends on that."""

    trials: Array | slice
    memo: dict[Term, Any]
    card: Hands | None = None
    drawn: Callable[[], Hands] | None = None
    last: Hands | None = None


class Batch:
    def __init__(self, random: Generator, trials: int) -> None:
        self._trials = np.arange(trials)
        self._all = _View(slice(None), {})
        self._tag_sets = {frozenset[str](): 0}
        self._shoe = cache(partial(Shoe, tag_sets=self._tag_sets, random=random, trials=trials))
        self._short: dict[Pull, Array] = {}
        self._division: Place | None = None

    def numbers(self, term: Quantity, wanted: Array | bool = True) -> Array:
        return self._defined(self._number(term, self._all), wanted)

    def check_decks(self, wanted: Array) -> None:
        for pull, is_short in self._short.items():
            if (is_short & wanted).any():
                raise pull.overdrawn()

    def _defined(self, numbers: Array, wanted: Array | bool = True) -> Array:
        if self._division and ((numbers == _UNDEFINED) & wanted).any():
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
                return np.full(len(self._trials), value)
            case Operation():
                return self._operation(term, [self._number(each, view) for each in term.operands])
            case Measure():
                return self._measure(term, view)
            case Trait(whose, tag) if cards := (view.card if whose == CARD else view.last):
                has_tag = np.array([tag in tags for tags in self._tag_sets], np.int64)
                found = cards.values if tag is None else has_tag[cards.tags]
                return found if whose == CARD else found[0]
        raise TypeError(term)

    def _operation(self, term: Operation, operands: list[Array]) -> Array:
        first, last = operands[0], operands[-1]
        if term.name in ("and", "or", "if"):
            then, otherwise = {"and": (last, first), "or": (first, last)}.get(
                term.name, operands[1:]
            )
            return np.where(first == _UNDEFINED, first, np.where(first, then, otherwise))
        undefined = (first == _UNDEFINED) | (last == _UNDEFINED) if self._division else np.False_
        if term.name in ("//", "%") and not last.all():
            self._division, undefined = self._division or term.place, undefined | (last == 0)
        with np.errstate(all="ignore"):
            found: Array = _STRICT[term.name](*operands).astype(np.int64, copy=False)
        return np.where(undefined, _UNDEFINED, found) if self._division else found

    def _of_cards(self, term: Quantity, hand: Hands, view: _View) -> Array:
        return np.broadcast_to(
            self._number(term, view._replace(card=hand, memo={})), hand.held.shape
        )

    def _measure(self, measure: Measure, view: _View) -> Array:
        hand = self._hand(measure.hand, view)
        of_cards = self._defined(self._of_cards(measure.of_card, hand, view), hand.held) * hand.held
        total: Array = of_cards.sum(axis=0)
        if measure.name == "sum":
            return total
        plain = hand.held & (of_cards == 0)
        if measure.name == "run":
            return longest_run(
                hand.values, plain, total, *self._stand_ins(measure, view, len(total))
            )
        number, best_size, best_value = groups(hand.values, plain)
        if measure.name == "group_value" and (total > 0).any():
            ladder, may = self._stand_ins(measure, view, len(total))
            highest = ladder[::-1][may[::-1].argmax(axis=0)] * may.any(axis=0)
            return np.where((total > 0) & (best_size == 0), highest, best_value)
        return {"distinct": number, "group": best_size + total, "group_value": best_value}[
            measure.name
        ]

    def _stand_ins(self, measure: Measure, view: _View, trials: int) -> tuple[Array, Array]:
        """The values of the hand's decks, and in which trials a card that is not wild has each."""
        tags = tags_in([measure.of_card])
        cards = sorted(
            {
                (c.value, self._tag_sets.setdefault(c.tags & tags, len(self._tag_sets)))
                for s in measure.hand.supplies
                for c in s.cards
            }
        )
        values, tag_sets = np.array(cards).T[:, :, np.newaxis]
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
            case Only(inner, test):
                cards = self._hand(inner, view)
                passes = self._defined(self._of_cards(test, cards, view), cards.held) != 0
                return cards._replace(held=cards.held & passes)
            case Join(hands):
                return joined(self._hand(each, view) for each in hands)
            case Keep(inner, number, highest, place):
                return kept(self._hand(inner, view), self._sizes(number, view, place), highest)
            case Either(test, then, otherwise):
                holds = self._defined(self._number(test, view)) != 0
                sides = (self._hand(then, view), holds), (self._hand(otherwise, view), ~holds)
                return joined(cards._replace(held=cards.held & taken) for cards, taken in sides)
        raise TypeError(hand)

    def _sizes(self, term: Quantity, view: _View, place: Place) -> Array:
        sizes = self._defined(self._number(term, view))
        if (sizes < 0).any():
            raise negative_size(place)
        return sizes

    def _pulled(self, pull: Pull) -> Hands:
        if pull.previous:
            self._hand(pull.previous, self._all)
        shoe, most = self._shoe(pull.supply), self._sizes(pull.size, self._all, pull.place)
        if pull.may_run_out:
            self._short[pull] = most > shoe.left
        most = most if pull.rolled else np.minimum(most, shoe.left)
        cards = np.zeros((most.max(), len(most)), np.int16)
        lengths, going = np.zeros_like(most), self._trials[most > 0]

        def so_far(rows: slice) -> Hands:
            places = cards[rows][:, going]
            return Hands(shoe.values[places], shoe.tags[places], np.ones(places.shape, bool))

        for place in range(len(cards)):
            cards[place, going] = shoe.roll(going) if pull.rolled else shoe.draw(going)
            lengths[going] = place + 1
            goes_on = most[going] > place + 1
            if pull.until:
                drawn, last = partial(so_far, slice(place + 1)), so_far(slice(place, place + 1))
                test = self._number(pull.until, _View(going, {}, None, drawn, last))
                goes_on &= self._defined(test, goes_on) == 0
            if not len(going := going[goes_on]):
                break
        cards = cards[: lengths.max()]
        return Hands(
            shoe.values[cards], shoe.tags[cards], np.arange(len(cards))[:, np.newaxis] < lengths
        )
