"""The chance of each ending: the start's whole chance is passed on from node to node.

Each node holds its chance by the gains so far. Exact chances are whole numbers over one common
denominator, which grows whenever a node cannot share its chance out evenly.

Many gains travel as one bundle for as long as they are only scaled and shifted together. A round's
own states then hold one number each, however many scores the rounds before have left.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import repeat
from math import gcd, lcm
from operator import floordiv, truediv
from typing import Any, NamedTuple

from tabletop_calc._exact.custom.blocks.tables import Row
from tabletop_calc._exact.custom.games.cycles import (
    REWARD,
    Equation,
    eliminate,
    is_cycle,
    weight_of,
)
from tabletop_calc._exact.custom.games.horizon import Explored

ByGain = dict[int, Any]

_FEW_GAINS = 8


@dataclass(eq=False)
class _Bundle:
    chances: ByGain


_Held = dict[tuple[_Bundle, int], Any]
"""So many times each bundle, with a gain added to all of its own."""

_PLAIN = _Bundle({0: 1})


class Endings(NamedTuple):
    """Whole weights of the results. Unless they are exact, a chance of `lost` is left out."""

    ways: dict[Row, int]
    is_exact: bool
    lost: float


def endings_of(found: Explored, tail: float, may_be_exact: bool = True) -> Endings:
    """Less than `tail` is given up on in cycles that add to a total for ever."""
    least = tail / 1_000
    while (flow := _Flow(found, may_be_exact and found.is_exact, least)).dropped > tail:
        least *= tail / flow.dropped / 4
    game, ledger = found.graph.game, found.graph.game.workshop.ledger
    ledger.turn_to(game.routine.blocks[game.routine.last].place)
    ends = [
        (chance, (state, gain))
        for node, state in found.graph.endings.items()
        for gain, chance in flow.by_gain(flow.chances.get(node, {})).items()
    ]
    found_tables = game.endings([end for _, end in ends])
    tables = [(chance, table) for (chance, _), table in zip(ends, found_tables, strict=True)]
    ledger.spend(sum(4 + len(table.ways) for _, table in tables))
    ways = defaultdict[Row, Any](int)
    if flow.is_exact and not any(table.lost for _, table in tables):
        cases = lcm(*{table.cases for _, table in tables})
        for chance, table in tables:
            share = chance * (cases // table.cases)
            ledger.spend(len(table.ways) * share.bit_length() // 2_000)
            for row, n in table.ways.items():
                ways[row] += share * n
        return Endings(ways, True, 0.0)
    lost = flow.lost + flow.dropped
    for chance, table in tables:
        lost += chance / flow.whole * table.lost
        for row, n in table.ways.items():
            ways[row] += chance / flow.whole * (n / table.cases)
    return _without_tail(ways, lost, tail)


def _without_tail(chances: dict[Row, float], lost: float, tail: float) -> Endings:
    """Leaves out the least likely rows, as far as together they are less than `tail`."""
    rows, dropped = sorted(chances, key=chances.__getitem__, reverse=True), 0.0
    while rows and dropped + chances[rows[-1]] < tail:
        dropped += chances[rows.pop()]
    unit = 2 ** (int(1 / tail).bit_length() + 24)
    ways = {row: n for row in rows if (n := round(chances[row] * unit))}
    return Endings(ways, False, lost + dropped)


class _Flow:
    """`chances` are parts of the `whole`. `lost` has come to a cut, or to the end of a die."""

    def __init__(self, found: Explored, is_exact: bool, least: float) -> None:
        graph = self._graph = found.graph
        self._ledger, self.is_exact, self._least = graph.game.workshop.ledger, is_exact, least
        self.chances = defaultdict[int, _Held](dict, {0: {(_PLAIN, 0): 1 if is_exact else 1.0}})
        self.whole, self.lost, self.dropped, endings = 1, 0.0, 0.0, graph.endings
        for component in reversed(found.components):
            if (node := component[0]) in endings or not (component[1:] or node in self.chances):
                continue
            if not (found.has_cycles and is_cycle(component, graph)):
                self._pass_on(node, self._edges(node), graph.lost.get(node, 0))
                continue
            self._ledger.turn_to(graph.block(component[-1]).place)
            if node in found.endless:
                self._circulate(component[::-1])
            else:
                self._solve(component)

    def by_gain(self, own: _Held) -> ByGain:
        found: ByGain = {}
        effort = 1 + self.whole.bit_length() // 700
        self._ledger.spend(sum([len(bundle.chances) for bundle, _ in own]) * effort // 3)
        for (bundle, more), times in own.items():
            for gain, chance in bundle.chances.items():
                gain += more
                found[gain] = found.get(gain, 0) + chance * times
        return found

    def _bundled(self, own: ByGain) -> _Held:
        if len(own) <= _FEW_GAINS:
            return {(_PLAIN, gain): chance for gain, chance in own.items()}
        unit = gcd(*own.values()) if self.is_exact else sum(own.values()) or 1e-300
        shares = map(floordiv if self.is_exact else truediv, own.values(), repeat(unit))
        return {(_Bundle(dict(zip(own, shares, strict=True))), 0): unit}

    def _edges(self, node: int) -> Sequence[tuple[int, int, Any]]:
        targets, gains, ways = self._graph.edges[node]
        shares = ways if self.is_exact else map(truediv, ways, repeat(sum(ways)))
        return list(zip(targets, gains, shares, strict=True))

    def _pass_on(self, node: int, edges: Sequence[tuple[int, int, Any]], lost: float) -> None:
        if not (own := self.chances.get(node)):
            return
        if len(own) > 1:
            own = self.chances[node] = self._bundled(self.by_gain(own))
        if self.is_exact:
            weight = sum([ways for _, _, ways in edges])
            if (factor := weight // gcd(weight, *own.values())) > 1:
                self._refine(factor)
            own = {key: chance // weight for key, chance in own.items()}
        else:
            self.lost += lost * sum(own.values())
        del self.chances[node]
        self._share_out(own, edges)

    def _share_out(self, own: _Held, edges: Sequence[tuple[int, int, Any]]) -> None:
        effort = 1 + self.whole.bit_length() // 700
        self._ledger.spend(5 + len(edges) * (2 + len(own) * effort) // 3)
        chances, items = self.chances, list(own.items())
        for target, more, ways in edges:
            theirs = chances[target]
            for key, chance in items:
                key = (key[0], key[1] + more) if more else key
                theirs[key] = theirs.get(key, 0) + chance * ways

    def _refine(self, factor: int) -> None:
        self.whole *= factor
        effort = 1 + self.whole.bit_length() * (30 + factor.bit_length()) // 100_000
        self._ledger.spend(sum(map(len, self.chances.values())) * effort // 2)
        for own in self.chances.values():
            for key in own:
                own[key] *= factor

    def _solve(self, cycle: Sequence[int]) -> None:
        equations: dict[int, Equation] = {}
        for node in cycle:
            own = equations[node] = {REWARD: lost} if (lost := self._graph.lost.get(node)) else {}
            for target, gain, ways in self._edges(node):
                own[target, gain] = own.get((target, gain), 0) + ways
        eliminate(equations, self._ledger.spend)
        for node, own in equations.items():
            weight = 1 if self.is_exact else weight_of(own)
            lost = own.pop(REWARD, 0) / weight
            edges = [(*key, ways if self.is_exact else ways / weight) for key, ways in own.items()]
            self._pass_on(node, edges, lost)

    def _circulate(self, cycle: Sequence[int]) -> None:
        """In the order of the gains, so that all ways to a node and gain go on at once."""
        places, edges = {node: at for at, node in enumerate(cycle)}, list(map(self._edges, cycle))
        sign = 1 if sum(e[1] for own in edges for e in own if e[0] in places) >= 0 else -1
        # A key orders by gain, and then by node. An edge adds the same to any key of its node.
        size = len(cycle)
        inner = [
            [(sign * gain * size + places[t] - at, ways) for t, gain, ways in own if t in places]
            for at, own in enumerate(edges)
        ]
        waiting = {
            sign * gain * size + at: chance
            for at, node in enumerate(cycle)
            for gain, chance in self.by_gain(self.chances.pop(node, {})).items()
        }
        visits = defaultdict[int, float](float)
        while waiting:
            waiting = self._round(waiting, inner, visits)
        by_node: list[ByGain] = [{} for _ in cycle]
        for key, chance in visits.items():
            by_node[key % size][sign * (key // size)] = chance
        for node, own, leaving in zip(cycle, by_node, edges, strict=True):
            self.lost += self._graph.lost.get(node, 0) * sum(own.values())
            self._share_out(self._bundled(own), [edge for edge in leaving if edge[0] not in places])

    def _round(
        self,
        waiting: dict[int, float],
        inner: Sequence[Sequence[tuple[int, float]]],
        visits: dict[int, float],
    ) -> dict[int, float]:
        """Gives what went back to earlier keys, and so waits for the next round."""
        keys, later, size = list(waiting), defaultdict[int, float](float), len(inner)
        effort, spend = 3 + sum(map(len, inner)) // size, self._ledger.spend
        heapify(keys)
        while keys:
            if (chance := waiting.pop(key := heappop(keys))) < self._least:
                self.dropped += chance
                continue
            spend(effort)
            visits[key] += chance
            for step, share in inner[key % size]:
                if step <= 0:
                    later[key + step] += chance * share
                elif key + step in waiting:
                    waiting[key + step] += chance * share
                else:
                    waiting[key + step] = chance * share
                    heappush(keys, key + step)
        return later
