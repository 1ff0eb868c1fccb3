"""The limit on an exact engine's work. It counts steps, so every machine gives the same answer."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import TypeVar

from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._runtime.effort import EFFORT, MAX_EFFORT

Job = TypeVar("Job")

MAX_STEPS = 16_000_000
_SMALLER_HANDS = f"ask for smaller hands, or get an estimate from {mention('deck.simulate')}"


def most_steps(usual: int) -> int:
    return usual * (effort.times if (effort := EFFORT.get()) else 1)


def more_effort() -> str:
    """The end of a refusal."""
    effort = EFFORT.get()
    more = effort and f"{mention('effort')} {min(10 * effort.times, MAX_EFFORT)}"
    return f"; {more} allows more steps" if effort and effort.times < MAX_EFFORT else ""


class Budget:
    """With more than the usual effort, it shows how much of it is spent."""

    def __init__(self, advice: str = _SMALLER_HANDS) -> None:
        self._limit, self._effort = most_steps(MAX_STEPS), EFFORT.get()
        self.left: float = self._limit
        self.spent = 0
        self._advice = advice + more_effort()
        self._looks_below: float = self._limit if self._limit > MAX_STEPS else 0

    def lift(self) -> None:
        self.left = inf

    def expect(self, steps: float) -> None:
        """Refuse now what would be refused after that much more work."""
        if steps > self.left:
            self.spend(int(self.left) + 1)

    def keep_pace(self, spent: int, done: int, jobs: int) -> None:
        """Refuse now if the jobs so far, which took `spent`, lead far past the limit."""
        if 2 * done * spent >= MAX_STEPS and spent > MAX_STEPS // 16:  # Fewer say too little.
            self.expect(spent / done * (jobs - done) / 2)

    def paced(self, jobs: Sequence[Job]) -> Iterator[Job]:
        """Jobs of much the same size, which must keep pace."""
        before = self.spent
        for done, job in enumerate(jobs):
            self.keep_pace(self.spent - before, done, len(jobs))
            yield job

    def spend(self, steps: int) -> None:
        self.left -= steps
        self.spent += steps
        if self.left < self._looks_below:
            self._look()

    def _look(self) -> None:
        if self.left < 0:
            problem = f"counting this exactly is past the limit of {self._limit:,} steps"
            raise LimitError(f"{problem}; {self._advice}")
        self._looks_below = max(0, self.left - MAX_STEPS // 50)
        if self._effort:
            self._effort.progress("Steps allowed", self._limit - int(self.left), self._limit)
