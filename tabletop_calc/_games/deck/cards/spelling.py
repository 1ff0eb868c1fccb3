"""Whether a name is a slip for another, or a card of its own."""

import re
from functools import lru_cache

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._inputs.names import fold

_LABEL = re.compile(r".*\d.*|.|[ivx]+")
"""A word that tells the cards of a series apart: `Card 2`, `Plan B` or `Part IV`."""
_SMALL_WORDS = ("the", "of", "and")
_SHORT_WORD, _LONG_WORD, _LONGEST_NAME = 3, 8, 200


def is_misspelling(name: str, card: str) -> bool:
    """With a letter or two wrong, or a small word left out."""
    (typed, typed_labels), (meant, meant_labels) = _words(name), _words(card)
    if not (typed and meant) or typed_labels != meant_labels:
        return False
    if len(typed) != len(meant):
        return _within(1, "".join(typed), "".join(meant))
    wrong = [pair for pair in zip(typed, meant, strict=True) if pair[0] != pair[1]]
    return len(wrong) <= 2 and all(_is_slip(*pair) for pair in wrong)


def is_short_for(name: str, card: str) -> bool:
    """As `Bolt` is for `Lightning Bolt`. A name that only lacks a label is a card of its own."""
    typed, meant = (" ".join(_words(each)[0]) for each in (name, card))
    is_part = len(typed) > _SHORT_WORD and typed != meant and f" {typed} " in f" {meant} "
    return is_part and not _words(name)[1]


@lru_cache(2 * MAX_CARDS)
def _words(name: str) -> tuple[list[str], list[str]]:
    """Those that are spelt, and the labels."""
    spaced = re.sub(r"[-/_]", " ", name[:_LONGEST_NAME]).split()
    words = filter(None, (re.sub(r"[,.:!?&'\"]", "", fold(word)) for word in spaced))
    spelt, labels = list[str](), list[str]()
    for word in (word for word in words if word not in _SMALL_WORDS):
        (labels if _LABEL.fullmatch(word) else spelt).append(word)
    return spelt, labels


def _is_slip(typed: str, meant: str) -> bool:
    """Among short words, one other letter makes another word: `Cat` and `Bat`."""
    longest = max(len(typed), len(meant))
    if longest <= _SHORT_WORD:
        return longest == _SHORT_WORD and set(typed) == set(meant)
    return _within(1 if longest < _LONG_WORD else 2, typed, meant)


def _within(slips: int, one: str, other: str) -> bool:
    """A slip adds, drops or changes a letter, or swaps two."""
    if one == other or not slips or abs(len(one) - len(other)) > slips:
        return one == other
    shorter = min(len(one), len(other))
    same = next((at for at in range(shorter) if one[at] != other[at]), shorter)
    one, other = one[same:], other[same:]
    mended = [
        (one[1:], other),
        (one, other[1:]),
        (one[1:], other[1:]),
        (one[1::-1] + one[2:], other),
    ]
    return any(_within(slips - 1, *pair) for pair in mended)
