"""The rows of a table of odds: put in order, and set against the first deck's."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from tabletop_calc._results.layout import CHANCE, DIFFERENCE, ESTIMATE, Column, grouped
from tabletop_calc._results.numbers import points
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Change, Gain, Record
from tabletop_calc.deck.columns import DECK, FILE, SCENARIO
from tabletop_calc.deck.settings.play import HowPlayed

_CHANGE = Column("change", "Change (points)")


def sorted_by_chance(table: Table) -> Table:
    """Within each file, the likeliest scenario first, by its mean over hand sizes and mixes."""
    records = []
    for of_file in grouped(table.records, FILE):
        scenarios = grouped(of_file, SCENARIO)
        scenarios.sort(key=lambda group: -sum(map(chance_in, group)))
        rank = {group[0]["scenario"]: place for place, group in enumerate(scenarios)}
        mixes = {mix: place for place, mix in enumerate(dict.fromkeys(map(copies_in, of_file)))}
        for of_deck in grouped(of_file, DECK):
            records += sorted(of_deck, key=lambda r: (mixes[copies_in(r)], rank[r["scenario"]]))
    return replace(table, records=tuple(records))


def with_players(table: Table, ways: Sequence[HowPlayed]) -> Table:
    """Say in each row how it was played, and how far a learned player is from best play."""
    records = [
        {**record, **({"play": how.play} if table.method == "exact" else how.fields())}
        for record, how in zip(table.records, ways, strict=True)
    ]
    shortfalls, failing = [], "beating it"
    for record in filter(DIFFERENCE.value, records):
        leaning, gap = ESTIMATE.value(record).tally.leaning, DIFFERENCE.value(record).number
        if leaning in ("below", "above"):
            shortfalls.append(-gap if leaning == "below" else gap)
            record["shortfall"] = Gain(shortfalls[-1])
        elif leaning:
            record["shortfall"] = None
            failing = "being over a point from it" if leaning == "near" else failing
    is_judged = table.verdict and any(how.play == "learned" for how in ways)
    worst = (
        f" At worst it is {points(float(max(0, *shortfalls)))} points short." if shortfalls else ""
    )
    remark = f"Exact figures are best play's. The learned player fails only by {failing}.{worst}"
    footnotes = (*table.footnotes, remark) if is_judged else table.footnotes
    return replace(table, records=tuple(records), footnotes=footnotes)


def with_changes(table: Table, deck: Column) -> Table:
    """Add to each row its `change` against the first deck, and show those."""
    layout, records = table.layout, [dict(record) for record in table.records]
    measure, name = measure_of(records[0]), deck.label(records[0])
    # A second list may spell a varied card in its own way, so mixes go by their numbers.
    others = [key for key in layout.keys if key is not deck and key.field != "mix"]
    for first, *rest in grouped(
        records, *others, Column("mix", "", show=lambda r: str(copies_in(r)))
    ):
        for record in (first, *rest):
            if record is not first and measure.value(first) and measure.value(record):
                record["change"] = Change.between(measure.value(first), measure.value(record))
            else:
                record |= dict.fromkeys(("change", "change_exact", "change_error"))
    shown = replace(layout, title=f"Against {name}", measures=(), columns=(_CHANGE,), charts=())
    section = Section([record for record in records if record["change"]], shown)
    return replace(table, records=tuple(records), appendix=(*table.appendix, section))


def copies_in(record: Record, but: str | None = None) -> tuple[int, ...]:
    return tuple(copies for card, copies in record.get("mix", {}).items() if card != but)


def measure_of(record: Record) -> Column:
    return CHANCE if CHANCE.field in record else ESTIMATE


def chance_in(record: Record) -> Fraction:
    """A row without a figure counts as 0."""
    figure = measure_of(record).value(record)
    return Fraction(figure.number if figure else 0)
