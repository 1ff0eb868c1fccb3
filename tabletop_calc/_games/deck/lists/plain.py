"""Lists with a card on each line: MTGO, Arena, Moxfield, Archidekt, .dec, Pokémon and Lorcana."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tabletop_calc._games.deck.lists.card_line import MAX_LINE, ZONES, CardLine, read_card_line
from tabletop_calc._games.deck.lists.deck_list import MAIN, DeckList
from tabletop_calc._inputs.errors import Note
from tabletop_calc._inputs.names import counted, keyword

LARGEST_SIDEBOARD = 15

_ABOUT, _TOTAL = "about", "totalcards"
_HEADED_ZONES = {
    **ZONES,
    **dict.fromkeys(["deck", "main", "maindeck", "mainboard", "decklist"], MAIN),
    "side": "sideboard",
    "extra": "extra deck",
    _ABOUT: _ABOUT,
}
_ENDED_BY_A_BLANK = (_ABOUT, "commander", "companion")
_POKEMON = {"pokemon": "Pokémon", "trainer": "Trainer", "trainers": "Trainer", "energy": "Energy"}
_TYPES = re.compile(
    "(creature|land|instant|artifact|enchantment|planeswalker|battle|spell|monster|trap|character"
    "|action|song|item|location)s?|sorcery|sorceries"
)
_HEADER = re.compile(r"(?:\d+ )??([^\W\d][\w ]*?) ?[:-]? ?(?:\(?(\d{1,9})(?: cards)?\)?)?:?")
_COMMENT = re.compile(r"(?://+|#+) ?(.*)")


class _Header(NamedTuple):
    title: str
    key: str
    number: int | None


@dataclass
class _Reading:
    """`cards` holds each card's line, its block (blank lines part them) and its line number."""

    listed: DeckList
    cards: list[tuple[CardLine, int, int]] = field(default_factory=list)
    headers: list[_Header] = field(default_factory=list)
    styles: set[str] = field(default_factory=set)
    zone: str = MAIN
    section: str | None = None
    block: int = 0


def read_plain(text: str, source: str) -> DeckList:
    reading = _Reading(DeckList(source, "plain text"))
    lines = [" ".join(line.split()) for line in text.split("\n")]
    has_counts = any(re.match(r"\d+x? ", line) for line in lines)
    for number, line in enumerate(lines, start=1):
        _read_line(reading, line, number, has_counts)
    cards = [card for card, _, _ in reading.cards]
    reading.listed.format = _format_of(reading, cards)
    if reading.listed.format.startswith("Pokémon"):
        for card, _, number in reading.cards:
            if not card.drop_pokemon_printing():
                reading.listed.fault(
                    "expected nothing after the card's number", number, lines[number - 1]
                )
    elif reading.listed.format != "Lorcana list":
        _find_unmarked_sideboard(reading)
    for card in cards:
        reading.listed.add(card.name, card.copies, card.zone or MAIN, card.groups)
    _check_totals(reading, cards)
    _check_bare_names(reading)
    return reading.listed


def _read_line(reading: _Reading, line: str, number: int, has_counts: bool) -> None:
    comment = _COMMENT.fullmatch(line)
    header = _read_header(comment[1] if comment else line, bool(comment), has_counts)
    if not line or comment or header:
        # A commander's section is over once it has its cards, whatever comes next.
        filled = bool(reading.cards) and reading.cards[-1][0].zone == reading.zone
        if reading.zone in _ENDED_BY_A_BLANK and (filled or reading.zone == _ABOUT):
            reading.zone = MAIN
        reading.block += not line
        reading.section = reading.section if not line or _in_pokemon(reading) else None
    if header:
        _enter(reading, header, bool(comment))
    elif comment and re.search("sideboard|maybeboard", line, re.IGNORECASE):
        reading.listed.warn(f"line {number} is read as a comment, and not as a header")
    if not line or comment or header or (reading.zone == _ABOUT and line.startswith("Name ")):
        return
    card = read_card_line(line)
    if card is None:
        problem = "expected a card such as '4 Name', a header such as 'Sideboard', or a // comment"
        reading.listed.fault(problem, number, line)
        return
    card.zone = card.zone or (None if reading.zone in (MAIN, _ABOUT) else reading.zone)
    card.groups += [reading.section] if reading.section else []
    reading.cards.append((card, reading.block, number))


