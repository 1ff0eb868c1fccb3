"""Soleil Noir tables in the original program's files: writing ours, and checking another's."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Unpack

from exact import soleil_noir as counting
from games.soleil_noir.draw import Deck, Draws
from games.soleil_noir.scoring import Strategy, read_strategies
from games.soleil_noir.sheet import CORNER, SheetName, read_name, read_sheet, sheet_text
from inputs.errors import InputError, Note
from inputs.names import counted
from inputs.numbers import Number, Whole, digit_count
from inputs.sampling import DEFAULT_ALPHA, read_alpha, read_trials
from inputs.text import FilePath, read_text
from results.files import write_whole
from results.formats.grids import chance_of
from results.layout import Column, grouped
from results.table import Table
from results.tally import Tally
from results.values import Row, as_fraction, fixed
from runtime.progress import Progress, silent
from tabletop_calc._soleil_noir_setup import (
    CARDS,
    GAME,
    STRATEGY,
    DeckSettings,
    describe,
    question_for,
    read_deck_settings,
)

_FIELDS = {
    "exact": ["probability"],
    "simulate": ["estimate"],
    "compare": ["probability", "estimate", "difference"],
}


def export(
    table: Table,
    output: FilePath = "export",
    *,
    nb_decimal_digit: Whole = 2,
    decimal_separator: str = ",",
) -> list[Path]:
    """Write a result of `exact`, `simulate` or `compare` in the original's layout.

    Returns the files, which are in the folder `output`: one for each strategy and kind of figure.
    """
    if table.game != GAME or table.method not in _FIELDS or "against" in table.settings:
        raise InputError("only a result of Soleil Noir's exact, simulate or compare is exported")
    digits, separator = digit_count(nb_decimal_digit), read_separator(decimal_separator)

    def cell(row: Row, field: str) -> str:
        share = as_fraction(chance_of(row, Column(field, "")))
        return fixed(100 * share, digits).replace(".", separator) + "%"

    paths = []
    for rows in grouped(table.rows, STRATEGY):
        for field in _FIELDS[table.method]:
            lines = [[CORNER, *table.settings["difficulties"]]]
            for line in grouped(rows, CARDS):
                lines.append([line[0]["cards"], *(cell(row, field) for row in line)])
            paths.append(Path(output, _name(rows[0]["strategy"], field, table.settings)))
            write_whole(paths[-1], sheet_text(lines), make_folders=True)
    return paths


def export_names(method: str, settings: Row) -> list[str]:
    """The files that `export` will write for a result with those settings."""
    strategies = settings["strategies"]
    return [_name(chosen, field, settings) for chosen in strategies for field in _FIELDS[method]]


def _name(strategy: str, field: str, settings: Row) -> str:
    source = "exact" if field == "probability" else str(settings["nb_try"])
    return str(SheetName(strategy, source, field == "difference", settings["deck_hash"]))


def read_separator(separator: str) -> str:
    if separator not in (",", "."):
        raise InputError(f"'{separator}' is neither a comma nor a point", "decimal_separator")
    return separator


def against(
    file: FilePath,
    strategy: str | None = None,
    *,
    nb_try: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
    **settings: Unpack[DeckSettings],
) -> Table:
    """Check another simulator's table, allowing for its rounding and its sampling error.

    `strategy` and `nb_try` come from the file's name unless they are given. A row's
    `rounds_right` says whether the file shows the correctly rounded exact value.
    """
    risk, (deck, described) = read_alpha(alpha), read_deck_settings(**settings)
    text, name = read_text(file), read_name(Path(file).name)
    chosen, trials = _provenance(file, name, strategy, nb_try)
    notes = _check_deck(file, name, deck)
    sheet = read_sheet(text, str(file))
    sizes, difficulties = (tuple(sorted(set(keys))) for keys in zip(*sheet.cells, strict=True))
    if sizes[-1] > len(deck.cards):
        raise InputError(f"{file} has a row for {sizes[-1]} cards; the deck has {len(deck.cards)}")
    draws = Draws(deck, (chosen,), sizes, difficulties)
    slack = Fraction(1, 200 * 10**sheet.digits)
    tallies = [Tally(sheet.cells[n, goal], trials, trials, slack) for _, n, goal in draws.cells()]
    source = {"against": str(file), "nb_try": trials or None, "file_digits": sheet.digits}
    question = question_for(draws, describe(draws) | described | source)
    table = question.compared(counting.chances(draws, progress), tallies, None, risk)
    rows = [
        {**row, "rounds_right": _shown(row["exact"], sheet.digits) == _shown(t.share, sheet.digits)}
        for row, t in zip(table.rows, tallies, strict=True)
    ]
    basis = f"from {counted(trials, 'draw')}" if trials else "which claims to be exact"
    remarks = (
        f"Estimates: {Path(file).name}, {basis}, with {counted(sheet.digits, 'decimal')}.",
        *_rounding_remarks(rows, sheet.digits),
        *table.remarks,
    )
    return replace(table, rows=tuple(rows), remarks=remarks, notes=(*notes, *sheet.notes))


def _provenance(
    file: FilePath, name: SheetName | None, strategy: str | None, nb_try: Whole | None
) -> tuple[Strategy, int]:
    """The table's strategy and its number of draws, which is 0 for an exact table."""
    if name and name.difference:
        raise InputError(f"{file} holds differences; give the table of chances", "against")
    strategy = strategy or (name.strategy if name else None)
    source = nb_try if nb_try is not None or not name else name.source
    if strategy is None or source is None:
        raise InputError(
            f"the name of {file} does not tell its strategy and draws, as "
            f"{SheetName('default', '1000')} does; give --strategy and --nb-try",
            "against",
        )
    chosen, *others = read_strategies(strategy)
    if others:
        raise InputError("a file holds the table of one strategy; name just that", "strategy")
    return chosen, 0 if source == "exact" else read_trials(source)


def _check_deck(file: FilePath, name: SheetName | None, deck: Deck) -> list[Note]:
    if not name or name.deck == deck.fingerprint():
        return []
    if name.deck:
        raise InputError(
            f"{file} is for a changed deck (deck-{name.deck}), which is not this one; give the "
            "--jokers, --decks, --without and --suit that it was made with",
            "against",
        )
    return [Note(f"{file} is named as a table of the standard deck, not of this one", "warning")]


def _shown(share: Fraction, digits: int) -> str:
    return f"{fixed(100 * share, digits)}%"


def _rounding_remarks(rows: Iterable[Row], digits: int) -> Iterable[str]:
    wrong = [row for row in rows if not row["rounds_right"]]
    yield f"Cells that differ from the correctly rounded exact value: {len(wrong) or 'none'}."
    for row in wrong:
        found = _shown(Fraction(str(row["estimate"])), digits)
        yield (
            f"{counted(row['cards'], 'card')}, {row['difficulty']}: {found} in the file; "
            f"{_shown(row['exact'], digits + 3)} rounds to {_shown(row['exact'], digits)}."
        )
