"""Opposed draws. With a deck each, the two players' scores are independent.

From one deck, fix the size of the winning group. No group may be larger, and the highest value at
which a player has a group of just that size decides. One sweep over the values then counts both
hands, in polynomials of two variables, and needs to remember very little about each player.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

from tabletop_calc._exact.soleil_noir import scores
from tabletop_calc._games.soleil_noir.cards import ACE, JOKER
from tabletop_calc._games.soleil_noir.draw import Contest, Deck, Side
from tabletop_calc._games.soleil_noir.scoring import Strategy
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._runtime.progress import Progress

MAX_WORK = 1.5e12
"""Bits that are added up: about a minute."""


def chances(contest: Contest, progress: Progress) -> list[Fraction]:
    """Of the first player's win, tie and loss, for each pair of hand sizes."""
    pairs = _Sweep(contest).counts(progress) if contest.shared else _apart(contest, progress)
    return [Fraction(n, every) for win, tie, every in pairs for n in (win, tie, every - win - tie)]


def _apart(contest: Contest, progress: Progress) -> Iterator[tuple[int, int, int]]:
    first, second = (
        scores(Deck(contest.cards, side.suit), side.strategy, side.sizes, progress)
        for side in (contest.first, contest.second)
    )
    for own, other in product(first, second):
        wins = ties = lower = 0
        for score in sorted({*own, *other}):
            wins += own.get(score, 0) * lower
            ties += own.get(score, 0) * other.get(score, 0)
            lower += other.get(score, 0)
        yield wins, ties, sum(own.values()) * lower


class _Player(NamedTuple):
    """A group may have `room` real cards. The special suit has `suited` so far, or is `closed`."""

    room: int
    has_joker: bool = False
    suited: int = 0
    closed: bool = False


def _moves(
    strategy: Strategy, player: _Player, value: int, special: int, other: int
) -> Iterator[tuple[int, _Player]]:
    """The real cards in the player's group of this value, and what to remember after it.

    A special card may be the suit's highest, or not. A wrong guess never reaches the end.
    """
    room, has_joker, suited, closed = player
    suited += special
    if strategy is Strategy.DEFAULT or strategy is Strategy.DISADVANTAGE:
        yield other + (special if strategy is Strategy.DEFAULT or value == ACE else 0), player
    elif strategy is Strategy.JOKER_BEFORE and has_joker:
        group = max(special + other, suited if value == ACE else 0)
        yield group, player._replace(suited=0 if value == ACE else suited)
    elif strategy is Strategy.ADVANTAGE and not (closed and special):
        yield other, player._replace(suited=suited)
        if special:  # With a joker, the suit may join any higher value too.
            yield other + suited, _Player(room - suited if has_joker else room, closed=True)
    elif not (closed and special):
        yield special + other, player._replace(suited=suited)
        if special:
            yield max(special + other, suited), _Player(room, closed=True)


