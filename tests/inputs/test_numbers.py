from fractions import Fraction

import pytest

from tabletop_calc._inputs.errors import CalcError, InputError
from tabletop_calc._inputs.numbers import check_decimal_comma, decimal, share, shares, whole, wholes
from tabletop_calc._inputs.sampling import read_alpha, read_seed


@pytest.mark.parametrize(
    "text",
    ["10000000", "10_000_000", "1e7", "10M", "10m", "10,000,000", "10 000 000", " 0.01G", 1e7],
)
def test_ten_million_as_people_write_it(text):
    assert whole(text, "nb_try", 1, 10**12) == 10**7


@pytest.mark.parametrize(
    "text", ["", "ten", "1.5", "1,5", "10.000", "0", "-3", "nan", "1e999999", "9" * 5000]
)
def test_what_is_no_count_is_refused_under_its_setting(text):
    with pytest.raises(CalcError) as caught:
        whole(text, "nb_try", 1, 10**12)
    assert caught.value.setting == "nb_try"


@pytest.mark.parametrize(
    ("given", "numbers"),
    [
        (5, (5,)),
        ("1..3", (1, 2, 3)),
        ("7, 5,5", (5, 7)),
        ("2-3,9", (2, 3, 9)),
        (range(2, 4), (2, 3)),
    ],
)
def test_lists(given, numbers):
    assert wholes(given, "hand_size", 1, 99) == numbers


@pytest.mark.parametrize(("text", "cause"), [("5..1", "backwards"), ("1..", "end"), (",", "empty")])
def test_bad_lists_name_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        wholes(text, "hand_size", 1, 99)


def test_decimals_are_exact():
    assert decimal("−0.1", "skill", 9) == decimal(-0.1, "skill", 9) == Fraction(-1, 10)


@pytest.mark.parametrize("text", ["75%", "75 %", "0.75", "0,75", "3/4", "75", 0.75])
def test_three_quarters(text):
    assert share(text, "chance") == Fraction(3, 4)


@pytest.mark.parametrize("text", ["101%", "-1%", "1.5", "5/2", "often", "1/0"])
def test_a_share_is_between_nothing_and_all(text):
    with pytest.raises(InputError):
        share(text, "chance")


@pytest.mark.parametrize("text", ["0,45", "-0,45"])
def test_a_pair_that_starts_with_zero_is_refused_with_both_spellings(text):
    with pytest.raises(InputError, match=r"0\.45 for one.*0, 45' for two"):
        check_decimal_comma(text, "skill")


@pytest.mark.parametrize("text", ["50,75", "50,75%", "25%, 50,75"])
def test_a_pair_that_may_be_one_chance_is_refused_with_both_spellings(text):
    with pytest.raises(InputError, match=r"50\.75% for one, or 50%,75% for two"):
        shares(text, "chance")


def test_another_pair_is_noted_and_other_lists_are_not():
    assert [len(check_decimal_comma(t, "skill")) for t in ("1,5", "0,1,2", "0,0.5")] == [1, 0, 0]


def test_a_generated_seed_fits_a_json_number():
    seeds = {read_seed(None) for _ in range(50)}
    assert len(seeds) == 50
    assert max(seeds) < 2**53


@pytest.mark.parametrize("alpha", [0, 1, "nan", "-0.1"])
def test_alpha_is_a_chance(alpha):
    with pytest.raises(InputError):
        read_alpha(alpha)


def test_alpha_is_a_share_or_a_percentage():
    assert [read_alpha(text) for text in ("0.5", "0,5%", "1e-3")] == [0.5, 0.005, 0.001]
