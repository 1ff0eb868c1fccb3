"""Writing tables in the files of the original program."""

from pathlib import Path

from tabletop_calc._games.soleil_noir.sheet import CORNER, SheetName, sheet_text
from tabletop_calc._inputs.documents import FilePath, as_path
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.names import switch
from tabletop_calc._inputs.numbers import Whole, digit_count
from tabletop_calc._results.files import check_writable, write_whole
from tabletop_calc._results.layout import CHANCE, DIFFERENCE, Column, grouped
from tabletop_calc._results.numbers import fixed
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Record
from tabletop_calc.soleil_noir.question import CARDS, GAME, STRATEGY


def export(
    table: Table,
    output: FilePath = "export",
    *,
    nb_decimal_digit: Whole = 2,
    decimal_separator: str = ",",
    dry_run: bool = False,
) -> list[Path]:
    """Write a result of `exact`, `simulate` or `compare` in the original's layout.

    Returns the files, which are in the folder `output`: one for each strategy and kind of figure.
    A `dry_run` only checks that they can be written.
    """
    is_draws = isinstance(table, Table) and table.game == GAME and table.layout.measures
    if not is_draws or "against" in table.settings:
        raise InputError("only a result of Soleil Noir's exact, simulate or compare is exported")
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
            write_whole(path, text, make_folders=True)
    return list(sheets)


def _name(table: Table, strategy: str, measure: Column) -> str:
    source = "exact" if measure.field == CHANCE.field else str(table.settings["nb_try"])
    return str(SheetName(strategy, source, measure == DIFFERENCE, table.settings["deck_hash"]))


def _text(records: list[Record], measure: Column, digits: int, separator: str) -> str:
    def cell(record: Record) -> str:
        return fixed(100 * measure.value(record).number, digits).replace(".", separator) + "%"

    lines = grouped(records, CARDS)
    header = [CORNER, *(record["difficulty"] for record in lines[0])]
    return sheet_text([header, *([line[0]["cards"], *map(cell, line)] for line in lines)])
