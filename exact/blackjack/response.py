"""The best answer to a simple policy, by backward induction.

The policy is fixed, so each of its moves rules some hidden cards out and leaves the others equally
likely. All that matters of the past is thus the cards in view and the set of `suspects`. States are
listed forwards, a layer for each card drawn, and valued backwards. A value is wins minus losses,
summed over the suspects and the orders of the deck: an integer, so that ties are exact.
"""

from collections.abc import Iterable
from itertools import permutations
from math import factorial
from typing import NamedTuple

import numpy as np

from tabletop_calc._exact.blackjack.views import Masks, Moves, payoffs
from tabletop_calc._games.blackjack.game import HOLD, Rules
from tabletop_calc._games.blackjack.policies import Plan, Policy
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._runtime.arrays import Array

MAX_HIGHEST = 12

# A state is one integer. From its low end: suspects, pool (the cards not face up), hidden, shown.
_POOL, _HIDDEN, _SHOWN = 16, 32, 36


class Response(NamedTuple):
    """At each of its own nodes, `hold` and `draw` are out of `cases`."""

    plan: Plan
    hold: Array
    draw: Array
    cases: Array


class _Stage(NamedTuple):
    """The states of one layer with the same mover, before or after a hold."""

    first: int
    states: Array
    holding: Array
    own_turn: bool
    after_hold: bool
    deck: int


def check_size(rules: Rules) -> None:
    if rules.highest > MAX_HIGHEST:
        problem = f"{rules.highest} cards are past the limit of {MAX_HIGHEST} for a best response"
        raise LimitError(problem, "highest")


def respond(
    rules: Rules, policy: Policy, seat: int, deals: Iterable[tuple[int, ...]] | None = None
) -> Response:
    """The response from that seat, for those deals of (hidden, up, other_up), or for all."""
    hidden, up, other_up = np.array(list(deals or permutations(rules.cards, 3))).T
    graph = _Graph(rules, policy)
    pool = graph.masks.full - (1 << up) - (1 << other_up)
    dealt = up << _SHOWN | hidden << _HIDDEN | pool << _POOL | pool - (1 << hidden)
    start = np.zeros((rules.highest + 1,) * 3, np.int32)
    start[hidden, up, other_up] = graph.grow(dealt, own_turn=seat == 0)
    follow = np.concatenate(graph.follow)
    graph.follow.clear()
    hold, draw, value, cases = np.zeros((4, len(follow)), np.int32)
    draws = np.zeros(len(follow), np.float32)
    for stage in reversed(graph.stages):
        nodes = slice(stage.first, stage.first + len(stage.states))
        orders = factorial(stage.deck)
        draw[nodes] = value[follow[nodes, 1:]].sum(axis=1)
        ended = graph.showdown(stage.holding) * orders if stage.after_hold else 0
        hold[nodes] = value[follow[nodes, HOLD]] + ended
        if stage.own_turn:
            draws[nodes] = (draw[nodes] > hold[nodes]) & (stage.deck > 0)
            value[nodes] = np.where(draws[nodes], draw[nodes], hold[nodes])
            cases[nodes] = np.bitwise_count(_unpack(stage.states)[0]).astype(int) * orders
        else:
            value[nodes] = draw[nodes] + hold[nodes]
    # A node knows its hidden card, so one column serves for all.
    by_hidden = np.broadcast_to(draws[:, np.newaxis], follow.shape)
    return Response(Plan(start, follow, by_hidden), hold, draw, cases)


def _unpack(states: Array) -> tuple[Array, Array, Array, Array]:
    return states & 0xFFFF, states >> _POOL & 0xFFFF, states >> _HIDDEN & 15, states >> _SHOWN


class _Graph:
    def __init__(self, rules: Rules, policy: Policy) -> None:
        self.rules, self.masks = rules, Masks(rules)
        self.stages: list[_Stage] = []
        self.follow = [np.zeros((1, rules.highest + 1), np.int32)]
        self._size = 1
        # The suspects that would draw, by the responder's face-up sum and the pool.
        self._would_draw = np.zeros((self.masks.total + 1, len(self.masks.cards)), np.int64)
        pools = np.arange(0, len(self.masks.cards), 2)
        face_up = self.masks.total - self.masks.sums[pools]
        shown, which = np.nonzero(np.arange(self.masks.total + 1)[:, np.newaxis] < face_up)
        moves = Moves(policy, rules, self.masks)
        for card in rules.cards:
            fits = (pools[which] >> card & 1 == 1) & (pools[which] != 1 << card)
            at, pool = shown[fits], pools[which][fits]
            self._would_draw[at, pool] |= moves.draws(pool - (1 << card), at).astype(int) << card

    def grow(self, dealt: Array, own_turn: bool) -> Array:
        """List every state that follows from the deals. Returns the deals' nodes."""
        start = np.zeros(len(dealt), np.int32)
        # By whose turn it is: states that a draw has led to, and where to note their nodes.
        arriving = {own_turn: [(dealt, start, np.arange(len(dealt)))]}
        for deck in range(self.rules.highest - 4, -1, -1):
            layer, arriving = arriving, {}
            for turn, links in layer.items():
                for mover, after_hold in ((turn, False), (not turn, True)):
                    states = self._add_nodes(links)
                    follow = self.follow[-1]
                    drawing, holding = self._split(states, mover)
                    first = self._size - len(states)
                    self.stages.append(_Stage(first, states, holding, mover, after_hold, deck))
                    arriving.setdefault(not mover, []).extend(self._draws(drawing, mover, follow))
                    holds = np.flatnonzero(holding & 0xFFFF)
                    links = [(holding[holds], follow[:, HOLD], holds)]
        return start

    def _add_nodes(self, links: list[tuple[Array, Array, Array]]) -> Array:
        states, which = np.unique(np.concatenate([link[0] for link in links]), return_inverse=True)
        done = 0
        for _, column, rows in links:
            column[rows] = self._size + which[done : done + len(rows)]
            done += len(rows)
        self._size += len(states)
        self.follow.append(np.zeros((len(states), self.rules.highest + 1), np.int32))
        return states

    def _split(self, states: Array, own_turn: bool) -> tuple[Array, Array]:
        """The states with just the suspects that draw, and with just those that hold."""
        if own_turn:
            return states, states
        suspects, pool, _, shown = _unpack(states)
        drawers = suspects & self._would_draw[shown, pool]
        return states - suspects + drawers, states - drawers

    def _draws(
        self, states: Array, own_turn: bool, follow: Array
    ) -> list[tuple[Array, Array, Array]]:
        suspects, pool, hidden, _ = _unpack(states)
        unseen, links = pool - (1 << hidden), []
        for card in self.rules.cards:
            rows = np.flatnonzero((unseen >> card & 1 == 1) & (suspects & ~(1 << card) != 0))
            after = states[rows] & ~(1 << card | 1 << card + _POOL)
            links.append((after + (card * own_turn << _SHOWN), follow[:, card], rows))
        return links

    def showdown(self, states: Array) -> Array:
        """Wins minus losses over the suspects."""
        suspects, pool, hidden, shown = _unpack(states)
        other = self.masks.total - self.masks.sums[pool] - shown
        totals, cards = np.arange(self.masks.total + 1), np.array(self.rules.cards)
        signs = payoffs(totals[:, None, None], totals[None, :, None] + cards, self.rules)
        beaten, winning = (((signs == sign) << cards).sum(axis=2) for sign in (1, -1))
        wins = np.bitwise_count(suspects & beaten[hidden + shown, other]).astype(int)
        net: Array = wins - np.bitwise_count(suspects & winning[hidden + shown, other])
        return net
