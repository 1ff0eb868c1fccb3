"""The settings of every question about a deck."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.lists import read_deck_list
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.lists.yugioh import rename
from tabletop_calc._games.deck.scenario_file import read_scenario_file
from tabletop_calc._games.deck.study import DeckOptions, Study, assemble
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
from tabletop_calc._inputs.text import tidy
from tabletop_calc._results.values import Row

CardCounts = Mapping[str, Whole] | Iterable[str]
Variations = Mapping[str, Wholes] | Iterable[str]
OnError = Callable[[CalcError], None]


@dataclass(frozen=True)
class DeckSettings:
    """With no scenario file, `files` is `(None,)`."""

    files: tuple[Document | None, ...]
    options: DeckOptions
    sizes: tuple[int, ...]
    sort: bool
    on_error: OnError | None

    @classmethod
    def read(
        cls,
        files: Files | None,
        deck: File | None,
        names: File | None,
        card: CardCounts,
        deck_size: Whole | None,
        scenario: Names,
        exact_names: bool,
        keep_going: bool,
        vary: Variations,
        hand_size: Wholes = 5,
        sort: bool = False,
        on_error: OnError | None = None,
    ) -> Self:
        if on_error is not None and not callable(on_error):
            raise InputError("give a function that takes an error", "on_error")
        sizes = wholes(hand_size, "hand_size", 1, MAX_CARDS)
        options = DeckOptions(
            deck_list=_read_list(deck, names),
            cards=[(name, whole(n, "card", 0, MAX_CARDS)) for name, n in _pairs(card, "card", "4")],
            deck_size=None if deck_size is None else whole(deck_size, "deck_size", 1, MAX_CARDS),
            scenarios=list(map(str, listed(scenario))),
            vary=[(n, wholes(k, "vary", 0, MAX_CARDS)) for n, k in _pairs(vary, "vary", "0..3")],
            exact_names=switch(exact_names, "exact_names"),
            keep_going=switch(keep_going, "keep_going"),
        )
        return cls(_read_files(files, on_error), options, sizes, switch(sort, "sort"), on_error)

    def reported(self) -> Row:
        options = self.options
        return {
            "deck": options.deck_list.source if options.deck_list else None,
            "added_cards": [{"card": name, "copies": copies} for name, copies in options.cards],
            "deck_size": options.deck_size,
            "vary": {name: list(counts) for name, counts in options.vary},
            "exact_names": options.exact_names,
        }

    def list_notes(self) -> tuple[Note, ...]:
        return tuple(self.options.deck_list.report()) if self.options.deck_list else ()

    def study(self, file: Document | None) -> Study:
        parsed = None if file is None else read_scenario_file(file.text(), file.name)
        return assemble(parsed, self.options)

    def explained(self, error: CalcError) -> CalcError:
        """How the deck list was read is often the reason for an error, so it goes with it."""
        error.notes = self.list_notes() + error.notes
        return error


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


def _read_list(deck: File | None, names: File | None) -> DeckList | None:
    if deck is None:
        if names is not None:
            problem = f"this names the passcodes of a deck list; give {mention('deck')} too"
            raise InputError(problem, "names")
        return None
    if isinstance(deck, str) and deck == "-":
        deck = standard_input()
    elif isinstance(deck, str) and deck.strip().lower().startswith("ydke:"):
        deck = Document(deck, "the link")
    document = as_document(deck, "deck")
    deck_list = read_deck_list(document.text(), document.name)
    if names is not None:
        from tabletop_calc._inputs.lookup import read_names

        rename(deck_list, read_names(as_document(names, "names")))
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
