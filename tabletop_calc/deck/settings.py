"""The settings of every question about a deck."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.building import CardCount, DeckOptions, Library
from tabletop_calc._games.deck.lists import read_deck_list, read_format
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.lists.games import check_default_hand
from tabletop_calc._games.deck.lists.renaming import rename
from tabletop_calc._games.deck.play.rules import ONE_TURN, Mulligan, Situation
from tabletop_calc._games.deck.scenario_file import read_scenario_file
from tabletop_calc._games.deck.study import Study, assemble
from tabletop_calc._inputs.documents import (
    Document,
    File,
    Files,
    as_document,
    as_documents,
    standard_input,
)
from tabletop_calc._inputs.errors import CalcError, InputError, Note
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import Names, listed, switch
from tabletop_calc._inputs.numbers import Whole, Wholes, whole, wholes
from tabletop_calc._inputs.text import read_encoding, tidy
from tabletop_calc._results.values import Row
from tabletop_calc.deck.play_settings import PlaySettings

USUAL_HAND = ONE_TURN.hands[0]

CardCounts = Mapping[str, Whole] | Iterable[str]
Variations = Mapping[str, Wholes] | Iterable[str]
OnError = Callable[[CalcError], None]


@dataclass(frozen=True)
class DeckSettings:
    """With no scenario file, `files` is `(None,)`."""

    files: tuple[Document | None, ...]
    options: DeckOptions
    encoding: str | None
    hand_sizes: tuple[int, ...] | None
    play: PlaySettings
    sort: bool
    on_error: OnError | None

    @classmethod
    def read(
        cls,
        files: Files | None,
        deck: File | None,
        deck_format: str | None,
        encoding: str | None,
        names: File | None,
        card: CardCounts,
        deck_size: Whole | None,
        scenario: Names,
        exact_names: bool,
        keep_going: bool,
        avoid: Names,
        effects: File | None,
        effect: Names,
        vary: Variations = (),
        hand_size: Wholes | None = None,
        rules: str | None = None,
        turn: Wholes | None = None,
        going: str | None = None,
        mulligans: Wholes | None = None,
        set_aside: Whole | None = None,
        keep: str | None = None,
        play: str = "best",
        holding: CardCounts = (),
        gone: CardCounts = (),
        sort: bool = False,
        on_error: OnError | None = None,
        holds_opening_hand: bool = False,
    ) -> Self:
        if on_error is not None and not callable(on_error):
            raise InputError("give a function that takes an error", "on_error")
        playing = PlaySettings.read(rules, turn, going, mulligans, set_aside, keep, play)
        held, lost = _read_cards(holding, "holding"), _read_cards(gone, "gone")
        if playing.has_rules and (lost or (held and not holds_opening_hand)):
            problem = f"this is for mid-game, without {mention('rules')}"
            advice = "" if lost else f"; for an opening hand, use {mention('deck.advise')}"
            raise InputError(problem + advice, "gone" if lost else "holding")
        fewest = 0 if held and not playing.has_rules else 1
        sizes = None if hand_size is None else wholes(hand_size, "hand_size", fewest, MAX_CARDS)
        encoding = None if encoding is None else read_encoding(encoding)
        options = DeckOptions(
            deck_list=_read_list(deck, deck_format, encoding, names),
            cards=[_read_count(*pair) for pair in _pairs(card, "card", "4")],
            deck_size=None if deck_size is None else _read_size(deck_size),
            scenarios=list(map(str, listed(scenario))),
            vary=[(name, _read_counts(counts)) for name, counts in _pairs(vary, "vary", "0..3")],
            exact_names=switch(exact_names, "exact_names"),
            keep_going=switch(keep_going, "keep_going"),
            avoided=list(map(str, listed(avoid))),
            keep=playing.keep,
            needs_basics=playing.rules.mulligan is Mulligan.UNTIL_KEPT,
            library=None if effects is None else _read_library(effects, encoding),
            effects=list(map(str, listed(effect))),
            holding=held,
            gone=lost,
        )
        documents = _read_files(files, on_error)
        return cls(documents, options, encoding, sizes, playing, switch(sort, "sort"), on_error)

    @cached_property
    def situations(self) -> list[Situation]:
        return self.play.situations(self.hand_sizes)

    def hand_notes(self) -> list[Note]:
        listed, is_usual = self.options.deck_list, not (self.hand_sizes or self.play.has_rules)
        doubt = check_default_hand(listed, USUAL_HAND) if listed and is_usual else None
        return [Note(doubt, "warning")] if doubt else []

    def reported(self) -> Row:
        options = self.options
        return {
            "deck": options.deck_list.source if options.deck_list else None,
            "added_cards": [count._asdict() for count in options.cards],
            "deck_size": options.deck_size,
            "vary": {name: list(counts) for name, counts in options.vary},
            "exact_names": options.exact_names,
        }

    def reported_play(self) -> Row:
        options = self.options
        return {
            **self.play.reported(),
            "effects": options.library.name if options.library else None,
            "holding": [count.card for count in options.holding for _ in range(count.copies)],
            "gone": [count.card for count in options.gone for _ in range(count.copies)],
        }

    def list_notes(self) -> tuple[Note, ...]:
        return tuple(self.options.deck_list.report()) if self.options.deck_list else ()

    def study(self, file: Document | None) -> Study:
        if file is None:
            return assemble(None, self.options)
        notes: list[Note] = []
        text = file.text(encoding=self.encoding, notes=notes)
        study = assemble(read_scenario_file(text, file.name), self.options)
        return replace(study, notes=(*notes, *study.notes))

    def explained(self, error: CalcError) -> CalcError:
        """How the deck list was read is often the reason for an error, so it goes with it."""
        error.notes = self.list_notes() + error.notes
        return error


def _read_count(card: str, copies: Whole) -> CardCount:
    text = str(copies).strip().replace("−", "-")
    sign = {"+": 1, "-": -1}.get(text[:1])
    number = whole(text[1:] if sign else text, "card", 0, MAX_CARDS)
    return CardCount(card, (sign or 1) * number, relative=sign is not None)


def _read_cards(given: CardCounts, setting: str) -> list[CardCount]:
    """As for `card`, but a name alone is one copy."""
    if not hasattr(given, "items"):
        given = [text if "=" in text else f"{text}=1" for text in map(str, listed(given))]
    pairs = _pairs(given, setting, "2")
    return [CardCount(name, whole(copies, setting, 0, MAX_CARDS)) for name, copies in pairs]


def _read_library(effects: File, encoding: str | None) -> Library:
    document, notes = as_document(effects, "effects"), list[Note]()
    return Library(document.text(encoding=encoding, notes=notes), document.name, notes)


def _read_size(size: Whole) -> int:
    _refuse_signs(size, "deck_size")
    return whole(size, "deck_size", 1, MAX_CARDS)


def _read_counts(counts: Wholes) -> tuple[int, ...]:
    _refuse_signs(counts, "vary")
    return wholes(counts, "vary", 0, MAX_CARDS)


def _refuse_signs(given: object, setting: str) -> None:
    if re.search(r"(?<![eE])\+", str(given)):
        problem = f"a sign means a change, which only {mention('card')} takes; give the full number"
        raise InputError(problem, setting)


def _read_files(files: Files | None, on_error: OnError | None) -> tuple[Document | None, ...]:
    found, documents = as_documents(files, "files"), []
    for each in found:
        if isinstance(each, Document):
            documents.append(each)
        elif on_error:
            on_error(each)
        else:
            raise each
    for name, count in Counter(document.name for document in documents).items():
        if count > 1:
            raise InputError(f"{count} are named '{name}'; give each its own name", "files")
    return tuple(documents) if found else (None,)


def _read_list(
    deck: File | None, deck_format: str | None, encoding: str | None, names: File | None
) -> DeckList | None:
    if deck is None:
        for setting, value in {"deck_format": deck_format, "names": names}.items():
            if value is not None:
                raise InputError(f"this is for a deck list; give {mention('deck')} too", setting)
        return None
    chosen = None if deck_format is None else read_format(deck_format)
    if isinstance(deck, str) and deck == "-":
        deck = standard_input()
    elif isinstance(deck, str) and deck.strip().lower().startswith("ydke:"):
        deck = Document(deck, "the link")
    deck_list = read_deck_list(as_document(deck, "deck"), chosen, encoding)
    if names is not None:
        from tabletop_calc._inputs.lookup import read_names

        rename(deck_list, read_names(as_document(names, "names"), encoding, deck_list.notes))
    return deck_list


def _pairs(given: Any, setting: str, example: str) -> list[tuple[str, Any]]:
    """From a mapping or a pandas Series of numbers, or from texts such as `Name=4`."""
    texts = listed(given)
    is_series = hasattr(given, "items") and not all("=" in str(text) for text in texts)
    if isinstance(given, Mapping) or is_series:
        return [(tidy(str(name)).strip(), value) for name, value in given.items()]
    pairs = []
    for text in map(str, texts):
        name, _, value = text.rpartition("=")
        if not name.strip() or not value.strip():
            raise InputError(f"'{text}' needs a name and a number, like Bolt={example}", setting)
        pairs.append((tidy(name).strip(), value))
    return pairs
