"""The numbers that a program keeps, such as which labels of `once` the turn has used."""

from collections.abc import Hashable, Iterable

from tabletop_calc._games.deck.play.amounts import Change, Copy, Count, Zone
from tabletop_calc._games.deck.play.bags import MAX_KINDS, mask_of
from tabletop_calc._inputs.errors import LimitError


class Registers:
    """Each name gets its register when it is first used."""

    def __init__(self) -> None:
        self.numbers: dict[Hashable, int] = {}

    def count(self, names: Iterable[Hashable]) -> Count:
        return Count(Zone.NUMBERS, mask_of(map(self._number, names)))

    def set(self, name: Hashable, value: int) -> Change:
        return Change(Zone.NUMBERS, self._number(name), value, replaces=True)

    def clearing(self) -> Copy:
        return Copy(Zone.NUMBERS, mask_of(self.numbers.values()))

    def _number(self, name: Hashable) -> int:
        if self.numbers.setdefault(name, len(self.numbers)) == MAX_KINDS:
            raise LimitError(f"cards that are played once a turn are past the limit of {MAX_KINDS}")
        return self.numbers[name]
