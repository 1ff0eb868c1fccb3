"""The parts of a graph in which a game can return to a state, and their equations."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import filterfalse
from math import gcd
from typing import Any

from tabletop_calc._exact.custom.games.graph import Edges, Graph
from tabletop_calc._games.custom.blocks import Block
from tabletop_calc._games.custom.places import NEVER_ENDS, Place

Equation = dict[tuple[int, int], Any]
"""A node's weights, by target and gain. They are whole numbers, or else all floats."""

OUT, REWARD = (-1, 0), (-2, 0)
"""Keys for all ways out at once, and for what is earned on the way. A reward is no weight."""


def components(edges: Sequence[Edges] | Mapping[int, Edges], start: int = 0) -> list[list[int]]:
    """Tarjan's strongly connected components, each after all that it leads to.

    Within one, the nodes that lie deepest come first.
    """
    lowest, found, finished, closed = {start: 0}, list[list[int]](), list[int](), set[int]()
    is_closed = closed.__contains__
    path = [(start, 0, 0, filterfalse(is_closed, edges[start][0]))]
    while path:
        node, order, mark, targets = path[-1]
        for target in targets:
            if (low := lowest.get(target)) is None:
                lowest[target] = low = len(lowest)
                path.append((target, low, len(finished), filterfalse(is_closed, edges[target][0])))
                break
            if low < lowest[node]:
                lowest[node] = low
        else:
            path.pop()
            finished.append(node)
            if lowest[node] == order:
                found.append(own := finished[mark:])
                del finished[mark:]
                closed.update(own)
            elif lowest[node] < lowest[path[-1][0]]:
                lowest[path[-1][0]] = lowest[node]
    return found


def is_cycle(component: Sequence[int], graph: Graph) -> bool:
    return len(component) > 1 or component[0] in graph.edges[component[0]][0]


def gains_for_ever(cycle: Sequence[int], graph: Graph) -> bool:
    """Whether some way round it changes a total."""
    within, levels, waiting = set(cycle), {cycle[0]: 0}, [cycle[0]]
    while waiting:
        node = waiting.pop()
        for target, gain, _ in zip(*graph.edges[node], strict=True):
            if target in within and target not in levels:
                waiting.append(target)
            if (
                target in within
                and levels.setdefault(target, levels[node] + gain) != levels[node] + gain
            ):
                return True
    return False


def check_that_it_ends(cycle: Sequence[int], graph: Graph) -> None:
    """Chance leaves by any edge that leads out, and the player only if all do."""
    trapped, entries, ways_out = set(cycle), {node: list[int]() for node in cycle}, list[int]()
    to_go = {node: len(graph.edges[node][0]) if node in graph.moves else 1 for node in cycle}
    for node in cycle:
        for target in graph.edges[node][0]:
            entries.get(target, ways_out).append(node)
    while ways_out:
        to_go[node := ways_out.pop()] -= 1
        if not to_go[node]:
            trapped.remove(node)
            ways_out += entries[node]
    if trapped:
        raise outermost_loop(_stuck_in(trapped, graph), graph).error(
            NEVER_ENDS + ", for some way of playing" * bool(graph.moves)
        )


def _stuck_in(trapped: Collection[int], graph: Graph) -> list[int]:
    staying: dict[int, Edges] = {}
    for node in trapped:
        targets = tuple(target for target in graph.edges[node][0] if target in trapped)
        staying[node] = targets[: 1 if node in graph.moves else None], (), ()
    return components(staying, min(trapped))[0]


def outermost_loop(nodes: Iterable[int], graph: Graph) -> Place:
    return outermost_of({graph.block(node) for node in nodes})


def outermost_of(blocks: Iterable[Block]) -> Place:
    return min(blocks, key=lambda block: (block.loop != "while", block.number)).place


def weight_of(equation: Equation) -> Any:
    return sum(ways for key, ways in equation.items() if key != REWARD)


def eliminate(equations: dict[int, Equation], spend: Callable[[int], None]) -> None:
    """Gaussian elimination: afterwards, each node leads only to later ones, or out.

    A step back to the node itself is just dropped, so nothing is ever subtracted.
    """
    places, weights = {node: at for at, node in enumerate(equations)}, dict[int, Any]()
    for node, own in equations.items():
        while earlier := [key for key in own if key[0] in weights]:
            target, gain = min(earlier, key=lambda key: places[key[0]])
            share, weight = own.pop((target, gain)), weights[target]
            if isinstance(weight, int):
                common = gcd(share, weight)
                share, factor = share // common, weight // common
                for key in own if factor > 1 else ():
                    own[key] *= factor
                effort = (
                    1
                    + (weight.bit_length() * share.bit_length() + 400 * weight.bit_length())
                    // 200_000
                )
            else:
                share, effort = share / weight, 1
            for (further, more), ways in equations[target].items():
                key = REWARD if further == REWARD[0] else (further, gain + more)
                own[key] = own.get(key, 0) + share * ways
            spend(4 + (len(own) + len(equations[target])) * effort // 2)
        own.pop((node, 0), None)
        if isinstance(weight := weight_of(own), int) and (common := gcd(*own.values())) > 1:
            weight //= common
            for key in own:
                own[key] //= common
        weights[node] = weight
        spend(6 + len(own))
