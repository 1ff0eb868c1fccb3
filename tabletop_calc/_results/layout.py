"""How a table is meant to be read. A game describes this once, and every format follows it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeVar

from tabletop_calc._results.numbers import plain
from tabletop_calc._results.values import NoEstimate, Record, Value

AnyRecord = TypeVar("AnyRecord", bound=Record)


@dataclass(frozen=True)
class Column:
    """A field of the records, under a heading. With an `entry`, the field is a mapping.

    `show` gives a record's label, and `digits` make a column of figures. `read` turns any spelling
    that users may give into the field's own. `ranked` text has an order that is not the alphabet's.
    """

    field: str
    heading: str
    entry: str | None = None
    show: Callable[[Record], str] | None = None
    digits: int | None = None
    read: Callable[[Any], object] | None = None
    ranked: bool = False

    def value(self, record: Record) -> Any:
        found = record.get(self.field)
        return found.get(self.entry) if self.entry and isinstance(found, Mapping) else found

    def number(self, record: Record) -> float:
        value = self.value(record)
        return float(value.number if isinstance(value, Value) else value)

    def label(self, record: Record) -> str:
        if self.show:
            return self.show(record)
        value = self.value(record)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list | tuple):
            return ", ".join(map(str, value))
        return "" if value is None else plain(value) if isinstance(value, float) else str(value)


CHANCE = Column("chance", "Chance")
EXACT = Column("chance", "Exact")
ESTIMATE = Column("estimate", "Estimate")
DIFFERENCE = Column("difference", "Difference (points)")


@dataclass(frozen=True)
class Chart:
    """A panel for each value of `panels`; in it, `x` along the axis and `series` by colour.

    A heat map has `series` down its side. `value` is the table's first measure unless it is given.
    Curves mark their `mean`, if they have one, and the records that are `best` stand out. In a
    chart `of_outcomes`, a series with gaps between its whole numbers gets stems in place of a line.
    A `grid` is a heat map of words. A chart may have `records` of its own, in place of the table's.
    """

    kind: Literal["curves", "heat", "grid", "bars", "differences"]
    x: Column
    series: Column | None = None
    panels: tuple[Column, ...] = ()
    value: Column | None = None
    baseline: Column | None = None
    only: Callable[[Record], bool] | None = None
    caption: str = ""
    mean: float | None = None
    best: Callable[[Record], bool] | None = None
    of_outcomes: bool = False
    records: Sequence[Record] = ()

    def shows(self, record: Record) -> bool:
        is_wanted = self.only is None or self.only(record)
        return is_wanted and not isinstance(ESTIMATE.value(record), NoEstimate)

    def has_gaps(self, series: Iterable[Record]) -> bool:
        """Whether a line through that series would pass over outcomes that cannot come."""
        places = sorted(map(self.x.value, series)) if self.of_outcomes else []
        return bool(places) and places[-1] - places[0] >= len(places)


@dataclass(frozen=True)
class Layout:
    """A grid for each value of `blocks`, with `down` at its side and `across` at its top.

    `measures` are the odds, which the verb fills in. `columns` are shown besides them.
    `baseline` holds what each column of a grid is to be measured against. With `bars`, a
    terminal draws the first measure beside each line. Unless it `is_shown`, the appendix shows
    the same records in its place.
    """

    title: str
    down: tuple[Column, ...] = ()
    across: Column | None = None
    blocks: tuple[Column, ...] = ()
    columns: tuple[Column, ...] = ()
    baseline: Column | None = None
    charts: tuple[Chart, ...] = ()
    digits: int = 2
    measures: tuple[Column, ...] = ()
    bars: bool = False
    is_shown: bool = True

    @property
    def keys(self) -> list[Column]:
        """The columns that say which row is which."""
        return [*self.blocks, *self.down, *filter(None, [self.across])]


def grouped(records: Iterable[AnyRecord], *by: Column) -> list[list[AnyRecord]]:
    """The records that share their values in those columns, in order of first appearance."""
    groups: dict[tuple[object, ...], list[AnyRecord]] = {}
    for record in records:
        groups.setdefault(identity(record, *by), []).append(record)
    return list(groups.values())


def distinct(records: Iterable[Record], column: Column) -> list[Record]:
    """A record for each of the column's values: numbers ascending, and names as they come."""
    firsts = [group[0] for group in grouped(records, column)]
    numeric = all(isinstance(column.value(record), int | float) for record in firsts)
    return sorted(firsts, key=column.value) if numeric else firsts


def identity(record: Record, *columns: Column) -> tuple[object, ...]:
    return tuple(each.label(record) if each.show else each.value(record) for each in columns)


def caption(record: Record, *columns: Column) -> str:
    """Which block or panel the record is in: `Strategy: advantage`."""
    labels = ((column.heading, column.label(record)) for column in columns)
    return ", ".join(f"{name}: {label}" if name else label for name, label in labels if label)


def joined(*columns: Column) -> Column:
    """One column that names its records by all of those."""
    if len(columns) == 1:
        return columns[0]
    return Column(columns[0].field, columns[0].heading, show=partial(_joined_label, columns))


def _joined_label(columns: tuple[Column, ...], record: Record) -> str:
    return ", ".join(filter(None, [columns[0].label(record), caption(record, *columns[1:])]))


def captioned(*columns: Column) -> Column:
    """As `joined`, with each heading in the label."""
    return Column(columns[0].field, "", show=partial(_caption_by, columns))


def _caption_by(columns: tuple[Column, ...], record: Record) -> str:
    return caption(record, *columns)


def looked_up(labels: Mapping[Any, str], field: str, record: Record) -> str:
    """For a column's `show`. A table can be pickled, so that is never a local function."""
    return labels.get(record.get(field), "")


def varying(records: Iterable[Record], *columns: Column) -> tuple[Column, ...]:
    """Those of the columns that have more than one value."""
    rows = list(records)
    return tuple(column for column in columns if len(grouped(rows, column)) > 1)


def by_outcome(
    title: str, outcome: Column, sides: tuple[Column, ...], changing: tuple[Column, ...]
) -> Layout:
    """For the outcomes between two `sides`. The first that is `changing` goes down the side."""
    if not changing:
        bars = Chart("bars", outcome, panels=sides)
        return Layout(title, (outcome,), None, sides, charts=(bars,))
    if fixed := tuple(side for side in sides if side not in changing):
        curves = Chart("curves", changing[0], outcome, fixed)
        return Layout(title, changing, outcome, fixed, charts=(curves,))
    down, across = changing
    heat = Chart("heat", across, down, (outcome,))
    return Layout(title, (down,), across, (outcome,), charts=(heat,))
