"""A Nash equilibrium, one face-up deal at a time.

Both players learn against each other until neither can gain more than the tolerance by a best
response. The two responses bound the deal's value, whatever the learning did.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from threading import Event
from typing import NamedTuple, TypeVar

import numpy as np

from tabletop_calc._exact.blackjack import storing
from tabletop_calc._exact.blackjack.sweep import (
    BEFORE,
    HOLDING,
    RESPONDING,
    START,
    Learning,
    Visits,
    mean_policy,
    sweep,
)
from tabletop_calc._exact.blackjack.tree import ROOT, SEAT, Tree, grow, reachable_draws
from tabletop_calc._games.blackjack.game import Rules, Solving
from tabletop_calc._games.blackjack.policies import Plan
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import announcing_compiles
from tabletop_calc._runtime.progress import Progress
from tabletop_calc._runtime.sources import sources_digest
from tabletop_calc._runtime.threads import in_parallel
from tabletop_calc._runtime.vectors import zero_rows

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
        tiny = solve_deal(Rules(5, 9), (1, 2), Solving(1.0, cache=False))
        reachable_draws(tiny.tree, tiny.draws, 0)


def solve_all(
    rules: Rules, solving: Solving, threads: int, progress: Progress, keep: Callable[[Solution], T]
) -> Iterator[T]:
    """What `keep` makes of each deal's solution. Only that is held on to."""
    prepare(rules, progress)
    deals = [(a, b) for a, b in permutations(rules.cards, 2)]
    sizes, states = [], 0
    for ups in deals:
        sizes.append(len(_tree(rules, ups).facts))
        if (states := states + sizes[-1]) > MAX_STATES:
            raise _too_large(rules)
    stop, done = Event(), 0

    def work(ups: tuple[int, int]) -> T:
        return keep(solve_deal(rules, ups, solving, stop))

    def report() -> None:
        progress("Solving", done, states)

    solved = in_parallel(work, deals, min(threads, _MOST_THREADS), report, stop.set)
    for size, result in zip(sizes, solved, strict=True):
        done += size
        report()
        yield result


def solve_deal(
    rules: Rules, ups: tuple[int, int], solving: Solving, stop: Event | None = None
) -> Solution:
    tree, key = _tree(rules, ups), repr((rules, ups, solving.tolerance, sources_digest(__name__)))
    if len(tree.facts) == ROOT:
        value = _without_moves(rules, ups)
        return Solution(ups, tree, np.zeros(tree.follow.shape), value, value)
    if solving.cache and (stored := storing.recall(key, tree.follow.shape)):
        return Solution(ups, tree, *stored)
    mean, low, high = _learnt(tree, solving.tolerance, stop)
    draws = _by_card(mean, tree)
    if solving.cache and high - low <= solving.tolerance:
        storing.keep(key, draws, low, high)
    return Solution(ups, tree, draws, low, high)


def _learnt(tree: Tree, tolerance: float, stop: Event | None) -> tuple[Array, float, float]:
    visits, nodes = _after_the_deal(tree), len(tree.facts)
    draws, mean = zero_rows(2, nodes)
    regrets, averages = zero_rows(2, nodes, 2)
    trace, next_look = min(0.01, 10 * tolerance), 10

    def best_value(seat: int) -> float:
        mean_policy(averages, trace, mean)
        return _best_value(tree, visits, mean, seat)

    for rounds in range(1, MAX_ROUNDS + 1):
        # Late rounds weigh most, and every fourth is thorough: these were found fastest by trial.
        memory = 1 - 1 / (rounds**1.5 + 1)
        learning = Learning(regrets, averages, float(rounds) ** 6, rounds % 4 == 1, memory)
        for seat in (0, 1):
            sweep(tree, visits, ROOT, seat, draws, learning)
        if rounds == next_look or (stop and stop.is_set()):
            high, low = best_value(0), best_value(1)
            if high - low <= tolerance or (stop and stop.is_set()):
                mean_policy(averages, trace, mean)
                return mean, min(low, high), high
            next_look += max(10, rounds // 6, rounds * (high - low > 8 * tolerance))
    raise LimitError(f"not reached in {MAX_ROUNDS:,} rounds, the limit; allow more", "tolerance")


def best_response(solution: Solution, seat: int) -> Solution:
    """The solution with that seat's moves replaced by the best answer to the other's."""
    draws = _in_lanes(solution.draws)
    if len(draws) > ROOT:
        draws[solution.tree.facts[:, SEAT] == seat] = 0
        _best_value(solution.tree, _after_the_deal(solution.tree), draws, seat)
    return solution._replace(draws=_by_card(draws, solution.tree))


def worth_of_moves(
    solution: Solution, node: int, beliefs: Array, hidden: int
) -> tuple[float, float]:
    """Holding and drawing for the mover, given the chance of each hidden card of the opponent."""
    visits, seat = Visits.new(), int(solution.tree.facts[node, SEAT])
    visits.reach[BEFORE, HOLDING] = _in_lanes(beliefs)
    sweep(solution.tree, visits, node, seat, _in_lanes(solution.draws), RESPONDING)
    held, drawn = visits.worth[START, :, hidden - 1]
    return float(held), float(drawn)


def _in_lanes(by_card: Array) -> Array:
    lanes = zero_rows(*by_card.shape[:-1])
    lanes[..., : by_card.shape[-1] - 1] = by_card[..., 1:]
    return lanes


def _by_card(lanes: Array, tree: Tree) -> Array:
    draws = np.zeros(tree.follow.shape)
    draws[:, 1:] = lanes[:, : tree.follow.shape[1] - 1]
    return draws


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
    visits, hidden = Visits.new(), tree.follow.shape[1] - 3
    visits.reach[BEFORE, HOLDING] = 1 / (hidden * (hidden - 1))
    return visits


def _best_value(tree: Tree, visits: Visits, draws: Array, seat: int) -> float:
    """The first player's wins minus losses when that seat responds best."""
    sweep(tree, visits, ROOT, seat, draws, RESPONDING)
    value = float(visits.worth[BEFORE, HOLDING].sum())
    return -value if seat else value
