"""A table laid out for people: grids of finished cells, the same in every format."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tabletop_calc._results.formats.cells import Cell, bound_cells, cell_of, visible
from tabletop_calc._results.formats.style import Style
from tabletop_calc._results.layout import (
    ESTIMATE,
    Column,
    Layout,
    caption,
    distinct,
    grouped,
    identity,
)
from tabletop_calc._results.report import Report
from tabletop_calc._results.values import Record

_PRINTED_WIDTH = 125  # Characters.


@dataclass(frozen=True)
class Grid:
    """The first `labels` columns say what a row is. `across` heads the others together."""

    title: str
    header: list[str]
    rows: list[list[Cell]]
    labels: int
    across: str = ""
    bars: Sequence[float] = ()

    def longest(self, column: int) -> int:
        """The characters in the column's longest text, its heading included."""
        return max(len(self.header[column]), *(len(row[column].text) for row in self.rows))

    def holds_figures(self, column: int) -> bool:
        return any(row[column].number is not None for row in self.rows)


def grids_of(report: Report, style: Style) -> list[Grid]:
    grids = _grids(report.records, report.layout, style) if report.layout.is_shown else []
    for records, layout in report.appendix:
        for grid in _grids(records, layout, style):
            title = " - ".join(part for part in (layout.title, grid.title) if part)
            grids.append(replace(grid, title=visible(title)))
    return grids


def _grids(records: Sequence[Record], layout: Layout, style: Style) -> list[Grid]:
    grids = []
    for block in grouped(records, *layout.blocks):
        title = caption(block[0], *layout.blocks)
        if layout.across is None:
            grids.append(_listing(layout, block, title, style))
        elif len(grouped(block, layout.across)) == 1:
            title = caption(block[0], *layout.blocks, layout.across)
            grids.append(_listing(layout, block, title, style))
        else:
            measures = (*layout.measures, *layout.columns)
            for measure in measures:
                parts = [title, measure.heading if len(measures) > 1 else ""]
                named = " - ".join(part for part in parts if part)
                grids.append(_matrix(layout, block, named, layout.across, measure, style))
    return grids


def column_blocks(widths: list[int], labels: int, room: int, gap: int) -> list[list[int]]:
    """The columns in blocks that fit the room, each block starting with the labels again."""
    of_labels = sum(widths[:labels]) + gap * (labels - 1)
    blocks, used = [list(range(labels))], of_labels
    for column in range(labels, len(widths)):
        if len(blocks[-1]) > labels and used + gap + widths[column] > room:
            blocks.append(list(range(labels)))
            used = of_labels
        blocks[-1].append(column)
        used += gap + widths[column]
    return blocks


def printed_columns(grid: Grid) -> list[list[int]]:
    """The columns in blocks that fit across a sheet of paper, where long texts wrap."""
    longest_words = [max(heading.split(), key=len, default="") for heading in grid.header]
    wrapped = replace(grid, header=longest_words)
    widths = [min(_PRINTED_WIDTH // 4, wrapped.longest(at)) for at in range(len(grid.header))]
    return column_blocks(widths, grid.labels, _PRINTED_WIDTH, gap=1)


def _listing(layout: Layout, records: list[Record], title: str, style: Style) -> Grid:
    """A line for each record, with its measures side by side. A lone estimate shows its bounds."""
    before = [*layout.down, *layout.measures]
    after = [*layout.columns, *filter(None, [layout.baseline])]
    lone = layout.measures == (ESTIMATE,)
    lines = [
        [
            *(cell_of(record, column, style) for column in before),
            *(bound_cells(before[-1].value(record), style) if lone else ()),
            *(cell_of(record, column, style) for column in after),
        ]
        for record in records
    ]
    header = [
        *(column.heading for column in before),
        *(("99% low", "99% high") if lone else ()),
        *(column.heading for column in after),
    ]
    bars = list(map(layout.measures[0].number, records)) if layout.bars and len(lines) > 1 else []
    return Grid(visible(title), list(map(visible, header)), lines, len(layout.down), bars=bars)


def _matrix(
    layout: Layout, records: list[Record], title: str, across: Column, measure: Column, style: Style
) -> Grid:
    """One measure, spread out in two directions."""
    down, baseline = layout.down, layout.baseline
    tops = {identity(record, across): record for record in distinct(records, across)}
    lines = []
    for line in grouped(records, *down):
        found = {identity(record, across): cell_of(record, measure, style) for record in line}
        labels = [cell_of(line[0], column, style) for column in down]
        lines.append(labels + [found.get(top, Cell("")) for top in tops])
    if baseline and measure == layout.measures[0]:
        labels = [Cell(baseline.heading), *[Cell("")] * (len(down) - 1)]
        lines.append(labels + [cell_of(record, baseline, style) for record in tops.values()])
    header = [column.heading for column in down] + list(map(across.label, tops.values()))
    return Grid(visible(title), list(map(visible, header)), lines, len(down), across.heading)
