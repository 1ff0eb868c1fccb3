"""NDice in closed form.

Only the smaller tail of the normal curve is ever evaluated, and to 80 digits. The larger one is 1
minus that, as a fraction, so both stay right to their last digit however far out they are.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from threading import RLock
from typing import Any, NamedTuple

import mpmath

from tabletop_calc._games.ndice import Blow, Check
from tabletop_calc._results.numbers import ClosedForm

Exact = Fraction | ClosedForm

_DIGITS = 80
_SPARE_DIGITS = 15
_FARTHEST = 64  # Sigmas. Past this, a tail is below every float and every digit that is shown.
_FARTHEST_TAIL = Fraction(1, 10**900)

# The precision of mpmath's own context is the caller's, and its constants are not thread-safe.
_MATH, _IN_USE = mpmath.MPContext(), RLock()


class Spread(NamedTuple):
    """Of the damage after the floor at 0, and then of the raw difference."""

    mean: Fraction
    deviation: float
    percentile_5: float
    median: float
    percentile_95: float
    raw_mean: float
    raw_deviation: float


def outcomes(check: Check) -> list[Exact]:
    """In the order of `OUTCOMES`."""
    edge = check.edge
    bounds = (edge - check.critical_success, edge, -edge, -edge - check.critical_failure)
    return [_below(bound) for bound in bounds]


def opposed(lead: Fraction) -> list[Exact]:
    """A win and a loss, for so much more skill. Two dice differ by a variate of variance 2."""
    return [_below(lead, Fraction(2)), _below(-lead, Fraction(2))]


def damage(blow: Blow, thresholds: Sequence[Fraction]) -> list[Exact]:
    """The chance of no damage, and then of at least each amount."""
    variance = _variance(blow)
    if not variance:
        dealt = max(Fraction(0), blow.lead)
        return [Fraction(dealt == 0), *(Fraction(dealt >= amount) for amount in thresholds)]
    reaching = (_below(blow.lead - t, variance) if t > 0 else Fraction(1) for t in thresholds)
    return [_below(-blow.lead, variance), *reaching]


def spread(blow: Blow) -> Spread:
    with _precision(_DIGITS):
        lead, sigma = _real(blow.lead), _MATH.sqrt(_real(_variance(blow)))
        if blow.lead**2 >= _FARTHEST**2 * _variance(blow):  # The floor holds always, or never.
            mean, deviation = (blow.lead, sigma) if blow.lead > 0 else (Fraction(0), 0)
        else:
            positive, density = _MATH.ncdf(lead / sigma), _MATH.npdf(lead / sigma)
            average = lead * positive + sigma * density
            squares = (lead**2 + sigma**2) * positive + lead * sigma * density
            mean, deviation = _fraction(average), _MATH.sqrt(squares - average**2)
        reach = sigma * _real(edge_for(Fraction(95, 100)))
        low, median, high = (max(0.0, float(lead + side * reach)) for side in (-1, 0, 1))
        return Spread(mean, float(deviation), low, median, high, float(lead), float(sigma))


def edge_for(chance: Fraction) -> Fraction:
    """Skill minus difficulty that succeeds with that chance, which is neither 0 nor 1."""
    # Near 0 and 1, the argument must keep as many more digits as the chance has.
    with _precision(_DIGITS + len(str(chance.denominator))):
        return _fraction(_MATH.sqrt(2) * _MATH.erfinv(_real(2 * chance - 1)))


def _variance(blow: Blow) -> Fraction:
    return blow.attack_sigma**2 + blow.defense_sigma**2


def _below(bound: Fraction, variance: Fraction = Fraction(1)) -> Exact:
    """The chance that a normal variate around 0 is at most the bound."""
    if not bound:
        return Fraction(1, 2)
    tail = _tail(abs(bound), variance)
    return tail if bound < 0 else ClosedForm(f"1 - {tail.formula}", 1 - tail.value)


@lru_cache(maxsize=4096)
def _tail(distance: Fraction, variance: Fraction) -> ClosedForm:
    with _precision(_DIGITS):
        formula = f"erfc({_over_root(distance, 2 * variance)})/2"
        if distance**2 > _FARTHEST**2 * variance:
            return ClosedForm(formula, _FARTHEST_TAIL)
        argument = _real(distance) / _MATH.sqrt(_real(2 * variance))
        return ClosedForm(formula, _fraction(_MATH.erfc(argument) / 2))


def _over_root(number: Fraction, square: Fraction) -> str:
    """The number over a square root, as sympy writes it. Checks spare it the slow import."""
    if square not in (2, 4):
        import sympy

        return str(sympy.Rational(number) / sympy.sqrt(sympy.Rational(square)))
    half = number / 2
    if square == 4:
        return str(half)
    factor = "" if half.numerator == 1 else f"{half.numerator}*"
    return f"{factor}sqrt(2)" + ("" if half.denominator == 1 else f"/{half.denominator}")


@contextmanager
def _precision(digits: int) -> Iterator[None]:
    with _IN_USE, _MATH.workdps(digits + _SPARE_DIGITS):
        yield


def _real(number: Fraction) -> Any:
    return _MATH.mpf(number.numerator) / number.denominator


def _fraction(real: Any) -> Fraction:
    mantissa, exponent = _MATH.frexp(real)
    bits: int = _MATH.prec
    return Fraction(int(_MATH.ldexp(mantissa, bits))) * Fraction(2) ** int(exponent - bits)
