"""The kinds of figure that a result holds. Formats ask the type; public rows get its `fields`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import hypot, inf, sqrt
from typing import Any, Self

from tabletop_calc._results.drift import Drifts, drifts_between, learning_margin
from tabletop_calc._results.numbers import Probability, as_fraction
from tabletop_calc._results.tally import Tally, excuses

Z_99 = 2.5758293035489
_PLENTY = 10_000
FEWEST_FOR_A_MARGIN = 100

Row = Mapping[str, Any]
"""Plain fields, as users get them."""

Record = Mapping[str, Any]
"""A row whose figures are still values of the types below."""


@dataclass(frozen=True, slots=True)
class Chance:
    """A chance that was computed: exactly, unless it is a float."""

    value: Probability

    @property
    def number(self) -> Fraction:
        return as_fraction(self.value)

    @property
    def exact(self) -> Probability | None:
        return None if isinstance(self.value, float) else self.value

    def fields(self, name: str) -> Row:
        return {"exact": self.exact, "probability": float(self.value)}


@dataclass(frozen=True)
class Estimate:
    """A chance that was observed. Its 99% interval waits until it is asked for."""

    tally: Tally

    @cached_property
    def interval(self) -> tuple[float, float]:
        from tabletop_calc._results import statistics  # Exact results are spared its loading.

        return statistics.interval(_with_learning(self.tally))

    @property
    def low(self) -> float:
        return self.interval[0]

    @property
    def high(self) -> float:
        return self.interval[1]

    @property
    def number(self) -> Fraction:
        return self.tally.share

    @property
    def margin(self) -> float:
        """How far the interval reaches, on its longer side."""
        return max(self.high - float(self.number), float(self.number) - self.low)

    def fields(self, name: str) -> Row:
        tally = self.tally
        return {
            "hits": None if tally.slack else int(tally.share * tally.trials),
            "trials": tally.trials or None,
            "estimate": float(tally.share),
            "low": self.low,
            "high": self.high,
        }


@dataclass(frozen=True, slots=True)
class NoEstimate:
    """Its `text` stands in the place of a figure that would mislead. `advice` says what to try."""

    text: str
    advice: str

    def __bool__(self) -> bool:
        return False

    def __str__(self) -> str:
        return self.text

    def fields(self, name: str) -> Row:
        return dict.fromkeys(("hits", "trials", "estimate", "low", "high")) | {"remark": self.text}


@dataclass(frozen=True, slots=True)
class Difference:
    """An estimate minus the truth. `band` holds the differences that chance allows."""

    number: Fraction
    band: tuple[float, float]
    p_value: float
    agrees: bool

    @classmethod
    def between(cls, tally: Tally, truth: Fraction, risk: float) -> Self:
        from tabletop_calc._results import statistics

        p_value, share = statistics.p_value(tally, truth), float(tally.share)
        # The cell agrees just when the truth is in this interval, so it bounds the difference too.
        low, high = statistics.interval(tally, risk)
        band = (0.0, 0.0) if truth in (0, 1) else (share - high, share - low)
        if excuses(tally.leaning, tally.share - truth):
            p_value, gap = 1.0, float(tally.share - truth)
            band = min(band[0], gap), max(band[1], gap)
        return cls(tally.share - truth, band, p_value, p_value >= risk)

    def fields(self, name: str) -> Row:
        return {
            "difference": float(self.number),
            "band_low": self.band[0],
            "band_high": self.band[1],
            "p_value": self.p_value,
            "agrees": self.agrees,
        }


@dataclass(frozen=True, slots=True)
class SideChance:
    """A further chance beside the row's own, in fields named after it."""

    chance: Chance | Estimate

    @property
    def number(self) -> Fraction:
        return self.chance.number

    def fields(self, name: str) -> Row:
        chance = self.chance
        exact, margin = (chance.exact, 0.0) if isinstance(chance, Chance) else (None, chance.margin)
        return {name: float(self.number), f"{name}_exact": exact, f"{name}_error": margin}


@dataclass(frozen=True, slots=True)
class Share(SideChance):
    """An observed chance in a result that has estimates alone, and so marks none of them."""

    chance: Estimate

    def fields(self, name: str) -> Row:
        return {name: float(self.number), f"{name}_error": self.chance.margin}


@dataclass(frozen=True, slots=True)
class Gain:
    """One chance minus another. It is shown in percentage points."""

    number: Fraction

    def fields(self, name: str) -> Row:
        return {name: float(self.number)}


