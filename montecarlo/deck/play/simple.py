"""Simple play in the kernel. `board.axes` counts the cards in view along the table's axes."""

from typing import NamedTuple

import numpy as np

from tabletop_calc._games.deck.play.bags import ONE, kinds_in
from tabletop_calc._games.deck.play.machine import AGAIN, STOP
from tabletop_calc._games.deck.play.simple import SimpleRule
from tabletop_calc._games.deck.play.steps import Op
from tabletop_calc._montecarlo.deck.play.board import FIELD, FIXED, HAND, SPARE, TOP, Board, slot
from tabletop_calc._montecarlo.deck.play.tables import (
    BARRED_BY,
    NONE,
    NUMBER,
    OP,
    START,
    STOP_AT,
    Tables,
)
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import borrowing, subroutine

_PLAY, _MULLIGAN, _TAKE = int(Op.PLAY), int(Op.MULLIGAN), int(Op.TAKE)
_STACK, _TAP, _LIFT = int(Op.STACK), int(Op.TAP), int(Op.LIFT)
_AXIS, _RANK, _PRECEDENCE, _STAYS, _DUMPS, _COSTS = range(6)
_CAP, _STRIDE = range(2)
_FINDS, _PAYS = range(2)


class RuleArrays(NamedTuple):
    """With no `scores`, there is no rule. The last of the `axes` takes the cards that have none."""

    scores: Array
    met: Array
    lacking: Array
    axes: Array
    kinds: Array
    sets: Array
    bars: Array


def rule_arrays(rule: SimpleRule | None) -> RuleArrays:
    if rule is None:
        numbers, truths = np.zeros((0, 0), np.int64), np.zeros((0, 0), bool)
        empty_sets, no_bars = np.zeros((0, 0, 0), bool), np.zeros(0, np.int64)
        return RuleArrays(numbers, truths, truths, numbers, numbers, empty_sets, no_bars)
    promise, playout = rule.promise, rule.playout
    every = range(len(playout.cards))
    kinds, sets = np.zeros((len(every), 6), np.int64), np.zeros((len(every), 2, len(every)), bool)
    kinds[:, _AXIS] = [axis if axis >= 0 else len(promise.caps) for axis in promise.axis_of]
    kinds[:, _RANK] = rule.ranks
    for kind, traits in rule.traits.items():
        kinds[kind, _PRECEDENCE:] = rule.order.index(kind), traits.stays, traits.dumps, traits.costs
        sets[kind, _FINDS, list(kinds_in(playout.deck & traits.finds))] = True
        sets[kind, _PAYS] = [bool(traits.cost_kinds & ONE[other]) for other in every]
    axes = np.array([*zip(promise.caps, promise.strides, strict=True), (0, 0)], np.int64)
    bars = np.array([rule.bars.get(step, 0) for step in playout.steps], np.int64)
    return RuleArrays(promise.scores, promise.met, promise.lacking, axes, kinds, sets, bars)


@subroutine
def simple_move(
    rule: RuleArrays, tables: Tables, board: Board, step: int, moves: int, turn: int, marks: int
) -> int:
    """`board.moves` starts with so many kinds that may be chosen."""
    op = tables.steps[step, OP]
    _count_axes(rule, board)
    if op == _PLAY:
        return _play(rule, board, moves, turn)
    if op == _TAP:
        return int(board.moves[0])
    if op in (_TAKE, _STACK):
        if op == _STACK:
            for place in range(board.places[TOP], board.places[FIXED]):
                board.axes[rule.kinds[board.deck[slot(board, place)], _AXIS]] += 1
        best = _most_useful(rule, tables, board, moves, turn, marks)
        gain = _score(rule, board, turn, best, 1) - _score(rule, board, turn, best, 0)
        return best if gain > 0 or (gain == 0 and op == _TAKE) else STOP
    if op == _LIFT and tables.steps[step, STOP_AT] != NONE:
        for kind in board.moves[:moves]:
            is_spare = _score(rule, board, 0, kind, -1) >= _score(rule, board, 0, kind, 0)
            if is_spare and tables.kinds[kind, START] == NONE:
                return int(kind)
        return STOP
    for kind in range(len(rule.kinds)):
        board.zones[SPARE, kind] = board.zones[HAND, kind] if op == _MULLIGAN else 0
    for kind in board.moves[: 0 if op == _MULLIGAN else moves]:
        board.zones[SPARE, kind] = 1
    kind = 0
    for _ in range(tables.steps[step, NUMBER] if op == _MULLIGAN else 1):
        kind = _give_up_least_useful(rule, board, turn)
    if op == _MULLIGAN:
        return STOP if _score(rule, board, 0, 0, 0) >= rule.bars[step] else AGAIN
    return kind


