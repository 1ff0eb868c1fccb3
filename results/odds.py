"""From an engine's numbers to the tables of the three verbs: exact, simulate, compare."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from inputs.errors import Note
from inputs.names import counted
from inputs.sampling import Sampling
from results.layout import Layout
from results.table import Table
from results.tally import Tally
from results.values import Chance, Row, as_fraction, plain, points


@dataclass(frozen=True)
class Question:
    """What was asked: the key fields of each row, in the order in which engines answer.

    `trial` is the game's word for one try of a simulation.
    """

    game: str
    settings: Mapping[str, Any]
    keys: Sequence[Row]
    layout: Layout
    trial: str
    notes: tuple[Note, ...] = ()
    remarks: tuple[str, ...] = ()

    def exact(self, chances: Sequence[Chance]) -> Table:
        return self._table("exact", [_exact_fields(chance) for chance in chances], {}, {}, ())

    def simulated(self, tallies: Sequence[Tally], sampling: Sampling) -> Table:
        fields = [estimate_fields(tally) for tally in tallies]
        remark = self._sampling_remark(sampling, fields)
        return self._table("simulate", fields, sampling_settings(sampling), {}, (remark,))

    def compared(
        self,
        chances: Sequence[Chance],
        tallies: Sequence[Tally],
        sampling: Sampling | None,
        alpha: float,
        other_tests: Mapping[str, float] | None = None,
    ) -> Table:
        """Test each cell at alpha over the number of tests, which holds however they correlate.

        `other_tests` are the p-values of further checks that share the verdict, by name.
        """
        from results import statistics

        others = other_tests or {}
        risk = alpha / (len(tallies) + len(others))
        fields = [
            _exact_fields(chance) | estimate_fields(tally) | _check_fields(chance, tally, risk)
            for chance, tally in zip(chances, tallies, strict=True)
        ]
        strays = sum(not row["agrees"] for row in fields)
        failed = [f"{strays:,} of {counted(len(fields), 'cell')}"] if strays else []
        failed += [name for name, p_value in others.items() if p_value < risk]
        weakest = min(tallies, key=lambda tally: tally.independent)
        bias = statistics.detectable_bias(weakest, risk)
        tested = " and ".join([counted(len(fields), "cell"), *others])
        alarm = f"(false alarms: at most {plain(100 * alpha)}% of runs)"
        remarks = (
            *([self._sampling_remark(sampling, fields)] if sampling else []),
            f"A bias of {points(bias)} points in any one cell would be caught 9 times in 10.",
            f"DISAGREE: {' and '.join(failed)} strayed further than chance allows {alarm}."
            if failed
            else f"AGREE: {tested} stayed within what chance allows {alarm}.",
        )
        settings = (sampling_settings(sampling) if sampling else {}) | {"alpha": alpha}
        summary = {"agrees": not failed, "alpha_per_test": risk, "detectable_bias": bias}
        return self._table("compare", fields, settings, summary, remarks)

    def _sampling_remark(self, sampling: Sampling, fields: Sequence[Row]) -> str:
        margin = max(map(margin_of, fields))
        return (
            f"Estimates from {counted(sampling.trials, self.trial)}, seed {sampling.seed}. "
            f"Margin of error (99%): at most ±{points(margin)} points."
        )

    def _table(
        self,
        method: str,
        fields: Sequence[Row],
        settings: Row,
        summary: Row,
        remarks: tuple[str, ...],
    ) -> Table:
        rows = tuple({**key, **more} for key, more in zip(self.keys, fields, strict=True))
        settings, remarks = {**self.settings, **settings}, self.remarks + remarks
        return Table(self.game, method, settings, rows, self.layout, summary, remarks, self.notes)


def sampling_settings(sampling: Sampling) -> dict[str, Any]:
    return {"nb_try": sampling.trials, "seed": sampling.seed}


def estimate_fields(tally: Tally) -> dict[str, Any]:
    from results import statistics  # scipy loads slowly, and exact results do without it.

    low, high = statistics.interval(tally)
    return {
        "hits": None if tally.slack else int(tally.share * tally.trials),
        "trials": tally.trials or None,
        "estimate": float(tally.share),
        "low": low,
        "high": high,
    }


def margin_of(row: Row) -> float:
    """How far an estimate's interval reaches, on its longer side."""
    return float(max(row["high"] - row["estimate"], row["estimate"] - row["low"]))


def _exact_fields(chance: Chance) -> dict[str, Any]:
    return {"exact": None if isinstance(chance, float) else chance, "probability": float(chance)}


def _check_fields(chance: Chance, tally: Tally, risk: float) -> dict[str, Any]:
    from results import statistics

    truth = as_fraction(chance)
    p_value = statistics.p_value(tally, truth)
    # The cell agrees just when the truth is in this interval, so it bounds the difference too.
    low, high = statistics.interval(tally, risk)
    band = (0.0, 0.0) if truth in (0, 1) else (float(tally.share) - high, float(tally.share) - low)
    return {
        "difference": float(tally.share - truth),
        "band_low": band[0],
        "band_high": band[1],
        "p_value": p_value,
        "agrees": p_value >= risk,
    }
