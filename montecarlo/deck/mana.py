"""Lands on curve, by dealing games. A land is its place in the order of bottoming."""

from collections.abc import Sequence
from functools import lru_cache, partial, reduce
from itertools import combinations
from operator import or_
from typing import Annotated, NamedTuple

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.deck.costs import Cost
from tabletop_calc._games.deck.mana.curve import HAND, Casting
from tabletop_calc._games.deck.mana.lands import ALWAYS, Land, united
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.dealing import below, random_state
from tabletop_calc._montecarlo.deck.land_choices import Choices, can_pay, choices_of
from tabletop_calc._montecarlo.runner import Experiment, run_compiled
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import helper
from tabletop_calc._runtime.entries import entry
from tabletop_calc._runtime.progress import Progress

_MULLIGAN = -1
_LAST, _START, _END = range(3)


class ManaTables(NamedTuple):
    """`colours` and `tapped` are what a land is sure of, whatever the other lands.

    `to_bottom[attempt, lands]` counts lands, or is a mulligan.

    Each of the `ways` to pay has the pip of the land that is played on this turn, or 0. For the
    other pips, its rows of `needs` each ask for so many lands of some colours (Hall's theorem).
    """

    colours: Annotated[Array, np.int64]
    tapped: Annotated[Array, np.int64]
    to_bottom: Annotated[Array, np.int64, 2]
    ways: Annotated[Array, np.int64, 2]
    needs: Annotated[Array, np.int64, 2]
    draws: int
    enough: int


def hits(castings: Sequence[Casting], sampling: Sampling, progress: Progress) -> list[Array]:
    """For each: the number of games with each of the `Outcomes`."""
    experiments = [
        Experiment(
            partial(_batch, *_tables(casting), casting.deck_size), 4 * (HAND + casting.draws)
        )
        for casting in castings
    ]
    return run_compiled(experiments, sampling, progress)


@lru_cache(maxsize=64)
def _ways_and_needs(cost: Cost, turn: int) -> tuple[Array, Array]:
    ways, needs = [], list[tuple[int, int]]()
    for payment in (each for each in cost.payments() if len(each) <= turn):
        for last in [*set(payment), *([0] if len(payment) < turn else [])]:
            others, start = list(payment), len(needs)
            if last:
                others.remove(last)
            for pips in (c for n in range(len(others)) for c in combinations(set(others), n + 1)):
                needs.append((reduce(or_, pips), sum(map(others.count, pips))))
            ways.append((last, start, len(needs)))
    return np.array(ways, np.int64).reshape(-1, 3), np.array(needs, np.int64).reshape(-1, 2)


def _tables(casting: Casting) -> tuple[ManaTables, Choices]:
    in_order = casting.in_bottom_order()
    lands = [_sure(land) if land.sides else land for land in in_order]
    to_bottom = [
        [attempt.lands_to_bottom(n) if attempt.keeps(n) else _MULLIGAN for n in range(HAND + 1)]
        for attempt in casting.attempts
    ]
    tables = ManaTables(
        np.array([land.colours for land in lands], np.int64),
        np.array([land.tapped for land in lands], np.int64),
        np.array(to_bottom, np.int64),
        *_ways_and_needs(casting.cost, min(casting.turn, casting.cost.value + 1)),
        casting.draws,
        casting.cost.fewest_lands,
    )
    return tables, choices_of(in_order if lands != in_order else [], casting.cost, casting.turn)


def _sure(land: Land) -> Land:
    """As a plain land that is never better."""
    sides = [side for side in land.sides if not side.gives_up]
    free = [(source, side.untapped != ALWAYS) for side in sides for source in side.sources]
    at_once, later = (
        united([unit for s, is_late in free if s.is_free and is_late == late for unit in s.mana])
        for late in (False, True)
    )
    return Land(land.name, at_once or later, not at_once, land.basis)


def _batch(
    tables: ManaTables, choices: Choices, size: int, seed: SeedSequence, trials: int
) -> Array:
    counts, held = np.zeros(3, np.int64), np.zeros(HAND + tables.draws, np.int64)
    deck = np.arange(size, dtype=np.int64)
    count_games_on_curve(tables, choices, deck, held, trials, random_state(seed), counts)
    return counts


@entry
def count_games_on_curve(
    tables: ManaTables,
    choices: Choices,
    deck: Annotated[Array, np.int64],
    held: Annotated[Array, np.int64],
    trials: int,
    state: Annotated[Array, np.uint64],
    counts: Annotated[Array, np.int64],
) -> None:
    for _ in range(trials):
        lands = earlier = _open(tables, deck, held, state)
        for place in range(HAND, HAND + tables.draws):
            earlier, held[lands] = lands, _draw(deck, place, state)
            lands += held[lands] < len(tables.colours)
        is_paid = _pays(tables, held, earlier, lands) or (
            len(choices.rows) > 0 and can_pay(choices, held, earlier, lands)
        )
        counts[0] += is_paid
        counts[1] += lands >= tables.enough
        counts[2] += is_paid and lands >= tables.enough


@helper
def _draw(deck: Array, place: int, state: Array) -> int:
    other = place + below(len(deck) - place, state)
    deck[place], deck[other] = deck[other], deck[place]
    return int(deck[place])


@helper
def _open(tables: ManaTables, deck: Array, held: Array, state: Array) -> int:
    """Put the lands of the kept hand at the start of `held`, and return their number."""
    attempt, lands, to_bottom = 0, 0, _MULLIGAN
    while to_bottom == _MULLIGAN:
        lands = 0
        for place in range(HAND):
            held[lands] = _draw(deck, place, state)
            lands += held[lands] < len(tables.colours)
        to_bottom = tables.to_bottom[attempt, lands]
        attempt += 1
    for _ in range(to_bottom):
        worst = 0
        for at in range(lands):
            worst = at if held[at] < held[worst] else worst
        lands -= 1
        held[worst] = held[lands]
    return lands


@helper
def _pays(tables: ManaTables, held: Array, earlier: int, lands: int) -> bool:
    """The first `earlier` of the lands were in hand before this turn's draw."""
    for way in range(len(tables.ways)):
        pip = tables.ways[way, _LAST]
        if not pip and _meets(tables, way, held, earlier, lands):
            return True
        for last in range(lands):
            is_ready = tables.colours[held[last]] & pip and not tables.tapped[held[last]]
            if is_ready and _meets(tables, way, held, earlier, last):
                return True
    return False


@helper
def _meets(tables: ManaTables, way: int, held: Array, lands: int, but: int) -> bool:
    for need in range(tables.ways[way, _START], tables.ways[way, _END]):
        found = 0
        for at in range(lands):
            found += at != but and tables.colours[held[at]] & tables.needs[need, 0] != 0
        if found < tables.needs[need, 1]:
            return False
    return True
