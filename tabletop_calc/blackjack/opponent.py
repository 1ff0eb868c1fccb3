"""A policy to play against, one position at a time."""

from typing import TYPE_CHECKING

from tabletop_calc._games.blackjack.game import Position
from tabletop_calc._games.blackjack.policies import BEST_RESPONSE, OPTIMAL, draws, read_policy
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.blackjack.settings import GameSettings

if TYPE_CHECKING:
    from tabletop_calc._exact.blackjack.advice import Advice
    from tabletop_calc._exact.blackjack.equilibrium import Solution


class Opponent:
    """For `optimal`, only the deal at hand is solved."""

    def __init__(self, name: str, game: GameSettings, progress: Progress) -> None:
        self.policy = read_policy(name, "opponent")
        self.rules = game.rules
        self.solving = game.solving
        self._progress = progress
        self._solution: Solution | None = None
        if self.policy == BEST_RESPONSE:
            problem = "best-response needs a policy to answer, and you have none; try optimal"
            raise InputError(problem, "opponent")

    def check_size(self, with_advice: bool) -> None:
        if self.policy == OPTIMAL:
            from tabletop_calc._exact.blackjack.equilibrium import prepare

            prepare(self.rules, self._progress)
        elif with_advice:
            from tabletop_calc._exact.blackjack.response import check_size

            check_size(self.rules)

    def chance_of_drawing(self, position: Position) -> float:
        if self.policy != OPTIMAL:
            return float(draws(self.policy, position.view(self.rules), self.rules))
        solution = self._solved(position)
        return float(solution.draws[solution.tree.node_after(position.moves), position.hidden])

    def advice(self, position: Position) -> "Advice":
        """For the player who faces this opponent."""
        from tabletop_calc._exact.blackjack.advice import against_optimal, against_simple

        if self.policy == OPTIMAL:
            return against_optimal(self.rules, position, self._solved(position))
        return against_simple(self.rules, self.policy, position)

    def _solved(self, position: Position) -> "Solution":
        from tabletop_calc._exact.blackjack.equilibrium import solve_deal

        ups = (
            (position.other_up, position.up) if position.seat else (position.up, position.other_up)
        )
        if self._solution is None or self._solution.ups != ups:
            self._solution = solve_deal(self.rules, ups, self.solving)
        return self._solution
