"""The chance of each scenario."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from tabletop_calc._exact import deck as counting
from tabletop_calc._exact.budget import Budget
from tabletop_calc._frame.question import Part, Verb
from tabletop_calc._games.deck.study import Study
from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.layout import Chart, Column, Layout, joined, varying
from tabletop_calc._results.table import Table
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.deck.columns import (
    CARDS,
    MULLIGANS,
    SCENARIO,
    TURN,
    mix_columns,
)
from tabletop_calc.deck.gains import with_gains
from tabletop_calc.deck.rows import sorted_by_chance, with_changes, with_players
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.settings.play import HowPlayed
from tabletop_calc.deck.studies import DeckStudy, StudiesQuestion

if TYPE_CHECKING:
    from tabletop_calc._montecarlo.deck.play.practice import Lesson
    from tabletop_calc.deck.play import PlayedPart

MAX_ROWS = 1_000_000
_TITLE = "Deck: the chance of each scenario"


@dataclass(frozen=True, eq=False)
class StudyPart(Part):
    study: Study
    sizes: Sequence[int]
    of_study: Row

    def keys(self) -> list[Row]:
        return [
            {**self.of_study, "scenario": scenario.name, "cards": size}
            | ({"mix": mix} if mix else {})
            for mix in self.study.mixes()
            for scenario in self.study.shown
            for size in self.sizes
        ]

    def exact(self, progress: Progress, budget: Budget | None = None) -> list[Fraction]:
        return counting.chances(self.study, self.sizes, progress, budget)

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Tally]:
        from tabletop_calc._montecarlo.deck.hands import hits

        found = hits(self.study, self.sizes, sampling, progress)
        return [Tally.of(count, sampling.trials) for count in found]


def check_rows(rows: int, label: str = "") -> None:
    if rows > MAX_ROWS:
        raise LimitError(f"{label}a table of {rows:,} rows is past the limit of {MAX_ROWS:,}")


def scenario_part(deck_study: DeckStudy, settings: DeckSettings) -> "StudyPart | PlayedPart":
    study, play = deck_study.study, settings.play
    study.check_is_asked()
    situations = settings.fitted_to(study).situations
    largest = max(situation.cards for situation in situations)
    if largest > study.size:
        problem = f"a hand of {largest} is larger than the deck of {study.size} cards"
        raise InputError(study.label + problem, "hand_size")
    check_rows(len(study.mixes()) * len(study.shown) * len(situations), study.label)
    if play.has_rules or play.set_aside or study.needs_play:
        from tabletop_calc.deck.play import PlayedPart

        return PlayedPart(study, play, situations, deck_study.keys)
    return StudyPart(study, [situation.cards for situation in situations], deck_study.keys)


class ScenarioQuestion(StudiesQuestion):
    def part_of(self, deck_study: DeckStudy) -> Part:
        part = scenario_part(deck_study, self.settings)
        model = (self.studies or [deck_study.study])[0].deck
        if isinstance(part, StudyPart):
            return part
        return replace(part, model=[*model.elements()], lessons=self._lessons)

    @cached_property
    def _lessons(self) -> dict[object, list["Lesson"]]:
        return {}

    @property
    def ways(self) -> list[HowPlayed]:
        return [how for part in self.study_of for how in getattr(part, "ways", ())]

    @property
    def of_rules(self) -> tuple[Column, ...]:
        """A turn that no scenario goes by is no heading."""
        clauses = (c for study in self.studies for s in study.shown for c in (*s.goal, *s.given))
        is_idle = len(self.settings.play.turns) == 1 and all(c.turn is not None for c in clauses)
        return tuple(each for each in super().of_rules if not (is_idle and each is TURN))

    def layout(self, verb: Verb) -> Layout:
        of_rules, file, decks = self.of_rules, self.file_column, self.deck_columns
        if self.varied:
            blocks = (file, *decks, CARDS, *of_rules)
            return Layout(_TITLE, mix_columns(self.varied), SCENARIO, blocks)
        keys = [self.settings.play.keys(situation) for situation in self.settings.situations]
        changing = varying(keys, *of_rules, CARDS)
        # Hand sizes get columns only where the user listed them, not where going second adds one.
        sizes = [CARDS] if len(self.settings.hand_sizes or ()) > 1 else []
        across = next((each for each in (TURN, MULLIGANS, *sizes) if each in changing), None)
        down = tuple(each for each in changing if each is not across)
        blocks = (file, *(each for each in (CARDS, *of_rules) if each not in changing))
        if across is None:
            panels = (self.deck_panel, CARDS, *(each for each in down if each != CARDS))
            deck = decks[0] if decks else None
            chart = Chart("bars", SCENARIO, deck, panels)
            return Layout(_TITLE, (SCENARIO, *down), deck, blocks, charts=(chart,))
        axis = Column("cards", "Cards in the hand") if across is CARDS else across
        chart = Chart("curves", axis, joined(SCENARIO, *decks), (self.deck_panel, *down))
        return Layout(_TITLE, (SCENARIO, *down, *decks), across, blocks, charts=(chart,))

    @property
    def avoided(self) -> set[tuple[object, str]]:
        """The file and the name of each scenario that is best where it is least likely."""
        return {(s.file, each.name) for s in self.studies for each in s.shown if each.avoid}

    def finished(self, table: Table, sampling: Sampling | None, progress: Progress) -> Table:
        if self.ways:
            idle = HowPlayed("none")
            ways = (getattr(part, "ways", [idle] * len(part.keys())) for part in self.study_of)
            table = with_players(table, [how for of_part in ways for how in of_part])
        table = sorted_by_chance(table) if self.settings.sort else table
        if self.varied:
            table = with_gains(table, self.varied, self.avoided, self.deck_panel)
        if self.deck_columns:
            table = with_changes(table, self.deck_columns[0])
        return table
