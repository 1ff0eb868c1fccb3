"""A game as plain data."""

from functools import cache
from typing import NamedTuple

# Whether the first player draws on turn 1, and the mulligan.
GAMES = {
    "magic": (False, "london"),
    "commander": (True, "london"),
    "yugioh": (False, None),
    "pokemon": (True, "until"),
    "lorcana": (False, "swap"),
    "one-piece": (False, "redraw"),
}


class Entry(NamedTuple):
    """`cards` is one card, or the cards of a group. Steps are tuples that start with their word.

    Where a step names cards, they are "self", "it", "attached", None for any, or some letters.
    A "~" before those, or alone, means "other". A trigger hears `of` such cards, from its `zone`.
    """

    cards: str
    steps: tuple
    way: str = ""
    also: bool = False
    of: str | None = "self"
    zone: str = "field"


class Game(NamedTuple):
    """`goal` and `given` are (tree, time) pairs. Each card is one letter.

    Each of the opponent's `answers` is the cards that it stops, and the words of which such a use
    must have one. Either may be empty, for any.
    """

    deck: str
    effects: tuple
    goal: tuple
    given: tuple = ()
    avoid: bool = False
    rules: str = "magic"
    hand: int = 3
    turn: int = 1
    going: str = "first"
    mulligans: int = 0
    aside: int = 0
    keep: object = None
    outside: str = ""
    soonest: bool = False
    hand_limit: int | None = None
    answers: tuple = ()


@cache
def tuples_in(part):
    """It, and all at any depth in it: entries, steps, amounts and tests."""
    inner = (each for child in part if isinstance(child, tuple) for each in tuples_in(child))
    return [part, *inner] if part else []


def words_in(part):
    return {each for inner in tuples_in((part,)) for each in inner if isinstance(each, str)}
