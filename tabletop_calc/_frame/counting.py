"""Distributions over whole numbers, whose rows are known only once they are answered."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import inf, lcm, sqrt
from typing import Any, NamedTuple

from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.drift import Drifts
from tabletop_calc._results.layout import CHANCE, ESTIMATE, Column, Layout, varying
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.tally import Leaning, Tally, excuses
from tabletop_calc._results.values import (
    Amount,
    ApproximateAmount,
    Chance,
    Estimate,
    Mean,
    Record,
    Row,
    SideChance,
    plain_fields,
)
from tabletop_calc._runtime.progress import Progress

Weights = Mapping[int, int]
"""How often each value comes: among all cases, or among the trials that count."""


class ApproximateWeights(dict[int, int]):
    """Computed, but not exactly. Their figures are floats."""


AT_LEAST = Column("at_least", "At least")
AT_MOST = Column("at_most", "At most")


class Subject(NamedTuple):
    """A number whose distribution is asked for. A test is 1 or 0, and only its 1 gets a row.

    Where its values stand for `outcomes`, that gives each one's name, and there is no mean.
    """

    keys: Row
    is_test: bool = False
    outcomes: Callable[[int], str] | None = None

    @property
    def is_number(self) -> bool:
        return not (self.is_test or self.outcomes)


class Counting(ABC):
    """Numbers that the engines answer in one go. Their values go in the rows' `field`."""

    field: str

    @abstractmethod
    def subjects(self) -> Sequence[Subject]: ...

    @abstractmethod
    def exact(self, progress: Progress) -> Sequence[Weights]: ...

    @abstractmethod
    def simulated(self, sampling: Sampling, progress: Progress) -> Sequence[Weights]: ...

    def keys(self) -> list[Row]:
        return [{**subject.keys, self.field: None} for subject in self.subjects()]


def weights_of(chances: Mapping[int, Fraction]) -> Weights:
    cases = lcm(*(chance.denominator for chance in chances.values()))
    return {value: int(chance * cases) for value, chance in chances.items() if chance}


class _Moments(NamedTuple):
    cases: int
    mean: Fraction
    deviation: float
    median: int

    @classmethod
    def of(cls, weights: Weights) -> "_Moments":
        cases, values = sum(weights.values()), sorted(weights)
        mean = Fraction(sum(value * n for value, n in weights.items()), cases)
        squares = Fraction(sum(value * value * n for value, n in weights.items()), cases)
        so_far = zip(values, accumulate(map(weights.__getitem__, values)), strict=True)
        median = next(value for value, n in so_far if 2 * n >= cases)
        return cls(cases, mean, sqrt(squares - mean**2), median)


@dataclass(frozen=True)
class Counted:
    """What either engine, or both, found for one subject."""

    subject: Subject
    exact: Weights | None
    observed: Weights | None
    leaning: Leaning = None
    drifts: Drifts = ()

    def records(self, field: str) -> list[Record]:
        exact, observed, is_test = self.exact or {}, self.observed or {}, self.subject.is_test
        cases, trials = sum(exact.values()), sum(observed.values())
        total, below, records = cases or trials, 0, list[Record]()

        def chance(weight: int) -> Chance | Estimate:
            if isinstance(exact, ApproximateWeights):
                return Chance(weight / cases)
            return Chance(Fraction(weight, cases)) if exact else Estimate(Tally.of(weight, trials))

        for value in [1] if is_test else sorted({*exact, *observed}):
            record: dict[str, Any] = {**self.subject.keys, field: None if is_test else value}
            if self.subject.outcomes:
                record |= {field: None, "outcome": self.subject.outcomes(value)}
            weight = (exact or observed).get(value, 0)
            if exact:
                record[CHANCE.field] = chance(weight)
            if observed:
                record[ESTIMATE.field] = Estimate(Tally.of(observed.get(value, 0), trials))
            if self.subject.is_number:
                record[AT_LEAST.field] = SideChance(chance(total - below))
                record[AT_MOST.field] = SideChance(chance(below + weight))
            below += weight
            records.append(record)
        return records

    def measures(self) -> Record:
        """Mean, deviation and median: exact if counted. `compare` adds a `mean_estimate`."""
        moments = _Moments.of(self.exact or self.observed or {})
        mean = Amount(moments.mean) if self.exact else self._observed_mean()
        if isinstance(self.exact, ApproximateWeights):
            mean = ApproximateAmount(float(moments.mean))
        beside = {"mean_estimate": self._observed_mean()} if self.exact and self.observed else {}
        return {"mean": mean, "deviation": moments.deviation, "median": moments.median, **beside}

    def mean_p_value(self) -> float:
        from tabletop_calc._results.statistics import mean_p_value

        exact = self.exact or {}
        truth, sample = _Moments.of(exact), _Moments.of(self.observed or {})
        if excuses(self.leaning, sample.mean - truth.mean):
            return 1.0
        thirds = sum(float(abs(v - truth.mean)) ** 3 * (n / truth.cases) for v, n in exact.items())
        # By Berry and Esseen, this is how a lopsided number slows the mean on its way to normal.
        skew = thirds / truth.deviation**3 if truth.deviation**3 else inf
        gap, half_range = float(sample.mean - truth.mean), (max(exact) - min(exact)) / 2
        return mean_p_value(
            gap, truth.deviation, sample.cases, sample.cases / skew / skew, half_range
        )

    def _observed_mean(self) -> Mean:
        from tabletop_calc._results.statistics import mean_margin

        trials, mean, deviation, _ = _Moments.of(self.observed or {})
        margin = mean_margin(deviation * sqrt(trials / max(1, trials - 1)), trials)
        return Mean(float(mean), margin).with_learning(self.drifts)


def with_all_measures(table: Table, numbers: Sequence[Counted]) -> Table:
    """`measures` has an entry for each number. A lone number's are at the top level too."""
    measures = [number.measures() for number in numbers]
    records = [{**n.subject.keys, **each} for n, each in zip(numbers, measures, strict=True)]
    totals = {
        **(measures[0] if len(numbers) == 1 else {}),
        "measures": list(map(plain_fields, records)),
    }
    columns = [Column("mean", "Mean", digits=4)]
    if numbers[0].observed:
        estimate = "mean_estimate" if numbers[0].exact else "mean"
        records = [{**record, "margin": record[estimate].margin} for record in records]
        columns = columns if numbers[0].exact else []
        columns.append(Column(estimate, "Estimated mean", digits=4))
        columns.append(Column("margin", "Margin (99%)", digits=4))
    columns += [Column("deviation", "Deviation", digits=4), Column("median", "Median")]
    subjects = [key for key in table.layout.keys if key.field in numbers[0].subject.keys]
    layout = Layout("", varying(records, *subjects), columns=tuple(columns))
    return replace(
        table,
        totals={**table.totals, **totals},
        appendix=(*table.appendix, Section(records, layout)),
    )
