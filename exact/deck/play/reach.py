"""Whether exact play is within reach, judged long before the budget is spent.

It is done as fish are counted. Some hands, picked with a fixed seed, are solved. Random walks then
go through the game, and the share of their states that are solved is the share of the work done.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from random import Random

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.play.game import CutState
from tabletop_calc._exact.deck.play.solver import Solver
from tabletop_calc._games.deck.play.machine import Payoff, State
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._inputs.errors import LimitError, OutOfReachError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._runtime.progress import Progress, silent

_SMALL, _SOLVED, _WALKED, _SLOW = 40_000, 500_000, 150_000, 2_000_000  # In steps.
_HANDS, _CATCH = 200, 30
_STEPS_PER_STRIDE = 10
_MARGIN = 3

ADVICE = f"ask about fewer cards or turns, or estimate it as {mention('deck.simulate')} does"


class _PausedError(Exception):
    """The steps that were allowed for now are spent."""


class _Allowance(Budget):
    """Spends from a budget that other rows may share."""

    def __init__(self, shared: Budget) -> None:
        super().__init__()
        self.shared, self._pause_at = shared, inf

    def spend(self, steps: int) -> None:
        self.shared.spend(steps)
        self.spent += steps
        if self.spent > self._pause_at:
            raise _PausedError

    @contextmanager
    def of(self, steps: int) -> Iterator[None]:
        self._pause_at = self.spent + steps
        try:
            with suppress(_PausedError):
                yield
        finally:
            self._pause_at = inf


class CautiousSolver(Solver):
    """Raises `OutOfReachError` as soon as the work is seen to be far past the budget."""

    def __init__(self, playout: Playout, budget: Budget, progress: Progress = silent) -> None:
        self._allowance, self._progress, self._is_judged = _Allowance(budget), progress, False
        with _out_of_reach():
            super().__init__(playout, self._allowance)

    def payoff(self, state: State | None = None) -> Payoff:
        with _out_of_reach():
            if not self._is_judged:
                with self._allowance.of(_SMALL):
                    return super().payoff(state)
                self._allowance.shared.expect(self.estimated_steps(state) / _MARGIN)
                with self._allowance.of(_SLOW):
                    return super().payoff(state)
                self._progress("exact play is near its limit here, and may not finish", 0, 0)
                self._is_judged = True
            return super().payoff(state)

    def solve_without_limit(self) -> None:
        """Following best play visits states that the cuts spared, but only as many as games do."""
        self._allowance.shared.lift()
        self._is_judged = True

    def estimated_steps(self, start: State | None = None) -> float:
        random, visits, solved, hands = Random(0), 0, 0, 0
        with self._allowance.of(_SOLVED):
            for _ in range(_HANDS):
                if state := next(self._walk(start, random), None):
                    self.value(state)
                    hands += 1
        spent = self.budget.spent
        with self._allowance.of(_WALKED):
            while solved < _CATCH:
                for state in self._walk(start, random):
                    visits, solved = visits + 1, solved + (state in self.known)
        if solved or hands:
            return spent * visits / (solved + 1)
        return spent * max(visits, self._first_draws(start, random))

    def _first_draws(self, start: State | None, random: Random) -> int:
        """Where not one hand was solved, walks catch nothing, and each hand costs as much."""
        state: CutState | None = self.game.state_of(start or self.machine.start())
        drawn = set[CutState | None]()
        with self._allowance.of(_WALKED):
            while state and not self.game.is_chance(state):
                state = self.stride(state, random)
            drawn.update(self.stride(state, random) for _ in range(_HANDS) if state)
        return len(drawn)

    def _walk(self, start: State | None, random: Random) -> Iterator[CutState]:
        """The states after the opening."""
        self.budget.spend(_STEPS_PER_STRIDE)
        state: CutState | None = self.game.state_of(start or self.machine.start())
        while state and not self.game.payoff(state):
            if state[0].position.turn:
                yield state
            self.budget.spend(_STEPS_PER_STRIDE)
            state = self.stride(state, random)


@contextmanager
def _out_of_reach() -> Iterator[None]:
    try:
        yield
    except LimitError as error:
        advice = "" if ";" in error.wording else f"; {ADVICE}"
        raise OutOfReachError(error.wording + advice, error.setting) from None
