"""Whether a condition holds in a view, and what can pay a cost.

The matcher judges each hand once. Its verdict is kept under a key made of the hand's counts.
"""

import numpy as np

from tabletop_calc._games.deck.play.mana import GENERIC, MOST_PIPS, POOL
from tabletop_calc._games.deck.play.position import MISSED, VOID
from tabletop_calc._montecarlo.deck.play.board import TOO_MANY_MOVES
from tabletop_calc._montecarlo.deck.play.layouts import MOST_PAYMENTS, NONE, VERDICTS
from tabletop_calc._montecarlo.deck.program import Program
from tabletop_calc._montecarlo.deck.search import Workspace, hand_holds
from tabletop_calc._runtime.bits import signed
from tabletop_calc._runtime.compiled import helper, subroutine
from tabletop_calc._runtime.records import Record, array_at

FOUND = 2 * MOST_PAYMENTS
"""Where `list_payments` leaves its results among the board's payments."""

_SCRAMBLE = 0x2545F4914F6CDD1D


@subroutine
def verdict(rules: Record, board: Record, view: Record, time: int) -> int:
    """What fails of the check at that time."""
    check = rules.checks[time]
    if check.goal == NONE:
        return 0
    if not holds(rules, board, view, check.given):
        return VOID
    return 0 if holds(rules, board, view, check.goal) else MISSED


@subroutine
def holds(rules: Record, board: Record, view: Record, number: int) -> bool:
    costs, key = rules.tests[number].costs, 0
    for at in range(costs.start, costs.end, 4):
        is_paid = list_payments(rules, board, view, rules.lists[at], rules.lists[at + 1], 0) > 0
        board.payable[(at - costs.start) >> 2] = is_paid
        key += is_paid * rules.lists[at + 2]
    return _cards_hold(rules, board, view, number, key)


@subroutine
def _cards_hold(rules: Record, board: Record, view: Record, number: int, key: int) -> bool:
    """`key` stands for the costs that can be paid."""
    test = rules.tests[number]
    key += (number + 1) * _SCRAMBLE
    for at in range(test.slots.start, test.slots.end, 3):
        key += view.cells[rules.lists[at]] * rules.lists[at + 1]
    place = key >> 20 & VERDICTS - 1
    if board.verdicts[place] >> 1 != key >> 1:
        board.verdicts[place] = key & -2 | _matched(rules, board, view, test)
    return bool(board.verdicts[place] & 1)


@subroutine
def _matched(rules: Record, board: Record, view: Record, test: Record) -> int:
    arrays = board.matcher
    program = Program(
        array_at(arrays[0], np.uint32, 2),
        array_at(arrays[1], np.uint32, 1),
        array_at(arrays[2], np.uint32, 1),
        array_at(arrays[3], np.uint32, 1),
        array_at(arrays[4], np.uint32, 1),
    )
    space = Workspace(
        array_at(arrays[5], np.int64, 1),
        array_at(arrays[6], np.uint32, 1),
        array_at(arrays[7], np.int64, 1),
        array_at(arrays[8], np.int64, 2),
        array_at(arrays[9], np.int32, 1),
        array_at(arrays[10], np.int64, 2),
        array_at(arrays[11], np.int64, 1),
        array_at(arrays[12], np.int64, 1),
        array_at(arrays[13], np.int64, 1),
        array_at(arrays[14], np.int64, 1),
    )
    hand, cards = array_at(arrays[15], np.uint16, 2), 0
    for at in range(test.slots.start, test.slots.end, 3):
        for _ in range(min(view.cells[rules.lists[at]], test.most, len(hand) - cards)):
            hand[cards, 0] = rules.lists[at + 2]
            cards += 1
    for at in range(test.costs.start, test.costs.end, 4):
        if board.payable[(at - test.costs.start) >> 2] and cards < len(hand):
            hand[cards, 0] = rules.lists[at + 3]
            cards += 1
    outcome = hand_holds(program, space, hand, cards, test.root, len(hand) >> 6)
    board.fault = min(board.fault, outcome)
    return max(outcome, 0)


