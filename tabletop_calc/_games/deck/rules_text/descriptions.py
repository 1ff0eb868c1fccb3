"""Descriptions of cards, such as "basic Plains or Island card", and the cards that they fit."""

import operator
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tabletop_calc._games.deck.cards.facts import Face

Kinds = tuple[tuple[str, ...], ...]
"""A card fits where all the words of one kind hold for it. A word is a tag, `non-` and a tag, or a
bound such as `power 4 or more`. Subtypes have a capital."""

PERMANENTS = frozenset({"land", "creature", "artifact", "enchantment", "planeswalker", "battle"})
SPELLS = frozenset({"instant", "sorcery"})
BASIC_TYPES = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}
COLOUR_WORDS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
CHOSEN = "chosen "
"""It stands before a type that the card's player chooses."""
_OF_NO_CREATURE = re.compile(
    f"{'|'.join(BASIC_TYPES)}|Aura|Equipment|Vehicle|Saga|Curse|Shrine|Arcane|Lesson|Gate|Desert"
    "|Cave|Locus|Lair|Town|Urza's|Treasure|Food|Clue|Blood|Room|Spacecraft|Trap|Cartouche"
)
_BOUND = re.compile(r"(.+) (\d+)(?: or (more|less))?")
_COMPARISONS = {"more": operator.ge, "less": operator.le, None: operator.eq}
_PLURALS = [
    (re.compile(f"(?:{old})$"), new)
    for old, new in {
        "(Plains|Cyclops|Aurochs|Thalakos|ss|us|'s)": r"\1",
        "(l|ar)ves": r"\1f",
        "(Zombie|Faerie|Pixie|Valkyrie)s": r"\1",
        "ies": "y",
        "(x|ch|sh|ero|pus)es": r"\1",
        "Mice": "Mouse",
        "s": "",
    }.items()
]


class Traits(NamedTuple):
    """What a description can ask of a card. The `tags` are in lower case."""

    name: str
    tags: frozenset[str]
    numbers: Mapping[str, int]

    @property
    def mana_value(self) -> int:
        return self.numbers["mana value"]

    def tagged(self, *tags: str) -> "Traits":
        return self._replace(tags=self.tags | {tag.lower() for tag in tags})

    def fits(self, kinds: Kinds) -> bool:
        return any(all(map(self._is, kind)) for kind in kinds)

    def _is(self, word: str) -> bool:
        if word.startswith("non-"):
            return not self._is(word.removeprefix("non-"))
        word = word.removeprefix(CHOSEN)
        if word.lower() in self.tags:
            return True
        if word[-1] in "0123456789es" and (bound := _BOUND.fullmatch(word)):
            number = self.numbers.get(bound[1])
            return number is not None and _COMPARISONS[bound[3]](number, int(bound[2]))
        is_subtype = "changeling" in self.tags and word[0].isupper()
        return is_subtype and not _OF_NO_CREATURE.fullmatch(word)


def types_of(face: Face) -> set[str]:
    return {unicodedata.normalize("NFKC", word).replace("’", "'").lower() for word in face.types}


def traits_of(name: str, faces: Sequence[Face], keywords: Iterable[str] = ()) -> Traits:
    cost = "".join(face.cost for face in faces).upper()
    tags = {word for face in faces for word in types_of(face)} | {*keywords}
    if not any("Devoid" in face.text for face in faces):
        tags |= {word for word, letter in COLOUR_WORDS.items() if letter in cost}
    colours = min(2, len(tags & COLOUR_WORDS.keys()))
    implied = {
        ("colorless", "monocolored", "multicolored")[colours]: True,
        "permanent": tags & PERMANENTS,
        "historic": tags & {"artifact", "legendary", "saga"},
        "outlaw": tags & {"assassin", "mercenary", "pirate", "rogue", "warlock"},
        f"named {name.lower()}": True,
    }
    sizes = {"power": faces[0].power, "toughness": faces[0].toughness}
    numbers = {stat: int(size) for stat, size in sizes.items() if re.fullmatch(r"\d\d?", size)}
    numbers |= {f"{word} symbols": cost.count(letter) for word, letter in COLOUR_WORDS.items()}
    numbers["mana value"] = mana_value(cost)
    return Traits(name, frozenset(tags | set(filter(implied.get, implied))), numbers)


def fits(kinds: Kinds, face: Face) -> bool:
    return traits_of(face.name, [face]).fits(kinds)


def mana_value(cost: str) -> int:
    symbols = re.findall(r"\{[^{}]*\}|\d+|[A-Za-z]", cost)
    numbers = [
        re.search(r"\d{1,9}", symbol) for symbol in symbols if symbol.strip("{}") not in "XYZ"
    ]
    return sum(int(number[0]) if number else 1 for number in numbers)


def singular(word: str) -> str:
    return next((old.sub(new, word) for old, new in _PLURALS if old.search(word)), word)
