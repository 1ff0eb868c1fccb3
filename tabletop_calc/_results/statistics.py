"""What a simulated count or mean says about the truth.

Intervals are Clopper and Pearson's, and the test is the exact binomial one, both from the
regularised incomplete beta function. Neither leans on a normal curve, so both hold for rare events.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

from scipy.special import betainc, betaincc, betainccinv, betaincinv, ndtr, ndtri, stdtrit

from tabletop_calc._results.tally import Tally

INTERVAL_RISK = 0.01
POWER = 0.9
_TAIL_TOLERANCE = 1e-7
_ENOUGH_FOR_A_NORMAL_MEAN = 10_000


def interval(tally: Tally, risk: float = INTERVAL_RISK) -> tuple[float, float]:
    """Bounds on the true chance that are wrong with at most that risk."""
    if not tally.trials:
        shown, slack = tally.share, tally.slack
        return max(0.0, float(shown - slack)), min(1.0, float(shown + slack))
    (fewest, most), trials = tally.hit_range(), tally.independent
    low = _quantile(fewest, trials - fewest + 1, risk / 2, False) if fewest > 0 else 0.0
    high = _quantile(most + 1, trials - most, risk / 2, True) if most < trials else 1.0
    return low, high


def _quantile(a: float, b: float, tail: float, upper: bool) -> float:
    """The point of a beta distribution that has that much beyond it, on its upper or lower side.

    scipy's inverse is far off for some parameters, such as exactly 1000. So the function itself
    checks the answer, and finds it by bisection where it is wrong.
    """
    beyond, inverse = (betaincc, betainccinv) if upper else (betainc, betaincinv)
    point = float(inverse(a, b, tail))
    if abs(beyond(a, b, point) / tail - 1) < _TAIL_TOLERANCE:
        return point
    low, high = 0.0, 1.0
    while low < (middle := (low + high) / 2) < high:
        if (beyond(a, b, middle) > tail) == upper:
            low = middle
        else:
            high = middle
    return high if upper else low


def p_value(tally: Tally, chance: Fraction) -> float:
    """How often a sound simulation strays this far from the chance, on either side."""
    if chance in (0, 1):
        return float(tally.share == chance)
    if not tally.trials:
        return float(abs(tally.share - chance) <= tally.slack)
    (fewest, most), trials = tally.hit_range(), tally.independent
    if chance > Fraction(1, 2):  # Count misses instead: a float near 1 has lost its digits.
        chance, fewest, most = 1 - chance, trials - most, trials - fewest
    at_least = betainc(fewest, trials - fewest + 1, float(chance)) if fewest > 0 else 1
    at_most = betaincc(most + 1, trials - most, float(chance)) if most < trials else 1
    return float(min(1, 2 * at_least, 2 * at_most))


def detectable_bias(tally: Tally, risk: float) -> float:
    """The bias that a test at that risk catches 9 times in 10, at the hardest chance of 50%."""
    sigmas = float(ndtri(POWER) - ndtri(risk / 2))
    noise = sigmas / (2 * math.sqrt(tally.independent)) if tally.trials else 0
    return min(1.0, noise + 2 * float(tally.slack))


def mean_margin(deviation: float, trials: int) -> float | None:
    """Half the width of Student's interval for a mean. One trial gives none."""
    if trials < 2:
        return None
    return -float(stdtrit(trials - 1, INTERVAL_RISK / 2)) * deviation / math.sqrt(trials)


def mean_p_value(gap: float, deviation: float, trials: int, events: float, bound: float) -> float:
    """How often the mean of sound trials is that far from the true mean.

    Where fewer than 10,000 `events` are expected to move it, the mean may be far from normal. The
    answer is then the Gaussian concentration bound, which holds for any trial that changes no
    faster than a normal variate of deviation `bound`.
    """
    if not bound:
        return float(gap == 0)
    if events >= _ENOUGH_FOR_A_NORMAL_MEAN:
        return 2 * float(ndtr(-abs(gap) * math.sqrt(trials) / deviation))
    sigmas = min(abs(gap) / bound, 1e6)
    return min(1.0, 2 * math.exp(-trials * sigmas**2 / 2))


def mean_and_deviation(total: float, squares: float, trials: int) -> tuple[float, float]:
    """From the sum of the trials and the sum of their squares."""
    mean = total / trials
    return mean, math.sqrt(max(0.0, squares - total * mean) / max(1, trials - 1))


def rank_range(share: float, trials: int) -> tuple[float, float]:
    """The ranks, among sorted trials, that hold the true quantile between them 99 times in 100."""
    margin = -float(ndtri(INTERVAL_RISK / 2)) * math.sqrt(trials * share * (1 - share)) + 1
    return trials * share - margin, trials * share + margin


def deviation_margin(power_sums: Sequence[float], trials: int) -> float | None:
    """Half the width of a deviation's interval, from the sums of the trials' first four powers."""
    mean, second, third, fourth = (total / trials for total in power_sums)
    variance = max(0.0, second - mean**2)
    central_fourth = fourth - 4 * mean * third + 6 * mean**2 * second - 3 * mean**4
    of_variance = mean_margin(math.sqrt(max(0.0, central_fourth - variance**2)), trials)
    return of_variance / (2 * math.sqrt(variance)) if of_variance and variance else of_variance
