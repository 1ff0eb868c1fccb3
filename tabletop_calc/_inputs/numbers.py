"""Numbers as people type them. Decimals are read exactly, never through a float."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from tabletop_calc._inputs.errors import InputError, LimitError, Note
from tabletop_calc._inputs.names import listed, split_list

Whole = int | str
Wholes = int | str | Iterable[int | str]
Number = int | float | str | Fraction | Decimal
Numbers = Number | Iterable[Number]

MAX_DIGITS = 50
MAX_LIST = 10_001
_MAX_LENGTH = 100
_TOO_HIGH_TO_MENTION = 10**15

_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?|[+-]?\d+/0*[1-9]\d*", re.ASCII)
_GROUPED = re.compile(r"\d{1,3}([,'’]\d{3})+")
_PAIR = re.compile(r"([+-]?\d+),(\s*)(\d+)")
_MULTIPLES = {"k": 10**3, "m": 10**6, "g": 10**9, "b": 10**9}


def as_decimal(value: object) -> Fraction | None:
    """The value of `-0.45`, `1e3` or `3/4`, or None where it is no such number."""
    text = str(value).strip().lower().replace("−", "-")
    return Fraction(text) if len(text) <= _MAX_LENGTH and _DECIMAL.fullmatch(text) else None


def decimal(value: Number, setting: str, limit: int) -> Fraction:
    """A finite number between -limit and limit."""
    number = as_decimal(value)
    if number is None:
        pointed = str(value).replace(",", ".")
        example = pointed if as_decimal(pointed) is not None else "1.5"
        raise InputError(f"'{value}' is not a finite number; write it like {example}", setting)
    if abs(number) > limit:
        raise LimitError(f"{value} is past the limit of ±{limit:,}", setting)
    if number.denominator > 10**_MAX_LENGTH:
        raise LimitError(f"{value} is past the limit of {_MAX_LENGTH} decimals", setting)
    return number


def whole(value: Whole, setting: str, low: int, high: int) -> int:
    """A whole number from low to high: `12`, `10_000`, `10,000`, `1e7` or `10M`."""
    text = re.sub(r"_|\s(?=\d{3}\b|[a-z]$)", "", str(value).strip().lower())
    if _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", text)
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", text):
        raise InputError(f"the point in '{value}' could mean two things; leave it out", setting)
    multiple = _MULTIPLES.get(text[-1:], 1)
    number = as_decimal(text[:-1] if multiple > 1 else text)
    if number is None or (number * multiple).denominator != 1:
        wanted = f"from {low:,} to {high:,}" if high < _TOO_HIGH_TO_MENTION else f"{low:,} or more"
        raise InputError(f"'{value}' is not a whole number ({wanted})", setting)
    if number * multiple < low:
        raise InputError(f"{value} is too small; the least is {low:,}", setting)
    if number * multiple > high:
        raise LimitError(f"{value} is past the limit of {high:,}", setting)
    return int(number * multiple)


def wholes(value: Wholes, setting: str, low: int, high: int) -> tuple[int, ...]:
    """`5`, `1..15` or `5,6,7`, ascending and without repeats."""
    numbers: set[int] = set()
    for item in split_list(value, setting):
        span, stride = _with_step(item, setting)
        ends = re.split(r"\s*(?:\.{2,3}|…|(?<=\d)[-–])\s*", span, maxsplit=1)
        if not all(ends):
            raise InputError(f"'{item}' lacks an end; write a range like 1..15", setting)
        first, last = (whole(end, setting, low, high) for end in (ends[0], ends[-1]))
        step = whole(str(stride), setting, 1, 10**18)
        numbers.update(
            first + n * step for n in _steps(item, Fraction(last - first, step), setting)
        )
    return tuple(sorted(numbers))


def decimals(item: str, setting: str, limit: int) -> list[Fraction]:
    """One item of a list: a number, or a range such as `-2..2`, or `-1..1:0.5`."""
    span, step = _with_step(item, setting)
    ends = span.split("..", maxsplit=1)
    first, last = (decimal(end, setting, limit) for end in (ends[0], ends[-1]))
    return [first + n * step for n in _steps(item, (last - first) / step, setting)]


def _with_step(item: str, setting: str) -> tuple[str, Fraction]:
    span, colon, text = item.partition(":")
    if not (colon and ".." in span):
        return item, Fraction(1)
    if (step := as_decimal(text)) is None or step <= 0:
        raise InputError(
            f"the step of '{item}' is no number above 0; write it like 2..10:2", setting
        )
    return span, step


def _steps(item: str, length: int | Fraction, setting: str) -> range:
    if length < 0:
        raise InputError(f"the range '{item}' runs backwards; put the lower end first", setting)
    if length >= MAX_LIST:
        raise LimitError(f"the range '{item}' has more than {MAX_LIST:,} values", setting)
    return range(int(length) + 1)


def check_decimal_comma(value: object, setting: str) -> list[Note]:
    """`1,5` may be one number or two: refuse it where one is likely, and else say that it's two."""
    if not isinstance(value, str):
        texts = (item for item in listed(value) if isinstance(item, str))
        return [note for text in texts for note in check_decimal_comma(text, setting)]
    pair = _PAIR.fullmatch(value.strip().replace("−", "-"))
    if pair is None:
        return []
    first, space, second = pair.groups()
    if first.lstrip("+-") == "0" and not space:
        raise InputError(
            f"'{value}' might be one number or two; "
            f"write {first}.{second} for one, or '{first}, {second}' for two",
            setting,
        )
    return [Note(f"'{value}' was read as two numbers; for one, write {first}.{second}")]


def share(value: Number, setting: str) -> Fraction:
    """A part of the whole: `75%`, `0.75` or `3/4`."""
    text = str(value).strip().replace(",", ".")
    number = as_decimal(text.removesuffix("%"))
    if number is None:
        raise InputError(f"'{value}' is not a number; write it like 75% or 0.75", setting)
    # A bare 75 can only be a percentage, but a bare 1.5 may as well be a slip.
    if text.endswith("%") or (number >= 2 and "/" not in text):
        number /= 100
    if not 0 <= number <= 1:
        raise InputError(f"{value} is outside 0 to 100%; write it like 75% or 0.75", setting)
    return number


def digit_count(value: Whole) -> int:
    return whole(value, "nb_decimal_digit", 0, MAX_DIGITS)


def shares(value: Numbers, setting: str) -> tuple[Fraction, ...]:
    """`75%` or `50%,75%`, ascending. What reads as one share, such as `62,5`, is one."""
    found = set()
    for part in _share_parts(value):
        _refuse_two_readings(part.strip(), setting)
        is_one = as_decimal(part.replace(",", ".").strip().removesuffix("%")) is not None
        found |= {share(each, setting) for each in ([part] if is_one else part.split(","))}
    return tuple(sorted(found))


def _refuse_two_readings(part: str, setting: str) -> None:
    pair = re.fullmatch(r"([1-9]\d?),([1-9]\d?|100)\s*%?", part)
    if pair and len(pair[2]) >= len(pair[1]):  # Nobody lists 62% and then 5%.
        one, two = f"{pair[1]}.{pair[2]}%", f"{pair[1]}%,{pair[2]}%"
        problem = f"'{part}' might be one chance or two; write {one} for one, or {two} for two"
        raise InputError(problem, setting)


def _share_parts(value: Numbers) -> list[str]:
    texts = (str(each).strip().rstrip(";") for each in listed(value) or [""])
    return [part for text in texts for part in re.split(r";|(?<=%)\s*,|,\s", text)]
