"""A Nash equilibrium, one face-up deal at a time.

Both players learn against each other until neither can gain more than the tolerance by a best
response. The two responses bound the deal's value, whatever the learning did.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from threading import Event
from typing import NamedTuple, TypeVar

import numpy as np

from tabletop_calc._exact.blackjack.sweep import (
    BEFORE,
    DRAWING,
    HOLDING,
    RESPONDING,
    START,
    Learning,
    Visits,
    sweep,
)
from tabletop_calc._exact.blackjack.tree import ROOT, SEAT, Tree, grow, reachable_draws
from tabletop_calc._games.blackjack.game import Rules
from tabletop_calc._games.blackjack.policies import Plan
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import announcing_compiles
from tabletop_calc._runtime.progress import Progress
from tabletop_calc._runtime.threads import in_parallel

T = TypeVar("T")

MAX_HIGHEST = 16
MAX_STATES = 30_000_000
MAX_DEAL_STATES = 500_000
MAX_ROUNDS = 50_000
_MOST_THREADS = 8  # Each holds a deal's tree.


class Solution(NamedTuple):
    """`draws[node, hidden]` is the mover's chance to draw. `low` and `high` bound the value."""

    ups: tuple[int, int]
    tree: Tree
    draws: Array
    low: float
    high: float


def prepare(rules: Rules, progress: Progress) -> None:
    """Refuse a game that is too large, and compile in this thread, where Ctrl-C can stop it."""
    if rules.highest > MAX_HIGHEST:
        problem = f"{rules.highest} cards are past the limit of {MAX_HIGHEST} for solving"
        raise LimitError(problem, "highest")
    with announcing_compiles(progress):
        _tree(rules, (1, 2))
        tiny = solve_deal(Rules(5, 9), (1, 2), 1.0)
        reachable_draws(tiny.tree, tiny.draws, 0)


def solve_all(
    rules: Rules, tolerance: float, threads: int, progress: Progress, keep: Callable[[Solution], T]
) -> Iterator[T]:
    """What `keep` makes of each deal's solution. Only that is held on to."""
    prepare(rules, progress)
    deals, states = [(a, b) for a, b in permutations(rules.cards, 2)], 0
    sizes = []
    for ups in deals:
        sizes.append(len(_tree(rules, ups).facts))
        if (states := states + sizes[-1]) > MAX_STATES:
            raise _too_large(rules)
    stop, done = Event(), 0

    def work(ups: tuple[int, int]) -> T:
        return keep(solve_deal(rules, ups, tolerance, stop))

    def report() -> None:
        progress("Solving", done, states)

    solved = in_parallel(work, deals, min(threads, _MOST_THREADS), report, stop.set)
    for size, result in zip(sizes, solved, strict=True):
        done += size
        report()
        yield result


