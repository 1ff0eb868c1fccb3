"""The two streams: results on stdout; notes, errors and progress on stderr."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

from inputs.errors import CalcError, FaultsError, Note, OutputError
from results.formats.grids import visible
from runtime.progress import Progress

if TYPE_CHECKING:
    import rich.progress

_PATIENCE_SECONDS = 0.3


def write(stream: TextIO, text: str) -> None:
    """Write and flush. Once a pipe is closed, the rest goes nowhere and the work goes on."""
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not isinstance(error, BrokenPipeError):
            raise OutputError(f"cannot write the output: {error.strerror}") from error


def tell(notes: Iterable[Note], quiet: bool = False) -> None:
    shown = (note for note in notes if not quiet or note.level != "note")
    write(sys.stderr, "".join(f"{visible(str(note))}\n" for note in shown))


def notes_of(error: CalcError) -> tuple[Note, ...]:
    """An error in the words of the command line, where a setting is an option."""
    if isinstance(error, FaultsError):
        return error.notes
    option = f"--{error.setting.replace('_', '-')}: " if error.setting else ""
    return (*error.notes, Note(option + error.problem, "error"))


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def width() -> int | None:
    """The terminal's width. A pipe or a file has none, unless COLUMNS gives it one."""
    columns = os.environ.get("COLUMNS", "")
    if columns.isdecimal() and int(columns):
        return int(columns)
    return (
        (os.get_terminal_size(sys.stdout.fileno()).columns or 80) if sys.stdout.isatty() else None
    )


@contextmanager
def showing_progress(quiet: bool, with_bar: bool = True) -> Iterator[Progress]:
    """Announcements become notes. On a terminal, work that takes a while gets a bar."""
    bar: rich.progress.Progress | None = None
    started: float | None = None
    wanted = with_bar and not quiet and sys.stderr.isatty()

    def report(task: str, done: int, total: int) -> None:
        nonlocal bar, started
        if not total:
            tell([Note(task)], quiet)
            return
        started = started or time.monotonic()
        if not wanted or time.monotonic() - started < _PATIENCE_SECONDS:
            return
        bar = bar or _new_bar()
        bar.update(bar.task_ids[0], description=visible(task), completed=done, total=total)

    try:
        yield report
    finally:
        if bar:
            bar.stop()


def _new_bar() -> "rich.progress.Progress":
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("")
    bar.start()
    return bar
