"""Bars with their values, side by side where there are several series."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from tabletop_calc._results.formats.cells import cell_of, visible
from tabletop_calc._results.formats.charts.kit import (
    COLOURS,
    MOST_BARS,
    Panel,
    Scale,
    errors_of,
    value_label,
    value_of,
    wrapped,
)
from tabletop_calc._results.formats.style import Style
from tabletop_calc._results.layout import Chart, grouped, identity
from tabletop_calc._results.values import Amount, Mean, Record


def panels(
    chart: Chart, rows: list[Record], title: str, scale: Scale, style: Style
) -> Iterator[Panel]:
    groups = grouped(rows, chart.x)
    step = max(1, 2 * MOST_BARS // (1 + max(map(len, groups))))
    for start in range(0, len(groups), step):
        part = groups[start : start + step]
        lines = max(wrapped(chart.x.label(group[0])).count("\n") + 1 for group in part)
        inches = max(0.16 + 0.2 * max(map(len, part)), 0.17 * lines)
        draw = partial(_draw, chart, part, scale, style)
        yield Panel(title, draw, max(1.8, 1.1 + inches * len(part)))


def _draw(chart: Chart, groups: list[list[Record]], scale: Scale, style: Style, axes: Axes) -> None:
    value = value_of(chart)
    places = {identity(group[0], chart.x): place for place, group in enumerate(groups)}
    series = grouped(chain(*groups), *filter(None, [chart.series]))
    thickness, brief = (
        0.75 / len(series),
        replace(style, fractions=False, digits=min(style.digits, 4)),
    )
    handles = []
    for number, rows in enumerate(series):
        offset = (number - (len(series) - 1) / 2) * thickness
        at = [places[identity(row, chart.x)] + offset for row in rows]
        colour = COLOURS[number % len(COLOURS) if chart.series else 4]
        lengths, errors = list(map(value.number, rows)), errors_of(rows, value)
        handles.append(axes.barh(at, lengths, thickness, xerr=errors, color=colour, capsize=3))
        axes.bar_label(handles[-1], [_label(chart, row, brief) for row in rows], padding=4)
    if chart.series:
        labels = [wrapped(chart.series.label(rows[0])) for rows in series]
        title = visible(chart.series.heading)
        axes.legend(handles, labels, title=title, loc="center left", bbox_to_anchor=(1, 0.5))
    axes.set_yticks(range(len(groups)), [wrapped(chart.x.label(group[0])) for group in groups])
    end = (1.35 if chart.best else 1.2) * (scale.high or 1)
    axes.set(xlim=(0, end), xlabel=value_label(value, groups[0][0]), ylabel=chart.x.heading)
    if isinstance(value.value(groups[0][0]), Amount | Mean):
        axes.set_xlim(min(0, 1.3 * scale.low), max(0, end))
    else:
        axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1, end)])
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.invert_yaxis()


def _label(chart: Chart, row: Record, style: Style) -> str:
    text = cell_of(row, value_of(chart), style).text
    return f"{text}, best" if chart.best and chart.best(row) else text
