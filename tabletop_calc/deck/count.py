"""A count is answered as scenarios: exactly none of the cards, exactly one, and so on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import cast

from tabletop_calc._exact.budget import Budget
from tabletop_calc._frame.counting import AT_LEAST, AT_MOST, Counting, Subject, Weights, weights_of
from tabletop_calc._frame.question import Verb
from tabletop_calc._games.deck.language.conditions import Conditions, Kind, members
from tabletop_calc._games.deck.study import Study
from tabletop_calc._games.deck.study.scenarios import Clause
from tabletop_calc._inputs.documents import File
from tabletop_calc._inputs.errors import FaultsError, InputError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.layout import Chart, Column, Layout, captioned, varying
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.deck.columns import CARDS, mix_columns
from tabletop_calc.deck.keywords import CountExact
from tabletop_calc.deck.odds import StudyPart, scenario_part
from tabletop_calc.deck.play import PlayedPart
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.settings.inputs import read_file
from tabletop_calc.deck.studies import DeckStudy, StudiesQuestion

_COUNT = Column("count", "Count")


def read_settings(file: File | None, given: CountExact) -> DeckSettings:
    if not isinstance(of := given["of"], str) or not of.strip():
        raise InputError("name the cards to count, such as '<Land>' or '[Bolt]'", "of")
    settings = DeckSettings.read(read_file(file), given)
    if settings.play.keep and not settings.options.needs_basics:
        raise InputError("a count takes no mulligan, so every hand is kept", "keep")
    no_mulligans = tuple(most and 0 for most in settings.play.mulligans)
    return replace(
        settings.changed(lambda each: replace(each, counted=of, is_played=False)),
        play=replace(settings.play, mulligans=no_mulligans, play="none", may_learn=False),
    )


@dataclass(frozen=True, eq=False)
class _CountPart(Counting):
    """`copies` are those of the counted cards, in each mix."""

    scenarios: StudyPart | PlayedPart
    copies: Sequence[int]
    field = _COUNT.field

    def subjects(self) -> list[Subject]:
        of_none = (keys for keys in self.scenarios.keys() if keys["scenario"] == "0")  # noqa: SIM118
        return [Subject({k: v for k, v in keys.items() if k != "scenario"}) for keys in of_none]

    def exact(self, progress: Progress) -> list[Weights]:
        advice = f"ask for fewer cards, or get an estimate from {mention('deck.count_simulate')}"
        return self._by_subject(self.scenarios.exact(progress, Budget(advice)), None)

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Weights]:
        if isinstance(plain := self.scenarios, StudyPart):
            from tabletop_calc._montecarlo.deck.count import hands_by_count

            return [*hands_by_count(self.copies, plain.study.size, plain.sizes, sampling, progress)]
        tallies = cast(list[Tally], self.scenarios.simulated(sampling, progress))  # None learns.
        return self._by_subject([tally.share for tally in tallies], sampling.trials)

    def _by_subject(self, shares: Sequence[Fraction], trials: int | None) -> list[Weights]:
        """The shares go by mix, then count, then situation."""
        study, found = self.scenarios.study, list[Weights]()
        mixes, counts = len(study.mixes()), len(study.shown)
        situations = len(shares) // (mixes * counts)
        for mix, situation in product(range(mixes), range(situations)):
            start = mix * counts * situations + situation
            by_count = dict(enumerate(shares[start : start + counts * situations : situations]))
            hits = {count: int(share * (trials or 0)) for count, share in by_count.items() if share}
            found.append(hits if trials else weights_of(by_count))
        return found


class CountQuestion(StudiesQuestion):
    def part_of(self, deck_study: DeckStudy) -> Counting:
        study, copies = _with_a_scenario_for_each_count(deck_study.study, self.settings)
        part = scenario_part(deck_study._replace(study=study), self.settings)
        part = replace(part, same_games=True) if isinstance(part, PlayedPart) else part
        return _CountPart(part, copies)

    def reported(self, verb: Verb) -> Row:
        return {**super().reported(verb), "of": self.settings.options.counted}

    def layout(self, verb: Verb) -> Layout:
        blocks = (
            self.file_column,
            *self.deck_columns,
            *mix_columns(self.varied),
            CARDS,
            *self.of_rules,
        )
        changing = varying((keys for part in self.study_of for keys in part.keys()), *blocks)  # noqa: SIM118
        series = captioned(*changing) if changing else None
        panels = (
            self.deck_panel,
            *(each for each in (CARDS, *self.of_rules) if each not in changing),
        )
        chart = Chart("curves" if series else "bars", _COUNT, series, panels)
        title = f"Deck: the count of {self.settings.options.counted}"
        return Layout(
            title, (_COUNT,), None, blocks, (AT_LEAST, AT_MOST), charts=(chart,), bars=True
        )

    def footnotes(self, verb: Verb) -> list[str]:
        play = self.settings.play
        kept = ["The first hand is kept."] if 0 in play.mulligans else []
        return [*kept, *super().footnotes(verb)]


def _with_a_scenario_for_each_count(
    study: Study, settings: DeckSettings
) -> tuple[Study, list[int]]:
    """That study, and the copies of the counted cards in each mix."""
    counted = study.scenarios[-1] if study.scenarios else None
    if counted is None:
        raise FaultsError(study.notes)
    if counted.condition is None or counted.condition.kind is not Kind.TAKE:
        raise InputError("only cards are counted: a [card], a <group>, or several with OR", "of")
    cards, make = list(members(counted.condition.uses)), Conditions()
    copies = [sum(map(study.copies(mix).__getitem__, cards)) for mix in study.mixes()]
    situations = settings.fitted_to(study).situations
    held = study.holding.total() + max(each.cards + each.draws for each in situations)
    exactly = (
        make.between(n, n, make.take(counted.condition.uses))
        for n in range(min(max(copies), held) + 1)
    )
    scenarios = tuple(
        replace(counted, name=str(number), goal=(Clause(condition),))
        for number, condition in enumerate(exactly)
    )
    return replace(study, scenarios=scenarios, effects={}), copies
