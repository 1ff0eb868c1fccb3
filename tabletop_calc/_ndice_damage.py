"""NDice's damage: attack minus defence, both normal, and never below 0."""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Required, TypedDict, Unpack

from games import ndice as rules
from games.ndice import Blow
from inputs.errors import Note
from inputs.numbers import Number, Numbers, Whole
from inputs.sampling import DEFAULT_ALPHA, DEFAULT_TRIALS, read_alpha, read_sampling
from results.layout import Chart, Column, Layout
from results.odds import Question
from results.table import Table
from results.tally import Tally
from results.values import Row, as_fraction, plain
from runtime.progress import Progress, silent
from tabletop_calc._ndice_tables import DIGITS, GAME, ODDS, with_odds

if TYPE_CHECKING:
    from montecarlo.ndice import Blows

_MEASURES = {
    "mean": "Mean",
    "deviation": "Deviation",
    "percentile_5": "5% point",
    "median": "Median",
    "percentile_95": "95% point",
    "raw_mean": "Mean, before the floor at 0",
    "raw_deviation": "Deviation, before the floor at 0",
}
_QUANTILES = {"percentile_5": 0.05, "median": 0.5, "percentile_95": 0.95}


class Settings(TypedDict, total=False):
    attack: Required[Number]
    attack_sigma: Number
    defense: Number
    defense_sigma: Number
    at_least: Numbers


def damage_exact(*, progress: Progress = silent, **settings: Unpack[Settings]) -> Table:
    """The chance of no damage, and of at least each amount. `summary` has the mean and spread.

    The settings are `attack`, `attack_sigma` (0), `defense` (0), `defense_sigma` (0), `at_least`.
    """
    from exact import ndice as closed

    blow, thresholds, question = _ask(**settings)
    measures = {name: float(value) for name, value in closed.spread(blow)._asdict().items()}
    return _finished(question.exact(closed.damage(blow, thresholds)), measures, {"": "Exact"})


def damage_simulate(
    *,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    progress: Progress = silent,
    **settings: Unpack[Settings],
) -> Table:
    """Estimates of all that `damage_exact` gives, from `nb_try` blows."""
    from montecarlo.ndice import damage

    (blow, thresholds, question), sampling = _ask(**settings), read_sampling(nb_try, seed, threads)
    blows = damage(blow, thresholds, sampling, progress)
    table = question.simulated([Tally.of(n, sampling.trials) for n in blows.hits], sampling)
    columns = {"": "Estimate", "_error": "Margin (99%)"}
    return _finished(table, _estimates(blow, blows, sampling.trials, ""), columns)


def damage_compare(
    *,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
    **settings: Unpack[Settings],
) -> Table:
    """Both side by side. The verdict, `summary["agrees"]`, covers the mean too."""
    from exact import ndice as closed
    from montecarlo.ndice import damage
    from results.statistics import mean_p_value

    (blow, thresholds, question), sampling = _ask(**settings), read_sampling(nb_try, seed, threads)
    risk, trials = read_alpha(alpha), sampling.trials
    chances, spread = closed.damage(blow, thresholds), closed.spread(blow)
    blows = damage(blow, thresholds, sampling, progress)
    gap = float(_mean(blow, blows, trials) - spread.mean)
    hurts = trials * float(1 - as_fraction(chances[0]))
    p_value = mean_p_value(gap, spread.deviation, trials, hurts, spread.raw_deviation)
    tallies = [Tally.of(count, trials) for count in blows.hits]
    table = question.compared(chances, tallies, sampling, risk, {"the mean": p_value})
    measures = {
        **{name: float(value) for name, value in spread._asdict().items()},
        **_estimates(blow, blows, trials, "_estimate"),
        "mean_p_value": p_value,
        "mean_agrees": p_value >= table.summary["alpha_per_test"],
    }
    return _finished(
        table, measures, {"": "Exact", "_estimate": "Estimate", "_error": "Margin (99%)"}
    )


