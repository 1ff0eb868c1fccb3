"""What card data says about a card, whichever file it came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from tabletop_calc._games.deck.cards.names import card_key

PREPARE = "prepare"
"""The layout of a creature that makes copies of a spell. That spell is often a card of its own."""
_FRONT_ALONE = ("transform", "flip", "meld", PREPARE)


class Face(NamedTuple):
    """`power`, `toughness` and `loyalty` are as printed, such as `2` or `1+*`, or else empty."""

    name: str
    cost: str = ""
    type_line: str = ""
    text: str = ""
    power: str = ""
    toughness: str = ""
    loyalty: str = ""

    @property
    def types(self) -> list[str]:
        return types_in(self.type_line)


class CardFacts(NamedTuple):
    """`makes` and `identity` are letters of colours, where the data gives them.

    A card that `yields`, such as a playtest card, is only found where no other has the name.
    """

    name: str
    types: list[str]
    faces: Sequence[Face] = ()
    makes: str = ""
    layout: str = ""
    identity: str | None = None
    yields: bool = False

    @classmethod
    def from_json(cls, fields: Sequence[Any]) -> Self:
        name, types, faces, *others = fields
        return cls(name, types, [Face(*face) for face in faces], *others)

    @property
    def playable(self) -> Sequence[Face]:
        """The faces that can be played without another being on the field first."""
        return self.faces[:1] if self.layout in _FRONT_ALONE else self.faces

    @property
    def costs(self) -> list[tuple[str, str]]:
        """Each face that can be cast, with its cost."""
        return [(face.name, face.cost) for face in self.playable if face.cost]


@dataclass
class CardData:
    """`cards` go by their folded names. `usual_types` are groups even where the deck has none.

    `aliases` lead from the other names that printings bear to the cards' own, both folded.
    """

    sources: list[str]
    cards: dict[str, CardFacts] = field(default_factory=dict)
    faces: dict[str, str] = field(default_factory=dict)
    passcodes: dict[int, str] = field(default_factory=dict)
    usual_types: list[str] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)

    @property
    def source(self) -> str:
        return " + ".join(self.sources)

    def copy(self) -> "CardData":
        tables = dict(self.cards), dict(self.faces), dict(self.passcodes)
        return CardData(self.sources, *tables, self.usual_types, dict(self.aliases))

    def add(self, card: CardFacts) -> None:
        """Of two with one name, the first stays."""
        self._put(card_key(card.name), card, replaces=False)

    def add_alias(self, alias: str, name: str) -> None:
        self.aliases.setdefault(card_key(alias), card_key(name))

    def update(self, later: "CardData") -> None:
        """Of two with one name, the later one stays."""
        for key, card in later.cards.items():
            self._put(key, card, replaces=True)
        self.sources = [*self.sources, *later.sources]
        self.passcodes |= later.passcodes
        self.aliases |= later.aliases
        self.usual_types = list(dict.fromkeys([*self.usual_types, *later.usual_types]))

    def _put(self, key: str, card: CardFacts, replaces: bool) -> None:
        def wins_over(other: CardFacts | None) -> bool:
            return other is None or (replaces if other.yields == card.yields else other.yields)

        if not wins_over(self.cards.get(key)):
            return
        self.cards[key] = card
        faces = key.split("/") if "/" in key else []
        for face in faces[:1] if card.layout == PREPARE else faces:
            if wins_over(self.cards.get(self.faces.get(face, ""))):
                self.faces[face] = key
        # Older data names a card of two faces by its front alone.
        if replaces and faces and faces[0] in self.cards and wins_over(self.cards[faces[0]]):
            del self.cards[faces[0]]

    def find(self, name: str) -> CardFacts | None:
        key = card_key(name)
        found = filter(None, (self.cards.get(key), self.cards.get(self.faces.get(key, ""))))
        card = min(found, key=lambda card: card.yields, default=None)
        return card or self.find_by_alias(name)

    def find_by_alias(self, name: str) -> CardFacts | None:
        """A name that is a card's own is no alias."""
        key = card_key(name)
        is_own = key in self.cards or key in self.faces
        return None if is_own else self.cards.get(self.aliases.get(key, ""))


def types_in(type_line: str) -> list[str]:
    return re.findall(r"\w[\w'’-]*", type_line)
