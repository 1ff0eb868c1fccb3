"""The player that follows solved choices: a hash table from what has been seen to the move.

A game that comes to a choice which is not in the book yet is put by, and is dealt again in just
the same way once the book has the answer.
"""

from typing import Annotated

import numpy as np

from tabletop_calc._games.deck.play.bags import EMPTY, ONE, Bag
from tabletop_calc._games.deck.play.playbook import Advisor
from tabletop_calc._montecarlo.dealing import scrambled
from tabletop_calc._montecarlo.deck.play import journal
from tabletop_calc._montecarlo.deck.play.board import ILLEGAL, Board, start_game
from tabletop_calc._montecarlo.deck.play.layouts import (
    BATCH_END,
    GAME,
    Endings,
    board_in,
    rules_in,
)
from tabletop_calc._montecarlo.deck.play.moves import list_moves, name_of, play_move, write_ending
from tabletop_calc._montecarlo.deck.play.rules import CHOICE, run_to_choice
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import signed, unsigned
from tabletop_calc._runtime.compiled import helper
from tabletop_calc._runtime.entries import entry
from tabletop_calc._runtime.records import Bytes, Record

KEY, MOVE, NODE = range(3)
"""The columns of the entries. A key of 0 is a free row, and a node of 0 a question that is open."""
Entries = Annotated[Array, np.int64, 2]
Numbers = Annotated[Array, np.int64]

_ROOM_TO_ASK = 1 << 18


class BookPlayer:
    """One thread plays, since the answers are worked out in Python.

    Each open question is its row, its node, the number of cards seen, and those. `_questions`
    starts with the place where they end.
    """

    is_parallel = False
    batch = 1 << 16

    def __init__(self, advisor: Advisor) -> None:
        self._advisor, self._filled = advisor, 0
        self._entries = np.zeros((_ROOM_TO_ASK, 3), np.int64)
        self._questions = np.ones(_ROOM_TO_ASK, np.int64)

    def play(self, board: Board, seed: int, first_game: int, endings: Array) -> None:
        board.fields["sights"]["is_kept"], waiting = True, np.arange(len(endings), dtype=np.int64)
        while True:
            book = self._entries, self._questions
            left = play_by_book(*board.records, *book, seed, first_game, waiting, endings)
            if not left or board.is_stopped:
                return
            waiting = waiting[:left]
            self._answer_questions(board)

    def _answer_questions(self, board: Board) -> None:
        asked, at = self._questions[: self._questions[0]].tolist(), 1
        while at < len(asked) and not board.is_stopped:
            row, node, length = asked[at : at + 3]
            sights, cards = list[Bag](), EMPTY
            for kind in asked[at + 3 : at + 3 + length]:
                sights += [cards] * (kind == BATCH_END)
                cards = EMPTY if kind == BATCH_END else cards + ONE[kind]
            move, after = self._advisor(node, sights)
            self._entries[row, MOVE:] = journal.name_of(move), after
            at, self._filled = at + 3 + length, self._filled + 1
        self._questions[0] = 1
        if 2 * (self._filled + _ROOM_TO_ASK // 3) > len(self._entries):
            old, self._entries = self._entries, np.zeros((2 * len(self._entries), 3), np.int64)
            copy_entries(old, self._entries)


@entry
def play_by_book(
    game_rules: Bytes,
    game_board: Bytes,
    entries: Entries,
    questions: Numbers,
    seed: int,
    first_game: int,
    games: Numbers,
    endings: Endings,
) -> int:
    """Returns how many of the games wait for an answer. They are now the first."""
    rules, board, waiting = rules_in(game_rules), board_in(game_board), 0
    for game in games:
        start_game(rules, board, seed, first_game + game)
        node = 0
        while run_to_choice(rules, board, board.views[0]) == CHOICE:
            moves, chosen = list_moves(rules, board, GAME, GAME), 0
            if moves > 1:
                row = _look_up(entries, questions, board.sights, node)
                if not entries[row, NODE]:
                    games[waiting] = game
                    waiting += 1
                    break
                node, board.sights.length = entries[row, NODE], 0
                while (
                    chosen < moves
                    and name_of(rules, board, board.moves[chosen]) != entries[row, MOVE]
                ):
                    chosen += 1
            if chosen == moves:
                board.fault = board.fault or ILLEGAL
            else:
                play_move(rules, board, board.moves[chosen])
        write_ending(board, endings[game])
    return 0 if board.fault else waiting


@entry
def copy_entries(old: Entries, new: Entries) -> None:
    for row in range(len(old)):
        if old[row, KEY]:
            free = _row_for(new, old[row, KEY])
            for column in range(3):
                new[free, column] = old[row, column]


@helper
def _row_for(entries: Array, key: int) -> int:
    row = (key >> 1) & (len(entries) - 1)
    while entries[row, KEY] and entries[row, KEY] != key:
        row = (row + 1) & (len(entries) - 1)
    return row


@helper
def _look_up(entries: Array, questions: Array, sights: Record, node: int) -> int:
    """The row that has the answer, or will have. A new question is noted if there is room."""
    mixed = scrambled(unsigned(node))
    for at in range(
        sights.length
    ):  # Within a batch the order does not matter, so its cards add up.
        kind = sights.numbers[at]
        mixed = scrambled(mixed) if kind < 0 else mixed + scrambled(unsigned(-1 - kind))
    row, end = _row_for(entries, signed(mixed) | 1), questions[0]
    if not entries[row, KEY] and end + 3 + sights.length <= len(questions):
        entries[row, KEY] = signed(mixed) | 1
        questions[end], questions[end + 1], questions[end + 2] = row, node, sights.length
        for at in range(sights.length):
            questions[end + 3 + at] = sights.numbers[at]
        questions[0] += 3 + sights.length
    return row
