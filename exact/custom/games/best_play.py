"""The policy that makes the mean of a program's aim as good as it can be."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tabletop_calc._exact.custom.blocks.tables import Row, Workshop, plain
from tabletop_calc._exact.custom.games.chances import Endings, endings_of
from tabletop_calc._exact.custom.games.game import Game
from tabletop_calc._exact.custom.games.graph import Graph
from tabletop_calc._exact.custom.games.horizon import chance_of_a_cut, explored, following
from tabletop_calc._exact.custom.games.worths import Worth, Worths
from tabletop_calc._games.custom.blocks import (
    Block,
    Check,
    Move,
    Policy,
    Program,
    Rule,
    division_in,
)
from tabletop_calc._games.custom.building import TRUE
from tabletop_calc._games.custom.knowledge import Strategies
from tabletop_calc._games.custom.nodes import Operation, Quantity, Term
from tabletop_calc._games.custom.places import DIVIDES_BY_ZERO

TIE = 1e-9
_NEAR_THE_CUT = 1e-6


class Decision(NamedTuple):
    """One situation at one choice: its moves, and the number of the `best`."""

    node: int
    block: Block
    situation: dict[Term, object]
    moves: Sequence[Move]
    best: int
    player: int = 1


class Play(ABC):
    """`lost` is the greatest chance that any way of playing has to go past what was solved.

    A worth leaves out what the `totals` have gained before. The `exploitability` is at least the
    gap between the players' best responses, where that is known. Unless an output `is_endless`,
    floats stand only for fractions that are too long.
    """

    lost, is_exact, is_endless = 0.0, True, False
    exploitability: float | None = None
    totals: Sequence[str] = ()

    @property
    def is_mixed(self) -> bool:
        return False

    @cached_property
    @abstractmethod
    def policy(self) -> Policy | Strategies: ...

    @abstractmethod
    def endings(self, output: Quantity) -> Endings:
        """Of the output and of what is given, under the policy."""


class OpenPlay(Play):
    """Where nothing is secret, each situation has one best move."""

    @abstractmethod
    def decisions(self, player: int, asked: Mapping[str, str]) -> Iterator[Decision]:
        """Those that its best play reaches, whatever the other does, or all that may be `asked`."""

    @abstractmethod
    def worth_of(self, decision: Decision, move: int) -> Worth: ...


class BestPlay(OpenPlay):
    def __init__(self, program: Program, workshop: Workshop, tail: float) -> None:
        self._program, self._workshop, self._tail = program, workshop, tail
        game = aim_game(program, workshop)
        found = explored(game, game.start(), tail)
        self._found, graph = found, found.graph
        self.totals = gained_before_a_choice(game)
        rewards = dict[int, Worth](rewards_of(graph, program.sign))
        self.is_exact, self.is_endless = found.is_exact, not found.is_exact
        self.exploitability = 0.0 if self.is_exact else None
        if not self.is_exact:
            rewards = {node: float(reward) for node, reward in rewards.items()}
        self._worths = Worths(
            graph, found.components, rewards, program.sign, self.is_exact, graph.opposed
        )
        self._left = chance_of_a_cut(found) if graph.lost else None
        self.lost = self._left[0] if self._left else 0.0
        self._best = {node: self._first_of_the_best(node) for node in graph.moves}

    @cached_property
    def policy(self) -> Policy:
        graph, game = self._found.graph, self._found.graph.game
        moves = {n: dict[Row, Move]() for n, block in game.routine.blocks.items() if block.choice}
        for node, best in self._best.items():
            *state, move = plain((*graph.states[node], graph.moves[node][best]))
            moves[graph.numbers[node]][tuple(state)] = move
        return {number: Rule(game.states[number], own) for number, own in moves.items()}

    def endings(self, output: Quantity) -> Endings:
        routine, is_whole = self._program.routine, not self._found.graph.lost
        if is_whole and output is self._program.goal and routine.results[-1] is TRUE:
            found = following(self._found, self._best)
        else:
            game = Game(routine, [output, routine.results[-1]], self._workshop, self.policy)
            found = explored(game, game.start(), self._tail)
        endings = endings_of(found, self._tail, self.is_exact)
        self.is_endless |= not endings.is_exact
        return endings

    def decisions(self, player: int, asked: Mapping[str, str]) -> Iterator[Decision]:
        """But for any so near a cut that it bends their worths."""
        graph, reached, seen = self._found.graph, [0], {0}
        for node in reached:
            targets, best = graph.edges[node][0], self._best.get(node)
            best = best if (node in graph.opposed) == (player == 2) else None
            if best is not None and not (self._left and self._left[node] > _NEAR_THE_CUT):
                terms = graph.game.states[graph.numbers[node]]
                situation = dict(zip(terms, graph.states[node], strict=True))
                yield Decision(node, graph.block(node), situation, graph.moves[node], best, player)
            targets = targets if best is None or asked else (targets[best],)
            reached += [target for target in dict.fromkeys(targets) if target not in seen]
            seen.update(targets)

    def worth_of(self, decision: Decision, move: int) -> Worth:
        targets, gains, _ = self._found.graph.edges[decision.node]
        whole = self._worths.whole
        worth = self._program.sign * self._worths.of[targets[move]] + gains[move] * whole
        return Fraction(worth, whole) if self.is_exact else worth + 0.0

    def _first_of_the_best(self, node: int) -> int:
        options = self._worths.options(node)
        best = self._worths.best(node, options)
        if self.is_exact:
            return options.index(best)
        return next(at for at, worth in enumerate(options) if abs(worth - best) <= TIE)


def aim_game(program: Program, workshop: Workshop, has_totals: bool = True) -> Game:
    checks = _divisions(program)
    return Game(program.routine, [program.goal], workshop, None, True, checks, has_totals)


def gained_before_a_choice(game: Game) -> list[str]:
    """The names of such totals."""
    blocks, leading = game.routine.blocks, game.routine.before_a_choice
    return [
        total.variable.name
        for total in game.totals
        if any(
            gain.bounds.largest and blocks[number].exits[at].target in leading
            for (number, at), gain in total.gains.items()
        )
    ]


def rewards_of(graph: Graph, sign: int) -> dict[int, Fraction]:
    """The first player's mean at each ending. What its dice leave out is noted in the graph."""
    rewards, ends, game = dict[int, Fraction](), graph.endings, graph.game
    for node, table in zip(ends, game.endings([(s, 0) for s in ends.values()]), strict=True):
        game.workshop.ledger.spend(6 + len(table.ways))
        total = sign * sum(value * ways for (value,), ways in table.ways.items())
        rewards[node] = Fraction(total, table.cases)
        if table.lost:
            graph.lost[node] = table.lost
    return rewards


def _divisions(program: Program) -> list[Check]:
    """No way of playing may make any output divide by zero."""
    return [
        Check((Operation("undefined", (output,), place),), DIVIDES_BY_ZERO, place)
        for output in program.outputs
        if (place := division_in(program.routine.behind([output])))
    ]
