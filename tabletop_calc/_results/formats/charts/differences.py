"""Estimates minus exact values, within the band that chance allows."""

from collections.abc import Sequence
from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from tabletop_calc._results.formats.cells import visible
from tabletop_calc._results.formats.charts.kit import COLOURS, MOST_BARS, Panel, wrapped
from tabletop_calc._results.layout import CHANCE, DIFFERENCE, Column, varying
from tabletop_calc._results.values import Difference, Record

_BAND = "#d3dde6"


def panel(rows: list[Record], keys: list[Column]) -> Panel:
    title = "Estimate minus exact value"
    if len(rows) > MOST_BARS:
        return Panel(title, partial(_differences, rows), 4.2, wide=True)
    height = max(2.6, 1.6 + 0.26 * len(rows))
    return Panel(title, partial(_named_differences, rows, keys), height, wide=True)


def _in_points(rows: Sequence[Record]) -> tuple[list[float], ...]:
    """The differences, and the lower and upper ends of their bands."""
    differences: list[Difference] = list(map(DIFFERENCE.value, rows))
    figures = ((float(each.number), *each.band) for each in differences)
    return tuple([100 * figure for figure in column] for column in zip(*figures, strict=True))


def _mark_verdicts(axes: Axes, rows: Sequence[Record], x: list[float], y: list[float]) -> None:
    size = 22 if len(rows) <= MOST_BARS else 7
    looks = ((True, "Agrees", "o", 0, size), (False, "Disagrees", "X", 3, 45))
    for agrees, label, marker, colour, area in looks:
        if chosen := [at for at, row in enumerate(rows) if DIFFERENCE.value(row).agrees == agrees]:
            at_x, at_y = [x[at] for at in chosen], [y[at] for at in chosen]
            axes.scatter(at_x, at_y, area, COLOURS[colour], marker=marker, label=label, zorder=3)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def _differences(rows: list[Record], axes: Axes) -> None:
    x = list(map(CHANCE.number, rows))
    differences, lows, highs = _in_points(rows)
    axes.vlines(x, lows, highs, color=_BAND, linewidth=5, label="What chance allows")
    axes.axhline(0, color="#555555", linewidth=0.8)
    _mark_verdicts(axes, rows, x, differences)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="Exact chance of the cell", ylabel="Difference (percentage points)")


def _named_differences(rows: list[Record], keys: list[Column], axes: Axes) -> None:
    named = varying(rows, *keys) or keys
    y = list(map(float, range(len(rows))))
    differences, lows, highs = _in_points(rows)
    axes.hlines(y, lows, highs, color=_BAND, linewidth=10, label="What chance allows")
    axes.axvline(0, color="#555555", linewidth=0.8)
    _mark_verdicts(axes, rows, differences, y)
    axes.set_yticks(y, [wrapped(", ".join(key.label(row) for key in named), 40) for row in rows])
    axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel="Difference (percentage points)")
    axes.set_ylabel(visible(", ".join(key.heading for key in named)))
