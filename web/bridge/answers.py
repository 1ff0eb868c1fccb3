"""A question's table, ready to be shown. Every figure is written by the library's own formats."""

import json
import shlex
from importlib import import_module
from typing import Any

from bridge.charts import panels_of
from bridge.files import data_from
from bridge.messages import messages_of
from tabletop_calc import Document, Table
from tabletop_calc._inputs.mentions import as_command, as_flag
from tabletop_calc._results.formats.cells import Cell
from tabletop_calc._results.formats.grids import grids_of
from tabletop_calc._results.formats.style import Style
from tabletop_calc._runtime.progress import Progress

_MOST_CELLS = 8_000
_BARE = ("program", "files", "file")
_latest: dict[str, Table] = {}


def answer(request: dict[str, Any], progress: Progress) -> dict[str, Any]:
    table = _table(request, progress)
    style = Style.of(table, fractions=request.get("fractions", False))
    grids, room, is_cut = [], _MOST_CELLS, False
    for grid in grids_of(table, style):
        rows = grid.rows[: room // len(grid.header)]
        room, is_cut = room - len(rows) * len(grid.header), is_cut or len(rows) < len(grid.rows)
        head = {"title": grid.title, "across": grid.across, "header": grid.header}
        figures = list(map(grid.holds_figures, range(len(grid.header))))
        cells = [list(map(_cell, row)) for row in rows]
        grids += (
            [{**head, "labels": grid.labels, "figures": figures, "rows": cells}] if rows else []
        )
    cut = (
        ["This table is too long to be shown whole. Its downloads have every row."]
        if is_cut
        else []
    )
    function = request["function"]
    checked = function.removesuffix("exact") + "compare" if function.endswith("exact") else None
    is_list = function == "deck.check"
    return {
        "title": table.layout.title,
        "grids": grids,
        "panels": [] if is_cut else panels_of(table, style),
        "remarks": [*cut, *table.remarks],
        "messages": messages_of(table.notes, request),
        "command": _command(function, request),
        "check": checked and _command(checked, request),
        "cards": list(table.rows) if is_list else [],
        "scenarios": table.summary["scenarios"] if is_list else [],
    }


def download(request: dict[str, Any], progress: Progress) -> dict[str, Any]:
    return {"text": _table(request, progress).render(request["format"])}


def _table(request: dict[str, Any], progress: Progress) -> Table:
    key = json.dumps([request.get(part) for part in ("function", "keywords", "files", "facts")])
    if key not in _latest:
        game, name = request["function"].split(".")
        function = getattr(import_module(f"tabletop_calc.{game}"), name)
        keywords = dict(request["keywords"])
        keywords |= {k: Document(f["text"], f["name"]) for k, f in request.get("files", {}).items()}
        if request.get("facts"):
            keywords["card_data"] = data_from(request["facts"])
        if "progress" in function.__annotations__:
            keywords["progress"] = progress
        table = function(**keywords)
        _latest.clear()
        _latest[key] = table
    return _latest[key]


def _cell(cell: Cell) -> list[Any]:
    """Its text, its exact value, and its chance if it is one."""
    return [cell.text, cell.detail, cell.number if cell.kind == "chance" else None]


def _command(function: str, request: dict[str, Any]) -> str:
    given = {name: file["name"] for name, file in request.get("files", {}).items()}
    if request.get("facts"):
        given["card_data"] = data_from(request["facts"]).source
    words, bare = as_command(function).split(), []
    for name, value in (given | request["keywords"]).items():
        for each in value if isinstance(value, list) else [value]:
            if name in _BARE:
                bare.append(each)
            else:
                words += [as_flag(name)] if each is True else [as_flag(name), each]
    words += ["--fractions"] if request.get("fractions") else []
    return shlex.join(
        [*words, *(["--"] if any(each.startswith("-") for each in bare) else []), *bare]
    )
