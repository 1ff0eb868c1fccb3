"""Blackjack21, by playing real games. A set of cards is a mask: bit c is card c."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.blackjack.game import HOLD, Rules
from tabletop_calc._games.blackjack.policies import Plan, Player
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.dealing import (
    LANES,
    Decks,
    RandomState,
    deal,
    next_word,
    random_state,
    side_by_side,
)
from tabletop_calc._montecarlo.runner import Experiment, run_compiled
from tabletop_calc._runtime.arrays import Array, Integers
from tabletop_calc._runtime.bits import count_bits, leading_zeros, lowest_bit, signed, unsigned
from tabletop_calc._runtime.compiled import helper
from tabletop_calc._runtime.entries import entry
from tabletop_calc._runtime.progress import Progress

_THRESHOLD, _MEDIAN, _IMPROVED, _PLAN = range(4)
_KINDS = {"hold": _THRESHOLD, "threshold": _THRESHOLD, "median": _MEDIAN, "improved": _IMPROVED}


class Seat(NamedTuple):
    """A player, in the same types whatever its kind. `hold` is a threshold of 0."""

    kind: int
    threshold: int
    start: Annotated[Array, np.int32, 3]
    follow: Annotated[Array, np.int32, 2]
    draws: Annotated[Array, np.float32, 2]

    @classmethod
    def of(cls, player: Player) -> "Seat":
        if isinstance(player, Plan):
            start, follow = (np.ascontiguousarray(each, np.int32) for each in player[:2])
            draws = np.ascontiguousarray(player.draws, np.float32)
            return cls(_PLAN, 0, start, follow, draws)
        unused = np.zeros((0,) * 3, np.int32), np.zeros((0, 0), np.int32)
        return cls(_KINDS[player.kind], player.threshold, *unused, np.zeros((0, 0), np.float32))


def outcomes(
    rules: Rules, players: Sequence[Player], sampling: Sampling, progress: Progress
) -> list[int]:
    """The first player's wins, ties and losses."""
    first, second = map(Seat.of, players)

    def batch(seed: SeedSequence, trials: int) -> Array:
        counts, decks = np.zeros(3, np.int64), side_by_side(np.array(rules.cards, np.uint8))
        _play_games(first, second, rules.target, decks, trials, random_state(seed), counts)
        return counts

    (counts,) = run_compiled([Experiment(batch, 4 * rules.highest)], sampling, progress)
    return [int(count) for count in counts]


@entry
def _play_games(
    first: Seat,
    second: Seat,
    target: int,
    decks: Decks,
    trials: int,
    state: RandomState,
    counts: Integers,
) -> None:
    for start in range(0, trials, LANES):
        lanes = min(LANES, trials - start)
        deal(decks, len(decks) - 1, lanes, state)
        play_lanes(first, second, target, decks, lanes, state, counts)


@helper
def play_lanes(
    first: Seat, second: Seat, target: int, decks: Array, lanes: int, state: Array, counts: Array
) -> None:
    """Each deck holds the two hidden cards, the two face-up cards, and then the rest."""
    for lane in range(lanes):
        hidden_1, hidden_2 = signed(decks[0, lane]), signed(decks[1, lane])
        shown_1, shown_2 = signed(decks[2, lane]), signed(decks[3, lane])
        pool = (2 << len(decks)) - 2 - (1 << shown_1) - (1 << shown_2)
        node_1 = first.start[hidden_1, shown_1, shown_2] if first.kind == _PLAN else 0
        node_2 = second.start[hidden_2, shown_2, shown_1] if second.kind == _PLAN else 0
        dealt, holds, first_moves = 4, 0, True
        while holds < 2 and dealt < len(decks):
            if first_moves:
                draws = _draws(first, node_1, hidden_1, shown_1, shown_2, pool, target, state)
            else:
                draws = _draws(second, node_2, hidden_2, shown_2, shown_1, pool, target, state)
            move = signed(decks[unsigned(dealt), lane]) if draws else HOLD
            shown_1 += move * first_moves
            shown_2 += move * (not first_moves)
            pool &= ~(1 << move)
            node_1 = first.follow[node_1, move] if node_1 else 0
            node_2 = second.follow[node_2, move] if node_2 else 0
            dealt, holds, first_moves = dealt + draws, (holds + 1) * (not draws), not first_moves
        score_1, score_2 = _score(hidden_1 + shown_1, target), _score(hidden_2 + shown_2, target)
        counts[unsigned(1 + (score_1 < score_2) - (score_1 > score_2))] += 1


@helper
def _score(total: int, target: int) -> int:
    return total if total <= target else 0


@helper
def _draws(
    seat: Seat, node: int, hidden: int, up: int, shown: int, pool: int, target: int, state: Array
) -> bool:
    """The pool is the cards that are not face up, so it tells nothing of the other hidden card."""
    own, unseen = hidden + up, pool - (1 << hidden)
    if seat.kind == _THRESHOLD:
        return own < seat.threshold
    if seat.kind == _PLAN:
        return bool((next_word(state) >> unsigned(11)) * 2.0**-53 < seat.draws[node, hidden])
    lowest, highest = lowest_bit(unseen), 63 - leading_zeros(unseen)
    for _ in range((count_bits(unseen) - 1) // 2):
        unseen &= unseen - 1
    behind = own < _score(shown + lowest_bit(unseen), target)
    if seat.kind == _MEDIAN:
        return behind
    has_won = (shown + lowest > target) | (shown + highest < own)
    return (not has_won) & (behind | (own + highest <= target))
