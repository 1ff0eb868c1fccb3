"""The card data of a question, from its files and from Scryfall."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from tabletop_calc._games.deck.cards.facts import CardData
from tabletop_calc._games.deck.cards.names import CardNames
from tabletop_calc._games.deck.language.scenario_file import read_scenario_file
from tabletop_calc._games.deck.lists.vocabulary import CAST_FROM_OUTSIDE, COMPANION, MAYBEBOARD
from tabletop_calc._games.deck.study.options import DeckOptions
from tabletop_calc._inputs.documents import Document, Files, as_document
from tabletop_calc._inputs.errors import CalcError, Note
from tabletop_calc._inputs.names import listed
from tabletop_calc.deck.keywords import SCRYFALL


def read_sources(
    given: Files | None, encoding: str | None, notes: list[Note]
) -> list[CardData | None]:
    """None holds the place of Scryfall, which is only asked once the deck is known."""
    sources: list[Any] = [given] if hasattr(given, "read") else listed(given)
    return [_read(source, encoding, notes) for source in sources]


def _read(source: Any, encoding: str | None, notes: list[Note]) -> CardData | None:
    if isinstance(source, CardData):  # The site reads a large file just once.
        return source
    if isinstance(source, str) and source.lower() == SCRYFALL:
        return None
    from tabletop_calc._games.deck.cards.card_data import read_card_data

    return read_card_data(as_document(source, "card_data"), encoding, notes)


def merged(
    sources: Sequence[CardData | None],
    decks: Iterable[DeckOptions],
    files: Iterable[Document | None],
    encoding: str | None,
) -> CardData | None:
    """A later source wins."""
    found = None
    if None in sources:
        from tabletop_calc._games.deck.cards.scryfall import look_up

        found = look_up(name for deck in decks for name in _names_of(deck, files, encoding))
    each = list(filter(None, (source or found for source in sources)))
    if len(each) <= 1:
        return next(iter(each), None)
    data = each[0].copy()
    for later in each[1:]:
        data.update(later)
    return data


def _names_of(
    deck: DeckOptions, files: Iterable[Document | None], encoding: str | None
) -> list[str]:
    names, aside = list[str](), list[str]()
    if deck.deck_list:
        names += deck.deck_list.cards
        for zone, cards in deck.deck_list.zones.items():
            is_tried = zone == MAYBEBOARD and deck.tried is not None
            (names if is_tried or zone in (*CAST_FROM_OUTSIDE, COMPANION) else aside).extend(cards)
    else:
        names += cards_of_files(files, encoding)
    known = CardNames([*names, *aside], deck.exact_names, split=True)
    typed = [*(count.card for count in (*deck.cards, *deck.swaps)), *dict(deck.vary)]
    return names + [(known.matches(name) or [name])[0] for name in typed if name[0] != "<"]


def cards_of_files(files: Iterable[Document | None], encoding: str | None) -> list[str]:
    names = []
    for file in filter(None, files):
        with suppress(CalcError):  # Its faults are told when its question is asked.
            cards = read_scenario_file(file.text(encoding=encoding), file.name).cards
            names += [card for card, _, _ in cards or []]
    return names
