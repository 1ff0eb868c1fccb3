"""The files that a command of `calc deck` reads."""

import os
from dataclasses import replace
from functools import partial

from tabletop_calc import deck
from tabletop_calc._commands.call import Call
from tabletop_calc._frame.keywords import keywords_of
from tabletop_calc._inputs.documents import Document, StoredDocument, standard_input

_FILES = [name for name, each in keywords_of(deck.compare).items() if each.option.metavar == "FILE"]
_WORDS = {"card_data": "scryfall", "effects": "auto"}


def opened(call: Call) -> Call:
    """With a document for each file, which reads it once: a pipe cannot be read again."""
    usual = os.environ.get("CALC_CARDS")
    keywords = ({"card_data": usual} if usual else {}) | call.keywords
    for name in keywords.keys() & _FILES:
        document, value = partial(_document, name), keywords[name]
        keywords[name] = document(value) if isinstance(value, str) else list(map(document, value))
    return replace(call, keywords=keywords)


def _document(keyword: str, value: str) -> Document | str:
    """What names no file stays as it was typed."""
    if keyword == "deck" and value == "-":
        return standard_input()
    is_link = keyword == "deck" and "ydke:" in value.lower()
    return value if is_link or value.lower() == _WORDS.get(keyword) else StoredDocument(value)
