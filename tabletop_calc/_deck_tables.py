"""The shape of a deck's table of odds, and what it says about tuning."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from games.deck.study import Study
from results.formats.grids import MEASURES, chance_of
from results.layout import Chart, Column, Layout, grouped
from results.table import Table
from results.values import Row, as_fraction

GAME = "deck"
FILE = Column("file", "File")
SCENARIO = Column("scenario", "Scenario")
CARDS = Column("cards", "Cards")
_TITLE = "Deck: the chance of each scenario"
_OTHERS_AS_IN_BEST = "the others as in the best mix"


def keys_of(study: Study, sizes: Sequence[int]) -> list[Row]:
    return [
        {"file": study.file, "scenario": scenario.name, "cards": size}
        | ({"mix": mix} if mix else {})
        for mix in study.mixes()
        for scenario in study.shown
        for size in sizes
    ]


def layout_for(varied: Sequence[str], sizes: Sequence[int]) -> Layout:
    if varied:
        down = tuple(Column(f"mix.{card}", card) for card in varied)
        return Layout(_TITLE, down, SCENARIO, (FILE, CARDS))
    curves = Chart("curves", Column("cards", "Cards in the hand"), SCENARIO, (FILE,))
    chart = curves if len(sizes) > 1 else Chart("bars", SCENARIO, panels=(FILE, CARDS))
    return Layout(_TITLE, (SCENARIO,), CARDS, (FILE,), charts=(chart,))


def sorted_by_chance(table: Table) -> Table:
    """Within each file, the likeliest scenario first, by its mean over hand sizes and mixes."""
    rows = []
    for of_file in grouped(table.rows, FILE):
        scenarios = grouped(of_file, SCENARIO)
        scenarios.sort(key=lambda group: -sum(map(_chance, group)))
        rank = {group[0]["scenario"]: place for place, group in enumerate(scenarios)}
        mixes = {tuple(row.get("mix", {}).values()): None for row in of_file}
        turn = {mix: place for place, mix in enumerate(mixes)}
        rows += sorted(
            of_file, key=lambda r: (turn[tuple(r.get("mix", {}).values())], rank[r["scenario"]])
        )
    return replace(table, rows=tuple(rows))


def with_tuning(table: Table, varied: Sequence[str]) -> Table:
    """Add `best` and `gain` to each row, and show each best mix and the steps around it."""
    rows: list[dict[str, Any]] = [dict(row) for row in table.rows]
    bests: list[Row] = []
    steps: list[Row] = []
    for group in grouped(rows, FILE, SCENARIO, CARDS):
        # Of mixes that are as good, the one that takes the least room.
        best = max(group, key=lambda row: (_chance(row), -sum(row["mix"].values())))
        for row in group:
            row.update(best=row is best, gain=dict.fromkeys(row["mix"]))
        for card in best["mix"]:
            steps += _add_gains(group, card, best)
        bests.append(best)
    measure = _measure(table.rows[0])
    mix_columns = tuple(Column(f"mix.{card}", card) for card in varied)
    best_layout = Layout("Best mix", (SCENARIO,), None, (FILE, CARDS), (*mix_columns, measure))
    down = (SCENARIO, Column("card", "Card"), Column("copies", "Copies"))
    adds = Column("adds", "Adds (points)", "points")
    others = _OTHERS_AS_IN_BEST if len(varied) > 1 else ""
    title = ", ".join(filter(None, ["What each copy adds", others]))
    step_layout = Layout(title, down, None, (FILE, CARDS), (measure, adds))
    appendix = (
        Table(GAME, "best", {}, tuple(bests), best_layout),
        Table(GAME, "steps", {}, tuple(steps), step_layout),
    )
    charts = tuple(_copies_chart(card, bests, others) for card in varied)
    layout = replace(table.layout, charts=charts)
    return replace(table, rows=tuple(rows), layout=layout, appendix=appendix)


def _add_gains(group: list[dict[str, Any]], card: str, best: Row) -> list[Row]:
    """Set each row's gain over the next smaller count. Returns the steps through the best mix."""
    steps: list[Row] = []
    previous: dict[tuple[int, ...], Row] = {}
    for row in group:
        others = _others(row, card)
        gain = _chance(row) - _chance(previous[others]) if others in previous else None
        row["gain"][card] = None if gain is None else float(gain)
        previous[others] = row
        if others == _others(best, card):
            steps.append({**row, "card": card, "copies": row["mix"][card], "adds": gain})
    return steps


def _copies_chart(card: str, bests: list[Row], caption: str) -> Chart:
    lines = {_line(best, card) for best in bests}
    copies = Column(f"mix.{card}", f"Copies of {card}")
    only = partial(_is_on, lines, card)
    return Chart("curves", copies, SCENARIO, (FILE, CARDS), only=only, caption=caption)


def _is_on(lines: set[tuple[object, ...]], card: str, row: Row) -> bool:
    return _line(row, card) in lines


def _line(row: Row, card: str) -> tuple[object, ...]:
    return row["file"], row["scenario"], row["cards"], _others(row, card)


def _others(row: Row, card: str) -> tuple[int, ...]:
    return tuple(copies for other, copies in row["mix"].items() if other != card)


def _measure(row: Row) -> Column:
    return MEASURES["exact" if "exact" in row else "simulate"][0]


def _chance(row: Row) -> Fraction:
    return as_fraction(chance_of(row, _measure(row)))
