"""What every kind of panel shares."""

import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from tabletop_calc._results.formats.cells import visible
from tabletop_calc._results.layout import (
    Chart,
    Column,
)
from tabletop_calc._results.values import Chance, Estimate, Mean, Record, SideChance

# Okabe and Ito's colours for colour-blind readers, less the yellow that white paper swallows. There
# are only seven, so every series also has a marker of its own, and the later ones a dashed line.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7", "#000000")
MARKERS = "os^Dv<>PXph*d"
MOST_BARS = 30


class Panel(NamedTuple):
    """`height` is in inches. A `wide` panel is drawn wider in a page."""

    title: str
    draw: Callable[[Axes], None]
    height: float
    wide: bool = False


class Scale(NamedTuple):
    """The ends of a chart's values. Its panels share them, so that they can be compared."""

    low: float
    high: float

    @classmethod
    def of(cls, chart: Chart, rows: Sequence[Record]) -> "Scale":
        numbers = np.array(list(map(value_of(chart).number, rows)))
        below, above = errors_of(rows, value_of(chart)) or (0, 0)
        lines = [chart.baseline.number(row) for row in rows] if chart.baseline else []
        return cls(min(*numbers - below, *lines, np.inf), max(*numbers + above, *lines, -np.inf))


def value_of(chart: Chart) -> Column:
    return chart.value or chart.x


def value_label(value: Column, row: Record) -> str:
    estimated = isinstance(value.value(row), Estimate)
    return "Estimate, with its 99% interval" if estimated else value.heading


def is_chance(value: Column, row: Record) -> bool:
    return isinstance(value.value(row), Chance | Estimate | SideChance)


def errors_of(rows: Sequence[Record], value: Column) -> list[list[float]] | None:
    """How far each interval reaches, down and up."""
    below, above = [], []
    for row in rows:
        match value.value(row):
            case Estimate(low=low, high=high) | SideChance(Estimate(low=low, high=high)):
                below.append(max(0, value.number(row) - low))
                above.append(max(0, high - value.number(row)))
            case Mean(margin=float(margin)):
                below.append(margin)
                above.append(margin)
            case _:
                return None
    return [below, above]


def wrapped(label: str, width: int = 28) -> str:
    return "\n".join(textwrap.wrap(visible(label), width, max_lines=4, placeholder="…"))
