"""Both players' best play, by sweeping each cycle until its worths stand still."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property

import numpy as np

from tabletop_calc._exact.custom.blocks.tables import Odds, Row, Workshop, plain
from tabletop_calc._exact.custom.games.best_play import Decision, OpenPlay, aim_game
from tabletop_calc._exact.custom.games.chances import Endings
from tabletop_calc._exact.custom.games.cycles import outermost_of
from tabletop_calc._exact.custom.games.game import Game
from tabletop_calc._exact.custom.large import kernels
from tabletop_calc._exact.custom.large.columns import NO_ENDLESS_DICE, spread
from tabletop_calc._exact.custom.large.graph import LargeGraph
from tabletop_calc._games.custom.blocks import Block, Policy, Program, Rule
from tabletop_calc._games.custom.building import TRUE
from tabletop_calc._games.custom.nodes import Quantity
from tabletop_calc._games.custom.places import NEVER_ENDS
from tabletop_calc._runtime.arrays import Array

_WORK, _WORK_IN_A_STEP = 2_000_000, 200
_TIE, _UNIT, _AT_ONCE = 1e-12, 2**200, 10_000


class LargePlay(OpenPlay):
    is_exact = False

    def __init__(self, program: Program, workshop: Workshop) -> None:
        self._program, self._workshop = program, workshop
        graph = self._graph = LargeGraph(aim_game(program, workshop, False), program.sign)
        self._worths, ends = np.zeros(len(graph.states)), np.zeros(len(graph.states), np.int32)
        for node, table in _endings(graph):
            self._worths[node] = sum(value * n for (value,), n in table.ways.items()) / table.cases
        part, (order, bounds) = 0, graph.parts
        while part < len(bounds) - 1:
            workshop.ledger.spend(
                _WORK // _WORK_IN_A_STEP + int(bounds[part + 1] - bounds[part]) // 40
            )
            if (
                part := kernels.settle(graph.links, graph.parts, self._worths, ends, part, _WORK)
            ) < 0:
                nodes = order[bounds[~part] : bounds[~part + 1]]
                numbers = np.unique(graph.states[nodes[ends[nodes] == 0], 0]).tolist()
                loop = outermost_of(program.routine.blocks[number] for number in numbers)
                raise loop.error(f"{NEVER_ENDS}, for some way of playing")
        self._best = self._first_of_the_best()

    @cached_property
    def policy(self) -> Policy:
        graph, rules = self._graph, dict[int, Rule]()
        reached = self._reached(graph.links.sides != 0)
        for block in self._choices():
            nodes = graph.at(block.number)
            nodes = nodes[reached[nodes]]
            moves = graph.moves(block.number, nodes) if len(nodes) else []
            taken = tuple(
                own[at] for own, at in zip(moves, self._best[nodes].tolist(), strict=True)
            )
            states = map(plain, graph.rows(block.number, nodes))
            own = dict(zip(states, plain(taken), strict=True))
            rules[block.number] = Rule(graph.game.states[block.number], own)
        return rules

    def endings(self, output: Quantity) -> Endings:
        routine, graph, links = self._program.routine, self._graph, self._graph.links
        if output is self._program.goal and routine.results[-1] is TRUE:
            nodes, chances = np.flatnonzero(links.sides), links.chances.copy()
            chances[self._edges_of(nodes)] = 0
            chances[links.starts[nodes] + self._best[nodes]] = 1
            links = links._replace(chances=chances)
        else:
            results = [output, routine.results[-1]]
            game = Game(routine, results, self._workshop, self.policy, has_totals=False)
            links = (graph := LargeGraph(game, 0)).links
        (held, passed), left = np.zeros((2, len(graph.states))), len(graph.parts.bounds) - 1
        held[0] = 1
        while left:
            size = int(graph.parts.bounds[left] - graph.parts.bounds[left - 1])
            self._workshop.ledger.spend(_WORK // _WORK_IN_A_STEP + size // 40)
            left = kernels.pass_on(links, graph.parts, held, passed, left, _WORK)
        ways = Counter[Row]()
        for node, table in _endings(graph):
            for row, n in table.ways.items():
                ways[row] += int(Fraction(passed[node]) * _UNIT * n / table.cases)
        return Endings(+ways, False, 0.0)

    def decisions(self, player: int, asked: Mapping[str, str]) -> Iterator[Decision]:
        graph, side = self._graph, self._program.sign * (3 - 2 * player)
        wanted = graph.links.sides == side
        wanted &= True if asked else self._reached(wanted)
        for block in self._choices():
            nodes, terms = graph.at(block.number), graph.game.states[block.number]
            nodes = self._near(asked, block, nodes[wanted[nodes]])
            for start in range(0, len(nodes), _AT_ONCE):
                own = nodes[start : start + _AT_ONCE]
                states, moves = graph.rows(block.number, own), graph.moves(block.number, own)
                for node, state, offered in zip(own.tolist(), states, moves, strict=True):
                    situation = dict(zip(terms, state, strict=True))
                    yield Decision(node, block, situation, offered, int(self._best[node]), player)

    def worth_of(self, decision: Decision, move: int) -> float:
        links = self._graph.links
        return float(self._worths[links.targets[links.starts[decision.node] + move]])

    def _near(self, asked: Mapping[str, str], block: Block, nodes: Array) -> Array:
        """Those with the plain numbers that are asked for, or else one to serve as an example."""
        assert block.choice
        found = nodes
        for at, term in enumerate(self._graph.game.states[block.number], start=1):
            text = asked.get(block.choice.names.get(term, ""), "")
            if text.isdecimal() and isinstance(term, Quantity) and term not in self._program.caps:
                found = found[self._graph.states[found, at] == int(text[:18])]
        return found if len(found) else nodes[:1]

    def _choices(self) -> list[Block]:
        return [block for block in self._program.routine.blocks.values() if block.choice]

    def _edges_of(self, nodes: Array) -> Array:
        starts = self._graph.links.starts[nodes]
        return spread(starts, self._graph.links.stops[nodes] - starts)

    def _first_of_the_best(self) -> Array:
        links, found = self._graph.links, np.zeros(len(self._worths), np.int32)
        nodes = np.flatnonzero(links.sides)
        edges = self._edges_of(nodes)
        owners = np.repeat(nodes, (links.stops - links.starts)[nodes])
        best = self._worths[owners]
        ties = np.flatnonzero(abs(self._worths[links.targets[edges]] - best) <= _TIE * self._scale)
        firsts = ties[np.unique(owners[ties], return_index=True)[1]]
        found[owners[firsts]] = edges[firsts] - links.starts[owners[firsts]]
        return found

    @property
    def _scale(self) -> float:
        return float(abs(self._worths).max())

    def _reached(self, plays_best: Array) -> Array:
        """For each node, whether a game comes to it if those nodes take only their best move."""
        links, found, nodes = self._graph.links, np.zeros(len(self._worths), bool), np.zeros(1, int)
        while len(nodes):
            found[nodes], own = True, nodes[plays_best[nodes]]
            edges = [links.starts[own] + self._best[own], self._edges_of(nodes[~plays_best[nodes]])]
            targets = links.targets[np.concatenate(edges)]
            nodes = np.unique(targets[~found[targets]])
        return found


def _endings(graph: LargeGraph) -> Iterator[tuple[int, Odds]]:
    game, last = graph.game, graph.game.routine.last
    tables = game.endings([(state, 0) for state in graph.rows(last, graph.at(last))])
    for node, table in zip(graph.at(last).tolist(), tables, strict=True):
        game.workshop.ledger.spend(6 + 6 * len(table.ways))
        if table.lost:
            raise game.routine.blocks[last].place.limit(NO_ENDLESS_DICE)
        yield node, table
