"""What a table of varied cards says: its best mixes, and what each copy adds."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tabletop_calc._results.layout import ESTIMATE, Chart, Column, Layout, grouped, identity
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Change, Gain, Record
from tabletop_calc.deck.columns import SCENARIO, mix_columns
from tabletop_calc.deck.rows import chance_in, copies_in, measure_of

_OTHERS_AS_IN_BEST = "the others as in the best mix"
_ADDS = Column("adds", "Adds (points)")


def with_gains(
    table: Table, varied: Sequence[str], avoided: Collection[tuple[object, str]], panel: Column
) -> Table:
    """Add `best` and `gain` to each row, and show each best mix and the steps around it."""
    blocks, measure = table.layout.blocks, measure_of(table.records[0])
    records = [dict(record) for record in table.records]
    bests: list[Record] = []
    steps: list[Record] = []
    for group in grouped(records, SCENARIO, *blocks):
        sign = -1 if (group[0]["file"], group[0]["scenario"]) in avoided else 1
        # Of mixes that are as good, the one that takes the least room.
        best = max(
            filter(measure.value, group),
            key=lambda record: (sign * chance_in(record), -sum(copies_in(record))),
            default=None,
        )
        for record in group:
            record.update(best=record is best, gain=dict.fromkeys(record["mix"]))
        if best is None:
            continue
        for card in best["mix"]:
            steps += _add_gains(group, card, best)
        bests.append(best)
    others = _OTHERS_AS_IN_BEST if len(varied) > 1 else ""
    best_layout = Layout("Best mix", (SCENARIO,), None, blocks, (*mix_columns(varied), measure))
    title = ", ".join(filter(None, ["What each copy adds", others]))
    down = (SCENARIO, Column("card", "Card"), Column("copies", "Copies"))
    step_layout = Layout(title, down, None, blocks, (measure, _ADDS))
    if len(varied) == 1:  # The table itself has these chances.
        step_layout = Layout(title + ", in points", mix_columns(varied), SCENARIO, blocks, (_ADDS,))
        steps = [step for step in steps if step["adds"]]
    panels = (panel, *blocks[1:])
    charts = table.layout.charts or tuple(_copies_chart(c, bests, panels, others) for c in varied)
    if len(varied) == 2 and not table.layout.charts:
        x, y = map(_copies_column, varied)
        charts = (
            Chart("heat", x, y, (*panels, SCENARIO), only=partial(_has, varied), best=_is_best),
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
        others = copies_in(record, but=card)
        gain = _gain(previous[others], record) if others in previous else None
        record["gain"][card] = float(gain.number) if gain else None
        previous[others] = record
        if others == copies_in(best, but=card):
            steps.append({**record, "card": card, "copies": record["mix"][card], "adds": gain})
    return steps


def _gain(before: Record, after: Record) -> Gain | None:
    if not all(map(measure_of(after).value, (before, after))):
        return None
    if after.get("play") == "learned" and measure_of(after) is ESTIMATE:
        return Change.between(ESTIMATE.value(before), ESTIMATE.value(after))
    return Gain(chance_in(after) - chance_in(before))


def _copies_chart(
    card: str, bests: list[Record], blocks: tuple[Column, ...], caption: str
) -> Chart:
    only = partial(_is_on, {_line(best, card, blocks) for best in bests}, card, blocks)
    copies = _copies_column(card)
    return Chart("curves", copies, SCENARIO, blocks, only=only, caption=caption, best=_is_best)


def _copies_column(card: str) -> Column:
    return Column("mix", f"Copies of {card}", entry=card)


def _is_best(record: Record) -> bool:
    return bool(record["best"])


def _has(cards: Sequence[str], record: Record) -> bool:
    return all(card in record["mix"] for card in cards)


def _is_on(lines: set[object], card: str, blocks: tuple[Column, ...], record: Record) -> bool:
    return card in record["mix"] and _line(record, card, blocks) in lines


def _line(record: Record, card: str, blocks: tuple[Column, ...]) -> object:
    return identity(record, SCENARIO, *blocks), copies_in(record, but=card)
