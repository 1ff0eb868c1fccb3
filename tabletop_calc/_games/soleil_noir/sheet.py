"""The table files of VirtualMagpie's simulator: their names, their layout, and reading them."""

import re
from collections import Counter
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
_DRAWS = r"(?>\d{1,3}(?:[_ ,.']\d{3}(?!\d))+|\d+(?:\.\d+)?(?:e\+?\d+)?)(?> ?[kmgb](?![a-z]))?"
_NAME = re.compile(
    rf"(?:^|_)({_STRATEGIES})_(exact|{_DRAWS})(?![a-z^]|,\d)(_difference)?(?:_deck-([0-9a-f]+))?"
)
_SIZE_HEADINGS = {keyword(word) for word in (CORNER, "cards", "nb cards", "hand size", "hand")}
_FLOAT_DECIMALS = 12

CellKey = tuple[int, Combination]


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

    cells: dict[CellKey, Fraction]
    digits: int
    notes: tuple[Note, ...]


def read_name(file_name: str) -> SheetName | None:
    found = _NAME.search(file_name.lower())
    return SheetName(found[1], found[2], bool(found[3]), found[4]) if found else None


def sheet_text(rows: Sequence[Sequence[object]]) -> str:
    return "".join(";".join(f'"{cell}"' for cell in row) + "\n" for row in rows)


def read_sheet(text: str, source: str) -> Sheet:
    texts, notes = cell_texts(text, source)
    # A spreadsheet may have turned 33% into 0.33.
    numbers = {key: _read_figure(cell, place) for key, (cell, place) in texts.items()}
    shares = max(numbers.values()) <= 1 and not any("%" in cell for cell, _ in texts.values())
    percents = {key: number * (100 if shares else 1) for key, number in numbers.items()}
    if shares:
        notes.append(Note(f"{source} has no % signs and nothing above 1, so 1 was read as 100%"))
    # Spreadsheets add and drop trailing zeros, so only the digits that are used show the rounding.
    digits = max(map(_decimals, percents.values()))
    return Sheet({key: number / 100 for key, number in percents.items()}, digits, tuple(notes))


def cell_texts(text: str, source: str) -> tuple[dict[CellKey, tuple[str, str]], list[Note]]:
    """What each cell says, and where it stands. The columns may be in any order."""
    rows = sheet_rows(text, source)
    top = next((number for number, row in enumerate(rows) if _is_header(row)), None)
    if top is None:
        raise InputError(f'{source} has no header of difficulties, such as "{CORNER}";"1[J]"')
    header = rows[top]
    difficulties = _read_header(header, source)
    is_data = [
        row.cells != header.cells and any(map(_looks_like_a_figure, row.cells)) for row in rows
    ]
    body = [row for at, row in enumerate(rows) if at > top and is_data[at]]
    if not body:
        raise InputError(f"{source} has no rows under its header")
    outside = (row for at, row in enumerate(rows) if at < top or (at > top and not is_data[at]))
    notes = [Note(f"{source}, line {row.line} is not part of the table") for row in outside]
    others = [at for at in range(len(header.cells)) if at not in difficulties]
    sizes = _size_column(header, others, min(difficulties), source)
    for column in (column for column in others if column != sizes):
        named = f"{source}: the column '{header.cells[column]}'"
        if any("%" in cell for row in body for cell in row.cells[column : column + 1]):
            raise InputError(f"{named} holds chances; head it like 1[J], or remove it")
        notes.append(Note(f"{named} is not part of the table"))
    texts: dict[CellKey, tuple[str, str]] = {}
    for row in body:
        place = f"{source}, line {row.line}"
        if not max(sizes, *difficulties) < len(row.cells) <= len(header.cells):
            found = len(row.cells) - len(others)
            raise InputError(f"{place}: {found} chances for {len(difficulties)} difficulties")
        size = _read_size(row.cells[sizes], place)
        for column, difficulty in difficulties.items():
            if (size, difficulty) in texts:
                raise InputError(f"{place}: a second row for {size} cards; keep one")
            texts[size, difficulty] = row.cells[column], f"{place}, under {difficulty}"
    return texts, notes


def _is_header(row: SheetRow) -> bool:
    return len(row.cells) > 1 and any(map(_looks_like_a_difficulty, row.cells))


def _looks_like_a_difficulty(cell: str) -> bool:
    return bool(re.match(r"\d+\s*[\[x×]", cell, re.IGNORECASE))


def _read_header(header: SheetRow, source: str) -> dict[int, Combination]:
    """The difficulties, by column."""
    place, difficulties = f"{source}, line {header.line}", dict[int, Combination]()
    for column, cell in enumerate(header.cells):
        if _looks_like_a_difficulty(cell):
            try:
                difficulties[column] = read_combination(cell)
            except CalcError as error:
                raise InputError(f"{place}: {error.wording}") from error
    for difficulty, count in Counter(difficulties.values()).items():
        if count > 1:
            raise InputError(f"{place}: two columns for {difficulty}; keep one")
    return difficulties


def _size_column(header: SheetRow, others: list[int], first_difficulty: int, source: str) -> int:
    named = [column for column in others if keyword(header.cells[column]) in _SIZE_HEADINGS]
    candidates = named or (others if len(others) == 1 else [first_difficulty - 1])
    if candidates[0] < 0:
        raise InputError(f"{source}, line {header.line}: no column of hand sizes; name it Cards")
    return candidates[0]


def _read_size(cell: str, place: str) -> int:
    size = _figure(cell)
    if size is None or size.denominator != 1 or size < 1 or "%" in cell:
        raise InputError(f"{place}: '{cell}' is not a number of cards")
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
