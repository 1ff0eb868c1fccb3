"""The fewest copies that reach a chance."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

from tabletop_calc._frame import verbs
from tabletop_calc._inputs.documents import File
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.numbers import shares
from tabletop_calc._results.layout import CHANCE, Column, Layout, grouped
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Goal, Record
from tabletop_calc.deck.columns import SCENARIO, mix_columns
from tabletop_calc.deck.keywords import Needed
from tabletop_calc.deck.odds import ScenarioQuestion, check_rows
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.settings.inputs import read_file


def fewest_copies(file: File | None, given: Needed) -> Table:
    goals = shares(given["chance"], "chance")
    settings = DeckSettings.read(read_file(file), given).for_exact()
    if not settings.options.vary:
        raise InputError("give the counts to try, such as Starter=0..20", "vary")
    question = ScenarioQuestion(settings)
    check_rows(
        len(goals) * sum(len(study.shown) for study in question.studies) * len(settings.situations)
    )
    table = verbs.exact(question, given)
    blocks = table.layout.blocks
    records = tuple(
        record
        for rows in grouped(table.records, *blocks, SCENARIO)
        for avoid in [(rows[0]["file"], rows[0]["scenario"]) in question.avoided]
        for record in _fewest(rows, goals, avoid, blocks)
    )
    down, columns = (SCENARIO, Column("goal", "Wanted")), (*mix_columns(question.varied), CHANCE)
    is_missed = not all(record["mix"] for record in records)
    missed = ["Where a line is empty, no mix reaches the chance."] if is_missed else []
    return replace(
        table,
        method="needed",
        settings={**table.settings, "chance": float(goals[0]) if len(goals) == 1 else None},
        records=records,
        layout=Layout("Deck: the fewest copies (exact)", down, None, blocks, columns),
        footnotes=(*table.footnotes, *missed),
        appendix=(),
    )


def _fewest(
    rows: Sequence[Record], goals: Sequence[Fraction], avoid: bool, keys: Sequence[Column]
) -> Iterator[Record]:
    def success(row: Record) -> Fraction:
        chance: Fraction = CHANCE.value(row).number
        return 1 - chance if avoid else chance

    rows = sorted(rows, key=lambda row: (sum(row["mix"].values()), -success(row)))
    best_so_far = list(accumulate(map(success, rows), max))
    asked = {key.field: rows[0][key.field] for key in (*keys, SCENARIO)}
    for goal in goals:
        first = bisect_left(best_so_far, goal)
        row = rows[first] if first < len(rows) else None
        found = {"mix": row["mix"], CHANCE.field: CHANCE.value(row)} if row else _NONE
        yield {**asked, "goal": Goal(goal), **found}


_NONE = {"mix": None, "exact": None, "probability": None}
