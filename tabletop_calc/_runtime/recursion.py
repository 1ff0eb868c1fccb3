"""Recursion as deep as the input, without Python's stack. Its limit is the whole process's.

A deep function is a generator. In place of a call to another it writes `yield call(...)`, and is
sent the result.
"""

from collections.abc import Generator, Iterable
from typing import Any, TypeVar

T = TypeVar("T")

Deep = Generator["Deep[Any]", Any, T]


def unwind(call: Deep[T]) -> T:
    """Run a deep function to its end."""
    stack: list[Deep[Any]] = [call]
    result: Any = None
    while stack:
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as ended:
            stack.pop()
            result = ended.value
    returned: T = result
    return returned


def each(calls: Iterable[Deep[T]]) -> Deep[list[T]]:
    """The results of several calls, since a comprehension cannot yield."""
    results = []
    for call in calls:
        results.append((yield call))
    return results
