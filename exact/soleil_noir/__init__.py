"""Soleil Noir: the chance to reach each difficulty, and of each score."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import comb

from tabletop_calc._exact.polynomials import binomials
from tabletop_calc._exact.soleil_noir.failures import Failures
from tabletop_calc._games.soleil_noir.cards import (
    ACE,
    NOTHING,
    Combination,
    combinations_between,
)
from tabletop_calc._games.soleil_noir.draw import Deck, Draws
from tabletop_calc._games.soleil_noir.scoring import Strategy
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._runtime.progress import Progress, silent

_MAX_EFFORT = 3e13


def chances(draws: Draws, progress: Progress = silent) -> list[Fraction]:
    """The chance of success in each cell."""
    failing, hands = _failing(draws, progress), binomials(len(draws.deck.cards), max(draws.sizes))
    return [Fraction(hands[n] - failing[s, d][n], hands[n]) for s, n, d in draws.cells()]


def scores(
    deck: Deck, strategy: Strategy, sizes: Sequence[int], progress: Progress = silent
) -> list[dict[Combination, int]]:
    """For each size, the hands with each score that any has, from the lowest."""
    suited = sum(card.suit == deck.suit for card in (*deck.cards, *deck.held))
    largest = min(max(sizes) + len(deck.held), deck.largest_natural_group() + suited)
    ladder = combinations_between(Combination(1, 0), Combination(largest, ACE))
    failing = _failing(Draws(deck, (strategy,), tuple(sizes), tuple(ladder)), progress)
    found = []
    for size in sizes:
        below = [
            0,
            *(failing[strategy, rung][size] for rung in ladder),
            comb(len(deck.cards), size),
        ]
        steps = zip([NOTHING, *ladder], pairwise(below), strict=True)
        found.append({score: high - low for score, (low, high) in steps if high > low})
    return found


def _failing(draws: Draws, progress: Progress) -> dict[tuple[Strategy, Combination], list[int]]:
    failures = Failures(draws.deck, max(draws.sizes))
    columns = [(s, d) for s in draws.strategies for d in draws.difficulties]
    if sum(failures.effort(*column) for column in columns) > _MAX_EFFORT:
        raise LimitError(
            "groups this large, with so many cards and jokers, are past the limit of about two "
            f"minutes of counting; ask for less at once, or use {mention('soleil_noir.simulate')}",
            "difficulties",
        )
    failing = {}
    for done, column in enumerate(columns):
        progress("Counting", done, len(columns))
        failing[column] = failures.hands.counts(failures.under(*column))
    return failing
