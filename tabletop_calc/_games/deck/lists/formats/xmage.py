"""XMage's `.dck` files: `4 [SET:12] Name`, between lines about the deck's name and its layout."""

import re

from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat, line_pattern
from tabletop_calc._games.deck.lists.games import MAGIC
from tabletop_calc._games.deck.lists.text.lines import Dialect
from tabletop_calc._games.deck.lists.text.reading import fill, outline

_SIGN = line_pattern(r"LAYOUT\s+\w+:.*|\d+\s+\[\w+:[^\]\n]+\]\s.*")
_MARKUP = re.compile(r"(?:NAME|AUTHOR) ?:|LAYOUT \w+:", re.IGNORECASE)


def read(listed: DeckList) -> None:
    fill(listed, outline(listed, Dialect(markup=_MARKUP)))


FORMAT = ListFormat("XMage .dck", MAGIC, _SIGN.search, read)
