"""Cuts a game into stages, each from a fork that the players know they are at, to the next ones.

Within a stage, histories stay apart. But once every player who is still to choose knows where the
game stands, the rest is a game of its own, however it was reached.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from typing import NamedTuple

from tabletop_calc._exact.custom.secrets.course import Course, Offer, Seen, Step
from tabletop_calc._games.custom.knowledge import DONE, Observation, Strategy

History = tuple[int, int, int, int]
"""Each player's memory, and then each one's sequence: the number of its last move in the stage."""
Reach = tuple[tuple[int, int], Fraction]
"""Each player's sequence, and the chance that the dice and the cards give."""

_STEPS_OF_A_HISTORY = 12


class Turn(NamedTuple):
    """All the histories that a player cannot tell apart when it chooses. One is at the `node`.

    It comes after the sequence `parent`, and has a sequence for each move of the `offer`.
    """

    memory: int
    node: int
    offer: Offer
    parent: int
    sequences: range
    reaches: list[Reach]


class Memories:
    """All that one player can have seen since the start of a stage, as a tree for each stage.

    So many histories of the stage that is being unfolded are `present` at each memory.
    """

    def __init__(self) -> None:
        self._earlier, self._seen = [DONE], list[Seen | None]([None])
        self._after, self._goes_on = dict[tuple[int, Observation], int](), set[int]()
        self._starts, self._leads_to = dict[int, int](), dict[int, int]()
        self.present = [0]

    def start(self, node: int) -> int:
        if node not in self._starts:
            self._starts[node] = self._new(DONE, None)
        return self._starts[node]

    def after(self, memory: int, seen: Sequence[Seen]) -> int:
        for each in seen if memory else ():
            key = memory, each.observation
            memory = self._after.get(key) or self._after.setdefault(key, self._new(memory, each))
        return memory

    def is_sure(self, memory: int, histories: int) -> bool:
        """Whether no others than so many histories have come to that memory, or yet may."""
        if self.present[memory] != histories or memory in self._goes_on:
            return False
        while memory := self._earlier[memory]:
            if self.present[memory]:
                return False
        return True

    def lead(self, memory: int, node: int) -> None:
        self._leads_to[memory] = self.start(node)

    def story(self, memory: int) -> list[Seen]:
        found = []
        while seen := self._seen[memory]:
            found.append(seen)
            memory = self._earlier[memory]
        return found[::-1]

    def strategy(self, moves: Mapping[int, Mapping[Hashable, int]]) -> Strategy:
        def latest(memory: int) -> int:
            while memory in self._leads_to:
                memory = self._leads_to[memory]
            return memory

        after = {key: latest(memory) for key, memory in self._after.items()}
        return Strategy(latest(self._starts.get(0, DONE)), after, moves)

    def _new(self, earlier: int, seen: Seen | None) -> int:
        self._goes_on.add(earlier)
        self._earlier.append(earlier)
        self._seen.append(seen)
        self.present.append(0)
        return len(self._earlier) - 1


