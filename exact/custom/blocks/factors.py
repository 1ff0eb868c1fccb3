"""A tree of tables, in which each is made from its parents' and remembered.

A table is remembered under just the known values that it depends on. So the dice of a round of Risk
are paired once for three against two, whatever the armies are.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import chain, compress, repeat
from math import lcm
from typing import Any, NamedTuple

from tabletop_calc._exact.custom.blocks.tables import (
    Column,
    Odds,
    Row,
    Spread,
    columns_of,
    picker,
    repeated,
    rows_of,
)
from tabletop_calc._exact.custom.ledger import Ledger
from tabletop_calc._games.custom.nodes import Term
from tabletop_calc._games.custom.places import DIVIDES_BY_ZERO, Place


class Step(NamedTuple):
    """Gives the values of its `terms` from those of its `operands`: as a table, if `is_chance`."""

    terms: Sequence[Term]
    operands: Sequence[Term]
    function: Callable[..., Any]
    is_chance: bool = False


class Factor:
    """Pairs its parents' rows, takes its steps, and keeps the rows that pass its `test`.

    Only the first step can be one of chance. Once it is closed, a factor can be asked.
    """

    def __init__(self, parents: Sequence["Factor"], place: Place, ledger: Ledger) -> None:
        self.parents, self.place, self._ledger = parents, place, ledger
        self.terms: list[Term] = [term for parent in parents for term in parent.terms]
        self.known: dict[Term, None] = {term: None for parent in parents for term in parent.known}
        self.steps: list[Step] = []
        self.test: Term | None = None

    @property
    def is_light(self) -> bool:
        """Whether it has no more rows than its parent."""
        return len(self.parents) == 1 and not any(step.is_chance for step in self.steps)

    def add(self, step: Step) -> None:
        self.known |= dict.fromkeys(each for each in step.operands if each not in self.terms)
        self.steps.append(step)
        self.terms += step.terms

    def close(
        self, kept: Sequence[Term], slots: Mapping[Term, int], division: Place | None
    ) -> None:
        """`slots` say where the known values stand in what it will be asked with."""
        self.known |= dict.fromkeys(each for each in kept if each not in self.terms)
        at = {term: column for column, term in enumerate([*self.known, *self.terms])}
        self._key, self._division = picker([slots[term] for term in self.known]), division
        self._steps = [(s.function, picker([at[o] for o in s.operands])) for s in self.steps]
        self._chance = self._steps.pop(0) if self.steps and self.steps[0].is_chance else None
        self._kept, self._test = picker([at[t] for t in kept]), self.test and at[self.test] + 1
        self._effort = 8 + len(self.terms) + len(kept)
        self.terms, self._tables = list(kept), dict[Row, Odds]()

    def table(self, values: Sequence[Any]) -> Odds:
        key = self._key(values)
        if (found := self._tables.get(key)) is None:
            found = self._tables[key] = self._fresh_table(values)
        return found

    def spread(self, values: Sequence[Column], count: int) -> Spread:
        """For many sets of values at once. A light factor then has no tables of its own."""
        source = self.parents[0] if self.is_light else self
        found = map(source._tables.get, rows_of(source._key(values), count))
        tables = [t or source.table([each[at] for each in values]) for at, t in enumerate(found)]
        lengths = [len(table.ways) for table in tables]
        self._ledger.spend(count + sum(lengths) * self._effort // 40)
        owners = repeated(range(count), lengths)
        rows = list(chain.from_iterable([table.ways for table in tables]))
        ways: Column = list(chain.from_iterable([table.ways.values() for table in tables]))
        columns = columns_of(rows) if rows else []
        if rows and source is not self:
            known = [list(map(each.__getitem__, owners)) for each in self._key(values)]
            kept, passes = self._worked_out(known + columns)
            owners, ways, *columns = (
                list(compress(each, passes)) if passes else each for each in (owners, ways, *kept)
            )
        return Spread(owners, columns, ways, dict(enumerate(tables)))

    def _worked_out(self, columns: list[Column]) -> tuple[Row, Column | None]:
        """The columns that are kept, and that of the test."""
        for function, operands in self._steps:
            columns.append(list(map(function, *operands(columns))))
        passes = columns[self._test - 1] if self._test else None
        if passes and self._division and None in passes:
            raise self._division.error(DIVIDES_BY_ZERO)
        return self._kept(columns), passes

    def _fresh_table(self, values: Sequence[Any]) -> Odds:
        parents = [parent.table(values) for parent in self.parents]
        rows, cases, lost = 1, 1, 0.0
        for each in parents:
            rows, cases, lost = rows * len(each.ways), cases * each.cases, lost + each.lost
        if not rows:
            return Odds({}, 1, lost)
        outer = self._ledger.turn_to(self.place)
        self._spend(rows, cases)
        known: list[Any] = list(map(repeat, self._key(values)))
        columns, weights = _paired(parents)
        if self._chance:
            deal, operands = self._chance
            given = operands(known + columns)
            tables = [deal(*row) for row, _ in zip(_rows(given), weights, strict=False)]
            common = lcm(*{each.cases for each in tables})
            cases, lost = cases * common, lost + max(each.lost for each in tables)
            self._spend(sum(len(each.ways) for each in tables), cases)
            columns, weights = _extended(columns, weights, tables, common)
        wanted, passes = self._worked_out(known + columns)
        kept: Iterable[tuple[Row, int]] = zip(_rows(wanted), weights, strict=False)
        kept = compress(kept, passes) if passes else kept
        ways: dict[Row, int] = {}
        for row, n in kept:
            ways[row] = ways.get(row, 0) + n
        self._ledger.spend(len(ways))
        self._ledger.turn_to(outer)
        return Odds(ways, cases, lost)

    def _spend(self, rows: int, cases: int) -> None:
        self._ledger.spend(12 + rows * (self._effort + cases.bit_length() // 100) // 8)


def _rows(columns: Collection[Iterable[Any]]) -> Iterable[Row]:
    return zip(*columns, strict=False) if columns else repeat(())


def _paired(tables: Sequence[Odds]) -> tuple[list[Column], Sequence[int]]:
    """Each row of each table with each row of the others."""
    if not tables:
        return [], [1]
    columns: list[Column] = list(zip(*tables[0].ways, strict=True))
    weights = list(tables[0].ways.values())
    for table in tables[1:]:
        times, own = len(weights), zip(*table.ways, strict=True)
        columns = [repeated(column, repeat(len(table.ways))) for column in columns]
        columns += [column * times for column in own]
        weights = [m * n for m in weights for n in table.ways.values()]
    return columns, weights


def _extended(
    columns: list[Column], weights: Sequence[int], tables: Sequence[Odds], cases: int
) -> tuple[list[Column], Sequence[int]]:
    """Each row with each row of its own table."""
    lengths = [len(table.ways) for table in tables]
    own = zip(*chain.from_iterable(table.ways for table in tables), strict=True)
    shares = [
        weight * (cases // table.cases) for weight, table in zip(weights, tables, strict=True)
    ]
    pairs = zip(shares, tables, strict=True)
    return (
        [*(repeated(column, lengths) for column in columns), *own],
        [share * n for share, table in pairs for n in table.ways.values()],
    )
