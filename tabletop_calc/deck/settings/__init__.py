"""The settings of every question about a deck."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, cast

from tabletop_calc._frame.keywords import with_defaults
from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.language.scenario_file import read_scenario_file
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.play.rules import Situation
from tabletop_calc._games.deck.study import Study, assemble
from tabletop_calc._games.deck.study.deck_builder import BLANK
from tabletop_calc._games.deck.study.options import CardCount, DeckOptions
from tabletop_calc._inputs.documents import Document, Files
from tabletop_calc._inputs.errors import CalcError, FaultsError, InputError, Note, OutOfReachError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import listed, switch
from tabletop_calc._inputs.numbers import wholes
from tabletop_calc._inputs.text import read_encoding
from tabletop_calc._results.conditions import Condition, conditions_among
from tabletop_calc._results.values import Row
from tabletop_calc.deck.keywords import AUTO, Cards, Compare, OnError, Tune
from tabletop_calc.deck.settings.card_data import cards_of_files, merged, read_sources
from tabletop_calc.deck.settings.hand import usual_hand
from tabletop_calc.deck.settings.inputs import (
    read_files,
    read_lists,
    read_options,
    read_swaps,
)
from tabletop_calc.deck.settings.play import HowPlayed, PlaySettings

_CONDITIONS = {
    "added_cards": "Card counts",
    "commander": "Commander",
    "deck_size": "Deck size",
    "group": "Groups",
    "unknown": "Cards that the data lacks",
    "holding": "Holding",
    "gone": "Gone",
    "rules": "Rules",
    "keep": "Keeping",
    "set_aside": "Set aside",
    "effects": "Effects from",
    "effect": "Effects",
    "interrupt": "Interrupted",
    "play": "Play",
    "soonest": "Played for the soonest turn",
}


@dataclass(frozen=True)
class DeckSettings:
    """With no scenario file, `files` is `(None,)`. With one deck, its key in `decks` is None."""

    files: tuple[Document | None, ...]
    decks: Mapping[str | None, DeckOptions]
    data_notes: Sequence[Note]
    encoding: str | None
    hand_sizes: tuple[int, ...] | None
    play: PlaySettings
    sort: bool
    on_error: OnError | None

    @classmethod
    def read(cls, files: Files | None, asked: Cards, holds_opening_hand: bool = False) -> Self:
        """A keyword that the calling function does not take has its default."""
        given = with_defaults(Compare, asked)
        on_error, hand_size = given["on_error"], given["hand_size"]
        if on_error is not None and not callable(on_error):
            raise InputError("give a function that takes an error", "on_error")
        play = PlaySettings.read(given)
        encoding = None if given["encoding"] is None else read_encoding(given["encoding"])
        options = read_options(given, play, encoding)
        if "try_card" in given:
            tried = [str(name) for name in listed(cast(Tune, given)["try_card"])]
            coming = [CardCount(name, 0, True) for name in tried]
            options = replace(options, tried=tried, swaps=coming)
        if play.has_rules and (options.gone or (options.holding and not holds_opening_hand)):
            problem = f"this is for mid-game, without {mention('rules')}"
            advice = "" if options.gone else f"; for an opening hand, use {mention('deck.advise')}"
            raise InputError(problem + advice, "gone" if options.gone else "holding")
        fewest = 0 if options.holding and not play.has_rules else 1
        sizes = None if hand_size is None else wholes(hand_size, "hand_size", fewest, MAX_CARDS)
        notes: list[Note] = []
        sources = read_sources(given["card_data"], encoding, notes)
        passcodes = {n: name for data in sources if data for n, name in data.passcodes.items()}
        lists = read_lists(given, encoding, passcodes, play.rules.commander_decks)
        decks = _side_by_side(options, lists, read_swaps(given["versus"]))
        documents = read_files(files, on_error)
        data = merged(sources, decks.values(), documents, encoding)
        others = [card for each in lists for card in each.cards] if lists[1:] else []
        if documents[1:] and not lists and options.names_cards:
            others = cards_of_files(documents, encoding)
        decks = {name: replace(each, data=data, elsewhere=others) for name, each in decks.items()}
        sort = switch(given["sort"], "sort")
        return cls(documents, decks, notes, encoding, sizes, play, sort, on_error)

    def for_exact(self) -> Self:
        if self.play.play == "learned":
            problem = "a learned player's chance is an estimate, and never exact"
            raise OutOfReachError(problem, "play")
        return self

    @property
    def options(self) -> DeckOptions:
        """The first deck's."""
        return next(iter(self.decks.values()))

    def changed(self, change: Callable[[DeckOptions], DeckOptions]) -> Self:
        return replace(self, decks={name: change(each) for name, each in self.decks.items()})

    def check_one_deck(self) -> None:
        if len(self.decks) > 1:
            raise InputError("this takes one deck at a time", "deck")

    @cached_property
    def situations(self) -> list[Situation]:
        return self.play.situations(self.hand_sizes)

    def fitted_to(self, study: Study) -> Self:
        """With the hand and the effects that the study has where none are given."""
        fitted = self.changed(lambda each: replace(each, derives_effects=bool(study.derived)))
        if self.hand_sizes or self.play.has_rules:
            return fitted
        return replace(fitted, hand_sizes=(usual_hand(study, self.decks.values()),))

    def reported(self) -> Row:
        options = self.options
        return {
            "deck": options.deck_list.source if options.deck_list else None,
            "decks": [name for name in self.decks if name]
            or [each.source for each in self._lists()],
            "card_data": options.data.sources[-1] if options.data else None,
            "card_sources": list(options.data.sources) if options.data else [],
            "commander": options.commanders,
            "group": {group.name: list(group.patterns) for group in options.groups},
            "added_cards": [count._asdict() for count in options.cards],
            "deck_size": options.deck_size,
            "vary": {name: list(counts) for name, counts in options.vary},
            "exact_names": options.exact_names,
            "unknown": "blank" if options.unknown_is_blank else None,
        }

    def reported_play(self, ways: Sequence[HowPlayed] = ()) -> Row:
        options = self.options
        library = options.library.name if options.library else None
        return {
            **self.play.reported(ways),
            "effects": AUTO if options.derives_effects else library,
            "interrupt": list(options.answers),
            "holding": [count.card for count in options.holding for _ in range(count.copies)],
            "gone": [count.card for count in options.gone for _ in range(count.copies)],
        }

    def conditions(self) -> tuple[Condition, ...]:
        options, play = self.options, self.play
        settings = {
            **self.reported(),
            **self.reported_play(),
            "added_cards": [f"{n.card} {n.copies:{'+' * n.relative}}" for n in options.cards],
            "effect": options.effects,
        }
        return conditions_among(settings, _CONDITIONS, set_aside=play.rules.set_aside, play="best")

    def list_notes(self) -> tuple[Note, ...]:
        return (*(note for each in self._lists() for note in each.report()), *self.data_notes)

    def _lists(self) -> list[DeckList]:
        lists = filter(None, (options.deck_list for options in self.decks.values()))
        return list({each.source: each for each in lists}.values())

    def study(self, file: Document | None, deck: str | None = None) -> Study:
        options = self.decks.get(deck, self.options)
        if file is None:
            return assemble(None, options)
        return assemble(read_scenario_file(file.text(encoding=self.encoding), file.name), options)

    def pooled(self, file: Document | None, most: Counter[str]) -> Study:
        """The first deck with the `most` copies of each card, so that one game serves every list
        that is drawn from those."""
        counts = [CardCount(card, copies) for card, copies in most.items() if card != BLANK]
        pool = replace(self.options, swaps=[*self.options.swaps, *counts], is_pool=True)
        study = replace(self, decks={None: pool}).study(file)
        return replace(study, deck=study.deck | most)

    def one_study(self) -> Study:
        """Of a question about the scenarios of one file and one deck."""
        self.check_one_deck()
        study = self.study(self.files[0])
        study.check_is_asked()
        return study

    @contextmanager
    def explaining(self, deck: str | None = None) -> Iterator[None]:
        """How the deck list was read is often the reason for an error, so it goes with it."""
        try:
            yield
        except CalcError as error:
            named = of_deck(error, deck)
            named.notes = self.list_notes() + named.notes
            raise named from None


