"""Explores a game: all of it if it is finite, and else until next to nothing is left.

States with larger numbers are explored first. A game has no end once that sets record after record,
far past the program's own numbers, with all else in the state as it was before.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from heapq import heappop, heappush
from math import inf, log
from typing import NamedTuple

from tabletop_calc._exact.custom.blocks.tables import Row
from tabletop_calc._exact.custom.games.cycles import (
    check_that_it_ends,
    components,
    gains_for_ever,
    is_cycle,
    outermost_loop,
)
from tabletop_calc._exact.custom.games.game import Game
from tabletop_calc._exact.custom.games.graph import Graph
from tabletop_calc._exact.custom.games.worths import Worths
from tabletop_calc._games.custom import MAX_NUMBER
from tabletop_calc._games.custom.nodes import (
    FIRST_OUTCOME,
    UNBOUNDED,
    Cards,
    Constant,
    Operation,
    Pull,
    Quantity,
    Term,
    terms_in,
)
from tabletop_calc._games.custom.places import NEVER_ENDS

_RECORDS = 100
_FAR_LEAST, _FAR_MOST, _FAR_CARDS, _FAR_DICE = 1_000, 50_000, 200, 150
_HUGE = MAX_NUMBER // 1_000
"""Numbers that double would pass the limit before they had set enough records."""
_FIRST_REACH, _LEAST_DISTANCE = 16.0, 0.2


class Explored(NamedTuple):
    """`endless` are the cycles in which a total has no end, by their first nodes."""

    graph: Graph
    components: list[list[int]]
    endless: set[int]
    has_cycles: bool

    @property
    def is_exact(self) -> bool:
        return not (self.endless or self.graph.lost)


def explored(game: Game, start: Row, tail: float) -> Explored:
    """Less than `tail` is left unexplored, however the game is played."""
    graph = Graph(game, start)
    return checked(graph) if explore_all(graph) else _cut(Graph(game, start), tail)


def chance_of_a_cut(found: Explored) -> list[float]:
    """From each node, if the player were out to get there."""
    return list(map(float, Worths(found.graph, found.components, found.graph.lost, 0, False).of))


def following(found: Explored, moves: Mapping[int, int]) -> Explored:
    """The same game, where the player makes those moves."""
    graph = found.graph.following(moves)
    return checked(graph) if found.has_cycles else found._replace(graph=graph)


def checked(graph: Graph) -> Explored:
    graph.game.workshop.ledger.spend(2 * len(graph))
    parts = components(graph.edges)
    cycles = [part for part in parts if is_cycle(part, graph)]
    for cycle in cycles:
        graph.game.workshop.ledger.spend(sum(4 + len(graph.edges[node][0]) for node in cycle))
        check_that_it_ends(cycle, graph)
    endless = {cycle[0] for cycle in cycles if graph.game.totals and gains_for_ever(cycle, graph)}
    return Explored(graph, parts, endless, bool(cycles))


def explore_all(graph: Graph) -> bool:
    """False if it turns out to have no end. The longer no record is set, the more go at once."""
    game, known = graph.game, 0
    if not any(block.loop == "while" for block in game.routine.blocks.values()):
        while new := range(known, known := len(graph)):
            graph.explore(new)
        return True
    sizes, waiting, record, records = (
        _Sizes(game),
        defaultdict(list, {0: [0]}),
        0,
        Counter[object](),
    )
    heap, since = [0], 0
    while heap:
        if -heap[0] > record:
            record, since, node = -heap[0], 0, waiting[-heap[0]][-1]
            number, state = graph.numbers[node], graph.states[node]
            if sizes.rolls_too_many(number, state):
                return False
            records[rest := sizes.rest_of(number, state)] += 1
            if rest and (records[rest] > _RECORDS or (records[rest] > 9 and record > _HUGE)):
                return False
        known, batch = len(graph), list[int]()
        while heap and (room := 1 + since // 8 - len(batch)):
            batch += (largest := waiting[-heap[0]])[-room:]
            del largest[-room:]
            if not largest:
                del waiting[-heappop(heap)]
        graph.explore(batch)
        since += len(batch)
        game.workshop.ledger.spend(len(graph) - known)
        for node in range(known, len(graph)):
            if (size := sizes.of(graph.numbers[node], graph.states[node])) not in waiting:
                heappush(heap, -size)
            waiting[size].append(node)
    return True


class _Sizes:
    def __init__(self, game: Game) -> None:
        self._numbers, self._hands = dict[int, list[int]](), dict[int, list[int]]()
        for block, terms in game.states.items():
            self._hands[block] = [at for at, term in enumerate(terms) if isinstance(term, Cards)]
            self._numbers[block] = [
                at
                for at, term in enumerate(terms)
                if isinstance(term, Quantity) and term.bounds.largest == inf
            ]
        self._cards = cache(lambda hand: sum(copies for _, copies in hand))
        self.far, self._most_dice = far_for(game), far_for(game, _FAR_DICE)
        pulls = (t for t in game.routine.terms if isinstance(t, Pull) and t.most == UNBOUNDED)
        sizes = {term for pull in pulls for term in terms_in([pull.size], _is_no_sum)}
        self._dice = {
            block: [at for at in places if game.states[block][at] in sizes]
            for block, places in self._numbers.items()
        }

    def rolls_too_many(self, block: int, state: Row) -> bool:
        """A pool that grows would cost too much long before it had set enough records."""
        return any((state[at] or 0) > self._most_dice for at in self._dice[block])

    def of(self, block: int, state: Row) -> int:
        size = 0
        for at in self._numbers[block]:
            size += abs(state[at] or 0) % FIRST_OUTCOME
        for at in self._hands[block]:
            size += self._cards(state[at])
        return size

    def rest_of(self, block: int, state: Row) -> object:
        """The state without all that has gone far. None if nothing has."""
        far = {at for at in self._numbers[block] if abs(state[at] or 0) % FIRST_OUTCOME > self.far}
        far |= {at for at in self._hands[block] if self._cards(state[at]) > _FAR_CARDS}
        return (block, *(v for at, v in enumerate(state) if at not in far)) if far else None


def _is_no_sum(term: Term) -> bool:
    return not (isinstance(term, Operation) and term.name in ("if", "and", "or", "max", "+"))


def far_for(game: Game, least: int = _FAR_LEAST) -> int:
    """A number past which the program's own tests no longer tell values apart."""
    own = (term.bounds.largest for term in game.routine.terms if isinstance(term, Constant))
    return int(min(_FAR_MOST, max(least, 2 * max(own, default=0))))


