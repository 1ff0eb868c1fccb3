"""What the questions about scenarios share: a study of each file with each deck."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import cached_property, partial
from typing import NamedTuple

from tabletop_calc._frame.counting import Counting
from tabletop_calc._frame.question import MultipartQuestion, Part, Verb
from tabletop_calc._games.deck.study import Study
from tabletop_calc._inputs.documents import Document
from tabletop_calc._inputs.errors import CalcError, InputError, LimitError, Note
from tabletop_calc._inputs.names import counted
from tabletop_calc._results.conditions import Condition
from tabletop_calc._results.layout import Column, looked_up
from tabletop_calc._results.paths import path_column, short_names
from tabletop_calc._results.values import Row
from tabletop_calc.deck.columns import GAME, GOING, MULLIGANS, TURN
from tabletop_calc.deck.settings import DeckSettings, notes_of_decks, of_deck
from tabletop_calc.deck.settings.play import HowPlayed, footnotes, notes_on


class DeckStudy(NamedTuple):
    study: Study
    deck: str | None

    @property
    def keys(self) -> Row:
        return {"file": self.study.file} | ({"deck": self.deck} if self.deck else {})


def deck_caption(names: Iterable[str | None], size: int) -> str:
    """What a chart says about its deck."""
    named, cards = " with ".join(short_names(filter(None, names)).values()), counted(size, "card")
    return f"{named} ({cards})" if named else f"A deck of {cards}"


class StudiesQuestion(MultipartQuestion):
    """A part for each study, so that a bad file does not stop the others."""

    game = GAME

    def __init__(self, settings: DeckSettings) -> None:
        self.settings = settings
        self.trial = "game" if settings.play.has_rules else "hand"
        self.study_of: dict[Part | Counting, DeckStudy] = {}
        for file in settings.files:
            try:
                self.study_of |= dict(self._study(file, deck) for deck in settings.decks)
            except CalcError as error:
                self._report(error)
        self._check_any_left()

    @abstractmethod
    def part_of(self, deck_study: DeckStudy) -> Part | Counting: ...

    @property
    def studies(self) -> list[Study]:
        return [each.study for each in self.study_of.values()]

    @property
    def ways(self) -> list[HowPlayed]:
        """How each row was played, once it is answered."""
        return []

    @property
    def varied(self) -> list[str]:
        return list(dict.fromkeys(card for study in self.studies for card in study.varied))

    @property
    def of_rules(self) -> tuple[Column, ...]:
        return (TURN, GOING, MULLIGANS) if self.settings.play.has_rules else ()

    @cached_property
    def _fitted(self) -> list[DeckSettings]:
        return list(map(self.settings.fitted_to, self.studies))

    @cached_property
    def file_column(self) -> Column:
        return path_column("file", "File", (file.name for file in self.settings.files if file))

    @cached_property
    def deck_columns(self) -> tuple[Column, ...]:
        names = list(filter(None, self.settings.decks))
        return (path_column("deck", "Deck", names),) if names else ()

    @cached_property
    def deck_panel(self) -> Column:
        """Sets the files of a chart apart, and names each one's deck and its size."""
        listed, sizes = self.settings.options.deck_list, dict[str | None, set[int]]()
        for study in self.studies:
            sizes.setdefault(study.file, set()).add(study.size)

        def label(file: str | None) -> str:
            name, of_file = self.file_column.label({"file": file}), sorted(sizes[file])
            if self.deck_columns:
                decks = f"Decks of {' and '.join(map(str, of_file))} cards"
                return ", ".join(filter(None, [name, decks]))
            return deck_caption([name, listed.source if listed else None], of_file[0])

        return Column("file", "", show=partial(looked_up, {f: label(f) for f in sizes}, "file"))

    def parts(self) -> list[Part | Counting]:
        return list(self.study_of)

    def give_up(self, part: Part | Counting, error: CalcError) -> None:
        study, deck = self.study_of.pop(part)
        if isinstance(error, LimitError):
            error = type(error)(study.label + error.wording, error.setting)
        self._report(of_deck(error, deck))
        self._check_any_left()

    def reported(self, verb: Verb) -> Row:
        settings, play = self.settings, self.settings.play
        sizes = sorted({each.cards for fitted in self._fitted for each in fitted.situations})
        asked = {"files": [f.name for f in settings.files if f], "hand_sizes": sizes}
        is_played = play.has_rules or play.set_aside or any(s.needs_play for s in self.studies)
        of_play = self._fitted[0].reported_play(self.ways) if is_played else {}
        return {**asked, **settings.reported(), "sort": settings.sort, **of_play}

    def conditions(self) -> tuple[Condition, ...]:
        return self._fitted[0].conditions()

    def footnotes(self, verb: Verb) -> list[str]:
        return list(footnotes(self.settings.play, self.studies, verb is not Verb.EXACT, self.ways))

    def notes(self) -> list[Note]:
        by_deck: dict[str | None, list[Note]] = {}
        for study, deck in self.study_of.values():
            by_deck.setdefault(deck, []).extend(study.notes)
        settings = self.settings
        return [
            *settings.list_notes(),
            *settings.play.notes(),
            *notes_on(settings.play, self.ways),
            *notes_of_decks(by_deck),
        ]

    def _study(self, file: Document | None, deck: str | None) -> tuple[Part | Counting, DeckStudy]:
        try:
            deck_study = DeckStudy(self.settings.study(file, deck), deck)
            return self.part_of(deck_study), deck_study
        except CalcError as error:
            raise of_deck(error, deck) from None

    def _report(self, error: CalcError) -> None:
        if len(self.settings.files) == 1 or self.settings.on_error is None:
            with self.settings.explaining():
                raise error from None
        self.settings.on_error(error)

    def _check_any_left(self) -> None:
        if not self.study_of:
            raise InputError("no file could be answered")
