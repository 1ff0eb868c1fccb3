"""The two players of a match, with `best-response` and `optimal` worked out into plans."""

from typing import Any

from tabletop_calc._exact.blackjack import response
from tabletop_calc._exact.blackjack.equilibrium import (
    Solution,
    best_response,
    joined,
    plan_part,
    solve_all,
)
from tabletop_calc._games.blackjack.game import Rules, Solving
from tabletop_calc._games.blackjack.policies import BEST_RESPONSE, OPTIMAL, Plan, Player, Policy
from tabletop_calc._runtime.progress import Progress

Match = tuple[Policy, Policy]


class Players:
    """Solves the game once, however many of the matches need it."""

    def __init__(
        self, rules: Rules, matches: list[Match], solving: Solving, threads: int, progress: Progress
    ) -> None:
        self._rules = rules
        if any(BEST_RESPONSE in match and OPTIMAL not in match for match in matches):
            response.check_size(rules)
        wanted = {
            (policy, seat)
            for match in matches
            for seat, policy in enumerate(match)
            if OPTIMAL in match and policy in (OPTIMAL, BEST_RESPONSE)
        }
        self._solved = _solve(rules, sorted(wanted), solving, threads, progress) if wanted else {}

    def of(self, match: Match) -> list[Player]:
        return [self._player(match, seat) for seat in (0, 1)]

    def _player(self, match: Match, seat: int) -> Player:
        policy, other = match[seat], match[1 - seat]
        if policy == BEST_RESPONSE and other != OPTIMAL:
            return response.respond(self._rules, other, seat).plan
        return self._solved.get((policy, seat), policy)


def _solve(
    rules: Rules,
    wanted: list[tuple[Policy, int]],
    solving: Solving,
    threads: int,
    progress: Progress,
) -> dict[tuple[Policy, int], Plan]:
    def parts_of(solution: Solution) -> list[Any]:
        return [
            plan_part(solution if policy == OPTIMAL else best_response(solution, seat), seat)
            for policy, seat in wanted
        ]

    by_plan = zip(*solve_all(rules, solving, threads, progress, parts_of), strict=True)
    return {who: joined(rules, parts) for who, parts in zip(wanted, by_plan, strict=True)}
