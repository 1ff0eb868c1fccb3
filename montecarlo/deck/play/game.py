"""The kernel that plays a game: it follows the steps with real cards, and checks every move."""

from typing import Any

from tabletop_calc._games.deck.play.machine import AGAIN, MISSED, STOP, VOID
from tabletop_calc._games.deck.play.steps import Op
from tabletop_calc._montecarlo.dealing import scrambled
from tabletop_calc._montecarlo.deck.play import board as boards
from tabletop_calc._montecarlo.deck.play.board import (
    FIELD,
    HAND,
    SEEN,
    SIGHTS,
    SPARE,
    UNTAPPED,
    Board,
)
from tabletop_calc._montecarlo.deck.play.book import MOVE, NODE, Book, look_up
from tabletop_calc._montecarlo.deck.play.simple import RuleArrays, simple_move
from tabletop_calc._montecarlo.deck.play.tables import (
    BARRED_BY,
    FIELD_NEEDS,
    GIVEN,
    GOAL,
    HAND_NEEDS,
    HELD,
    KINDS,
    MARKS,
    MATCHED_AS,
    NEEDS,
    NEXT,
    NONE,
    NUMBER,
    OP,
    START,
    STOP_AT,
    Tables,
)
from tabletop_calc._montecarlo.deck.program import Program
from tabletop_calc._montecarlo.deck.search import Workspace, hand_holds
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import unsigned
from tabletop_calc._runtime.compiled import borrowing, kernel

NEVER_KEPT, ILLEGAL, _WAITING = -3, -4, -5
"""How a game may end without a verdict, besides the ways in which a search may."""
MOST_REDRAWS = 100_000

_DRAW, _DEAL, _REPLACE, _LOOK, _GATHER = map(
    int, (Op.DRAW, Op.DEAL, Op.REPLACE, Op.LOOK, Op.GATHER)
)
_PLAY, _MULLIGAN, _TAKE, _STACK = map(int, (Op.PLAY, Op.MULLIGAN, Op.TAKE, Op.STACK))
_LIFT, _PUT_BACK, _TAP, _STAY = map(int, (Op.LIFT, Op.PUT_BACK, Op.TAP, Op.STAY))
_BURN, _SET_ASIDE, _END_TURN = map(int, (Op.BURN, Op.SET_ASIDE, Op.END_TURN))
_DISCARD_HAND, _SHUFFLE_HAND = int(Op.DISCARD_HAND), int(Op.SHUFFLE_HAND)
_REST_TO_BOTTOM, _REST_SHUFFLE = int(Op.REST_TO_BOTTOM), int(Op.REST_SHUFFLE)


@kernel
def play_games(
    tables: Tables,
    rule: RuleArrays,
    book: Book,
    program: Program,
    space: Workspace,
    board: Board,
    seed: Any,
    games: Array,
    counts: Array,
) -> int:
    """Add the hits and the games that count. Returns how many wait, now at the start of `games`."""
    waiting = 0
    for game in games:
        for word in range(4):
            board.random[word] = scrambled(seed + unsigned(4 * game + word))
        _set_up(tables, board)
        failed = _play(tables, rule, book, program, space, board)
        if failed == _WAITING:
            games[waiting] = game
            waiting += 1
        elif failed < 0:
            return failed
        else:
            counts[0] += failed == 0
            counts[1] += not failed & VOID
    return waiting


@borrowing
def _set_up(tables: Tables, board: Board) -> None:
    for kind in range(len(tables.kinds)):
        board.zones[HAND, kind] = tables.kinds[kind, HELD]
        board.zones[SEEN, kind] = board.zones[FIELD, kind] = board.zones[UNTAPPED, kind] = 0
    for place in range(len(tables.deck)):
        board.deck[place] = tables.deck[place]
    board.places[boards.TOP] = board.places[boards.FIXED] = board.places[SIGHTS] = 0
    board.places[boards.LOOSE_END] = board.places[boards.END] = len(tables.deck)


@borrowing
def _play(
    tables: Tables, rule: RuleArrays, book: Book, program: Program, space: Workspace, board: Board
) -> int:
    """What has failed by the end, or how the game ended without a verdict."""
    step = turn = marks = failed = node = redraws = 0
    while True:
        op, following = tables.steps[step, OP], tables.steps[step, NEXT]
        if op == _DEAL or (op == _MULLIGAN and tables.keep != NONE):
            if op == _DEAL:
                board.places[SIGHTS] = 0
                boards.draw(board, tables.steps[step, NUMBER], HAND)
            is_kept = _holds(tables, program, space, board, tables.keep, HAND)
            if is_kept < 0 or redraws >= MOST_REDRAWS:
                return min(is_kept, 0) or NEVER_KEPT
            if op == _MULLIGAN and is_kept:
                following = tables.steps[step, STOP_AT]
            elif op == _DEAL and not is_kept:
                boards.shuffle_in(board, HAND)
                following, redraws = step, redraws + 1
        elif _PLAY <= op <= _TAP:
            moves, may_stop = (
                _list_moves(tables, board, step, marks),
                tables.steps[step, STOP_AT] != NONE,
            )
            if moves + may_stop < 2:
                move = board.moves[0] if moves else STOP
            elif len(rule.scores):
                move = simple_move(rule, tables, board, step, moves, turn, marks)
            else:
                row = look_up(book, board, node)
                if row < 0:
                    return _WAITING
                move, node, board.places[SIGHTS] = (
                    book.entries[row, MOVE],
                    book.entries[row, NODE],
                    0,
                )
                if not _is_listed(board, moves, move) and not (may_stop and move == STOP):
                    return ILLEGAL
            if move == STOP:
                following = tables.steps[step, STOP_AT] if may_stop else following
            elif op != _MULLIGAN:
                _move_card(board, op, move)
            if op == _PLAY and move != STOP:
                following, marks = tables.kinds[move, START], marks | tables.kinds[move, MARKS]
        elif op in (_END_TURN, _SET_ASIDE):
            if op == _SET_ASIDE:
                boards.empty(board, SPARE)
                for _ in range(tables.steps[step, NUMBER]):
                    board.zones[SPARE, boards.take_top(board)] += 1
            check, zone = (turn, HAND) if op == _END_TURN else (len(tables.checks) - 1, SPARE)
            verdict = _judge(tables, program, space, board, check, zone)
            if verdict < 0:
                return verdict
            failed |= verdict
            if op == _END_TURN:
                if failed & VOID or turn >= (
                    tables.last_given_turn if failed else tables.last_turn
                ):
                    return failed
                following = tables.draw_step if turn or tables.draws_at_once else tables.play_step
                turn, marks = turn + 1, 0 if turn else tables.first_marks
                for kind in range(len(tables.kinds)):
                    board.zones[UNTAPPED, kind] = board.zones[FIELD, kind]
        else:
            _carry_out(tables, board, step)
        step = following


