"""A text being read: a cursor over it, and the faults and warnings found in it."""

import re
from bisect import bisect_right
from functools import cached_property

from tabletop_calc._inputs.errors import EXCERPT_WIDTH, FaultsError, Note, Severity, located

MAX_FAULTS = 1_000
COMMENT = r"//[^\n]*|/\*(?s:.*?)\*/"
_FILLER = re.compile(rf"(?:\s+|{COMMENT})*+")


class SyntaxFaultError(Exception):
    """Abandons the entry being read. The fault has been recorded."""


class Source:
    """`name` is a file's, or where it `is_option`, that of the option that gave the text."""

    def __init__(self, text: str, name: str, is_option: bool = False) -> None:
        self.text = text
        self.name = name
        self.is_option = is_option
        self.at = 0
        # An endless comment took the rest, which explains all that is missing.
        self.ran_out = False
        self._faults = 0
        self._found: list[tuple[int, Note]] = []

    def skip(self) -> str:
        """Pass over spaces and comments. Returns the next character, or "" at the end."""
        self.take(_FILLER)
        if self.text.startswith("/*", self.at):
            self.report("this comment is never closed with */", self.at)
            self.at, self.ran_out = len(self.text), True
        return self.text[self.at : self.at + 1]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def accept(self, mark: str) -> bool:
        found = self.skip() == mark
        self.at += found
        return found

    def expect(self, mark: str, where: str) -> None:
        if not self.accept(mark):
            raise self.unexpected(f"'{mark}' {where}")

    def unexpected(self, wanted: str, advice: str = "") -> SyntaxFaultError:
        word = re.match(r"\w+|\*/|\S", self.text[self.at : self.at + 40])
        found = f"'{word[0]}'" if word else "the end"
        return self.fault(f"expected {wanted}, but found {found}{advice}", self.at)

    def fault(self, problem: str, at: int) -> SyntaxFaultError:
        if not (self.ran_out and at == len(self.text)):
            self.report(problem, at)
        return SyntaxFaultError()

    def report(self, problem: str, at: int, level: Severity = "error") -> None:
        line = self.line_of(at)
        start, end = self._line_starts[line - 1], self._line_starts[line] - 1
        first, last = max(start, at - 2 * EXCERPT_WIDTH), min(end, at + 2 * EXCERPT_WIDTH)
        text = located(
            problem, self.name, line, self.text[first:last], at - start + 1, first - start
        )
        self._found.append((at, Note(text.split("\n")[0] if level == "note" else text, level)))
        self._faults += level == "error"
        if self._faults >= MAX_FAULTS:
            last_word = Note(f"{self.name}: reading stops at {MAX_FAULTS:,} faults", "error")
            raise FaultsError([*self.notes(), last_word])

    def line_of(self, at: int) -> int:
        return bisect_right(self._line_starts, at)

    def notes(self) -> list[Note]:
        """In the order of the text."""
        return [note for _, note in sorted(self._found, key=lambda found: found[0])]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text)), len(self.text) + 1]
