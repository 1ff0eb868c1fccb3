"""A budget that knows which line of the program its steps went to."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from tabletop_calc._exact.budget import Budget
from tabletop_calc._games.custom.places import Place
from tabletop_calc._inputs.errors import LimitError


class Ledger(Budget):
    def __init__(self, advice: str, place: Place) -> None:
        super().__init__(advice)
        self.place, self._left_then, self._spent = place, self.left, Counter[Place]()

    def turn_to(self, place: Place) -> Place:
        """Charge that place from now on. Gives the one that was charged so far."""
        before, self.place = self.place, place
        if self.left != self._left_then:
            self._spent[before] += int(self._left_then - self.left)
            self._left_then = self.left
        return before

    @contextmanager
    def attempt(self, parts: int = 2) -> Iterator[None]:
        """For a way that may fail: it has one of so many parts, and costs no steps if it does."""
        self.turn_to(self.place)
        before, held_back = self.left, self.left - self.left // parts
        self.left = self._left_then = before - held_back
        looks_below, self._looks_below = self._looks_below, 0
        try:
            yield
            before = self.left + held_back
        finally:
            self.turn_to(self.place)
            self.left = self._left_then = before
            self._looks_below = looks_below

    def _look(self) -> None:
        if self.left >= 0:
            return super()._look()
        self.turn_to(self.place)
        lines = Counter[tuple[str, int]]()
        for place, steps in self._spent.items():
            lines[place.source, place.line] += steps
        worst = max(self._spent, key=lambda p: (lines[p.source, p.line], self._spent[p]))
        try:
            super()._look()
        except LimitError as error:
            raise worst.limit(f"{error.wording}; this line costs most") from None
