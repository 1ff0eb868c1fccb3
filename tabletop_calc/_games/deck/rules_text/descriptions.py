"""Descriptions of cards, such as "basic Plains or Island card", and the cards that they fit."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tabletop_calc._games.deck.cards.facts import Face

PERMANENTS = frozenset({"Land", "Creature", "Artifact", "Enchantment", "Planeswalker", "Battle"})
SPELLS = frozenset({"Instant", "Sorcery"})
BASIC_TYPES = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}
COLOUR_WORDS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
_TYPE_WORDS = {word.lower() for word in (*PERMANENTS, *SPELLS, "Basic", "Snow", "Legendary")}
_PLURALS = {"Elves": "Elf", "Dwarves": "Dwarf", "Allies": "Ally", "sorceries": "sorcery"}
_NO_PLURALS = re.compile(r"Plains|.*(?:ss|us|'s)")
_QUALIFIER = re.compile(
    r"(?P<kinds>.*?) ?(?:with mana value (?P<value>\d+)(?: or (?P<bound>less|greater))?"
    r"|named (?P<name>.+)|(?P<typed>with a basic land type)|that could make (?P<makes>[WUBRGC]))"
)


class NotUnderstoodError(Exception):
    """Abandons the template that is being tried."""


class Traits(NamedTuple):
    """What a description can ask of a card. `makes` holds each colour that its text could add."""

    name: str
    types: frozenset[str]
    colours: frozenset[str]
    mana_value: int
    makes: frozenset[str]


Test = Callable[[Traits], bool]


def types_of(face: Face) -> set[str]:
    """As Magic spells them, however a table of the user's own does."""
    words = (unicodedata.normalize("NFKC", word).replace("’", "'") for word in face.types)
    return {"-".join(map(str.capitalize, word.split("-"))) for word in words}


def traits_of(name: str, faces: Sequence[Face]) -> Traits:
    cost, text = "".join(face.cost for face in faces), " ".join(face.text for face in faces)
    types = frozenset(word for face in faces for word in types_of(face))
    colours = frozenset(() if "Devoid" in text else re.findall("[WUBRG]", cost))
    makes = colours_added(text) | {BASIC_TYPES[word] for word in types & BASIC_TYPES.keys()}
    return Traits(name, types, colours, mana_value(cost), frozenset(makes))


def colours_added(text: str) -> set[str]:
    """Whatever the cost or the condition, but for mana that depends on other cards."""
    added = " ".join(re.findall(r"\b[Aa]dd [^.]*", text))
    is_any = re.search(r"any (?:one )?color(?! that| among| in your)|combination of colors", added)
    return {*re.findall(r"\{([WUBRGC])\}", added), *("WUBRG" if is_any else "")}


def mana_value(cost: str) -> int:
    symbols = re.findall(r"\{[^{}]*\}|\d+|[A-Za-z]", cost)
    numbers = [
        re.search(r"\d{1,9}", symbol) for symbol in symbols if symbol.strip("{}") not in "XYZ"
    ]
    return sum(int(number[0]) if number else 1 for number in numbers)


def singular(description: str) -> str:
    """Also without the word "card"."""
    kinds, *qualifier = re.split(r"(?= ?\b(?:with|named|that) )", description, maxsplit=1)
    words = [_PLURALS.get(word, word) for word in kinds.split()]
    words = [word if _NO_PLURALS.fullmatch(word) else word.removesuffix("s") for word in words]
    words = [word.lower() if word.lower() in _TYPE_WORDS else word for word in words]
    return "".join([" ".join(words).removesuffix("card").strip(), *qualifier]).strip()


def fits(description: str, face: Face) -> bool:
    return test_for(description)(traits_of(face.name, [face]))


@lru_cache(maxsize=1024)
def test_for(description: str) -> Test:
    """Of a description in the singular."""
    found = _QUALIFIER.fullmatch(description)
    kinds = found["kinds"] if found else description
    choices = [_kind(each) for each in re.split(r" card,? (?:or|and/or) (?:an? )?| or an? ", kinds)]
    qualifies = _qualifier(found) if found else lambda card: True
    return lambda card: qualifies(card) and any(test(card) for test in choices)


def _qualifier(found: re.Match[str]) -> Test:
    if found["name"]:
        if re.search(r" (?:and|or|and/or) |, (?:reveal|put)", found["name"]):
            raise NotUnderstoodError
        return lambda card: card.name == found["name"]
    if found["makes"]:
        return lambda card: found["makes"] in card.makes
    if found["typed"]:
        return lambda card: bool(card.types & BASIC_TYPES.keys())
    value = int(found["value"])
    least, most = {"less": (0, value), "greater": (value, 10**9)}.get(
        found["bound"], (value, value)
    )
    return lambda card: least <= card.mana_value <= most


def _kind(words: str) -> Test:
    """In "basic Plains, Island, or Swamp", the words outside the list hold for all of it."""
    listed = re.sub(r",? (?:or|and/or) |, (?=.*\bor )", "|", words)
    tests = [[_word(each) for each in word.strip(",").split("|")] for word in listed.split()]
    return lambda card: all(any(test(card) for test in choices) for choices in tests)


def _word(word: str) -> Test:
    if word == "nontoken":
        return lambda card: "Token" not in card.types
    if word.startswith("non"):
        test = _word(word.removeprefix("non").removeprefix("-"))
        return lambda card: not test(card)
    if word in _TYPE_WORDS or re.fullmatch(r"[A-Z][\w'-]+", word):
        return lambda card: word[0].upper() + word[1:] in card.types
    if word in COLOUR_WORDS:
        return lambda card: COLOUR_WORDS[word] in card.colours
    others: dict[str, Test] = {
        "permanent": lambda card: bool(card.types & PERMANENTS),
        "historic": lambda card: bool(card.types & {"Artifact", "Legendary", "Saga"}),
        "colorless": lambda card: not card.colours,
        "multicolored": lambda card: len(card.colours) > 1,
    }
    if word not in others:
        raise NotUnderstoodError
    return others[word]
