"""What every reader of deck lists fills."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from tabletop_calc._games.deck.lists.vocabulary import MAIN
from tabletop_calc._inputs.errors import Note, Severity, located
from tabletop_calc._inputs.names import counted, fold

MAX_FAULTS = 1_000
_TREATMENTS = re.compile(
    r"(?i)(?: \((?:borderless|showcase|extended art|alternate art|full art|retro frame|anime"
    r"|future sight|white border|serial numbered|foil etched|(?:[\w-]+ ){0,2}foil|0\d{3})\))+$"
)
_PRINTING_MARKS = re.compile(
    r"(?<=\w)_[Pp]\d+\b|(?<=\d\d)(?:_[A-Za-z]{1,3}\d*|-[Pp]\d)\b| \*[A-Za-z]+\d+\*| \(\w+ #\d+\)$"
    r"| [A-Z0-9]{2,4}-EN\d{3}$"
)

Role = Literal["card", "header", "total", "comment", "link", "code", "markup", "text"]


class Taken(NamedTuple):
    """How one line was taken. A header may open a `zone`, or make a `group`."""

    line: int
    role: Role
    card: str | None = None
    copies: int | None = None
    zone: str | None = None
    group: str | None = None


@dataclass
class DeckList:
    """`cards` are those that get drawn from, and `zones` hold the others.

    `aliases` and `group_aliases` give the name here for other names of the same thing. The copies
    of a card in `printings` can also be asked for by their printing.
    """

    source: str
    text: str
    format: str
    game: str | None = None
    cards: Counter[str] = field(default_factory=Counter)
    zones: dict[str, Counter[str]] = field(default_factory=dict)
    groups: dict[str, list[str]] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    group_aliases: dict[str, str] = field(default_factory=dict)
    printings: dict[str, Counter[str]] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    taken: list[Taken] = field(default_factory=list)
    faulty: set[int] = field(default_factory=set)
    _spellings: dict[tuple[str, bool], str] = field(default_factory=dict)

    @cached_property
    def lines(self) -> dict[int, str]:
        """Those that are not blank, by number, with single spaces."""
        lines = enumerate((" ".join(line.split()) for line in self.text.split("\n")), start=1)
        return {number: line for number, line in lines if line}

    @property
    def left_out(self) -> dict[str, int]:
        return {zone: cards.total() for zone, cards in self.zones.items() if cards.total()}

    def everywhere(self) -> list[str]:
        return [*self.cards, *(card for zone in self.zones.values() for card in zone)]

    def other_names(self) -> dict[str, str]:
        """The aliases, and the printing of each card that has just one."""
        lone = {each: card for card, of in self.printings.items() if len(of) == 1 for each in of}
        return lone | self.aliases

    def spelling(self, name: str) -> str:
        """The card's one name here, whatever its printing, letter case or accents."""
        plain = plain_name(name)
        is_ex = plain.endswith("EX") and not plain.isupper()  # Mewtwo EX is not Mewtwo ex.
        first = self._spellings.setdefault((fold(plain).replace("//", "/"), is_ex), plain)
        if first != name:
            self.aliases[name] = first
        return first

    def add(
        self, name: str, copies: int, line: int | None, zone: str = MAIN, groups: Iterable[str] = ()
    ) -> None:
        """`line` is None where the card is one of many in a code."""
        name = self.spelling(name)
        if line is not None:
            self.taken.append(Taken(line, "card", name, copies, zone))
        if zone != MAIN:
            self.zones.setdefault(zone, Counter())[name] += copies
            return
        self.cards[name] += copies
        for group in groups:
            self.groups.setdefault(group, []).append(name)

    def mark(
        self, line: int, role: Role, zone: str | None = None, group: str | None = None
    ) -> None:
        self.taken.append(Taken(line, role, zone=zone, group=group))

    def mark_the_rest(self, role: Role) -> None:
        for line in self.lines.keys() - {each.line for each in self.taken}:
            self.mark(line, role)

    def skip_link(self, line: int) -> None:
        self.mark(line, "link")
        self.tell(f"line {line} holds a link, and no card")

    def fault(self, problem: str, line: int) -> None:
        """A line is told its first fault alone."""
        if line in self.faulty or len(self.faulty) == MAX_FAULTS:
            return
        self.faulty.add(line)
        text = located(problem, self.source, line, self.lines.get(line, ""))
        self.notes.append(Note(text, "error"))
        if len(self.faulty) == MAX_FAULTS:
            self.refuse(f"reading stops at {MAX_FAULTS:,} faults")

    def lacks_count(self, line: int) -> None:
        advice = "write 1 before it if it is a card, or // if it is a title"
        self.fault(f"this line has no count, and others do; {advice}", line)

    def miscounts(self, line: int, stated: int | None, size: int) -> None:
        advice = "correct the list, or remove the number"
        self.fault(f"this says {stated}, but the lines add up to {size}; {advice}", line)

    def tell(self, news: str, level: Severity = "note") -> None:
        self.notes.append(Note(f"{self.source}: {news}", level))

    def warn(self, problem: str) -> None:
        self.tell(problem, "warning")

    def refuse(self, problem: str) -> None:
        """A fault of the whole list, which no one line is to blame for."""
        self.tell(problem, "error")

    def report(self) -> list[Note]:
        zones = ", ".join(f"{zone} ({copies})" for zone, copies in self.left_out.items())
        size = counted(self.cards.total(), "card")
        summary = f"{self.source}: {self.format}, {size}; left out: {zones or 'nothing'}"
        return [Note(summary), *self.notes]


class ListFormat(NamedTuple):
    """`recognises` is given the text, and `read` fills the list."""

    title: str
    game: str | None
    recognises: Callable[[str], object]
    read: Callable[[DeckList], None]


def plain_name(name: str) -> str:
    """Without what only tells printings apart: `(Borderless)`, or the same name on both sides."""
    faces = _TREATMENTS.sub("", _PRINTING_MARKS.sub("", name)).split(" // ")
    return " // ".join(dict.fromkeys(faces))


def line_pattern(pattern: str) -> re.Pattern[str]:
    """Finds a whole line in any letter case, whatever spaces stand around it."""
    return re.compile(rf"^[^\S\n]*+(?>{pattern})[^\S\n]*$", re.IGNORECASE | re.MULTILINE)
