"""Comma-separated files, as programs write them and as spreadsheets save them again."""

import csv
import io
from typing import NamedTuple

from tabletop_calc._inputs.errors import InputError


class SheetRow(NamedTuple):
    line: int
    cells: list[str]


def sheet_rows(text: str, source: str) -> list[SheetRow]:
    """The rows and columns that hold anything, trimmed, and without trailing empty cells."""
    declared = text[4:5] if text[:4].lower() == "sep=" and text[5:6] == "\n" else None
    delimiter = declared or _delimiter(text)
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
