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

    def expect(self, steps: float) -> None:
        """Refuse now what would be refused after that much more work."""
        if steps > self.left:
            self.spend(int(steps) + 1)

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            problem = f"counting this exactly is past the limit of {MAX_STEPS:,} steps"
            raise LimitError(f"{problem}; {self._advice}")
