"""Opposed draws, by dealing both hands. A card is its value, and a bit for each special suit."""

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.soleil_noir.draw import Contest
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.dealing import LANES, deal, random_state, side_by_side
from tabletop_calc._montecarlo.runner import Experiment, run_compiled
from tabletop_calc._montecarlo.soleil_noir import (
    RULES,
    SCORE,
    SPECIAL,
    STATE_ROWS,
    add_cards,
    empty_hands,
    score_hands,
)
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import kernel
from tabletop_calc._runtime.progress import Progress


def hits(contest: Contest, sampling: Sampling, progress: Progress) -> list[int]:
    """The first player's wins, ties and losses, for each pair of hand sizes."""
    first, second = contest.first, contest.second
    deck = [
        c.value + SPECIAL * ((c.suit == first.suit) + 2 * (c.suit == second.suit))
        for c in contest.cards
    ]
    rules, sizes = (
        np.array([RULES[first.strategy], RULES[second.strategy]]),
        (np.array(first.sizes), np.array(second.sizes)),
    )

    def batch(seed: SeedSequence, trials: int) -> Array:
        counts = np.zeros((len(first.sizes), len(second.sizes), 3), np.int64)
        decks = side_by_side(np.array(deck, np.uint8))
        _count_outcomes(decks, contest.shared, rules, sizes, trials, random_state(seed), counts)
        return counts

    steps = first.sizes[-1] + second.sizes[-1] + len(first.sizes) * len(second.sizes) // 8
    (counts,) = run_compiled([Experiment(batch, steps)], sampling, progress)
    return [int(count) for count in counts.flat]


@kernel
def _count_outcomes(
    decks: Array,
    shared: bool,
    rules: Array,
    sizes: tuple[Array, Array],
    trials: int,
    state: Array,
    counts: Array,
) -> None:
    hands, cards = np.empty(STATE_ROWS * LANES, np.int16), np.empty(LANES, np.uint8)
    scores = np.empty((2, len(decks) + 1, LANES), np.int16)
    for start in range(0, trials, LANES):
        lanes = min(LANES, trials - start)
        for side in range(2):
            top = sizes[0][-1] if shared and side else 0
            deal(decks[top:], sizes[side][-1], lanes, state)
            empty_hands(hands)
            for position in range(sizes[side][-1]):
                for lane in range(LANES):
                    card = decks[top + position, lane]
                    cards[lane] = card & SPECIAL - 1 | card >> side & SPECIAL
                add_cards(hands, cards, rules[side])
                score_hands(hands, rules[side])
                for lane in range(LANES):
                    scores[side, position + 1, lane] = hands[SCORE * LANES + lane]
        for own in range(len(sizes[0])):
            for other in range(len(sizes[1])):
                wins = losses = 0
                for lane in range(lanes):
                    wins += scores[0, sizes[0][own], lane] > scores[1, sizes[1][other], lane]
                    losses += scores[0, sizes[0][own], lane] < scores[1, sizes[1][other], lane]
                counts[own, other, 0] += wins
                counts[own, other, 1] += lanes - wins - losses
                counts[own, other, 2] += losses
