"""The kernel's interpreter: run to the next choice, and make one move. `moves.py` lists them."""

from tabletop_calc._games.deck.play.amounts import LARGEST_PRODUCT, Arithmetic
from tabletop_calc._games.deck.play.bags import MAX_CARDS
from tabletop_calc._games.deck.play.mana import POOL
from tabletop_calc._games.deck.play.position import VOID
from tabletop_calc._games.deck.play.referee import STOP
from tabletop_calc._games.deck.play.steps import Op
from tabletop_calc._montecarlo.deck.play import board as boards
from tabletop_calc._montecarlo.deck.play.judge import holds, verdict
from tabletop_calc._montecarlo.deck.play.layouts import (
    ASIDE,
    BATCH_END,
    BOTTOM,
    CONSTANT,
    COUNT,
    DECK,
    HAND,
    MIDDLE,
    NONE,
    NOWHERE,
    NUMBERS,
    PRIZES,
    SKIP,
    TEST_HOLDS,
    TOP,
)
from tabletop_calc._runtime.bits import signed, unsigned
from tabletop_calc._runtime.compiled import helper, subroutine
from tabletop_calc._runtime.records import Record

CHOICE, UNKNOWN_CARDS, OVER = range(3)
"""Where `run_to_choice` halts. Only a view that is not real halts before unknown cards."""

DO, CHOOSE, PAY, DRAW, LOOK, PUT, JUDGE, END = map(int, Op)
_SUM, _PRODUCT, _QUOTIENT, _MIN, _MAX = map(int, Arithmetic)


@subroutine
def run_to_choice(rules: Record, board: Record, view: Record) -> int:
    while not board.fault:
        step = rules.steps[unsigned(view.step)]
        if step.op in (CHOOSE, PAY):
            return CHOICE
        if step.op == END or (step.op == JUDGE and _ends_game(rules, board, view)):
            break
        if step.op in (DO, JUDGE):
            _do_first_allowed(rules, board, view, step)
            continue
        cards = value_of(rules, board, view, step.amount)
        if not view.is_real and _shows_unknown_cards(view, step, cards):
            return UNKNOWN_CARDS
        view.step = step.next
        if step.op == DRAW:
            _draw(rules, board, view, step, cards)
        elif step.target == BOTTOM:
            boards.put_below(rules, board, view, step.source)
        else:
            source = step.source if step.op == PUT else NOWHERE
            boards.shuffle_in(rules, board, view, source, step.target == MIDDLE)
        if step.op == LOOK and view.is_real:
            for at in range(step.kinds.start, step.kinds.end):
                boards.count_in_deck(rules, board, view, rules.lists[at])
            boards.see(board, BATCH_END)
    return OVER


@helper
def _do_first_allowed(rules: Record, board: Record, view: Record, step: Record) -> None:
    for number in range(step.options.start, step.options.end):
        if allows(rules, board, view, rules.options[unsigned(number)]):
            _take(rules, board, view, step, rules.options[unsigned(number)])
            return
    view.step = step.stop


@helper
def _shows_unknown_cards(view: Record, step: Record, cards: int) -> bool:
    if step.op == DRAW:
        return bool(step.target < DECK and cards > view.tops)
    return bool(step.op == LOOK and view.unseen)


@helper
def _draw(rules: Record, board: Record, view: Record, step: Record, cards: int) -> None:
    if step.target == ASIDE and view.is_real:
        view.unseen += cards
        for kind in range(rules.kinds_used):
            board.prizes.cells[boards.cell_of(rules, HAND, kind)] = 0
        for _ in range(cards):
            board.prizes.cells[boards.cell_of(rules, HAND, boards.take_top(board))] += 1
        board.prizes_failed = verdict(rules, board, board.prizes, PRIZES)
        return
    for _ in range(boards.MOST_REDRAWS):
        boards.draw(rules, board, view, cards, step.target)
        if step.until == NONE or holds(rules, board, view, step.until):
            return
        boards.shuffle_in(rules, board, view, step.target, False)
        board.sights.length = board.journal.length = 0
    board.fault = boards.NEVER_KEPT


