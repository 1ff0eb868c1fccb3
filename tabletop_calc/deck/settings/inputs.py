"""The keywords of a question about a deck, each read on its own."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.language.groups import WrittenGroup, read_lone_group
from tabletop_calc._games.deck.lists import read_deck_lists, read_format
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.lists.renaming import has_numbers, rename
from tabletop_calc._games.deck.play.rules import Mulligan
from tabletop_calc._games.deck.study.options import CardCount, DeckOptions
from tabletop_calc._inputs.documents import (
    Document,
    File,
    Files,
    as_document,
    as_documents,
    standard_input,
)
from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import Names, choose, listed, pairs_in, switch
from tabletop_calc._inputs.numbers import Whole, Wholes, whole, wholes
from tabletop_calc._inputs.text import tidy
from tabletop_calc.deck.keywords import AUTO, CardCounts, Cards, Compare, Groups, OnError
from tabletop_calc.deck.settings.play import PlaySettings

MAX_SWAPS = 100
_UNKNOWN = {"refuse": False, "blank": True}


def read_options(given: Compare, play: PlaySettings, encoding: str | None) -> DeckOptions:
    """All but the list and the card data."""
    effects, size = given["effects"], given["deck_size"]
    is_auto = isinstance(effects, str) and effects.lower() == AUTO
    return DeckOptions(
        cards=[read_count(*pair) for pair in pairs_in(given["card"], "card", "Bolt=4")],
        deck_size=None if size is None else read_size(size),
        scenarios=list(map(str, listed(given["scenario"]))),
        vary=[(name, read_counts(n)) for name, n in pairs_in(given["vary"], "vary", "Bolt=0..3")],
        exact_names=switch(given["exact_names"], "exact_names"),
        keep_going=switch(given["keep_going"], "keep_going"),
        avoided=list(map(str, listed(given["avoid"]))),
        keep=play.keep,
        needs_basics=play.rules.mulligan is Mulligan.UNTIL_KEPT,
        library=None if effects is None or is_auto else read_library(effects, encoding),
        derives_effects=is_auto,
        effects=list(map(str, listed(given["effect"]))),
        answers=list(map(str, listed(given["interrupt"]))),
        holding=read_cards(given["holding"], "holding"),
        gone=read_cards(given["gone"], "gone"),
        groups=read_groups(given["group"]),
        unknown_is_blank=choose(given["unknown"], _UNKNOWN, "choice", "unknown"),
    )


def read_count(card: str, copies: Whole, setting: str = "card") -> CardCount:
    text = str(copies).strip().replace("−", "-")
    sign = {"+": 1, "-": -1}.get(text[:1])
    number = whole(text[1:] if sign else text, setting, 0, MAX_CARDS)
    return CardCount(card, (sign or 1) * number, relative=sign is not None)


def read_cards(given: CardCounts, setting: str) -> list[CardCount]:
    """As for `card`, but a name alone is one copy."""
    if not hasattr(given, "items"):
        given = [text if "=" in text else f"{text}=1" for text in map(str, listed(given))]
    pairs = pairs_in(given, setting, "Bolt=2")
    return [CardCount(name, whole(copies, setting, 0, MAX_CARDS)) for name, copies in pairs]


def read_library(effects: File, encoding: str | None) -> Document:
    document = as_document(effects, "effects")
    return Document(document.text(encoding=encoding), document.name)


def read_size(size: Whole) -> int:
    _refuse_signs(size, "deck_size")
    return whole(size, "deck_size", 1, MAX_CARDS)


def read_counts(counts: Wholes) -> tuple[int, ...]:
    _refuse_signs(counts, "vary")
    return wholes(counts, "vary", 0, MAX_CARDS)


def _refuse_signs(given: object, setting: str) -> None:
    if re.search(r"(?<![eE])\+", str(given)):
        problem = f"a sign means a change, which only {mention('card')} takes; give the full number"
        raise InputError(problem, setting)


def read_file(file: File | None) -> Document | None:
    return None if file is None else as_document(file, "file")


def read_files(files: Files | None, on_error: OnError | None) -> tuple[Document | None, ...]:
    found, documents = as_documents(files, "files"), []
    for each in found:
        if isinstance(each, Document):
            documents.append(each)
        elif on_error:
            on_error(each)
        else:
            raise each
    _check_distinct(documents, "files")
    return tuple(documents) if found else (None,)


def read_lists(
    asked: Cards,
    encoding: str | None,
    passcodes: Mapping[int, str],
    commander_decks: tuple[int, ...],
) -> list[DeckList]:
    deck, deck_format, names = asked["deck"], asked["deck_format"], asked["names"]
    given: list[Any] = [deck] if hasattr(deck, "read") else listed(deck)
    commanders = [tidy(str(name)).strip() for name in listed(asked["commander"])]
    of_a_list = {"deck_format": deck_format, "names": names, "commander": commanders or None}
    for setting, value in of_a_list.items():
        if value is not None and not given:
            raise InputError(f"this is for a deck list; give {mention('deck')} too", setting)
    if not given:
        return []

    chosen = None if deck_format is None else read_format(deck_format)
    documents = [_list_document(each, number, len(given)) for number, each in enumerate(given)]
    _check_distinct(documents, "deck")
    lists = read_deck_lists(documents, chosen, encoding, commanders, commander_decks)
    table = None if names is None else as_document(names, "names")
    for each in lists:
        if table:
            from tabletop_calc._inputs.lookup import read_names

            rename(each, read_names(table, encoding))
        elif passcodes and has_numbers(each):
            rename(each, passcodes)
    return lists


def _list_document(deck: File, number: int, among: int) -> Document:
    if isinstance(deck, str) and deck == "-":
        return standard_input()
    if isinstance(deck, str) and deck.strip().lower().startswith("ydke:"):
        return Document(deck, "the link" if among == 1 else f"link {number + 1}")
    return as_document(deck, "deck")


def _check_distinct(documents: Iterable[Document], setting: str) -> None:
    for name, count in Counter(document.name for document in documents).items():
        if count > 1:
            raise InputError(f"{count} are named '{name}'; give each its own name", setting)


def read_groups(given: Groups) -> list[WrittenGroup]:
    """A group that is given twice has the cards of both."""
    if isinstance(given, Mapping):
        given = [f"{name}={';'.join(map(str, listed(cards)))}" for name, cards in given.items()]
    groups: dict[str, list[str]] = {}
    for name, patterns in map(read_lone_group, map(str, listed(given))):
        groups.setdefault(name, []).extend(patterns)
    return [WrittenGroup(*group) for group in groups.items()]


def read_swaps(versus: Names) -> dict[str, list[CardCount]]:
    """Each `Old=-2; New=+2`, under its own text."""
    swaps, texts = {}, list(map(str, listed(versus)))
    if len(texts) > MAX_SWAPS:
        raise LimitError(f"{len(texts):,} swaps are past the limit of {MAX_SWAPS}", "versus")
    for text in texts:
        changes = [change for change in text.split(";") if change.strip()] or [text]
        pairs = pairs_in(changes, "versus", "Bolt=-2")
        swaps[text.strip()] = [read_count(*pair, "versus") for pair in pairs]
    return swaps