def _side_by_side(
    first: DeckOptions, lists: Sequence[DeckList], swaps: Mapping[str, Sequence[CardCount]]
) -> dict[str | None, DeckOptions]:
    """Each list, and then the first one after each swap."""
    if len(lists) <= 1 and not swaps:
        return {None: replace(first, deck_list=lists[0] if lists else None)}
    # Every deck gets 0 more of each swapped card, so that a scenario may name it in all of them.
    coming = [CardCount(count.card, 0, True) for counts in swaps.values() for count in counts]
    decks: dict[str | None, DeckOptions] = {
        each.source: replace(first, deck_list=each, swaps=coming) for each in lists
    }
    decks = decks or {"as it is": replace(first, swaps=coming)}
    first = next(iter(decks.values()))
    return decks | {name: replace(first, swaps=[*coming, *each]) for name, each in swaps.items()}


def of_deck(error: CalcError, deck: str | None) -> CalcError:
    """Among several decks, an error says which one it is about."""
    if deck is None:
        return error
    if isinstance(error, FaultsError):
        return FaultsError(Note(f"{deck}: {note.wording}", note.level) for note in error.notes)
    return type(error)(f"{deck}: {error.wording}", error.setting)


def notes_of_decks(notes: Mapping[str | None, Sequence[Note]]) -> list[Note]:
    """What holds for all decks is said once, and the rest with its deck's name."""
    shared = set.intersection(*map(set, notes.values()))
    said = [note for note in next(iter(notes.values())) if note in shared]
    return said + [
        replace(note, wording=f"{deck}: {note.wording}")
        for deck, own in notes.items()
        for note in own
        if note not in shared
    ]
