"""One measure during the sweep, with all that lies between the pulls and its hand."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product
from math import prod
from typing import Any

from tabletop_calc._exact.custom.hands.measures import EVALUATORS
from tabletop_calc._exact.custom.hands.traits import hands_in
from tabletop_calc._games.custom.blocks import Held
from tabletop_calc._games.custom.bounds import Bounds, covering
from tabletop_calc._games.custom.building import ZERO
from tabletop_calc._games.custom.meaning import Scope, chosen, kept, number, size, without
from tabletop_calc._games.custom.nodes import (
    Cards,
    Different,
    Either,
    Join,
    Keep,
    Measure,
    Only,
    Pull,
    Without,
    counts_copies,
)
from tabletop_calc._games.custom.supplies import Token

Track = tuple[tuple[tuple[int, int], ...], Any] | None
"""For each `Keep`, the cards still to skip and to take; and the measure's state. None once done."""

Stride = tuple[Track, int] | None
"""The next track and what is added to the code, or None where a guess was wrong."""


class Tracker:
    """To keep the cards that the sweep meets last, it guesses how many there are, where it must."""

    def __init__(self, measure: Measure, unit: int, descending: bool, scope: Scope) -> None:
        self._measure, self._unit, self._scope = measure, unit, scope
        self._evaluator = EVALUATORS[measure.name](measure, scope)
        hands = hands_in(measure.hand, scope)
        self.hands, self._sure_size = len(hands), cache(self._size_if_sure)
        self._times = cache(self._times_at_most)
        self.pulls = [hand for hand in hands if isinstance(hand, Pull)]
        self._made = [hand for hand in hands if not isinstance(hand, Pull)]
        self._keeps = [hand for hand in hands if isinstance(hand, Keep)]
        self._guesses = [self._first_states(keep, descending) for keep in self._keeps]
        self._may_end_early = not self._evaluator.needs_every_value
        self._is_guessing = any(len(guesses) > 1 for guesses in self._guesses)
        self._ask = cache(lambda term, card, n: number(term, scope.of(card, n), measure.place))
        tests = [measure.of_card, *(hand.test for hand in hands if isinstance(hand, Only))]
        self._counts_copies = any(map(counts_copies, tests))

    def starts(self) -> list[Track]:
        states = self._evaluator.starts()
        self._scope.spend(prod(map(len, self._guesses)) * len(states) * (2 + len(self._guesses)))
        return list(product(product(*self._guesses), states))

    def step(self, track: Track, value: int, dealt: Mapping[Pull, Held], is_last: bool) -> Stride:
        """`is_last`: the pulls have no cards to come."""
        if track is None:
            return None, 0
        cards: dict[Cards, Held] = {pull: dealt.get(pull, ()) for pull in self.pulls}
        keeps, closed = list(track[0]), set[Cards]()
        for hand in self._made:
            inner = [card for each in hand.hands for card in cards.get(each, ())]
            is_full = False
            if isinstance(hand, Keep):
                at, arrived = self._keeps.index(hand), sum(n for _, n in inner)
                skip, take = keeps[at]
                if arrived > skip + take and len(self._guesses[at]) > 1:
                    return None
                taken = min(take, max(0, arrived - skip))
                keeps[at] = max(0, skip - arrived), take - taken
                if hand.has_tags:
                    inner, is_full = list(kept(inner, take, True, skip, True)), taken == take
                else:
                    inner, is_full = [(Token(value), taken)] if taken else [], taken == take
            elif isinstance(hand, Only):
                copies = self._copies(inner)
                inner = [each for each in inner if self._ask(hand.test, each[0], copies)]
            elif isinstance(hand, Different):
                inner = [(Token(value), 1)] if inner else []
            elif isinstance(hand, Without):
                inner = list(without(cards[hand.hand], cards[hand.removed]))
            elif isinstance(hand, Either):
                inner = list(cards[chosen(hand, self._scope)])
            if is_full or closed.issuperset(hand.hands):
                closed.add(hand)
            cards[hand] = inner
        held, of_card = cards[self._measure.hand], self._measure.of_card
        copies = self._copies(held)
        extra = sum(n * self._ask(of_card, card, copies) for card, n in held)
        if (after := self._evaluator.step(track[1], value, sum(n for _, n in held), extra)) is None:
            return None
        stride = (tuple(keeps), after[0]), after[1] * self._unit
        is_over = is_last or (self._measure.hand in closed and not self._is_guessing)
        return self.end(*stride) if is_over and self._may_end_early else stride

    def end(self, track: Track, code: int = 0) -> Stride:
        if track is None:
            return None, code
        keeps = zip(track[0], self._guesses, strict=True)
        is_wrong = any(any(state) for state, guesses in keeps if len(guesses) > 1)
        found = None if is_wrong else self._evaluator.result(track[1])
        return None if found is None else (None, code + found * self._unit)

    def adds(self, cards: Iterable[Token]) -> Bounds:
        """What one more card, or none, can add to a sum."""
        of_card = self._measure.of_card
        if counts_copies(of_card) or self._measure.name != "sum":
            return covering([of_card.bounds, ZERO.bounds])
        plain = (each for card in cards for each in (card, Token(card.value)))
        numbers = [0, *(self._ask(of_card, card, 1) for card in plain)]
        self._scope.spend(len(numbers) // 2)
        return Bounds(min(numbers), max(numbers))

    def reach(self, track: Track, room: int, adds: Bounds) -> Bounds:
        """What is still to be added to the code, if the pulls have `room` for so many cards."""
        if track is None:
            return ZERO.bounds
        room *= self._times(self._measure.hand)
        if isinstance(hand := self._measure.hand, Keep):
            room = min(room, track[0][self._keeps.index(hand)][1])
        return self._evaluator.reach(track[1], room, adds)

    def _times_at_most(self, hand: Cards) -> int:
        """That one card can come into it."""
        if isinstance(hand, Join) and not all(isinstance(each, Pull) for each in hand.joined):
            return sum(map(self._times, hand.joined))
        if isinstance(hand, Join):
            return max(map(hand.joined.count, hand.joined))
        return max(map(self._times, hand.hands), default=1)

    def _copies(self, held: Held) -> int:
        """All cards of one step have one value, where that matters."""
        return sum(n for _, n in held) if self._counts_copies else 1

    def _first_states(self, keep: Keep, descending: bool) -> list[tuple[int, int]]:
        many = size(keep.size, self._scope, keep.place)
        if keep.highest == descending:
            return [(size(keep.skip, self._scope, keep.place) if keep.skip else 0, many)]
        sure = self._sure_size(keep.hand)
        sizes = range(keep.hand.most + 1) if sure is None else [sure]
        return [(max(0, n - many), min(n, many)) for n in sizes]

    def _size_if_sure(self, hand: Cards) -> int | None:
        match hand:
            case Pull(until=None) if not hand.may_run_out:
                return size(hand.size, self._scope, hand.place)
            case Keep(inner, many, skip=None) if (sure := self._sure_size(inner)) is not None:
                return min(sure, size(many, self._scope, hand.place))
            case Join(hands) if None not in (sizes := list(map(self._sure_size, hands))):
                return sum(filter(None, sizes))
        return None
