"""The panels of a table's picture."""

import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import assert_never

from matplotlib.figure import Figure

from tabletop_calc._results.formats.charts import bars, curves, differences, heat
from tabletop_calc._results.formats.charts.kit import Panel, Scale
from tabletop_calc._results.formats.style import Style
from tabletop_calc._results.layout import caption, grouped
from tabletop_calc._results.report import Report


class Picture(Figure):
    """A figure that a notebook shows, even where pyplot has not been set up."""

    def _repr_png_(self) -> bytes:
        output = io.BytesIO()
        self.savefig(output, format="png")
        return output.getvalue()


def panels_of(report: Report, style: Style) -> Iterator[Panel]:
    for chart in report.layout.charts:
        chart = replace(chart, value=chart.value or report.layout.measures[0])
        # In the table's order, so that a series has the same colour in every panel.
        by_series = chain(*grouped(chart.records or report.records, *filter(None, [chart.series])))
        shown = list(filter(chart.shows, by_series))
        scale = Scale.of(chart, shown) if shown and chart.kind != "grid" else Scale(0, 1)
        for rows in grouped(shown, *chart.panels):
            title = "; ".join(filter(None, [caption(rows[0], *chart.panels), chart.caption]))
            match chart.kind:
                case "curves":
                    yield from curves.panels(chart, rows, title, scale)
                case "bars":
                    yield from bars.panels(chart, rows, title, scale, style)
                case "heat":
                    yield heat.panel(chart, rows, title, scale)
                case "grid":
                    yield heat.grid_panel(chart, rows, title)
                case "differences":
                    yield differences.panel(rows, report.layout.keys)
                case _:
                    assert_never(chart.kind)
