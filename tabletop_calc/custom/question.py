"""A distribution for each output, and for each set of values of `let`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from threading import Lock
from typing import Any

from tabletop_calc._exact.custom.games.best_play import Play
from tabletop_calc._exact.custom.ledger import Ledger
from tabletop_calc._exact.custom.solver import Solver
from tabletop_calc._frame.counting import (
    AT_LEAST,
    AT_MOST,
    ApproximateWeights,
    Counting,
    Subject,
    Weights,
)
from tabletop_calc._frame.question import MultipartQuestion, Verb
from tabletop_calc._games.custom import MAX_VALUES
from tabletop_calc._games.custom.blocks import Program, RoutineDie
from tabletop_calc._games.custom.places import Place
from tabletop_calc._games.custom.program import Values
from tabletop_calc._inputs.errors import CalcError, InputError, LimitError, Note
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.conditions import Condition, conditions_among
from tabletop_calc._results.layout import Chart, Column, Layout, captioned, joined, looked_up
from tabletop_calc._results.numbers import percent
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Record, Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.custom.footnotes import (
    aim_in_words,
    exploitability,
    not_exact,
    one_of_many,
    what_choices_know,
)
from tabletop_calc.custom.settings import MechanicSettings, with_values

_OUTPUT = Column("output", "Output")
_LONGEST_NAME, _THINNEST_TAIL = 28, 0.001


def solvers_for(settings: MechanicSettings) -> list[Solver]:
    """One for each set of values. They share one budget."""
    programs = [program for _, program in settings.variants]
    advice = f"ask for less, or get an estimate from {mention('custom.simulate')}"
    if any(program.has_choices for program in programs):
        advice = "ask for less, or put a rule in place of a choice"
    if settings.has_secrets:
        advice = "ask for less, or show each secret as soon as the rules reveal it"
    routine = programs[0].routine
    ledger = Ledger(advice, routine.blocks[routine.first].place)
    return [Solver(program, ledger) for program in programs]


def outcome_of(names: Mapping[int, str], value: int) -> str:
    """An output that can be a named outcome names its numbers too."""
    return names.get(value) or str(value)


class _Outputs(Counting):
    """`cuts` are the chances that each `most` ends a roll early, once an engine has run."""

    field = "value"

    def __init__(self, settings: MechanicSettings) -> None:
        self._variants, self._settings, self._lock = settings.variants, settings, Lock()
        self.unfinished, self.is_exact = 0.0, True
        self.cuts = defaultdict[Place, list[float]](list)

    @cached_property
    def _solvers(self) -> list[Solver]:
        return solvers_for(self._settings)

    @property
    def plays(self) -> list[Play]:
        return [play for solver in self._solvers if (play := solver.best_play)]

    def subjects(self) -> list[Subject]:
        outputs = [each for _, program in self._variants for each in program.outputs]
        named = {"outcome": None} if any(each.outcomes != {None} for each in outputs) else {}
        return [
            Subject(
                {"output": name, **({"let": values} if values else {}), **named},
                output.is_test,
                None if output.outcomes == {None} else partial(outcome_of, program.outcomes),
            )
            for values, program in self._variants
            for name, output in zip(program.names, program.outputs, strict=True)
        ]

    def exact(self, progress: Progress) -> list[Weights]:
        found, rows = list[Weights](), 0
        for values, program, solver in self._each("Counting", progress):
            try:
                for output in program.outputs:
                    weights, is_exact, unfinished = solver.answer(output)
                    found.append(weights if is_exact else ApproximateWeights(weights))
                    self.unfinished, self.is_exact = (
                        max(self.unfinished, unfinished),
                        self.is_exact and is_exact,
                    )
                    _check(bool(weights), rows := rows + len(weights), "this can never hold")
            except CalcError as error:
                raise with_values(error, values) from None
            for place, chances in solver.cuts.items():
                self.cuts[place] += chances
        return found

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Weights]:
        from tabletop_calc._montecarlo.custom import Match, counts

        matches = []
        for values, program, solver in self._each("Solving", progress):
            try:
                policy = play.policy if (play := solver.best_play) else None
            except CalcError as error:
                raise with_values(error, values) from None
            matches.append(Match(program, policy, partial(self._highest, solver)))
        found, is_counted = list[Weights](), bool(self.cuts)
        for outputs, cuts in counts(matches, sampling, progress):
            found += outputs
            for place in {place for place, _ in +cuts if not is_counted}:
                self.cuts[place].append(
                    cuts[place, True] / (cuts[place, True] + cuts[place, False])
                )
        too_rare = f"no trial met this; it is impossible, or too rare for this {mention('nb_try')}"
        _check(all(found), sum(map(len, found)), too_rare)
        return found

    def _each(self, task: str, progress: Progress) -> Iterator[tuple[Values, Program, Solver]]:
        for done, (values, program) in enumerate(self._variants):
            if task == "Counting" or program.has_choices:
                progress(task, done, len(self._variants))
            yield values, program, self._solvers[done]

    def _highest(self, solver: Solver, die: RoutineDie, arguments: tuple[Any, ...]) -> int:
        with self._lock:
            return int(solver.faces(die, arguments).supply.bounds.high)


def _check(has_any: bool, values: int, why_none: str) -> None:
    if not has_any:
        raise InputError(why_none, "given")
    if values > MAX_VALUES:
        raise LimitError(f"the outputs are past the limit of {MAX_VALUES:,} different values")


class MechanicQuestion(MultipartQuestion):
    game = "custom"
    trial = "trial"

    def __init__(self, settings: MechanicSettings) -> None:
        self._settings, self._outputs = settings, _Outputs(settings)

    def parts(self) -> list[Counting]:
        return [self._outputs]

    def reported(self, verb: Verb) -> Row:
        return self._settings.reported

    def conditions(self) -> tuple[Condition, ...]:
        given = " and ".join(self._settings.reported["given"])
        return conditions_among({"given": given}, {"given": "Given"})

    @cached_property
    def _lets(self) -> tuple[Column, ...]:
        return tuple(Column("let", name, entry=name) for name in self._settings.variants[0][0])

    def _as_grid(self, layout: Layout) -> Layout:
        """Where two names each take several values, the last of them runs across."""
        if len(self._swept) < 2:
            return layout
        down = tuple(column for column in self._lets if column != self._swept[-1])
        return replace(layout, down=down, across=self._swept[-1], blocks=(_OUTPUT,))

    @cached_property
    def _output(self) -> Column:
        """For charts, where an output without a name of its own is cut short."""
        names = self._settings.variants[0][1].names
        short = {
            name: name if len(name) <= _LONGEST_NAME else f"{at}. {name[: _LONGEST_NAME - 5]}…"
            for at, name in enumerate(names, start=1)
        }
        return replace(_OUTPUT, show=partial(looked_up, short, _OUTPUT.field))

    def _named(self, *lets: Column) -> Column:
        """By what tells the series apart."""
        if not lets or len(self._settings.variants[0][1].names) > 1:
            return joined(self._output, *lets)
        return captioned(*lets) if len(lets) > 1 else lets[0]

    @cached_property
    def _swept(self) -> list[Column]:
        return [each for each in self._lets if len(self._settings.reported["let"][each.entry]) > 1]

    def _sweep(self) -> Chart:
        """Along the last name that takes several numbers, or else as bars."""
        tried = self._settings.reported["let"]
        numbers = [each for each in self._swept if isinstance(tried[each.entry][0], int)]
        x = (numbers or self._swept)[-1]
        others = [each for each in self._swept if each != x]
        return Chart("curves" if numbers else "bars", x, self._named(*others))

    def layout(self, verb: Verb) -> Layout:
        lets, subjects, named = self._lets, self._outputs.subjects(), self._named(*self._swept)
        of_tests = replace(self._sweep() if self._swept else Chart("bars", named), only=_is_test)
        if all(subject.is_test for subject in subjects):
            title = "Custom: the chance of each test"
            return self._as_grid(Layout(title, (_OUTPUT, *lets), charts=(of_tests,)))
        value = shown = Column("value", "Value")
        curves = Chart("curves", value, named, only=_is_a_visible_number, of_outcomes=True)
        if self._swept and len(names := self._settings.variants[0][1].names) == 1:
            curves = replace(curves, caption=names[0])
        charts = [*(replace(curves, value=each) for each in (None, AT_LEAST, AT_MOST)), of_tests]
        if any(subject.outcomes for subject in subjects):
            shown = Column("value", "Value", show=_value_or_outcome)
            charts.append(Chart("bars", Column("outcome", "Outcome"), named, only=_is_outcome))
        title, blocks = "Custom: the chance of each value", (_OUTPUT, *lets)
        has_sides = verb is not Verb.COMPARE and any(each.is_number for each in subjects)
        side = (AT_LEAST, AT_MOST) if has_sides else ()
        return Layout(title, (shown,), None, blocks, side, charts=tuple(charts), bars=True)

    def footnotes(self, verb: Verb) -> list[str]:
        tests, program = self._settings.reported["given"], self._settings.variants[0][1]
        counted = "" if verb is Verb.EXACT else " Only the trials that meet it count."
        found = [f"Given: {' and '.join(tests)}.{counted}"] if tests else []
        if plays := self._outputs.plays:
            found.append(f"With best play, which {aim_in_words(self._settings)}.")
            found.append(what_choices_know(self._settings))
            has_others = tests or len(program.names) > 1 or not program.goal.is_test
            if has_others and any(play.is_mixed for play in plays):
                found.append(one_of_many(program))
        if not self._outputs.is_exact:
            found.append(not_exact(self._outputs.unfinished, plays))
        return found

    def notes(self) -> list[Note]:
        cuts = sorted(self._outputs.cuts.items())
        return [_cut_short(place, own) for place, own in cuts if any(own)]

    def finished(self, table: Table, sampling: Sampling | None, progress: Progress) -> Table:
        if table.method != Verb.SIMULATE:
            table = replace(table, totals={**table.totals, "unfinished": self._outputs.unfinished})
        if self._settings.has_opponent or self._settings.has_secrets:
            table = replace(table, totals={**table.totals, **exploitability(self._outputs.plays)})
        if self._swept and table.appendix and table.method != Verb.COMPARE:
            mean, records = Column("mean", "Mean", digits=2), table.appendix[0].records
            charts = (replace(self._sweep(), value=mean, records=records), *table.layout.charts)
            table = replace(table, layout=replace(table.layout, charts=charts))
        measures = (Section(records, self._as_grid(layout)) for records, layout in table.appendix)
        return replace(table, appendix=tuple(measures))


def _cut_short(place: Place, chances: Sequence[float]) -> Note:
    low, high = (percent(each, 2) for each in (min(chances), max(chances)))
    share = low if low == high else f"{low} to {high}"
    return place.note(f"'most' cuts {share} of these rolls short")


def _value_or_outcome(record: Record) -> str:
    return record["outcome"] or ("" if record["value"] is None else str(record["value"]))


def _is_outcome(record: Record) -> bool:
    return record.get("outcome") is not None


def _is_test(record: Record) -> bool:
    return record["value"] is None and not _is_outcome(record)


def _is_a_visible_number(record: Record) -> bool:
    """Values without end are drawn only as far as their tail can be seen."""
    if record["value"] is None or not isinstance(getattr(record.get("chance"), "value", 0), float):
        return record["value"] is not None
    return min(AT_LEAST.number(record), AT_MOST.number(record)) >= _THINNEST_TAIL
