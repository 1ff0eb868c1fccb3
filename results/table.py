"""The one result type."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from inputs.errors import InputError, Note
from inputs.text import FilePath
from results.layout import Layout
from results.values import Row

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, repr=False)
class Table:
    """A result: rows of named fields, as in the JSON output, but with exact values as objects.

    `summary` holds the top-level fields, such as `agrees`. `remarks` are the sentences under the
    table, and `notes` say how the input was read.
    """

    game: str
    method: str
    settings: Mapping[str, Any]
    rows: tuple[Row, ...]
    layout: Layout
    summary: Mapping[str, Any] = field(default_factory=dict)
    remarks: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    appendix: tuple["Table", ...] = ()

    def row(self, **keys: object) -> Row:
        """The one row with those fields, as in `table.row(cards=5, difficulty="2[A]")`."""
        found = [row for row in self.rows if all(row.get(k) == v for k, v in keys.items())]
        if len(found) != 1:
            raise InputError(f"{len(found)} rows have {keys}; give keys that only one row has")
        return found[0]

    def to_frame(self) -> "pandas.DataFrame":
        """The rows as a pandas DataFrame, with the columns of the CSV output."""
        import pandas

        from results.formats.data import flat_rows

        frame = pandas.DataFrame(flat_rows(self))
        frame.attrs = {"game": self.game, "method": self.method, "settings": dict(self.settings)}
        return frame

    def render(
        self, format: str = "table", *, digits: int | None = None, fractions: bool = False
    ) -> str:
        """The table as text: `table`, `json`, `csv` or `markdown`."""
        from results import formats

        return formats.render(self, format, formats.Style.of(self, digits, fractions))

    def save(self, path: FilePath, *, digits: int | None = None, fractions: bool = False) -> None:
        """Write a .csv, .json, .md, .xlsx, .html, .png or .svg file."""
        from results import formats

        formats.save(self, path, formats.Style.of(self, digits, fractions))

    def __repr__(self) -> str:
        return "".join(f"{note}\n" for note in self.notes) + self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        from results.formats import Style, html

        return html.fragment(self, Style.of(self))
