"""Solved choices as plain numbers, for a simulator that knows only what it has seen.

A node stands for all that happened up to a choice and with it; node 0 is the start. A node and the
cards seen since then give the next move, and the next node.
"""

from collections.abc import Callable, Sequence

from tabletop_calc._games.deck.play.bags import Bag
from tabletop_calc._games.deck.play.machine import Machine, State

Advisor = Callable[[int, Sequence[Bag]], tuple[int, int]]


class Playbook:
    """Only the choices that games really come to are worked out."""

    def __init__(self, machine: Machine, best_move: Callable[[State], int]) -> None:
        self._machine = machine
        self._best_move = best_move
        self._nodes = [machine.start()]
        self._choices: dict[State, tuple[int, int]] = {}

    def choice(self, node: int, sights: Sequence[Bag]) -> tuple[int, int]:
        state = self._nodes[node]
        for cards in sights:
            state = self._machine.observe(state, cards)
        if state not in self._choices:
            move = self._best_move(state)
            self._choices[state] = move, len(self._nodes)
            self._nodes.append(self._machine.after(state, move))
        return self._choices[state]
