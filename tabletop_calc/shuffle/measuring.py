"""The entropy of a riffled deck, beside a fair shuffle's."""

from collections.abc import Sequence
from typing import Annotated, Unpack

from tabletop_calc._exact.shuffle import distances
from tabletop_calc._frame.keywords import Option, Simulation, public
from tabletop_calc._frame.riffle_keywords import RIFFLE, Cutting
from tabletop_calc._frame.verbs import sampling_of
from tabletop_calc._games.shuffle import (
    MAX_CARDS,
    RIFFLE_HEADINGS,
    read_riffle,
    read_shuffles,
    usual_spread,
)
from tabletop_calc._inputs.names import counted
from tabletop_calc._inputs.numbers import Whole, Wholes, whole
from tabletop_calc._results.conditions import conditions_among
from tabletop_calc._results.layout import Chart, Column, Layout
from tabletop_calc._results.numbers import significant
from tabletop_calc._results.statistics import mean_and_deviation, mean_margin
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Amount, Mean, Record

_SHUFFLES = Column("shuffles", "Shuffles")
_ENTROPY = Column("entropy", "Entropy", digits=3)
_FAIR_ENTROPY = Column("fair_entropy", "Fair", digits=3)
_DISPLACEMENT = Column("displacement", "Displacement", digits=3)
_FAIR_DISPLACEMENT = Column("fair_displacement", "Fair", digits=3)
_DISTANCE = Column("distance", "Distance", digits=3)


class Measure(Cutting, Simulation): ...


@public
def measure(
    cards: Annotated[Whole, Option("N", "The deck's size.")] = 52,
    shuffles: Annotated[Wholes, Option("LIST", "Numbers of riffles.")] = "1..10",
    *,
    riffle: Annotated[str, RIFFLE] = "coin",
    **given: Unpack[Measure],
) -> Table:
    """For each number of `shuffles`: `entropy` and `displacement`, estimated, in nats.

    For "gsr" riffles without a cut, `distance` is the exact distance from a fair shuffle.

    >>> round(measure(52, 7, riffle="gsr", nb_try=100).rows[0]["distance"], 3)
    0.334
    """
    size, shuffle_counts = whole(cards, "cards", 1, MAX_CARDS), read_shuffles(shuffles)
    model = read_riffle(size, riffle, given["cut"], given["cut_spread"])
    sampling, report = sampling_of(given), given["progress"]

    from tabletop_calc._montecarlo.shuffle import entropy_sums

    *riffled, fair = entropy_sums(size, model, shuffle_counts, sampling, report).tolist()
    means = [
        _means("", sums, sampling.trials) | _means("fair_", fair, sampling.trials)
        for sums in riffled
    ]
    has_distance = model.model == "gsr" and not model.cut
    apart: list[Record] = [{"distance": None, "distance_exact": None}] * len(means)
    if has_distance:
        apart = [{"distance": Amount(each)} for each in distances(size, shuffle_counts)]
    records = tuple(
        {"shuffles": count, **estimates, **distance}
        for count, estimates, distance in zip(shuffle_counts, means, apart, strict=True)
    )
    margins = [mean.margin for each in means for mean in each.values() if mean.margin is not None]
    margin = f"at most ±{significant(max(margins))}" if margins else "unknown"
    footnotes = (
        "Entropy: of the gaps between neighbours' first places. Displacement: of how far each card "
        "moved in the last shuffle. Both in nats, each beside a fair shuffle's.",
        *(["Distance: total variation from a fair shuffle; exact."] if has_distance else []),
        f"Estimates from {counted(sampling.trials, 'deck')}, seed {sampling.seed}. "
        f"Margin of error (99%): {margin}.",
    )
    settings = {"cards": size, **model.reported(), **sampling.reported()}
    layout = _layout(f"Shuffling {counted(size, 'card')} by {model}", has_distance)
    conditions = conditions_among(
        settings, RIFFLE_HEADINGS, riffle="coin", cut_spread=usual_spread(size)
    )
    return Table(
        "shuffle", "shuffle", settings, records, layout, footnotes=footnotes, conditions=conditions
    )


def _means(prefix: str, sums: Sequence[Sequence[float]], trials: int) -> dict[str, Mean]:
    means = {}
    for name, (total, squares) in zip(("entropy", "displacement"), sums, strict=True):
        mean, deviation = mean_and_deviation(total, squares, trials)
        means[prefix + name] = Mean(mean, mean_margin(deviation, trials))
    return means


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
