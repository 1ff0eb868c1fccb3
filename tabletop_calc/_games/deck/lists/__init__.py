"""Deck lists as other programs export them. The content tells the format, never the file's name."""

from collections.abc import Container, Iterable, Sequence

from tabletop_calc._games.deck.lists.commanders import mark_commanders
from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat
from tabletop_calc._games.deck.lists.games import check_size, game_of
from tabletop_calc._inputs.documents import Document
from tabletop_calc._inputs.errors import FaultsError, LimitError, Note, has_faults
from tabletop_calc._inputs.names import choose

MAX_LINES = 50_000


def read_format(name: str) -> ListFormat:
    from tabletop_calc._games.deck.lists.formats import FORMATS

    return choose(name, FORMATS, "format", "deck_format")


def read_deck_lists(
    documents: Iterable[Document],
    chosen: ListFormat | None,
    encoding: str | None,
    commanders: Sequence[str] = (),
    commander_decks: Container[int] = (),
) -> list[DeckList]:
    """By the rules of the question, a deck of a size in `commander_decks` has a commander."""
    lists = [read_deck_list(document, chosen, encoding) for document in documents]
    mark_commanders(lists, commanders, commander_decks)
    for listed in lists:
        check_size(listed)
    return lists


def read_deck_list(
    document: Document, chosen: ListFormat | None = None, encoding: str | None = None
) -> DeckList:
    """Raises `FaultsError` with every line that is not understood."""
    # A run without a list does not wait for the formats to load.
    from tabletop_calc._games.deck.lists.formats import FORMATS
    from tabletop_calc._games.deck.lists.formats.sheet import workbook_as_text
    from tabletop_calc._inputs.sheets import is_workbook

    content, notes = document.content(), list[Note]()
    if isinstance(content, bytes) and is_workbook(content):
        text = workbook_as_text(content, document.name, MAX_LINES, notes)
    else:
        text = document.text(encoding=encoding)
    if text.count("\n") > MAX_LINES:
        raise LimitError(f"{document.name} is past the limit of {MAX_LINES:,} lines for a list")
    reader = chosen or next(each for each in FORMATS.values() if each.recognises(text))
    listed = DeckList(document.name, text, reader.title, reader.game, notes=notes)
    reader.read(listed)
    listed.game = listed.game or game_of(listed)
    if not listed.cards.total() and not has_faults(listed.notes):
        listed.notes.append(Note(f"{document.name} has no cards to draw from", "error"))
    if has_faults(listed.notes):
        raise FaultsError(listed.notes)
    return listed
