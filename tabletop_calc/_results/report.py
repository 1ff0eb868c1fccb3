"""What a result holds. The formats read this, and `Table` adds the ways to reach them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from tabletop_calc._inputs.errors import Note
from tabletop_calc._inputs.mentions import spelt
from tabletop_calc._results.conditions import Condition
from tabletop_calc._results.layout import Layout
from tabletop_calc._results.poster import Poster
from tabletop_calc._results.values import Record, Row, Verdict, plain_fields


class Section(NamedTuple):
    records: Sequence[Record]
    layout: Layout


@dataclass(frozen=True, repr=False)
class Report:
    """`totals` are about all records at once. `footnotes` and the `appendix` stand under them.

    A page shows the settings `in_words`, where a game has put them so. The `conditions` hold for
    every row, and are saved with the figures. A `poster` takes the place of charts.
    """

    game: str
    method: str
    settings: Mapping[str, Any]
    records: tuple[Record, ...]
    layout: Layout
    totals: Record = field(default_factory=dict)
    footnotes: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    appendix: tuple[Section, ...] = ()
    verdict: Verdict | None = None
    in_words: Mapping[str, str] | None = None
    conditions: tuple[Condition, ...] = ()
    poster: Poster | None = None

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return tuple(map(plain_fields, self.records))

    @cached_property
    def summary(self) -> Row:
        return {**(self.verdict.fields() if self.verdict else {}), **plain_fields(self.totals)}

    @property
    def warnings(self) -> list[str]:
        return [in_one_line(note.text) for note in self.notes if note.level == "warning"]

    @property
    def remarks(self) -> tuple[str, ...]:
        footnotes = tuple(map(spelt, self.footnotes))
        return (*footnotes, self.verdict.sentence) if self.verdict else footnotes


def in_one_line(message: str) -> str:
    """Without the lines that quote the input, whose columns only a terminal keeps."""
    return " ".join(line.strip() for line in message.split("\n") if not line.startswith(" " * 4))
