"""What a table of odds says about the deck: its likeliest scenarios, and its best mixes."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from tabletop_calc._results.layout import CHANCE, ESTIMATE, Chart, Column, Layout, grouped, identity
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Gain, Record
from tabletop_calc.deck.columns import FILE, SCENARIO, mix_columns

_OTHERS_AS_IN_BEST = "the others as in the best mix"


def sorted_by_chance(table: Table) -> Table:
    """Within each file, the likeliest scenario first, by its mean over hand sizes and mixes."""
    records = []
    for of_file in grouped(table.records, FILE):
        scenarios = grouped(of_file, SCENARIO)
        scenarios.sort(key=lambda group: -sum(map(_chance, group)))
        rank = {group[0]["scenario"]: place for place, group in enumerate(scenarios)}
        mixes = {mix: place for place, mix in enumerate(dict.fromkeys(map(_copies, of_file)))}
        records += sorted(of_file, key=lambda r: (mixes[_copies(r)], rank[r["scenario"]]))
    return replace(table, records=tuple(records))


def with_tuning(
    table: Table, varied: Sequence[str], avoided: Collection[tuple[object, str]]
) -> Table:
    """Add `best` and `gain` to each row, and show each best mix and the steps around it.

    `avoided` holds the file and the name of each scenario that is best where it is least likely.
    """
    blocks = table.layout.blocks
    records = [dict(record) for record in table.records]
    bests: list[Record] = []
    steps: list[Record] = []
    for group in grouped(records, SCENARIO, *blocks):
        sign = -1 if (group[0]["file"], group[0]["scenario"]) in avoided else 1
        # Of mixes that are as good, the one that takes the least room.
        best = max(group, key=lambda record: (sign * _chance(record), -sum(_copies(record))))
        for record in group:
            record.update(best=record is best, gain=dict.fromkeys(record["mix"]))
        for card in best["mix"]:
            steps += _add_gains(group, card, best)
        bests.append(best)
    measure = _measure(records[0])
    others = _OTHERS_AS_IN_BEST if len(varied) > 1 else ""
    best_layout = Layout("Best mix", (SCENARIO,), None, blocks, (*mix_columns(varied), measure))
    title = ", ".join(filter(None, ["What each copy adds", others]))
    down = (SCENARIO, Column("card", "Card"), Column("copies", "Copies"))
    step_layout = Layout(title, down, None, blocks, (measure, Column("adds", "Adds (points)")))
    charts = table.layout.charts or tuple(
        _copies_chart(card, bests, blocks, others) for card in varied
    )
    return replace(
        table,
        records=tuple(records),
        layout=replace(table.layout, charts=charts),
        appendix=(Section(bests, best_layout), Section(steps, step_layout)),
    )


def _add_gains(group: list[dict[str, Any]], card: str, best: Record) -> list[Record]:
    """Set each row's gain over the next smaller count. Returns the steps through the best mix."""
    steps: list[Record] = []
    previous: dict[tuple[int, ...], Record] = {}
    for record in group:
        others = _copies(record, but=card)
        gain = Gain(_chance(record) - _chance(previous[others])) if others in previous else None
        record["gain"][card] = float(gain.number) if gain else None
        previous[others] = record
        if others == _copies(best, but=card):
            steps.append({**record, "card": card, "copies": record["mix"][card], "adds": gain})
    return steps


def _copies_chart(
    card: str, bests: list[Record], blocks: tuple[Column, ...], caption: str
) -> Chart:
    only = partial(_is_on, {_line(best, card, blocks) for best in bests}, card, blocks)
    copies = Column("mix", f"Copies of {card}", entry=card)
    return Chart("curves", copies, SCENARIO, blocks, only=only, caption=caption)


def _is_on(lines: set[object], card: str, blocks: tuple[Column, ...], record: Record) -> bool:
    return card in record["mix"] and _line(record, card, blocks) in lines


def _line(record: Record, card: str, blocks: tuple[Column, ...]) -> object:
    return identity(record, SCENARIO, *blocks), _copies(record, but=card)


def _copies(record: Record, but: str | None = None) -> tuple[int, ...]:
    return tuple(copies for card, copies in record.get("mix", {}).items() if card != but)


def _measure(record: Record) -> Column:
    return CHANCE if CHANCE.field in record else ESTIMATE


def _chance(record: Record) -> Fraction:
    chance: Fraction = _measure(record).value(record).number
    return chance
