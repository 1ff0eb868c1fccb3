"""The one result type."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tabletop_calc._inputs.documents import FilePath, as_path
from tabletop_calc._results import formats
from tabletop_calc._results.finding import find_row
from tabletop_calc._results.report import Report
from tabletop_calc._results.values import Row

if TYPE_CHECKING:
    import pandas
    from matplotlib.figure import Figure


class Table(Report):
    """A result: `rows` of named fields, as in the JSON output, but with exact values as objects.

    `summary` holds the top-level fields, such as `agrees`. `remarks` are the sentences under the
    table, and `notes` say how the input was read. A table is also the sequence of its rows.
    """

    def __len__(self) -> int:
        return len(self.records)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def row(self, **keys: object) -> Row:
        """The one row with those fields, in any spelling: `row(cards=5, difficulty="2xA")`."""
        return find_row(self, keys)

    def to_frame(self) -> "pandas.DataFrame":
        """The rows as a pandas DataFrame, with the columns of the CSV output."""
        import pandas

        from tabletop_calc._results.formats.data import flat_rows

        frame = pandas.DataFrame(flat_rows(self))
        for field in (column.field for column in self.layout.keys if column.ranked):
            ranking = frame[field].unique()
            frame[field] = pandas.Categorical(frame[field], ranking, ordered=True)
        frame.attrs = {"game": self.game, "method": self.method, "settings": dict(self.settings)}
        return frame

    def plot(self) -> "Figure":
        """The table's chart, as a matplotlib figure."""
        from tabletop_calc._results.formats.figure import figure_of

        return figure_of(self, formats.Style.of(self))

    def render(
        self, format: str = "table", *, digits: int | None = None, fractions: bool = False
    ) -> str:
        """The table as text: `table`, `json`, `csv` or `markdown`."""
        return formats.render(self, format, formats.Style.of(self, digits, fractions))

    def save(self, path: FilePath, *, digits: int | None = None, fractions: bool = False) -> None:
        """Write a .csv, .json, .md, .xlsx, .html, .png or .svg file."""
        formats.save(self, as_path(path, "path"), formats.Style.of(self, digits, fractions))

    def __repr__(self) -> str:
        return "".join(f"{note}\n" for note in self.notes) + self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        from tabletop_calc._results.formats import html

        return html.fragment(self, formats.Style.of(self))
