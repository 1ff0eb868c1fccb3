"""Signs that a text list is not what we took it for. Each is refused, with its line."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from tabletop_calc._games.deck.lists import vocabulary
from tabletop_calc._games.deck.lists.deck_list import DeckList, plain_name
from tabletop_calc._games.deck.lists.games import DECK_SIZES, is_basic_land
from tabletop_calc._games.deck.lists.text.lines import (
    Line,
    drawn,
    in_zone,
    is_whole,
    known_header,
    size_of,
)
from tabletop_calc._games.deck.lists.text.zoning import card_blocks, is_lone
from tabletop_calc._games.deck.lists.vocabulary import COMMANDER, MAIN, SIDEBOARD
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import keyword, misspelling_of

Place = tuple[str | None, str | None]
"""A zone or a group."""

_SMALLEST_DECK, _SMALL_DECK, _USUAL_DECK = 30, 40, 60
_BOARDS = ("Sideboard", "Maybeboard", "Mainboard", "Side Deck", "Extra Deck")
_LIKE_A_ZONE = re.compile(r"(?i)(?!commandeer)[smec][a-z ]{6,11}")  # Commandeer is a card.
_SIGNS = {
    "a table": re.compile(r"[|;]|^\"[^\"]*\",|[^\d],\S|,[^\s\d]|, ?\d+$|^[(\[]\d+x?[)\]]"),
    "markup": re.compile(r"^[<{\[]|[>{}]$|\w=\S|</|\":"),
    "a code": re.compile(r"(?=\S*[\d+/=_])[\w+/=-]{20,}|^[A-Z2-7]{20,}$", re.ASCII),
}
_COUNT_AT_THE_END = re.compile(r"(.*?)[ :*=-]+\(?[x×]?\d{1,3}[x×]?\)?")
_MARK = re.compile(
    r"\([^()]*\d[^()]*\)$|\([A-Z]{2,}\)|[•●|]|\*\w+\*|^\(\d+\)|^[Cc]ards?\b \(|[,;]$"
    r"| [A-Z][A-Z0-9]{1,5}(?: #?|-(?=\D*\d{3}))[A-Z]{0,2}\d+[a-z]?$"
)
_BRACKETS = re.compile(r" ?\((?!red|yellow|blue)[^()]*\)$", re.IGNORECASE)
_NAMES_A_DECK = re.compile(r"(?i)(?:\S+ ){0,3}(?:deck|board|pile|zone)")


def check_spelling(listed: DeckList, lines: list[Line]) -> None:
    for line in lines:
        title = re.sub(r"^[\W\d]+|[\W\d]+$", "", line.card.name if line.card else line.text)
        if _LIKE_A_ZONE.fullmatch(title) and keyword(title) not in vocabulary.ZONES:
            zones = _BOARDS if line.is_counted else (*_BOARDS, "Commander", "Companion")
            if meant := misspelling_of(title, zones):
                listed.fault(f"unknown header '{title}'; did you mean '{meant}'?", line.number)


def check_bare_names(listed: DeckList, lines: list[Line]) -> None:
    """Among counted lines, one without a count may be a title or an unknown header."""
    cards = [line for line in lines if line.card]
    bare = [line for line in cards if not line.is_counted]
    if 2 * len(bare) > len(cards):
        if sign := _sign_of_another_format(listed, bare):
            listed.fault(
                f"this looks like {sign[0]}, and not like a card's name; expected lines such as "
                f"'4 Name', or a table with the columns Count and Name ({mention('deck_format')} "
                "names takes every line for one card)",
                sign[1].number,
            )
        return
    times = Counter(line.text for line in bare)
    inside = {line for block in card_blocks(lines) for line in block[1:]}
    needed = inside if is_whole(lines) else ()
    for line in drawn(bare):
        if line.card and not line.card.styles and times[line.text] == 1 and line not in needed:
            listed.lacks_count(line.number)


def _sign_of_another_format(listed: DeckList, bare: list[Line]) -> tuple[str, Line] | None:
    as_typed = listed.text.split("\n")
    names = {line: line.card.name for line in bare if line.card}
    for line, name in names.items():
        if "\t" in as_typed[line.number - 1].strip() or re.match(r"\[\d+\] ", line.text):
            return "a table", line
        for kind, sign in _SIGNS.items():
            if sign.search(name):
                return kind, line
    if keyword(bare[0].text) in {*vocabulary.NAME_COLUMNS, *vocabulary.COUNT_COLUMNS}:
        return "a table", bare[0]
    # `Card 1` and `Card 2` are names, but in `Bolt 4` and `Island 20` the numbers are counts.
    stems = {line: m[1] for line, name in names.items() if (m := _COUNT_AT_THE_END.fullmatch(name))}
    if 2 * len(set(stems.values())) > len(set(names.values())):
        return "a table", next(iter(stems))
    return None


def check_marks(listed: DeckList, lines: list[Line]) -> None:
    """A mark that is left in a name would keep the printings of one card apart."""
    as_typed = listed.text.split("\n")
    names = {line: plain_name(line.card.name) for line in drawn(lines) if line.card}
    stems = {
        line: name[: m.start()] for line, name in names.items() if (m := _BRACKETS.search(name))
    }
    is_habit = len(set(stems.values())) > max(1, len(listed.cards) // 2)
    for line, name in names.items():
        cells = re.split(r"\s*\t\s*", as_typed[line.number - 1].strip())
        spans_cells = len(cells) > 2 and cells[1] in name and cells[2] in name
        is_bracketed = line in stems and (is_habit or stems[line] in listed.cards)
        if _MARK.search(name) or spans_cells or is_bracketed:
            listed.fault(
                f"'{name}' seems to hold a set code or another mark; remove such marks, or give a "
                "table with the columns Count and Name, whose names are taken as written",
                line.number,
            )
            return


def check_numbers(listed: DeckList, lines: list[Line]) -> None:
    """A stated number that is off betrays a list cut short, or `Land 17` meant as 17 cards."""
    under: defaultdict[Place, list[Line]] = defaultdict(list)
    stated: Counter[Place] = Counter()
    first: dict[Place, Line] = {}
    for line in lines:
        if line.card:
            under[line.card.zone or MAIN, None].append(line)
        for group in line.groups:
            under[None, group].append(line)
    size, commanders = size_of(under[MAIN, None]), size_of(under[COMMANDER, None])
    for line, header in ((line, line.header) for line in lines if line.header):
        place = header.zone, header.group
        if header.number is not None and any(place):
            stated[place] += header.number
            first.setdefault(place, line)
        elif header.number not in (None, size, size + commanders, size_of(lines)):
            listed.miscounts(line.number, header.number, size)
        elif keyword(line.text) in vocabulary.SINGULAR_TYPES and not under[place]:
            listed.lacks_count(line.number)
    for place, number in stated.items():
        size = size_of(under[place])
        # Pokémon Live counts lines.
        if number not in (size, len(under[place]), size + commanders * (place[0] == MAIN)):
            listed.miscounts(first[place].number, number, size)


def check_other_decks(listed: DeckList, lines: list[Line]) -> None:
    """A comment or a heading may name a pile of cards that this game does not draw from."""
    start, whole = drawn(lines)[0].number, is_whole(lines)
    mains = [line.number for line in lines if line.header and line.header.zone == MAIN]
    for line, following in pairwise(lines):
        title = line.header.group if line.header else line.comment
        title = title if line.is_counted or not line.card else line.text
        if not title or not following.card or following.card.zone:
            continue
        bare = re.sub(r"[\d():]", "", title).strip()
        is_title = not line.card and max(mains, default=0) < line.number < start
        is_board = re.search("(?i)sideboard|maybeboard", title) and not (is_title and whole)
        is_deck = _NAMES_A_DECK.fullmatch(bare) and not is_title and (mains or not whole)
        is_pile = keyword(bare) in vocabulary.OTHER_PILES and not whole
        is_heading = not line.card and title not in following.card.categories
        if is_board or (is_heading and (is_deck or is_pile)):
            listed.fault(
                "the cards under this line may not be part of the deck; write 'Sideboard' here to "
                "leave them out, or remove the line to draw from them",
                line.number,
            )


def check_blocks(listed: DeckList, lines: list[Line]) -> None:
    size = size_of(drawn(lines))
    stated = [line.header.number for line in lines if line.header and line.header.zone == MAIN]
    if size not in stated and (block := _doubtful_block(lines, bool(stated))):
        listed.fault(
            "the block that starts here may not be part of the deck; write 'Sideboard' or "
            f"'Commander' above it, or start the list with 'Deck: {size}' to draw from all",
            block[0].number,
        )


def _doubtful_block(lines: list[Line], says_deck: bool) -> list[Line] | None:
    blocks = card_blocks(lines)
    first, last, size = blocks[0], blocks[-1], size_of(drawn(lines))
    headings = {
        below: above for above, below in pairwise(lines) if above.role in ("header", "comment")
    }
    unheaded = [block for block in blocks if block[0] not in headings]
    if len(blocks) == 1:
        return None
    if (
        first in unheaded
        and is_lone(first)
        and size > _SMALLEST_DECK
        and not in_zone(lines, COMMANDER)
    ):
        return first
    if in_zone(lines, SIDEBOARD):
        return None
    if is_whole(lines):
        is_split = size == _USUAL_DECK and not says_deck and _could_be_a_deck(first, drawn(lines))
        return last if is_split and len(unheaded) == len(blocks) else None
    before = size - size_of(last)
    if last not in unheaded:
        is_type = known_header(headings[last[0]].comment or headings[last[0]].text, True, {})
        if before in DECK_SIZES and before >= _USUAL_DECK and not is_type:
            return last
    elif before == _SMALL_DECK or before >= _USUAL_DECK:
        return last
    return unheaded[-1] if len(unheaded) >= 3 and not says_deck else None


def _could_be_a_deck(block: list[Line], cards: list[Line]) -> bool:
    """Magic's small decks have 40 cards with their lands, and Yu-Gi-Oh's have 40 or more."""
    lands = {line for line in cards if line.card and is_basic_land(line.card.name)}
    if lands:
        return size_of(block) == _SMALL_DECK and not lands.isdisjoint(block)
    return size_of(block) >= _SMALL_DECK
