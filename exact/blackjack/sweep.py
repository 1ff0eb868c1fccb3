"""One pass over a public tree for one player, for all hidden cards at once.

Going down, `reach[move, h]` is the chance that the deck and the opponent lead to a move if the
opponent hides h. Coming back up, `worth[move, h]` is what the move brings the player who hides h,
weighed by those chances. Branches that the opponent never takes are not visited.

The same pass learns, by predictive CFR+ (Farina, Kroer and Sandholm), or takes the better move
everywhere, which gives a best response and so a bound on the game's value.
"""

from typing import Any, NamedTuple

import numpy as np

from tabletop_calc._exact.blackjack.tree import BUSTING, OTHER, OWN, POOL, SEAT, Tree
from tabletop_calc._games.blackjack.game import HOLD
from tabletop_calc._runtime.arrays import Array, Floats, Floats2, Floats3, Integers2
from tabletop_calc._runtime.bits import count_bits, lowest_bit, signed, unsigned
from tabletop_calc._runtime.compiled import helper
from tabletop_calc._runtime.entries import entry
from tabletop_calc._runtime.vectors import (
    WIDTH,
    everywhere,
    load,
    not_below_zero,
    positive,
    store,
    total,
    within,
    zero_rows,
)

HOLDING, DRAWING = 0, 1
BEFORE, START = 0, 1
"""Depths. The one before the start holds the reach that is given, and gets the start's value."""

_NODE, _KIND, _MOVES, _CHOOSES = range(4)
_OPTIMISM = 0.55
_NEW = -1
_DEEPEST = 2 * WIDTH + 4
_ROUNDING = 1e-10  # A chance this small would only keep a dead branch in the sweep.
_SAME_WORTH = 1e-12  # Relative to the reach: rounding must not turn a tie into a draw.


class Visits(NamedTuple):
    """The nodes from the start down to the present one. Card c is in lane c - 1 of every row."""

    path: Integers2
    reach: Floats3
    worth: Floats3
    cards: Floats

    @classmethod
    def new(cls) -> "Visits":
        reach, worth = zero_rows(2, _DEEPEST, 2)
        return cls(np.zeros((_DEEPEST, 4), np.int64), reach, worth, np.arange(1.0, WIDTH + 1))


class Learning(NamedTuple):
    """By node, move and hidden card. This round's play enters the averages with that `weight`.

    Older regrets fade to the share `memory`.
    """

    regrets: Floats3
    averages: Floats3
    weight: float
    thorough: bool
    memory: float


RESPONDING = Learning(np.zeros((0, 2, WIDTH)), np.zeros((0, 2, WIDTH)), 0.0, True, 1.0)


@entry
def sweep(
    tree: Tree, visits: Visits, start: int, seat: int, draws: Floats2, learning: Learning
) -> None:
    """Rewrite that seat's `draws` from the start on.

    Unless it is thorough, the pass also leaves out the draws that the seat itself never makes.
    """
    path, depth = visits.path, START
    store(visits.worth, 2 * BEFORE, everywhere(0))
    path[START, _NODE], path[START, _KIND], path[START, _MOVES] = start, HOLDING, _NEW
    while depth > BEFORE:
        at = unsigned(depth)
        if path[at, _MOVES] == _NEW:
            _go_down(tree, visits, depth, seat, draws, learning)
        moves = path[at, _MOVES]
        if not moves:
            _come_up(visits, depth, draws, learning)
            depth -= 1
            continue
        move, path[at, _MOVES] = lowest_bit(moves), moves & moves - 1
        child = tree.follow[unsigned(path[at, _NODE]), unsigned(move)]
        if child:
            depth += 1
            to = unsigned(depth)
            path[to, _NODE], path[to, _KIND], path[to, _MOVES] = child, move != HOLD, _NEW
        else:
            _showdown(tree, visits, depth, seat, move)


@helper
def _go_down(
    tree: Tree, visits: Visits, depth: int, seat: int, draws: Array, learning: Learning
) -> None:
    at = unsigned(depth)
    node = unsigned(visits.path[at, _NODE])
    pool, mine = tree.facts[node, POOL], tree.facts[node, SEAT] == seat
    held = drawn = within(load(visits.reach, 2 * depth - 2 + visits.path[at, _KIND]), pool >> 1)
    drawing = load(draws, node)
    if not mine:
        held, drawn = held - held * drawing, held * drawing
    if learning.weight and not mine:
        _add(learning.averages, 2 * signed(node) + HOLDING, held * everywhere(learning.weight))
        _add(learning.averages, 2 * signed(node) + DRAWING, drawn * everywhere(learning.weight))
    drawn = drawn * everywhere(1 / (count_bits(pool) - 2))
    store(visits.reach, 2 * depth + HOLDING, held)
    store(visits.reach, 2 * depth + DRAWING, drawn)
    store(visits.worth, 2 * depth + HOLDING, everywhere(0))
    store(visits.worth, 2 * depth + DRAWING, everywhere(0))
    ever_draws = learning.thorough or not mine or positive(drawing) != 0
    moves, drawers = int(positive(held) != 0), positive(drawn) << 1
    if drawers and ever_draws:
        store(visits.worth, 2 * depth + DRAWING, _bust(tree, visits, node, drawn, mine))
        moves |= pool & ~tree.facts[node, BUSTING]
        if count_bits(drawers) == 1:  # The opponent must hide that card, so it is not drawn.
            moves &= ~drawers
    visits.path[at, _MOVES], visits.path[at, _CHOOSES] = moves, mine and ever_draws


