"""A heat map, with its values where they fit."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from tabletop_calc._results.formats.cells import cell_of, visible
from tabletop_calc._results.formats.charts.kit import (
    COLOURS,
    Panel,
    Scale,
    is_chance,
    value_label,
    value_of,
    wrapped,
)
from tabletop_calc._results.formats.style import Style
from tabletop_calc._results.layout import Chart, Column, distinct, identity
from tabletop_calc._results.numbers import points
from tabletop_calc._results.values import Estimate, Gain, Record

_MOST_LABELLED_CELLS = 200
_MOST_TICKS = 16


def panel(chart: Chart, rows: list[Record], title: str, scale: Scale) -> Panel:
    side = chart.series or chart.x
    height = min(7.0, 2.2 + 0.32 * len(distinct(rows, side)))
    wide = len(distinct(rows, chart.x)) > 6
    return Panel(title, partial(_draw, chart, side, rows, scale), height, wide)


def grid_panel(chart: Chart, rows: list[Record], title: str) -> Panel:
    size = panel(chart, rows, title, Scale(0, 1))
    return size._replace(draw=partial(_draw_words, chart, chart.series or chart.x, rows))


def _draw_words(chart: Chart, side: Column, rows: list[Record], axes: Axes) -> None:
    value, tops, sides = value_of(chart), distinct(rows, chart.x), distinct(rows, side)
    across, down = (list(map(c.label, heads)) for c, heads in ((chart.x, tops), (side, sides)))
    words = sorted(set(map(value.label, rows)))
    colours = {word: to_rgba(COLOURS[at % len(COLOURS)], 0.45) for at, word in enumerate(words)}
    is_roomy = len(tops) * max(map(len, words)) <= 80 and len(sides) <= 2 * _MOST_TICKS
    for row in rows:
        x, y, word = across.index(chart.x.label(row)), down.index(side.label(row)), value.label(row)
        axes.add_patch(Rectangle((x + 0.02, y + 0.03), 0.96, 0.94, facecolor=colours[word]))
        if is_roomy:
            axes.text(x + 0.5, y + 0.5, visible(word), ha="center", va="center", fontsize=8)
    keys = [Rectangle((0, 0), 1, 1, facecolor=colour) for colour in colours.values()]
    axes.legend(keys, list(map(wrapped, words)), loc="center left", bbox_to_anchor=(1, 0.5))
    axes.set(xlim=(0, len(tops)), ylim=(0, len(sides)))
    _label_axes(chart, side, tops, sides, axes)


def _draw(chart: Chart, side: Column, rows: list[Record], scale: Scale, axes: Axes) -> None:
    value, tops, sides = value_of(chart), distinct(rows, chart.x), distinct(rows, side)
    across = {identity(row, chart.x): place for place, row in enumerate(tops)}
    down = {identity(row, side): place for place, row in enumerate(sides)}
    places = [(down[identity(row, side)], across[identity(row, chart.x)]) for row in rows]
    grid = np.full((len(sides), len(tops)), np.nan)
    grid[tuple(zip(*places, strict=True))] = [value.number(row) for row in rows]
    of_chances = is_chance(value, rows[0])
    reach = max(scale.high, -scale.low) or 1
    colours, low = ("Blues", min(scale.low, 0.99 * reach)) if of_chances else ("PuOr", -reach)
    mesh = axes.pcolormesh(grid, cmap=colours, vmin=low, vmax=reach)
    in_points = isinstance(value.value(rows[0]), Gain)
    label = value_label(value, rows[0])
    ticks = (
        PercentFormatter(1, symbol="" if in_points else "%") if of_chances or in_points else None
    )
    axes.figure.colorbar(mesh, ax=axes, label=label, format=ticks)
    brief = Style(1 if of_chances or in_points else 2, digits_chosen=True)
    for (y, x), row in zip(
        places,
        rows if len(rows) <= _MOST_LABELLED_CELLS and len(tops) <= _MOST_TICKS else [],
        strict=False,
    ):
        text = cell_of(row, value, brief).text
        if isinstance(estimate := value.value(row), Estimate):
            text += f"\n±{points(estimate.margin)}"
        palest = max(low, 0)
        ink = "white" if abs(grid[y, x]) - palest > 0.6 * (reach - palest) else "black"
        size = 9 if len(tops) < 6 else 6.5
        axes.text(x + 0.5, y + 0.5, text, ha="center", va="center", color=ink, fontsize=size)
    for (y, x), row in zip(places, rows, strict=True):
        if chart.best and chart.best(row):
            frame = Rectangle((x, y), 1, 1, fill=False, edgecolor=COLOURS[1], linewidth=3)
            axes.add_patch(frame).set_clip_on(False)
    _label_axes(chart, side, tops, sides, axes)


def _label_axes(
    chart: Chart, side: Column, tops: list[Record], sides: list[Record], axes: Axes
) -> None:
    for axis, column, heads in ((axes.xaxis, chart.x, tops), (axes.yaxis, side, sides)):
        shown = range(0, len(heads), 1 + len(heads) // _MOST_TICKS // (1 + (chart.kind == "grid")))
        axis.set_ticks([at + 0.5 for at in shown], [column.label(heads[at]) for at in shown])
        axis.set_label_text(wrapped(column.heading, 44))
    if sum(len(chart.x.label(row)) for row in tops) > 36:
        for tick in axes.get_xticklabels():
            tick.set(rotation=35, horizontalalignment="right", rotation_mode="anchor")
    axes.invert_yaxis()
