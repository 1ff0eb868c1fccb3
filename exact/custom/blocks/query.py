"""Plans, once, how some terms of a block follow from those that are known.

What needs no chance is worked out first. The rest becomes a tree of factors.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial, reduce
from itertools import compress
from math import inf, prod
from typing import Any, Literal

from tabletop_calc._exact.custom.blocks import deals, groups, ranks
from tabletop_calc._exact.custom.blocks.factors import Step
from tabletop_calc._exact.custom.blocks.functions import function_of, operands_of
from tabletop_calc._exact.custom.blocks.groups import Chance, Group
from tabletop_calc._exact.custom.blocks.tables import (
    Column,
    Odds,
    Row,
    Spread,
    Workshop,
    columns_of,
    inputs_of,
    picker,
    rows_of,
)
from tabletop_calc._exact.custom.blocks.tree import Tree, place_of
from tabletop_calc._exact.custom.hands.sweep import GuessError
from tabletop_calc._games.custom.meaning import UnknownError
from tabletop_calc._games.custom.nodes import EMPTY, Constant, Operation, Pull, Quantity, Term
from tabletop_calc._games.custom.places import DIVIDES_BY_ZERO, TOO_LARGE, Place
from tabletop_calc._inputs.errors import CalcError, LimitError

FEW_HANDS = 500
"""Up to so many, dealing each one is faster than setting up a sweep."""

_SURE, _AT_ONCE = Odds({}, 1), 200

Function = Callable[..., Any]
Way = Literal["best", "measures", "deals"]
"""The last two are plainer: they list all measures together, or all hands."""


class Query:
    """The table of the `wanted` terms where all `tests` hold, from the values of the `known`.

    `division` is a place in the program that may divide by zero, if there is any.
    """

    def __init__(
        self,
        known: Sequence[Term],
        tests: Sequence[Quantity],
        wanted: Sequence[Term],
        place: Place,
        workshop: Workshop,
        division: Place | None,
        way: Way = "best",
    ) -> None:
        self._place, self._workshop, self._division = place, workshop, division
        self._slots = {term: slot for slot, term in enumerate(known)}
        self._chance = Chance(set(known), workshop.ledger.spend)
        self._stages: list[tuple[list[tuple[Function, Function]], int | None]] = []
        self._constants = list[Any]()
        tests = _one_by_one(tests, known, place, bool(division))
        by_chance = [test for test in tests if self._chance.behind(test)]
        roots = [*by_chance, *wanted]
        self._groups = {} if way == "deals" else self._chance.groups(roots, way == "measures")
        steps = self._steps_to(roots)
        needed = [*wanted, *(operand for step in steps for operand in step.operands)]
        self._plan_known([t for t in tests if t not in by_chance], needed)
        tree = Tree(self._slots, place, workshop.ledger, division)
        self._root = tree.root(steps, by_chance, wanted) if steps else None
        self._row = picker([] if steps else [self._slots[term] for term in wanted])

    def __call__(self, known: Row) -> Odds:
        return next(self.tables([known]))

    def tables(self, known: Sequence[Row]) -> Iterator[Odds]:
        for start in range(0, len(known), _AT_ONCE):
            batch = known[start : start + _AT_ONCE]
            owners, columns, ways, tables = self.many(columns_of(batch), len(batch))
            found: list[dict[Row, int]] = [{} for _ in batch]
            self._workshop.ledger.spend(2 * len(batch) + len(owners) // 2)
            for at, row, n in zip(owners, rows_of(columns, len(owners)), ways, strict=True):
                found[at][row] = found[at].get(row, 0) + n
            for at, own in enumerate(found):
                yield Odds(own, *tables.get(at, _SURE)[1:])

    def many(self, known: Sequence[Column], count: int) -> Spread:
        """For so many sets of known values."""
        try:
            return self._many([*known, *([each] * count for each in self._constants)], count)
        except LimitError as error:
            raise self._place.limit(TOO_LARGE) if error.wording == TOO_LARGE else error from None

    def _many(self, values: list[Column], count: int) -> Spread:
        asked: Column = range(count)
        for steps, test in self._stages:
            self._workshop.ledger.spend((len(asked) + 8) * (2 + len(steps)) // 14)
            for function, operands in steps:
                given = operands(values)
                values.append(list(map(function, *given)) if given else [function()] * len(asked))
            if test is not None and not all(passes := values[test]):
                if self._division and None in passes:
                    raise self._division.error(DIVIDES_BY_ZERO)
                asked = list(compress(asked, passes))
                values = [list(compress(each, passes)) for each in values]
            if not asked:
                return Spread((), [], (), {})
        if not self._root:
            tables = dict.fromkeys(asked, _SURE)
            return Spread(asked, list(self._row(values)), [1] * len(asked), tables)
        found = self._root.spread(values, len(asked))
        if len(asked) == count:
            return found
        tables = dict(zip(asked, found.tables.values(), strict=True))
        return found._replace(owners=list(map(asked.__getitem__, found.owners)), tables=tables)

    def _plan_known(self, tests: Sequence[Term], needed: Sequence[Term]) -> None:
        """Each test is made as early as it can be."""
        order, ends = dict[Term, None](), list[int]()

        def visit(term: Term) -> None:
            if term in self._slots or term in order or self._chance.behind(term):
                return
            if isinstance(term, Constant) or term is EMPTY:
                self._slots[term] = len(self._slots)
                self._constants.append(term.value if isinstance(term, Constant) else ())
                return
            for operand in operands_of(term):
                visit(operand)
            order[term] = None

        for terms in (*([test] for test in tests), needed):
            for term in terms:
                visit(term)
            ends.append(len(order))
        self._slots |= {term: len(self._slots) + at for at, term in enumerate(order)}
        steps = [
            (self._function(term), picker([self._slots[each] for each in operands_of(term)]))
            for term in order
        ]
        for start, end, test in zip([0, *ends], ends, [*tests, None], strict=False):
            self._stages.append((steps[start:end], self._slots[test] if test else None))

    def _function(self, term: Term) -> Function:
        return function_of(term, self._workshop, bool(self._division))

    def _steps_to(self, roots: Sequence[Term]) -> list[Step]:
        """Those that depend on chance, each after its operands."""
        steps, done = list[Step](), set[Term]()

        def visit(term: Term) -> None:
            if term not in done and self._chance.behind(term):
                done.update((step := self._step(term)).terms)
                for operand in step.operands:
                    visit(operand)
                steps.append(step)

        for root in roots:
            visit(root)
        return steps

    def _step(self, term: Term) -> Step:
        workshop = self._workshop
        if group := self._groups.get(term):
            key = (tuple(group.wanted), tuple(group.inputs), group.way)
            count = workshop.once(key, lambda: cache(self._counter(group)))
            return Step(group.wanted, group.inputs, count, True)
        if isinstance(term, Pull):
            deal = workshop.once(term, lambda: cache(partial(deals.dealt, term, workshop)))
            return Step([term], inputs_of(term), deal, True)
        return Step([term], operands_of(term), self._function(term))

    def _counter(self, group: Group) -> Callable[..., Odds]:
        workshop, place = self._workshop, place_of(group.wanted[0], self._place)
        wanted, failures = group.wanted, list[Exception]()

        @cache
        def by(way: Way) -> Query:
            return Query(group.inputs, [], group.wanted, place, workshop, self._division, way)

        def count(*values: Any) -> Odds:
            known = dict(zip(group.inputs, values, strict=True))
            if group.way == "ranks":
                return ranks.compared(group.wanted, known, workshop) or by("measures")(values)
            counts = (deals.number_of_hands(pull, known, workshop) for pull in group.pulls)
            hands = (
                prod(min(n, 10**9) for n in counts) if values or group.way != "measures" else inf
            )
            if group.way == "measures":
                is_few = hands <= FEW_HANDS
                return (
                    by("deals")(values)
                    if is_few
                    else deals.measured(wanted, known, workshop, place)
                )
            if hands > groups.FEW_ROWS and None not in values and not failures:
                try:
                    with workshop.ledger.attempt():
                        return deals.measured(wanted, known, workshop, place, folds=True)
                except (CalcError, UnknownError, GuessError) as error:
                    failures.append(error)  # The plain way may do it, or else says what is wrong.
            return by("measures")(values)

        return count


def _one_by_one(
    tests: Sequence[Quantity], known: Sequence[Term], place: Place, divides: bool
) -> list[Quantity]:
    """In any order, unless one of them may guard the next from a division by zero."""
    if divides and tests:
        return [reduce(lambda a, b: Operation("and", (a, b), place), tests)]
    found = list[Quantity]()
    for test in tests:
        if isinstance(test, Operation) and test.name == "and" and test not in known:
            found += _one_by_one(test.operands, known, place, False)
        else:
            found.append(test)
    return list(dict.fromkeys(found))
