"""The loops over a large graph: numbering its states, ordering them, and sweeping them."""

from typing import Annotated, NamedTuple

import numpy as np

from tabletop_calc._runtime.arrays import Array, Floats, Integers2
from tabletop_calc._runtime.entries import entry

Nodes = Annotated[Array, np.int32]

_SETTLED, _SPENT = 1e-14, 1e-18


class Links(NamedTuple):
    """A node's edges run from its start to its stop. Its side is 1 where it is the one who wants
    more, -1 where it is the one who wants less, and 0 for chance."""

    starts: Nodes
    stops: Nodes
    sides: Nodes
    targets: Nodes
    chances: Floats


class Parts(NamedTuple):
    """The strongly connected components, each after all that it leads to, between two `bounds`."""

    order: Nodes
    bounds: Nodes


@entry
def number_states(rows: Integers2, found: Nodes, states: Integers2, slots: Nodes, size: int) -> int:
    """Finds each row among so many states, or adds it. Gives how many there are then."""
    for at in range(len(rows)):
        mixed = 0
        for value in rows[at]:
            mixed = (mixed + value) * 0x2545F4914F6CDD1D
            mixed ^= mixed >> 29
        while True:
            slot = mixed & (len(slots) - 1)
            node, is_same = slots[slot], True
            if node < 0:
                node = slots[slot] = size
                size += 1
                for column in range(rows.shape[1]):
                    states[node, column] = rows[at, column]
            for column in range(rows.shape[1]):
                is_same &= states[node, column] == rows[at, column]
            if is_same:
                break
            mixed += 1
        found[at] = node
    return size


@entry
def find_parts(links: Links, parts: Parts, scratch: Annotated[Array, np.int32, 2]) -> int:
    """As `components` does. The scratch has six rows of zeros. Gives the number of parts."""
    lowest, own, following, marks = scratch[0], scratch[1], scratch[2], scratch[3]
    path, finished, closed = scratch[4], scratch[5], len(links.starts) + 1
    depth, seen, waiting, count = 0, 1, 0, 0
    lowest[0], own[0], following[0] = 1, 1, links.starts[0]
    while depth >= 0:
        node = path[depth]
        if following[node] < links.stops[node]:
            target = links.targets[following[node]]
            if lowest[target]:
                lowest[node] = min(lowest[node], lowest[target])
                following[node] += 1
            else:
                depth, seen = depth + 1, seen + 1
                path[depth], marks[target], following[target] = (
                    target,
                    waiting,
                    links.starts[target],
                )
                lowest[target] = own[target] = seen
            continue
        finished[waiting], waiting, depth = node, waiting + 1, depth - 1
        if lowest[node] == own[node]:
            placed = parts.bounds[count]
            for at in range(marks[node], waiting):
                parts.order[placed], lowest[finished[at]] = finished[at], closed
                placed += 1
            waiting, count = marks[node], count + 1
            parts.bounds[count] = placed
    return count


@entry
def settle(links: Links, parts: Parts, worths: Floats, ends: Nodes, part: int, work: int) -> int:
    """Sweeps part after part until its worths stand still, for about so much work.

    Gives the part to go on with, or its complement if some way of playing never leaves it. `ends`
    marks the nodes from which every way of playing may end.
    """
    while part < len(parts.bounds) - 1 and work > 0:
        change, largest, marked, unmarked = 0.0, 0.0, 0, 0
        for node in parts.order[parts.bounds[part] : parts.bounds[part + 1]]:
            side, start, stop = links.sides[node], links.starts[node], links.stops[node]
            worth, ending = worths[node] if start == stop else -np.inf if side else 0.0, 0
            for edge in range(start, stop):
                target = links.targets[edge]
                ending += ends[target]
                if side:
                    worth = max(worth, side * worths[target])
                else:
                    worth += links.chances[edge] * worths[target]
            worth *= side or 1
            change, largest = max(change, abs(worth - worths[node])), max(largest, abs(worth))
            worths[node], work = worth, work - 1 - (stop - start)
            if not ends[node]:
                ends[node] = ending == stop - start or (ending > 0 and not side)
                marked, unmarked = marked + ends[node], unmarked + 1 - ends[node]
        if unmarked and not marked:
            return ~part
        part += not unmarked and change <= _SETTLED * largest
    return part


@entry
def pass_on(links: Links, parts: Parts, held: Floats, passed: Floats, left: int, work: int) -> int:
    """Moves each node's chance along its edges, from the last of so many parts back to the first.

    Gives how many are left. `passed` is all that has gone through each node.
    """
    while left and work > 0:
        moved, total = 0.0, 0.0
        for at in range(parts.bounds[left] - 1, parts.bounds[left - 1] - 1, -1):
            node = parts.order[at]
            chance, held[node], work = held[node], 0.0, work - 1
            passed[node] += chance
            moved, total = moved + chance, total + passed[node]
            for edge in range(links.starts[node], links.stops[node] if chance else 0):
                held[links.targets[edge]] += chance * links.chances[edge]
                work -= 1
        left -= moved <= _SPENT * total
    return left
