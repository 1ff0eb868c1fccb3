"""NDice's damage: attack minus defence, both normal, and never below 0."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Self

from tabletop_calc._frame.distributions import MEASURE_LABELS, Distribution, Sample
from tabletop_calc._frame.question import Verb
from tabletop_calc._games.ndice import MAX_VALUE, Blow, read_thresholds
from tabletop_calc._inputs.errors import InputError, Note
from tabletop_calc._inputs.numbers import Number, decimal
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.layout import Chart, Column, Layout
from tabletop_calc._results.numbers import as_fraction, plain
from tabletop_calc._results.statistics import (
    deviation_margin,
    mean_and_deviation,
    mean_margin,
    rank_range,
)
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Mean, Record, Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.ndice import keywords as takes
from tabletop_calc.ndice.columns import DIGITS, ODDS, OddsQuestion

if TYPE_CHECKING:
    from tabletop_calc._montecarlo.ndice import Blows

_QUANTILES = {"percentile_5": 0.05, "median": 0.5, "percentile_95": 0.95}


def read_blow(given: takes.Blow) -> Blow:
    if given["attack"] is None:
        raise InputError("give the attack's mean, such as 10", "attack")
    return Blow(
        decimal(given["attack"], "attack", MAX_VALUE),
        _read_sigma(given["attack_sigma"], "attack_sigma"),
        decimal(given["defense"], "defense", MAX_VALUE),
        _read_sigma(given["defense_sigma"], "defense_sigma"),
    )


def _read_sigma(value: Number, setting: str) -> Fraction:
    if (sigma := decimal(value, setting, MAX_VALUE)) < 0:
        raise InputError(f"{value} is negative; a sigma is 0 or more", setting)
    return sigma


@dataclass(frozen=True)
class DamageQuestion(OddsQuestion):
    blow: Blow
    thresholds: list[Fraction]

    trial = "blow"
    measure_labels = MEASURE_LABELS | {
        "raw_mean": "Mean, before the floor at 0",
        "raw_deviation": "Deviation, before the floor at 0",
    }

    @classmethod
    def read(cls, given: takes.DamageExact) -> Self:
        blow, notes = read_blow(given), list[Note]()
        return cls(notes, blow, read_thresholds(given["at_least"], blow, notes))

    def keys(self) -> list[Row]:
        amounts = ({"event": "at-least", "damage": float(n)} for n in self.thresholds)
        return [{"event": "no-damage", "damage": None}, *amounts]

    def exact(self, progress: Progress) -> Distribution:
        from tabletop_calc._exact.ndice import damage, spread

        chances = damage(self.blow, self.thresholds)
        measures = spread(self.blow)._asdict()
        mean, hurts = measures.pop("mean"), float(1 - as_fraction(chances[0]))
        return Distribution(chances, mean, measures, hurts, measures["raw_deviation"])

    def simulated(self, sampling: Sampling, progress: Progress) -> Sample:
        from tabletop_calc._montecarlo.ndice import damage

        blow, trials = self.blow, sampling.trials
        blows = damage(blow, self.thresholds, sampling, progress)
        mean = max(blow.lead, Fraction(0)) + Fraction(blows.excess[0]) / trials
        tallies = [Tally.of(count, trials) for count in blows.hits]
        return Sample(tallies, mean, _measures(blow, blows, mean, trials))

    def reported(self, verb: Verb) -> Row:
        return self.blow.reported()

    def layout(self, verb: Verb) -> Layout:
        title = f"NDice: damage of {self.blow}"
        chart = Chart("curves", Column("damage", "Damage, at least"), only=_has_amount)
        down = (Column("event", "Damage", show=_event_label),)
        return Layout(title, down, columns=(ODDS,), charts=(chart,), digits=DIGITS)


def _has_amount(record: Record) -> bool:
    return record["damage"] is not None


def _event_label(record: Record) -> str:
    return f"at least {plain(record['damage'])}" if _has_amount(record) else "none"


def _measures(blow: Blow, blows: "Blows", mean: Fraction, trials: int) -> dict[str, Mean]:
    def damage_at(rank: float, step: int = 0) -> float:
        cell = min(max(0, int(blows.at_most.searchsorted(rank)) + step), len(blows.grid) - 1)
        return max(0.0, float(blow.lead) + float(blows.grid[cell]))

    def quantile(share: float) -> Mean:
        middle, (low, high) = damage_at(share * trials), rank_range(share, trials)
        margin = max(middle - damage_at(low, -1), damage_at(high) - middle)
        return Mean(middle, margin if low >= 1 and high <= trials else None)

    _, deviation = mean_and_deviation(blows.excess[0], blows.excess[1], trials)
    luck, raw_deviation = mean_and_deviation(blows.luck[0], blows.luck[1], trials)
    return {
        "mean": Mean(float(mean), mean_margin(deviation, trials)),
        "deviation": Mean(deviation, deviation_margin(blows.excess, trials)),
        **{name: quantile(share) for name, share in _QUANTILES.items()},
        "raw_mean": Mean(float(blow.lead) + luck, mean_margin(raw_deviation, trials)),
        "raw_deviation": Mean(raw_deviation, deviation_margin(blows.luck, trials)),
    }
