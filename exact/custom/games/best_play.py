"""The policy that makes the mean of a program's aim as good as it can be."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tabletop_calc._exact.custom.blocks.tables import Row, Workshop, plain
from tabletop_calc._exact.custom.games.game import Game
from tabletop_calc._exact.custom.games.horizon import Explored, chance_of_a_cut, explored, following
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
from tabletop_calc._games.custom.nodes import Operation, Term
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


class BestPlay:
    """`lost` is the greatest chance that any way of playing has to go past what was solved.

    A worth leaves out what the `totals` have gained before.
    """

    def __init__(self, program: Program, workshop: Workshop, tail: float) -> None:
        assert program.aim is not None
        aim, self._sign = program.outputs[program.aim], program.sign
        game = Game(program.routine, [aim], workshop, is_aim=True, more_checks=_divisions(program))
        found = explored(game, game.start(), tail)
        self._found, graph = found, found.graph
        self.totals = [total.variable.name for total in game.totals]
        rewards, ends = dict[int, Worth](), graph.endings
        for node, table in zip(ends, game.endings([(s, 0) for s in ends.values()]), strict=True):
            workshop.ledger.spend(6 + len(table.ways))
            total = program.sign * sum(value * ways for (value,), ways in table.ways.items())
            rewards[node] = Fraction(total, table.cases)
            if table.lost:
                graph.lost[node] = table.lost
        self.is_exact = found.is_exact
        if not self.is_exact:
            rewards = {node: float(reward) for node, reward in rewards.items()}
        self._worths = Worths(graph, found.components, rewards, program.sign, self.is_exact)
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

    @cached_property
    def played(self) -> Explored | None:
        """The game for the aim under this policy, unless some of it was left out."""
        return None if self._found.graph.lost else following(self._found, self._best)

    def decisions(self, everywhere: bool) -> Iterator[Decision]:
        """Those that best play reaches, but for any so near a cut that it bends their worths."""
        graph, reached, seen = self._found.graph, [0], {0}
        for node in reached:
            targets, best = graph.edges[node][0], self._best.get(node)
            if best is not None and not (self._left and self._left[node] > _NEAR_THE_CUT):
                terms = graph.game.states[graph.numbers[node]]
                situation = dict(zip(terms, graph.states[node], strict=True))
                yield Decision(node, graph.block(node), situation, graph.moves[node], best)
            targets = targets if best is None or everywhere else (targets[best],)
            reached += [target for target in dict.fromkeys(targets) if target not in seen]
            seen.update(targets)

    def worth_of(self, decision: Decision, move: int) -> Worth:
        targets, gains, _ = self._found.graph.edges[decision.node]
        whole = self._worths.whole
        worth = self._sign * self._worths.of[targets[move]] + gains[move] * whole
        return Fraction(worth, whole) if self.is_exact else worth + 0.0

    def _first_of_the_best(self, node: int) -> int:
        options = self._worths.options(node)
        if self.is_exact:
            return options.index(max(options))
        enough = max(options) - TIE
        return next(at for at, worth in enumerate(options) if worth >= enough)


def _divisions(program: Program) -> list[Check]:
    """No way of playing may make any output divide by zero."""
    return [
        Check((Operation("undefined", (output,), place),), DIVIDES_BY_ZERO, place)
        for output in program.outputs
        if (place := division_in(program.routine.behind([output])))
    ]
