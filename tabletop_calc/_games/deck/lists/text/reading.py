"""A text list in three steps: outline its lines, let the format adjust them, and fill the list."""

from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.lists.text import doubts
from tabletop_calc._games.deck.lists.text.headings import (
    find_bare_headings,
    find_counted_headers,
    find_numbers_in_names,
)
from tabletop_calc._games.deck.lists.text.lines import Dialect, Line, drawn, is_whole, read_lines
from tabletop_calc._games.deck.lists.text.zoning import follow_headers
from tabletop_calc._games.deck.lists.vocabulary import ABOUT, MAIN

EXPECTED = "expected a card such as '4 Name', a header such as 'Sideboard', or a // comment"
_CHECKS = (
    doubts.check_bare_names,
    doubts.check_numbers,
    doubts.check_other_decks,
    doubts.check_blocks,
)


def outline(listed: DeckList, dialect: Dialect) -> list[Line]:
    """The lines, with each card in the zone and groups that its headers give it."""
    lines = read_lines(listed, dialect)
    doubts.check_spelling(listed, lines)
    find_counted_headers(listed, lines, dialect.zones)
    guessed = find_bare_headings(lines)
    follow_headers(listed, lines)
    find_numbers_in_names(listed, lines)
    if guessed and not is_whole(lines):
        listed.lacks_count(guessed[0].number)
    return lines


def fill(listed: DeckList, lines: list[Line]) -> None:
    for line in lines:
        if card := line.card:
            groups = [*card.tags, *card.categories, *line.groups]
            listed.add(card.name, card.copies, line.number, card.zone or MAIN, groups)
        elif header := line.header:
            zone = None if header.zone == ABOUT else header.zone
            listed.mark(line.number, line.role or "header", zone, header.group)
            if header.group and header.group != header.title:
                listed.group_aliases[header.title] = header.group
        elif line.role == "link":
            listed.skip_link(line.number)
        elif line.role:
            listed.mark(line.number, line.role)
        else:
            listed.fault(EXPECTED, line.number)
    for check in _CHECKS:
        if drawn(lines) and not listed.faulty:  # One slip would set off all that follow.
            check(listed, lines)
