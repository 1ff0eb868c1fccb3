"""A command as the user gave it: where its table goes, and the options that say so."""

import os
import shlex
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, TypedDict, TypeVar

import typer

from tabletop_calc._commands import console
from tabletop_calc._commands.guarding import Guard
from tabletop_calc._frame.keywords import Option, keywords_of, repeatable, switch, with_defaults
from tabletop_calc._frame.verbs import OutlineChecker
from tabletop_calc._inputs.errors import Note, has_faults
from tabletop_calc._inputs.mentions import in_our_words
from tabletop_calc._inputs.names import listed
from tabletop_calc._inputs.numbers import digit_count
from tabletop_calc._results import formats
from tabletop_calc._results.formats.cells import visible
from tabletop_calc._results.table import Table

BAD_INPUT = 2
Keywords = dict[str, Any]
Group = TypeVar("Group")
Quiet = Annotated[
    bool, Option(None, "No progress and no notes; warnings stay.", False, aliases=("q",))
]


class Shown(TypedDict, total=False):
    format: Annotated[str, Option("NAME", "table, json, csv or markdown.", "table")]
    save: Annotated[
        list[str],
        repeatable(
            "FILE",
            "Also write a .csv, .json, .md, .xlsx or .html file, or a chart of odds as .png or "
            ".svg.",
        ),
    ]
    nb_decimal_digit: Annotated[
        str | None,
        Option("N", "Decimals of a percentage.", usual="2; NDice 3", aliases=("digits",)),
    ]
    quiet: Quiet


class Fractions(TypedDict, total=False):
    fractions: Annotated[bool, switch("Show 7/54, not a percentage.")]


WITH_FRACTIONS = (Shown, Fractions)
"""The options of an exact result. A command called `exact` or `compare` has them anyway."""


class DisagreementError(Exception):
    """Ends the run with the one exit code that nothing else may cause."""


@dataclass(frozen=True)
class Call:
    """What the user has set in those `words`: the function's `keywords`, and further `options`.

    `notes` are on how those were read, and go with the table.
    """

    function: Callable[..., Table]
    keywords: Keywords
    options: Keywords
    charted: bool
    words: Sequence[str]
    notes: Sequence[Note] = ()

    def own(self, group: type[Group]) -> Group:
        """The options of that group, with their defaults."""
        return with_defaults(group, self.options)

    def answer(self) -> None:
        """The whole of a usual command."""
        self.check()
        table = self.compute()
        self.deliver(table)
        finish(table)

    def check(self) -> None:
        """Refuse now whatever would fail, or lose a file, after the work."""
        shown = self.own(Shown)
        formats.text_format(shown["format"])
        if shown["nb_decimal_digit"] is not None:
            digit_count(shown["nb_decimal_digit"])
        for target in self._targets():
            formats.check_target(target, self.charted)
        self.guard().check(self._targets())

    def guard(self) -> Guard:
        values = (self.options.get("config"), *self.keywords.values())
        return Guard(each for value in values for each in listed(value))

    def compute(
        self, bar: bool = True, check_outline: Callable[[Table], object] | None = None
    ) -> Table:
        def check(outline: Table) -> None:
            for target in self._targets():
                formats.check_fit(target, outline)
            if check_outline:
                check_outline(outline)

        if "progress" not in keywords_of(self.function):
            return self.function(**self.keywords)
        with console.ProgressDisplay(self.own(Shown)["quiet"], bar) as progress:
            return self.function(**self.keywords, progress=OutlineChecker(progress, check))

    def deliver(self, table: Table, text: str | None = None) -> None:
        """Print the table, or `text` in place of its plain form. Then save it where asked."""
        notes = tuple(
            Note(in_our_words(note.wording), note.level) for note in (*self.notes, *table.notes)
        )
        footnotes = tuple(map(in_our_words, table.footnotes))
        table, shown = replace(table, notes=notes, footnotes=footnotes), self.own(Shown)
        name = formats.text_format(shown["format"])
        new_seed = None if self.keywords.get("seed") else table.settings.get("seed")
        repeat = [] if new_seed is None else ["--seed", str(new_seed)]
        style = replace(self.style(table), command=shlex.join(["calc", *self.words, *repeat]))
        screen = replace(style, width=console.width(), colour=console.has_colour(sys.stdout))
        self.tell(table.notes)
        if text is None or name != "table":
            text = formats.render(table, name, screen)
        if name == "csv" and console.is_terminal(sys.stdout):
            text = visible(text)
        sys.stdout.write(text)
        if name in ("json", "csv"):
            self.tell(Note(remark) for remark in table.remarks)
        if name == "csv" and shown["quiet"] and new_seed is not None:
            console.tell([Note(f"seed {new_seed}")])  # The rows do not hold it.
        for target in self._targets():
            formats.save(table, target, style)
            self.tell([Note(f"wrote {target}")])

    def style(self, table: Table) -> formats.Style:
        digits = self.own(Shown)["nb_decimal_digit"]
        return formats.Style.of(table, digits, self.own(Fractions)["fractions"])

    def tell(self, notes: Iterable[Note]) -> None:
        console.tell(notes, self.own(Shown)["quiet"])

    def _targets(self) -> list[Path]:
        return list(map(target_path, self.own(Shown)["save"]))


def target_path(name: str) -> Path:
    """A shell leaves the `~` of `--output=~/odds` alone. An unknown `~user` stays as it is."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises there.)


def finish(table: Table) -> None:
    """End with the exit code that the table calls for."""
    if has_faults(table.notes):
        raise typer.Exit(BAD_INPUT)
    if table.verdict and not table.verdict.agrees:
        raise DisagreementError
