"""One pass over a public tree for one player, for all hidden cards at once.

Going down, `reach[move, h]` is the chance that the deck and the opponent lead to a move if the
opponent hides h. Coming back up, `worth[move, h]` is what the move brings the player who hides h,
weighed by those chances. Branches that the opponent never takes are not visited.

The same pass learns, by predictive CFR+ (Farina, Kroer and Sandholm), or takes the better move
everywhere, which gives a best response and so a bound on the game's value.
"""

from typing import NamedTuple

import numpy as np

from tabletop_calc._exact.blackjack.tree import BUSTING, OTHER, OWN, POOL, SEAT, Tree
from tabletop_calc._games.blackjack.game import HOLD
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import count_bits, lowest_bit, signed, unsigned
from tabletop_calc._runtime.compiled import borrowing, kernel

HOLDING, DRAWING = 0, 1
BEFORE, START = 0, 1
"""Visits. The one before the start holds the reach that is given, and gets the start's value."""

_NODE, _PARENT, _KIND, _CHOOSES = range(4)
_SAME_WORTH = 1e-12  # Relative to the reach: rounding must not turn a tie into a draw.


class Visits(NamedTuple):
    """Scratch memory, in the order in which nodes are visited."""

    path: Array
    reach: Array
    worth: Array

    @classmethod
    def of(cls, tree: Tree) -> "Visits":
        nodes, cards = tree.follow.shape
        return cls(np.zeros((nodes, 4), np.uint32), *np.zeros((2, nodes, 2, cards)))


class Learning(NamedTuple):
    """By node, move and hidden card. This round's play enters the averages with that `weight`."""

    regrets: Array
    averages: Array
    weight: float
    thorough: bool


RESPONDING = Learning(np.zeros((0, 2, 0)), np.zeros((0, 2, 0)), 0.0, True)


@kernel
def sweep(
    tree: Tree, visits: Visits, start: int, seat: int, draws: Array, learning: Learning
) -> None:
    """Rewrite that seat's `draws` from the start on.

    Unless it is thorough, the pass also leaves out the draws that the seat itself never makes.
    """
    visits.path[START, _NODE] = start
    visits.worth[BEFORE] = 0
    count = _go_down(tree, visits, seat, draws, learning)
    _come_up(tree, visits, count, draws, learning)


@borrowing
def _go_down(tree: Tree, visits: Visits, seat: int, draws: Array, learning: Learning) -> int:
    facts, path, reach, worth = tree.facts, visits.path, visits.reach, visits.worth
    visit, count = START, START + 1
    while visit < count:
        at = unsigned(visit)
        node, parent, kind = path[at, _NODE], path[at, _PARENT], path[at, _KIND]
        pool, mine = signed(facts[node, POOL]), facts[node, SEAT] == seat
        each_card = 1 / (count_bits(pool) - 2)
        holds, drawers, ever_draws = False, 0, learning.thorough or not mine
        for slot in range(count_bits(pool)):
            card = tree.cards[node, slot]
            chance, drawing = reach[parent, kind, card], draws[node, card]
            held, drawn = (chance, chance) if mine else (chance * (1 - drawing), chance * drawing)
            reach[at, HOLDING, card], reach[at, DRAWING, card] = held, drawn * each_card
            worth[at, HOLDING, card] = worth[at, DRAWING, card] = 0
            holds |= held > 0
            drawers |= (drawn > 0) << card
            ever_draws |= drawing > 0
            if learning.weight and not mine:
                learning.averages[node, HOLDING, card] += learning.weight * held
                learning.averages[node, DRAWING, card] += learning.weight * drawn
        path[at, _CHOOSES] = mine and ever_draws
        own, other = facts[node, OWN], facts[node, OTHER]
        if not mine:
            own, other = other, own
        moves = signed(holds)
        if drawers and ever_draws:
            _bust(tree, visits, at, own, other, mine)
            moves |= pool & ~facts[node, BUSTING]
            if count_bits(drawers) == 1:  # The opponent must hide that card, so it is not drawn.
                moves &= ~drawers
        while moves:
            move = lowest_bit(moves)
            moves &= moves - 1
            child = tree.follow[node, unsigned(move)]
            if child:
                to = unsigned(count)
                path[to, _NODE], path[to, _PARENT], path[to, _KIND] = child, at, move != HOLD
                count += 1
            else:
                _showdown(tree, visits, at, move, own + move * mine, other + move * (not mine))
        visit += 1
    return count


