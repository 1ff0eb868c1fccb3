"""How far a compile is, for whoever waits for it."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from inspect import isfunction, ismodule
from typing import Any

from tabletop_calc._runtime.progress import COMPILING, Progress

OPTIMISING, EMITTING = "optimising", "emitting"
"""The stages of LLVM."""

HELPERS: set[object] = set()
LISTENER: ContextVar["Listener | None"] = ContextVar("listener", default=None)


@contextmanager
def compiling(entry: Callable[..., Any]) -> Iterator[None]:
    """The garbage collector rests meanwhile. It would search numba's many objects in vain."""
    if listener := LISTENER.get():
        listener.start(entry)
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def note_compiled(part: object) -> None:
    """A function has become LLVM's code, or one of LLVM's own stages is over."""
    if listener := LISTENER.get():
        listener.finish(part)


class Listener:
    """Each part of a compile counts by the length of the bytecode that it deals with."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._left, self._total = progress, dict[object, int](), 0

    def start(self, entry: Callable[..., Any]) -> None:
        if not self._total:
            self._progress("compiling for this machine, which a first run does once", 0, 0)
        self._left = {each: len(each.__code__.co_code) for each in _called_from(entry)}
        length = sum(self._left.values())
        self._left |= {OPTIMISING: length * 2 // 3, EMITTING: length // 3}
        self._total = sum(self._left.values())

    def finish(self, part: object) -> None:
        if part == OPTIMISING:  # Some functions were compiled for another kernel already.
            self._left = {EMITTING: self._left[EMITTING]}
        self._left.pop(part, None)
        self._progress(COMPILING, self._total - sum(self._left.values()), self._total)


def _called_from(entry: Callable[..., Any]) -> list[Callable[..., Any]]:
    """It and the helpers that it names, however indirectly."""
    found = [entry]
    for function in found:
        names = function.__code__.co_names
        named = [function.__globals__.get(name) for name in names]
        named += [vars(each).get(name) for each in named if ismodule(each) for name in names]
        found += {each for each in named if isfunction(each) and each in HELPERS} - set(found)
    return found
