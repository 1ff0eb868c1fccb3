"""What NDice's tables share."""

from dataclasses import dataclass, replace
from functools import partial

from tabletop_calc._frame.question import Question
from tabletop_calc._games.ndice import Check, Level, read_levels
from tabletop_calc._inputs.errors import Note
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.layout import CHANCE, ESTIMATE, Column
from tabletop_calc._results.numbers import odds, plain
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Record, Row
from tabletop_calc._runtime.progress import Progress

_NEARLY_CERTAIN = 1.005  # It would read "1 in 1.00".


def _level_label(scale: str, record: Record) -> str:
    name = record[f"{scale}_name"]
    return f"{name} ({plain(record[scale])})" if name else plain(record[scale])


def _level_value(scale: str, given: str) -> object:
    level, *others = read_levels(given, scale, [])
    return given if others else float(level.value)


def _both_odds(record: Record) -> str:
    """The system's own odds are coarse, so the plain ones stand beside them."""
    among = record["one_in"]
    if among is None or among < _NEARLY_CERTAIN:
        return str(record["odds"])
    digits = 0 if among >= 100 else 1 if among >= 2 else 2
    return f"{record['odds']} (1 in {among:,.{digits}f})"


def _level_column(scale: str) -> Column:
    show, read = partial(_level_label, scale), partial(_level_value, scale)
    return Column(scale, scale.capitalize(), show=show, read=read)


GAME = "ndice"
DIGITS = 3
SKILL, DIFFICULTY = _level_column("skill"), _level_column("difficulty")
VERSUS = _level_column("versus")
OUTCOME, ODDS = Column("outcome", "Outcome"), Column("odds", "Odds", show=_both_odds)


def level_fields(scale: str, level: Level) -> Row:
    return {scale: float(level.value), f"{scale}_name": level.name}


def check_fields(check: Check) -> Row:
    return {**level_fields("skill", check.skill), **level_fields("difficulty", check.difficulty)}


@dataclass(frozen=True)
class OddsQuestion(Question):
    """Its rows also give their chances as odds. `told` is how its settings were read."""

    told: list[Note]

    game = GAME
    trial = "roll"

    def notes(self) -> list[Note]:
        return self.told

    def finished(self, table: Table, sampling: Sampling | None, progress: Progress) -> Table:
        records = ({**r, "odds": _odds(r), "one_in": _one_in(r)} for r in table.records)
        return replace(table, records=tuple(records))


def _one_in(record: Record) -> float | None:
    chance = (CHANCE.value(record) or ESTIMATE.value(record)).number
    return float(1 / chance) if 1e-15 < chance < 1 - 1e-15 else None


def _odds(record: Record) -> str:
    if chance := CHANCE.value(record):
        return odds(chance.value)
    # No number of trials shows that something never happens.
    share = ESTIMATE.value(record).number
    return ("almost " if share in (0, 1) else "") + odds(share)
