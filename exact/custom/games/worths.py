"""What each state is worth with best play: backwards from the end, and in cycles by Howard's
policy iteration. Against an opponent, that finds the opponent's best answer to each policy in turn,
as Hoffman and Karp do."""

from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from itertools import repeat
from math import gcd, lcm
from operator import add, mul
from typing import Any

from tabletop_calc._exact.custom.games.cycles import (
    OUT,
    REWARD,
    Equation,
    eliminate,
    is_cycle,
    weight_of,
)
from tabletop_calc._exact.custom.games.graph import Graph

Worth = Fraction | float
Edge = tuple[int, int, int]
"""Its target, its gain and its weight."""

_ROUNDING = 1e-12


class Worths:
    """A node is worth its reward, and `scale` times each gain after it: as much as can be, or
    at the `opposed` nodes as little.

    They are fractions if `is_exact`, and else floats. Without cycles, exact ones are whole parts
    of one `whole`, which is many times as fast.
    """

    def __init__(
        self,
        graph: Graph,
        components: Sequence[Sequence[int]],
        rewards: Mapping[int, Worth],
        scale: int,
        is_exact: bool,
        opposed: Collection[int] = (),
    ) -> None:
        self._opposed = opposed
        self._graph, self._rewards, self._scale, self._is_exact = graph, rewards, scale, is_exact
        ledger = graph.game.workshop.ledger
        self._spend: Callable[[int], None] = ledger.spend
        self.of: list[Any] = [0] * len(graph)
        self.whole = 1
        if is_exact and not any(map(is_cycle, components, repeat(graph))):
            self._in_whole_numbers([node for (node,) in components])
            return
        for component in components:
            if is_cycle(component, graph):
                ledger.turn_to(graph.block(component[-1]).place)
                self._settle(component)
                continue
            (node,) = component
            self._spend(4 + len(graph.edges[node][0]) * (3 if is_exact else 1))
            best = self.best(node, self.options(node)) if node in graph.moves else self._mean(node)
            self.of[node] = best + rewards[node] if node in rewards else best

    def options(self, node: int) -> list[Any]:
        """What each edge leads to, with its gain."""
        (targets, gains, _), scale = self._graph.edges[node], self._scale * self.whole
        found = map(self.of.__getitem__, targets)
        return list(map(add, found, map(mul, gains, repeat(scale))) if any(gains) else found)

    def best(self, node: int, options: Sequence[Any]) -> Any:
        return min(options) if node in self._opposed else max(options)

    def _in_whole_numbers(self, nodes: Sequence[int]) -> None:
        """A factor that is lacking again is added twice as often, so the whole seldom grows."""
        of, edges, moves, times = self.of, self._graph.edges, self._graph.moves, dict[int, int]()
        self.whole = lcm(*(reward.as_integer_ratio()[1] for reward in self._rewards.values()))
        for node, reward in self._rewards.items():
            of[node] = int(reward * self.whole)
        self._spend(2 * len(nodes) + sum([len(each[0]) for each in edges]) // 8)
        for node in nodes:
            if node in moves:
                of[node] = self.best(node, self.options(node))
            elif ways := edges[node][2]:
                total, weight = sum(map(mul, self.options(node), ways)), sum(ways)
                of[node], rest = divmod(total, weight)
                if rest:
                    factor = weight // gcd(rest, weight)
                    times[factor] = 2 * times.get(factor, 0) + 1
                    self.whole *= (factor := factor ** times[factor])
                    self._spend(len(of) * (100 + self.whole.bit_length()) // 5_000)
                    of[:] = map(mul, of, repeat(factor))
                    of[node] = total * factor // weight

    def _mean(self, node: int) -> Any:
        targets, gains, ways = self._graph.edges[node]
        if len(targets) == 1 and not gains[0]:
            return self.of[targets[0]]
        return self._sum(list(zip(targets, gains, ways, strict=True)), sum(ways)) if ways else 0

    def _sum(self, edges: Sequence[Edge], weight: int) -> Worth:
        """Of what the edges lead to, each by its share of the weight."""
        of, scale = self.of, self._scale
        if not self._is_exact:
            return float(sum(ways / weight * (of[t] + scale * gain) for t, gain, ways in edges))
        ratios = [of[target].as_integer_ratio() for target, _, _ in edges]
        common = lcm(*{denominator for _, denominator in ratios})
        self._spend(len(edges) * common.bit_length() ** 2 // 300_000)
        above = sum(
            ways * (numerator * (common // denominator) + scale * gain * common)
            for (_, gain, ways), (numerator, denominator) in zip(edges, ratios, strict=True)
        )
        return Fraction(above, common * weight)

    def _settle(self, cycle: Sequence[int]) -> None:
        graph, within = self._graph, set(cycle)
        taken = {node: 0 for node in cycle if node in graph.moves}
        edges = {node: list(zip(*graph.edges[node], strict=True)) for node in cycle}
        by_chance = {n: self._equation(n, edges[n], within) for n in cycle if n not in taken}
        answering = {node for node in taken if node in self._opposed}
        while True:
            equations = {
                node: dict(by_chance[node])
                if node in by_chance
                else self._equation(node, [edges[node][taken[node]]], within)
                for node in cycle
            }
            eliminate(equations, self._spend)
            for node in reversed(cycle):
                self.of[node] = self._solved(equations[node])
            if not (self._improve(cycle, taken, answering) or self._improve(cycle, taken, taken)):
                return

    def _improve(self, cycle: Sequence[int], taken: dict[int, int], free: Collection[int]) -> bool:
        """Each better move counts at once for the nodes before it, which saves whole rounds."""
        is_better = False
        for node in cycle if free else ():
            self._spend(4 + len(self._graph.edges[node][0]) * (3 if self._is_exact else 1))
            if node in taken:
                options = self.options(node)
                best, old = self.best(node, options), options[taken[node]]
                differs = best != old if self._is_exact else abs(best - old) > _ROUNDING * abs(old)
                if differs and node in free:
                    taken[node], is_better = options.index(best), True
                self.of[node] = options[taken[node]]
            elif is_better:
                self.of[node] = self._mean(node) + self._rewards.get(node, 0)
        return is_better

    def _equation(self, node: int, edges: Sequence[Edge], within: set[int]) -> Equation:
        self._spend(12 + 2 * len(edges))
        weight, leaving = (
            sum(ways for _, _, ways in edges),
            [e for e in edges if e[0] not in within],
        )
        reward = self._rewards.get(node, 0) + (self._sum(leaving, weight) if leaving else 0)
        found: Equation = {OUT: sum(ways for _, _, ways in leaving)} if leaving else {}
        for target, gain, ways in edges:
            if target in within:
                found[target, 0] = found.get((target, 0), 0) + ways
                if gain and self._scale:
                    gained = self._scale * gain * ways
                    reward += Fraction(gained, weight) if self._is_exact else gained / weight
        if not self._is_exact:
            return {key: ways / weight for key, ways in found.items()} | {REWARD: float(reward)}
        above, below = reward.as_integer_ratio()
        return {key: ways * below for key, ways in found.items()} | {REWARD: above * weight}

    def _solved(self, equation: Equation) -> Worth:
        later = [(target, 0, ways) for (target, _), ways in equation.items() if target >= 0]
        weight, reward = weight_of(equation), equation[REWARD]
        self._spend(6 + len(later))
        return self._sum(later, weight) + (
            Fraction(reward, weight) if self._is_exact else reward / weight
        )
