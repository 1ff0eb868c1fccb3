"""Markdown, with tables as GitHub reads them."""

import re
from collections.abc import Iterable

from tabletop_calc._results.conditions import statement
from tabletop_calc._results.formats.cells import visible
from tabletop_calc._results.formats.grids import Grid, grids_of
from tabletop_calc._results.formats.style import Style
from tabletop_calc._results.report import Report


def text(report: Report, style: Style) -> str:
    parts = [f"# {_escaped(visible(report.layout.title))}"]
    if report.conditions:
        parts.append(_escaped(visible(statement(report.conditions))))
    for grid in grids_of(report, style):
        if grid.title:
            parts.append(f"## {_escaped(grid.title)}")
        parts.append(_grid(grid))
    parts += [_escaped(visible(remark)) for remark in report.remarks]
    parts += [f"**Warning:** {_escaped(visible(warning))}" for warning in report.warnings]
    return "\n\n".join(parts) + "\n"


def _grid(grid: Grid) -> str:
    rules = ("---:" if grid.holds_figures(column) else "---" for column in range(len(grid.header)))
    body = (_line(_escaped(cell.text) for cell in row) for row in grid.rows)
    header = list(grid.header)
    if grid.across:
        header[grid.labels - 1] += f" / {grid.across}"
    return "\n".join([_line(map(_escaped, header)), _line(rules), *body])


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _escaped(words: str) -> str:
    # `2[J]` and `<0.01%` mean nothing to Markdown, and read better left alone.
    markup = r"[\\`*_|&#$]|~(?=.*~)|<(?![\d.]+%)|(?<=\])[(\[:]"
    return re.sub(markup, r"\\\g<0>", words.replace("\n", " "))
