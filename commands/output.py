"""Where a command's table goes, and the options that say so."""

import os
import shlex
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from commands import console
from commands.options import Quiet, Text, Texts, flag, option
from inputs.errors import InputError, Note
from inputs.numbers import digit_count
from results import formats
from results.table import Table

DISAGREES = 1
BAD_INPUT = 2


@dataclass(frozen=True)
class Output:
    format: Annotated[
        str,
        option("--format", metavar="NAME", help="table, json, csv or markdown.", default="table"),
    ] = "table"
    save: Annotated[
        Texts,
        option(
            "--save",
            metavar="FILE",
            help="Also write a .csv, .json, .md, .xlsx or .html file, or a chart of odds as .png "
            "or .svg. Repeatable.",
        ),
    ] = None
    nb_decimal_digit: Annotated[
        Text,
        option(
            "--nb-decimal-digit",
            "--digits",
            metavar="N",
            help="Decimals of a percentage.",
            default="2; NDice 3",
        ),
    ] = None
    quiet: Quiet = False

    def check(self, charted: bool = True, inputs: Iterable[str | Path | None] = ()) -> None:
        """Refuse now whatever would fail, or lose a file, after the work."""
        formats.text_format(self.format)
        if self.nb_decimal_digit is not None:
            digit_count(self.nb_decimal_digit)
        for target in self.targets():
            formats.check_target(target, charted)
        protect(inputs, self.targets())

    def compute(
        self, function: Callable[..., Table], *arguments: Any, bar: bool = True, **settings: Any
    ) -> Table:
        with console.showing_progress(self.quiet, bar) as progress:
            return function(*arguments, **settings, progress=progress)

    def deliver(self, table: Table, text: str | None = None) -> None:
        """Print the table, or `text` in place of its plain form. Then save it where asked."""
        name = formats.text_format(self.format)
        style = replace(self.style(table), command=_command_for(table))
        screen = replace(style, width=console.width(), colour=console.has_colour(sys.stdout))
        self.tell(table.notes)
        in_its_place = text if name == "table" else None
        console.write(sys.stdout, in_its_place or formats.render(table, name, screen))
        if name in ("json", "csv"):
            self.tell(Note(remark) for remark in table.remarks)
        if name == "csv" and self.quiet and "seed" in table.settings and not _seed_was_given():
            console.tell([Note(f"seed {table.settings['seed']}")])  # The rows do not hold it.
        for target in self.targets():
            formats.save(table, target, style)
            self.tell([Note(f"wrote {target}")])

    def answer(
        self, function: Callable[..., Table], inputs: Iterable[str | None] = (), /, **settings: Any
    ) -> None:
        """The whole of a command that works out odds."""
        self.check(inputs=inputs)
        table = self.compute(function, **settings)
        self.deliver(table)
        exit_with_verdict(table)

    def answer_at_once(self, function: Callable[..., Table], *given: Any, **settings: Any) -> None:
        """The whole of a command that has no long work and no chart."""
        self.check(charted=False)
        self.deliver(function(*given, **settings))

    def style(self, table: Table) -> formats.Style:
        return formats.Style.of(table, self.nb_decimal_digit)

    def targets(self) -> list[Path]:
        return [target_path(name) for name in self.save or ()]

    def tell(self, notes: Iterable[Note]) -> None:
        console.tell(notes, self.quiet)


@dataclass(frozen=True)
class ExactOutput(Output):
    fractions: Annotated[bool, flag("--fractions", help="Show 7/54, not a percentage.")] = False

    def style(self, table: Table) -> formats.Style:
        return formats.Style.of(table, self.nb_decimal_digit, self.fractions)


def target_path(name: str) -> Path:
    """A shell leaves the `~` of `--output=~/odds` alone. An unknown `~user` stays as it is."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises there.)


def protect(inputs: Iterable[str | Path | None], targets: Iterable[Path]) -> None:
    sources = {Path(name).resolve() for name in inputs if name and not _is_link(name)}
    for target in targets:
        if target.resolve() in sources:
            raise InputError(f"{target} is an input of this run; write to another file")


def exit_with_verdict(table: Table) -> None:
    if table.summary.get("agrees") is False:
        raise typer.Exit(DISAGREES)


def _is_link(name: str | Path) -> bool:
    return "://" in str(name)


def _seed_was_given() -> bool:
    return any(word.partition("=")[0] == "--seed" for word in sys.argv)


def _command_for(table: Table) -> str:
    """This run's command, with the seed that repeats it."""
    seed = table.settings.get("seed")
    repeat = [] if seed is None or _seed_was_given() else ["--seed", str(seed)]
    return shlex.join(["calc", *sys.argv[1:], *repeat])
