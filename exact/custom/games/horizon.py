"""Explores a game: all of it if it is finite, and else until next to nothing is left.

States with larger numbers are explored first. A game has no end once that sets record after record,
far past the program's own numbers, with all else in the state as it was before.
"""

from collections import Counter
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

    @property
    def is_exact(self) -> bool:
        return not (self.endless or self.graph.lost)


def explored(game: Game, start: Row, tail: float) -> Explored:
    """Less than `tail` is left unexplored, however the game is played."""
    graph = Graph(game, start)
    return _checked(graph) if _explore_all(graph) else _cut(Graph(game, start), tail)


def chance_of_a_cut(found: Explored) -> list[float]:
    """From each node, if the player were out to get there."""
    return list(map(float, Worths(found.graph, found.components, found.graph.lost, 0, False).of))


def _checked(graph: Graph) -> Explored:
    found = Explored(graph, components(graph.edges), set())
    graph.game.workshop.ledger.spend(4 * len(graph) + sum(map(len, graph.edges)) // 2)
    for component in found.components:
        if is_cycle(component, graph):
            check_that_it_ends(component, graph)
            if graph.game.totals and gains_for_ever(component, graph):
                found.endless.add(component[0])
    return found


def _explore_all(graph: Graph) -> bool:
    """False if it turns out to have no end."""
    game, node = graph.game, 0
    if not any(block.loop == "while" for block in game.routine.blocks.values()):
        while node < len(graph):
            graph.explore(node)
            node += 1
        return True
    sizes, waiting, record, records = _Sizes(game), [(0, 0)], 0, Counter[object]()
    while waiting:
        below, node = heappop(waiting)
        if -below > record:
            record = -below
            if sizes.rolls_too_many(*graph.keys[node]):
                return False
            records[rest := sizes.rest_of(*graph.keys[node])] += 1
            if rest and (records[rest] > _RECORDS or (records[rest] > 9 and record > _HUGE)):
                return False
        known = len(graph)
        graph.explore(node)
        game.workshop.ledger.spend(8 * (len(graph) - known))
        for new in range(known, len(graph)):
            heappush(waiting, (-sizes.of(*graph.keys[new]), new))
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
            for _, copies in state[at]:
                size += copies
        return size

    def rest_of(self, block: int, state: Row) -> object:
        """The state without all that has gone far. None if nothing has."""
        far = {at for at in self._numbers[block] if abs(state[at] or 0) % FIRST_OUTCOME > self.far}
        far |= {at for at in self._hands[block] if sum(n for _, n in state[at]) > _FAR_CARDS}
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
        found, cut = _checked(graph), dict.fromkeys(frontier.waiting, 1.0)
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
            distance, node = heappop(heap)
            if waiting.pop(node, None) is None:
                continue
            known = len(graph)
            graph.explore(node)
            waiting.update(dict.fromkeys(range(known, len(graph)), inf))
            edges = graph.edges[node]
            graph.game.workshop.ledger.spend(4 + len(edges))
            whole = 1 if node in graph.moves else sum(ways for _, _, ways in edges) or 1
            start = distance + _LEAST_DISTANCE + log(whole)
            for target, _, ways in edges:
                if target in waiting and (further := start - log(ways)) < waiting[target]:
                    waiting[target] = further
                    heappush(heap, (further, target))


def _still_going(graph: Graph, left: float) -> Exception:
    place = outermost_loop(range(len(graph) * 3 // 4, len(graph)), graph)
    return place.error(f"{NEVER_ENDS}: its numbers grow, and {left:.0%} of games can stay in it")
