"""Names by number, from a CSV file or from an SQLite database with a table `texts(id, name)`."""

import re
import sqlite3
from contextlib import closing
from typing import Any

from tabletop_calc._inputs.documents import MEGABYTE, Document
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.names import keyword
from tabletop_calc._inputs.sheets import SheetRow, sheet_rows
from tabletop_calc._inputs.text import tidy

_MAX_BYTES = 200 * MEGABYTE
_NUMBER = re.compile(r"'?([0-9]{1,10})(?:[.,]0+)?")
_NUMBER_HEADINGS = ("passcode", "password", "id", "code", "cardid")
_NAME_HEADINGS = ("name", "cardname", "card")


def read_names(file: Document, encoding: str | None = None) -> dict[int, str]:
    content = file.content(_MAX_BYTES)
    if isinstance(content, bytes) and is_database(content):
        return _from_database(content, file.name)
    return _from_sheet(sheet_rows(file.text(_MAX_BYTES, encoding), file.name), file.name)


def is_database(content: bytes) -> bool:
    return content.startswith(b"SQLite format 3\0")


def query(content: bytes, select: str, what: str) -> list[Any]:
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            # SQLite's manual: from memory, a database in WAL mode opens once these bytes are 1.
            database.deserialize(content[:18] + b"\1\1" + content[20:])
            return database.execute(select).fetchall()
    except sqlite3.Error as error:
        raise InputError(f"cannot read {what}: {error}") from error


def _from_database(content: bytes, source: str) -> dict[int, str]:
    what = f"texts(id, name) from {source}"
    rows = query(content, "SELECT id, name FROM texts WHERE name <> ''", what)
    try:
        return {int(number): tidy(str(name)).strip() for number, name in rows}
    except (ValueError, TypeError) as error:
        raise InputError(f"cannot read {what}: {error}") from error


def _from_sheet(rows: list[SheetRow], source: str) -> dict[int, str]:
    start, numbers, names = _columns(rows, source)
    found: dict[int, str] = {}
    for line, cells in rows[start:]:
        if start and cells == rows[start - 1].cells:
            continue
        number = _NUMBER.fullmatch(cells[numbers]) if len(cells) > max(numbers, names) else None
        if not number or not cells[names]:
            raise InputError(f"{source}, line {line}: expected a passcode and a name")
        if len(cells) > len(rows[max(0, start - 1)].cells) == names + 1:
            raise InputError(f"{source}, line {line}: a name that holds a comma needs quotes")
        if found.setdefault(int(number[1]), cells[names]) != cells[names]:
            raise InputError(f"{source}, line {line}: a second name for {number[1]}; keep one")
    return found


def _columns(rows: list[SheetRow], source: str) -> tuple[int, int, int]:
    """The first row of data, the column of numbers, and the column of names."""
    for position, (_, cells) in enumerate(rows):
        headings = [keyword(cell) for cell in cells]
        numbers = [headings.index(word) for word in _NUMBER_HEADINGS if word in headings]
        names = [headings.index(word) for word in _NAME_HEADINGS if word in headings]
        if numbers and names:
            return position + 1, numbers[0], names[0]
        numbers = [column for column, cell in enumerate(cells) if _NUMBER.fullmatch(cell)]
        names = [column for column, cell in enumerate(cells) if cell and column not in numbers]
        if numbers and names and position <= 1:  # One unknown header may stand above.
            return position, numbers[0], names[0]
    raise InputError(f"{source} has no columns of passcodes and names, such as 14558127,Ash")
