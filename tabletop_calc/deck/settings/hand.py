"""The size of the hand, where neither that nor a game's rules are given."""

from collections.abc import Iterable

from tabletop_calc._games.deck.lists.games import GAMES
from tabletop_calc._games.deck.play.rules import ONE_TURN
from tabletop_calc._games.deck.study import Study
from tabletop_calc._games.deck.study.options import DeckOptions
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention

_LARGE_DECK = 60
"""From here on, most games draw seven."""


def usual_hand(study: Study, decks: Iterable[DeckOptions]) -> int:
    """A file with its own deck has the hand of the Hand Probability Calculator."""
    if study.has_own_deck:
        return ONE_TURN.hands[0]
    told = {game: GAMES[game].hand for options in decks if (game := options.game)}
    advice = f"give {mention('hand_size')}, or the game's {mention('rules')}"
    if len(set(told.values())) > 1:
        raise InputError(f"{' and '.join(told)} have hands of different sizes; {advice}")
    if not told and study.size >= _LARGE_DECK:
        problem = f"nothing tells which game these {study.size} cards are for, and so its hand"
        raise InputError(f"{study.label}{problem}; {advice}")
    return next(iter(told.values()), ONE_TURN.hands[0])