def _read_header(text: str, commented: bool, has_counts: bool) -> _Header | None:
    found = _HEADER.fullmatch(text) if len(text) <= MAX_LINE else None
    if not found or (text[0].isdigit() and not commented):
        return None
    title, key = found[1].strip(), keyword(found[1])
    # In a list of bare names, `Land` or `Energy` alone is a card.
    marked = commented or has_counts or text != title
    if key in _HEADED_ZONES or (marked and (key in (*_POKEMON, _TOTAL) or _TYPES.fullmatch(key))):
        return _Header(_POKEMON.get(key, title), key, int(found[2]) if found[2] else None)
    return None


def _in_pokemon(reading: _Reading) -> bool:
    return reading.section in _POKEMON.values()


def _enter(reading: _Reading, header: _Header, commented: bool) -> None:
    reading.headers.append(header)
    if header.key in _HEADED_ZONES:
        reading.zone, reading.section = _HEADED_ZONES[header.key], None
        if header.key in ("deck", _ABOUT) and not commented:
            reading.styles.add("Arena")
        elif commented and reading.zone != "sideboard":
            reading.styles.add("Moxfield")
    elif header.key != _TOTAL:
        reading.section = header.title


def _format_of(reading: _Reading, cards: list[CardLine]) -> str:
    sectioned = any(header.key in _POKEMON for header in reading.headers)
    if sectioned or 2 * sum(card.has_pokemon_printing() for card in cards) > len(cards):
        return "Pokémon list"
    styles = reading.styles.union(*(card.styles for card in cards))
    for style in ("Archidekt", ".dec", "Moxfield", "Arena"):
        if style in styles:
            return f"{style} list"
    versioned = sum(" - " in card.name for card in cards)
    return "Lorcana list" if 3 * versioned > len(cards) else "plain text"


def _find_unmarked_sideboard(reading: _Reading) -> None:
    blocks = sorted({block for _, block, _ in reading.cards})
    if reading.headers or len(blocks) != 2 or any(card.zone for card, _, _ in reading.cards):
        return
    last = [(card, number) for card, block, number in reading.cards if block == blocks[1]]
    size = sum(card.copies for card, _ in last)
    if size <= LARGEST_SIDEBOARD:
        for card, _ in last:
            card.zone = "sideboard"
        reading.listed.notes.append(
            Note(
                f"{reading.listed.source}: the block of {counted(size, 'card')} from line "
                f"{last[0][1]} is taken as the sideboard; to draw from it, remove the blank line"
            )
        )


def _check_totals(reading: _Reading, cards: list[CardLine]) -> None:
    """A stated number that is off betrays a list cut short, or `Land 17` meant as 17 cards."""
    stated: Counter[str] = Counter()
    totals = set()
    for header in reading.headers:
        if header.number is not None and header.key not in _HEADED_ZONES:
            stated[header.title] += header.number
            totals |= {header.title} if header.key == _TOTAL else set()
    for title, number in stated.items():
        lines = [c for c in cards if (not c.zone if title in totals else title in c.groups)]
        copies = sum(card.copies for card in lines)
        if number != copies and (title in totals or number != len(lines)):
            reading.listed.warn(f"'{title}' says {number}, but {copies} are listed")


def _check_bare_names(reading: _Reading) -> None:
    """Among counted lines, a bare name may well be a title or an unknown header."""
    bare = [(card, number) for card, _, number in reading.cards if not card.counted]
    if 2 * len(bare) <= len(reading.cards):
        for card, number in bare:
            reading.listed.warn(f"line {number}, '{card.name}', has no count and is read as 1 card")