def _cut(graph: Graph, tail: float) -> Explored:
    """The likeliest states first, as far out as the fall of the chance that is left suggests."""
    frontier, reach, before = _Frontier(graph), _FIRST_REACH, (0.0, 1.0)
    stalls_at = far_for(graph.game) * len(graph.game.routine.blocks) * _LEAST_DISTANCE
    while True:
        frontier.move_to(reach)
        found, cut = checked(graph), dict.fromkeys(frontier.waiting, 1.0)
        left = Worths(graph, found.components, cut, 0, False).of[0]
        if left < tail:
            return found
        if left > 0.999 * before[1] and reach > stalls_at:
            raise _still_going(graph, left)
        falling = log(before[1] / left) / (reach - before[0]) if left < before[1] else 0
        more = 1.05 * log(left / tail) / falling if falling else reach
        reach, before = reach + min(max(more, reach / 20), reach), (reach, left)


class _Frontier:
    """Dijkstra's search. The less likely an edge is, the longer it is."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._heap, self.waiting = graph, [(0.0, 0)], {0: 0.0}

    def move_to(self, reach: float) -> None:
        graph, heap, waiting = self._graph, self._heap, self.waiting
        while heap and heap[0][0] < reach:
            # None of these can shorten the way to another.
            nearest, batch, known = min(reach, heap[0][0] + _LEAST_DISTANCE), {}, len(graph)
            while heap and heap[0][0] < nearest:
                distance, node = heappop(heap)
                if waiting.pop(node, None) is not None:
                    batch[node] = distance
            graph.explore(batch)
            waiting.update(dict.fromkeys(range(known, len(graph)), inf))
            for node, distance in batch.items():
                targets, _, weights = graph.edges[node]
                graph.game.workshop.ledger.spend(4 + len(targets))
                whole = 1 if node in graph.moves else sum(weights) or 1
                start = distance + _LEAST_DISTANCE + log(whole)
                for target, ways in zip(targets, weights, strict=True):
                    if target in waiting and (further := start - log(ways)) < waiting[target]:
                        waiting[target] = further
                        heappush(heap, (further, target))


def _still_going(graph: Graph, left: float) -> Exception:
    place = outermost_loop(range(len(graph) * 3 // 4, len(graph)), graph)
    return place.error(f"{NEVER_ENDS}: its numbers grow, and {left:.0%} of games can stay in it")