class _Sweep:
    """A polynomial is one integer, with a field for each pair of hand sizes."""

    def __init__(self, contest: Contest) -> None:
        self._contest, self._sides = contest, (contest.first, contest.second)
        self._most = first, second = contest.first.sizes[-1], contest.second.sizes[-1]
        size = len(contest.cards)
        largest = comb(size, min(first, size // 2)) * comb(size, min(second, size // 2))
        self._width = largest.bit_length() + 1
        self._work = 0.0
        of_a_value = max(Counter(card.value for card in contest.cards).values())
        self._row = self._width * (second + 1 + min(second, of_a_value))
        self._spend(self._row * (first + 1) * first * second)
        line = (1 << self._width * (second + 1)) - 1
        self._mask = sum(line << self._row * n for n in range(first + 1))
        self._deals = [self._deals_of(value) for value in range(ACE + 1)]
        self._above = cache(self._count_above)

    def counts(self, progress: Progress) -> Iterator[tuple[int, int, int]]:
        jokers, wins, ties = self._contest.cards.count(JOKER), 0, 0
        for winning in range(max(self._most) + 1):
            progress("Counting", winning, max(self._most) + 1)
            for own, other in product(*(range(min(jokers, winning, n) + 1) for n in self._most)):
                if ways := comb(jokers, own) * comb(max(0, jokers - own), other):
                    players = map(self._start, self._sides, (own, other), (winning, winning))
                    win, tie, _ = self._above(0, *players)
                    wins += ways * win << self._place(own, other) & self._mask
                    ties += ways * tie << self._place(own, other) & self._mask
        size, field = len(self._contest.cards), (1 << self._width) - 1
        for own, other in product(*(side.sizes for side in self._sides)):
            at = self._place(own, other)
            yield wins >> at & field, ties >> at & field, comb(size, own) * comb(size - own, other)

    @staticmethod
    def _start(side: Side, jokers: int, winning: int) -> _Player:
        joker_matters = side.strategy in (Strategy.ADVANTAGE, Strategy.JOKER_BEFORE)
        return _Player(winning - jokers, bool(jokers) and joker_matters)

    def _count_above(self, value: int, first: _Player, second: _Player) -> tuple[int, int, int]:
        """The hands, from this value up, that win, that tie, and that leave it undecided."""
        if value > ACE:
            return 0, 0, int(not (first.suited or second.suited))
        wins = ties = undecided = 0
        for (own_cards, other_cards), (ways, at) in self._deals[value].items():
            own_moves = _fitting(self._sides[0].strategy, first, value, *own_cards)
            other_moves = _fitting(self._sides[1].strategy, second, value, *other_cards)
            for (own_full, own), (other_full, other) in product(own_moves, other_moves):
                win, tie, still_open = self._above(value + 1, own, other)
                self._spend(3 * self._mask.bit_length() + 60_000)
                wins += ways * (win + still_open if own_full and not other_full else win) << at
                ties += ways * (tie + still_open if own_full and other_full else tie) << at
                undecided += 0 if own_full or other_full else ways * still_open << at
        return wins & self._mask, ties & self._mask, undecided & self._mask

    def _deals_of(self, value: int) -> dict[tuple[tuple[int, int], ...], tuple[int, int]]:
        """By each player's special and other cards of that value: the ways, and the place."""
        kinds = Counter(
            tuple(
                side.strategy is not Strategy.DEFAULT and card.suit == side.suit
                for side in self._sides
            )
            for card in self._contest.cards
            if card.value == value
        )
        deals = Counter({((0, 0), (0, 0)): 1})
        for (for_first, for_second), copies in kinds.items():
            grown = Counter[tuple[tuple[int, int], tuple[int, int]]]()
            for ((a, b), (c, d)), ways in deals.items():
                room = (
                    min(copies, most - held)
                    for most, held in zip(self._most, (a + b, c + d), strict=True)
                )
                for own, other in product(*(range(n + 1) for n in room)):
                    self._spend(60_000)
                    first = (a + own, b) if for_first else (a, b + own)
                    second = (c + other, d) if for_second else (c, d + other)
                    grown[first, second] += ways * comb(copies, own) * comb(copies - own, other)
            deals = +grown
        return {cards: (ways, self._place(*map(sum, cards))) for cards, ways in deals.items()}

    def _place(self, own: int, other: int) -> int:
        return own * self._row + other * self._width

    def _spend(self, bits: int) -> None:
        self._work += bits
        if self._work > MAX_WORK:
            advice = f"ask for smaller hands, or use {mention('soleil_noir.opposed_simulate')}"
            raise LimitError(f"counting this from one deck is past the limit of a minute; {advice}")


@lru_cache(maxsize=100_000)
def _fitting(
    strategy: Strategy, player: _Player, value: int, special: int, other: int
) -> list[tuple[bool, _Player]]:
    """The moves within the room, and whether each fills it."""
    moves = _moves(strategy, player, value, special, other)
    fits = ((group, after) for group, after in moves if max(group, after.suited) <= player.room)
    return [(group == player.room, after) for group, after in fits]
