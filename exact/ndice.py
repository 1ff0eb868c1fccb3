"""NDice in closed form.

Only the smaller tail of the normal curve is ever evaluated, and to 80 digits. The larger one is 1
minus that, as a fraction, so both stay right to their last digit however far out they are.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import sympy

from games.ndice import Blow, Check
from results.values import ClosedForm

Exact = Fraction | ClosedForm

_DIGITS = 80
_FARTHEST = 64  # Sigmas. Past this, a tail is below every float and every digit that is shown.
_FARTHEST_TAIL = Fraction(1, 10**900)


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
    edge, margin = check.edge, check.critical
    return [_below(bound) for bound in (edge - margin, edge, -edge, -edge - margin)]


def damage(blow: Blow, thresholds: Sequence[Fraction]) -> list[Exact]:
    """The chance of no damage, and then of at least each amount."""
    variance = _variance(blow)
    if not variance:
        dealt = max(Fraction(0), blow.lead)
        return [Fraction(dealt == 0), *(Fraction(dealt >= amount) for amount in thresholds)]
    reaching = (_below(blow.lead - t, variance) if t > 0 else Fraction(1) for t in thresholds)
    return [_below(-blow.lead, variance), *reaching]


def spread(blow: Blow) -> Spread:
    lead, sigma = sympy.Rational(blow.lead), sympy.sqrt(sympy.Rational(_variance(blow)))
    if blow.lead**2 >= _FARTHEST**2 * _variance(blow):  # The floor holds always, or never.
        mean, deviation = (lead, sigma) if blow.lead > 0 else (sympy.S.Zero, sympy.S.Zero)
    else:
        z = lead / sigma
        positive = sympy.erfc(-z / sympy.sqrt(2), evaluate=False) / 2
        density = sympy.exp(-(z**2) / 2) / sympy.sqrt(2 * sympy.pi)
        positive, density = positive.evalf(_DIGITS), density.evalf(_DIGITS)
        mean = (lead * positive + sigma * density).evalf(_DIGITS)
        squares = ((lead**2 + sigma**2) * positive + lead * sigma * density).evalf(_DIGITS)
        deviation = sympy.sqrt(squares - mean**2)
    reach = sigma * _quantile(Fraction(95, 100))
    low, median, high = (max(0.0, float(lead + side * reach)) for side in (-1, 0, 1))
    return Spread(_fraction(mean), float(deviation), low, median, high, float(lead), float(sigma))


def edge_for(chance: Fraction) -> Fraction:
    """Skill minus difficulty that succeeds with that chance, which is neither 0 nor 1."""
    return _fraction(_quantile(chance))


def _variance(blow: Blow) -> Fraction:
    return blow.attack_sigma**2 + blow.defense_sigma**2


def _quantile(chance: Fraction) -> Any:
    # Near 0 and 1, the argument must keep as many more digits as the chance has.
    digits = _DIGITS + len(str(chance.denominator))
    return (sympy.sqrt(2) * sympy.erfinv(sympy.Rational(2 * chance - 1))).evalf(digits)


def _below(bound: Fraction, variance: Fraction = Fraction(1)) -> Exact:
    """The chance that a normal variate around 0 is at most the bound."""
    if not bound:
        return Fraction(1, 2)
    tail = _tail(abs(bound), variance)
    return tail if bound < 0 else ClosedForm(f"1 - {tail.formula}", 1 - tail.value)


@lru_cache(maxsize=4096)
def _tail(distance: Fraction, variance: Fraction) -> ClosedForm:
    formula = sympy.erfc(sympy.Rational(distance) / sympy.sqrt(sympy.Rational(2 * variance))) / 2
    too_far = distance**2 > _FARTHEST**2 * variance
    return ClosedForm(str(formula), _FARTHEST_TAIL if too_far else _fraction(formula))


def _fraction(value: Any) -> Fraction:
    ratio = sympy.Rational(value if value.is_Rational else value.evalf(_DIGITS))
    return Fraction(int(ratio.p), int(ratio.q))