@borrowing
def _carry_out(tables: Tables, board: Board, step: int) -> None:
    """A step that needs no choice and no verdict."""
    op, number = tables.steps[step, OP], tables.steps[step, NUMBER]
    if op in (_DRAW, _REPLACE, _LOOK):
        cards = boards.cards_in(board, SEEN) if op == _REPLACE else number
        boards.draw(board, cards, SEEN if op == _LOOK else HAND)
    elif op == _GATHER:
        boards.gather(board, tables.sets[tables.steps[step, KINDS]])
    elif op == _STAY:
        board.zones[FIELD, number] += 1
        board.zones[UNTAPPED, number] += 1
    elif op == _BURN:
        for _ in range(min(number, boards.cards_left(board))):
            boards.take_top(board)
    elif op in (_SHUFFLE_HAND, _REST_SHUFFLE):
        boards.shuffle_in(board, HAND if op == _SHUFFLE_HAND else SEEN)
    elif op == _REST_TO_BOTTOM:
        boards.put_below(board, SEEN)
    else:
        boards.empty(board, HAND if op == _DISCARD_HAND else SEEN)


@borrowing
def _zone_of(op: int) -> int:
    """Where the card of a choice comes from."""
    return SEEN if op in (_TAKE, _STACK) else UNTAPPED if op == _TAP else HAND


@borrowing
def _move_card(board: Board, op: int, kind: int) -> None:
    board.zones[_zone_of(op), kind] -= 1
    if op in (_TAKE, _LIFT):
        board.zones[HAND if op == _TAKE else SEEN, kind] += 1
    elif op in (_STACK, _PUT_BACK):
        boards.put_on_top(board, kind)


@borrowing
def _list_moves(tables: Tables, board: Board, step: int, marks: int) -> int:
    """Put the kinds that may be chosen in `board.moves`, and return their number."""
    op, moves = tables.steps[step, OP], 0
    if op == _MULLIGAN:
        board.moves[0] = AGAIN
        return 1
    zone, card = _zone_of(op), tables.kinds
    for kind in range(len(card)):
        if not (board.zones[zone, kind] and tables.sets[tables.steps[step, KINDS], kind]):
            continue
        if op == _PLAY and (card[kind, START] == NONE or marks & card[kind, BARRED_BY]):
            continue
        needs = card[kind, HAND_NEEDS] if op == _PLAY else tables.steps[step, NEEDS]
        can_tap = op != _PLAY or _meets(tables, board, UNTAPPED, card[kind, FIELD_NEEDS], NONE)
        if can_tap and _meets(tables, board, zone, needs, kind):
            board.moves[moves] = kind
            moves += 1
    return moves


@borrowing
def _meets(tables: Tables, board: Board, zone: int, need: int, without: int) -> bool:
    while tables.needs[need, 0] != NONE:
        cards = 0
        for kind in range(len(tables.kinds)):
            if tables.sets[tables.needs[need, 0], kind]:
                cards += board.zones[zone, kind] - (kind == without)
        if cards < tables.needs[need, 1]:
            return False
        need += 1
    return True


@borrowing
def _is_listed(board: Board, moves: int, move: int) -> bool:
    for kind in board.moves[:moves]:  # noqa: SIM110 (numba has no generators.)
        if kind == move:
            return True
    return False


@borrowing
def _judge(
    tables: Tables, program: Program, space: Workspace, board: Board, check: int, zone: int
) -> int:
    for column in range(2 if tables.checks[check, GOAL] != NONE else 0):
        holds = _holds(tables, program, space, board, tables.checks[check, column], zone)
        if holds <= 0:
            return holds or (VOID if column == GIVEN else MISSED)
    return 0


@borrowing
def _holds(
    tables: Tables, program: Program, space: Workspace, board: Board, root: int, zone: int
) -> int:
    """Of the cards in the zone, and with the hand those on the field too."""
    cards = 0
    for kind in range(len(tables.kinds)):
        for _ in range(board.zones[zone, kind] + board.zones[FIELD, kind] * (zone == HAND)):
            board.cards[cards, 0] = tables.kinds[kind, MATCHED_AS]
            cards += 1
    return hand_holds(program, space, board.cards, cards, root, -(-len(board.cards) // 64))
