"""Expectimax, for any game without cycles or secrets: chance averages, the player takes the best
move, and an opponent the worst."""

from collections.abc import Hashable, Iterable, Sequence
from math import gcd, lcm
from operator import mul
from typing import Generic, Protocol, TypeVar

from tabletop_calc._exact.budget import Budget
from tabletop_calc._runtime.recursion import Deep, unwind

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move")

Value = tuple[int, ...]
"""Numerators over the last number. The first counts most, and each later one breaks ties."""


def steps_for(branches: int) -> int:
    """What one state costs."""
    return 6 + 4 * branches


class Game(Protocol[State, Move]):
    @property
    def best_payoff(self) -> Value | None:
        """One that cannot be bettered, if any is known."""

    @property
    def worst_payoff(self) -> Value | None: ...

    def payoff(self, state: State) -> Value | None:
        """None unless the game is over."""

    def is_chance(self, state: State) -> bool: ...

    def is_opponents(self, state: State) -> bool: ...

    def outcomes(self, state: State) -> Sequence[tuple[int, State]]:
        """Each next state, with its weight."""

    def moves(self, state: State) -> Sequence[Move]: ...

    def after(self, state: State, move: Move) -> State: ...


class Search(Generic[State, Move]):
    def __init__(self, game: Game[State, Move], budget: Budget) -> None:
        self.game = game
        self.budget = budget
        self.known: dict[State, Value] = {}

    def value(self, state: State) -> Value:
        return self.game.payoff(state) or self.known.get(state) or unwind(self._solve(state))

    def _solve(self, state: State, enough: Value | None = None) -> Deep[Value]:
        """Where the opponent can hold the value to `enough`, it may be lower than is returned."""
        if self.game.is_opponents(state):
            return (yield from self._worst(state, enough))
        is_chance = self.game.is_chance(state)
        value = yield from (self._average(state) if is_chance else self._best(state))
        self.known[state] = value
        return value

    def _average(self, state: State) -> Deep[Value]:
        outcomes, payoff, known = self.game.outcomes(state), self.game.payoff, self.known
        self.budget.spend(steps_for(len(outcomes)))
        weights: dict[Value, int] = {}
        for weight, after in outcomes:
            value = payoff(after) or known.get(after) or (yield self._solve(after))
            weights[value] = weights.get(value, 0) + weight
        return mean_of(weights.items())

    def _best(self, state: State) -> Deep[Value]:
        game, best, tried = self.game, None, 0
        for move in game.moves(state):
            after, tried = game.after(state, move), tried + 1
            known = game.payoff(after) or self.known.get(after)
            value: Value = known or (yield self._solve(after, best))
            if best is None or is_better(value, best):
                best = value
                if best == game.best_payoff:
                    break
        self.budget.spend(steps_for(tried))
        if best is None:
            raise ValueError("a game that is not over has no move")
        return best

    def _worst(self, state: State, enough: Value | None) -> Deep[Value]:
        """The last moves are tried first: to act leaves a smaller game than to wait."""
        game, worst = self.game, None
        moves = game.moves(state)
        self.budget.spend(steps_for(len(moves)))
        for move in reversed(moves):
            if worst and enough and not is_better(worst, enough):
                return worst
            after = game.after(state, move)
            value: Value = game.payoff(after) or self.known.get(after) or (yield self._solve(after))
            worst = value if worst is None or is_better(worst, value) else worst
            if worst == game.worst_payoff:
                break
        if worst is None:
            raise ValueError("a game that is not over has no move")
        self.known[state] = worst
        return worst


def is_better(one: Value, other: Value) -> bool:
    for mine, theirs in zip(one, other, strict=True):
        if lead := mine * other[-1] - theirs * one[-1]:
            return lead > 0
    return False


def mean_of(weighted: Iterable[tuple[Value, int]]) -> Value:
    """In lowest terms."""
    values, weights = zip(*weighted, strict=True)
    common = lcm(*[value[-1] for value in values])
    shares = [weight * (common // value[-1]) for value, weight in zip(values, weights, strict=True)]
    sums = [sum(map(mul, shares, column)) for column in zip(*values, strict=True)]
    divisor = gcd(*sums)
    return tuple([each // divisor for each in sums])
