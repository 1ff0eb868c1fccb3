"""What a player learns in a game with secrets, and a strategy that goes by nothing else."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

Observation = tuple[str, Hashable]
"""The kind of an event and its value, or else "options" and the set of their values."""

DONE = 0
"""The memory of a player who has no choice left to make."""


class Strategy(NamedTuple):
    """One player's, as plain data. A memory is a number that stands for all that it has observed.

    It has the memory `after` each observation. Once it has seen its options, `moves` has a weight
    for the value of each that it may take.
    """

    start: int
    after: Mapping[tuple[int, Observation], int]
    moves: Mapping[int, Mapping[Hashable, int]]

    def learning(self, memory: int, observation: Observation) -> int:
        return self.after.get((memory, observation), DONE)


class Strategies(NamedTuple):
    first: Strategy
    second: Strategy


def as_seen(value: Any, outcomes: Mapping[int, str]) -> Hashable:
    """One plain card looks like its number, and one word like that outcome."""
    if not isinstance(value, tuple):
        return outcomes.get(value, value if value is None else int(value))
    if len(value) == 1 and value[0][1] == 1:
        number, tags = value[0][0]
        if not tags or (not number and len(tags) == 1 and tags[0] in outcomes.values()):
            return str(tags[0]) if tags else int(number)
    return tuple(value)


def of_options(values: Iterable[Hashable]) -> Observation:
    """Their order would tell which line is running."""
    return "options", frozenset(values)
