"""Plays many games at once. Those that stand at the same block go through it together."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from tabletop_calc._games.custom import MAX_CARDS, MAX_NUMBER, MAX_PASSES
from tabletop_calc._games.custom.blocks import Block, Routine
from tabletop_calc._games.custom.nodes import FIRST_OUTCOME, Leaf, Pull, Quantity, Term, terms_in
from tabletop_calc._games.custom.places import STILL_GOING, TOO_LARGE, TOO_MANY_CARDS, Place
from tabletop_calc._montecarlo.custom.dealer import UNDEFINED, Dealer, Values, of_trials
from tabletop_calc._montecarlo.custom.hands import Hands, packed, side_by_side
from tabletop_calc._montecarlo.custom.players import Players
from tabletop_calc._montecarlo.custom.trials import Trials
from tabletop_calc._runtime.arrays import Array

_RECENT = 1_000


class _Party(NamedTuple):
    """Some of the games, by number, and the values of the leaves that they will need."""

    games: Array
    known: dict[Term, Values]


def play(
    dealer: Dealer,
    routine: Routine,
    arguments: Sequence[Values],
    games: int,
    players: Players | None = None,
) -> list[Values]:
    """The routine's results in each game."""
    needed, waiting = _needed(routine), defaultdict[int, list[_Party]](list)
    given = dict(zip(routine.parameters, arguments, strict=True))
    waiting[routine.first].append(_Party(np.arange(games), given))
    rounds, last_seen = 0, dict[Block, int]()
    while waiting.keys() - {routine.last}:
        rounds += 1
        for number, block in routine.blocks.items():
            if number == routine.last or number not in waiting:
                continue
            party = _together(waiting.pop(number))
            trials = _enter(dealer, routine, block, party, players)
            for each in block.exits:
                if len(taking := trials.where(each.tests).nonzero()[0]):
                    known: dict[Term, Values] = {
                        leaf: _carried(
                            trials, leaf, each.values, taking, len(party.games), block.place
                        )
                        for leaf in needed[each.target]
                    }
                    waiting[each.target].append(_Party(party.games[taking], known))
            if block.loop:
                last_seen[block] = rounds
        if rounds > MAX_PASSES:
            raise _still_going([block for block, at in last_seen.items() if at > rounds - _RECENT])
    party, last = _together(waiting[routine.last]), routine.blocks[routine.last]
    trials, in_order = _enter(dealer, routine, last, party, players), np.empty(games, np.intp)
    in_order[party.games] = np.arange(games)
    results = [_within_limits(term, trials.values(term), last.place) for term in routine.results]
    return [of_trials(each, in_order) for each in results] if rounds else results


def _still_going(loops: Sequence[Block]) -> Exception:
    loop = min(loops, key=lambda block: (block.loop != "while", block.number))
    if loop.loop == "while":
        return loop.place.error(STILL_GOING)
    return loop.place.limit(f"this loop is past the limit of {MAX_PASSES:,} passes in one game")


def _enter(
    dealer: Dealer, routine: Routine, block: Block, party: _Party, players: Players | None
) -> Trials:
    """Makes the block's choice and its checks."""
    trials = Trials(dealer, party.known, len(party.games), routine.division)
    if block.choice:
        assert players
        trials.learn(block.choice.variable, players.moves(block, trials, party.games))
    if block.event and players:
        players.watch(block.event, trials, party.games)
    for check in block.checks:
        tests = list(check.tests)
        if check.about and check.about not in _terms_behind_results(routine):
            continue
        if (
            check.about
            and block.number == routine.last
            and isinstance(given := routine.results[-1], Quantity)
        ):
            tests.insert(0, given)
        if trials.where(tests).any():
            raise check.place.error(check.problem)
    return trials


def _carried(
    trials: Trials, leaf: Leaf, values: Mapping[Term, Term], taking: Array, games: int, place: Place
) -> Values:
    found = trials.values(values.get(leaf, leaf))
    found = found if len(taking) == games else of_trials(found, taking)
    return _within_limits(leaf, found, place) if leaf in values else found


def _within_limits(term: Term, values: Values, place: Place) -> Values:
    if isinstance(values, Hands):
        if len((values := packed(values)).held) > MAX_CARDS:
            raise place.limit(TOO_MANY_CARDS)
    elif isinstance(term, Quantity) and term.bounds.largest > MAX_NUMBER:
        large = values[abs(values) > MAX_NUMBER]
        if len(large) and ((large < FIRST_OUTCOME) & (large != UNDEFINED)).any():
            raise place.limit(TOO_LARGE)
    return values


def _together(parties: Sequence[_Party]) -> _Party:
    if len(parties) == 1:
        return parties[0]

    def of_all(values: list[Any]) -> Values:
        return side_by_side(values) if isinstance(values[0], Hands) else np.concatenate(values)

    known = {leaf: of_all([each.known[leaf] for each in parties]) for leaf in parties[0].known}
    return _Party(np.concatenate([each.games for each in parties]), known)


@lru_cache(maxsize=64)
def _terms_behind_results(routine: Routine) -> set[Term]:
    return set(routine.behind(routine.results))


@lru_cache(maxsize=64)
def _needed(routine: Routine) -> dict[int, list[Leaf]]:
    """For each block, the leaves that a game must bring to it."""
    needed: dict[int, dict[Leaf, None]] = {number: {} for number in routine.blocks}
    while True:
        before = sum(map(len, needed.values()))
        for number, block in reversed(list(routine.blocks.items())):
            later = (e.values.get(leaf, leaf) for e in block.exits for leaf in needed[e.target])
            roots = [*block.tested(), *later, *(routine.results if number == routine.last else ())]

            def is_brought(term: Term, block: Block = block) -> bool:
                is_chosen = block.choice and term is block.choice.variable
                is_dealt = isinstance(term, Pull) and term.home == block.number
                return isinstance(term, Leaf) and not (is_chosen or is_dealt)

            brought = filter(is_brought, terms_in(roots, is_brought))
            needed[number] |= {leaf: None for leaf in brought if isinstance(leaf, Leaf)}
        if sum(map(len, needed.values())) == before:
            return {number: list(leaves) for number, leaves in needed.items()}
