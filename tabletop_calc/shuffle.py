"""How well riffling mixes a deck of any size."""

from collections.abc import Sequence

from exact.shuffle import distances
from games.shuffle import MAX_CARDS, read_riffle, read_shuffles
from inputs.names import counted
from inputs.numbers import Number, Whole, Wholes, whole
from inputs.sampling import DEFAULT_TRIALS, read_sampling
from results.layout import Chart, Column, Layout
from results.odds import sampling_settings
from results.table import Table
from results.values import Row, significant
from runtime.progress import Progress, silent

__all__ = ["measure"]

_SHUFFLES = Column("shuffles", "Shuffles")
_ENTROPY = Column("entropy", "Entropy", "number", digits=3)
_FAIR_ENTROPY = Column("fair_entropy", "Fair", "number", digits=3)
_DISPLACEMENT = Column("displacement", "Displacement", "number", digits=3)
_FAIR_DISPLACEMENT = Column("fair_displacement", "Fair", "number", digits=3)
_DISTANCE = Column("distance", "Distance", "number", digits=3)


def measure(
    cards: Whole = 52,
    shuffles: Wholes = "1..10",
    *,
    riffle: str = "coin",
    cut: Number | None = None,
    cut_spread: Number | None = None,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    progress: Progress = silent,
) -> Table:
    """For each number of `shuffles`: `entropy` and `displacement`, estimated, in nats.

    For "gsr" riffles without a cut, `distance` is the exact distance from a fair shuffle.
    """
    size, looks = whole(cards, "cards", 1, MAX_CARDS), read_shuffles(shuffles)
    habit, sampling = (
        read_riffle(size, riffle, cut, cut_spread),
        read_sampling(nb_try, seed, threads),
    )

    from montecarlo.shuffle import entropy_sums

    *riffled, fair = entropy_sums(size, habit, looks, sampling, progress).tolist()
    has_distance = habit.model == "gsr" and not habit.cut
    exact = distances(size, looks) if has_distance else [None] * len(looks)
    rows = tuple(
        {
            "shuffles": look,
            **_estimates("", sums, sampling.trials),
            **_estimates("fair_", fair, sampling.trials),
            "distance": None if distance is None else float(distance),
            "distance_exact": distance,
        }
        for look, sums, distance in zip(looks, riffled, exact, strict=True)
    )
    margins = [v for row in rows for name, v in row.items() if name.endswith("_error")]
    margin = "unknown" if None in margins else f"at most ±{significant(max(margins))}"
    remarks = (
        "Entropy: of the gaps between neighbours' first places. Displacement: of how far each card "
        "moved in the last shuffle. Both in nats, each beside a fair shuffle's.",
        *(["Distance: total variation from a fair shuffle; exact."] if has_distance else []),
        f"Estimates from {counted(sampling.trials, 'deck')}, seed {sampling.seed}. "
        f"Margin of error (99%): {margin}.",
    )
    settings = {"cards": size, **habit.settings(), **sampling_settings(sampling)}
    layout = _layout(f"Shuffling {counted(size, 'card')} by {habit}", has_distance)
    return Table("shuffle", "shuffle", settings, rows, layout, remarks=remarks)


def _estimates(prefix: str, sums: Sequence[Sequence[float]], trials: int) -> Row:
    from results.statistics import mean_and_deviation, mean_margin

    fields: dict[str, float | None] = {}
    for name, (total, squares) in zip(("entropy", "displacement"), sums, strict=True):
        mean, deviation = mean_and_deviation(total, squares, trials)
        fields |= {prefix + name: mean, f"{prefix}{name}_error": mean_margin(deviation, trials)}
    return fields


def _layout(title: str, has_distance: bool) -> Layout:
    columns = [_ENTROPY, _FAIR_ENTROPY, _DISPLACEMENT, _FAIR_DISPLACEMENT]
    charts = [
        Chart("curves", _SHUFFLES, value=_ENTROPY, baseline=_FAIR_ENTROPY, caption="In nats"),
        Chart(
            "curves", _SHUFFLES, value=_DISPLACEMENT, baseline=_FAIR_DISPLACEMENT, caption="In nats"
        ),
    ]
    if has_distance:
        columns.append(_DISTANCE)
        charts.append(Chart("curves", _SHUFFLES, value=_DISTANCE, caption="From a fair shuffle"))
    return Layout(title, (_SHUFFLES,), columns=tuple(columns), charts=tuple(charts))
