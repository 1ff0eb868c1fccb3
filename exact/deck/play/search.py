"""Expectimax: chance averages, and the player takes the best move. This is the plain search."""

from collections.abc import Callable
from math import gcd, lcm

from tabletop_calc._exact.budget import Budget
from tabletop_calc._games.deck.play.machine import CHANCES, Machine, Payoff, State
from tabletop_calc._games.deck.play.steps import Op
from tabletop_calc._runtime.recursion import Deep, unwind

Rule = Callable[[State, list[int]], int]
"""Picks one of the legal moves."""

_STEPS_PER_STATE, _STEPS_PER_BRANCH = 6, 6


class Search:
    """With a `rule`, that is rated in the place of best play."""

    def __init__(self, machine: Machine, budget: Budget, rule: Rule | None = None) -> None:
        self.machine = machine
        self.budget = budget
        self._rule = rule
        self._known: dict[State, Payoff] = {}

    def value(self, state: State) -> Payoff:
        state, found = self._look_up(state)
        return found or unwind(self._solve(state))

    def best_move(self, state: State) -> int:
        """Of moves that are as good, the first; so nothing is played without need."""
        best, *others = self._moves(state)
        value = self.value(self.machine.after(state, best))
        for move in others:
            if self._is_perfect(value):
                break
            other = self.value(self.machine.after(state, move))
            if self.is_better(other, value):
                best, value = move, other
        return best

    def is_better(self, one: Payoff, other: Payoff) -> bool:
        """Play serves what is given first, and then the goal."""
        lead = one.given * other.cases - other.given * one.cases
        if lead:
            return lead > 0
        lead = one.hits * other.cases - other.hits * one.cases
        return lead < 0 if self.machine.playout.avoid else lead > 0

    def _look_up(self, state: State) -> tuple[State, Payoff | None]:
        """The state that stands for this one, and its value if that takes no search."""
        if state.step.op is Op.END:
            return state, self.machine.payoff(state)
        return state, self._known.get(state)

    def _moves(self, state: State) -> list[int]:
        moves = self.machine.moves(state)
        return [self._rule(state, moves)] if self._rule else moves

    def _outcomes(self, state: State) -> list[tuple[int, State]]:
        return self.machine.outcomes(state)

    def _solve(self, state: State) -> Deep[Payoff]:
        self.budget.spend(_STEPS_PER_STATE)
        is_chance = state.step.op in CHANCES
        value = yield from (self._average(state) if is_chance else self._best(state))
        self._known[state] = value
        return value

    def _average(self, state: State) -> Deep[Payoff]:
        outcomes = self._outcomes(state)
        self.budget.spend(_STEPS_PER_BRANCH * len(outcomes))
        values = []
        for weight, after in outcomes:
            after, value = self._look_up(after)
            values.append((weight, value or (yield self._solve(after))))
        return mean_of(values)

    def _best(self, state: State) -> Deep[Payoff]:
        best = Payoff(-1, 0, 1)
        for move in self._moves(state):
            self.budget.spend(_STEPS_PER_BRANCH)
            after, known = self._look_up(self.machine.after(state, move))
            value: Payoff = known or (yield self._solve(after))
            if self.is_better(value, best):
                best = value
                if self._is_perfect(best):
                    break
        return best

    def _is_perfect(self, value: Payoff) -> bool:
        return value.given == value.cases and value.hits == (
            0 if self.machine.playout.avoid else value.cases
        )


def mean_of(values: list[tuple[int, Payoff]]) -> Payoff:
    """By their weights, and in lowest terms."""
    common = lcm(*{value.cases for _, value in values})
    given = hits = total = 0
    for weight, value in values:
        share = weight * (common // value.cases)
        given, hits, total = given + share * value.given, hits + share * value.hits, total + weight
    divisor = gcd(given, hits, total * common)
    return Payoff(given // divisor, hits // divisor, total * common // divisor)
