"""The formats that programs read: JSON and CSV."""

import csv
import io
import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from results.formats.style import Style
from results.table import Table
from results.values import ClosedForm, exact_text

SCHEMA = 1
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def json_text(table: Table, style: Style) -> str:
    """The envelope, with a row on each line."""
    head = {"schema": SCHEMA, "game": table.game, "method": table.method}
    fields = {**head, "settings": table.settings, **table.summary}
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=exact_text).encode
    top = "".join(f" {encode(name)}: {encode(value)},\n" for name, value in fields.items())
    rows = ",".join(f"\n  {encode(row)}" for row in table.rows)
    return f'{{\n{top} "rows": [{rows}\n ]\n}}\n'


def flat_rows(table: Table) -> list[dict[str, Any]]:
    """The rows with the same fields each, and a field such as `mix` spread into `mix.Name`."""
    rows = []
    for row in table.rows:
        flat = {}
        for name, value in row.items():
            if isinstance(value, Mapping):
                flat.update({f"{name}.{entry}": inner for entry, inner in value.items()})
            else:
                flat[name] = value
        rows.append(flat)
    names = dict.fromkeys(name for row in rows for name in row)
    return [{name: row.get(name) for name in names} for row in rows]


def scalar(value: object) -> object:
    """A field as one cell: exact values and lists become text."""
    if isinstance(value, Fraction | ClosedForm):
        return exact_text(value)
    if isinstance(value, Mapping):
        return "; ".join(f"{name}={scalar(inner)}" for name, inner in value.items())
    if isinstance(value, list | tuple):
        return "; ".join(str(scalar(item)) for item in value)
    return value


def csv_text(table: Table, style: Style) -> str:
    rows = flat_rows(table)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([map(_csv_cell, row) for row in rows[:1]])
    writer.writerows(map(_csv_cell, row.values()) for row in rows)
    return text.getvalue()


def _csv_cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    cell = scalar(value)
    # A spreadsheet would run such a name as a formula; the apostrophe keeps it text.
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
