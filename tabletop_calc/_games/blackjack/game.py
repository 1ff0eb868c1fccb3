"""The rules of play. Seat 0 moves first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tabletop_calc._inputs.numbers import Whole, whole

HIGHEST, TARGET = 11, 21
MAX_HIGHEST = 60
MAX_TARGET = 10_000
OUTCOMES = ("win", "tie", "loss")
HOLD = 0
"""A move is the card that was drawn, or this."""


class Rules(NamedTuple):
    highest: int
    target: int

    @property
    def cards(self) -> range:
        return range(1, self.highest + 1)

    def score(self, total: int) -> int:
        return total if total <= self.target else 0

    def payoff(self, own: int, other: int) -> int:
        """1 for a win, 0 for a tie and -1 for a loss."""
        return (self.score(own) > self.score(other)) - (self.score(own) < self.score(other))


class Solving(NamedTuple):
    """How exploitable `optimal` may be, and whether solved deals go through the user's cache."""

    tolerance: float
    cache: bool


class View(NamedTuple):
    """All that a simple policy is told. `unseen` is the deck and the opponent's hidden card."""

    own: int
    shown: int
    unseen: tuple[int, ...]


@dataclass(frozen=True)
class Position:
    """All that the player to move has seen. `moves` are both players', from the first."""

    hidden: int
    up: int
    other_up: int
    moves: tuple[int, ...]

    @property
    def seat(self) -> int:
        return len(self.moves) % 2

    @property
    def own_cards(self) -> list[int]:
        return [self.hidden, self.up, *filter(None, self.moves[self.seat :: 2])]

    @property
    def other_cards(self) -> list[int]:
        return [self.other_up, *filter(None, self.moves[1 - self.seat :: 2])]

    def view(self, rules: Rules) -> View:
        seen = {*self.own_cards, *self.other_cards}
        unseen = tuple(card for card in rules.cards if card not in seen)
        return View(sum(self.own_cards), sum(self.other_cards), unseen)


@dataclass(frozen=True)
class Game:
    """`order` is the shuffled deck: the two hidden cards, the two face-up cards, then the rest."""

    rules: Rules
    order: Sequence[int]
    moves: tuple[int, ...] = ()

    @property
    def seat(self) -> int:
        return len(self.moves) % 2

    @property
    def deck(self) -> Sequence[int]:
        return self.order[4 + sum(move != HOLD for move in self.moves) :]

    @property
    def is_over(self) -> bool:
        return self.moves[-2:] == (HOLD, HOLD)

    def hand(self, seat: int) -> list[int]:
        """The hidden card first."""
        return [self.order[seat], self.order[2 + seat], *filter(None, self.moves[seat::2])]

    def position(self) -> Position:
        seat = self.seat
        return Position(self.order[seat], self.order[2 + seat], self.order[3 - seat], self.moves)

    def after(self, draws: bool) -> "Game":
        move = self.deck[0] if draws and self.deck else HOLD
        return replace(self, moves=(*self.moves, move))

    def outcome(self, seat: int = 0) -> str:
        return OUTCOMES[1 - self.rules.payoff(sum(self.hand(seat)), sum(self.hand(1 - seat)))]


def read_rules(highest: Whole, target: Whole) -> Rules:
    return Rules(whole(highest, "highest", 4, MAX_HIGHEST), whole(target, "target", 1, MAX_TARGET))
