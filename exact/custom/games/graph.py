"""The states that a game can reach, each once, with the edges between them.

The states of one block are explored many at a time, as columns.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, partial
from itertools import chain, compress, filterfalse, repeat
from math import lcm
from operator import add, eq, mul, not_

from tabletop_calc._exact.custom.blocks.tables import Column, Row, columns_of, repeated, rows_of
from tabletop_calc._exact.custom.games.game import Game, Plan, Shortcut, Way
from tabletop_calc._games.custom.blocks import Block, Move
from tabletop_calc._games.custom.places import DIVIDES_BY_ZERO

Edges = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]
"""The nodes that they lead to, their gains, and their weights."""

_FIRST_BATCH, _EDGES_IN_A_BATCH = 8, 20_000
_LONGEST_SHORTCUT, _FEW_EDGES = 8, 12


class _Nodes(dict[Row, int]):
    def __init__(self, add: Callable[[Row], int]) -> None:
        self._add = add

    def __missing__(self, state: Row) -> int:
        node = self[state] = self._add(state)
        return node


class Graph:
    """A node is the `number` of a block and a `state`. Node 0 is the start.

    A node in `moves` is a player's, with an edge for each move: the second player's if it is
    `opposed`. `lost` is the chance, from a node, of a roll that was not followed; it is 1 for a
    node that has not been explored.
    """

    def __init__(self, game: Game, start: Row) -> None:
        self.game, self._ledger = game, game.workshop.ledger
        self.numbers, self.states, self.edges = list[int](), list[Row](), list[Edges]()
        self.moves: dict[int, Sequence[Move]] = {}
        self.lost, self.opposed = dict[int, float](), set[int]()
        self._nodes = {n: _Nodes(partial(self._add, n)) for n in game.routine.blocks}
        self._passed = defaultdict[int, tuple[dict[Row, int], dict[Row, int]]](lambda: ({}, {}))
        self._batches = defaultdict[int, int](lambda: _FIRST_BATCH)
        self._nodes[game.routine.first][start] = self._add(game.routine.first, start)

    def __len__(self) -> int:
        return len(self.states)

    def block(self, node: int) -> Block:
        return self.game.routine.blocks[self.numbers[node]]

    @property
    def endings(self) -> dict[int, Row]:
        """The nodes where the game is over, with their states."""
        found = self._nodes[self.game.routine.last].items()
        return {node: state for state, node in found if self.lost.get(node) != 1}

    def following(self, moves: Mapping[int, int]) -> "Graph":
        """With only that edge at each of the player's nodes."""
        played = copy(self)
        played.moves, played.edges = {}, list(self.edges)
        for node, at in moves.items():
            targets, gains, _ = self.edges[node]
            played.edges[node] = (targets[at],), (gains[at],), (1,)
        return played

    def unfolded(self, origins: Sequence[int], edges: list[Edges]) -> "Graph":
        """With new nodes, each a copy of its origin. Chance takes all their `edges`."""
        played, last = copy(self), self.game.routine.last
        played.moves, played.edges = {}, edges
        played.numbers = list(map(self.numbers.__getitem__, origins))
        played.states = list(map(self.states.__getitem__, origins))
        played._nodes = {last: _Nodes(partial(played._add, last))}
        played._nodes[last].update(
            (played.states[node], node) for node, at in enumerate(played.numbers) if at == last
        )
        return played

    def explore(self, nodes: Iterable[int]) -> None:
        by_block = defaultdict[int, list[int]](list)
        for node in nodes:
            by_block[self.numbers[node]].append(node)
            del self.lost[node]
        for number, own in by_block.items():
            plan, done = self.game.plan(number), 0
            while batch := own[done : done + self._batches[number]]:
                self._ledger.turn_to(plan.block.place)
                self._ledger.spend(40 + 6 * len(batch))
                states = columns_of(list(map(self.states.__getitem__, batch)))
                edges = (self._choose if plan.block.choice else self._roll)(batch, plan, states)
                self._batches[number] = 1 + _EDGES_IN_A_BATCH * len(batch) // (edges + len(batch))
                done += len(batch)

    def _add(self, number: int, state: Row) -> int:
        self.lost[node := len(self.states)] = 1
        self.numbers.append(number)
        self.states.append(state)
        self.edges.append(((), (), ()))
        return node

    def _roll(self, nodes: list[int], plan: Plan, states: list[Column]) -> int:
        """Gives the number of edges."""
        _check(plan, states, len(nodes))
        cases, count, edges = dict[int, int](), 0, self.edges
        most = 1 if self.game.totals else _FEW_EDGES
        for way in plan.ways:
            owners, columns, weights, tables = way.query.many(states, len(nodes))
            targets, gains = self._lead(way, columns, len(owners))
            start, ways, count = 0, tuple(weights), count + len(owners)
            for at, table in tables.items():
                node, end = nodes[at], bisect_right(owners, at, start)
                if table.lost:
                    self.lost[node] = max(table.lost, self.lost.get(node, 0))
                if end == start:
                    continue
                gained = gains[start:end] if gains else _all(0, end - start)
                own = targets[start:end], gained, ways[start:end]
                if end - start > most and len(set(own[0])) < end - start:
                    own = _merged(own)
                if at in cases:
                    own, cases[at] = _together(edges[node], cases[at], own, table.cases)
                else:
                    cases[at] = table.cases
                edges[node], start = own, end
        return count

    def _choose(self, nodes: list[int], plan: Plan, states: list[Column]) -> int:
        if self.game.policy:
            moves = self.game.policy_moves(plan, states, len(nodes))
            # The policy was not worked out that far.
            self.lost.update(dict.fromkeys(compress(nodes, map(not_, moves)), 1))
        else:
            moves = self.game.moves(plan, states, len(nodes))
            self.moves.update(zip(nodes, moves, strict=True))
            if plan.player:
                (players,) = plan.player.many(states, len(nodes)).columns
                self.opposed.update(compress(nodes, map(eq, players, repeat(2))))
        (way,), lengths, start = plan.ways, list(map(len, moves)), 0
        known = [*(repeated(each, lengths) for each in states), list(chain.from_iterable(moves))]
        columns = way.query.many(known, count := sum(lengths)).columns
        targets, gains = self._lead(way, columns, count)
        for node, n in zip(nodes, lengths, strict=True):
            gained = gains[start : start + n] if gains else _all(0, n)
            self.edges[node], start = (targets[start : start + n], gained, _all(1, n)), start + n
        return count

    def _lead(
        self, way: Way, columns: list[Column], count: int, passed: tuple[int, ...] = ()
    ) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The node that each row comes to, and its gain. No gains stand for all being 0."""
        if not count:
            return (), ()
        self._ledger.spend(8 + count * (4 + len(columns)) // 16)
        width, nodes = len(columns) - len(way.weights), self._nodes[way.target]
        states, gains = columns[:width], tuple[int, ...]()
        for column, weight in zip(columns[width:], way.weights, strict=True):
            if (division := self.game.routine.division) and None in column:
                raise division.error(DIVIDES_BY_ZERO)
            gains = tuple(map(add, gains or repeat(0), map(mul, column, repeat(weight))))
        shortcut = self.game.shortcut(way.target)
        if not shortcut or way.target in passed or len(passed) > _LONGEST_SHORTCUT:
            return tuple(map(nodes.__getitem__, rows_of(states, count))), gains
        keys = rows_of(shortcut.key(states), count)
        ends, more = self._pass(shortcut, keys, (*passed, way.target))
        targets = list(map(ends.__getitem__, keys))
        if staying := list(compress(range(count), map(not_, targets))):
            left = [list(map(each.__getitem__, staying)) for each in states]
            for at, state in zip(staying, rows_of(left, len(staying)), strict=True):
                targets[at] = nodes[state]
        if more:
            gains = tuple(map(add, gains or repeat(0), map(more.get, keys, repeat(0))))
        return tuple(targets), gains

    def _pass(
        self, shortcut: Shortcut, keys: list[Row], passed: tuple[int, ...]
    ) -> tuple[dict[Row, int], dict[Row, int]]:
        """For each key, the node that the block leads to at once, or else 0; and any gain."""
        ends, gains = self._passed[passed[-1]]
        if new := list(filterfalse(ends.__contains__, dict.fromkeys(keys))):
            _check(shortcut, known := columns_of(new), len(new))
            ends.update(dict.fromkeys(new, 0))
            for way in shortcut.ways:
                owners, columns, _, _ = way.query.many(known, len(new))
                targets, more = self._lead(way, columns, len(owners), passed)
                taking = list(map(new.__getitem__, owners))
                ends.update(zip(taking, targets, strict=True))
                gains.update(zip(taking, more, strict=False))
        return ends, gains


def _check(plan: Plan | Shortcut, states: list[Column], count: int) -> None:
    for check, query in plan.checks:
        if query.many(states, count).owners:
            raise check.place.error(check.problem)


@cache
def _all(value: int, count: int) -> tuple[int, ...]:
    return (value,) * count


def _merged(edges: Edges) -> Edges:
    found: dict[tuple[int, int], int] = {}
    for target, gain, ways in zip(*edges, strict=True):
        found[target, gain] = found.get((target, gain), 0) + ways
    targets, gains = zip(*found, strict=True)
    return targets, gains, tuple(found.values())


def _together(first: Edges, cases: int, second: Edges, others: int) -> tuple[Edges, int]:
    """Each has its weights among its own number of cases."""
    both = lcm(cases, others)
    ways = (
        *map(mul, first[2], repeat(both // cases)),
        *map(mul, second[2], repeat(both // others)),
    )
    return (first[0] + second[0], first[1] + second[1], ways), both
