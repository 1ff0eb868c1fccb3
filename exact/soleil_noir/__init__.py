"""Soleil Noir: the chance to reach each difficulty, and of each score."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.polynomials import binomials
from tabletop_calc._exact.soleil_noir.failures import Failures
from tabletop_calc._games.soleil_noir.cards import ACE, NOTHING, Combination, combinations_between
from tabletop_calc._games.soleil_noir.draw import Deck, Draws
from tabletop_calc._games.soleil_noir.scoring import Strategy
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._runtime.progress import Progress, silent

_SMALLER = "ask for smaller hands or groups"


def chances(draws: Draws, progress: Progress = silent) -> list[Fraction]:
    """The chance of success in each cell."""
    budget = Budget(f"{_SMALLER}, or get an estimate from {mention('soleil_noir.simulate')}")
    hands = binomials(len(draws.deck.cards), max(draws.sizes))
    # Reducing a fraction is slow where its numbers are long.
    reducing = sum(8 + hands[n].bit_length() // 25 for n in draws.sizes)
    budget.spend(reducing * len(draws.strategies) * len(draws.difficulties))
    failing = _failing(draws, budget, progress)
    return [Fraction(hands[n] - failing[s, d][n], hands[n]) for s, n, d in draws.cells()]


def scores(
    deck: Deck,
    strategy: Strategy,
    sizes: Sequence[int],
    progress: Progress = silent,
    budget: Budget | None = None,
) -> list[dict[Combination, int]]:
    """For each size, the hands with each score that any has, from the lowest."""
    budget = budget or budget_for_scores()
    suited = sum(card.suit == deck.suit for card in (*deck.cards, *deck.held))
    largest = min(max(sizes) + len(deck.held), deck.largest_natural_group() + suited)
    ladder = combinations_between(Combination(1, 0), Combination(largest, ACE))
    budget.spend(4 * len(sizes) * len(ladder))
    failing = _failing(Draws(deck, (strategy,), tuple(sizes), tuple(ladder)), budget, progress)
    hands, found = binomials(len(deck.cards), max(sizes)), []
    for size in sizes:
        below = [0, *(failing[strategy, rung][size] for rung in ladder), hands[size]]
        steps = zip([NOTHING, *ladder], pairwise(below), strict=True)
        found.append({score: high - low for score, (low, high) in steps if high > low})
    return found


def budget_for_scores() -> Budget:
    estimate = f"estimate the chance of some scores with {mention('soleil_noir.simulate')}"
    return Budget(f"ask for smaller hands, or {estimate}")


def _failing(
    draws: Draws, budget: Budget, progress: Progress
) -> dict[tuple[Strategy, Combination], dict[int, int]]:
    failures = Failures(draws.deck, max(draws.sizes), budget)
    columns = [(s, d) for s in draws.strategies for d in draws.difficulties]
    budget.spend(len(columns) * max(draws.sizes) * (2 + failures.hands.width // 400))
    failing = {}
    for done, column in enumerate(columns):
        progress("Counting", done, len(columns))
        counts = failures.hands.counts(failures.under(*column))
        failing[column] = {size: counts[size] for size in draws.sizes}
    return failing
