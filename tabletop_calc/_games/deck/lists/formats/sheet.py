"""Tables: CSV and TSV files, pasted cells, and workbooks."""

import csv
import io
import re
from dataclasses import dataclass, field
from itertools import dropwhile

from tabletop_calc._games.deck.lists import vocabulary
from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat
from tabletop_calc._games.deck.lists.text.card_line import read_categories
from tabletop_calc._games.deck.lists.text.lines import known_header
from tabletop_calc._games.deck.lists.vocabulary import MAIN
from tabletop_calc._inputs.errors import InputError, Note
from tabletop_calc._inputs.names import keyword
from tabletop_calc._inputs.sheets import DELIMITERS, SheetRow, sheet_rows, workbook_sheets

_COUNT = re.compile(r"'?[x×]? ?([0-9]{1,9})(?:[.,]0{1,2})? ?[x×]?", re.IGNORECASE)
_LARGEST_COUNT = 999  # Where no header tells a count from a card's number.
_HEAD_LINES = 60
_BOARDS = vocabulary.words("sideboard, side deck, side, maybeboard, maybe, extra deck, extra")


@dataclass
class _Columns:
    """`header` is None where there are just the two columns, without one."""

    delimiter: str
    header: SheetRow | None
    count: int
    names: list[int]
    roles: dict[int, str] = field(default_factory=dict)


def _headings(row: SheetRow) -> list[str]:
    return [keyword(cell).strip(".:*") for cell in row.cells]


def _find_columns(text: str, whole: bool = False) -> _Columns | None:
    """The first lines are enough to recognise a table."""
    start = text if whole else "\n".join(text.split("\n", _HEAD_LINES)[:_HEAD_LINES])
    for find in (_headed, _two_columns):
        for delimiter in DELIMITERS:
            try:
                found = delimiter in start and find(delimiter, sheet_rows(start, "", delimiter))
            except InputError:
                continue
            if found:
                return found
    return None


def _headed(delimiter: str, rows: list[SheetRow]) -> _Columns | None:
    for row in rows[:_HEAD_LINES]:
        headings = _headings(row)
        counts = [at for at, word in enumerate(headings) if word in vocabulary.COUNT_COLUMNS]
        names = [headings.index(word) for word in vocabulary.NAME_COLUMNS if word in headings]
        if counts and names:
            roles = {
                at: word for at, word in enumerate(headings) if at not in (counts[0], names[0])
            }
            # TCGplayer's Simple Name is its Name without the printing, and may be empty.
            both = headings[names[0]] == vocabulary.NAME_COLUMNS[0]
            return _Columns(delimiter, row, counts[0], names[: 1 + both], roles)
    return None


def _two_columns(delimiter: str, rows: list[SheetRow]) -> _Columns | None:
    def is_card(row: SheetRow, count: int) -> bool:
        copies = _copies(row.cells[count]) if len(row.cells) == 2 else None
        name = row.cells[1 - count] if copies is not None else ""
        return bool(name) and _copies(name) is None and (copies or 0) <= _LARGEST_COUNT

    # Plain text reads a count, a tab and a name just as well, and knows more about headers.
    for count in (1,) if delimiter == "\t" else (0, 1):
        table = list(dropwhile(_may_be_a_title, rows))
        if 2 * sum(is_card(row, count) for row in table) > len(table) >= len(rows) / 2:
            return _Columns(delimiter, None, count, [1 - count])
    return None


def _may_be_a_title(row: SheetRow) -> bool:
    return len(row.cells) == 1 and not row.cells[0][0].isdigit()


def _copies(cell: str) -> int | None:
    found = _COUNT.fullmatch(cell)
    return int(found[1]) if found else None


def read(listed: DeckList) -> None:
    columns = _find_columns(listed.text, whole=True)
    if columns is None:
        listed.refuse(
            "a table needs the columns Count and Name, or just those two without a header"
        )
        return
    reader = _RowReader(listed, columns)
    for row in sheet_rows(listed.text, listed.source, columns.delimiter):
        reader.take(row)
    listed.mark_the_rest("markup")


