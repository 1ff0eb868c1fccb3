"""What a table of odds says about the deck: its best mixes, and what a change gains."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from tabletop_calc._results.layout import CHANCE, ESTIMATE, Chart, Column, Layout, grouped, identity
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Change, Gain, Record
from tabletop_calc.deck.columns import DECK, FILE, SCENARIO, mix_columns

_OTHERS_AS_IN_BEST = "the others as in the best mix"
_ADDS = Column("adds", "Adds (points)")
_CHANGE = Column("change", "Change (points)")


def sorted_by_chance(table: Table) -> Table:
    """Within each file, the likeliest scenario first, by its mean over hand sizes and mixes."""
    records = []
    for of_file in grouped(table.records, FILE):
        scenarios = grouped(of_file, SCENARIO)
        scenarios.sort(key=lambda group: -sum(map(_chance, group)))
        rank = {group[0]["scenario"]: place for place, group in enumerate(scenarios)}
        mixes = {mix: place for place, mix in enumerate(dict.fromkeys(map(_copies, of_file)))}
        for of_deck in grouped(of_file, DECK):
            records += sorted(of_deck, key=lambda r: (mixes[_copies(r)], rank[r["scenario"]]))
    return replace(table, records=tuple(records))


def with_changes(table: Table, deck: Column) -> Table:
    """Add to each row its `change` against the first deck, and show those."""
    layout, records = table.layout, [dict(record) for record in table.records]
    measure, name = measure_of(records[0]), deck.label(records[0])
    # A second list may spell a varied card in its own way, so mixes go by their numbers.
    others = [key for key in layout.keys if key is not deck and key.field != "mix"]
    for first, *rest in grouped(
        records, *others, Column("mix", "", show=lambda r: str(_copies(r)))
    ):
        first["change"] = None
        for record in rest:
            record["change"] = Change.between(measure.value(first), measure.value(record))
        first |= {"change_exact": None, "change_error": None}
    shown = replace(layout, title=f"Against {name}", measures=(), columns=(_CHANGE,), charts=())
    section = Section([record for record in records if record["change"]], shown)
    return replace(table, records=tuple(records), appendix=(*table.appendix, section))


def with_tuning(
    table: Table, varied: Sequence[str], avoided: Collection[tuple[object, str]], panel: Column
) -> Table:
    """Add `best` and `gain` to each row, and show each best mix and the steps around it."""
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
    measure = measure_of(records[0])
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
    return identity(record, SCENARIO, *blocks), _copies(record, but=card)


def _copies(record: Record, but: str | None = None) -> tuple[int, ...]:
    return tuple(copies for card, copies in record.get("mix", {}).items() if card != but)


def measure_of(record: Record) -> Column:
    return CHANCE if CHANCE.field in record else ESTIMATE


def _chance(record: Record) -> Fraction:
    chance: Fraction = measure_of(record).value(record).number
    return chance
