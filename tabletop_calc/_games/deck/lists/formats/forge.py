"""Forge's `.dck` files: `[Section]` lines, and cards such as `4 Name+|SET|1`."""

import re

from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat, line_pattern
from tabletop_calc._games.deck.lists.games import MAGIC
from tabletop_calc._games.deck.lists.vocabulary import MAIN

_SECTION = re.compile(r"\[ ?([\w ]+?) ?\]")
_CARD = re.compile(r"(?:(\d{1,9})x? )?([^|]*[^|+ ]) ?\+? ?(?:\|.*)?")  # The plus marks a foil.


def read(listed: DeckList) -> None:
    zone = None
    for number, text in listed.lines.items():
        card = _CARD.fullmatch(text)
        if section := _SECTION.fullmatch(text):
            zone = section[1].lower()
            listed.mark(number, "header", zone)
        elif text.startswith(("#", "//", ";")):
            listed.mark(number, "comment")
        elif card and card[1] and zone is None:
            listed.fault("this card stands above every section; move it under [Main]", number)
        elif card and card[1] and zone and zone != "metadata":
            listed.add(card[2], int(card[1]), number, zone)
        elif zone != MAIN:
            listed.mark(number, "markup")
        elif card and "=" not in text and not text[0].isdigit():
            listed.add(card[2], 1, number)  # As Forge reads it.
        else:
            listed.fault("expected a card such as '4 Name|SET', or a [section]", number)


FORMAT = ListFormat("Forge .dck", MAGIC, line_pattern(r"\[ ?(main|metadata) ?\]").search, read)
