"""Plain text: MTGO, Arena, Moxfield, Archidekt, Deckstats, Goldfish, .dec, XMage and Lorcana."""

import re

from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat, line_pattern
from tabletop_calc._games.deck.lists.games import LORCANA, MAGIC, YUGIOH
from tabletop_calc._games.deck.lists.text.doubts import check_marks
from tabletop_calc._games.deck.lists.text.lines import Dialect, Line
from tabletop_calc._games.deck.lists.text.reading import fill, outline
from tabletop_calc._games.deck.lists.text.zoning import find_unmarked_zones
from tabletop_calc._games.deck.lists.vocabulary import ABOUT, SIDEBOARD, words
from tabletop_calc._inputs.names import keyword

_STYLES = ("Goldfish", "Archidekt", "Deckstats", ".dec", "Moxfield", "Arena")
_ONLY_FOR_MAGIC = ("Goldfish", ".dec", "Arena")
_YUGIOH_HEADERS = words("monster, monsters, trap, traps, extra deck")
_XMAGE = Dialect(markup=re.compile(r"(?:NAME|AUTHOR) ?:|LAYOUT \w+:", re.IGNORECASE))


def read(listed: DeckList) -> None:
    lines = outline(listed, Dialect())
    _tell_the_style(listed, lines)
    if listed.format.startswith("Goldfish"):  # Its brackets hold the set, and no category.
        for card in (line.card for line in lines if line.card):
            card.categories.clear()
    if listed.game != LORCANA:
        find_unmarked_zones(listed, lines)
    fill(listed, lines)
    check_marks(listed, lines)


def _tell_the_style(listed: DeckList, lines: list[Line]) -> None:
    cards = [line.card for line in lines if line.card]
    styles = {style for card in cards for style in card.styles}
    for line in lines:
        if line.header and line.comment is None:
            is_arena = line.header.zone == ABOUT or keyword(line.header.title) == "deck"
            styles |= {"Arena"} if is_arena else set()
        elif line.header and line.header.zone not in (None, SIDEBOARD):
            styles.add("Moxfield")
    headers = {line.header.group or line.header.zone or "" for line in lines if line.header}
    if _YUGIOH_HEADERS.intersection(map(keyword, headers)):
        listed.format, listed.game = "Yu-Gi-Oh list", YUGIOH
    elif style := next((style for style in _STYLES if style in styles), None):
        listed.format = f"{style} list"
        marked = sum(not card.styles.isdisjoint(_ONLY_FOR_MAGIC) for card in cards)
        listed.game = MAGIC if 2 * marked > len(cards) else None
    elif 3 * sum(" - " in card.name for card in cards) > len(cards):
        listed.format, listed.game = "Lorcana list", LORCANA


def read_names(listed: DeckList) -> None:
    for number, name in listed.lines.items():
        listed.add(name, 1, number)


FORMAT = ListFormat("plain text", None, lambda text: True, read)
XMAGE = ListFormat(
    "XMage .dck",
    MAGIC,
    line_pattern(r"LAYOUT\s+\w+:.*|\d+\s+\[\w+:[^\]\n]+\]\s.*").search,
    lambda listed: fill(listed, outline(listed, _XMAGE)),
)
NAMES = ListFormat("bare names", None, lambda text: False, read_names)
