"""A budget that knows which line of the program its steps went to."""

from collections import Counter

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