@helper
def _ends_game(rules: Record, board: Record, view: Record) -> bool:
    failed = view.failed | verdict(rules, board, view, signed(view.turn))
    is_over = is_last_turn(rules, view.turn, failed)
    view.failed = failed if is_over or not rules.soonest else 0
    view.step = rules.end_step if is_over else view.step
    return is_over


@helper
def is_last_turn(rules: Record, turn: int, failed: int) -> bool:
    if rules.soonest:
        return bool(turn == rules.last_turn or (turn > 0 and not failed))
    return bool(failed & VOID or turn >= (rules.last_given_turn if failed else rules.last_turn))


@subroutine
def make_move(rules: Record, board: Record, view: Record, move: Record) -> None:
    step = rules.steps[unsigned(view.step)]
    if step.op == PAY:
        view.step = step.next
        for colour in range(POOL):
            view.mana[colour] = move.mana[colour]
        for tap in range(move.taps):
            view.untapped[move.tapped[tap]] -= 1
    elif move.name == STOP:
        view.step = step.stop
    else:
        _take(rules, board, view, step, rules.options[unsigned(step.options.start + move.name)])


@subroutine
def _take(rules: Record, board: Record, view: Record, step: Record, option: Record) -> None:
    view.step = step.next if option.then == NONE else option.then
    view.score += option.worth * (rules.last_turn - view.turn + 1)
    for at in range(option.changes.start, option.changes.end):
        change = rules.terms[unsigned(at)]
        new = change.kept * view.cells[change.cell] + value_of(rules, board, view, change)
        if new > MAX_CARDS and change.cell < rules.first[NUMBERS]:
            board.fault = boards.TOO_MANY_CARDS
        view.cells[change.cell] = max(0, min(new, MAX_CARDS))
    if step.source == DECK:
        view.cells[boards.cell_of(rules, DECK, option.kind)] -= 1
        if view.is_real:
            boards.take_out(board, signed(option.kind))
    if step.target == TOP:
        view.top[view.tops] = option.kind
        view.tops += 1


@helper
def allows(rules: Record, board: Record, view: Record, option: Record) -> bool:
    is_allowed, at = view.cells[option.cell] > 0, option.needs.start
    while is_allowed and at < option.needs.end:
        is_allowed, at = value_of(rules, board, view, rules.terms[unsigned(at)]) > 0, at + 1
    return bool(is_allowed)


@helper
def value_of(rules: Record, board: Record, view: Record, term: Record) -> int:
    times = signed(view.cells[term.per])
    if term.start == term.end or not times:
        return times * signed(term.constant)
    return times * _worked_out(rules, board, view, term)


@subroutine
def _worked_out(rules: Record, board: Record, view: Record, term: Record) -> int:
    top, depth, at = 0, 0, term.start - 3
    while at + 3 < term.end:
        at += 3
        word, number = rules.lists[unsigned(at)], rules.lists[unsigned(at + 1)]
        if word == SKIP:
            at += 0 if view.cells[unsigned(number)] else rules.lists[unsigned(at + 2)]
            continue
        if word > 0:
            depth -= 1
            top = _combined(word, board.stack[unsigned(depth)], top)
            continue
        board.stack[unsigned(depth)] = top
        top, depth = number if word == CONSTANT else 0, depth + 1
        if word == TEST_HOLDS:
            top = signed(holds(rules, board, view, number))
        for place in range(number, rules.lists[unsigned(at + 2)] if word == COUNT else number):
            top += view.cells[unsigned(rules.lists[unsigned(place)])]
    return top


@helper
def _combined(how: int, left: int, right: int) -> int:
    if how == _PRODUCT:
        return max(-LARGEST_PRODUCT, min(left * right, LARGEST_PRODUCT))
    if how == _QUOTIENT:
        return left // max(1, right)
    return left + right if how == _SUM else min(left, right) if how == _MIN else max(left, right)
