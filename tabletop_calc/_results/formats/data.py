"""The formats that programs read: JSON and CSV."""

import csv
import io
import json
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from tabletop_calc._results.formats.style import Style
from tabletop_calc._results.numbers import ClosedForm, exact_text
from tabletop_calc._results.report import Report

SCHEMA = 1
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def json_text(report: Report, style: Style) -> str:
    """The envelope, with a row on each line."""
    head = {"schema": SCHEMA, "game": report.game, "method": report.method}
    fields = {**head, "settings": report.settings, **report.summary, "warnings": report.warnings}
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=exact_text).encode
    top = "".join(f" {encode(name)}: {encode(value)},\n" for name, value in fields.items())
    rows = ",".join(f"\n  {encode(row)}" for row in report.rows)
    text = f'{{\n{top} "rows": [{rows}\n ]\n}}\n'
    # JSON may hold these as they are, but a terminal would obey them.
    return re.sub(r"[\x7f-\x9f]", lambda found: f"\\u{ord(found[0]):04x}", text)


def flat_rows(report: Report) -> list[dict[str, Any]]:
    """The rows with the same fields each, and a field such as `mix` spread into `mix.Name`.

    The conditions come last, so that they move no other column.
    """
    rows = []
    for row in report.rows:
        flat = {}
        for name, value in row.items():
            if isinstance(value, Mapping):
                flat.update({f"{name}.{entry}": inner for entry, inner in value.items()})
            else:
                flat[name] = value
        rows.append(flat)
    names = dict.fromkeys(name for row in rows for name in row)
    stated = {each.field: each.text for each in report.conditions if each.field not in names}
    return [{name: row.get(name) for name in names} | stated for row in rows]


def scalar(value: object) -> object:
    """A field as one cell: exact values and lists become text."""
    if isinstance(value, Fraction | ClosedForm):
        return exact_text(value)
    if isinstance(value, Mapping):
        return "; ".join(f"{name}={scalar(inner)}" for name, inner in value.items())
    if isinstance(value, list | tuple):
        return "; ".join(str(scalar(item)) for item in value)
    return value


def csv_text(report: Report, style: Style) -> str:
    rows = flat_rows(report)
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
