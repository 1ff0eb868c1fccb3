"""The sweep: value by value, deal the cards of that value to the hands in every way.

A state is the cards that each hand still lacks, and the track of each measure. It holds the ways to
reach it by their code so far. A hand whose measures are all done takes the rest of its cards at
once, from whatever the other hands will leave.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import product, repeat
from math import comb, prod
from operator import itemgetter, not_
from typing import Any, NamedTuple

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.custom.hands.chains import Sizes, slots_of
from tabletop_calc._exact.custom.hands.formulas import MEASURE, Formulas, Open, Rest
from tabletop_calc._exact.custom.hands.tracking import Stride, Track, Tracker
from tabletop_calc._exact.custom.hands.traits import (
    is_additive,
    is_descending,
    measure_traits,
    measures_behind,
    merged,
    pools_in,
)
from tabletop_calc._games.custom.bounds import ANY, Bounds
from tabletop_calc._games.custom.meaning import Scope
from tabletop_calc._games.custom.nodes import Measure, Pull, Quantity
from tabletop_calc._games.custom.supplies import Supply, Token

Codes = dict[int, int]
States = dict[tuple[Sizes, tuple[Any, ...]], Codes]
Strides = Callable[[int, Any, Sizes], list[Any]]


class _Kind(NamedTuple):
    """Cards that nothing tells apart, and the slots that may take them."""

    supply: Supply
    card: Token
    copies: int
    slots: tuple[int, ...]


class _Split(NamedTuple):
    """One way to deal a value: each `take` is a slot, a card and its copies."""

    takes: tuple[tuple[int, Token, int], ...]
    ways: int
    lacking: Sizes


class GuessError(Exception):
    """A formula may drop a measure at any time, so none of its measures can be a guess."""


class Sweep:
    """The code adds up the `units` of some measures, and of some formulas of measures."""

    def __init__(
        self, pulls: Sequence[Pull], units: Mapping[Quantity, int], scope: Scope, budget: Budget
    ) -> None:
        self._budget = budget
        self._slots, self._sizes = slots_of(pulls, scope, budget)
        plain = {term: unit for term, unit in units.items() if isinstance(term, Measure)}
        self._formulas = {term: unit for term, unit in units.items() if term not in plain}
        self._inner = measures_behind(self._formulas)
        self._plain, measures = len(plain), [*plain, *self._inner]
        descending = is_descending(measures, bool(self._inner), scope)
        tracked = [*plain.items(), *((each, 1) for each in self._inner)]
        self._trackers = [Tracker(each, unit, descending, scope) for each, unit in tracked]
        self._slots_of = [
            [at for at, slot in enumerate(self._slots) if slot.pull in tracker.pulls]
            for tracker in self._trackers
        ]
        self._watched = self._slots_of[: self._plain] + [
            [
                at
                for each in measures_behind([formula])
                for at in self._slots_of[measures.index(each)]
            ]
            for formula in self._formulas
        ]
        supplies = dict.fromkeys(pull.supply for pull in pulls)
        kinds = [kind for supply in supplies for kind in self._kinds(supply, measures, scope)]
        self._steps = [(0, [kind]) for kind in kinds]
        if self._inner or not all(is_additive(measure, scope) for measure in measures):
            by_value: dict[int, list[_Kind]] = {
                c.value: [] for supply in supplies for c in supply.cards
            }
            for kind in kinds:
                by_value[kind.card.value].append(kind)
            self._steps = sorted(by_value.items(), key=itemgetter(0), reverse=descending)
        self._to_come = [
            sum(kind.copies for kind in kinds if at in kind.slots) for at in range(len(self._slots))
        ]
        bits = sum(pull.most * pull.supply.size.bit_length() for pull in pulls)
        self._effort = 1 + bits / 1_500
        self._known: dict[object, Stride] = {}
        self._pools = pools_in(measures, scope)

    def codes(self) -> Codes:
        states: States = defaultdict(lambda: defaultdict(int))
        starts, pooled = self._starts(), self._pooling(0)
        self._budget.spend(4 * len(self._sizes) * prod(map(len, starts)))
        for (sizes, weight), tracks in product(self._sizes.items(), product(*starts)):
            lacking, ways = self._released(sizes, (False,) * len(tracks))
            states[pooled(lacking), tracks][0] += weight * ways
        finished: Codes = {}
        for done in range(1, len(self._steps) + 1):
            before = self._budget.left
            states = self._step(states, done, finished)
            # The states seldom shrink much before the end.
            steps_to_come = len(self._steps) - done if states else 0
            self._budget.expect((before - self._budget.left) * steps_to_come / 3)
        for (_, tracks), codes in states.items():
            ends = list(map(Tracker.end, self._trackers[: self._plain], tracks))
            if all(ends):
                _add(codes, sum(end[1] for end in ends if end), 1, finished)
        return {code: ways for code, ways in finished.items() if ways}

    def _starts(self) -> list[list[Any]]:
        starts: list[list[Any]] = [tracker.starts() for tracker in self._trackers]
        if any(len(own) > 1 for own in starts[self._plain :]):
            raise GuessError
        measures: dict[Quantity, Open] = {
            each: Open(MEASURE, (number, starts[number][0], 0), ANY)
            for number, each in enumerate(self._inner, self._plain)
        }
        whole = Formulas(lambda *_: (), self._budget.spend).whole
        return starts[: self._plain] + [[whole(each, measures)] for each in self._formulas]

    def _pooling(self, done: int) -> Callable[[Sizes], Sizes]:
        """Dice of one pool are alike once the same faces are left: a d8 below 7 is a d6."""
        firsts, moves = dict[object, int](), list[tuple[int, int]]()
        for at, (pull, _) in enumerate(self._slots):
            if pull in self._pools:
                self._budget.spend(len(self._steps) - done)
                later = (kind for _, kinds in self._steps[done:] for kind in kinds)
                faces = tuple((kind.card, kind.copies) for kind in later if at in kind.slots)
                if (first := firsts.setdefault((self._pools[pull], faces), at)) != at:
                    moves.append((at, first))

        def pooled(lacking: Sizes) -> Sizes:
            left = list(lacking)
            for at, first in moves:
                left[first], left[at] = left[first] + left[at], 0
            return tuple(left)

        return cache(pooled)

    def _kinds(self, supply: Supply, measures: Sequence[Measure], scope: Scope) -> Iterator[_Kind]:
        effort = sum(8 + 2 * tracker.hands for tracker in self._trackers) + len(self._slots)
        self._budget.spend(len(supply.cards) * effort)
        own = [
            (at, slot.among and set(slot.among))
            for at, slot in enumerate(self._slots)
            if slot.pull.supply is supply
        ]

        def slots(card: Token) -> tuple[int, ...]:
            return tuple(at for at, among in own if not among or card in among)

        def traits(card: Token) -> Hashable:
            return slots(card), *(measure_traits(each, card, supply, scope) for each in measures)

        for card, alike in merged(supply.cards, traits).items():
            yield _Kind(supply, card, sum(map(supply.cards.__getitem__, alike)), slots(card))

    def _step(self, states: States, done: int, finished: Codes) -> States:
        (value, kinds), to_come = self._steps[done - 1], list(self._to_come)
        for kind in kinds:
            for at in kind.slots:
                self._to_come[at] -= kind.copies
        self._known.clear()
        splits = cache(partial(self._splits, kinds, to_come, self._pooling(done)))
        released, strides = cache(self._released), cache(partial(self._strides, value, splits))
        if self._formulas:
            strides = cache(self._with_formulas(strides, splits, done))
        later: States = defaultdict(dict)
        for (lacking, tracks), codes in states.items():
            moves = defaultdict[tuple[Sizes, tuple[Any, ...], int], int](int)
            rows = [strides(number, track, lacking) for number, track in enumerate(tracks)]
            for split, of_split in zip(splits(lacking), zip(*rows, strict=True), strict=True):
                if None not in of_split:
                    after, added = zip(*of_split, strict=True)
                    left, ways = (
                        released(split.lacking, tuple(map(not_, after)))
                        if None in after
                        else (split.lacking, 1)
                    )
                    moves[left, after, sum(added)] += split.ways * ways
            self._budget.spend(
                4 + 2 * len(rows[0]) + int(len(moves) * len(codes) * self._effort / 5)
            )
            for (left, after, code), ways in moves.items():
                if ways:
                    _add(
                        codes,
                        code,
                        ways,
                        later[left, after] if any(after) or any(left) else finished,
                    )
        return later

    def _splits(
        self,
        kinds: list[_Kind],
        to_come: Sequence[int],
        pooled: Callable[[Sizes], Sizes],
        lacking: Sizes,
    ) -> list[_Split]:
        """Only those that leave each slot enough cards to fill up with."""
        splits, later = [_Split((), 1, lacking)], list(to_come)
        for kind in kinds:
            partly = [(split, kind.copies) for split in splits]
            for at in filter(lacking.__getitem__, kind.slots):
                later[at] -= kind.copies
                rolled, grown = self._slots[at].pull.rolled, []
                for (takes, ways, left), copies in partly:
                    fewest = 0 if rolled and later[at] else max(0, left[at] - later[at])
                    counts = range(fewest, 1 + (left[at] if rolled else min(left[at], copies)))
                    self._budget.spend(1 + int(len(counts) * (self._effort + len(left) // 6)))
                    for n in counts:
                        more = comb(left[at], n) * kind.copies**n if rolled else comb(copies, n)
                        taken = (*takes, (at, kind.card, n)) if n else takes
                        split = _Split(
                            taken, ways * more, (*left[:at], left[at] - n, *left[at + 1 :])
                        )
                        grown.append((split, copies if rolled else copies - n))
                partly = grown
            splits = [split for split, _ in partly]
        return [_Split(takes, ways, pooled(left)) for takes, ways, left in splits]

    def _strides(
        self,
        value: int,
        splits: Callable[[Sizes], list[_Split]],
        number: int,
        track: Track,
        lacking: Sizes,
    ) -> list[Stride]:
        """One measure's stride for each split."""
        tracker, own, row = self._trackers[number], self._slots_of[number], list[Stride]()
        for takes, _, left in splits(lacking):
            is_last = not any(map(left.__getitem__, own))
            key = number, track, takes, is_last
            if key not in self._known:
                self._budget.spend(3 + 2 * tracker.hands)
                dealt: dict[Pull, list[tuple[Token, int]]] = {}
                for at, card, copies in takes:
                    dealt.setdefault(self._slots[at].pull, []).append((card, copies))
                self._known[key] = tracker.step(track, value, dealt, is_last)
            row.append(self._known[key])
        return row

    def _with_formulas(
        self, strides: Strides, splits: Callable[[Sizes], list[_Split]], done: int
    ) -> Strides:
        """The tracks after those of the plain measures are what is left of each formula."""
        units = list(self._formulas.values())

        @cache
        def adds(number: int) -> Bounds:
            own, later = (
                set(self._slots_of[number]),
                (k for _, ks in self._steps[done:] for k in ks),
            )
            return self._trackers[number].adds(k.card for k in later if own.intersection(k.slots))

        @cache
        def rest_of(number: int, stride: Stride, total: int, room: int) -> Rest:
            assert stride
            track, total = stride[0], total + stride[1]
            low, high = self._trackers[number].reach(track, room, adds(number))
            if low == high:
                return total + int(low)
            return one((number, track, total), Bounds(total + low, total + high))

        @cache
        def rooms(own: tuple[int, ...], lacking: Sizes) -> list[int]:
            return [sum(map(split.lacking.__getitem__, own)) for split in splits(lacking)]

        def measured(measure: Open, lacking: Sizes) -> list[Rest]:
            number, track, total = measure.parts
            row, own = strides(number, track, lacking), tuple(self._slots_of[number])
            self._budget.spend(4 + len(row))
            return list(map(rest_of, repeat(number), row, repeat(total), rooms(own, lacking)))

        def both(number: int, track: Any, lacking: Sizes) -> list[Any]:
            if number < self._plain:
                return strides(number, track, lacking)
            unit, is_open = units[number - self._plain], type(track) is Open
            row = formulas.row(track, lacking) if is_open else [track or 0] * len(splits(lacking))
            return [(each, 0) if isinstance(each, Open) else (None, each * unit) for each in row]

        one, formulas = cache(partial(Open, MEASURE)), Formulas(measured, self._budget.spend)
        return both

    def _released(self, lacking: Sizes, done: tuple[bool, ...]) -> tuple[Sizes, int]:
        """Fill up the hands that no measure looks at any more."""
        watched = {
            at
            for own, is_done in zip(self._watched, done, strict=True)
            if not is_done
            for at in own
        }
        left, ways = list(lacking), 1
        self._budget.spend(len(left) ** 2 // 16)
        for at, (pull, among) in enumerate(self._slots):
            if at in watched or not left[at] or (among and not pull.rolled):
                continue
            cards, left[at] = left[at], 0
            rivals = (
                n
                for n, (other, _) in zip(left, self._slots, strict=True)
                if other.supply is pull.supply and not other.rolled
            )
            ways *= (
                self._to_come[at] ** cards
                if pull.rolled
                else comb(max(0, self._to_come[at] - sum(rivals)), cards)
            )
        return tuple(left), ways


def _add(codes: Codes, added: int, factor: int, target: Codes) -> None:
    so_far = target.get
    for code, ways in codes.items():
        code += added
        target[code] = so_far(code, 0) + ways * factor
