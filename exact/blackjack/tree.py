"""The public tree of one face-up deal: every sequence of moves that both players can see.

It stops where a player is bust for all to see, since nothing that follows changes what either can
force. It also stops where the deck is empty.
"""

from typing import Annotated, NamedTuple

import numpy as np

from tabletop_calc._games.blackjack.game import HOLD, Rules
from tabletop_calc._runtime.arrays import Array, Floats2, Integers
from tabletop_calc._runtime.bits import count_bits, lowest_bit
from tabletop_calc._runtime.compiled import helper
from tabletop_calc._runtime.entries import entry

POOL, OWN, OTHER, SEAT, AFTER_HOLD, BUSTING = range(6)
"""The columns of `facts`: the cards not face up, the face-up sums of the mover and of the other
player, who moves, whether the last move was a hold, and the draws that leave the mover bust for all
to see."""

ROOT = 1

ByNode = Annotated[Array, np.int32, 2]


class Tree(NamedTuple):
    """As in a plan, `follow[node, move]` is 0 where nobody draws again. Parents come first."""

    facts: ByNode
    follow: ByNode
    target: int

    def node_after(self, moves: tuple[int, ...]) -> int:
        node = ROOT if len(self.follow) > ROOT else 0
        for move in moves:
            node = int(self.follow[node, move])
        return node


def grow(rules: Rules, first_up: int, second_up: int, most: int) -> Tree | None:
    """None if it has more than `most` nodes."""
    facts = np.zeros((most + rules.highest + 3, 6), np.int32)
    follow = np.zeros((len(facts), rules.highest + 1), np.int32)
    pool = (2 << rules.highest) - 2 - (1 << first_up) - (1 << second_up)
    facts[ROOT, :3] = pool, first_up, second_up
    size = _grow(facts, follow, np.zeros(rules.highest**2 * 2, np.int64), rules.target, most)
    return Tree(facts[:size], follow[:size], rules.target) if size <= most else None


@helper
def _is_bust(shown: int, pool: int, target: int) -> bool:
    return shown + lowest_bit(pool) > target


@helper
def _goes_on(pool: int, own: int, other: int, target: int) -> bool:
    return count_bits(pool) > 2 and not _is_bust(max(own, other), pool, target)


@entry
def _grow(facts: ByNode, follow: ByNode, stack: Integers, target: int, most: int) -> int:
    """Depth first, as a sweep goes, so that it reads its memory in order."""
    waiting = int(_goes_on(facts[ROOT, POOL], facts[ROOT, OWN], facts[ROOT, OTHER], target))
    stack[0], size = ROOT, ROOT + waiting
    while waiting and size <= most:
        waiting -= 1
        node, first = stack[waiting], size
        pool, own, other = facts[node, POOL], facts[node, OWN], facts[node, OTHER]
        for move in range(follow.shape[1]):
            if facts[node, AFTER_HOLD] if move == HOLD else not pool >> move & 1:
                continue
            left = pool & ~(1 << move)
            if _goes_on(left, own + move, other, target):
                follow[node, move] = size
                facts[size, POOL], facts[size, OWN], facts[size, OTHER] = left, other, own + move
                facts[size, SEAT], facts[size, AFTER_HOLD] = 1 - facts[node, SEAT], move == HOLD
                size += 1
            elif _is_bust(own + move, left, target):
                facts[node, BUSTING] |= 1 << move
        for child in range(size - 1, first - 1, -1):
            stack[waiting], waiting = child, waiting + 1
    return size


def reachable_draws(tree: Tree, draws: Array, seat: int) -> Array:
    """The nodes that this seat's own moves allow, and at or after which it may still draw."""
    hidden = np.full(len(tree.facts), -1, np.int64)
    _mark_drawers(tree, draws, seat, hidden)
    return np.not_equal(hidden, 0)


@entry
def _mark_drawers(tree: Tree, draws: Floats2, seat: int, hidden: Integers) -> None:
    """Leave at each node the set of hidden cards with which the seat draws, there or later."""
    facts, follow = tree.facts, tree.follow
    for node in range(ROOT, len(facts)):
        hidden[node] &= facts[node, POOL]
        drawers = holders = hidden[node]
        for card in range(follow.shape[1] if facts[node, SEAT] == seat else 0):
            drawers &= ~((draws[node, card] == 0) << card)
            holders &= ~((draws[node, card] == 1) << card)
        for move in range(follow.shape[1]):
            hidden[follow[node, move]] = holders if move == HOLD else drawers
        hidden[node] = drawers if facts[node, SEAT] == seat else 0
    hidden[0] = 0
    for node in range(len(facts) - 1, 0, -1):
        for move in range(follow.shape[1]):
            hidden[node] |= hidden[follow[node, move]]
