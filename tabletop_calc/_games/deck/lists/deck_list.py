"""What every reader of deck lists fills."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tabletop_calc._inputs.errors import Note, located
from tabletop_calc._inputs.names import counted

MAIN = "main"


@dataclass
class DeckList:
    """`cards` are those that get drawn from. `left_out` counts the others by where they are."""

    source: str
    format: str
    cards: Counter[str] = field(default_factory=Counter)
    groups: dict[str, list[str]] = field(default_factory=dict)
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[Note] = field(default_factory=list)

    def add(self, name: str, copies: int, zone: str = MAIN, groups: Iterable[str] = ()) -> None:
        if zone != MAIN:
            self.left_out[zone] += copies
            return
        self.cards[name] += copies
        for group in groups:
            self.groups.setdefault(group, []).append(name)

    def fault(self, problem: str, line: int, text: str) -> None:
        self.notes.append(Note(located(problem, self.source, line, text), "error"))

    def warn(self, problem: str) -> None:
        self.notes.append(Note(f"{self.source}: {problem}", "warning"))

    def refuse(self, problem: str) -> None:
        """A fault of the whole list, which no one line is to blame for."""
        self.notes.append(Note(f"{self.source}: {problem}", "error"))

    def report(self) -> list[Note]:
        zones = ", ".join(f"{zone} ({copies})" for zone, copies in self.left_out.items() if copies)
        size = counted(self.cards.total(), "card")
        summary = f"{self.source}: {self.format}, {size}; left out: {zones or 'nothing'}"
        return [Note(summary), *self.notes]