@helper
def _add(rows: Array, row: int, vector: Any) -> None:
    store(rows, row, load(rows, row) + vector)


@helper
def _not_bust(tree: Tree, visits: Visits, shown: int) -> Any:
    """The lanes of the hidden cards that leave that hand within the target."""
    return positive(everywhere(tree.target + 1 - shown) - load(visits.cards, 0))


@helper
def _bust(tree: Tree, visits: Visits, node: int, drawn: Any, mine: bool) -> Any:
    """The worth of all the draws that leave the mover bust for all to see, together.

    The other player then wins unless bust too. Neither hidden card can be the one that is drawn.
    """
    busting, lanes = tree.facts[node, BUSTING] >> 1, tree.facts[node, POOL] >> 1
    if not busting:
        return everywhere(0)
    winners = _not_bust(tree, visits, tree.facts[node, OTHER])
    chance = within(drawn, winners if mine else lanes)
    bust_cards = everywhere(count_bits(busting)) - within(everywhere(1), busting)
    of_busting = within(chance, busting)
    worth = (total(chance) - chance) * bust_cards - (total(of_busting) - of_busting)
    return within(everywhere(0) - worth, lanes) if mine else within(worth, lanes & winners)


@helper
def _showdown(tree: Tree, visits: Visits, depth: int, seat: int, move: int) -> None:
    """Add the worth of a move after which nobody draws."""
    node, kind = unsigned(visits.path[unsigned(depth), _NODE]), int(move != HOLD)
    own, other = tree.facts[node, OWN] + move, tree.facts[node, OTHER]
    if tree.facts[node, SEAT] != seat:
        own, other = other, own
    lanes = (tree.facts[node, POOL] & ~(1 << move)) >> 1
    scores = within(load(visits.cards, 0) + everywhere(own), _not_bust(tree, visits, own))
    worth, theirs = everywhere(0), positive(load(visits.reach, 2 * depth + kind)) & lanes
    while theirs:
        lane, theirs = lowest_bit(theirs), theirs & theirs - 1
        chance = everywhere(visits.reach[unsigned(depth), unsigned(kind), unsigned(lane)])
        to_beat = everywhere((other + lane + 1) * (other + lane + 1 <= tree.target))
        others = lanes & ~(1 << lane)
        worth = worth + within(chance, positive(scores - to_beat) & others)
        worth = worth - within(chance, positive(to_beat - scores) & others)
    _add(visits.worth, 2 * depth + kind, worth)


@helper
def _come_up(visits: Visits, depth: int, draws: Array, learning: Learning) -> None:
    at = unsigned(depth)
    held, drawn = load(visits.worth, 2 * depth + HOLDING), load(visits.worth, 2 * depth + DRAWING)
    node, value = visits.path[at, _NODE], held + drawn
    if visits.path[at, _CHOOSES] and learning.weight:
        value = held + load(draws, node) * (drawn - held)
        noise = total(load(visits.reach, 2 * depth + HOLDING)) * everywhere(_SAME_WORTH)
        matters = positive(drawn - held - noise) | positive(held - drawn - noise)
        for_holding, for_drawing = within(held - value, matters), within(drawn - value, matters)
        holding = _expected_regret(learning, 2 * node + HOLDING, for_holding)
        drawing = _expected_regret(learning, 2 * node + DRAWING, for_drawing)
        chance = drawing / (holding + drawing + everywhere(1e-300))
        store(draws, node, _without_traces(chance, _ROUNDING))
    elif visits.path[at, _CHOOSES]:
        margin = total(load(visits.reach, 2 * depth + HOLDING)) * everywhere(_SAME_WORTH)
        store(draws, node, within(everywhere(1), positive(drawn - held - margin)))
        value = held + not_below_zero(drawn - held)
    _add(visits.worth, 2 * depth - 2 + visits.path[at, _KIND], value)


@helper
def _expected_regret(learning: Learning, row: int, new: Any) -> Any:
    """Add this round's regret. The next round is expected to bring part of it again."""
    so_far = not_below_zero(load(learning.regrets, row) * everywhere(learning.memory) + new)
    store(learning.regrets, row, so_far)
    return not_below_zero(so_far + new * everywhere(_OPTIMISM))


@entry
def mean_policy(averages: Floats3, trace: float, draws: Floats2) -> None:
    """Without the `trace` that early rounds leave. What is not reached holds."""
    for node in range(len(draws)):
        holding, drawing = load(averages, 2 * node + HOLDING), load(averages, 2 * node + DRAWING)
        mean = within(drawing / (holding + drawing), positive(holding + drawing))
        store(draws, node, _without_traces(mean, trace))


@helper
def _without_traces(chance: Any, trace: float) -> Any:
    always, mixed = positive(chance - everywhere(1 - trace)), positive(chance - everywhere(trace))
    return within(chance, mixed & ~always) + within(everywhere(1), always)
