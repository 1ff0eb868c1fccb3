"""A parallel map that keeps its order, holds little, and stops when interrupted."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")
Crew = Callable[[Callable[[int], Any], Iterable[int]], list[Any]]


def in_parallel(
    work: Callable[[Job], Result],
    jobs: Iterable[Job],
    threads: int,
    on_wait: Callable[[], None],
    on_stop: Callable[[], None] | None = None,
) -> Iterator[Result]:
    """Yield each job's result in turn.

    `on_wait` is called ten times a second meanwhile. `on_stop` asks jobs that run long to return.
    """
    if sys.platform == "emscripten":  # A browser's Python has no threads.
        yield from map(work, jobs)
        return
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            pending.append(pool.submit(work, job))
            if len(pending) > 3 * threads:
                yield _result(pending.popleft(), on_wait)
        while pending:
            yield _result(pending.popleft(), on_wait)
    finally:
        if on_stop:
            on_stop()
        pool.shutdown(cancel_futures=True)


@contextmanager
def crew_of(threads: int) -> Iterator[Crew]:
    """For many rounds of short jobs, which new threads would be too slow to take up."""
    if sys.platform == "emscripten":
        yield lambda work, jobs: list(map(work, jobs))
        return
    with ThreadPoolExecutor(threads) as pool:
        yield lambda work, jobs: list(pool.map(work, jobs))


def _result(future: Future[Result], on_wait: Callable[[], None]) -> Result:
    # An endless wait misses Ctrl-C on Windows, and wherever the signal reaches another thread.
    while not wait([future], timeout=0.1).done:
        on_wait()
    return future.result()
