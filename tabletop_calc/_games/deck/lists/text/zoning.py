"""Which zone and which groups each card of a text list is in."""

from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.lists.games import (
    BRAWL_SIZE,
    COMMANDER_SIZE,
    DECK_SIZES,
    is_singleton,
)
from tabletop_calc._games.deck.lists.text.lines import Line, blocks_of, drawn, is_whole, size_of
from tabletop_calc._games.deck.lists.vocabulary import (
    ABOUT,
    CAST_FROM_OUTSIDE,
    COMMANDER,
    COMPANION,
    LEADER,
    MAIN,
    MAYBEBOARD,
    POKEMON_SECTIONS,
    SIDEBOARD,
    SUPPLEMENTARY_DECKS,
)
from tabletop_calc._inputs.names import counted, keyword

LARGEST_SIDEBOARD = 15
_SMALL_ZONES = (ABOUT, *CAST_FROM_OUTSIDE, COMPANION, LEADER)
_ENDED_BY_A_HEADING = (MAYBEBOARD, *SUPPLEMENTARY_DECKS.values())


def follow_headers(listed: DeckList, lines: list[Line]) -> None:
    zone, group = MAIN, None
    has_cards = has_subheadings = False  # Of the zone.
    late: list[tuple[Line, str]] = []
    for at, line in enumerate(lines):
        after_cards = at > 0 and lines[at - 1].role in ("card", "text")
        if after_cards and (line.block != lines[at - 1].block or not line.card):
            # A comment may be a heading that we do not know, but Pokémon has just three.
            if line.block != lines[at - 1].block or group not in POKEMON_SECTIONS.values():
                group = None
            zone = MAIN if zone in _SMALL_ZONES else zone
        if line.header and line.header.zone:
            zone, group, has_cards, has_subheadings = line.header.zone, None, False, False
        elif line.header and line.header.group:
            group, has_subheadings = line.header.group, has_subheadings or not has_cards
            ends_zone = zone in _ENDED_BY_A_HEADING and not has_subheadings
            if ends_zone or _is_category(group, lines[at + 1 : at + 2]):
                zone = MAIN
            elif not has_subheadings and zone != MAIN:
                has_subheadings = True
                late.append((line, zone))
        elif zone == ABOUT and line.text.startswith("Name "):
            line.role, line.card = "text", None
        elif line.card:
            has_cards = True
            line.card.zone = line.card.zone or (None if zone in (MAIN, ABOUT) else zone)
            line.groups += [group] if group and group not in line.groups else []
    for line, zone in () if is_whole(lines) else late:
        listed.fault(
            f"this heading may or may not be part of the {zone}; write 'Deck' above it to draw "
            "from its cards, or remove it",
            line.number,
        )


def _is_category(group: str, following: list[Line]) -> bool:
    """Archidekt sorts its headings by the alphabet, zones among them."""
    cards = (line.card for line in following if line.card)
    return any(keyword(group) in map(keyword, card.categories) for card in cards)


def card_blocks(lines: list[Line]) -> list[list[Line]]:
    return blocks_of(drawn(lines))


def find_unmarked_zones(listed: DeckList, lines: list[Line]) -> None:
    """Where nothing marks them, blank lines may set a commander and a sideboard apart."""
    is_marked = any(line.role == "header" or (line.card and line.card.zone) for line in lines)
    if is_marked or any(line.groups or (line.header and line.header.number) for line in lines):
        return
    for block, zone in _zones_of(lines):
        for line in block:
            if line.card:
                line.card.zone = zone
        listed.tell(
            f"the block of {counted(size_of(block), 'card')} from line {block[0].number} is taken "
            f"as the {zone}; to draw from it, remove the blank line"
        )


def _zones_of(lines: list[Line]) -> list[tuple[list[Line], str]]:
    blocks = card_blocks(lines)
    if len(blocks) < 2:
        return []
    singleton = is_singleton([line.copies for line in drawn(lines)])
    sizes = (COMMANDER_SIZE, BRAWL_SIZE) if singleton else (COMMANDER_SIZE,)
    for lone in filter(is_lone, [blocks[0], blocks[-1]] if len(blocks) <= 3 else blocks[:1]):
        last = [block for block in blocks if block is not lone][-1]
        if size_of(lines) in sizes:
            return [(lone, COMMANDER)]
        if size_of(lines) - size_of(last) in sizes and _fits_a_sideboard(last):
            return [(lone, COMMANDER), (last, SIDEBOARD)]
    before = size_of(lines) - size_of(blocks[-1])
    if len(blocks) == 2:
        stands_apart = before in DECK_SIZES or not is_whole(lines)
    else:
        stands_apart = before in DECK_SIZES and before >= BRAWL_SIZE
    return [(blocks[-1], SIDEBOARD)] if stands_apart and _fits_a_sideboard(blocks[-1]) else []


def is_lone(block: list[Line]) -> bool:
    """One or two single cards."""
    return size_of(block) == len(block) <= 2


def _fits_a_sideboard(block: list[Line]) -> bool:
    return size_of(block) <= LARGEST_SIDEBOARD
