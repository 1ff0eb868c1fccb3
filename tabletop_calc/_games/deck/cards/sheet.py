"""Card data for any game: a CSV file with a column of names, whose other columns make groups."""

import re

from tabletop_calc._games.deck.cards.facts import CardData, CardFacts, Face, types_in
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.names import keyword
from tabletop_calc._inputs.sheets import sheet_rows

_NAMES = ("name", "cardname", "card", "title")
"""The surest first."""
_TYPES = ("type", "types", "typeline", "cardtype")
_COSTS = ("manacost", "cost")
_MAKES = ("producedmana", "produces")
_TEXTS = ("oracletext", "text")
_NUMBERS = ("power", "toughness", "loyalty")
_PASSCODES = ("passcode", "password", "id")
_YES, _NO = ("x", "y", "yes", "true", "✓"), ("n", "no", "false", "-")
_LONGEST_GROUP = 60


def read_sheet(text: str, source: str) -> CardData:
    rows, data = sheet_rows(text, source), CardData([source])
    start = next(
        (at for at, row in enumerate(rows) if set(map(keyword, row.cells)) & set(_NAMES)), None
    )
    if start is None:
        raise InputError(
            f"{source} is no card data; give Scryfall's or MTGJSON's JSON, a cards.cdb, or a CSV "
            "file with a column that is headed Name"
        )
    headings = rows[start].cells
    # Beside a name, a title is one more trait of the card.
    has_name = set(map(keyword, headings)) & set(_NAMES[:-1])
    names = _NAMES[:-1] if has_name else _NAMES
    for line, cells in (row for row in rows[start:] if row.cells != headings):
        if len(cells) > len(headings):
            problem = "more cells than headings; a name that holds a comma needs quotes"
            raise InputError(f"{source}, line {line}: {problem}")
        row = {heading: cell for heading, cell in zip(headings, cells, strict=False) if cell}
        if not (name := _cell(row, names)):
            raise InputError(f"{source}, line {line}: this row has no name")
        if re.fullmatch("[0-9]{1,10}", passcode := _cell(row, _PASSCODES)):
            data.passcodes[int(passcode)] = name
        traits = [column for column in row.items() if keyword(column[0]) not in names]
        groups = [group for column in traits for group in _groups(*column)]
        if known := data.find(name):
            known.types.extend(group for group in groups if group not in known.types)
        makes = "".join(re.findall(r"[WUBRGC]", _cell(row, _MAKES).upper()))
        numbers = [re.sub(r"[.,]0+$", "", _cell(row, (heading,))) for heading in _NUMBERS]
        face = Face(name, _cell(row, _COSTS), _cell(row, _TYPES), _cell(row, _TEXTS), *numbers)
        data.add(CardFacts(name, list(dict.fromkeys(groups)), [face], makes))
    return data


def _cell(row: dict[str, str], headings: tuple[str, ...]) -> str:
    cells = {keyword(heading): cell for heading, cell in row.items()}
    return next((cells[heading] for heading in headings if heading in cells), "")


def _groups(heading: str, cell: str) -> list[str]:
    if keyword(heading) in (*_TEXTS, *_PASSCODES, *_MAKES) or cell.lower() in _NO:
        return []
    if cell.lower() in _YES:
        return [heading]
    if number := re.fullmatch(r"(-?\d+)(?:[.,]0+)?", cell):
        return [f"{heading} {number[1]}"]
    if keyword(heading) in _COSTS:
        return []
    values = [value.strip() for value in re.split("[;,|]", cell)]
    words = types_in(cell) if keyword(heading) in _TYPES else []
    return [value for value in (*words, *values) if 0 < len(value) <= _LONGEST_GROUP]