class Stage:
    """It has each player's `turns`, the `gains` on the way, and the forks that it `leaves` to.

    Histories go on in step with what both players have seen, so that those which look alike meet.
    """

    def __init__(
        self, start: int, course: Course, memories: Sequence[Memories], depths: Mapping[int, int]
    ) -> None:
        self.start, self._course, self._memories, self._depths = start, course, memories, depths
        self._turns = dict[int, Turn](), dict[int, Turn]()
        self._sequences, self.gains = [1, 1], list[Reach]()
        self.leaves = defaultdict[int, list[Reach]](list)
        self._heap = list[tuple[int, int, int]]()
        self._waiting = dict[tuple[int, int, int], dict[History, Fraction]]()
        first, second = (
            own.start(start) if player in course.watchers[start] else DONE
            for player, own in enumerate(memories)
        )
        self._go_on(start, 0, {(first, second, 0, 0): Fraction(1)})
        while self._heap:
            shared, _, node = key = heappop(self._heap)
            self._go_on(node, shared, self._still_secret(node, self._waiting.pop(key)))
        self.turns = [list(own.values()) for own in self._turns]

    def _still_secret(
        self, node: int, histories: dict[History, Fraction]
    ) -> dict[History, Fraction]:
        """The others leave the stage here."""
        unsure = list[set[int]]()
        for player, own in enumerate(self._memories):
            here = Counter([history[player] for history in histories])
            unsure.append({m for m, n in here.items() if m and not own.is_sure(m, n)})
            for memory, n in here.items():
                own.present[memory] -= n
        sure, before = list(histories), 0
        while before != (before := len(sure)):
            self._course.graph.game.workshop.ledger.spend(len(sure))
            doubted = {h for h in sure if h[0] in unsure[0] or h[1] in unsure[1]}
            sure = [history for history in sure if history not in doubted]
            for player, doubts in enumerate(unsure if sure else ()):
                doubts.update(filter(None, (history[player] for history in doubted)))
        for history in sure:
            self.leaves[node].append((history[2:], histories.pop(history)))
            for own, memory in zip(self._memories, history, strict=False):
                if memory:
                    own.lead(memory, node)
        return histories

    def _go_on(self, node: int, shared: int, histories: dict[History, Fraction]) -> None:
        if not histories:
            return
        graph, steps = self._course.graph, self._course.steps[node]
        ledger = graph.game.workshop.ledger
        ledger.turn_to(graph.block(node).place)
        ledger.spend(len(steps) * (12 + _STEPS_OF_A_HISTORY * len(histories)))
        if offer := self._course.offers.get(node):
            for at, going in self._moves(node, offer, histories):
                self._take(steps[at], shared, going)
            return
        whole = sum(weights := graph.edges[node][2])
        for step, ways in zip(steps, weights, strict=True):
            share = Fraction(ways, whole)
            self._take(step, shared, [(each, chance * share) for each, chance in histories.items()])

    def _moves(
        self, node: int, offer: Offer, histories: dict[History, Fraction]
    ) -> Iterator[tuple[int, list[tuple[History, Fraction]]]]:
        """Each edge, with the histories after that move."""
        player, met = offer.player, list[tuple[Turn, History, Fraction]]()
        turns, after, seen = self._turns[player], self._memories[player].after, [offer.seen]
        for history, chance in histories.items():
            if (memory := after(history[player], seen)) not in turns:
                own = range(first := self._sequences[player], first + len(offer.edges))
                turns[memory] = Turn(memory, node, offer, history[2 + player], own, [])
                self._sequences[player] = own.stop
            turns[memory].reaches.append((history[2:], chance))
            met.append((turns[memory], history, chance))
        # Another history of a turn may have had the same options in another order.
        for value, at in offer.edges.items():
            moved = [(t.memory, t.sequences[t.offer.places[value]], h, c) for t, h, c in met]
            if player:
                yield at, [((h[0], memory, h[2], last), c) for memory, last, h, c in moved]
            else:
                yield at, [((memory, h[1], last, h[3]), c) for memory, last, h, c in moved]

    def _take(self, step: Step, shared: int, going: list[tuple[History, Fraction]]) -> None:
        if step.gain:
            self.gains += [(each[2:], chance * step.gain) for each, chance in going]
        if not (watchers := self._course.watchers[step.target]):
            self.leaves[step.target] += [(each[2:], chance) for each, chance in going]
            return
        key = shared + step.shared, self._depths[step.target], step.target
        if key not in self._waiting:
            heappush(self._heap, key)
        waiting, (ours, theirs) = self._waiting.setdefault(key, {}), self._memories
        for (first, second, own, other), chance in going:
            first = ours.after(first, step.seen[0]) if 0 in watchers else DONE
            second = theirs.after(second, step.seen[1]) if 1 in watchers else DONE
            if (history := (first, second, own, other)) in waiting:
                waiting[history] += chance
            else:
                waiting[history] = chance
                ours.present[first] += 1
                theirs.present[second] += 1


def stages_of(course: Course, memories: Sequence[Memories]) -> list[Stage]:
    """Each before all that it leads to."""
    depths, starts, found = course.depths(), {0}, list[Stage]()
    for node in reversed(course.order):
        if node in starts and course.watchers[node]:
            found.append(Stage(node, course, memories, depths))
            starts.update(found[-1].leaves)
            course.graph.game.workshop.ledger.spend(100)
    return found
