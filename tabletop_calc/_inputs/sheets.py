"""Comma-separated files and workbooks, as programs write them and as people save them again."""

import csv
import io
import re
from itertools import islice
from typing import NamedTuple

from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._inputs.text import tidy

DELIMITERS = "\t;,|"
_MAX_UNPACKED = 50 << 20
_MAX_COLUMNS = 200


class SheetRow(NamedTuple):
    line: int
    cells: list[str]


def sheet_rows(text: str, source: str, delimiter: str | None = None) -> list[SheetRow]:
    """The rows and columns that hold anything, trimmed, and without trailing empty cells."""
    declared = re.match(r'(?i)"?sep=([^"\n])"?[\t;, ]*\n', text)
    delimiter = delimiter or (declared[1] if declared else _delimiter(text))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for raw in reader:
            cells = [cell.strip() for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not (declared and reader.line_num == 1):
                rows.append(SheetRow(reader.line_num, cells))
    except csv.Error as error:
        raise InputError(f"{source}, line {reader.line_num}: not a CSV file ({error})") from error
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    return [SheetRow(line, [cells[c] for c in used if c < len(cells)]) for line, cells in rows]


def _delimiter(text: str) -> str:
    # csv.Sniffer takes decimal commas for delimiters, so a comma wins only on clearly more lines.
    lines = text.split("\n", 200)[:200]
    scores = {mark: sum(mark in line for line in lines) for mark in "\t;|,"}
    best = max("\t;|", key=scores.__getitem__)
    return best if 2 * scores[best] > scores[","] else ","


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def workbook_sheets(
    content: bytes, source: str, most_rows: int
) -> list[tuple[str, list[list[str]]]]:
    """Each sheet of an .xlsx file, with its cells as they are shown: a formula gives its value."""
    import zipfile

    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
                raise LimitError(f"{source} unpacks to more than the limit of 50 MB")
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = []
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs state them wrongly.
            rows = islice(sheet.iter_rows(values_only=True), most_rows + 1)
            sheets.append((sheet.title, [_cells_of(row, source) for row in rows]))
    except LimitError:
        raise
    except Exception as error:  # A damaged workbook can raise anything.
        raise InputError(f"{source} is a zip file, but no .xlsx workbook ({error})") from error
    return sheets


def _cells_of(row: tuple[object, ...], source: str) -> list[str]:
    beyond = row[_MAX_COLUMNS:]
    if beyond.count(None) < len(beyond):
        raise LimitError(f"{source} has cells past the limit of {_MAX_COLUMNS} columns")
    return list(map(_shown, row[:_MAX_COLUMNS]))


def _shown(value: object) -> str:
    is_whole = isinstance(value, float) and value.is_integer()
    return (
        "" if value is None else " ".join(tidy(f"{value:.0f}" if is_whole else str(value)).split())
    )
