"""Soleil Noir, by dealing.

Many hands grow side by side, one card at a time, and are scored after each card. A score is
`size * 16 + value`, so the best group is a maximum. The loops over the hands have no branches,
which lets the compiler score 16 or 32 of them in one instruction.
"""

from functools import partial
from typing import Annotated, NamedTuple

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.soleil_noir.cards import ACE, JOKER, Combination
from tabletop_calc._games.soleil_noir.draw import Deck, Draws
from tabletop_calc._games.soleil_noir.scoring import Strategy
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.dealing import (
    LANES,
    STREAM_CELLS,
    Decks,
    RandomState,
    deal,
    deal_few,
    random_state,
    seed_streams,
    side_by_side,
)
from tabletop_calc._montecarlo.runner import Experiment, run_compiled
from tabletop_calc._runtime.arrays import Array, Integers
from tabletop_calc._runtime.bits import local_array, signed, unsigned
from tabletop_calc._runtime.compiled import helper
from tabletop_calc._runtime.entries import wide_entry
from tabletop_calc._runtime.progress import Progress

RULES = {strategy: number for number, strategy in enumerate(Strategy)}
_DISADVANTAGE, _ADVANTAGE = RULES[Strategy.DISADVANTAGE], RULES[Strategy.ADVANTAGE]
_JOKER_BEFORE, _JOKER_AFTER = RULES[Strategy.JOKER_BEFORE], RULES[Strategy.JOKER_AFTER]

ONE_CARD = 16
SPECIAL = 16  # Added to the value of a card of the special suit.
_JOKER = JOKER.value
_NO_GROUP = 15
# The rows of the hands' state that follow the 13 groups.
_JOKERS, _SUITED, _HIGHEST, _JOINS, SCORE, STATE_ROWS = range(13, 19)
STATE_CELLS = STATE_ROWS * LANES
_TALLIES = 64
_TRIALS_IN_A_BYTE = 255 // (LANES // _TALLIES) * LANES


class Batch(NamedTuple):
    """The hands are dealt to the top of `decks`, which start as copies of `deck`.

    `counts` has a cell for each rule, size and goal, and `tallies` a row for each cell.
    """

    deck: Annotated[Array, np.uint8]
    decks: Decks
    held: int
    rules: Integers
    sizes: Integers
    goals: Integers
    trials: int
    state: RandomState
    tallies: Annotated[Array, np.uint8, 2]
    counts: Integers


def hits(draws: Draws, independent: bool, sampling: Sampling, progress: Progress) -> list[int]:
    """The successful draws in each cell."""
    deck, held = encode(draws.deck), len(draws.deck.held)
    if independent:
        cells = [([strategy], [size], [goal]) for strategy, size, goal in draws.cells()]
    else:
        cells = [(list(draws.strategies), list(draws.sizes), list(draws.difficulties))]
    experiments = [
        Experiment(partial(_batch, deck, held, *cell), held + max(cell[1])) for cell in cells
    ]
    counts = run_compiled(experiments, sampling, progress)
    return [int(count) for table in counts for count in table.flat]


def encode(deck: Deck) -> Array:
    """The held cards come first."""
    cards = (*deck.held, *deck.cards)
    return np.array([card.value + SPECIAL * (card.suit == deck.suit) for card in cards], np.uint8)


def _batch(
    deck: Array,
    held: int,
    strategies: list[Strategy],
    sizes: list[int],
    goals: list[Combination],
    seed: SeedSequence,
    trials: int,
) -> Array:
    rules = np.array([RULES[strategy] for strategy in strategies], np.int64)
    scores = np.array([goal.size * ONE_CARD + goal.value for goal in goals], np.int64)
    counts = np.zeros(len(rules) * len(sizes) * len(goals), np.int64)
    tallies = np.zeros((len(counts), _TALLIES), np.uint8)
    # Bytes make twice as many lanes to an instruction. No score reaches the cap on a goal.
    fits_a_byte = (held + sizes[-1] + 1) * ONE_CARD <= 256
    count, cap = (count_in_bytes, 255) if fits_a_byte else (count_in_words, 32_767)
    hands, scores = held + np.array(sizes, np.int64), scores.clip(max=cap)
    decks, state = side_by_side(deck), random_state(seed)
    count(Batch(deck, decks, held, rules, hands, scores, trials, state, tallies, counts))
    return counts


@wide_entry
def count_in_bytes(batch: Batch) -> None:
    """For hands of up to 15 cards."""
    hands, streams = local_array(STATE_CELLS, np.uint8), local_array(STREAM_CELLS, np.uint64)
    seed_streams(streams, batch.state)
    for start in range(0, batch.trials, LANES):
        drawn = batch.decks[batch.held : batch.sizes[-1]]
        deal_few(batch.deck[batch.held :], drawn, streams, batch.state)
        _count_hits(batch, hands, start)


