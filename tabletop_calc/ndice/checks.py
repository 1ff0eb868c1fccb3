"""The chance of each outcome of a check."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import cycle
from typing import Self, TypeVar

from tabletop_calc._frame.keywords import with_defaults
from tabletop_calc._frame.question import Verb
from tabletop_calc._games.ndice import CRITICAL, OUTCOMES, Check, read_checks, read_margin
from tabletop_calc._inputs.errors import Note
from tabletop_calc._inputs.names import choose, split_list
from tabletop_calc._inputs.numbers import Numbers
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.conditions import Condition, conditions_among
from tabletop_calc._results.layout import Layout, by_outcome, varying
from tabletop_calc._results.numbers import Probability, plain
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.ndice.columns import (
    DIFFICULTY,
    DIGITS,
    ODDS,
    OUTCOME,
    SKILL,
    OddsQuestion,
    check_fields,
)
from tabletop_calc.ndice.keywords import Exact, Margins

Figure = TypeVar("Figure")
_TITLE = "NDice: the chance of each outcome"
_MARGINS = {
    "critical_success": "Margin of a critical success",
    "critical_failure": "Margin of a critical failure",
}


@dataclass(frozen=True)
class CheckQuestion(OddsQuestion):
    checks: list[Check]
    critical: Fraction
    outcomes: list[str]

    @classmethod
    def read(cls, skill: Numbers | None, difficulty: Numbers | None, asked: Margins) -> Self:
        given = with_defaults(Exact, asked)
        notes, usual = list[Note](), read_margin(given["critical"], "critical")
        apart = given["critical_success"], given["critical_failure"]
        margins = [
            usual if margin is None else read_margin(margin, name)
            for name, margin in zip(_MARGINS, apart, strict=True)
        ]
        known = {each: [each] for each in OUTCOMES} | {"all": list(OUTCOMES)}
        named = [
            each
            for name in split_list(given["outcome"], "outcome")
            for each in choose(name, known, "outcome", "outcome")
        ]
        shown = [each for each in OUTCOMES if each in named]
        return cls(notes, read_checks(skill, difficulty, margins, notes), usual, shown)

    def keys(self) -> list[Row]:
        return [{**check_fields(c), "outcome": each} for c in self.checks for each in self.outcomes]

    def exact(self, progress: Progress) -> list[Probability]:
        from tabletop_calc._exact.ndice import outcomes

        chances: list[Probability] = []
        for done, check in enumerate(self.checks):
            progress("Integrating", done, len(self.checks))
            chances += outcomes(check)
        return self._shown(chances)

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Tally]:
        from tabletop_calc._montecarlo.ndice import outcomes

        counts = outcomes(self.checks, sampling, progress)
        return [Tally.of(count, sampling.trials) for count in self._shown(counts)]

    def reported(self, verb: Verb) -> Row:
        margins = {name: float(getattr(self.checks[0], name)) for name in _MARGINS}
        return {"critical": float(self.critical), **margins}

    def conditions(self) -> tuple[Condition, ...]:
        usual = dict.fromkeys(_MARGINS, float(CRITICAL))
        return conditions_among(self.reported(Verb.EXACT), _MARGINS, **usual)

    def layout(self, verb: Verb) -> Layout:
        changing = varying(self.keys(), DIFFICULTY, SKILL)
        layout = by_outcome(_TITLE, OUTCOME, (SKILL, DIFFICULTY), changing)
        return replace(layout, columns=(ODDS,) if len(changing) < 2 else (), digits=DIGITS)

    def footnotes(self, verb: Verb) -> list[str]:
        check = self.checks[0]
        margins = f"-{plain(check.critical_success)} and +{plain(check.critical_failure)}"
        return [f"Criticals, at {margins}, are included in success and failure."]

    def _shown(self, figures: Sequence[Figure]) -> list[Figure]:
        pairs = zip(figures, cycle(OUTCOMES))
        return [figure for figure, outcome in pairs if outcome in self.outcomes]
