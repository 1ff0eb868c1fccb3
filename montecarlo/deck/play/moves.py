"""The moves at a choice. They are listed in the board's `moves`, which is used as a stack."""

from tabletop_calc._games.deck.play.mana import POOL
from tabletop_calc._games.deck.play.referee import STOP
from tabletop_calc._montecarlo.deck.play.board import TOO_MANY_MOVES, copy_view, note
from tabletop_calc._montecarlo.deck.play.judge import FOUND, list_payments, most_mana
from tabletop_calc._montecarlo.deck.play.layouts import (
    DEEPEST,
    FAILED,
    GAME,
    MOST_MOVES,
    MOVES_START,
    NAMES_BELOW,
    SCORE,
    TURN,
)
from tabletop_calc._montecarlo.deck.play.rules import PAY, allows, make_move, value_of
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import unsigned
from tabletop_calc._runtime.compiled import helper, subroutine
from tabletop_calc._runtime.records import Record


@subroutine
def list_moves(rules: Record, board: Record, depth: int, first: int) -> int:
    """Push the legal moves of that view, with STOP first if it is one. Returns the stack's end."""
    view, legal = board.views[depth], first
    step, end = rules.steps[view.step], list_candidates(rules, board, view, first)
    for place in range(first, end):
        if step.more_costs:
            copy_view(rules, board.views[depth + 1], view)
            make_move(rules, board, board.views[depth + 1], board.moves[place])
            if not can_finish_costs(rules, board, depth + 1, end):
                continue
        board.moves[legal] = board.moves[place]
        legal += 1
    return legal if legal > first else _push(board, first, STOP)


@subroutine
def list_lines(rules: Record, board: Record, depth: int, first: int) -> int:
    """For a player that follows each move through its costs: some may fail, but never all."""
    step = rules.steps[board.views[depth].step]
    if step.more_costs and not (step.may_stop or step.is_cost):
        return list_moves(rules, board, depth, first)
    return list_candidates(rules, board, board.views[depth], first)


@subroutine
def can_finish_costs(rules: Record, board: Record, first: int, free: int) -> bool:
    """For that one of the board's views. The later views, and the moves from `free`, are spoilt."""
    depth = first
    while not board.fault:
        view = board.views[depth]
        step = rules.steps[view.step]
        if not step.is_cost:
            return True
        board.cursors[depth] = free if depth == first else board.ends[depth - 1]
        board.ends[depth] = list_candidates(rules, board, view, board.cursors[depth])
        if not step.more_costs and board.ends[depth] > board.cursors[depth]:
            return True
        if depth > first:
            skip_reorderings(rules, board, depth)
        while board.cursors[depth] == board.ends[depth]:
            if depth == first:
                return False
            depth -= 1
        think_of_next_move(rules, board, depth)
        depth += 1
    return False


@helper
def skip_reorderings(rules: Record, board: Record, depth: int) -> None:
    """Where the order of picks is free, only the ascending one is thought of."""
    step = rules.steps[board.views[depth - 1].step]
    if step.order_is_free and board.views[depth].step == step.next:
        last, kept = board.moves[board.cursors[depth - 1] - 1].name, board.cursors[depth]
        for place in range(board.cursors[depth], board.ends[depth]):
            if board.moves[place].name >= last or board.moves[place].name == STOP:
                board.moves[kept].name = board.moves[place].name
                kept += 1
        board.ends[depth] = kept


@helper
def think_of_next_move(rules: Record, board: Record, depth: int) -> None:
    """The view after that one becomes what the move at its cursor leads to."""
    copy_view(rules, board.views[depth + 1], board.views[depth])
    make_move(rules, board, board.views[depth + 1], board.moves[board.cursors[depth]])
    board.cursors[depth] += 1
    board.fault = TOO_MANY_MOVES if depth + 1 >= DEEPEST else board.fault


@subroutine
def list_candidates(rules: Record, board: Record, view: Record, end: int) -> int:
    """Push the moves, whether or not later costs can still be paid. Returns the stack's end."""
    step, first = rules.steps[view.step], end
    if step.op == PAY:
        more = value_of(rules, board, view, step.amount)
        for way in range(list_payments(rules, board, view, step.price.start, step.price.end, more)):
            end = _push(board, end, way)
            board.moves[end - 1] = board.payments[FOUND + way]
    end = _push(board, end, STOP) if step.may_stop else end
    mana = most_mana(rules, view) if step.more_costs else 0
    for number in range(step.options.start, step.options.end):
        option = rules.options[unsigned(number)]
        if option.least_mana <= mana and allows(rules, board, view, option):
            end = _push(board, end, number - step.options.start)
    return _push(board, end, STOP) if end == first and not step.is_cost else end


@helper
def _push(board: Record, end: int, name: int) -> int:
    if end == MOST_MOVES:
        board.fault = TOO_MANY_MOVES
        return end
    board.moves[end].name = name
    return end + 1


@subroutine
def play_move(rules: Record, board: Record, move: Record) -> None:
    """In the game itself."""
    board.chosen = move
    if board.journal.is_kept:
        legal = list_moves(rules, board, GAME, GAME)
        note(board.journal, MOVES_START)
        note(board.journal, legal)
        for place in range(legal):
            note(board.journal, name_of(rules, board, board.moves[place]))
        note(board.journal, name_of(rules, board, board.chosen))
    make_move(rules, board, board.views[0], board.chosen)


@helper
def write_ending(board: Record, ending: Array) -> None:
    view = board.views[0]
    ending[FAILED], ending[TURN] = view.failed | board.prizes_failed, view.turn
    ending[SCORE] = view.score


@subroutine
def name_of(rules: Record, board: Record, move: Record) -> int:
    """Of one of the game's moves, as the machine has it but for the remainder."""
    view, name = board.views[0], move.name
    if rules.steps[view.step].op != PAY:
        return int(name)
    for colour in range(POOL):
        name += view.mana[colour] * rules.names[colour]
    for at in range(rules.makers.start, rules.makers.end, 2):
        name += view.untapped[rules.lists[at]] * rules.names[POOL + rules.lists[at]]
    return int(name % NAMES_BELOW)
