"""Any game, by playing it. Each step of the program runs on many games at once, in numpy."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import SeedSequence, default_rng

from tabletop_calc._games.custom import MAX_VALUES
from tabletop_calc._games.custom.blocks import (
    Call,
    Policy,
    Program,
    Routine,
    RoutineDie,
    division_in,
)
from tabletop_calc._games.custom.knowledge import Strategies
from tabletop_calc._games.custom.nodes import UNBOUNDED, Cards, Measure, Pull, Term
from tabletop_calc._games.custom.places import DIVIDES_BY_ZERO, Place
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.custom.dealer import UNDEFINED, Dealer, Highest
from tabletop_calc._montecarlo.custom.games import play
from tabletop_calc._montecarlo.custom.players import Players, Rivals
from tabletop_calc._montecarlo.custom.shoe import TagSets
from tabletop_calc._montecarlo.runner import Experiment, run_all
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.progress import Progress

_LEAST_STEPS = 200  # Batches stay small enough for the processor's cache.
_TRIAL_GAMES = 8


class Match(NamedTuple):
    """A program, and all that playing it takes besides."""

    program: Program
    policy: Policy | Strategies | None
    highest: Highest


class Counts(NamedTuple):
    """For each output the games with each value, among those where the given holds.

    `cuts` has for each `most` the rolls that it ended early (True), and the others.
    """

    outputs: list[Counter[int]]
    cuts: Counter[tuple[Place, bool]]


def counts(matches: Sequence[Match], sampling: Sampling, progress: Progress) -> list[Counts]:
    found = run_all(list(map(_experiment, matches)), sampling, progress)
    return [Counts([each.counts for each in own[:-1]], own[-1].counts) for own in found]


class _Histogram:
    def __init__(self, counts: Counter[Any]) -> None:
        self.counts = counts
        if len(counts) > MAX_VALUES:
            raise LimitError(f"an output is past the limit of {MAX_VALUES:,} different values")

    def __add__(self, other: "_Histogram") -> "_Histogram":
        self.counts.update(other.counts)
        return _Histogram(self.counts)


def _experiment(match: Match) -> Experiment:
    """A few games come first. They soon find a loop that never ends, and how large hands get."""
    routine = match.program.routine
    terms = list(_all_terms(routine))
    supplies = {supply for term in terms if isinstance(term, Cards) for supply in term.supplies}
    supplies |= {deck for term in terms if isinstance(term, Measure) for deck in term.decks}
    sets = sorted({(), *(card.tags for supply in supplies if supply.tags for card in supply.cards)})
    tag_sets = {tags: number for number, tags in enumerate(sets)}
    cards = sum(term.most for term in terms if isinstance(term, Cards) and term.most < UNBOUNDED)
    decks = {term.supply for term in terms if isinstance(term, Pull) and not term.rolled}
    wilds = [deck for term in terms if isinstance(term, Measure) for deck in term.decks]
    steps = 2 * cards + len(terms) // 4 + sum(deck.size for deck in (*decks, *wilds))
    if len(routine.blocks) > 1 or len(terms) > len(routine.terms):
        dealer = Dealer(default_rng(0), tag_sets, play, match.highest)
        play(dealer, routine, (), _TRIAL_GAMES, _players(match, dealer, _TRIAL_GAMES))
        steps += 4 * dealer.most_cells // _TRIAL_GAMES
    return Experiment(partial(_batch, match, tag_sets), max(_LEAST_STEPS, steps))


def _players(match: Match, dealer: Dealer, games: int) -> Players:
    if isinstance(match.policy, Strategies):
        return Rivals(dealer, match.policy, match.program.outcomes, games)
    return Players(dealer, match.policy or {})


def _all_terms(routine: Routine) -> Iterator[Term]:
    for term in routine.terms:
        yield term
        if isinstance(term, Call | RoutineDie):
            yield from _all_terms(term.routine)


def _batch(match: Match, tag_sets: TagSets, seed: SeedSequence, games: int) -> Array:
    dealer, routine = (
        Dealer(default_rng(seed), tag_sets, play, match.highest),
        match.program.routine,
    )
    players = _players(match, dealer, games)
    *outputs, given = map(np.asarray, play(dealer, routine, (), games, players))
    found = []
    for term, output in zip(routine.results, outputs, strict=False):
        values, times = np.unique(output[given != 0], return_counts=True)
        if routine.division and (UNDEFINED in given or UNDEFINED in values):
            place = division_in(routine.behind([term, routine.results[-1]])) or routine.division
            raise place.error(DIVIDES_BY_ZERO)
        found.append(_Histogram(Counter(dict(zip(values.tolist(), times.tolist(), strict=True)))))
    return np.array([*found, _Histogram(dealer.cuts)], object)
