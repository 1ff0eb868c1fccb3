"""Solved choices: a hash table from what has been seen to the move and the next node."""

from typing import NamedTuple

import numpy as np

from tabletop_calc._games.deck.play.bags import ONE, size
from tabletop_calc._games.deck.play.machine import CHANCES
from tabletop_calc._games.deck.play.playbook import Advisor
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.steps import Op
from tabletop_calc._montecarlo.dealing import scrambled
from tabletop_calc._montecarlo.deck.play.board import SIGHTS, Board
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import signed, unsigned
from tabletop_calc._runtime.compiled import borrowing, kernel

KEY, MOVE, NODE = range(3)
"""The columns of `entries`. A key of 0 is a free row, and a node of 0 a question that is open."""
_ROW, _ASKED_AT, _LENGTH = range(3)
_MOST_QUESTIONS = 1 << 15


class Book(NamedTuple):
    """`asked[0]` of the `questions` are open. What was seen for each is in its row of `sights`."""

    entries: Array
    questions: Array
    sights: Array
    asked: Array


class BookKeeper:
    """With no `advisor`, the book stays empty."""

    def __init__(self, playout: Playout, advisor: Advisor | None) -> None:
        self._advisor = advisor
        self._filled = 0
        self.longest_sights = _longest_sights(playout) if advisor else 0
        questions = max(1, min(_MOST_QUESTIONS, (1 << 22) // self.longest_sights)) if advisor else 0
        self.book = Book(
            np.zeros((4 * _MOST_QUESTIONS if advisor else 0, 3), np.int64),
            np.zeros((questions, 3), np.int64),
            np.zeros((questions, self.longest_sights), np.int16),
            np.zeros(1, np.int64),
        )

    def answer_questions(self, stop: Array) -> None:
        book, asked = self.book, int(self.book.asked[0])
        for number, (row, node, length) in enumerate(book.questions[:asked].tolist()):
            if stop[0] or self._advisor is None:
                return
            sights, cards = [], 0
            for kind in book.sights[number, :length].tolist():
                if kind < 0:
                    sights.append(cards)
                cards = 0 if kind < 0 else cards + ONE[kind]
            book.entries[row, MOVE], book.entries[row, NODE] = self._advisor(node, sights)
        book.asked[0] = 0
        self._filled += asked
        if 2 * (self._filled + _MOST_QUESTIONS) > len(book.entries):
            self.book = book._replace(entries=np.zeros((2 * len(book.entries), 3), np.int64))
            _copy_entries(book.entries, self.book.entries)


def _longest_sights(playout: Playout) -> int:
    """Between two choices, no step but the turn's draw comes twice."""
    cards = size(playout.deck + playout.holding)
    steps = (step for step in playout.steps if step.op in CHANCES)
    seen = (cards if step.op in (Op.GATHER, Op.REPLACE) else step.number for step in steps)
    return sum(number + 1 for number in seen) + 2 * playout.last_turn


@kernel
def _copy_entries(old: Array, new: Array) -> None:
    for row in range(len(old)):
        if old[row, KEY]:
            free = _row_for(new, old[row, KEY])
            for column in range(3):
                new[free, column] = old[row, column]


@borrowing
def _row_for(entries: Array, key: int) -> int:
    row = (key >> 1) & (len(entries) - 1)
    while entries[row, KEY] and entries[row, KEY] != key:
        row = (row + 1) & (len(entries) - 1)
    return row


@borrowing
def look_up(book: Book, board: Board, node: int) -> int:
    """The row that has the answer, or -1. A question that is new is noted, if there is room."""
    length, mixed = board.places[SIGHTS], scrambled(unsigned(node))
    for at in range(length):  # Within a batch the order does not matter, so its cards add up.
        kind = board.sights[at]
        mixed = scrambled(mixed) if kind < 0 else mixed + scrambled(unsigned(-1 - kind))
    key = signed(mixed) | 1
    row, asked = _row_for(book.entries, key), book.asked[0]
    if not book.entries[row, KEY] and asked < len(book.questions):
        book.entries[row, KEY] = key
        book.questions[asked, _ROW], book.questions[asked, _ASKED_AT] = row, node
        book.questions[asked, _LENGTH] = length
        for at in range(length):
            book.sights[asked, at] = board.sights[at]
        book.asked[0] += 1
    return row if book.entries[row, NODE] else -1
