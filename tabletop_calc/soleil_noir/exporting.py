"""Writing tables in the files of VirtualMagpie's simulator."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from tabletop_calc._games.soleil_noir.sheet import (
    CORNER,
    CellKey,
    SheetName,
    cell_texts,
    sheet_text,
)
from tabletop_calc._inputs.documents import FilePath, StoredDocument, as_path
from tabletop_calc._inputs.errors import CalcError, InputError, Note, OutputError
from tabletop_calc._inputs.names import switch
from tabletop_calc._inputs.numbers import Whole, digit_count
from tabletop_calc._results.files import check_writable, write_whole
from tabletop_calc._results.layout import CHANCE, DIFFERENCE, Column, grouped
from tabletop_calc._results.numbers import fixed
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Record
from tabletop_calc.soleil_noir.question import CARDS, DIFFICULTY, GAME, STRATEGY


def export(
    table: Table,
    output: FilePath = "export",
    *,
    nb_decimal_digit: Whole = 2,
    decimal_separator: str = ",",
    dry_run: bool = False,
    on_note: Callable[[Note], object] | None = None,
) -> list[Path]:
    """Write a result of `exact`, `simulate` or `compare` as VirtualMagpie's simulator would.

    Returns the files, which are in the folder `output`: one for each strategy and kind of figure. A
    `dry_run` only checks that they can be written. An older file with cells that the new one lacks
    is first kept under another name, and `on_note` is told so.

    Arguments:
        table: The result to write.
        output: The folder, which is made if need be.
        nb_decimal_digit: The decimals of each percentage.
        decimal_separator: "," or ".".
        dry_run: Whether only to check that the files can be written.
        on_note: Called with a `Note` about each older file that is kept.

    >>> from tabletop_calc import soleil_noir
    >>> export(soleil_noir.exact(), dry_run=True)[0].name
    'soleil-noir-statistics_default_exact.csv'
    """
    is_draws = isinstance(table, Table) and table.game == GAME and table.layout.measures
    if not is_draws or DIFFICULTY not in table.layout.keys or "against" in table.settings:
        raise InputError("only a result of Soleil Noir's exact, simulate or compare is exported")
    if on_note is not None and not callable(on_note):
        raise InputError("give a function that takes a note", "on_note")
    digits, folder = digit_count(nb_decimal_digit), as_path(output, "output")
    if str(decimal_separator) not in (",", "."):
        problem = f"'{decimal_separator}' is neither a comma nor a point"
        raise InputError(problem, "decimal_separator")
    sheets = {
        folder / _name(table, records[0]["strategy"], measure): (records, measure)
        for records in grouped(table.records, STRATEGY)
        for measure in table.layout.measures
    }
    for path in sheets:
        check_writable(path, make_folders=True)
    if not switch(dry_run, "dry_run"):
        for path, (records, measure) in sheets.items():
            text = _text(records, measure, digits, decimal_separator)
            kept = _keep_what_would_be_lost(path, text)
            if kept and on_note:
                on_note(Note(f"{path} had cells that this table lacks, so it is kept as {kept}"))
            write_whole(path, text, make_folders=True)
    return list(sheets)


def _keep_what_would_be_lost(path: Path, text: str) -> Path | None:
    if not path.exists() or not path.stat().st_size:
        return None
    with suppress(CalcError):  # What cannot be read as a table is kept too.
        older = StoredDocument(path).text(encoding="utf-8")
        if older == text or _cells(older) <= _cells(text):
            return None
    try:
        old = path.read_bytes()
        names = (path.with_stem(f"{path.stem}_kept-{number}") for number in count(1))
        kept = next(name for name in names if not name.exists() or name.read_bytes() == old)
    except OSError as error:
        raise OutputError(f"cannot keep a copy of {path}: {error.strerror}") from error
    write_whole(kept, old)
    return kept


def _cells(text: str) -> set[CellKey]:
    return set(cell_texts(text, "")[0])


def _name(table: Table, strategy: str, measure: Column) -> str:
    source = "exact" if measure.field == CHANCE.field else str(table.settings["nb_try"])
    return str(SheetName(strategy, source, measure == DIFFERENCE, table.settings["deck_hash"]))


def _text(records: list[Record], measure: Column, digits: int, separator: str) -> str:
    def cell(record: Record) -> str:
        return fixed(100 * measure.value(record).number, digits).replace(".", separator) + "%"

    lines = grouped(records, CARDS)
    header = [CORNER, *(record["difficulty"] for record in lines[0])]
    return sheet_text([header, *([line[0]["cards"], *map(cell, line)] for line in lines)])
