"""Names as people type them: loose matching, lists, and hints."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.text import tidy

T = TypeVar("T")
Names = str | Iterable[str]

_STRAIGHT_QUOTES = str.maketrans("‘’‚‛ʼ´`“”„‟", "'''''''\"\"\"\"")


def fold(name: str) -> str:
    """What is left of a name without its case, spacing, accents and curly quotes."""
    letters = unicodedata.normalize("NFKD", name.translate(_STRAIGHT_QUOTES).casefold())
    # Only Latin accents go: the marks of other scripts make different letters.
    return unicodedata.normalize("NFC", re.sub(r"[\s\u0300-\u036f]", "", letters))


def hint(name: str, known: Iterable[str]) -> str:
    """`; did you mean ...?` for the nearest known name, or nothing where none is near."""
    spellings = {candidate.casefold(): candidate for candidate in known}
    nearest = difflib.get_close_matches(str(name).casefold()[:200], spellings, n=1)
    return f"; did you mean '{spellings[nearest[0]]}'?" if nearest else ""


def misspelling_of(name: str, known: Iterable[str], likeness: float = 0.85) -> str | None:
    """The known name that was probably meant. A name with another number is another name."""
    digits = re.findall(r"\d+", name)
    spellings = {keyword(each): each for each in known if re.findall(r"\d+", each) == digits}
    nearest = difflib.get_close_matches(keyword(name)[:200], spellings, n=1, cutoff=likeness)
    return spellings[nearest[0]] if nearest else None


def choose(name: str, choices: Mapping[str, T], what: str, setting: str | None) -> T:
    """The choice with that name, in any case, with spaces, hyphens or underscores."""
    for candidate, choice in choices.items():
        if keyword(candidate) == keyword(name):
            return choice
    guess = hint(name, choices) or "."
    raise InputError(f"unknown {what} '{name}'{guess} Choose from: {', '.join(choices)}", setting)


def keyword(name: str) -> str:
    return re.sub(r"[-_]", "", fold(str(name)))


def listed(value: object) -> list[Any]:
    """The members of a Python collection. Any other value is its only member, and None has none."""
    is_scalar = isinstance(value, str | bytes) or getattr(value, "ndim", None) == 0
    if isinstance(value, Iterable) and not is_scalar:
        return list(value)
    return [] if value is None else [value]


def split_list(value: object, setting: str | None) -> list[str]:
    """The items of `a, b`, or of a Python collection of such texts or of numbers."""
    items = [item.strip() for part in listed(value) for item in re.split("[,;]", str(part))]
    if not any(items):
        raise InputError("the list is empty; give at least one value", setting)
    return [item for item in items if item]


def switch(value: object, setting: str) -> bool:
    """An option that is on or off. The text "false" would be true to Python, so it is refused."""
    if str(value) not in ("True", "False", "None", "1", "0") or isinstance(value, str):
        raise InputError(f"give True or False, not {value!r}", setting)
    return bool(value)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def pairs_in(given: Any, setting: str, example: str) -> list[tuple[str, Any]]:
    """From a mapping or a pandas Series of numbers, or from texts such as `Name=4`."""
    texts = listed(given)
    is_series = hasattr(given, "items") and not all("=" in str(text) for text in texts)
    if isinstance(given, Mapping) or is_series:
        return [(tidy(str(name)).strip(), value) for name, value in given.items()]
    pairs = []
    for text in map(str, texts):
        name, _, value = text.rpartition("=")
        if not name.strip() or not value.strip():
            raise InputError(f"'{text}' needs a name and a value, like {example}", setting)
        pairs.append((tidy(name).strip(), value))
    return pairs