class _RowReader:
    def __init__(self, listed: DeckList, columns: _Columns) -> None:
        self.listed = listed
        self.columns = columns
        self.zone = MAIN
        self.group: str | None = None

    def take(self, row: SheetRow) -> None:
        listed, header = self.listed, self.columns.header
        filled = list(filter(None, row.cells))
        section = known_header(filled[0], True, {}) if len(filled) == 1 else None
        if header and _headings(row) == _headings(header):
            listed.mark(row.line, "header")
        elif section and (section.zone or section.group):
            self.zone, self.group = section.zone or self.zone, section.group
            listed.mark(row.line, "header", section.zone, section.group)
        elif header and row.line < header.line:
            listed.mark(row.line, "text")
            listed.tell(f"line {row.line} stands above the table, and is left out")
        elif not header and _may_be_a_title(row) and not listed.cards:
            listed.mark(row.line, "text")
            if listed.lines.get(row.line + 1, "").strip(DELIMITERS + " "):
                listed.fault(
                    "this has no count; if it is a title, leave a row empty under it", row.line
                )
            listed.tell(f"line {row.line} has no count, and is read as a title")
        elif len(row.cells) > (len(header.cells) if header else 2):
            listed.fault(
                "more cells than columns; a name that holds a comma needs quotes", row.line
            )
        else:
            self._take_cells(row.line, dict(enumerate(row.cells)))

    def _take_cells(self, line: int, cells: dict[int, str]) -> None:
        listed = self.listed
        names = [" ".join(cells.get(at, "").split()) for at in self.columns.names]
        name = next(filter(None, names), "")
        copies = _copies(cells.get(self.columns.count, ""))
        sums = listed.cards.total(), listed.cards.total() + sum(listed.left_out.values())
        labels = (keyword(cell).rstrip(":") for cell in ([name] if name else cells.values()))
        if copies is not None and (vocabulary.TOTALS.intersection(labels) or not name):
            listed.mark(line, "total")
            if copies not in sums:
                listed.miscounts(line, copies, sums[0])
        elif copies is None or not name:
            listed.fault("expected a card's name and a whole count", line)
        else:
            zone, groups = self._place(line, cells, copies)
            listed.add(name, copies, line, zone, [*groups, *filter(None, [self.group])])
            listed.aliases |= {other: name for other in names if other not in ("", name)}

    def _place(self, line: int, cells: dict[int, str], copies: int) -> tuple[str, list[str]]:
        zone, categories = self.zone, list[str]()
        for at, role in self.columns.roles.items():
            cell = cells.get(at, "")
            if cell and role in vocabulary.BOARD_COLUMNS:
                zone = self._board(line, cell) if zone == self.zone else zone
            elif role in vocabulary.ZONE_COLUMNS:
                if keyword(cell) not in vocabulary.TRUTHS:
                    self.listed.fault(f"expected true or false under '{role}'", line)
                zone = (
                    vocabulary.ZONE_COLUMNS[role] if vocabulary.TRUTHS.get(keyword(cell)) else zone
                )
            elif cell and role in vocabulary.GROUP_COLUMNS:
                categories += re.split("[,;|]", cell)
            elif role in vocabulary.COUNT_COLUMNS and _copies(cell) not in (None, copies):
                self.listed.fault("two columns give counts, and they differ; remove one", line)
            elif keyword(cell) in _BOARDS:
                advice = "head it Board to leave such cards out, or remove it"
                self.listed.fault(f"'{cell}' stands in a column that is not read; {advice}", line)
        outside, groups = read_categories(categories) if categories else (None, [])
        return outside if outside and zone == MAIN else zone, groups

    def _board(self, line: int, cell: str) -> str:
        if header := known_header(cell, True, {}):
            return header.zone or MAIN
        if keyword(cell) not in vocabulary.OTHER_PILES:
            advice = "write Main or Sideboard, or head the column Category if it holds groups"
            self.listed.fault(f"'{cell}' is no known board; {advice}", line)
        return cell.lower()


def workbook_as_text(content: bytes, source: str, most_rows: int, notes: list[Note]) -> str:
    """The sheet that holds the deck, as if its cells were pasted, and any named as a zone."""
    sheets = {name: _pasted(rows) for name, rows in workbook_sheets(content, source, most_rows)}
    filled = {name: text for name, text in sheets.items() if text.strip()}
    aside = [name for name in filled if keyword(name) in {*vocabulary.CATEGORY_ZONES, *_BOARDS}]
    others = [name for name in filled if name not in aside]
    decks = [name for name in others if vocabulary.ZONES.get(keyword(name)) == MAIN]
    decks = decks or [name for name in others if _holds_cards(filled[name])] or others
    if decks[1:]:
        problem = f"the sheets '{decks[0]}' and '{decks[1]}' may each hold the deck"
        raise InputError(f"{source}: {problem}; name the one to read Deck")
    if unread := ", ".join(f"'{name}'" for name in others if name not in decks):
        notes.append(Note(f"{source}: the sheet '{decks[0]}' is read, and not {unread}"))
    return "".join([*(filled[name] for name in decks), *(f"{n}\n{filled[n]}" for n in aside)])


def _holds_cards(sheet: str) -> bool:
    return bool(_find_columns(sheet) or re.search(r"(?m)^\t*\d+x?\s\D", sheet))


def _pasted(rows: list[list[str]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in rows:
        if sum(map(bool, row)) > 1:
            writer.writerow(row)
        else:
            text.write("\t".join(row) + "\n")
    return text.getvalue()


FORMAT = ListFormat("table", None, _find_columns, read)
