"""The limit on an exact engine's work. It counts steps, so every machine gives the same answer."""

from math import inf

from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.mentions import mention

MAX_STEPS = 16_000_000


_SMALLER_HANDS = f"ask for smaller hands, or get an estimate from {mention('deck.simulate')}"


class Budget:
    def __init__(self, advice: str = _SMALLER_HANDS) -> None:
        self.left: float = MAX_STEPS
        self._advice = advice

    def lift(self) -> None:
        self.left = inf

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            problem = f"counting this exactly is past the limit of {MAX_STEPS:,} steps"
            raise LimitError(f"{problem}; {self._advice}")