@subroutine
def most_mana(rules: Record, view: Record) -> int:
    """No more than this can be paid."""
    total = 0
    for colour in range(POOL):
        total += view.mana[colour]
    for at in range(rules.makers.start, rules.makers.end, 2):
        total += view.untapped[rules.lists[at]] * rules.lists[at + 1]
    return total


@subroutine
def list_payments(
    rules: Record, board: Record, view: Record, start: int, end: int, generic: int
) -> int:
    """The number of different leftovers of a price, with so much more generic mana. Each is named
    by how it differs from now."""
    at, found, usable, most = start, 0, -1, most_mana(rules, view)
    while at < end:
        pips, at = at + 1, at + 1 + rules.lists[at]
        last = max(at + generic, pips)
        while last < at and rules.lists[last] != GENERIC:
            last += 1
        if last - pips > min(most, MOST_PIPS):
            continue
        usable = _list_usable(rules, board, view) if usable < 0 else usable
        first, half, ways = board.payments[0], 0, 1
        first.name = first.taps = 0
        for colour in range(POOL):
            first.mana[colour] = view.mana[colour]
        for pip in range(pips, last):
            colours = rules.lists[pip] if pip < at else GENERIC
            is_easy = (
                colours == GENERIC or pip == last - 1
            )  # Then no way is needed for a later pip.
            most_ways = board.most_payments if is_easy and board.most_payments else MOST_PAYMENTS
            ways = _pay_pip(rules, board, view, usable, colours, half, ways, most_ways)
            half = MOST_PAYMENTS - half
        for way in range(half, half + ways):
            if _is_new(board, FOUND, found, board.payments[way].name):
                board.payments[FOUND + found] = board.payments[way]
                found += 1
    return found


@helper
def _list_usable(rules: Record, board: Record, view: Record) -> int:
    usable = 0
    for number in range(rules.sources_used):
        source = rules.sources[number]
        if source.cell < POOL or (
            view.untapped[source.cell - POOL]
            and (source.only_if == NONE or _cards_hold(rules, board, view, source.only_if, 0))
        ):
            board.usable[usable] = number
            usable += 1
    return usable


@helper
def _pay_pip(
    rules: Record,
    board: Record,
    view: Record,
    usable: int,
    pip: int,
    half: int,
    ways: int,
    most: int,
) -> int:
    """From so many payments in one half of the scratch space, to those in the other half."""
    other, found = MOST_PAYMENTS - half, 0
    for way in range(half, half + ways):
        before, taken = board.payments[way], 0
        room = most if most == MOST_PAYMENTS else min(most, found + max(1, most // ways))
        for place in range(usable):
            if found == room < MOST_PAYMENTS:
                break
            number = board.usable[place]
            source = rules.sources[number]
            if not source.colours & pip or not _is_left(view, before, source.cell):
                continue
            is_dearer = False
            for earlier in range(taken):
                is_dearer |= rules.cheaper[number, board.taken[earlier]] > 0
            if is_dearer:
                continue
            board.taken[taken] = number
            taken += 1
            if _is_new(board, other, found, before.name + source.name):
                board.payments[other + found] = before
                _spend(board.payments[other + found], source)
                found += 1
    return found


@helper
def _is_left(view: Record, payment: Record, cell: int) -> bool:
    if cell < POOL:
        return bool(payment.mana[cell] > 0)
    left = signed(view.untapped[cell - POOL])
    for tap in range(payment.taps):
        left -= payment.tapped[tap] == cell - POOL
    return bool(left > 0)


@helper
def _spend(payment: Record, source: Record) -> None:
    payment.name += source.name
    for colour in range(POOL):
        payment.mana[colour] += source.rest[colour]
    if source.cell < POOL:
        payment.mana[source.cell] -= 1
    else:
        payment.tapped[payment.taps] = source.cell - POOL
        payment.taps += 1


@helper
def _is_new(board: Record, first: int, found: int, name: int) -> bool:
    for way in range(first, first + found):
        if board.payments[way].name == name:
            return False
    if found == MOST_PAYMENTS:
        board.fault = TOO_MANY_MOVES
    return found < MOST_PAYMENTS
