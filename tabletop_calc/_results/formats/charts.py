"""The panels of a table's picture: curves, heat maps, bars, and differences within their band."""

import io
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple, assert_never

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tabletop_calc._results.formats.cells import cell_of, visible
from tabletop_calc._results.formats.style import Style
from tabletop_calc._results.layout import (
    CHANCE,
    DIFFERENCE,
    Chart,
    Column,
    caption,
    distinct,
    grouped,
    identity,
)
from tabletop_calc._results.numbers import points
from tabletop_calc._results.report import Report
from tabletop_calc._results.values import Chance, Difference, Estimate, Mean, Record

# Okabe and Ito's colours for colour-blind readers, less the yellow that white paper swallows. There
# are only seven, so every series also has a marker of its own, and the later ones a dashed line.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7", "#000000")
_MARKERS = "os^Dv<>PXph*d"
_BAND = "#d3dde6"
_MOST_BARS = 30
_MOST_LABELLED_CELLS = 200


class Picture(Figure):
    """A figure that a notebook shows, even where pyplot has not been set up."""

    def _repr_png_(self) -> bytes:
        output = io.BytesIO()
        self.savefig(output, format="png")
        return output.getvalue()


class Panel(NamedTuple):
    """`height` is in inches. A `wide` panel is drawn wider in a page."""

    title: str
    draw: Callable[[Axes], None]
    height: float
    wide: bool = False


def panels_of(report: Report, style: Style) -> Iterator[Panel]:
    for chart in report.layout.charts:
        chart = replace(chart, value=chart.value or report.layout.measures[0])
        # In the table's order, so that a series has the same colour in every panel.
        by_series = chain(*grouped(report.records, *filter(None, [chart.series])))
        for rows in grouped(list(filter(chart.only, by_series)), *chart.panels):
            title = "; ".join(filter(None, [caption(rows[0], *chart.panels), chart.caption]))
            match chart.kind:
                case "curves":
                    yield from _curve_panels(chart, rows, title)
                case "bars":
                    yield from _bar_panels(chart, rows, title, style)
                case "heat":
                    yield _heat_panel(chart, rows, title, style)
                case "differences":
                    yield _difference_panel(rows, report.layout.keys)
                case _:
                    assert_never(chart.kind)


def _curve_panels(chart: Chart, rows: list[Record], title: str) -> Iterator[Panel]:
    series = grouped(rows, *filter(None, [chart.series]))
    for start in range(0, len(series), len(_MARKERS)):
        yield Panel(title, partial(_curves, chart, series[start : start + len(_MARKERS)]), 3.8)


def _bar_panels(chart: Chart, rows: list[Record], title: str, style: Style) -> Iterator[Panel]:
    for start in range(0, len(rows), _MOST_BARS):
        part = rows[start : start + _MOST_BARS]
        yield Panel(title, partial(_bars, chart, part, style), max(1.8, 1.1 + 0.36 * len(part)))


def _heat_panel(chart: Chart, rows: list[Record], title: str, style: Style) -> Panel:
    side = chart.series or chart.x
    height = min(9.0, 2.2 + 0.32 * len(distinct(rows, side)))
    return Panel(title, partial(_heat, chart, side, rows, style), height)


def _difference_panel(rows: list[Record], keys: list[Column]) -> Panel:
    title = "Estimate minus exact value"
    if len(rows) > _MOST_BARS:
        return Panel(title, partial(_differences, rows), 4.2, wide=True)
    height = max(2.6, 1.6 + 0.26 * len(rows))
    return Panel(title, partial(_named_differences, rows, keys), height, wide=True)


def _value_of(chart: Chart) -> Column:
    return chart.value or chart.x


def _value_label(value: Column, row: Record) -> str:
    estimated = isinstance(value.value(row), Estimate)
    return "Estimate, with its 99% interval" if estimated else value.heading


def _is_chance(value: Column, row: Record) -> bool:
    return isinstance(value.value(row), Chance | Estimate)


def _errors(rows: Sequence[Record], value: Column) -> list[list[float]] | None:
    """How far each interval reaches, down and up."""
    below, above = [], []
    for row in rows:
        match value.value(row):
            case Estimate(low=low, high=high):
                below.append(max(0, value.number(row) - low))
                above.append(max(0, high - value.number(row)))
            case Mean(margin=float(margin)):
                below.append(margin)
                above.append(margin)
            case _:
                return None
    return [below, above]


def _short(label: str, width: int = 28) -> str:
    return "\n".join(textwrap.wrap(visible(label), width, max_lines=2, placeholder="…"))


