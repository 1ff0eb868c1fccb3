"""The three verbs: a question and the keywords of the run in, a table out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from tabletop_calc._frame.counting import Counted, Counting, with_all_measures
from tabletop_calc._frame.distributions import Distribution, Sample, mean_p_value, with_measures
from tabletop_calc._frame.judging import judged
from tabletop_calc._frame.keywords import Comparison, Sampled, Simulation, Watched
from tabletop_calc._frame.question import MultipartQuestion, Part, Verb
from tabletop_calc._inputs.errors import CalcError, NoEstimateError
from tabletop_calc._inputs.names import counted
from tabletop_calc._inputs.sampling import Sampling, read_alpha, read_sampling
from tabletop_calc._results.layout import CHANCE, DIFFERENCE, ESTIMATE, EXACT, Chart
from tabletop_calc._results.numbers import points
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Chance, Estimate, NoEstimate, Record, Row, widest_margin
from tabletop_calc._runtime.progress import Progress

_TITLES = {Verb.EXACT: "exact", Verb.SIMULATE: "simulated", Verb.COMPARE: "exact and simulated"}
_MEASURES = {
    Verb.EXACT: (CHANCE,),
    Verb.SIMULATE: (ESTIMATE,),
    Verb.COMPARE: (EXACT, ESTIMATE, DIFFERENCE),
}


class OutlineChecker(NamedTuple):
    """A `progress` that may refuse before any work. `approve` sees the table without figures."""

    progress: Progress
    approve: Callable[[Table], None]

    def __call__(self, task: str, done: int, total: int) -> None:
        self.progress(task, done, total)


class _Answer(NamedTuple):
    records: list[Record]
    distribution: Distribution | None = None
    sample: Sample | None = None
    numbers: Sequence[Counted] = ()


def exact(question: MultipartQuestion, given: Watched) -> Table:
    return _table(question, Verb.EXACT, None, None, given["progress"])


def simulate(question: MultipartQuestion, given: Simulation) -> Table:
    return _table(question, Verb.SIMULATE, sampling_of(given), None, given["progress"])


def compare(question: MultipartQuestion, given: Comparison) -> Table:
    sampling, risk = sampling_of(given), read_alpha(given["alpha"])
    return _table(question, Verb.COMPARE, sampling, risk, given["progress"])


def sampling_of(given: Sampled) -> Sampling:
    return read_sampling(given["nb_try"], given["seed"], given["threads"])


def table_of(
    question: MultipartQuestion,
    verb: Verb,
    records: Iterable[Record],
    sampling: Sampling | None = None,
) -> Table:
    layout = question.layout(verb)
    charts = (Chart("differences", EXACT),) if verb is Verb.COMPARE else layout.charts
    records = tuple(records)
    chances = filter(None, map(CHANCE.value, records))
    has_floats = any(isinstance(chance.value, float) for chance in chances)
    method = _TITLES[verb].replace("exact", "computed") if has_floats else _TITLES[verb]
    title = f"{layout.title} ({method})"
    return Table(
        question.game,
        verb.value,
        {**question.reported(verb), **(sampling.reported() if sampling else {})},
        records,
        replace(layout, title=title, measures=_MEASURES[verb], charts=charts),
        footnotes=tuple(question.footnotes(verb)),
        notes=tuple(question.notes()),
        in_words=question.in_words(),
        conditions=tuple(question.conditions()),
    )


def with_advice_on_gaps(table: Table) -> Table:
    """Say what to try for the rows that have no estimate. A table of those alone is refused."""
    gaps = [each for each in map(ESTIMATE.value, table.records) if isinstance(each, NoEstimate)]
    said = list(dict.fromkeys(f"{each.text}: {each.advice}" for each in gaps))
    if len(gaps) == len(table):
        error = NoEstimateError("\n".join(said))
        error.notes = table.notes
        raise error
    return replace(table, footnotes=(*table.footnotes, *(f"{s[0].upper()}{s[1:]}." for s in said)))


def _table(
    question: MultipartQuestion,
    verb: Verb,
    sampling: Sampling | None,
    alpha: float | None,
    progress: Progress,
) -> Table:
    parts = [(part, part.keys()) for part in question.parts()]
    if isinstance(progress, OutlineChecker):
        progress.approve(table_of(question, verb, (k for _, keys in parts for k in keys), sampling))
    answers = []
    for part, keys in parts:
        try:
            answers.append(
                _count(part, verb, sampling, progress)
                if isinstance(part, Counting)
                else _answer(part, keys, verb, sampling, progress)
            )
        except CalcError as error:
            question.give_up(part, error)
    table = table_of(question, verb, (r for answer in answers for r in answer.records), sampling)
    if sampling:
        table = with_advice_on_gaps(table)
        margin = widest_margin(list(filter(None, map(ESTIMATE.value, table.records))))
        footnote = (
            f"Estimates from {counted(sampling.trials, question.trial)}, seed {sampling.seed}. "
            f"Margin of error (99%): at most ±{points(margin)} points."
        )
        table = replace(table, footnotes=(*table.footnotes, footnote))
    _, distribution, sample, _ = answers[0]
    other_tests = {}
    if distribution or sample:
        table = with_measures(table, distribution, sample, question.measure_labels)
    if distribution and sample and sampling:
        other_tests["mean"] = mean_p_value(distribution, sample, sampling.trials)
    if numbers := [number for answer in answers for number in answer.numbers]:
        table = with_all_measures(table, numbers)
    if numbers and alpha is not None:
        other_tests["mean"] = min(1.0, len(numbers) * min(n.mean_p_value() for n in numbers))
    if alpha is not None:
        table = judged(table, alpha, other_tests)
    return question.finished(table, sampling, progress)


def _answer(
    part: Part, keys: Sequence[Row], verb: Verb, sampling: Sampling | None, progress: Progress
) -> _Answer:
    records = [dict(key) for key in keys]
    distribution = sample = None
    if verb is not Verb.SIMULATE:
        chances = part.exact(progress)
        if isinstance(chances, Distribution):
            distribution, chances = chances, chances.chances
        for record, chance in zip(records, chances, strict=True):
            record[CHANCE.field] = Chance(chance)
    if sampling:
        tallies = part.simulated(sampling, progress)
        if isinstance(tallies, Sample):
            sample, tallies = tallies, tallies.tallies
        for record, tally in zip(records, tallies, strict=True):
            record[ESTIMATE.field] = tally if isinstance(tally, NoEstimate) else Estimate(tally)
    return _Answer(list(records), distribution, sample, part.numbers())


def _count(part: Counting, verb: Verb, sampling: Sampling | None, progress: Progress) -> _Answer:
    exact = () if verb is Verb.SIMULATE else part.exact(progress)
    observed = part.simulated(sampling, progress) if sampling else ()
    found = [Counted(*each) for each in zip_longest(part.subjects(), exact, observed)]
    records = [record for each in found for record in each.records(part.field)]
    return _Answer(records, numbers=[each for each in found if each.subject.is_number])
