"""The errors that we raise, and the notes that come with a result."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tabletop_calc._inputs.mentions import spelt

EXCERPT_WIDTH = 100

Severity = Literal["note", "warning", "error"]


class CalcError(Exception):
    """Anything that the user can put right.

    `setting` names the argument at fault, if one is. `notes` say how the input was read up to then.
    """

    notes: tuple["Note", ...] = ()

    def __init__(self, problem: str, setting: str | None = None) -> None:
        super().__init__(spelt(problem), setting)
        self.wording = problem
        self.problem = spelt(problem)
        self.setting = setting

    def __str__(self) -> str:
        return f"{self.setting}: {self.problem}" if self.setting else self.problem


class InputError(CalcError, ValueError):
    """A value or a file that cannot be understood."""


class LimitError(CalcError):
    """A sound question that is past a stated limit."""


class OutOfReachError(LimitError):
    """A question about deck play that a simulation with another player can answer."""


class NoEstimateError(LimitError):
    """A simulation that gave no row a figure."""


class OutputError(CalcError):
    """A file that cannot be written."""


@dataclass(frozen=True, repr=False)
class Note:
    """Something that the user should know about how the input was read: its `text` and `level`."""

    wording: str
    level: Severity = "note"

    @property
    def text(self) -> str:
        return spelt(self.wording)

    def __str__(self) -> str:
        return f"{self.level}: {self.text}"

    def __repr__(self) -> str:
        return f"Note(text={self.text!r}, level={self.level!r})"


def has_faults(notes: Iterable[Note]) -> bool:
    return any(note.level == "error" for note in notes)


class FaultsError(InputError):
    """Every fault of one input at once. `notes` holds them, with its warnings."""

    def __init__(self, notes: Iterable[Note]) -> None:
        self.notes = tuple(notes)
        super().__init__("\n".join(note.wording for note in self.notes if note.level == "error"))
        self.args = (self.notes,)


def located(
    problem: str, source: str, line: int, text: str, column: int | None = None, skipped: int = 0
) -> str:
    """The problem, with where it stands and the line itself. Lines and columns count from 1.

    Of a very long line, `text` may be a part that starts after `skipped` characters.
    """
    at = (column or 1) - 1 - skipped
    start = 0 if len(text) <= EXCERPT_WIDTH else max(0, at - EXCERPT_WIDTH // 2)
    lead = "..." if start else ""
    tail = "..." if len(text) > start + EXCERPT_WIDTH else ""
    excerpt = lead + text[start : start + EXCERPT_WIDTH].replace("\t", " ") + tail
    if column is None:
        return f"{source}, line {line}: {problem}\n    {excerpt}"
    pointer = " " * (len(lead) + at - start) + "^"
    return f"{source}, line {line}, column {column}: {problem}\n    {excerpt}\n    {pointer}"
