"""Room for recursion as deep as the input."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Lift Python's recursion limit.

    From 3.11 a call from Python to Python takes no C stack. So this is safe for code that never
    recurses through C: not through a generator, `map`, `any` or `functools.cache`.
    """
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, 10_000_000))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