@borrowing
def _play(rule: RuleArrays, board: Board, moves: int, turn: int) -> int:
    cell = _cell(rule, board, 0, 0)
    if rule.met[turn, cell]:
        return STOP
    best, best_place = STOP, 0
    for kind in board.moves[:moves]:
        # First a search that completes the goal, then any harmless card, then on a last chance any.
        if _is_harmless(rule, board, turn, kind):
            group = 3 if _completes(rule, board, turn, kind) else 2
        else:
            group = int(rule.lacking[turn, cell])
        place = group * len(rule.kinds) - rule.kinds[kind, _PRECEDENCE]
        if place > best_place:
            best, best_place = kind, place
    return best


@borrowing
def _completes(rule: RuleArrays, board: Board, turn: int, kind: int) -> bool:
    for found in range(len(rule.kinds)):
        if rule.sets[kind, _FINDS, found] and rule.met[turn, _cell(rule, board, found, 1)]:
            return True
    return False


@borrowing
def _is_harmless(rule: RuleArrays, board: Board, turn: int, played: int) -> bool:
    before, stays = _score(rule, board, turn, 0, 0), rule.kinds[played, _STAYS]
    if rule.kinds[played, _DUMPS]:
        for kind in range(len(rule.kinds)):
            board.axes[rule.kinds[kind, _AXIS]] -= board.zones[HAND, kind] - stays * (
                kind == played
            )
    else:
        board.axes[rule.kinds[played, _AXIS]] -= 1 - stays
        for kind in range(len(rule.kinds)):
            held = board.zones[HAND, kind] - (kind == played)
            board.zones[SPARE, kind] = held * rule.sets[played, _PAYS, kind]
        for _ in range(rule.kinds[played, _COSTS]):
            _give_up_least_useful(rule, board, turn)
    after = _score(rule, board, turn, 0, 0)
    _count_axes(rule, board)
    return after >= before


@borrowing
def _most_useful(
    rule: RuleArrays, tables: Tables, board: Board, moves: int, turn: int, marks: int
) -> int:
    best, best_score, best_rank = STOP, 0, 0
    for kind in board.moves[:moves]:
        is_barred = tables.kinds[kind, START] != NONE and marks & tables.kinds[kind, BARRED_BY]
        rank = 0 if is_barred and turn == tables.last_turn else rule.kinds[kind, _RANK]
        score = _score(rule, board, turn, kind, 1)
        if best == STOP or score > best_score or (score == best_score and rank > best_rank):
            best, best_score, best_rank = kind, score, rank
    return best


@borrowing
def _give_up_least_useful(rule: RuleArrays, board: Board, turn: int) -> int:
    """Of the cards in the zone SPARE. It leaves that zone and the axes."""
    worst, worst_score, worst_rank = STOP, 0, 0
    for kind in range(len(rule.kinds)):
        if board.zones[SPARE, kind]:
            score, rank = _score(rule, board, turn, kind, -1), rule.kinds[kind, _RANK]
            if worst == STOP or score > worst_score or (score == worst_score and rank < worst_rank):
                worst, worst_score, worst_rank = kind, score, rank
    board.zones[SPARE, worst] -= 1
    board.axes[rule.kinds[worst, _AXIS]] -= 1
    return worst


@borrowing
def _count_axes(rule: RuleArrays, board: Board) -> None:
    for axis in range(len(rule.axes)):
        board.axes[axis] = 0
    for kind in range(len(rule.kinds)):
        board.axes[rule.kinds[kind, _AXIS]] += board.zones[HAND, kind] + board.zones[FIELD, kind]


@borrowing
def _score(rule: RuleArrays, board: Board, turn: int, kind: int, more: int) -> int:
    """With so many more cards of that kind."""
    return int(rule.scores[turn, _cell(rule, board, kind, more)])


@borrowing
def _cell(rule: RuleArrays, board: Board, kind: int, more: int) -> int:
    cell, changed = 0, rule.kinds[kind, _AXIS]
    for axis in range(len(rule.axes) - 1):
        held = board.axes[axis] + more * (axis == changed)
        cell += min(held, rule.axes[axis, _CAP]) * rule.axes[axis, _STRIDE]
    return cell
