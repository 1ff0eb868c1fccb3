"""What to do with one opening hand."""

from fractions import Fraction
from typing import NamedTuple

from tabletop_calc._exact.deck.play.solver import Solver
from tabletop_calc._games.deck.play import pile as piles
from tabletop_calc._games.deck.play.bags import Bag
from tabletop_calc._games.deck.play.machine import AGAIN, CHANCES, STOP, Payoff, State
from tabletop_calc._games.deck.play.steps import Op


class Course(NamedTuple):
    """A move, its worth, and the cards that it puts on the bottom or swaps.

    `first_plays` gives the chance that each kind is the first to be played, on the first turn.
    """

    move: str
    value: Payoff
    given_up: list[int]
    first_plays: dict[int, Fraction]


def courses(solver: Solver, hand: Bag, taken: int) -> list[Course]:
    """Keeping, and the mulligan where there is one; each with best play afterwards."""
    machine = solver.machine
    start, deal = machine.start(), machine.playout.deals[taken]
    drawn = State(deal.next, piles.drawn(start.pile, hand), start.hand + hand)
    if deal.op is Op.DEAL and not machine.is_kept(hand):
        return [Course("mulligan", solver.value(start), [], {})]
    step = drawn.step
    swap = step.next if step.op is Op.MULLIGAN else step
    if swap.op is Op.LIFT and swap.stop:
        return _with_swaps(solver, drawn._replace(step=swap))
    if step.op is not Op.MULLIGAN:
        return [_followed(solver, "keep", drawn, [])]
    kept = _followed(solver, "keep", drawn._replace(step=step.stop or step), [])
    return [kept, Course("mulligan", solver.value(machine.after(drawn, AGAIN)), [], {})]


def playing_on(solver: Solver) -> Course:
    """In mid-game, where there is no mulligan."""
    return _followed(solver, "keep", solver.machine.start(), [])


def _with_swaps(solver: Solver, state: State) -> list[Course]:
    machine = solver.machine
    kept = _followed(solver, "keep", machine.after(state, STOP), [])
    first, *others = (move for move in machine.moves(state) if move != STOP)
    for kind in others:
        values = (solver.value(machine.after(state, move)) for move in (kind, first))
        first = kind if solver.is_better(*values) else first
    swapped = _followed(solver, "mulligan", machine.moved(state, first), [first])
    return [kept, swapped._replace(first_plays={})]


def _followed(solver: Solver, move: str, state: State, given_up: list[int]) -> Course:
    machine = solver.machine
    while state.step.op is Op.LIFT:
        kind = solver.best_move(state)
        given_up = given_up if kind == STOP else [*given_up, kind]
        state = machine.moved(state, kind)
    state = machine.settled(state)
    return Course(move, solver.value(state), given_up, _first_plays(solver, state))


def _first_plays(solver: Solver, start: State) -> dict[int, Fraction]:
    chances: dict[int, Fraction] = {}
    pending = [(Fraction(1), start)] if solver.machine.playout.playable else []
    while pending:
        chance, state = pending.pop()
        if state.turn <= 1 and state.step.op in CHANCES:
            outcomes = solver.machine.outcomes(state)
            total = sum(weight for weight, _ in outcomes)
            pending += [(chance * weight / total, after) for weight, after in outcomes]
        elif state.turn == 1 and state.step.op is Op.PLAY:
            kind = solver.best_move(state)
            chances[kind] = chances.get(kind, Fraction(0)) + chance
    chances.pop(STOP, None)
    return chances