def _ask(
    attack: Number,
    attack_sigma: Number = 0,
    defense: Number = 0,
    defense_sigma: Number = 0,
    at_least: Numbers | None = None,
) -> tuple[Blow, list[Fraction], Question]:
    sides = {"attack": attack, "attack_sigma": attack_sigma}
    blow = rules.read_blow(sides | {"defense": defense, "defense_sigma": defense_sigma})
    notes: list[Note] = []
    thresholds = rules.read_thresholds(at_least, blow, notes)
    keys: list[Row] = [{"event": "no-damage", "damage": None}]
    keys += [{"event": "at-least", "damage": float(amount)} for amount in thresholds]
    title = (
        f"NDice: damage of {plain(blow.attack)} ± {plain(blow.attack_sigma)} "
        f"against {plain(blow.defense)} ± {plain(blow.defense_sigma)}"
    )
    chart = Chart("curves", Column("damage", "Damage, at least"), only=_has_amount)
    down = (Column("event", "Damage", show=_event_label),)
    layout = Layout(title, down, columns=(ODDS,), charts=(chart,), digits=DIGITS)
    settings = {name: float(value) for name, value in vars(blow).items()}
    return blow, thresholds, Question(GAME, settings, keys, layout, "blow", tuple(notes))


def _has_amount(row: Row) -> bool:
    return row["damage"] is not None


def _event_label(row: Row) -> str:
    return f"at least {plain(row['damage'])}" if _has_amount(row) else "none"


def _mean(blow: Blow, blows: "Blows", trials: int) -> Fraction:
    return max(blow.lead, Fraction(0)) + Fraction(blows.excess[0]) / trials


def _estimates(blow: Blow, blows: "Blows", trials: int, suffix: str) -> dict[str, Any]:
    """Each measure, and its `_error`: a 99% margin, or None where the trials give none."""
    from results.statistics import deviation_margin, mean_and_deviation, mean_margin, rank_range

    _, deviation = mean_and_deviation(blows.excess[0], blows.excess[1], trials)
    luck, raw_deviation = mean_and_deviation(blows.luck[0], blows.luck[1], trials)
    found = {
        "mean": (float(_mean(blow, blows, trials)), mean_margin(deviation, trials)),
        "raw_mean": (float(blow.lead) + luck, mean_margin(raw_deviation, trials)),
        "deviation": (deviation, deviation_margin(blows.excess, trials)),
        "raw_deviation": (raw_deviation, deviation_margin(blows.luck, trials)),
    }

    def damage_at(rank: float, step: int = 0) -> float:
        cell = min(max(0, int(blows.at_most.searchsorted(rank)) + step), len(blows.grid) - 1)
        return max(0.0, float(blow.lead) + float(blows.grid[cell]))

    for name, share in _QUANTILES.items():
        middle, (low, high) = damage_at(share * trials), rank_range(share, trials)
        margin = max(middle - damage_at(low, -1), damage_at(high) - middle)
        found[name] = middle, margin if low >= 1 and high <= trials else None
    return {
        name + ending: figure
        for name in _MEASURES
        for ending, figure in zip((suffix, "_error"), found[name], strict=True)
    }


def _finished(table: Table, measures: Row, columns: dict[str, str]) -> Table:
    """`columns` gives a heading for each ending of the measures' names."""
    rows = tuple(
        {"measure": label, **{f"value{ending}": measures[name + ending] for ending in columns}}
        for name, label in _MEASURES.items()
    )
    figures = [
        Column(f"value{end}", title, "number", digits=DIGITS) for end, title in columns.items()
    ]
    layout = Layout("Damage", (Column("measure", "Measure"),), columns=tuple(figures))
    appendix = (Table(GAME, "measures", {}, rows, layout),)
    return replace(with_odds(table), summary={**table.summary, **measures}, appendix=appendix)
