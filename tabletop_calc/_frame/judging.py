"""The test of estimates against exact values.

Each test runs at alpha over the number of tests, which holds however they correlate.
"""

from collections.abc import Mapping
from dataclasses import replace

from tabletop_calc._inputs.errors import Note
from tabletop_calc._inputs.names import counted
from tabletop_calc._results.layout import CHANCE, DIFFERENCE, ESTIMATE
from tabletop_calc._results.numbers import plain, points
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Difference, Verdict

_TOO_WEAK = 0.1
_NOT_JUDGED = dict.fromkeys(("difference", "band_low", "band_high", "p_value", "agrees"))


def judged(table: Table, alpha: float, other_tests: Mapping[str, float]) -> Table:
    """Add differences and a verdict to a table that has both a chance and an estimate in each row.

    `other_tests` are the p-values of totals that share the verdict, by name.
    """
    from tabletop_calc._results import statistics

    cells = [record for record in table.records if ESTIMATE.value(record)]
    risk = alpha / (len(cells) + len(other_tests))
    tallies = [ESTIMATE.value(record).tally for record in cells]
    differences = [
        Difference.between(tally, CHANCE.value(record).number, risk)
        for tally, record in zip(tallies, cells, strict=True)
    ]
    strays = sum(not difference.agrees for difference in differences)
    failed = [f"{strays:,} of {counted(len(cells), 'cell')}"] if strays else []
    failed += [f"the {name}" for name, p_value in other_tests.items() if p_value < risk]
    tested = [counted(len(cells), "cell"), *(f"the {name}" for name in other_tests)]
    alarm = f"(false alarms: at most {plain(100 * alpha)}% of runs)"
    sentence = (
        f"DISAGREE: {' and '.join(failed)} strayed further than chance allows {alarm}."
        if failed
        else f"AGREE: {' and '.join(tested)} stayed within what chance allows {alarm}."
    )
    bias = statistics.detectable_bias(min(tallies, key=lambda tally: tally.independent), risk)
    power = f"A bias of {points(bias)} points in any one cell would be caught 9 times in 10."
    notes = table.notes
    if bias > _TOO_WEAK and not failed:
        doubt = f"too few trials to prove much: an error of {points(bias)} points could pass"
        notes = (*notes, Note(doubt, "warning"))
    totals = dict(table.totals)
    for name, p_value in other_tests.items():
        totals |= {f"{name}_p_value": p_value, f"{name}_agrees": p_value >= risk}
    found = iter({DIFFERENCE.field: difference} for difference in differences)
    records = ({**r, **(next(found) if ESTIMATE.value(r) else _NOT_JUDGED)} for r in table.records)
    return replace(
        table,
        settings={**table.settings, "alpha": alpha},
        records=tuple(records),
        totals=totals,
        notes=notes,
        footnotes=(*table.footnotes, power),
        verdict=Verdict(not failed, risk, bias, sentence),
    )
