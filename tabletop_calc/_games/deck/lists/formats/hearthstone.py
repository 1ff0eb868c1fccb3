"""Hearthstone's export, whose cards stand in comments, and the deck code that ends it."""

import base64
import re
from collections.abc import Iterator

from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat, line_pattern
from tabletop_calc._games.deck.lists.games import HEARTHSTONE
from tabletop_calc._games.deck.lists.vocabulary import MAIN, SIDEBOARD

_CARD = line_pattern(r"#?([^\S\n]*)(\d{1,9})x\s+\(\d+\)\s+(\S.*)")
_CODE = line_pattern(r"(?-i:AAE[A-Za-z0-9+/]{8,}=*)")
_LONGEST_NUMBER = 5  # Bytes.

Entry = tuple[str, int, str]
"""A card's id, its copies, and its zone."""


def read(listed: DeckList) -> None:
    as_typed = listed.text.split("\n")
    cards = {n: found for n in listed.lines if (found := _CARD.fullmatch(as_typed[n - 1]))}
    margin = min((len(found[1]) for found in cards.values()), default=0)
    codes = []
    for number, text in listed.lines.items():
        if found := cards.get(number):
            zone = SIDEBOARD if len(found[1]) > margin else MAIN
            listed.add(" ".join(found[3].split()), int(found[2]), number, zone)
        elif _CODE.fullmatch(text):
            codes.append(number)
            listed.mark(number, "code")
        elif text.startswith("#") and not re.match(r"# ?\d+x ", text):
            listed.mark(number, "comment")
        elif "://" in text:
            listed.skip_link(number)
        else:
            listed.fault("expected '# 2x (1) Name', a # comment, or the deck's code", number)
    if len(codes) > 1:
        listed.fault("a second deck's code; give one deck at a time", codes[1])
    elif codes:
        _use_code(listed, codes[0], has_names=bool(cards))


def _use_code(listed: DeckList, line: int, has_names: bool) -> None:
    try:
        entries = _decoded(listed.lines[line])
    except (ValueError, StopIteration):
        if has_names:
            listed.tell(f"the code on line {line} is damaged, so the list is not checked by it")
        else:
            listed.fault("this is not a whole deck code; is it cut off?", line)
        return
    size = sum(copies for _, copies, zone in entries if zone == MAIN)
    if has_names and size != listed.cards.total():
        problem = f"the code has {size} cards, but {listed.cards.total()} are listed"
        listed.fault(f"{problem}; keep just the one that you mean", line)
    for card, copies, zone in () if has_names else entries:
        listed.add(card, copies, None, zone)


def _decoded(code: str) -> list[Entry]:
    bare = code.rstrip("=")
    numbers = _varints(base64.b64decode(bare + "=" * (-len(bare) % 4), validate=True))
    for _ in ("reserved", "version", "format"):
        next(numbers)
    for _ in range(next(numbers)):  # The heroes.
        next(numbers)
    entries = _three_lists(numbers, MAIN)
    return entries + _three_lists(numbers, SIDEBOARD) if next(numbers, 0) else entries


def _three_lists(numbers: Iterator[int], zone: str) -> list[Entry]:
    """Single cards, double cards, and cards with their counts; each list is led by its length."""
    entries = []
    for copies in (1, 2, None):
        for _ in range(next(numbers)):
            entries.append((str(next(numbers)), copies or next(numbers), zone))
            if zone == SIDEBOARD:
                next(numbers)  # The card whose sideboard it is.
    return entries


def _varints(data: bytes) -> Iterator[int]:
    """Seven bits to a byte, lowest first. The eighth says that more follow."""
    number = size = 0
    for byte in data:
        number, size = number | (byte & 0x7F) << 7 * size, size + 1
        if size > _LONGEST_NUMBER:
            raise ValueError
        if byte < 0x80:
            yield number
            number = size = 0


FORMAT = ListFormat(
    "Hearthstone list", HEARTHSTONE, lambda text: _CARD.search(text) or _CODE.search(text), read
)
