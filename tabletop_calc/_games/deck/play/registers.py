"""The numbers that a program keeps, such as the damage dealt, or the labels of `once` in use."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from tabletop_calc._games.deck.play.amounts import Amount, Change, Copy, Count, Zone
from tabletop_calc._games.deck.play.bags import MAX_COUNTS, mask_of
from tabletop_calc._inputs.errors import LimitError


class Register(NamedTuple):
    """Unless it `lasts`, it is 0 again at the start of each turn."""

    what: str
    of: Hashable = None
    lasts: bool = False


DAMAGE = Register("damage", lasts=True)
USES_SO_FAR = Register("uses")
JUDGED = DAMAGE, Register("given"), Register("goal")
"""Those that conditions can look at. The verdicts serve where cards are judged before damage."""


class Registers:
    """Each gets its number when it is first used."""

    def __init__(self, first: Iterable[Register]) -> None:
        self.numbers = {register: number for number, register in enumerate(first)}

    def count(self, *registers: Register) -> Count:
        return Count(Zone.NUMBERS, mask_of(map(self._number, registers)))

    def add(self, register: Register, amount: Amount) -> Change:
        return Change(Zone.NUMBERS, self._number(register), amount)

    def set(self, register: Register, amount: Amount) -> Change:
        return Change(Zone.NUMBERS, self._number(register), amount, replaces=True)

    def clearing(self) -> Copy:
        return Copy(Zone.NUMBERS, mask_of(n for each, n in self.numbers.items() if not each.lasts))

    def _number(self, register: Register) -> int:
        if self.numbers.setdefault(register, len(self.numbers)) == MAX_COUNTS:
            raise LimitError(f"these effects keep over {MAX_COUNTS:,} numbers, the limit")
        return self.numbers[register]
