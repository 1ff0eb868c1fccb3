"""Measures depend on each other where they share a pull or a deck. Each such part is one table.

While a part is counted, its measures are the digits of one integer, its code. What a card adds to
all of them is then one addition.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.custom.hands import dice, keeping
from tabletop_calc._exact.custom.hands.formulas import addends_of
from tabletop_calc._exact.custom.hands.sweep import Sweep
from tabletop_calc._exact.custom.hands.traits import measures_behind, pulls_in
from tabletop_calc._games.custom.meaning import Scope, result
from tabletop_calc._games.custom.nodes import (
    Constant,
    Measure,
    Pull,
    Quantity,
    Term,
    counts_copies,
    terms_in,
)
from tabletop_calc._games.custom.places import Place
from tabletop_calc._games.custom.supplies import Token

_PAST_ANY_SUM = 1 << 200


class Joint(NamedTuple):
    """Of so many `cases`, the `ways` in which the terms take each tuple of values."""

    terms: tuple[Term, ...]
    ways: Mapping[Any, int]
    cases: int


class Parts:
    """`tags` are all that the program mentions."""

    def __init__(self, tags: frozenset[str], budget: Budget, place: Place) -> None:
        self.tags, self.budget, self.place = tags, budget, place
        self._tables: dict[object, Joint] = {}

    def tables(self, measures: Sequence[Measure], known: Mapping[Term, Any]) -> list[Joint]:
        scope, parts = (
            Scope(known, self.budget.spend),
            list[tuple[dict[Pull, None], list[Measure]]](),
        )
        self.budget.spend(len(measures) * (200 + len(measures) // 2))
        for measure in measures:
            pulls = dict.fromkeys(
                each for pull in pulls_in(measure.hand, scope) for each in pull.so_far
            )
            linked = [part for part in parts if part[0].keys() & pulls]
            parts = [part for part in parts if not part[0].keys() & pulls]
            pulls = dict.fromkeys([*(pull for part in linked for pull in part[0]), *pulls])
            parts.append((pulls, [*(each for part in linked for each in part[1]), measure]))
        return [self._table(list(pulls), taken, scope) for pulls, taken in parts]

    def _table(self, pulls: list[Pull], measures: list[Measure], scope: Scope) -> Joint:
        self.budget.spend(len(terms := terms_in(measures)))
        inputs = (term for term in terms if term in scope.known)
        key = frozenset(measures), frozenset((term, scope.known[term]) for term in inputs)
        if key not in self._tables:
            self._tables[key] = self._counted(pulls, measures, scope)
        return self._tables[key]

    def folded(self, terms: Sequence[Quantity]) -> Joint:
        """Of formulas, in one sweep."""
        scope = Scope({}, self.budget.spend)
        self.budget.spend(200 * len(measures := measures_behind(terms)))
        pulls = (each for m in measures for pull in pulls_in(m.hand, scope) for each in pull.so_far)
        joint = self._counted(list(dict.fromkeys(pulls)), terms, scope)
        places = list(map(joint.terms.index, terms))
        ways = {tuple(row[at] for at in places): n for row, n in joint.ways.items()}
        return Joint(tuple(terms), ways, joint.cases)

    def _counted(self, pulls: list[Pull], terms: Sequence[Quantity], scope: Scope) -> Joint:
        reaches = {each: _reach(each, scope) for each in terms}
        units, unit, addends = dict[Term, int](), 1, Counter[Any]()
        for term, reach in reaches.items():
            addends.update({each: unit * times for each, times in addends_of(term).items()})
            units[term], unit = unit, unit * (2 * reach + 1)
        fixed = sum(each.value * addends.pop(each) for each in [*addends] if type(each) is Constant)
        codes, measures = None, list(addends)
        if all(isinstance(each, Measure) for each in measures):
            codes = dice.codes(pulls, measures, addends, scope, self.budget)
            codes = codes or keeping.codes(measures, addends, scope, self.budget)
            codes = codes or keeping.codes_of_ranks(measures, addends, scope, self.budget)
        codes = codes or Sweep(pulls, addends, scope, self.budget).codes()
        self.budget.spend(len(codes) * len(units))
        digits = [(units[term], 2 * reach + 1, reach) for term, reach in reaches.items()]
        raised = [code + fixed + unit // 2 for code in codes]
        columns = ([code // one % base - reach for code in raised] for one, base, reach in digits)
        ways = dict(zip(zip(*columns, strict=True), codes.values(), strict=True))
        return Joint(tuple(units), ways, sum(codes.values()))


def _reach(measure: Quantity, scope: Scope) -> int:
    """How far from 0 it can be. What a function makes of a card has to be tried."""
    if not isinstance(measure, Measure):
        is_small = measure.outcomes == {None} and measure.bounds.largest < inf
        return int(measure.bounds.largest) if is_small else _PAST_ANY_SUM
    if measure.bounds.largest < inf:
        return int(measure.bounds.largest)
    cards = [card for supply in measure.hand.supplies for card in supply.cards]
    most = measure.hand.most
    scopes = (
        scope.of(each, copies)
        for card in cards
        for each in {card, Token(card.value)}
        for copies in range(1, 1 + (most if counts_copies(measure.of_card) else 1))
    )
    return most * max((abs(result(measure.of_card, each) or 0) for each in scopes), default=0)
