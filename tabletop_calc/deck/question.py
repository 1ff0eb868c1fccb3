"""The chance of each scenario: a part for each file, so that a bad one does not stop the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tabletop_calc._exact import deck as counting
from tabletop_calc._frame.question import Inquiry, Part, Verb
from tabletop_calc._games.deck.study import Study
from tabletop_calc._inputs.errors import CalcError, FaultsError, InputError, LimitError, Note
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.layout import Chart, Column, Layout, grouped
from tabletop_calc._results.table import Table
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.deck.columns import (
    CARDS,
    FILE,
    GAME,
    GOING,
    MULLIGANS,
    SCENARIO,
    TURN,
    mix_columns,
)
from tabletop_calc.deck.playing import PlayedPart, footnotes
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.tuning import sorted_by_chance, with_tuning

MAX_ROWS = 1_000_000
_TITLE = "Deck: the chance of each scenario"


@dataclass(frozen=True, eq=False)
class StudyPart(Part):
    study: Study
    sizes: Sequence[int]

    def keys(self) -> list[Row]:
        return [
            {"file": self.study.file, "scenario": scenario.name, "cards": size}
            | ({"mix": mix} if mix else {})
            for mix in self.study.mixes()
            for scenario in self.study.shown
            for size in self.sizes
        ]

    def exact(self, progress: Progress) -> list[Fraction]:
        return counting.chances(self.study, self.sizes, progress)

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Tally]:
        from tabletop_calc._montecarlo.deck import hits

        found = hits(self.study, self.sizes, sampling, progress)
        return [Tally.of(count, sampling.trials) for count in found]


def _part_of(study: Study, settings: DeckSettings) -> Part:
    situations, play = settings.situations, settings.play
    largest = max(situation.cards for situation in situations)
    if not study.shown:
        raise FaultsError([*study.notes, study.lack_of_scenarios()])
    if largest > study.size:
        problem = f"a hand of {largest} is larger than the deck of {study.size} cards"
        raise InputError(study.label + problem, "hand_size")
    if (rows := len(study.mixes()) * len(study.shown) * len(situations)) > MAX_ROWS:
        problem = f"a table of {rows:,} rows is past the limit of {MAX_ROWS:,}"
        raise LimitError(study.label + problem)
    if play.has_rules or play.set_aside or study.needs_play:
        return PlayedPart(study, play, situations)
    return StudyPart(study, [situation.cards for situation in situations])


class ScenarioInquiry(Inquiry):
    game = GAME

    def __init__(self, settings: DeckSettings) -> None:
        self.settings = settings
        self.trial = "game" if settings.play.has_rules else "hand"
        self._parts: dict[Part, Study] = {}
        for file in settings.files:
            try:
                study = settings.study(file)
                self._parts[_part_of(study, settings)] = study
            except CalcError as error:
                self._report(error)
        self._check_any_left()

    def parts(self) -> list[Part]:
        return list(self._parts)

    def give_up(self, part: Part, error: CalcError) -> None:
        study = self._parts.pop(part)
        if isinstance(error, LimitError):
            error = LimitError(study.label + error.wording, error.setting)
        self._report(error)
        self._check_any_left()

    def reported(self, verb: Verb) -> Row:
        settings = self.settings
        sizes = sorted({situation.cards for situation in settings.situations})
        asked = {"files": [f.name for f in settings.files if f], "hand_sizes": sizes}
        is_played = any(isinstance(part, PlayedPart) for part in self._parts)
        of_play = settings.reported_play() if is_played else {}
        return {**asked, **settings.reported(), "sort": settings.sort, **of_play}

    def layout(self, verb: Verb) -> Layout:
        keys = [self.settings.play.keys(situation) for situation in self.settings.situations]
        of_rules = (TURN, GOING, MULLIGANS) if self.settings.play.has_rules else ()
        if varied := self._varied():
            return Layout(_TITLE, mix_columns(varied), SCENARIO, (FILE, CARDS, *of_rules))
        changing = [each for each in (*of_rules, CARDS) if len(grouped(keys, each)) > 1]
        # A second player's larger hand is no axis of its own.
        sizes = [CARDS] if len(self.settings.hand_sizes or ()) > 1 else []
        across = next((each for each in (TURN, MULLIGANS, *sizes) if each in changing), None)
        down = tuple(each for each in changing if each is not across)
        blocks = (FILE, *(each for each in (CARDS, *of_rules) if each not in changing))
        if across is None:
            chart = Chart("bars", SCENARIO, panels=(FILE, CARDS, *(c for c in down if c != CARDS)))
        else:
            axis = Column("cards", "Cards in the hand") if across is CARDS else across
            chart = Chart("curves", axis, SCENARIO, (FILE, *down))
        return Layout(_TITLE, (SCENARIO, *down), across, blocks, charts=(chart,))

    def footnotes(self, verb: Verb) -> list[str]:
        studies = list(self._parts.values())
        return list(footnotes(self.settings.play, studies, verb is not Verb.EXACT))

    def notes(self) -> list[Note]:
        of_files = (note for study in self._parts.values() for note in study.notes)
        return [
            *self.settings.list_notes(),
            *self.settings.hand_notes(),
            *self.settings.play.notes(),
            *of_files,
        ]

    def finished(self, table: Table, sampling: Sampling | None, progress: Progress) -> Table:
        table = sorted_by_chance(table) if self.settings.sort else table
        avoided = {
            (s.file, each.name) for s in self._parts.values() for each in s.shown if each.avoid
        }
        return with_tuning(table, self._varied(), avoided) if self._varied() else table

    def _varied(self) -> list[str]:
        return list(dict.fromkeys(card for study in self._parts.values() for card in study.varied))

    def _report(self, error: CalcError) -> None:
        if len(self.settings.files) == 1 or self.settings.on_error is None:
            raise self.settings.explained(error) from None
        self.settings.on_error(error)

    def _check_any_left(self) -> None:
        if not self._parts:
            raise InputError("no file could be answered")
