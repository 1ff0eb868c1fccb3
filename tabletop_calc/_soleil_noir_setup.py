"""Soleil Noir's settings, and the shape of its table."""

from collections.abc import Iterable
from typing import Any, TypedDict, Unpack

from games.soleil_noir import draw
from games.soleil_noir.cards import SUITS, read_cards, read_combinations, read_suit
from games.soleil_noir.draw import Deck, Draws
from games.soleil_noir.scoring import read_strategies
from inputs.names import counted
from inputs.numbers import Whole, whole
from results.layout import Chart, Column, Layout
from results.odds import Question
from results.values import Row

Names = str | Iterable[str]

GAME = "soleil-noir"
STRATEGY = Column("strategy", "Strategy")
CARDS = Column("cards", "Cards")
DIFFICULTY = Column("difficulty", "Difficulty")
LAYOUT = Layout(
    "Soleil Noir: the chance to reach each difficulty",
    blocks=(STRATEGY,),
    down=(CARDS,),
    across=DIFFICULTY,
    charts=(Chart("curves", CARDS, DIFFICULTY, (STRATEGY,)),),
)


class DeckSettings(TypedDict, total=False):
    suit: str
    jokers: Whole
    decks: Whole
    without: Names


class Settings(DeckSettings, total=False):
    nb_card_min: Whole
    nb_card_max: Whole
    difficulties: Names


def read_deck_settings(
    suit: str = SUITS[0], jokers: Whole = draw.JOKERS, decks: Whole = 1, without: Names = ()
) -> tuple[Deck, dict[str, Any]]:
    """The deck, and its settings as a result reports them."""
    packs = whole(decks, "decks", 1, draw.MAX_DECKS)
    wild = whole(jokers, "jokers", 0, draw.MAX_JOKERS)
    removed = read_cards(without, "without") if without else []
    deck = draw.build_deck(wild, packs, removed, read_suit(suit))
    return deck, {
        "suit": deck.suit,
        "jokers": wild,
        "decks": packs,
        "without": list(map(str, removed)),
        "deck_size": len(deck.cards),
        "deck_hash": deck.fingerprint(),
    }


def read_draws(
    strategy: Names,
    whole_deck: bool = False,
    nb_card_min: Whole = 1,
    nb_card_max: Whole | None = None,
    difficulties: Names = draw.DIFFICULTIES,
    **deck_settings: Unpack[DeckSettings],
) -> tuple[Draws, dict[str, Any]]:
    deck, described = read_deck_settings(**deck_settings)
    if nb_card_max is None:
        nb_card_max = len(deck.cards) if whole_deck else min(len(deck.cards), draw.LARGEST_HAND)
    sizes = draw.read_sizes(nb_card_min, nb_card_max, deck)
    draws = Draws(deck, read_strategies(strategy), sizes, read_combinations(difficulties))
    return draws, describe(draws) | described


def describe(draws: Draws) -> dict[str, Any]:
    return {
        "strategies": [strategy.value for strategy in draws.strategies],
        "nb_card_min": draws.sizes[0],
        "nb_card_max": draws.sizes[-1],
        "difficulties": list(map(str, draws.difficulties)),
    }


def question_for(draws: Draws, settings: Row) -> Question:
    keys = [
        {"strategy": strategy.value, "cards": size, "difficulty": str(difficulty)}
        for strategy, size, difficulty in draws.cells()
    ]
    return Question(GAME, settings, keys, LAYOUT, "draw", remarks=deck_remarks(settings))


def deck_remarks(settings: Row) -> tuple[str, ...]:
    """A changed deck is always named, so that its table cannot pass for the standard one."""
    if not settings["deck_hash"]:
        return ()
    parts = f"{counted(settings['decks'], 'pack')} and {counted(settings['jokers'], 'joker')}"
    without = f", without {' '.join(settings['without'])}" if settings["without"] else ""
    size = counted(settings["deck_size"], "card")
    return (f"Deck of {size}: {parts}{without}; {settings['suit']}s are special.",)
