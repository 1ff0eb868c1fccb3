"""The values in a table, and how they are written out. Rounding happens here and nowhere else."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

Row = Mapping[str, Any]

_ODDS_DIGITS = 15


@dataclass(frozen=True)
class ClosedForm:
    """An exact chance that is no fraction: its formula, and more digits than can be shown."""

    formula: str
    value: Fraction

    def __str__(self) -> str:
        return self.formula

    def __float__(self) -> float:
        return float(self.value)


Chance = Fraction | ClosedForm | float
"""A float stands for a chance that is computed, but not exactly."""


def as_fraction(value: Chance | int) -> Fraction:
    return value.value if isinstance(value, ClosedForm) else Fraction(value)


def exact_text(value: Fraction | ClosedForm) -> str:
    if isinstance(value, ClosedForm):
        return value.formula
    # Decimal has no limit on the digits that it writes; int has.
    numerator, denominator = Decimal(value.numerator), Decimal(value.denominator)
    return f"{numerator}" if denominator == 1 else f"{numerator}/{denominator}"


def fixed(value: Chance | int, digits: int, signed: bool = False) -> str:
    """The value with that many decimals, halves rounded away from zero."""
    number = as_fraction(value)
    doubled = 2 * abs(number.numerator) * 10**digits
    units = (doubled + number.denominator) // (2 * number.denominator)
    sign = "" if not units else "-" if number < 0 else "+" if signed else ""
    figures = str(units).zfill(digits + 1)
    return sign + (f"{figures[:-digits]}.{figures[-digits:]}" if digits else figures)


def percent(chance: Chance, digits: int) -> str:
    """A percentage for people to read: only the impossible is 0%, and only the certain 100%."""
    number = 100 * as_fraction(chance)
    unit = Fraction(1, 10**digits)
    if 0 < number < unit / 2:
        return f"<{fixed(unit, digits)}%"
    if 100 - unit / 2 <= number < 100:
        return f">{fixed(100 - unit, digits)}%"
    return f"{fixed(number, digits)}%"


def significant(margin: float) -> str:
    """A margin, to two significant figures."""
    return f"{Decimal(f'{margin:.2g}'):f}"


def points(margin: float) -> str:
    """A margin on a chance, in percentage points."""
    return significant(100 * margin)


def plain(number: float | Fraction) -> str:
    """A setting as it would be typed: `2`, `0.33`."""
    return f"{float(number):.15g}"


def odds(chance: Chance) -> str:
    """As `k of m`, for the least power of ten k that makes m larger than k."""
    share = as_fraction(chance)
    if share in (0, 1):
        return "always" if share else "never"
    for digits in range(_ODDS_DIGITS):
        if 10**digits < (among := 10**digits // share) < 10**_ODDS_DIGITS:
            return f"{10**digits} of {among}"
    return "almost always" if share > Fraction(1, 2) else "almost never"
