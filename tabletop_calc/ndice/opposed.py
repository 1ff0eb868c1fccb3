"""Opposed checks: both roll, and the lower die minus skill wins."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Self, Unpack

from tabletop_calc._frame import verbs
from tabletop_calc._frame.keywords import Comparison, Simulation, Watched, public
from tabletop_calc._frame.question import Verb
from tabletop_calc._games.ndice import MAX_CHECKS, MAX_GAP, Level, read_levels
from tabletop_calc._inputs.errors import LimitError, Note
from tabletop_calc._inputs.numbers import Numbers
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.layout import Layout, by_outcome, varying
from tabletop_calc._results.numbers import Probability
from tabletop_calc._results.table import Table
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.ndice.columns import (
    DIGITS,
    ODDS,
    OUTCOME,
    SKILL,
    VERSUS,
    OddsQuestion,
    level_fields,
)
from tabletop_calc.ndice.keywords import Levels, Versus


@public
def opposed_exact(skill: Levels = 0, versus: Versus = 0, **given: Unpack[Watched]) -> Table:
    """The chance of a `win` and a `loss`, for a `skill` against the skill `versus`.

    Both take numbers, names, lists or "all".

    >>> round(opposed_exact("competent", "amateur").row(outcome="win")["probability"], 3)
    0.63
    """
    return verbs.exact(OpposedQuestion.read(skill, versus), given)


@public
def opposed_simulate(skill: Levels = 0, versus: Versus = 0, **given: Unpack[Simulation]) -> Table:
    """Estimates of the chances of `opposed_exact`, from `nb_try` pairs of rolls.

    >>> table = opposed_simulate(1, 0, nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(OpposedQuestion.read(skill, versus), given)


@public
def opposed_compare(skill: Levels = 0, versus: Versus = 0, **given: Unpack[Comparison]) -> Table:
    """Both side by side. The verdict is `summary["agrees"]`.

    >>> table = opposed_compare(1, 0, nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(OpposedQuestion.read(skill, versus), given)


@dataclass(frozen=True)
class OpposedQuestion(OddsQuestion):
    skills: list[Level]
    others: list[Level]

    @classmethod
    def read(cls, skill: Numbers, versus: Numbers) -> Self:
        notes: list[Note] = []
        rolls = cls(notes, read_levels(skill, "skill", notes), read_levels(versus, "versus", notes))
        if len(rolls.skills) * len(rolls.others) > MAX_CHECKS:
            raise LimitError(f"this is past the limit of {MAX_CHECKS:,} checks")
        if max(map(abs, rolls.leads())) > MAX_GAP:
            raise LimitError(f"the skills are more than {MAX_GAP} apart, the limit", "versus")
        return rolls

    def leads(self) -> list[Fraction]:
        return [own.value - other.value for own, other in product(self.skills, self.others)]

    def keys(self) -> list[Row]:
        cells = product(self.skills, self.others, ("win", "loss"))
        return [
            {**level_fields("skill", own), **level_fields("versus", other), "outcome": outcome}
            for own, other, outcome in cells
        ]

    def exact(self, progress: Progress) -> list[Probability]:
        from tabletop_calc._exact.ndice import opposed

        return [chance for lead in self.leads() for chance in opposed(lead)]

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Tally]:
        from tabletop_calc._montecarlo.ndice import opposed

        return [Tally.of(n, sampling.trials) for n in opposed(self.leads(), sampling, progress)]

    def reported(self, verb: Verb) -> Row:
        return {}

    def layout(self, verb: Verb) -> Layout:
        changing = varying(self.keys(), SKILL, VERSUS)
        layout = by_outcome("NDice: an opposed check", OUTCOME, (SKILL, VERSUS), changing)
        return replace(layout, columns=() if changing else (ODDS,), digits=DIGITS)

    def footnotes(self, verb: Verb) -> list[str]:
        return ["Both roll, and the lower die minus skill wins. The outcome is the first player's."]
