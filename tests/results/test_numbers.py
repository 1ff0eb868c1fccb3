from fractions import Fraction

import pytest

from tabletop_calc._results.numbers import exact_text, fixed, odds, percent


@pytest.mark.parametrize(
    ("chance", "digits", "text"),
    [
        (Fraction(1, 8), 0, "13%"),
        (Fraction(29, 200), 0, "15%"),  # A float would round this half down.
        (Fraction(1, 3), 20, "33.33333333333333333333%"),
        (Fraction(0), 2, "0.00%"),
        (Fraction(1, 10**400), 2, "<0.01%"),
        (Fraction(1, 20_000), 2, "0.01%"),
        (Fraction(19_999, 20_000), 2, ">99.99%"),
        (Fraction(999, 1000), 0, ">99%"),
        (Fraction(1), 2, "100.00%"),
    ],
)
def test_percentages(chance, digits, text):
    assert percent(chance, digits) == text


def test_a_difference_that_rounds_to_zero_has_no_sign():
    assert [fixed(x, 1, signed=True) for x in (-0.04, -0.25, 0.25)] == ["0.0", "-0.3", "+0.3"]


def test_fractions_have_no_limit_on_their_digits():
    assert exact_text(Fraction(1, 10**5000)) == "1/1" + "0" * 5000


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (Fraction(0), "never"),
        (Fraction(1), "always"),
        (Fraction(1, 2), "1 of 2"),
        (Fraction(51, 100), "10 of 19"),
        (Fraction(1, 10**15 - 1), f"1 of {10**15 - 1}"),
        (Fraction(1, 10**15), "almost never"),
        (Fraction(10**14, 10**14 + 1), f"{10**14} of {10**14 + 1}"),
        (1 - Fraction(1, 10**15), "almost always"),
    ],
)
def test_odds(chance, text):
    assert odds(chance) == text
