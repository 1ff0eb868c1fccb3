"""The original program's table files: their names, their layout, and reading them back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tabletop_calc._games.soleil_noir.cards import Combination, read_combination
from tabletop_calc._games.soleil_noir.scoring import Strategy
from tabletop_calc._inputs.errors import CalcError, InputError, Note
from tabletop_calc._inputs.names import keyword
from tabletop_calc._inputs.numbers import as_decimal
from tabletop_calc._inputs.sheets import SheetRow, sheet_rows

CORNER = "Nb cards / Combination difficulty"

_STRATEGIES = "|".join(sorted(Strategy, key=len, reverse=True))
_NAME = re.compile(rf"(?:^|_)({_STRATEGIES})_(\d+|exact)(_difference)?(?:_deck-([0-9a-f]+))?")
_FLOAT_DECIMALS = 12


class SheetName(NamedTuple):
    """`source` is a number of draws, or `exact`."""

    strategy: str
    source: str
    difference: bool = False
    deck: str | None = None

    def __str__(self) -> str:
        kind = "_difference" if self.difference else ""
        deck = f"_deck-{self.deck}" if self.deck else ""
        return f"soleil-noir-statistics_{self.strategy}_{self.source}{kind}{deck}.csv"


@dataclass(frozen=True)
class Sheet:
    """Chances by hand size and difficulty, as percentages rounded to `digits` decimals."""

    cells: dict[tuple[int, Combination], Fraction]
    digits: int
    notes: tuple[Note, ...]


def read_name(file_name: str) -> SheetName | None:
    found = _NAME.search(file_name.lower())
    return SheetName(found[1], found[2], bool(found[3]), found[4]) if found else None


def sheet_text(rows: Sequence[Sequence[object]]) -> str:
    return "".join(";".join(f'"{cell}"' for cell in row) + "\n" for row in rows)


def read_sheet(text: str, source: str) -> Sheet:
    rows = sheet_rows(text, source)
    top = next((number for number, row in enumerate(rows) if _is_header(row)), None)
    if top is None:
        raise InputError(f'{source} has no header of difficulties, such as "{CORNER}";"1[J]"')
    header = rows[top]
    margin = _first_difficulty(header) - 1
    difficulties = _read_header(header, margin, source)
    outside = rows[:top]
    texts: dict[tuple[int, Combination], tuple[str, str]] = {}
    for row in rows[top + 1 :]:
        cells, place = row.cells[margin:], f"{source}, line {row.line}"
        if cells == header.cells[margin:] or not any(map(_looks_like_a_figure, cells)):
            outside.append(row)
            continue
        size = _read_size(cells, len(difficulties), place)
        if (size, difficulties[0]) in texts:
            raise InputError(f"{place}: a second row for {size} cards; keep one")
        for difficulty, cell in zip(difficulties, cells[1:], strict=True):
            texts[size, difficulty] = cell, f"{place}, under {difficulty}"
    if not texts:
        raise InputError(f"{source} has no rows under its header")
    # A spreadsheet may have turned 33% into 0.33.
    numbers = {key: _read_figure(cell, place) for key, (cell, place) in texts.items()}
    shares = max(numbers.values()) <= 1 and not any("%" in cell for cell, _ in texts.values())
    percents = {key: number * (100 if shares else 1) for key, number in numbers.items()}
    notes = [Note(f"{source}, line {row.line} is not part of the table") for row in outside]
    if shares:
        notes.append(Note(f"{source} has no % signs and nothing above 1, so 1 was read as 100%"))
    # Spreadsheets add and drop trailing zeros, so only the digits that are used show the rounding.
    digits = max(map(_decimals, percents.values()))
    return Sheet({key: number / 100 for key, number in percents.items()}, digits, tuple(notes))


def _is_header(row: SheetRow) -> bool:
    return _first_difficulty(row) > 0


def _first_difficulty(row: SheetRow) -> int:
    """The column after the corner, or 0 where this row has none."""
    for column, cell in enumerate(row.cells[1:], start=1):
        if keyword(row.cells[column - 1]) == keyword(CORNER) or re.match(r"\d+\s*[\[x]", cell):
            return column
    return 0


def _read_header(header: SheetRow, margin: int, source: str) -> list[Combination]:
    place = f"{source}, line {header.line}"
    try:
        difficulties = [read_combination(cell) for cell in header.cells[margin + 1 :]]
    except CalcError as error:
        raise InputError(f"{place}: {error.wording}") from error
    for difficulty in difficulties:
        if difficulties.count(difficulty) > 1:
            raise InputError(f"{place}: two columns for {difficulty}; keep one")
    return difficulties


def _read_size(cells: list[str], columns: int, place: str) -> int:
    size = _figure(cells[0])
    if size is None or size.denominator != 1 or size < 1 or "%" in cells[0]:
        raise InputError(f"{place}: '{cells[0]}' is not a number of cards")
    if len(cells) - 1 != columns:
        raise InputError(f"{place}: {len(cells) - 1} chances for {columns} difficulties")
    return int(size)


def _looks_like_a_figure(cell: str) -> bool:
    return _figure(cell) is not None


def _figure(cell: str) -> Fraction | None:
    return as_decimal(re.sub(r"\s|^'", "", cell).removesuffix("%").replace(",", "."))


def _read_figure(cell: str, place: str) -> Fraction:
    number = _figure(cell)
    if number is None or not 0 <= number <= 100:
        raise InputError(f"{place}: '{cell}' is not a chance from 0 to 100%, such as 33,3%")
    # More digits than that are noise from a float: 0.33000000000000002.
    return round(number, _FLOAT_DECIMALS)


def _decimals(number: Fraction) -> int:
    return next(d for d in range(_FLOAT_DECIMALS + 1) if (number * 10**d).denominator == 1)
