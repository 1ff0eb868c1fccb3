"""The lines of a text list, each as it reads on its own."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tabletop_calc._games.deck.lists import vocabulary
from tabletop_calc._games.deck.lists.deck_list import DeckList, Role
from tabletop_calc._games.deck.lists.games import DECK_SIZES, RARER_SIZES
from tabletop_calc._games.deck.lists.text.card_line import MAX_LINE, CardLine, read_card_line
from tabletop_calc._inputs.names import keyword

_COMMENT = re.compile(r"(?://+|#+|;;+|\*{3,}) ?(.*?)(?: ?(?:#+|\*{3,}))?")
_TITLE = re.compile(
    r"([^\W\d][\w &/.,'!-]*?) ?[:：-]? ?(?:[(\[]?(\d{1,9})(?: cards?)?[)\]]?)? ?[:：]?", re.I
)
_DECORATED = re.compile(r"(?:\*\*|__|[-=]{2,} ?|\[)(.+?)(?:\*\*|__| ?[-=]{2,}|\])(:?)")
_QUOTED_CELL = re.compile(r'"(\d+x? (?:[^"]|"")+)"')


@dataclass(frozen=True)
class Header:
    """It opens a `zone`, makes a `group`, or with neither states the total. `number` is stated."""

    title: str
    zone: str | None = None
    group: str | None = None
    number: int | None = None


@dataclass(eq=False)
class Line:
    """Blank lines part the blocks. With no `role`, the line is not understood."""

    number: int
    text: str
    block: int
    role: Role | None = None
    card: CardLine | None = None
    header: Header | None = None
    comment: str | None = None
    groups: list[str] = field(default_factory=list)

    @property
    def copies(self) -> int:
        return self.card.copies if self.card else 0

    @property
    def is_counted(self) -> bool:
        return self.card is not None and self.card.counted

    def becomes(self, header: Header) -> None:
        self.role = "header" if header.zone or header.group else "total"
        self.header, self.card = header, None


@dataclass(frozen=True)
class Dialect:
    """What a format adds to plain text: its own card lines, zones, and lines that hold no card."""

    read_card: Callable[[str], CardLine | None] = read_card_line
    zones: Mapping[str, str] = field(default_factory=dict)
    markup: re.Pattern[str] | None = None


def read_lines(listed: DeckList, dialect: Dialect) -> list[Line]:
    texts = {number: _unquoted(text) for number, text in listed.lines.items()}
    cards = {number: dialect.read_card(text) for number, text in texts.items()}
    has_counts = any(card and card.counted for card in cards.values())
    lines: list[Line] = []
    for number, text in texts.items():
        block = lines[-1].block + (number > lines[-1].number + 1) if lines else 0
        lines.append(line := Line(number, text, block))
        if len(text) > MAX_LINE:
            continue
        comment = _COMMENT.fullmatch(text)
        line.comment = comment[1] if comment else None
        words = re.sub(r"^(\d+) (.+)", r"\2 \1", comment[1]) if comment else text
        if dialect.markup and dialect.markup.match(text):
            line.role = "markup"
        elif header := known_header(words, bool(comment) or has_counts, dialect.zones):
            line.becomes(header)
        elif comment:
            line.role = "comment"
        elif "://" in text and not text[0].isdigit():
            line.role = "link"
        elif cards[number]:
            line.role, line.card = "card", cards[number]
    return lines


def split_title(text: str) -> tuple[str, int | None] | None:
    """`Lands (24):` is a title and a number."""
    decorated = _DECORATED.fullmatch(text)
    found = _TITLE.fullmatch("".join(decorated.groups()) if decorated else text)
    return (found[1].strip(), int(found[2]) if found[2] else None) if found else None


def words_of(title: str) -> list[str]:
    return [keyword(word) for word in re.split(r"[\s&/,+]+", title) if word]


def known_header(text: str, marked: bool, zones: Mapping[str, str]) -> Header | None:
    """In a list of bare names, `Land` or `Energy` alone is a card unless it is `marked`."""
    title, number = split_title(text) or ("", None)
    key, words = keyword(title), words_of(title)
    if zone := zones.get(key) or vocabulary.ZONES.get(key):
        return Header(title, zone=zone, number=number)
    if not marked and text == title:
        return None
    if key in vocabulary.TOTALS and number is not None:
        return Header(title, number=number)
    types = [word for word in words if word not in vocabulary.FILLERS]
    if types and vocabulary.TYPES.issuperset(types):
        return Header(title, group=group_name(title), number=number)
    return None


def group_name(title: str) -> str:
    name = re.sub(r"(?i) cards?$", "", title)
    return vocabulary.POKEMON_SECTIONS.get(keyword(name), name)


def blocks_of(lines: Sequence[Line]) -> list[list[Line]]:
    return [list(block) for _, block in groupby(lines, lambda line: line.block)]


def size_of(lines: Sequence[Line]) -> int:
    return sum(line.copies for line in lines)


def in_zone(lines: Sequence[Line], zone: str | None) -> list[Line]:
    return [line for line in lines if line.card and line.card.zone == zone]


def drawn(lines: Sequence[Line]) -> list[Line]:
    return in_zone(lines, None)


def is_whole(lines: Sequence[Line]) -> bool:
    """A reading that gives a deck of a usual size is no accident."""
    size = size_of(drawn(lines)) + size_of(in_zone(lines, vocabulary.COMMANDER))
    return size in DECK_SIZES or size in RARER_SIZES


def _unquoted(text: str) -> str:
    """A spreadsheet quotes a line that holds a comma."""
    found = _QUOTED_CELL.fullmatch(text)
    return found[1].replace('""', '"') if found else text
