"""How many times the usual steps the present question may take."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from tabletop_calc._runtime.progress import Progress

MAX_EFFORT = 10_000


class Effort(NamedTuple):
    times: int
    progress: Progress


EFFORT = ContextVar[Effort | None]("effort", default=None)
"""None within a function that does not offer it."""


@contextmanager
def allowing(effort: Effort) -> Iterator[None]:
    token = EFFORT.set(effort)
    try:
        yield
    finally:
        EFFORT.reset(token)