@wide_entry
def count_in_words(batch: Batch) -> None:
    hands = local_array(STATE_CELLS, np.int16)
    for start in range(0, batch.trials, LANES):
        deal(batch.decks[batch.held :], batch.sizes[-1] - batch.held, LANES, batch.state)
        _count_hits(batch, hands, start)


@helper
def _count_hits(batch: Batch, hands: Array, start: int) -> None:
    """Of the deal that follows `start` trials. It serves every cell."""
    _, decks, _, rules, sizes, goals, trials, _, tallies, counts = batch
    for rule in range(len(rules)):
        empty_hands(hands)
        size = 0
        for position in range(sizes[-1]):
            add_cards(hands, decks[position], rules[rule])
            if position + 1 == sizes[size]:
                score_hands(hands, rules[rule])
                for lane in range(trials - start, LANES):  # The last deal may have too many.
                    hands[unsigned(SCORE * LANES + lane)] = 0
                for goal in range(len(goals)):
                    cell = (rule * len(sizes) + size) * len(goals) + goal
                    _tally(hands, goals[goal], tallies[unsigned(cell)])
                size += 1
    if (start + LANES) % _TRIALS_IN_A_BYTE == 0 or start + LANES >= trials:
        _sum_up(tallies, counts)


@helper
def _tally(hands: Array, goal: int, tallies: Array) -> None:
    """Summing across lanes is slow, so each of a cell's tallies counts a few lanes of its own."""
    small = hands.dtype.type
    for tally in range(_TALLIES):
        found = tallies[tally]
        for first in range(0, LANES, _TALLIES):
            found = np.uint8(
                found + (hands[unsigned(SCORE * LANES + first + tally)] >= small(goal))
            )
        tallies[tally] = found


@helper
def _sum_up(tallies: Array, counts: Array) -> None:
    for cell in range(len(tallies)):
        total = 0
        for tally in range(_TALLIES):
            total += signed(tallies[cell, tally])
            tallies[cell, tally] = 0
        counts[cell] += total


@helper
def empty_hands(hands: Array) -> None:
    for row in range(STATE_ROWS):
        for lane in range(LANES):
            hands[row * LANES + lane] = row if row <= ACE else 0


@helper
def add_cards(hands: Array, cards: Array, rule: int) -> None:
    small = hands.dtype.type
    # Special cards below this value stay out of the groups of equal values.
    apart = small(ACE if rule == _DISADVANTAGE else _JOKER if rule == _ADVANTAGE else 0)
    for lane in range(LANES):
        value, special = small(cards[lane] & 15), cards[lane] >= SPECIAL
        hands[_JOKERS * LANES + lane] += ONE_CARD * (value == _JOKER)
        hands[_SUITED * LANES + lane] += ONE_CARD * special
        highest = hands[_HIGHEST * LANES + lane]
        hands[_HIGHEST * LANES + lane] = max(highest, value if special else small(0))
        hands[_JOINS * LANES + lane] = _NO_GROUP if special & (value < apart) else value
    for group in range(ACE + 1):
        for lane in range(LANES):
            joins = hands[_JOINS * LANES + lane] == small(group)
            hands[group * LANES + lane] += ONE_CARD * joins


@helper
def score_hands(hands: Array, rule: int) -> None:
    small = hands.dtype.type
    if rule == _ADVANTAGE:
        for lane in range(LANES):
            jokers, suited = hands[_JOKERS * LANES + lane], hands[_SUITED * LANES + lane]
            lowest = hands[_HIGHEST * LANES + lane]
            highest = small(ACE) if jokers else lowest
            best = small(0)
            for group in range(ACE + 1):
                converts = (lowest <= small(group)) & (small(group) <= highest)
                best = max(best, small(hands[group * LANES + lane] + suited * converts))
            hands[SCORE * LANES + lane] = best + jokers
        return
    limited, raised = rule in (_JOKER_BEFORE, _JOKER_AFTER), rule == _JOKER_BEFORE
    for lane in range(LANES):
        jokers, suited = hands[_JOKERS * LANES + lane], hands[_SUITED * LANES + lane]
        value = small(ACE) if raised & (jokers > 0) else hands[_HIGHEST * LANES + lane]
        best = small((suited + value) * limited)
        for group in range(ACE + 1):
            best = max(best, hands[group * LANES + lane])
        hands[SCORE * LANES + lane] = best + jokers
