"""Headers that look like cards, and that only the lines around them give away."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, groupby

from tabletop_calc._games.deck.lists import vocabulary
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.lists.games import DECK_SIZES, is_basic_land
from tabletop_calc._games.deck.lists.text.lines import (
    Header,
    Line,
    blocks_of,
    group_name,
    is_whole,
    size_of,
    split_title,
    words_of,
)
from tabletop_calc._inputs.names import keyword

_WORDS = vocabulary.TYPES | vocabulary.ZONES.keys() | vocabulary.TOTALS | vocabulary.FILLERS
_ABBREVIATED = {word[:size]: word for word in sorted(_WORDS) for size in range(3, len(word))}


def find_counted_headers(listed: DeckList, lines: list[Line], zones: Mapping[str, str]) -> None:
    """`24 LANDS` is a header where its number is the sum of the lines that it heads or closes."""
    suspects = {line: header for line in lines if (header := _as_header(line, zones))}
    sums = _sums_of_types(lines, suspects)
    real = size_of([line for line in lines if line not in suspects])
    doubtful = [line for line, header in suspects.items() if _is_unlike_a_card(line, header)]
    # In a sketch such as `24 Lands`, `24 Bear` and `12 Other`, one sum is an accident.
    is_sketch = len(sums) < 2 and size_of(lines) in DECK_SIZES
    is_sketch = is_sketch and not (doubtful and real in DECK_SIZES)
    for line, cards in () if is_sketch else sums.items():
        header = suspects[line]
        line.becomes(header if line.number < cards[0].number else Header(header.title))
        for card in cards:
            card.groups.append(header.group or "")
    _find_zones_and_totals(lines, suspects)
    has_headers = any(line.header for line in suspects)
    for line in suspects if has_headers else doubtful:
        header = suspects[line]
        could_head = 2 * real > line.copies if header.group else real
        is_meant = re.match(r"\d+ ?[x×] ", line.text) or (is_sketch and not header.zone)
        if line.card and could_head and not is_meant:
            listed.fault(
                f"this looks like a header, but {line.copies} is not the sum of the lines around "
                f"it; correct the list or the number, or write '{line.copies}x {header.title}' "
                "if these are cards",
                line.number,
            )


def _is_unlike_a_card(line: Line, header: Header) -> bool:
    is_plural = not vocabulary.PLURAL_TYPES.isdisjoint(map(_spelt_out, words_of(header.title)))
    return is_plural or not header.group or line.text.endswith(":")


def _as_header(line: Line, zones: Mapping[str, str]) -> Header | None:
    if not (line.card and line.card.counted and line.text[0].isdigit()) or line.card.styles:
        return None
    title = line.card.name.removesuffix(":").strip()
    words = [_spelt_out(word) for word in words_of(title)]
    telling = [word for word in words if word not in vocabulary.FILLERS | vocabulary.TOTALS]
    named = keyword(title) if keyword(title) in {**vocabulary.ZONES, **zones} else "".join(telling)
    if zone := zones.get(named) or vocabulary.ZONES.get(named):
        return Header(title, zone=zone, number=line.copies)
    if keyword(title) in vocabulary.TOTALS:
        return Header(title, number=line.copies)
    if words and _WORDS.issuperset(words):
        return Header(title, group=group_name(title), number=line.copies)
    return None


def _spelt_out(word: str) -> str:
    stem = word.removesuffix(".")
    if stem in _WORDS:
        return stem
    return (vocabulary.ABBREVIATIONS if stem == word else _ABBREVIATED).get(stem, word)


def _sums_of_types(lines: list[Line], suspects: dict[Line, Header]) -> dict[Line, list[Line]]:
    """The cards that each such line heads, or else closes."""
    sums: dict[Line, list[Line]] = {}
    runs = [list(run) for _, run in groupby(lines, lambda line: (line in suspects, line.role))]
    for before, run, after in zip([[], *runs], runs, [*runs[1:], []], strict=False):
        closed = [line for line in before if line.card and line.block == run[0].block]
        headed = [line for line in after if line.card and line.block == after[0].block]
        for line, cards in ((run[0], closed), (run[-1], headed)):
            header = suspects.get(line)
            if header and header.group and cards and size_of(cards) == line.copies:
                types = vocabulary.TYPES.intersection(map(_spelt_out, words_of(header.title)))
                sums |= {line: cards} if types or cards is headed else {}
    return sums


def _find_zones_and_totals(lines: list[Line], suspects: dict[Line, Header]) -> None:
    """These reach further than a type: over other headers, and perhaps over blank lines."""
    wide = {line: header for line, header in suspects.items() if line.card and not header.group}
    sums = [0, *accumulate(0 if line in wide else line.copies for line in lines)]
    of_blocks = [at for at in range(1, len(lines)) if lines[at].block != lines[at - 1].block]
    of_headers = [at for at, line in enumerate(lines) if line.header or line in wide]
    edges = {sums[at]: at for at in (0, *of_blocks, *of_headers, len(lines))}
    for at, line in enumerate(lines):
        if line not in wide or not line.copies:
            continue
        title, zone = wide[line].title, wide[line].zone
        if sums[at] + line.copies in edges:
            line.becomes(Header(title, zone=zone))
        elif (start := edges.get(sums[at] - line.copies)) is not None:
            line.becomes(Header(title))
            for closed in lines[start:at] if zone not in (None, vocabulary.MAIN) else ():
                if closed.card:
                    closed.card.zone = zone


def find_numbers_in_names(listed: DeckList, lines: list[Line]) -> None:
    """Where nearly all lines are bare, `7 Colored Fish` is a name, but `30 Forest` has a count."""
    cards = {line: line.card for line in lines if line.card}
    counted = {line: card for line, card in cards.items() if card.counted}
    if not 0 < 5 * len(counted) <= len(cards):
        return
    lists_each_copy = len({line.text for line in cards}) < len(cards)
    if (is_whole(lines) and not lists_each_copy) or any(
        card.copies == 1
        or is_basic_land(card.name)
        or not line.text.startswith(f"{card.copies} {card.name}")
        for line, card in counted.items()
    ):
        return
    for card in counted.values():
        card.name, card.copies, card.counted = f"{card.copies} {card.name}", 1, False
    names = ", ".join(dict.fromkeys(f"'{card.name}'" for card in counted.values()))
    listed.tell(f"nearly all lines are bare, so the number is part of the name in {names}")


def find_bare_headings(lines: list[Line]) -> list[Line]:
    """A bare line that opens a block: where its cards say so, or every block has one.

    Returns the one that may as well be a card: only its place marks it, and it is the only one.
    """
    blocks = list(_with_their_headers(blocks_of(lines)))
    openers = {block[0]: block[1:] for block in blocks if _opens_with_a_title(block)}
    every = len(blocks) > 1 and all(block[0] in openers or block[0].header for block in blocks)
    guessed = []
    for line, cards in openers.items():
        title, number = split_title(line.text) or (line.text.removesuffix(":"), None)
        if number != size_of(cards) and number != len(cards):
            title, number = line.text.removesuffix(":").strip(), None
        repeated = all(keyword(title) in map(keyword, _categories(card)) for card in cards)
        if repeated or every or (number and line.text[-1] in ":)]"):
            line.becomes(Header(title, group=title, number=number))
            guessed += [] if repeated or number or line.text.endswith(":") else [line]
    return guessed if sum(bool(line.header) for line in openers) == 1 else []


def _with_their_headers(blocks: Iterable[list[Line]]) -> Iterator[list[Line]]:
    """The blocks that have counted cards. A header that stands alone joins the next block."""
    waiting: list[Line] = []
    for block in blocks:
        block = [*waiting, *(line for line in block if line.role in ("card", "header", None))]
        waiting = block if all(line.header for line in block) else []
        if any(line.is_counted for line in block):
            yield block


def _opens_with_a_title(block: list[Line]) -> bool:
    first = block[0]
    is_bare = first.card and not first.is_counted and not first.card.styles
    is_title = is_bare or (first.role is None and split_title(first.text))
    return bool(is_title) and all(line.is_counted for line in block[1:])


def _categories(line: Line) -> list[str]:
    return [*line.card.categories, *line.card.tags] if line.card else []
