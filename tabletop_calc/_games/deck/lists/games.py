"""What each game allows of a deck. A list of another size was probably misread, or cut short."""

from collections.abc import Collection, Container
from typing import NamedTuple

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.lists.vocabulary import BASIC_LANDS, COMMANDER
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.names import counted, keyword

MAGIC, POKEMON, YUGIOH, LORCANA = "Magic", "Pokémon", "Yu-Gi-Oh", "Lorcana"
HEARTHSTONE, ONE_PIECE, DIGIMON = "Hearthstone", "One Piece", "Digimon"
FLESH_AND_BLOOD, STAR_WARS, RIFTBOUND = "Flesh and Blood", "Star Wars Unlimited", "Riftbound"

COMMANDER_SIZE = 100
BRAWL_SIZE = 60
DECK_SIZES, RARER_SIZES = (40, 60, 98, 99, 100), (30, 50)


class Game(NamedTuple):
    """`sizes` cover the smaller formats too, and `rule` is the usual one.

    A list that is longer than `most` holds cards that the game keeps apart.
    """

    hand: int
    sizes: Container[int] = ()
    rule: str = ""
    most: int | None = None


GAMES = {
    MAGIC: Game(7),
    POKEMON: Game(7, (20, 30, 40, 60), "60"),
    YUGIOH: Game(5, {*range(20, 31), *range(40, 61)}, "40 to 60", most=60),
    LORCANA: Game(7, range(40, MAX_CARDS), "at least 60"),
    HEARTHSTONE: Game(3, (20, 30, 40), "30"),
    ONE_PIECE: Game(5, (50,), "50, without the leader and the DON!! cards", most=50),
    DIGIMON: Game(5, (50,), "50, without the eggs", most=50),
    FLESH_AND_BLOOD: Game(4, range(30, 81), "40 to 80"),
    STAR_WARS: Game(6, range(30, MAX_CARDS), "at least 50"),
    RIFTBOUND: Game(4, range(24, MAX_CARDS), "at least 39, without the chosen champion"),
}


def is_basic_land(name: str) -> bool:
    return keyword(name).removeprefix("snowcovered") in BASIC_LANDS


def is_singleton(copies: Collection[int]) -> bool:
    """Most cards are there once, as in a deck with a commander."""
    return 2 * sum(each == 1 for each in copies) > len(copies)


def game_of(listed: DeckList) -> str | None:
    """For a list whose format serves several games."""
    return MAGIC if COMMANDER in listed.zones or any(map(is_basic_land, listed.cards)) else None


def check_size(listed: DeckList) -> None:
    size, commanders = listed.cards.total(), listed.left_out.get(COMMANDER, 0)
    if listed.game and listed.game != MAGIC:
        _, allowed, rule, most = GAMES[listed.game]
        if size > (most or size) and not listed.zones:
            raise InputError(
                f"{listed.source} has {size} cards, but a {listed.game} deck has {rule}; put the "
                "others under a header such as 'Leader', 'Egg Deck' or 'Extra Deck'"
            )
        if size not in allowed:
            listed.warn(f"this has {counted(size, 'card')}, but a {listed.game} deck has {rule}")
    elif commanders and size + commanders not in (COMMANDER_SIZE, BRAWL_SIZE):
        whole = counted(size + commanders, "card")
        listed.warn(f"with its commander this has {whole}, but Commander has {COMMANDER_SIZE}")
