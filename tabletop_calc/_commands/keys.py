"""Single keys from a terminal, and the same letters from a pipe."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from tabletop_calc._commands.console import is_terminal

_END_OF_INPUT = "\x04"
_ESCAPE_SEQUENCE = re.compile(r"\x1b[\[O][0-9;]*[@-~]")


@contextmanager
def keys(words: tuple[str, ...]) -> Iterator[Iterator[str]]:
    """Lower-case keys, until the input ends. In a pipe, each of `words` stands for its initial."""
    if sys.stdin is None:
        yield iter(())
    elif not is_terminal(sys.stdin):
        yield _piped(words)
    elif sys.platform == "win32":
        yield _from_windows()
    else:
        import termios
        import tty

        # For the whole game: between keys, typing ahead would be echoed or thrown away.
        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            yield _from_terminal()
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)


def _piped(words: tuple[str, ...]) -> Iterator[str]:
    initials = {word[0] for word in words}
    for line in sys.stdin.buffer:
        for word in re.findall(r"[^\s,;\0\ufeff]+", line.decode(errors="replace").lower()):
            yield from word[0] if word in words else word if set(word) <= initials else [word]


def _from_terminal() -> Iterator[str]:
    while typed := os.read(sys.stdin.fileno(), 256).decode(errors="replace"):
        # An arrow key ends in a letter, and must not pass for it.
        for key in _ESCAPE_SEQUENCE.sub("", typed).lower():
            if key == _END_OF_INPUT:
                return
            yield key


def _from_windows() -> Iterator[str]:
    try:
        while True:
            yield typer.getchar().lower()
    except EOFError:
        return
