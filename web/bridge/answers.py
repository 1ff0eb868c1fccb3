"""A question's table, ready to be shown. Every figure is written by the library's own formats."""

import json
import shlex
from dataclasses import replace
from importlib import import_module
from typing import Any

from bridge.arguments import arguments_of
from bridge.charts import panels_of
from bridge.files import data_from
from bridge.messages import in_site_words, messages_of
from tabletop_calc import Table
from tabletop_calc._inputs.mentions import as_command, as_flag
from tabletop_calc._results.conditions import statement
from tabletop_calc._results.formats.cells import Cell
from tabletop_calc._results.formats.grids import Grid, grids_of, printed_columns
from tabletop_calc._results.formats.style import Style
from tabletop_calc._results.formats.tiles import svg_of
from tabletop_calc._results.poster import Poster
from tabletop_calc._runtime.progress import Progress

_MOST_CELLS, _MOST_ROWS_WRITTEN_AHEAD = 8_000, 2_000
_BARE = ("program", "files", "file")
_latest: dict[str, Table] = {}


def answer(request: dict[str, Any], progress: Progress) -> dict[str, Any]:
    return shown(table_of(request, progress), request)


def shown(table: Table, request: dict[str, Any]) -> dict[str, Any]:
    style = Style.of(table, fractions=request.get("fractions", False))
    whole = grids_of(table, style)
    grids = _shortened(whole)
    cut = ["This table is too long to be shown whole. Its downloads have every row."]
    footnotes = tuple(in_site_words(each, request) for each in table.footnotes)
    remarks = replace(table, footnotes=footnotes).remarks
    formats = ("csv", "json") if len(table) <= _MOST_ROWS_WRITTEN_AHEAD else ()
    sentences = tuple(f": {each['rule']}." for each in table.totals.get("rules", []))
    rules = [grid.title for grid in grids if grid.title.endswith(sentences)]
    function = request["function"]
    checked = function.removesuffix("exact") + "compare" if function.endswith("exact") else None
    return {
        "title": table.layout.title,
        "conditions": statement(table.conditions),
        "agrees": table.verdict.agrees if table.verdict else None,
        "rules": rules,
        "grids": [_grid(_without_rule(each, rules)) for each in grids],
        "panels": panels_of(table, style),
        "poster": _poster(table.poster) if table.poster else None,
        "remarks": [*(cut if grids != whole else []), *remarks],
        "messages": messages_of(table.notes, request),
        "downloads": {each: table.render(each) for each in formats},
        "command": _command(function, request),
        "check": checked and _command(checked, request),
        "story": table.summary["story"] if function == "deck.replay" else None,
    }


def _without_rule(grid: Grid, rules: list[str]) -> Grid:
    return replace(grid, title=grid.title.partition(":")[0]) if grid.title in rules else grid


def _poster(poster: Poster) -> dict[str, Any]:
    tiles = [{"title": tile.title, "svg": svg_of(tile)} for tile in poster.tiles]
    return {"tiles": tiles, "whole": svg_of(poster.whole())}


def grids_for(table: Table) -> list[dict[str, Any]]:
    return list(map(_grid, _shortened(grids_of(table, Style.of(table)))))


def download(request: dict[str, Any], progress: Progress) -> dict[str, Any]:
    return {"text": table_of(request, progress).render(request["format"])}


def table_of(request: dict[str, Any], progress: Progress) -> Table:
    key = json.dumps([request.get(part) for part in ("function", "keywords", "files", "facts")])
    if key not in _latest:
        game, name = request["function"].split(".")
        function = getattr(import_module(f"tabletop_calc.{game}"), name)
        keywords = arguments_of(request)
        if "progress" in function.__annotations__:
            keywords["progress"] = progress
        table = function(**keywords)
        _latest.clear()
        _latest[key] = table
    return _latest[key]


def _shortened(grids: list[Grid]) -> list[Grid]:
    """The smallest are served first, and the long ones share the rest, so none hides another."""
    room, rows = _MOST_CELLS, dict[int, list[list[Cell]]]()
    for at, grid in sorted(enumerate(grids), key=lambda each: len(each[1].rows)):
        share = min(room, max(room // (len(grids) - len(rows)), _MOST_CELLS // 8))
        rows[at] = grid.rows[: share // len(grid.header)]
        room -= len(rows[at]) * len(grid.header)
    return [replace(grid, rows=rows[at]) for at, grid in enumerate(grids) if rows[at]]


def _grid(grid: Grid) -> dict[str, Any]:
    return {
        "title": grid.title,
        "across": grid.across,
        "header": grid.header,
        "labels": grid.labels,
        "figures": list(map(grid.holds_figures, range(len(grid.header)))),
        "rows": [list(map(_cell, row)) for row in grid.rows],
        "printed": printed_columns(grid),
    }


def _cell(cell: Cell) -> list[Any]:
    """Its text, its exact value, and its chance if it is one."""
    return [cell.text, cell.detail, cell.number if cell.kind == "chance" else None]


def _command(function: str, request: dict[str, Any]) -> str:
    given = {name: file["name"] for name, file in request.get("files", {}).items()}
    if request.get("facts"):
        given["card_data"] = data_from(request["facts"]).sources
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
