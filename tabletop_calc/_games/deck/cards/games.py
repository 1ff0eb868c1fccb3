"""The game that a deck's cards belong to."""

from collections import Counter
from collections.abc import Collection

from tabletop_calc._games.deck.cards.facts import CardData, CardFacts
from tabletop_calc._games.deck.lists.games import MAGIC, POKEMON, YUGIOH, is_basic_land

_BY_TYPE = {
    "Pokémon": POKEMON,
    "Trainer": POKEMON,
    "Monster": YUGIOH,
    "Trap": YUGIOH,
    "Normal Spell": YUGIOH,
    "Quick-Play Spell": YUGIOH,
    "Land": MAGIC,
    "Sorcery": MAGIC,
}


def game_of_cards(names: Collection[str], data: CardData | None) -> str | None:
    """Data that knows few of the names is of another game, and shares those by chance."""
    known = list(filter(None, map(data.find, names))) if data else []
    games = Counter(filter(None, map(game_of_card, known)))
    if games and 2 * len(known) >= len(names):
        return games.most_common(1)[0][0]
    return MAGIC if any(map(is_basic_land, names)) else None


def game_of_card(card: CardFacts) -> str | None:
    if card.layout or any(face.cost.startswith("{") for face in card.faces):
        return MAGIC
    return next((_BY_TYPE[each] for each in card.types if each in _BY_TYPE), None)
