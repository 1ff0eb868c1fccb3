"""The strategies that neither player can do better against, and what comes of them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple

from tabletop_calc._exact.custom.blocks.tables import Workshop
from tabletop_calc._exact.custom.games.best_play import (
    Play,
    aim_game,
    gained_before_a_choice,
    rewards_of,
)
from tabletop_calc._exact.custom.games.chances import Endings, endings_of
from tabletop_calc._exact.custom.games.game import Game
from tabletop_calc._exact.custom.games.graph import Edges, Graph
from tabletop_calc._exact.custom.games.horizon import Explored, checked
from tabletop_calc._exact.custom.games.worths import Worth
from tabletop_calc._exact.custom.secrets.course import Course, NoBoundError, Seen, no_bound_at
from tabletop_calc._exact.custom.secrets.sequence_form import SequenceForm, Solution
from tabletop_calc._exact.custom.secrets.stages import Memories, Stage, Turn, stages_of
from tabletop_calc._games.custom.blocks import Program
from tabletop_calc._games.custom.building import TRUE
from tabletop_calc._games.custom.knowledge import DONE, Strategies, Strategy
from tabletop_calc._games.custom.nodes import Quantity
from tabletop_calc._inputs.errors import LimitError

MOST_EXPLOITABILITY = 1e-9

_LONGEST_FRACTION, _GRAIN = 2**1_000, 2**80
"""Fractions may triple in length with each round. Those that pass the first are rounded."""


class _Solved(NamedTuple):
    """The form's payoffs are parts of the `whole`, and count from the `base`."""

    stage: Stage
    form: SequenceForm
    solution: Solution
    whole: int
    base: Fraction


class Advice(NamedTuple):
    """One turn, in the stage from the node `start`, after the player has `seen` so much.

    A move has no worth where the other player never lets it come to this turn.
    """

    start: int
    turn: Turn
    seen: list[Seen]
    chances: list[Worth]
    worths: list[Worth | None]
    is_on_own_path: bool


