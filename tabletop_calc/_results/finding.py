"""Finding one row by its fields, however they are spelt."""

import os
from collections.abc import Mapping, Sequence

from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.names import hint, keyword
from tabletop_calc._inputs.numbers import as_decimal
from tabletop_calc._results.report import Report
from tabletop_calc._results.values import Row


def find_row(report: Report, keys: Mapping[str, object]) -> Row:
    readers = {column.field: column.read for column in report.layout.keys}
    found: Sequence[Row] = report.rows
    for name, given in keys.items():
        if given is not None and not any(name in row for row in report.rows):
            raise InputError(f"no row has a field '{name}'{hint(name, report.rows[0])}")
        read = readers.get(name)
        wanted = read(given) if read else given
        same = [row for row in found if _is_equal(row.get(name), wanted)]
        found = same or [row for row in found if _gist(row.get(name)) == _gist(wanted)]
    if len(found) != 1:
        raise InputError(f"{len(found)} rows have {dict(keys)}; give keys that only one row has")
    return found[0]


def _is_equal(value: object, wanted: object) -> bool:
    equal = value == wanted
    return getattr(equal, "ndim", 0) == 0 and bool(equal)


def _gist(value: object) -> object:
    """What two spellings of one value have in common."""
    if isinstance(value, Mapping):
        return {_gist(name): _gist(inner) for name, inner in value.items()}
    if value is None:
        return None
    number = as_decimal(value)
    text = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
    return keyword(text) if number is None else float(number)
