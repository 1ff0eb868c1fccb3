"""Finding the card that a name means."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping

from tabletop_calc._games.deck.cards.spelling import is_misspelling, is_short_for
from tabletop_calc._inputs.names import fold, hint

_MOST_HINTS = 50  # Each one reads the whole deck.
_MOST_LETTER_PAIRS = 8_000_000
_MOST_NAME_PAIRS = 500_000


class CardNames:
    """With `split`, a name such as `Fire // Ice` also answers to `Fire/Ice`, `Fire` and `Ice`.

    A card of `front_only` does not answer to its later faces.
    """

    def __init__(
        self,
        names: Iterable[str],
        exact: bool,
        split: bool,
        aliases: Mapping[str, str] | None = None,
        front_only: Container[str] = (),
    ) -> None:
        self._names = dict.fromkeys(names)
        self._exact = exact
        self._split = split
        self._hints = self._letter_pairs = self._name_pairs = 0
        self._aliases = {
            alias if exact else self._key(alias): [name]
            for alias, name in (aliases or {}).items()
            if name in self._names
        }
        self._by_key: defaultdict[str, list[str]] = defaultdict(list)
        self._by_face: defaultdict[str, list[str]] = defaultdict(list)
        for name in self._names:
            key = self._key(name)
            self._by_key[key].append(name)
            faces = key.split("/") if split and "/" in key else []
            for face in set(faces[:1] if name in front_only else faces):
                self._by_face[face].append(name)

    def matches(self, name: str) -> list[str]:
        """The cards that the name may mean. More than one is for the caller to refuse."""
        if name in self._names:
            return [name]
        if self._exact:
            return self._aliases.get(name, [])
        key = self._key(name)
        return self._by_key.get(key) or self._aliases.get(key) or self._by_face.get(key, [])

    def hint(self, name: str) -> str:
        self._hints += 1
        if self._hints <= _MOST_HINTS:
            self._letter_pairs += len(name) * sum(map(len, self._names))
        if self._hints > _MOST_HINTS or self._letter_pairs > _MOST_LETTER_PAIRS:
            return ""
        part = re.compile(rf"\b{re.escape(name)}\b", re.IGNORECASE)
        longer = [known for known in self._names if part.search(known)][:3]
        return f"; did you mean {quoted(longer, ' or ')}?" if longer else hint(name, self._names)

    def mistaken_for(self, name: str, may_be_short: bool) -> list[str]:
        """The cards that an absent name is likely a slip for."""
        self._name_pairs += len(self._names)
        if self._exact or self._name_pairs > _MOST_NAME_PAIRS:
            return []
        misspelt = [card for card in self._names if is_misspelling(name, card)]
        return misspelt or [
            card for card in self._names if may_be_short and is_short_for(name, card)
        ]

    def _key(self, name: str) -> str:
        return card_key(name) if self._split else fold(name)


def card_key(name: str) -> str:
    """The folded faces, parted by one `/`. A reversible card has the same name on both."""
    key = fold(name)
    return "/".join(dict.fromkeys(re.split("/+", key))) if "/" in key else key


def quoted(names: Iterable[str], joiner: str = " and ") -> str:
    return joiner.join(f"'{name}'" for name in names)
