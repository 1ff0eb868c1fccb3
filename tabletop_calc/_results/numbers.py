"""Numbers, and how they are written out. Rounding happens here and nowhere else."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

_ODDS_DIGITS = 15


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[["ClosedForm", Any], bool]:
    return lambda self, other: compare(self.value, _value_of(other))


def _arithmetic(combine: Callable[[Any, Any], Any]) -> tuple[Callable[..., float], ...]:
    """Both ways round. The result is a float, since a fraction would pass for exact."""
    return (
        lambda self, other: 1.0 * combine(self.value, _value_of(other)),
        lambda self, other: 1.0 * combine(_value_of(other), self.value),
    )


def _value_of(number: Any) -> Any:
    return number.value if isinstance(number, ClosedForm) else number


@dataclass(frozen=True, eq=False)
class ClosedForm:
    """An exact chance that is no fraction: its `formula`, and its `value` to 80 digits.

    It compares, rounds and formats like a number. Arithmetic with it gives floats.
    """

    formula: str
    value: Fraction

    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv)
    __pow__, __rpow__ = _arithmetic(operator.pow)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, ClosedForm):  # The farthest tails share one value.
            return (self.formula, self.value) == (other.formula, other.value)
        return self.value == other if isinstance(other, Real | Decimal) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.value)

    def __str__(self) -> str:
        return self.formula

    def __format__(self, specification: str) -> str:
        is_numeric = specification[-1:] in tuple("eEfFgGn%")
        return format(float(self) if is_numeric else self.formula, specification)

    def __float__(self) -> float:
        return float(self.value)

    def __int__(self) -> int:
        return int(self.value)

    def __neg__(self) -> float:
        return -float(self)

    def __abs__(self) -> "ClosedForm":
        return self

    def __round__(self, digits: int | None = None) -> float:
        return round(self.value) if digits is None else float(round(self.value, digits))


Probability = Fraction | ClosedForm | float
"""A float stands for a chance that is computed, but not exactly."""


def as_fraction(value: Probability | int) -> Fraction:
    return value.value if isinstance(value, ClosedForm) else Fraction(value)


def exact_text(value: Fraction | ClosedForm) -> str:
    if isinstance(value, ClosedForm):
        return value.formula
    # Decimal has no limit on the digits that it writes; int has.
    numerator, denominator = Decimal(value.numerator), Decimal(value.denominator)
    return f"{numerator}" if denominator == 1 else f"{numerator}/{denominator}"


def fixed(value: Probability | int, digits: int, signed: bool = False) -> str:
    """The value with that many decimals, halves rounded away from zero."""
    number = as_fraction(value)
    doubled = 2 * abs(number.numerator) * 10**digits
    units = (doubled + number.denominator) // (2 * number.denominator)
    sign = "" if not units else "-" if number < 0 else "+" if signed else ""
    figures = str(units).zfill(digits + 1)
    return sign + (f"{figures[:-digits]}.{figures[-digits:]}" if digits else figures)


def percent(chance: Probability, digits: int) -> str:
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


def odds(chance: Probability) -> str:
    """As `k of m`, for the least power of ten k that makes m larger than k."""
    share = as_fraction(chance)
    if share in (0, 1):
        return "always" if share else "never"
    for digits in range(_ODDS_DIGITS):
        if 10**digits < (among := 10**digits // share) < 10**_ODDS_DIGITS:
            return f"{10**digits} of {among}"
    return "almost always" if share > Fraction(1, 2) else "almost never"
