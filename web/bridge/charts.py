"""A table's charts as plain points, for the page to draw."""

from itertools import islice
from typing import Any

from tabletop_calc import Table
from tabletop_calc._results.formats.cells import cell_of
from tabletop_calc._results.formats.style import Style
from tabletop_calc._results.layout import Chart, Column, caption, grouped
from tabletop_calc._results.values import Chance, Estimate, Gain, Record, SideChance

_MOST_PANELS = 12
_MOST_BARS = 80
_MOST_POINTS = 20_000


def panels_of(table: Table, style: Style) -> list[dict[str, Any]]:
    panels = list[dict[str, Any]]()
    for chart in (each for each in table.layout.charts if each.kind != "differences"):
        if len(records := chart.records or table.records) > _MOST_POINTS:
            continue
        value, shown = chart.value or table.layout.measures[0], list(filter(chart.shows, records))
        numbers = [_height(chart, value, row) for row in shown]
        kind = "mix" if (table.method, chart.kind) == ("policy", "bars") else chart.kind
        for rows in islice(grouped(shown, *chart.panels), _MOST_PANELS):
            drawn = rows[:_MOST_BARS] if kind == "bars" else rows
            cut = f"the first {len(drawn)} of {len(rows):,} bars" if drawn != rows else ""
            panels.append(
                {
                    "kind": kind,
                    "title": "; ".join(
                        filter(None, [caption(rows[0], *chart.panels), chart.caption, cut])
                    ),
                    "xLabel": chart.x.heading,
                    "seriesLabel": chart.series.heading if chart.series else "",
                    "valueLabel": value.heading,
                    "isShare": isinstance(
                        value.value(rows[0]), Chance | Estimate | SideChance | Gain
                    ),
                    "range": [min(numbers), max(numbers)],
                    "mean": chart.mean,
                    "stems": [
                        chart.series.label(series[0]) if chart.series else ""
                        for series in grouped(rows, *filter(None, [chart.series]))
                        if chart.has_gaps(series)
                    ],
                    "points": [_point(chart, value, row, Style(style.digits)) for row in drawn],
                }
            )
    cells = (point for panel in panels if panel["kind"] == "grid" for point in panel["points"])
    words = sorted({cell["text"] for cell in cells})
    return [panel | {"words": words} for panel in panels]


def _height(chart: Chart, value: Column, row: Record) -> float:
    return 0 if chart.kind == "grid" else value.number(row)


def _point(chart: Chart, value: Column, row: Record, style: Style) -> dict[str, Any]:
    return {
        "x": chart.x.number(row) if chart.kind == "curves" else chart.x.label(row),
        "series": chart.series.label(row) if chart.series else "",
        "value": _height(chart, value, row),
        "text": cell_of(row, value, style).text,
        "best": bool(chart.best and chart.best(row)),
    }
