"""A table laid out for people: grids of finished cells, the same in every format."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from results.formats.style import Style
from results.layout import Column, caption, distinct, grouped, identity
from results.table import Table
from results.values import Chance, ClosedForm, Row, as_fraction, exact_text, fixed, percent

_EXACT = Column("probability", "Exact", "chance")
_ESTIMATE = Column("estimate", "Estimate", "chance")
_DIFFERENCE = Column("difference", "Difference (points)", "points")
_BOUNDS = (Column("low", "99% low", "chance"), Column("high", "99% high", "chance"))
MEASURES = {
    "exact": (Column("probability", "Chance", "chance"),),
    "simulate": (_ESTIMATE,),
    "compare": (_EXACT, _ESTIMATE, _DIFFERENCE),
}
_METHOD_TITLES = {"exact": "exact", "simulate": "simulated", "compare": "exact and simulated"}


@dataclass(frozen=True)
class Cell:
    """`number` is the value behind the text, and `detail` what a reader may ask for."""

    text: str
    kind: str = "text"
    number: float | None = None
    detail: str = ""
    flagged: bool = False
    digits: int = 0


@dataclass(frozen=True)
class Grid:
    """The first `labels` columns say what a row is. `across` heads the others together."""

    title: str
    header: list[str]
    rows: list[list[Cell]]
    labels: int
    across: str = ""

    def longest(self, column: int) -> int:
        """The characters in the column's longest text, its heading included."""
        return max(len(self.header[column]), *(len(row[column].text) for row in self.rows))

    def holds_figures(self, column: int) -> bool:
        return any(row[column].number is not None for row in self.rows)


def title_of(table: Table) -> str:
    method = _METHOD_TITLES.get(table.method)
    return visible(f"{table.layout.title} ({method})" if method else table.layout.title)


def visible(text: str) -> str:
    """Text with its control characters spelt out, so that a name cannot steer a terminal."""
    controls = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
    return re.sub(controls, lambda found: ascii(found[0])[1:-1], text)


def grids_of(table: Table, style: Style) -> list[Grid]:
    layout = table.layout
    grids = []
    for rows in grouped(table.rows, *layout.blocks):
        title = caption(rows[0], *layout.blocks)
        if layout.across is None:
            grids.append(_listing(table, rows, title, style))
        elif len(grouped(rows, layout.across)) == 1:
            title = caption(rows[0], *layout.blocks, layout.across)
            grids.append(_listing(table, rows, title, style))
        else:
            measures = (*MEASURES.get(table.method, ()), *layout.columns)
            for measure in measures:
                parts = [title, measure.heading if len(measures) > 1 else ""]
                named = " - ".join(part for part in parts if part)
                grids.append(_matrix(table, rows, named, layout.across, measure, style))
    for extra in table.appendix:
        for grid in grids_of(extra, style):
            title = " - ".join(part for part in (extra.layout.title, grid.title) if part)
            grids.append(replace(grid, title=visible(title)))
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


def _listing(table: Table, rows: list[Row], title: str, style: Style) -> Grid:
    """A line for each row, with its measures side by side."""
    layout = table.layout
    columns = [
        *layout.down,
        *MEASURES.get(table.method, ()),
        *(_BOUNDS if table.method == "simulate" else ()),
        *layout.columns,
        *([layout.baseline] if layout.baseline else []),
    ]
    cells = [[cell_of(row, column, style) for column in columns] for row in rows]
    return Grid(visible(title), [visible(c.heading) for c in columns], cells, len(layout.down))


def _matrix(
    table: Table, rows: list[Row], title: str, across: Column, measure: Column, style: Style
) -> Grid:
    """One measure, spread out in two directions."""
    down, baseline = table.layout.down, table.layout.baseline
    tops = {identity(row, across): row for row in distinct(rows, across)}
    lines = []
    for line in grouped(rows, *down):
        found = {identity(row, across): cell_of(row, measure, style) for row in line}
        labels = [cell_of(line[0], column, style) for column in down]
        lines.append(labels + [found.get(top, Cell("")) for top in tops])
    if baseline and measure == MEASURES[table.method][0]:
        labels = [Cell(baseline.heading), *[Cell("")] * (len(down) - 1)]
        lines.append(labels + [cell_of(row, baseline, style) for row in tops.values()])
    header = [column.heading for column in down] + [across.label(row) for row in tops.values()]
    return Grid(visible(title), list(map(visible, header)), lines, len(down), across.heading)


def chance_of(row: Row, column: Column) -> Chance:
    """The column's value in its most exact form, so that rounding starts from the truth."""
    if column.field == "estimate":
        known = row.get("hits") is not None
        return Fraction(row["hits"], row["trials"]) if known else Fraction(str(row["estimate"]))
    if column.field == "difference":
        return as_fraction(chance_of(row, _ESTIMATE)) - as_fraction(chance_of(row, _EXACT))
    exact = row.get("exact" if column.field == "probability" else f"{column.field}_exact")
    chance: Chance = column.value(row) if exact is None else exact
    return chance


def cell_of(row: Row, column: Column, style: Style) -> Cell:
    value = column.value(row)
    if column.kind == "text" or value is None:
        text = visible(column.label(row))
        is_figure = type(value) in (int, float) and not column.show
        return Cell(text, number=value if is_figure else None)
    if column.kind == "number":
        digits = style.digits if style.digits_chosen else column.digits
        number = chance_of(row, column)
        detail = exact_text(number) if isinstance(number, Fraction) else ""
        text = detail if detail and style.fractions else fixed(number, digits)
        return Cell(text, "number", float(value), detail, digits=digits)
    chance = chance_of(row, column)
    if column.kind == "points":
        flagged = column.field == "difference" and not row["agrees"]
        text = ("!" if flagged else "") + fixed(100 * as_fraction(chance), style.digits, True)
        detail = f"p-value {row['p_value']:.3g}" if column.field == "difference" else ""
        return Cell(text, "points", float(chance), detail, flagged, style.digits)
    text, detail = percent(chance, style.digits), ""
    if column.field == "estimate":
        low, high = (percent(row[bound.field], style.digits) for bound in _BOUNDS)
        detail = f"estimate; 99% interval {low} to {high}"
    elif isinstance(chance, Fraction | ClosedForm):
        detail = exact_text(chance)
        text = detail if style.fractions else text
    elif column not in _BOUNDS:
        text = f"~{text}"
    return Cell(text, "chance", float(chance), detail, digits=style.digits)
