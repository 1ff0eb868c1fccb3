"""How a table is meant to be read. A game describes this once, and every format follows it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from results.values import Row, plain

AnyRow = TypeVar("AnyRow", bound=Row)


@dataclass(frozen=True)
class Column:
    """A field of the rows, under a heading. `mix.Ash` is the entry `Ash` of the field `mix`."""

    field: str
    heading: str
    kind: Literal["text", "number", "chance", "points"] = "text"
    show: Callable[[Row], str] | None = None
    digits: int = 4  # Of a "number", unless the reader chooses.

    def value(self, row: Row) -> Any:
        name, dot, entry = self.field.partition(".")
        found = row.get(name)
        return found.get(entry) if dot and isinstance(found, Mapping) else found

    def label(self, row: Row) -> str:
        if self.show:
            return self.show(row)
        value = self.value(row)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list | tuple):
            return ", ".join(map(str, value))
        return "" if value is None else plain(value) if isinstance(value, float) else str(value)


@dataclass(frozen=True)
class Chart:
    """A panel for each value of `panels`; in it, `x` along the axis and `series` by colour.

    A heat map has `series` down its side. `value` is the chance unless it is given.
    """

    kind: Literal["curves", "heat", "bars"]
    x: Column
    series: Column | None = None
    panels: tuple[Column, ...] = ()
    value: Column | None = None
    baseline: Column | None = None
    only: Callable[[Row], bool] | None = None
    caption: str = ""


@dataclass(frozen=True)
class Layout:
    """A grid for each value of `blocks`, with `down` at its side and `across` at its top.

    `columns` are shown besides the odds, or in their place in a table that has none.
    `baseline` holds what each column of a grid is to be measured against.
    """

    title: str
    down: tuple[Column, ...] = ()
    across: Column | None = None
    blocks: tuple[Column, ...] = ()
    columns: tuple[Column, ...] = ()
    baseline: Column | None = None
    charts: tuple[Chart, ...] = ()
    digits: int = 2


def grouped(rows: Iterable[AnyRow], *by: Column) -> list[list[AnyRow]]:
    """The rows that share their values in those columns, in order of first appearance."""
    groups: dict[tuple[object, ...], list[AnyRow]] = {}
    for row in rows:
        groups.setdefault(identity(row, *by), []).append(row)
    return list(groups.values())


def distinct(rows: Iterable[Row], column: Column) -> list[Row]:
    """A row for each of the column's values: numbers ascending, and names as they come."""
    firsts = [group[0] for group in grouped(rows, column)]
    numeric = all(isinstance(column.value(row), int | float) for row in firsts)
    return sorted(firsts, key=column.value) if numeric else firsts


def identity(row: Row, *columns: Column) -> tuple[object, ...]:
    return tuple(column.label(row) if column.show else column.value(row) for column in columns)


def caption(row: Row, *columns: Column) -> str:
    """Which block or panel the row is in: `Strategy: advantage`."""
    labels = ((column.heading, column.label(row)) for column in columns)
    return ", ".join(f"{name}: {label}" if name else label for name, label in labels if label)
