"""What options add to a scenario file, or supply in its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tabletop_calc._games.deck.cards.facts import CardData
from tabletop_calc._games.deck.cards.games import game_of_cards
from tabletop_calc._games.deck.language.groups import WrittenGroup
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.lists.vocabulary import COMMANDER
from tabletop_calc._inputs.documents import Document


class CardCount(NamedTuple):
    """So many copies; if `relative`, so many more than the deck has."""

    card: str
    copies: int
    relative: bool = False


@dataclass(frozen=True)
class DeckOptions:
    """With `needs_basics`, the rule for keeping a hand is `<Basic>` unless another is given.

    `swaps` follow the changes of `cards`. What is `counted` becomes the last scenario. A deck that
    `is_pool` is one to choose from: it may be too large, and its mixes need not all fit.
    `elsewhere` are the cards of the run's other decks. Unless it `is_played`, it needs no effects.
    """

    deck_list: DeckList | None = None
    cards: Sequence[CardCount] = ()
    deck_size: int | None = None
    scenarios: Sequence[str] = ()
    vary: Sequence[tuple[str, Sequence[int]]] = ()
    exact_names: bool = False
    keep_going: bool = False
    avoided: Sequence[str] = ()
    keep: str | None = None
    needs_basics: bool = False
    library: Document | None = None
    effects: Sequence[str] = ()
    answers: Sequence[str] = ()
    holding: Sequence[CardCount] = ()
    gone: Sequence[CardCount] = ()
    groups: Sequence[WrittenGroup] = ()
    data: CardData | None = None
    swaps: Sequence[CardCount] = ()
    counted: str | None = None
    is_pool: bool = False
    derives_effects: bool = False
    unknown_is_blank: bool = False
    elsewhere: Sequence[str] = ()
    is_played: bool = True
    tried: Sequence[str] | None = None
    """Where a list is tuned: the cards that may come, besides its maybeboard."""

    @property
    def game(self) -> str | None:
        """As far as the list's format, its basic lands or the card data tell it."""
        listed = self.deck_list
        names = [*(listed.cards if listed else ()), *(count.card for count in self.cards)]
        names += [name for name, _ in self.vary]
        return (listed.game if listed else None) or game_of_cards(names, self.data)

    @property
    def names_cards(self) -> bool:
        return bool(self.scenarios or self.avoided or self.effects or self.groups)

    @property
    def commanders(self) -> list[str]:
        return list(self.deck_list.zones.get(COMMANDER, ())) if self.deck_list else []
