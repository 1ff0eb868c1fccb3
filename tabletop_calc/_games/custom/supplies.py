"""Cards, and the decks and dice that they come from."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from tabletop_calc._games.custom.bounds import ANY, Bounds


class Token(NamedTuple):
    """A card, or the face of a die. Its tags are sorted."""

    value: int
    tags: tuple[str, ...] = ()

    def with_only(self, tags: frozenset[str]) -> "Token":
        return Token(self.value, tuple(tag for tag in self.tags if tag in tags))


class Supply:
    """A deck or a die: the copies of each card."""

    def __init__(self, cards: Mapping[Token, int]) -> None:
        self.cards, self.size = cards, sum(cards.values())
        self.bounds = Bounds(min(cards).value, max(cards).value) if cards else ANY

    @cached_property
    def tags(self) -> frozenset[str]:
        return frozenset(tag for card in self.cards for tag in card.tags)


COMPUTED = Supply({})
"""Where the cards come from whose values are only known once the program runs."""