@dataclass(frozen=True, slots=True)
class Change(Gain):
    """A gain that says how well it is known. Of two estimates, the margins add up.

    Where both come from the same deals, only the deals that they differ in add to the margin.
    """

    is_exact: bool
    margin: float

    @classmethod
    def between(cls, old: Chance | Estimate, new: Chance | Estimate) -> Self:
        margin = sum(each.margin for each in (old, new) if isinstance(each, Estimate))
        if isinstance(old, Estimate) and isinstance(new, Estimate):
            margin = min(margin, _paired_margin(old.tally, new.tally))
        is_exact = all(isinstance(getattr(each, "value", None), Fraction) for each in (old, new))
        return cls(new.number - old.number, is_exact, float(margin))

    def fields(self, name: str) -> Row:
        exact = self.number if self.is_exact else None
        return {name: float(self.number), f"{name}_exact": exact, f"{name}_error": self.margin}


@dataclass(frozen=True, slots=True)
class Goal:
    """The chance that a row was asked to reach."""

    number: Fraction

    def fields(self, name: str) -> Row:
        return {"chance": float(self.number)}


@dataclass(frozen=True, slots=True)
class Amount:
    """A number that is no chance: exact, unless it is a float."""

    number: Fraction | float

    def fields(self, name: str) -> Row:
        exact = self.number if isinstance(self.number, Fraction) else None
        return {name: float(self.number), f"{name}_exact": exact}


class ApproximateAmount(Amount):
    """A float that is marked as one, as a chance is."""


@dataclass(frozen=True, slots=True)
class Mean:
    """A number that trials estimate, with its 99% margin. Too few trials give none."""

    number: float
    margin: float | None

    @classmethod
    def of(cls, total: int, squares: int, trials: int) -> Self:
        """From the sums of whole numbers and of their squares."""
        if trials < FEWEST_FOR_A_MARGIN:
            return cls(total / trials, None)
        variance = (squares * trials - total * total) / (trials * (trials - 1))
        return cls(total / trials, Z_99 * sqrt(variance / trials))

    def with_learning(self, drifts: Drifts) -> Self:
        if self.margin is None:
            return self
        return replace(self, margin=hypot(self.margin, learning_margin(drifts)))

    def fields(self, name: str) -> Row:
        return {name: self.number, f"{name}_error": self.margin}


Value = Chance | Estimate | Difference | SideChance | Gain | Goal | Amount | Mean


@dataclass(frozen=True)
class Verdict:
    """Whether the two engines agree, and how hard that was tested."""

    agrees: bool
    alpha_per_test: float
    detectable_bias: float
    sentence: str

    def fields(self) -> Row:
        return {name: value for name, value in vars(self).items() if name != "sentence"}


def _paired_margin(one: Tally, other: Tally) -> float:
    """A few more differences are counted, which keeps it safe where there are next to none."""
    if one.outcomes is None or other.outcomes is None:
        return inf
    differing = (one.outcomes ^ other.outcomes).bit_count() + Z_99**2
    spread = sqrt(differing - one.trials * float(one.share - other.share) ** 2) / one.trials
    drifts = drifts_between(one.drifts, other.drifts, one.root is other.root)
    return hypot(Z_99 * spread, learning_margin(drifts))


def _with_learning(tally: Tally) -> Tally:
    """As fewer trials, whose margin holds that of the learning too. A test against the exact value
    does not take this, since no luck in learning lets a player beat best play."""
    if not (margin := learning_margin(tally.drifts)):
        return tally
    variance = max(float(tally.share * (1 - tally.share)), min(margin, 0.25))
    return replace(tally, independent=1 / (1 / tally.independent + (margin / Z_99) ** 2 / variance))


def widest_margin(estimates: Sequence[Estimate]) -> float:
    """With many hits and misses, a normal curve gives it to three figures, and is far quicker."""
    tallies = [estimate.tally for estimate in estimates]
    widest = max(tallies, key=lambda tally: tally.share * (1 - tally.share))
    trials, share = widest.independent, float(widest.share)
    if (
        any(each.independent != trials or each.slack or each.drifts for each in tallies)
        or trials * share * (1 - share) < _PLENTY
    ):
        return max(estimate.margin for estimate in estimates)
    lopsided = abs(1 - 2 * share) * (2 * Z_99**2 + 1) / 6
    return Z_99 * sqrt(share * (1 - share) / trials) + (0.5 + lopsided) / trials


def plain_fields(record: Record) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in record.items():
        if isinstance(value, Value | NoEstimate):
            fields.update(value.fields(name))
        else:
            fields[name] = value
    return fields


def share_fields(record: Record) -> set[str]:
    """The plain fields that are parts of a whole, and read best as percentages."""
    return {
        field
        for name, value in record.items()
        if isinstance(value, Chance | Estimate | Difference | SideChance | Gain | Goal)
        for field, figure in value.fields(name).items()
        if isinstance(figure, float) and figure is not getattr(value, "p_value", None)
    }
