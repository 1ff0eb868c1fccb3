"""A position as a player describes it, checked against the rules."""

import re
from collections import Counter
from collections.abc import Iterable

from tabletop_calc._games.blackjack.game import HOLD, Position, Rules
from tabletop_calc._inputs.errors import InputError, Note
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import choose, counted, listed, split_list
from tabletop_calc._inputs.numbers import as_decimal

_MOVES = {"draw": True, "hold": False}


def read_position(
    hand: object, shown: object, moves: str | Iterable[str] | None, rules: Rules, notes: list[Note]
) -> Position:
    own, other = _read_cards(hand, "hand", rules), _read_cards(shown, "shown", rules)
    if len(own) < 2:
        raise InputError("give your hidden card, then your face-up cards, like 7,4", "hand")
    for card, copies in Counter(own + other).items():
        if copies > 1:
            raise InputError(f"the {card} is given {copies} times, but the deck has only one")
    if len(own) + len(other) == rules.highest:
        raise InputError(
            "these are all the cards, which leaves none for the opponent's hidden card"
        )
    own_draws, other_draws = own[2:], other[1:]
    drew = _alternating(len(own_draws), len(other_draws), notes) if moves is None else _read(moves)
    seat = len(drew) % 2
    for who, cards, turns in (("you", own_draws, seat), ("the opponent", other_draws, 1 - seat)):
        if (count := sum(drew[turns::2])) != len(cards):
            raise InputError(
                f"it is your turn, so by these moves {who} drew {counted(count, 'card')}, "
                f"but the cards show {len(cards)}",
                "moves",
            )
    for turn in range(1, len(drew)):
        if not (drew[turn - 1] or drew[turn]):
            raise InputError(f"moves {turn} and {turn + 1} both hold, which ends the game", "moves")
    piles = {seat: iter(own_draws), 1 - seat: iter(other_draws)}
    played = (next(piles[turn % 2]) if draws else HOLD for turn, draws in enumerate(drew))
    return Position(own[0], own[1], other[0], tuple(played))


def _words(given: object, setting: str) -> list[str]:
    return [word for item in split_list(given, setting) for word in item.split()]


def _read_cards(given: object, setting: str, rules: Rules) -> list[int]:
    cards = []
    for word in _words(given, setting):
        if (card := as_decimal(word)) not in rules.cards or card is None:
            raise InputError(f"'{word}' is not a card; they go from 1 to {rules.highest}", setting)
        cards.append(int(card))
    return cards


def _read(moves: str | Iterable[str]) -> list[bool]:
    drew = []
    for word in _words(moves, "moves") if any(map(str, listed(moves))) else []:
        if re.fullmatch("[dh]+", word.lower()):
            drew += [letter == "d" for letter in word.lower()]
        else:
            drew.append(choose(word, _MOVES, "move", "moves"))
    return drew


def _alternating(own: int, other: int, notes: list[Note]) -> list[bool]:
    if other - own not in (0, 1):
        raise InputError("somebody has held, so list the moves, like draw,hold,draw,draw", "moves")
    seat = "second" if other > own else "first"
    taken = f"you are taken to be the {seat} player, and nobody held"
    notes.append(Note(f"with no {mention('moves')}, {taken}"))
    return [True] * (own + other)