class Equilibrium(Play):
    """The strategies secure a fork's value, to within its error. Values are the first player's."""

    def __init__(self, program: Program, workshop: Workshop, tail: float) -> None:
        self._program, self._workshop, self._tail = program, workshop, tail
        game, self._memories = aim_game(program, workshop), (Memories(), Memories())
        self.graph, self.totals = Graph(game, game.start()), gained_before_a_choice(game)
        self._course: Course | None = None
        with self._refusing(self.graph):
            self._course = course = Course(self.graph, program.outcomes)
            stages = stages_of(course, self._memories)
            self._values, self._errors = self._after_the_last_choice(course), dict[int, Fraction]()
            self._solved = [self._solve(stage) for stage in reversed(stages)][::-1]
        self.exploitability = float(2 * self._errors.get(0, 0))
        self.is_exact = not self._errors.get(0)
        if self.exploitability > MOST_EXPLOITABILITY:
            raise LimitError(
                f"this game was solved only to an exploitability of {self.exploitability:.1g}; "
                "bring its largest and its smallest stakes or chances nearer to each other"
            )

    @cached_property
    def policy(self) -> Strategies:
        moves = dict[int, dict[Hashable, int]](), dict[int, dict[Hashable, int]]()
        for each in self._solved:
            for own, turns, weights in zip(
                moves, each.stage.turns, each.solution.weights, strict=True
            ):
                for turn in turns:
                    pairs = zip(turn.offer.edges, turn.sequences, strict=True)
                    own[turn.memory] = {value: weights[at] for value, at in pairs if weights[at]}
        return Strategies(*map(Memories.strategy, self._memories, moves))

    @property
    def is_mixed(self) -> bool:
        return any(len(own) > 1 for strategy in self.policy for own in strategy.moves.values())

    def endings(self, output: Quantity) -> Endings:
        """In floats, if the fractions are not proved or grow too long."""
        routine, course = self._program.routine, self._course
        if not course or output is not self._program.goal or routine.results[-1] is not TRUE:
            game = Game(routine, [output, routine.results[-1]], self._workshop)
            with self._refusing(graph := Graph(game, game.start())):
                course = Course(graph, self._program.outcomes)
        with self._refusing(course.graph):
            played = _played(course, self.policy)
            with suppress(LimitError), self._workshop.ledger.attempt():
                return endings_of(played, self._tail, self.is_exact)
            return endings_of(played, self._tail, False)

    def advice(self, player: int) -> Iterator[Advice]:
        """For each turn of that player, who counts from 0."""
        number, starts, sign = Fraction if self.is_exact else float, {0}, self._program.sign
        for stage, form, (weights, _, _), whole, base in self._solved:
            own, other = (form.plan(each, weights[each]) for each in (player, 1 - player))
            for node, reaches in stage.leaves.items() if stage.start in starts else ():
                starts |= {node for pair, _ in reaches if own.parts[pair[player]]}
            paid = form.worths(player, other)
            for turn in stage.turns[player]:
                total = sum(shares := [weights[player][at] for at in turn.sequences])
                parts = ((other.parts[pair[1 - player]], chance) for pair, chance in turn.reaches)
                reach = Fraction(whole * sum(part * chance for part, chance in parts if part))
                yield Advice(
                    stage.start,
                    turn,
                    self._memories[player].story(turn.memory),
                    [number(Fraction(share, total)) for share in shares],
                    [
                        number(sign * (base + paid[at] / reach)) if reach else None
                        for at in turn.sequences
                    ],
                    stage.start in starts and bool(own.parts[turn.parent]),
                )

    def _after_the_last_choice(self, course: Course) -> dict[int, Fraction]:
        graph, sign = self.graph, self._program.sign
        values = rewards_of(graph, sign)
        for node in graph.lost:
            raise no_bound_at(node, graph)
        for node in course.order:
            if not course.watchers[node] and (ways := graph.edges[node][2]):
                self._workshop.ledger.spend(6 * len(ways))
                after = (values[step.target] + sign * step.gain for step in course.steps[node])
                total = sum(map(Fraction.__mul__, after, ways))
                values[node] = Fraction(total, sum(ways))
        return values

    def _solve(self, stage: Stage) -> _Solved:
        """Floats tell near values apart better once what they all share is taken off."""
        ledger, base = self._workshop.ledger, self._values[next(iter(stage.leaves))]
        ledger.turn_to(self.graph.block(stage.start).place)
        paid = [(self._values[node] - base, reaches) for node, reaches in stage.leaves.items()]
        paid.append((Fraction(self._program.sign), stage.gains))
        ledger.spend(100 + sum(4 + len(reaches) for _, reaches in paid))
        unit = lcm(*{value.denominator for value, _ in paid})
        cases = lcm(*{chance.denominator for _, reaches in paid for _, chance in reaches})
        payoffs = defaultdict[tuple[int, int], int](int)
        for value, reaches in paid:
            parts = value.numerator * (unit // value.denominator)
            for pair, chance in reaches if parts else ():
                payoffs[pair] += parts * chance.numerator * (cases // chance.denominator)
        form, whole = SequenceForm(stage.turns, payoffs, ledger), unit * cases
        solution = form.solution()
        value = base + (solution.low + solution.high) / (2 * whole)
        error = solution.gap / (2 * whole) + max(self._errors.get(n, 0) for n in stage.leaves)
        if error or value.denominator > _LONGEST_FRACTION:
            value = Fraction(round(value * _GRAIN), _GRAIN)
            self._errors[stage.start] = Fraction(int(error * _GRAIN) + 2, _GRAIN)
        self._values[stage.start] = value
        return _Solved(stage, form, solution, whole, base)

    @contextmanager
    def _refusing(self, graph: Graph) -> Iterator[None]:
        """A refusal tells the game's size."""
        try:
            yield
        except NoBoundError as error:
            raise error.args[0].limit(
                "a game with secrets needs a bound on its length, and this line has none "
                f"({len(graph):,} states so far); use a for loop, or give a die its 'most'"
            ) from None
        except LimitError as error:
            size = f"over {len(graph):,} states"
            if self._course and self._course.graph is graph:
                size = f"{len(graph):,} states and {_roughly(self._course.ways[0])} ways to go"
            steps = "counting this exactly"
            has_size = error.wording.replace(steps, f"this game has {size}, and {steps}", 1)
            raise LimitError(has_size, error.setting) from None


def _roughly(number: int) -> str:
    return (
        f"{number:,}" if number < 10**15 else f"over 10^{int((number.bit_length() - 1) * 0.30102)}"
    )


def _played(course: Course, strategies: Strategies) -> Explored:
    """The game in which the strategies are part of chance. A node is a fork and two memories."""
    graph, edges = course.graph, list[Edges]()
    nodes = {(0, strategies.first.start, strategies.second.start): 0}
    for node, *memories in (reached := list(nodes)):
        weights = dict(enumerate(graph.edges[node][2]))
        if offer := course.offers.get(node):
            own = strategies[offer.player]
            memories[offer.player] = own.learning(memories[offer.player], offer.seen.observation)
            weights = {offer.edges[v]: n for v, n in own.moves[memories[offer.player]].items()}
        graph.game.workshop.ledger.spend(6 + 6 * len(weights))
        steps, targets = [course.steps[node][at] for at in weights], list[int]()
        for step in steps:
            first, second = (
                _after(strategies[player], memories[player], step.seen[player])
                if player in course.watchers[step.target]
                else DONE
                for player in (0, 1)
            )
            if (key := (step.target, first, second)) not in nodes:
                nodes[key] = len(nodes)
                reached.append(key)
            targets.append(nodes[key])
        edges.append((tuple(targets), tuple(step.gain for step in steps), tuple(weights.values())))
    return checked(graph.unfolded([node for node, _, _ in reached], edges))


def _after(strategy: Strategy, memory: int, seen: Sequence[Seen]) -> int:
    for each in seen:
        memory = strategy.learning(memory, each.observation)
    return memory
