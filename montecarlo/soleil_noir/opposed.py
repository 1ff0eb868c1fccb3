"""Opposed draws, by dealing both hands. A card is its value, and a bit for each special suit."""

from typing import Annotated

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.soleil_noir.cards import Card
from tabletop_calc._games.soleil_noir.draw import Contest
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.dealing import (
    LANES,
    Decks,
    RandomState,
    deal,
    random_state,
    side_by_side,
)
from tabletop_calc._montecarlo.runner import Experiment, run_compiled
from tabletop_calc._montecarlo.soleil_noir import (
    RULES,
    SCORE,
    SPECIAL,
    STATE_CELLS,
    add_cards,
    empty_hands,
    score_hands,
)
from tabletop_calc._runtime.arrays import Array, Integers, Integers3
from tabletop_calc._runtime.bits import local_array
from tabletop_calc._runtime.entries import entry
from tabletop_calc._runtime.progress import Progress


def hits(contest: Contest, sampling: Sampling, progress: Progress) -> list[int]:
    """The first player's wins, ties and losses, for each pair of hand sizes."""
    first, second = contest.first, contest.second
    held, own = len(first.held), contest.deck_of(first).cards
    decks = [
        np.array([_encoded(card, contest) for card in cards], np.uint8)
        for cards in ((*first.held, *own), contest.cards)
    ]
    rules = np.array([RULES[first.strategy], RULES[second.strategy]], np.int64)
    sizes = held + np.array(first.sizes, np.int64), np.array(second.sizes, np.int64)

    def batch(seed: SeedSequence, trials: int) -> Array:
        counts = np.zeros((len(first.sizes), len(second.sizes), 3), np.int64)
        scores = np.empty((2, max(sizes[0][-1], sizes[1][-1]) + 1, LANES), np.int16)
        own = side_by_side(decks[0])
        other = own[sizes[0][-1] :] if contest.shared else side_by_side(decks[1])
        count_outcomes(own, other, held, rules, *sizes, trials, random_state(seed), scores, counts)
        return counts

    steps = held + first.sizes[-1] + second.sizes[-1] + len(first.sizes) * len(second.sizes) // 8
    (counts,) = run_compiled([Experiment(batch, steps)], sampling, progress)
    return [int(count) for count in counts.flat]


def _encoded(card: Card, contest: Contest) -> int:
    suits = (card.suit == contest.first.suit) + 2 * (card.suit == contest.second.suit)
    return card.value + SPECIAL * suits


@entry
def count_outcomes(
    own_decks: Decks,
    other_decks: Decks,
    held: int,
    rules: Integers,
    own_sizes: Integers,
    other_sizes: Integers,
    trials: int,
    state: RandomState,
    scores: Annotated[Array, np.int16, 3],
    counts: Integers3,
) -> None:
    hands, cards = local_array(STATE_CELLS, np.int16), local_array(LANES, np.uint8)
    decks, sizes = (own_decks, other_decks), (own_sizes, other_sizes)
    for start in range(0, trials, LANES):
        lanes = min(LANES, trials - start)
        for side in range(2):
            top = 0 if side else held
            deal(decks[side][top:], sizes[side][-1] - top, lanes, state)
            empty_hands(hands)
            for position in range(sizes[side][-1]):
                for lane in range(LANES):
                    card = decks[side][position, lane]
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
