"""The states that a game can reach, and their edges, in arrays."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np

from tabletop_calc._exact.custom.blocks.tables import Column, Row, rows_of
from tabletop_calc._exact.custom.games.game import Game
from tabletop_calc._exact.custom.large import kernels
from tabletop_calc._exact.custom.large.columns import Codes, Columns, Sheet, is_too_large
from tabletop_calc._games.custom.blocks import Block, Move
from tabletop_calc._games.custom.places import TOO_LARGE
from tabletop_calc._runtime.arrays import Array

_BATCH = 20_000


class LargeGraph:
    """A node is a row of `states`: its block's number, and then its state. The game has no totals.

    Only loops, chance and choices make nodes. `sign` is the first player's side.
    """

    def __init__(self, game: Game, sign: int) -> None:
        self.game, self._ledger, self._codes = game, game.workshop.ledger, Codes()
        self._sheet = cache(lambda block: Sheet(game, block, self._codes))
        width, self._size = 1 + max(map(len, game.states.values())), 0
        self.states, self._slots = np.zeros((0, width), np.int64), np.zeros(0, np.int32)
        self._nodes(game.routine.blocks[game.routine.first], [], 1)
        batches, done = list[Sequence[Array]](), 0
        while done < self._size:
            numbers = self.states[done : min(self._size, done + _BATCH), 0].copy()
            for number in np.unique(numbers).tolist():
                nodes = done + np.flatnonzero(numbers == number)
                batches.append((nodes, *self._edges(game.routine.blocks[number], nodes)))
            done += len(numbers)
        self.states = self.states[: self._size]
        nodes, sides, counts, targets, chances = map(np.concatenate, zip(*batches, strict=True))
        by_node = np.empty((3, self._size), np.int32)
        by_node[:, nodes] = counts.cumsum() - counts, counts.cumsum(), sign * sides
        self.links = kernels.Links(by_node[0], by_node[1], by_node[2], targets, chances)
        order, bounds = np.zeros(self._size, np.int32), np.zeros(self._size + 1, np.int32)
        scratch = np.zeros((6, self._size), np.int32)
        count = kernels.find_parts(self.links, kernels.Parts(order, bounds), scratch)
        self.parts = kernels.Parts(order, bounds[: count + 1])

    def at(self, number: int) -> Array:
        """The nodes of that block."""
        return np.flatnonzero(self.states[:, 0] == number)

    def columns(self, number: int, nodes: Array) -> list[Column]:
        terms = enumerate(self.game.states[number], start=1)
        return [self._codes.plain(term, self.states[nodes, at]) for at, term in terms]

    def rows(self, number: int, nodes: Array) -> list[Row]:
        return rows_of(self.columns(number, nodes), len(nodes))

    def moves(self, number: int, nodes: Array) -> list[Sequence[Move]]:
        plan, find = self.game.plan(number), self.game.moves
        is_plain = not (plan.offer or self.game.policy)
        states = [] if is_plain else self.columns(number, nodes)
        return (self.game.policy_moves if self.game.policy else find)(plan, states, len(nodes))

    def _edges(self, block: Block, nodes: Array) -> Sequence[Array]:
        """Each node's side and number of edges, and each edge's target and chance."""
        self._ledger.turn_to(block.place)
        terms, sides = self.game.states[block.number], np.zeros(len(nodes), np.int32)
        states = Columns(
            dict(zip(terms, self.states[nodes].T[1:].copy(), strict=False)), len(nodes)
        )
        if block.choice:
            moves, variable = self.moves(block.number, nodes), block.choice.variable
            if not self.game.policy:
                sides = 3 - 2 * self._sheet(block).players(states)
            counts = np.fromiter(map(len, moves), np.intp)
            chosen = self._codes.packed(variable, chain.from_iterable(moves))
            moved = states.of_rows(np.repeat(np.arange(len(nodes)), counts), {variable: chosen})
            rows, _, chances = self._sheet(block).dealt(moved)
        else:
            rows, counts, chances = self._sheet(block).dealt(states)
        self._ledger.spend(len(nodes) + rows.count // 2)
        targets = self._targets(block, rows)
        return (
            (sides, counts, targets, chances)
            if block.exits
            else (sides, 0 * counts, targets[:0], chances[:0])
        )

    def _targets(self, block: Block, rows: Columns) -> Array:
        sheet, found = self._sheet(block), np.empty(rows.count, np.int32)
        self._ledger.spend(300 + rows.count // 16)
        for check in sheet.checks:
            if rows.where(check.tests)[0].count:
                raise check.place.error(check.problem)
        for each, carried in zip(block.exits, sheet.carried, strict=True):
            taking, places = rows.where(each.tests)
            if not taking.count:
                continue
            target, values = self.game.routine.blocks[each.target], [taking[t] for t in carried]
            if target.loop or target.choice or not target.exits or self._sheet(target).has_chance:
                found[places] = self._nodes(target, values, taking.count)
            else:
                known = dict(zip(self.game.states[each.target], values, strict=True))
                passing = self._sheet(target).dealt(Columns(known, taking.count))[0]
                found[places] = self._targets(target, passing)
        return found

    def _nodes(self, block: Block, values: Sequence[Array], count: int) -> Array:
        rows, found = np.zeros((count, self.states.shape[1]), np.int64), np.empty(count, np.int32)
        rows[:, 0] = block.number
        for at, column in enumerate(values, start=1):
            rows[:, at] = column
        if self._size + count > len(self.states):
            self._grow(1 << (self._size + count).bit_length())
        before = self._size
        self._size = kernels.number_states(rows, found, self.states, self._slots, before)
        if is_too_large(self.states[before : self._size]):
            raise block.place.limit(TOO_LARGE)
        self._ledger.spend((self._size - before) * rows.shape[1] // 4)
        return found

    def _grow(self, room: int) -> None:
        old, self.states = (
            self.states[: self._size],
            np.zeros((room, self.states.shape[1]), np.int64),
        )
        self._slots = np.full(2 * room, -1, np.int32)
        kernels.number_states(old, np.empty(len(old), np.int32), self.states, self._slots, 0)
