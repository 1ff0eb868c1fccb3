"""The limit on the exact engine's work. It counts steps, so every machine gives the same answer."""

from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.mentions import mention

MAX_STEPS = 16_000_000


class Budget:
    def __init__(self) -> None:
        self.left = MAX_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise LimitError(
                f"counting this exactly is past the limit of {MAX_STEPS:,} steps; ask for smaller "
                f"hands, or get an estimate from {mention('deck.simulate')}"
            )
