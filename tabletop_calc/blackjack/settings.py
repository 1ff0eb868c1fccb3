"""Blackjack21's settings."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from tabletop_calc._games.blackjack.game import HIGHEST, TARGET, Rules, Solving, read_rules
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.names import switch
from tabletop_calc._inputs.numbers import decimal
from tabletop_calc._results.conditions import Condition, conditions_among
from tabletop_calc.blackjack.keywords import Variant

GAME = "blackjack"
_LEAST_TOLERANCE = Fraction(1, 10**8)


@dataclass(frozen=True)
class GameSettings:
    rules: Rules
    solving: Solving

    @classmethod
    def read(cls, given: Variant) -> Self:
        gap = decimal(given["tolerance"], "tolerance", 2)
        if gap < _LEAST_TOLERANCE:
            raise InputError(f"{given['tolerance']} is too small; the least is 1e-8", "tolerance")
        rules = read_rules(given["highest"], given["target"])
        return cls(rules, Solving(float(gap), switch(given["cache"], "cache")))

    def conditions(self) -> tuple[Condition, ...]:
        headings = {"highest": "Highest card", "target": "Target"}
        return conditions_among(self.rules._asdict(), headings, highest=HIGHEST, target=TARGET)

    def title(self, subject: str) -> str:
        highest, target = self.rules
        changed = f" ({highest} cards, to {target})" if self.rules != (HIGHEST, TARGET) else ""
        return f"Blackjack21{changed}: {subject}"