def solve_deal(
    rules: Rules, ups: tuple[int, int], tolerance: float, stop: Event | None = None
) -> Solution:
    tree = _tree(rules, ups)
    if len(tree.facts) == ROOT:
        value = _without_moves(rules, ups)
        return Solution(ups, tree, np.zeros(tree.follow.shape), value, value)
    visits, (nodes, cards) = _after_the_deal(tree), tree.follow.shape
    draws = np.zeros((nodes, cards))
    regrets, averages = np.zeros((2, nodes, 2, cards))
    next_look = 10
    for rounds in range(1, MAX_ROUNDS + 1):
        # Late rounds weigh most, and every third is thorough: both were found fastest by trial.
        learning = Learning(regrets, averages, float(rounds) ** 4, thorough=rounds % 3 == 1)
        for seat in (0, 1):
            sweep(tree, visits, ROOT, seat, draws, learning)
        if rounds == next_look or (stop and stop.is_set()):
            mean = _average(averages, tolerance)
            high, low = (_best_value(tree, visits, mean.copy(), seat) for seat in (0, 1))
            if high - low <= tolerance or (stop and stop.is_set()):
                return Solution(ups, tree, mean, min(low, high), high)
            next_look += max(10, rounds // 6)
    raise LimitError(f"not reached in {MAX_ROUNDS:,} rounds, the limit; allow more", "tolerance")


def best_response(solution: Solution, seat: int) -> Solution:
    """The solution with that seat's moves replaced by the best answer to the other's."""
    draws = solution.draws.copy()
    if len(draws) > ROOT:
        draws[solution.tree.facts[:, SEAT] == seat] = 0
        _best_value(solution.tree, _after_the_deal(solution.tree), draws, seat)
    return solution._replace(draws=draws)


def worth_of_moves(
    solution: Solution, node: int, beliefs: Array, hidden: int
) -> tuple[float, float]:
    """Holding and drawing for the mover, given the chance of each hidden card of the opponent."""
    visits, seat = Visits.of(solution.tree), int(solution.tree.facts[node, SEAT])
    visits.reach[BEFORE, HOLDING] = beliefs
    sweep(solution.tree, visits, node, seat, solution.draws.copy(), RESPONDING)
    return float(visits.worth[START, HOLDING, hidden]), float(visits.worth[START, DRAWING, hidden])


def plan_part(solution: Solution, seat: int) -> tuple[tuple[int, int], Array, Array]:
    """That seat's own and other face-up card, and the `follow` and `draws` that it needs."""
    keep = reachable_draws(solution.tree, solution.draws, seat)
    numbers = (np.cumsum(keep) * keep).astype(np.int32)
    ups = solution.ups[seat], solution.ups[1 - seat]
    return ups, numbers[solution.tree.follow[keep]], solution.draws[keep].astype(np.float32)


def joined(rules: Rules, parts: Sequence[tuple[tuple[int, int], Array, Array]]) -> Plan:
    size, cards = 1 + sum(len(follow) for _, follow, _ in parts), rules.highest + 1
    plan = Plan(
        np.zeros((cards,) * 3, np.int32),
        np.zeros((size, cards), np.int32),
        np.zeros((size, cards), np.float32),
    )
    first = 1
    for (up, other_up), follow, draws in parts:
        plan.start[:, up, other_up] = first if len(follow) else 0
        plan.follow[first : first + len(follow)] = np.where(follow, follow + first - 1, 0)
        plan.draws[first : first + len(follow)] = draws
        first += len(follow)
    return plan


def _tree(rules: Rules, ups: tuple[int, int]) -> Tree:
    tree = grow(rules, *ups, MAX_DEAL_STATES)
    if tree is None:
        raise _too_large(rules)
    return tree


def _too_large(rules: Rules) -> LimitError:
    return LimitError(
        f"{rules.highest} cards to {rules.target} are too large to solve: the limits are "
        f"{MAX_STATES:,} public states, and {MAX_DEAL_STATES:,} in one deal; lower "
        f"{mention('target')} or {mention('highest')}"
    )


def _without_moves(rules: Rules, ups: tuple[int, int]) -> float:
    hidden = list(permutations(set(rules.cards) - set(ups), 2))
    return sum(rules.payoff(ups[0] + a, ups[1] + b) for a, b in hidden) / len(hidden)


def _after_the_deal(tree: Tree) -> Visits:
    """Every pair of hidden cards is as likely."""
    visits, hidden = Visits.of(tree), tree.cards.shape[1]
    visits.reach[BEFORE, HOLDING] = 1 / (hidden * (hidden - 1))
    return visits


def _average(averages: Array, tolerance: float) -> Array:
    """The mean policy, without the traces that early rounds leave. What is not reached holds."""
    total = averages[:, HOLDING] + averages[:, DRAWING]
    mean = np.divide(averages[:, DRAWING], total, out=np.zeros_like(total), where=total > 0)
    trace = min(0.01, 10 * tolerance)
    return np.where(mean < trace, 0, np.where(mean > 1 - trace, 1, mean))


def _best_value(tree: Tree, visits: Visits, draws: Array, seat: int) -> float:
    """The first player's wins minus losses when that seat responds best."""
    sweep(tree, visits, ROOT, seat, draws, RESPONDING)
    value = float(visits.worth[BEFORE, HOLDING].sum())
    return -value if seat else value
