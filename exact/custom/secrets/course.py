"""A game's graph as the players meet it: steps from one fork to the next, and what each sees."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from tabletop_calc._exact.custom.blocks.tables import Row, columns_of, plain, rows_of
from tabletop_calc._exact.custom.games.cycles import components, is_cycle, outermost_loop
from tabletop_calc._exact.custom.games.graph import Graph
from tabletop_calc._exact.custom.games.horizon import explore_all
from tabletop_calc._games.custom.blocks import Block, RoutineDie
from tabletop_calc._games.custom.knowledge import Observation, as_seen, of_options
from tabletop_calc._games.custom.nodes import Pull, Term

_FEW_WAYS = 1_000


class Seen(NamedTuple):
    """An observation, with the `name` and the `value` that people are shown for it."""

    observation: Observation
    name: str
    value: Any


class Step(NamedTuple):
    """Along an edge, and on to the next fork. `shared` counts the events that both players see."""

    target: int
    gain: int
    seen: tuple[tuple[Seen, ...], tuple[Seen, ...]]
    shared: int


class Offer(NamedTuple):
    """The `player` counts from 0. `edges` has the first edge for the value of each move.

    `places` has the number of each among them.
    """

    player: int
    seen: Seen
    edges: Mapping[Hashable, int]
    places: Mapping[Hashable, int]


class NoBoundError(Exception):
    """The game's length has none, for what stands at a place."""


class Course:
    """A fork is a choice, a node with several edges, or an ending. The start counts as one.

    Forks are in `order`, each after all that it leads to, and have so many `ways` to go on.
    Their `watchers` are the players whose knowledge still counts: none, after the last choice.
    """

    def __init__(self, graph: Graph, outcomes: Mapping[int, str]) -> None:
        self.graph, self._spend = graph, graph.game.workshop.ledger.spend
        self._as_seen = cache(lambda value: as_seen(value, outcomes))
        nodes, by_block = _in_order(graph), defaultdict[Block, list[int]](list)
        for node in nodes:
            by_block[graph.block(node)].append(node)
        self.offers = {n: o for block, own in by_block.items() for n, o in self._offers(block, own)}
        events = {n: row for block, own in by_block.items() for n, row in self._events(block, own)}
        self.steps, self.ways = dict[int, list[Step]](), dict[int, int]()
        self.watchers, self._deciders = dict[int, frozenset[int]](), dict[int, frozenset[int]]()
        self._players = frozenset(offer.player for offer in self.offers.values())
        onward: dict[int, Step] = {}
        for node in nodes:
            targets, gains, _ = graph.edges[node]
            self._spend(6 + len(targets))
            steps = [
                onward[target]._replace(gain=onward[target].gain + gain) if gain else onward[target]
                for target, gain in zip(targets, gains, strict=True)
            ]
            if node in events:
                onward[node] = self._after(events[node], graph.block(node), *steps)
            elif node and len(steps) == 1 and node not in self.offers:
                (onward[node],) = steps
            else:
                onward[node] = Step(node, 0, ((), ()), 0)
                self._add_fork(node, steps)
        self.order = list(self.steps)

    def depths(self) -> dict[int, int]:
        """The longest way from the start to each fork."""
        found = dict.fromkeys(self.order, 0)
        for node in reversed(self.order):
            for step in self.steps[node]:
                found[step.target] = max(found[step.target], found[node] + 1)
        return found

    def _add_fork(self, node: int, steps: list[Step]) -> None:
        """A player who is done still watches the last few moves, so that they stay in its story."""
        self.steps[node], self.ways[node] = steps, sum(self.ways[s.target] for s in steps) or 1
        own = frozenset([self.offers[node].player] if node in self.offers else [])
        deciders = self._deciders[node] = own.union(*{self._deciders[s.target] for s in steps})
        is_short = deciders and self.ways[node] <= _FEW_WAYS
        self.watchers[node] = self._players if is_short else deciders

    def _after(self, event: Row, block: Block, step: Step) -> Step:
        assert block.event
        (value, *audience), kind, watchers = event, block.event.kind, self.watchers[step.target]
        if value == () and kind in ("roll", "draw"):
            return step
        self._spend(6 + sum(map(len, step.seen)) // 8)
        seen = Seen((kind, self._as_seen(value)), block.event.name, value)
        first, second = (
            (seen, *later) if audience[player] and player in watchers else later
            for player, later in enumerate(step.seen)
        )
        is_shared = all(audience[player] for player in watchers)
        return Step(step.target, step.gain, (first, second), step.shared + is_shared)

    def _events(self, block: Block, nodes: list[int]) -> Iterable[tuple[int, Row]]:
        if not block.event:
            return ()
        return zip(nodes, self._rows(block, nodes, block.event.terms), strict=True)

    def _offers(self, block: Block, nodes: list[int]) -> Iterator[tuple[int, Offer]]:
        if not (choice := block.choice):
            return
        for node, row in zip(nodes, self._rows(block, nodes, choice.values), strict=True):
            values, edges = row or plain(tuple(self.graph.moves[node])), dict[Hashable, int]()
            self._spend(6 + len(values))
            for at, value in enumerate(values):
                edges.setdefault(self._as_seen(value), at)
            seen = Seen(of_options(edges), f"options of line {block.place.line}", values)
            places = {value: at for at, value in enumerate(edges)}
            yield node, Offer(int(node in self.graph.opposed), seen, edges, places)

    def _rows(self, block: Block, nodes: list[int], terms: Sequence[Term]) -> list[Row]:
        states = columns_of([self.graph.states[node] for node in nodes])
        columns = self.graph.game.asking(block, terms).many(states, len(nodes)).columns
        return list(map(plain, rows_of(columns, len(nodes))))


def _in_order(graph: Graph) -> list[int]:
    """Explores all of it. Solving takes several times as long, so this may not use all steps."""
    with graph.game.workshop.ledger.attempt(3):
        if not explore_all(graph):
            raise NoBoundError(outermost_loop(range(len(graph) * 3 // 4, len(graph)), graph))
    parts = components(graph.edges)
    for cycle in (each for each in parts if is_cycle(each, graph)):
        raise NoBoundError(outermost_loop(cycle, graph))
    for node in graph.lost:
        raise no_bound_at(node, graph)
    return [node for (node,) in parts]


def no_bound_at(node: int, graph: Graph) -> NoBoundError:
    """For a die without end."""
    block, terms = graph.block(node), graph.game.routine.terms
    pulls = (each for each in terms if isinstance(each, Pull) and each.home == block.number)
    places = (pull.place for pull in pulls if isinstance(pull.die, RoutineDie))
    return NoBoundError(next(places, block.place))
