"""The two streams: results on stdout; notes, errors and progress on stderr."""

import errno
import io
import os
import sys
import textwrap
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self, TextIO

from tabletop_calc._inputs.errors import CalcError, FaultsError, Note, OutputError
from tabletop_calc._inputs.mentions import in_our_words, mention
from tabletop_calc._results.formats.cells import visible

if TYPE_CHECKING:
    import rich.progress

_PATIENCE_SECONDS = 0.3


class _Stream(io.TextIOWrapper):
    """Once a pipe is closed, the rest goes nowhere and the work goes on.

    Any other failure is an error if the stream is `vital`. Of a lost message nobody would hear.
    """

    vital = False
    wrapped: TextIO  # Kept, since it would close the buffer when it goes.

    def write(self, text: str) -> int:
        if text == "":  # typer probes a stream so, and would swallow the error.
            return 0
        try:
            super().write(text)
            self.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
            if self.vital and not (isinstance(error, BrokenPipeError) or closed_on_windows):
                raise OutputError(f"cannot write the output: {error.strerror}") from error
        return len(text)


def forgiving(stream: TextIO | None, vital: bool) -> TextIO:
    """The stream, for all who write to it. Off a terminal it is UTF-8, whatever the locale."""
    if stream is None:  # It was closed before the start, so writing must fail as it would have.
        stream = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    encoding = stream.encoding if is_terminal(stream) else "utf-8"
    buffer: Any = stream.buffer
    if isinstance(buffer, io.RawIOBase):  # Unbuffered, the rest of a short write would be lost.
        buffer = io.BufferedWriter(buffer)
    wrapped = _Stream(buffer, encoding, errors="backslashreplace")
    wrapped.vital, wrapped.wrapped = vital, stream
    return wrapped


def tell(notes: Iterable[Note], quiet: bool = False) -> None:
    room = width(sys.stderr)
    for note in notes:
        if not quiet or note.level != "note":
            sys.stderr.write(_wrapped(visible(log_of([note])), room))


def _wrapped(message: str, room: int | None) -> str:
    """The indented lines under a message quote the input, and keep their columns."""
    if room is None:
        return message
    wrapper = textwrap.TextWrapper(
        room, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
    lines = message.split("\n")
    return "\n".join(line if line.startswith(" ") else wrapper.fill(line) for line in lines)


def log_of(notes: Iterable[Note]) -> str:
    return "".join(f"{note.level}: {in_our_words(note.wording)}\n" for note in notes)


def notes_of(error: CalcError) -> tuple[Note, ...]:
    if isinstance(error, FaultsError):
        return error.notes
    setting = f"{mention(error.setting)}: " if error.setting else ""
    return (*error.notes, Note(setting + error.wording, "error"))


def is_terminal(stream: TextIO) -> bool:
    # Windows says that NUL is one too, but Python opens a real console with a class of its own.
    buffer = getattr(stream, "buffer", None)
    is_device = sys.platform == "win32" and isinstance(getattr(buffer, "raw", buffer), io.FileIO)
    return stream.isatty() and not is_device


def has_colour(stream: TextIO) -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and is_terminal(stream)


def width(stream: TextIO | None = None) -> int | None:
    """The terminal's width. A pipe or a file has none, unless COLUMNS gives it one."""
    columns = os.environ.get("COLUMNS", "")
    if columns.isdecimal() and int(columns):
        return int(columns)
    stream = stream or sys.stdout
    try:
        return (
            (os.get_terminal_size(stream.fileno()).columns or 80) if is_terminal(stream) else None
        )
    except OSError:
        return 80


class ProgressDisplay:
    """Announcements become notes. On a terminal, work that takes a while gets a bar."""

    def __init__(self, quiet: bool, with_bar: bool = True) -> None:
        self._quiet = quiet
        self._wants_bar = with_bar and not quiet and is_terminal(sys.stderr)
        self._bar: rich.progress.Progress | None = None
        self._started: float | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def __call__(self, task: str, done: int, total: int) -> None:
        if not total:
            tell([Note(task)], self._quiet)
            return
        self._started = self._started or time.monotonic()
        if self._wants_bar and time.monotonic() - self._started >= _PATIENCE_SECONDS:
            bar = self._bar = self._bar or _new_bar()
            bar.update(bar.task_ids[0], description=visible(task), completed=done, total=total)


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