@borrowing
def _bust(tree: Tree, visits: Visits, at: int, own: int, other: int, mine: bool) -> None:
    """All the draws that leave the mover bust for all to see, together.

    The other player then wins unless bust too. Neither hidden card can be the one that is drawn.
    """
    node = visits.path[at, _NODE]
    busting, slots = tree.facts[node, BUSTING], count_bits(tree.facts[node, POOL])
    counted = tree.target - other if mine else 64
    every, of_busting = 0.0, 0.0
    for slot in range(slots if busting else 0):
        card = tree.cards[node, slot]
        chance = visits.reach[at, DRAWING, card] * (card <= counted)
        every += chance
        of_busting += chance * (busting >> card & 1)
    for slot in range(slots if busting else 0):
        card = tree.cards[node, slot]
        chance, busts = visits.reach[at, DRAWING, card] * (card <= counted), busting >> card & 1
        total = (every - chance) * (count_bits(busting) - busts) - (of_busting - chance * busts)
        visits.worth[at, DRAWING, card] = -total if mine else total * (own + card <= tree.target)


@borrowing
def _showdown(tree: Tree, visits: Visits, at: int, move: int, own: int, other: int) -> None:
    """Add the worth of a move after which nobody draws."""
    node, kind = visits.path[at, _NODE], unsigned(move != HOLD)
    slots = count_bits(tree.facts[node, POOL])
    for their_slot in range(slots):
        theirs = tree.cards[node, their_slot]
        chance = visits.reach[at, kind, theirs]
        if chance and theirs != move:
            to_beat = (other + theirs) * (other + theirs <= tree.target)
            for slot in range(slots):
                card = tree.cards[node, slot]
                score = (own + card) * (own + card <= tree.target)
                payoff = ((score > to_beat) - (score < to_beat)) * (card != theirs) * (card != move)
                visits.worth[at, kind, card] += chance * payoff


@borrowing
def _come_up(tree: Tree, visits: Visits, count: int, draws: Array, learning: Learning) -> None:
    path, worth = visits.path, visits.worth
    for visit in range(count - 1, BEFORE, -1):
        at = unsigned(visit)
        node, parent, kind = path[at, _NODE], path[at, _PARENT], path[at, _KIND]
        slots, margin = count_bits(tree.facts[node, POOL]), 0.0
        for slot in range(0 if learning.weight else slots):
            margin += _SAME_WORTH * visits.reach[at, HOLDING, tree.cards[node, slot]]
        for slot in range(slots):
            card = tree.cards[node, slot]
            held, drawn = worth[at, HOLDING, card], worth[at, DRAWING, card]
            if not path[at, _CHOOSES]:
                value = held + drawn
            elif learning.weight:
                value = held + draws[node, card] * (drawn - held)
                draws[node, card] = _learn(
                    learning.regrets, node, card, held - value, drawn - value
                )
            else:
                draws[node, card] = drawn > held + margin
                value = max(held, drawn)
            worth[parent, kind, card] += value


@borrowing
def _learn(regrets: Array, node: int, card: int, for_holding: float, for_drawing: float) -> float:
    """Add this round's regrets. Returns the next chance to draw, expecting the same ones again."""
    regrets[node, HOLDING, card] = max(0.0, regrets[node, HOLDING, card] + for_holding)
    regrets[node, DRAWING, card] = max(0.0, regrets[node, DRAWING, card] + for_drawing)
    holding: float = max(0.0, regrets[node, HOLDING, card] + for_holding)
    drawing: float = max(0.0, regrets[node, DRAWING, card] + for_drawing)
    return drawing / (holding + drawing + 1e-300)
