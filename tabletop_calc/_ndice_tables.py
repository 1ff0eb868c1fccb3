"""What NDice's checks and its damage share."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from results.layout import Column
from results.table import Table
from results.values import Row, odds, plain

GAME = "ndice"
DIGITS = 3
ODDS = Column("odds", "Odds")


def level_column(scale: str) -> Column:
    return Column(scale, scale.capitalize(), show=partial(_level_label, scale))


def _level_label(scale: str, row: Row) -> str:
    name = row[f"{scale}_name"]
    return f"{name} ({plain(row[scale])})" if name else plain(row[scale])


def with_odds(table: Table) -> Table:
    return replace(table, rows=tuple({**row, "odds": _odds(row)} for row in table.rows))


def _odds(row: Row) -> str:
    if "exact" in row:
        return odds(row["exact"])
    # No number of trials shows that something never happens.
    unproven = "almost " if row["hits"] in (0, row["trials"]) else ""
    return unproven + odds(Fraction(row["hits"], row["trials"]))