def _curves(chart: Chart, series: list[list[Record]], axes: Axes) -> None:
    value, handles, labels = _value_of(chart), [], []
    for number, unsorted in enumerate(series):
        rows, colour = sorted(unsorted, key=chart.x.value), _COLOURS[number % len(_COLOURS)]
        x, y = ([column.number(row) for row in rows] for column in (chart.x, value))
        dashes = "-" if number < len(_COLOURS) else "--"
        marks = {"marker": _MARKERS[number], "markevery": 1 + len(rows) // 25, "markersize": 4.5}
        handles += axes.plot(x, y, linestyle=dashes, color=colour, linewidth=1.4, **marks)  # type: ignore[arg-type]
        labels.append(_short(chart.series.label(rows[0])) if chart.series else value.heading)
        if errors := _errors(rows, value):
            axes.errorbar(x, y, errors, fmt="none", ecolor=colour, elinewidth=1, capsize=2.5)
        if chart.baseline:
            axes.axhline(chart.baseline.number(rows[0]), color=colour, linestyle=":", linewidth=1)
    if chart.baseline:
        handles += axes.plot([], [], color="#555555", linestyle=":", linewidth=1)
        labels.append(chart.baseline.heading)
    if chart.mean is not None:
        handles.append(axes.axvline(chart.mean, color="#555555", linestyle="--", linewidth=1))
        labels.append("Mean")
    if chart.series or len(labels) > 1:
        title = chart.series.heading if chart.series else None
        axes.legend(handles, labels, title=title, loc="center left", bbox_to_anchor=(1, 0.5))
    if all(isinstance(chart.x.value(row), int) for row in series[0]):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    if _is_chance(value, series[0][0]):
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_ylim(max(-0.02, axes.get_ylim()[0]), min(1.02, axes.get_ylim()[1]))
    axes.set(xlabel=visible(chart.x.heading), ylabel=_value_label(value, series[0][0]))
    axes.grid(color="#e6e6e6")


def _bars(chart: Chart, rows: list[Record], style: Style, axes: Axes) -> None:
    value, places = _value_of(chart), range(len(rows))
    lengths, errors = [value.number(row) for row in rows], _errors(rows, value)
    bars = axes.barh(places, lengths, 0.65, xerr=errors, color=_COLOURS[4], capsize=3)
    as_percent = replace(style, fractions=False, digits=min(style.digits, 4))
    axes.bar_label(bars, [cell_of(row, value, as_percent).text for row in rows], padding=4)
    axes.set_yticks(places, [_short(chart.x.label(row)) for row in rows])
    longest = max(np.add(lengths, errors[1] if errors else 0)) or 1
    axes.set(xlim=(0, 1.2 * longest), xlabel=_value_label(value, rows[0]), ylabel=chart.x.heading)
    axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1, 1.2 * longest)])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.invert_yaxis()


def _heat(chart: Chart, side: Column, rows: list[Record], style: Style, axes: Axes) -> None:
    value, tops, sides = _value_of(chart), distinct(rows, chart.x), distinct(rows, side)
    across = {identity(row, chart.x): place for place, row in enumerate(tops)}
    down = {identity(row, side): place for place, row in enumerate(sides)}
    places = [(down[identity(row, side)], across[identity(row, chart.x)]) for row in rows]
    grid = np.full((len(sides), len(tops)), np.nan)
    grid[tuple(zip(*places, strict=True))] = [value.number(row) for row in rows]
    is_chance, reach = _is_chance(value, rows[0]), float(np.nanmax(np.abs(grid))) or 1
    colours, low = ("Blues", min(np.nanmin(grid), 0.99 * reach)) if is_chance else ("PuOr", -reach)
    mesh = axes.pcolormesh(grid, cmap=colours, vmin=low, vmax=reach)
    label, ticks = _value_label(value, rows[0]), PercentFormatter(1) if is_chance else None
    axes.figure.colorbar(mesh, ax=axes, label=label, format=ticks)
    brief = Style(1 if is_chance else 2, digits_chosen=True)
    for (y, x), row in zip(places, rows if len(rows) <= _MOST_LABELLED_CELLS else [], strict=False):
        text = cell_of(row, value, brief).text
        if isinstance(estimate := value.value(row), Estimate):
            text += f"\n±{points(estimate.margin)}"
        palest = max(low, 0)
        ink = "white" if abs(grid[y, x]) - palest > 0.6 * (reach - palest) else "black"
        size = 9 if len(tops) < 6 else 6.5
        axes.text(x + 0.5, y + 0.5, text, ha="center", va="center", color=ink, fontsize=size)
    for axis, column, heads in ((axes.xaxis, chart.x, tops), (axes.yaxis, side, sides)):
        shown = range(0, len(heads), 1 + len(heads) // 25)
        axis.set_ticks([at + 0.5 for at in shown], [column.label(heads[at]) for at in shown])
        axis.set_label_text(column.heading)
    if sum(len(chart.x.label(row)) for row in tops) > 36:
        for tick in axes.get_xticklabels():
            tick.set(rotation=35, horizontalalignment="right", rotation_mode="anchor")
    axes.invert_yaxis()


def _in_points(rows: Sequence[Record]) -> tuple[list[float], ...]:
    """The differences, and the lower and upper ends of their bands."""
    differences: list[Difference] = list(map(DIFFERENCE.value, rows))
    figures = ((float(each.number), *each.band) for each in differences)
    return tuple([100 * figure for figure in column] for column in zip(*figures, strict=True))


def _mark_verdicts(axes: Axes, rows: Sequence[Record], x: list[float], y: list[float]) -> None:
    size = 22 if len(rows) <= _MOST_BARS else 7
    looks = ((True, "Agrees", "o", 0, size), (False, "Disagrees", "X", 3, 45))
    for agrees, label, marker, colour, area in looks:
        if chosen := [at for at, row in enumerate(rows) if DIFFERENCE.value(row).agrees == agrees]:
            at_x, at_y = [x[at] for at in chosen], [y[at] for at in chosen]
            axes.scatter(at_x, at_y, area, _COLOURS[colour], marker=marker, label=label, zorder=3)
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
    varying = [key for key in keys if len(grouped(rows, key)) > 1] or keys
    y = list(map(float, range(len(rows))))
    differences, lows, highs = _in_points(rows)
    axes.hlines(y, lows, highs, color=_BAND, linewidth=10, label="What chance allows")
    axes.axvline(0, color="#555555", linewidth=0.8)
    _mark_verdicts(axes, rows, differences, y)
    axes.set_yticks(y, [_short(", ".join(key.label(row) for key in varying), 40) for row in rows])
    axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel="Difference (percentage points)")
    axes.set_ylabel(visible(", ".join(key.heading for key in varying)))
