from fractions import Fraction

import pytest
import sympy
from scipy import stats

from tabletop_calc._exact.ndice import damage, edge_for, outcomes, spread
from tabletop_calc._games.ndice import Blow, Check, Level
from tabletop_calc._results.numbers import as_fraction


def blow(*values):
    return Blow(*(Fraction(str(value)) for value in values))


@pytest.mark.parametrize("edge", ["0", "-0.25", "3", "-8.5", "30", "-30"])
def test_outcomes_are_right_far_into_both_tails(edge):
    found = outcomes(Check(Level(Fraction(edge)), Level(Fraction(0)), Fraction(3), Fraction(3)))
    bounds = [float(edge) - 3, float(edge), -float(edge), -float(edge) - 3]
    for chance, bound in zip(found, bounds, strict=True):
        assert float(chance) == pytest.approx(stats.norm.cdf(bound), rel=1e-12, abs=0)
        assert float(1 - as_fraction(chance)) == pytest.approx(
            stats.norm.sf(bound), rel=1e-12, abs=0
        )
        assert abs(sympy.sympify(str(chance)).evalf(70) - as_fraction(chance)) < 1e-60


@pytest.mark.parametrize("values", [(10, 3, 6, 2), (1, 0, 4, 1.5), (0, 1, 0, 0)])
def test_damage_against_numerical_integration(values):
    raw = stats.norm(values[0] - values[2], (values[1] ** 2 + values[3] ** 2) ** 0.5)
    mean, squares = raw.expect(lb=0), raw.expect(lambda x: x * x, lb=0)
    points = [max(0, raw.ppf(share)) for share in (0.05, 0.5, 0.95)]
    expected = [mean, (squares - mean**2) ** 0.5, *points, raw.mean(), raw.std()]
    assert list(map(float, spread(blow(*values)))) == pytest.approx(expected, rel=1e-7)
    found = damage(blow(*values), [Fraction(0), Fraction(5)])
    assert list(map(float, found)) == pytest.approx([raw.cdf(0), 1, raw.sf(5)], rel=1e-12)


def test_fixed_values_are_compared_exactly():
    assert damage(blow(0.3, 0, 0.1, 0), [Fraction("0.2"), Fraction("0.21")]) == [0, 1, 0]
    assert damage(blow(5, 0, 5, 0), [Fraction(0)]) == [1, 1]
    assert spread(blow(2, 0, 5, 0)) == (0, 0, 0, 0, 0, -3, 0)


def test_a_billion_sigmas_away_is_still_not_never():
    unhurt, hurt = damage(blow(0, 1, 10**9, 0), [Fraction(1)])
    assert 0 < as_fraction(hurt) < 1e-300
    assert as_fraction(unhurt) < 1


@pytest.mark.parametrize("chance", ["0.75", "0.5", "1e-60"])
def test_the_edge_for_a_chance(chance):
    assert float(edge_for(Fraction(chance))) == pytest.approx(stats.norm.ppf(float(chance)))
