"""How long work tells its caller that it is under way."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with a task, the steps done, and the steps in all. With 0 steps it only announces."""

COMPILING = "Compiling"


def silent(task: str, done: int, total: int) -> None:
    """The progress report that nobody asked for."""


def share_of(progress: Progress, number: int, parts: int) -> Progress:
    """The progress of one among so many equal parts of a run, counted from 0."""

    def report(task: str, done: int, total: int) -> None:
        if task == COMPILING:  # It is done once for all the parts.
            progress(task, done, total)
        else:
            progress(task, number * total + done, parts * total)

    return report
