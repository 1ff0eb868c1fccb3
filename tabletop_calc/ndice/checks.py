"""The chance of each outcome of a check."""

from dataclasses import dataclass
from typing import Self

from tabletop_calc._frame.question import Question, Verb
from tabletop_calc._games.ndice import OUTCOMES, Check, read_checks
from tabletop_calc._inputs.errors import Note
from tabletop_calc._inputs.numbers import Number, Numbers
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.layout import Chart, Layout
from tabletop_calc._results.numbers import Probability
from tabletop_calc._results.table import Table
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.ndice.columns import (
    DIFFICULTY,
    DIGITS,
    GAME,
    ODDS,
    OUTCOME,
    SKILL,
    check_fields,
    with_odds,
)


@dataclass(frozen=True)
class CheckSettings:
    checks: list[Check]
    notes: list[Note]

    @classmethod
    def read(cls, skill: Numbers | None, difficulty: Numbers | None, critical: Number) -> Self:
        notes: list[Note] = []
        return cls(read_checks(skill, difficulty, critical, notes), notes)


@dataclass(frozen=True)
class CheckQuestion(Question):
    settings: CheckSettings
    game = GAME
    trial = "roll"

    def keys(self) -> list[Row]:
        checks = self.settings.checks
        return [{**check_fields(check), "outcome": each} for check in checks for each in OUTCOMES]

    def exact(self, progress: Progress) -> list[Probability]:
        from tabletop_calc._exact.ndice import outcomes

        chances: list[Probability] = []
        for done, check in enumerate(self.settings.checks):
            progress("Integrating", done, len(self.settings.checks))
            chances += outcomes(check)
        return chances

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Tally]:
        from tabletop_calc._montecarlo.ndice import outcomes

        counts = outcomes(self.settings.checks, sampling, progress)
        return [Tally.of(count, sampling.trials) for count in counts]

    def reported(self, verb: Verb) -> Row:
        return {"critical": float(self.settings.checks[0].critical)}

    def layout(self, verb: Verb) -> Layout:
        """Whatever varies goes down the side."""
        title = "NDice: the chance of each outcome"
        first, last = self.settings.checks[0], self.settings.checks[-1]
        if first == last:
            blocks = (SKILL, DIFFICULTY)
            bars = Chart("bars", OUTCOME, panels=blocks)
            return Layout(title, (OUTCOME,), None, blocks, (ODDS,), charts=(bars,), digits=DIGITS)
        if first.skill != last.skill and first.difficulty != last.difficulty:
            heat = Chart("heat", SKILL, DIFFICULTY, (OUTCOME,))
            return Layout(title, (DIFFICULTY,), SKILL, (OUTCOME,), charts=(heat,), digits=DIGITS)
        down, fixed = (SKILL, DIFFICULTY) if first.skill != last.skill else (DIFFICULTY, SKILL)
        curves = Chart("curves", down, OUTCOME, (fixed,))
        return Layout(title, (down,), OUTCOME, (fixed,), (ODDS,), charts=(curves,), digits=DIGITS)

    def notes(self) -> list[Note]:
        return self.settings.notes

    def finished(self, table: Table, sampling: Sampling | None, progress: Progress) -> Table:
        return with_odds(table)
