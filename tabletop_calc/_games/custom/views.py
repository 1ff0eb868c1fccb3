"""Keeps a hand only as finely as it is read.

A hand that grows in a loop, but is only ever summed, is replaced by its sum. Each such reading is a
view, and gets a variable of its own. First, sums are taken apart: that of `join(a, b)` is the sum
of a and the sum of b.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce

from tabletop_calc._games.custom.blocks import Exit, Routine
from tabletop_calc._games.custom.bounds import ANY, covering
from tabletop_calc._games.custom.building import ZERO, Maker, Rewriter
from tabletop_calc._games.custom.nodes import (
    EMPTY,
    Cards,
    Constant,
    Different,
    Either,
    HandVariable,
    Join,
    Keep,
    Leaf,
    Measure,
    Only,
    Pull,
    Quantity,
    Term,
    Variable,
    counts_copies,
)
from tabletop_calc._games.custom.spelling import spelt

_MOST_VIEWS, _DEEPEST_VIEW, _MOST_PIECES = 30, 20, 40


def with_views(routine: Routine, make: Maker) -> Routine:
    pieces = _Pieces(make)
    routine = routine.changed(Rewriter(make, afterwards=pieces.of))
    whole = set[Term]()
    while (views := _views(routine, whole, make, pieces)) is None:
        pass
    if not views:
        return routine
    variables: dict[Term, Term] = {view: _variable_for(view) for view in views}
    change = Rewriter(make, variables.get)
    read = set(routine.behind([*routine.results, *routine.tested()]))

    def values(exit: Exit) -> Mapping[Term, Term]:
        viewed = {
            variables[view]: change(given[exit.values[hand]])
            for view, given in views.items()
            for hand in view.leaves & exit.values.keys()
        }
        return {leaf: change(value) for leaf, value in exit.values.items() if leaf in read} | viewed

    return routine.changed(change, values).changed(lambda term: term)


def _views(
    routine: Routine, whole: set[Term], make: Maker, pieces: "_Pieces"
) -> dict[Term, dict[Term, Term]] | None:
    """Each view, with its value for each value of its hand. None if one more hand is `whole`."""
    views: dict[Term, dict[Term, Term]] = {}
    waiting, seen = [*routine.results, *routine.tested()], set[Term]()
    while waiting:
        if (term := waiting.pop()) in seen:
            continue
        seen.add(term)
        hand = next(iter(term.leaves)) if len(term.leaves) == 1 else None
        if isinstance(hand, HandVariable) and hand in routine.assigned and hand not in whole:
            is_too_fine = term.depth > _DEEPEST_VIEW or (
                sum(hand in view.leaves for view in views) >= _MOST_VIEWS
            )
            if term is hand or is_too_fine:
                whole.add(hand)
                return None
            if isinstance(term, Measure | Keep | Different) and not term.sees:
                views[term] = {
                    value: Rewriter(make, dict[Term, Term]({hand: value}).get, pieces.of)(term)
                    for value in routine.assigned[hand]
                }
                waiting += views[term].values()
                continue
        waiting += [*term.parts, *routine.assigned.get(term, ())]
    return views


def _variable_for(view: Term) -> Leaf:
    (hand,) = view.leaves
    if isinstance(view, Cards):
        return HandVariable(spelt(view, {}), hand.home, view.supplies)
    bounds = view.bounds if isinstance(view, Quantity) else ANY
    return Variable(spelt(view, {}), hand.home, covering([bounds, ZERO.bounds]))


class _Pieces:
    """Takes a measure of several hands apart, where those come about at different times."""

    def __init__(self, make: Maker) -> None:
        self._make, self._sums = make, dict[Measure, Quantity]()

    def of(self, term: Term) -> Term:
        if isinstance(term, Keep) and isinstance(term.hand, Join):
            return self._of_the_best(term, term.hand)
        if isinstance(term, Different) and not isinstance(term.hand, HandVariable):
            return self._make.once(Different(self._different(term.hand)))
        if isinstance(term, Measure) and term.name in ("distinct", "run") and term.of_card is ZERO:
            return self._make.once(replace(term, hand=self._different(term.hand)))
        if isinstance(term, Measure) and term.name == "sum" and not term.sees:
            return term if counts_copies(term.of_card) else self._sum(term)
        return term

    def _of_the_best(self, keep: Keep, hand: Join) -> Term:
        """The best of several hands are among the best of each."""
        size, skip = keep.size, keep.skip or ZERO
        if not (isinstance(size, Constant) and isinstance(skip, Constant)):
            return keep
        most = self._make.once(Constant(size.value + skip.value))
        none = ZERO if keep.has_tags else None
        hands = (
            self._make.once(replace(keep, hand=each, size=most, skip=none))
            if isinstance(each, HandVariable)
            else each
            for each in hand.joined
        )
        return self._make.once(replace(keep, hand=self._make.join(hands)))

    def _different(self, hand: Cards) -> Cards:
        """With the same different values, and no more of a variable than those."""
        if isinstance(hand, HandVariable):
            return self._make.once(Different(hand))
        return (
            self._make.join(map(self._different, hand.joined)) if isinstance(hand, Join) else hand
        )

    def _sum(self, whole: Measure) -> Quantity:
        if whole not in self._sums:
            self._sums[whole] = self._taken_apart(whole)
        return self._sums[whole]

    def _taken_apart(self, whole: Measure) -> Quantity:
        make, filters, hand = self._make, list[Only](), whole.hand
        while isinstance(hand, Only) and not counts_copies(hand.test):
            filters.append(hand)
            hand = hand.hand

        def of(piece: Cards) -> Quantity:
            piece = reduce(lambda a, only: make.once(replace(only, hand=a)), filters[::-1], piece)
            return self._sum(make.once(replace(whole, hand=piece)))

        if hand is EMPTY:
            return ZERO
        if isinstance(hand, Either) and (len(hand.homes) > 1 or _has_variables(hand)):
            return make.simplest("if", [hand.test, of(hand.then), of(hand.otherwise)], hand.place)
        together: dict[object, list[Cards]] = {}
        for at, each in enumerate(hand.joined if isinstance(hand, Join) else ()):
            together.setdefault(each.homes if _is_dealt_at_once(each) else at, []).append(each)
        if not 1 < len(together) <= _MOST_PIECES:
            return whole
        sums = (of(make.join(hands)) for hands in together.values())
        return reduce(lambda a, b: make.simplest("+", [a, b], whole.place), sums)


def _has_variables(hand: Cards) -> bool:
    return any(isinstance(leaf, HandVariable) for leaf in hand.leaves)


def _is_dealt_at_once(hand: Cards) -> bool:
    """Whether it is made of one block's pulls, with no roll that waits for another of them."""
    return len(hand.homes) == 1 and all(
        isinstance(pull, Pull)
        and not (
            pull.rolled
            and any(
                isinstance(leaf, Pull) and leaf.home == pull.home
                for part in pull.parts
                for leaf in part.leaves
            )
        )
        for pull in hand.leaves
    )
