"""Deck lists as other programs export them. The content tells the format, never the file's name."""

import re

from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.lists.plain import read_plain
from tabletop_calc._games.deck.lists.yugioh import read_ydk, read_ydke
from tabletop_calc._games.deck.scenario_file import read_scenario_file, starts_like_scenario_file
from tabletop_calc._inputs.errors import FaultsError, LimitError, Note, has_faults

MAX_LINES = 50_000


def read_deck_list(text: str, source: str) -> DeckList:
    """Raises `FaultsError` with every line that is not understood."""
    if text.count("\n") > MAX_LINES:
        raise LimitError(f"{source} is past the limit of {MAX_LINES:,} lines for a deck list")
    listed = _read(text, source)
    if not listed.cards.total() and not has_faults(listed.notes):
        listed.notes.append(Note(f"{source} has no cards to draw from", "error"))
    if has_faults(listed.notes):
        raise FaultsError(listed.notes)
    return listed


def _read(text: str, source: str) -> DeckList:
    if text.lstrip().lower().startswith("ydke:"):
        return read_ydke(text, source)
    if text.lstrip().startswith("<"):
        from tabletop_calc._games.deck.lists.mtgo import read_dek

        return read_dek(text, source)
    # `#main` also heads some plain lists, so it takes a passcode to tell.
    has_passcodes = re.search(r"^[ \t]*\d+[ \t]*(--.*)?$", text, re.MULTILINE)
    marked = re.search(r"^[ \t]*(#main|#extra|!side)[ \t]*$", text, re.MULTILINE | re.IGNORECASE)
    if has_passcodes and (marked or all(re.fullmatch(r"\d{5,10}", w) for w in text.split())):
        return read_ydk(text, source)
    if starts_like_scenario_file(text):
        file = read_scenario_file(text, source)
        listed = DeckList(source, "scenario file", notes=file.source.notes())
        for card, copies in file.cards or []:
            listed.add(card, copies)
        return listed
    return read_plain(text, source)
