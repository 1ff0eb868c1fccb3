"""What to do with one opening hand, with best play."""

from fractions import Fraction
from typing import NamedTuple

from tabletop_calc._exact.deck.play.solver import Solver
from tabletop_calc._exact.expectimax import is_better
from tabletop_calc._games.deck.play import pile as piles
from tabletop_calc._games.deck.play.machine import Payoff, State
from tabletop_calc._games.deck.play.openings import Opening
from tabletop_calc._games.deck.play.referee import STOP


class Course(NamedTuple):
    """An opening and its worth, with the chance that each kind is the first to be played."""

    opening: Opening
    value: Payoff
    first_plays: dict[int, Fraction]


def best_of(solver: Solver, openings: list[Opening]) -> Course:
    """Of those that are as good, the first."""
    states = [State(each.position, piles.pile_of(each.deck)) for each in openings]
    best, values = 0, [solver.payoff(state) for state in states]
    for number, value in enumerate(values):
        best = number if is_better(value, values[best]) else best
    is_kept = openings[best].move == "keep"
    first_plays = _first_plays(solver, solver.machine.settled(states[best])) if is_kept else {}
    return Course(openings[best], values[best], first_plays)


def _first_plays(solver: Solver, start: State) -> dict[int, Fraction]:
    machine, chances = solver.machine, dict[int, Fraction]()
    pending = [(Fraction(1), start)] if machine.playout.uses else []
    while pending:
        chance, state = pending.pop()
        turn, step = state.position.turn, state.position.step
        if turn <= 1 and machine.is_chance(state):
            outcomes = machine.outcomes(state)
            total = sum(weight for weight, _ in outcomes)
            pending += [(chance * weight / total, after) for weight, after in outcomes]
        elif (
            turn == 1
            and step is machine.playout.turn.play
            and (move := solver.best_move(state)) != STOP
        ):
            kind = machine.playout.uses[move].kind
            chances[kind] = chances.get(kind, Fraction(0)) + chance
    return chances
