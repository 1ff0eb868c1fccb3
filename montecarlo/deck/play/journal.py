"""One dealt game: the kernel notes what is seen and chosen, and the plain rules follow it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tabletop_calc._games.deck.play.bags import EMPTY, Bag, bag_of
from tabletop_calc._games.deck.play.position import Position
from tabletop_calc._games.deck.play.referee import STOP, Referee
from tabletop_calc._games.deck.play.steps import Decider, Op
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._montecarlo.deck.play import Player
from tabletop_calc._montecarlo.deck.play.board import Board
from tabletop_calc._montecarlo.deck.play.layouts import (
    BATCH_END,
    FAILED,
    MOVES_START,
    NAMES_BELOW,
    SCORE,
)


class Event(NamedTuple):
    """One step. At a choice, `legal` holds the names of the moves that the kernel saw."""

    before: Position
    after: Position
    seen: Bag = EMPTY
    move: int = STOP
    legal: tuple[int, ...] = ()


class Journal(NamedTuple):
    events: list[Event]
    failed: int


def name_of(move: int) -> int:
    """In the kernel."""
    return move if move == STOP else move % NAMES_BELOW


def journal_of(
    player: Player, board: Board, referee: Referee, start: Position, seed: int, game: int
) -> Journal:
    notes, endings = board.fields["journal"], np.zeros((1, SCORE + 1))
    notes["is_kept"] = True
    player.play(board, seed, game, endings)
    board.check()
    if notes["length"] == len(notes["numbers"]):
        raise LimitError(f"to retell this game takes over {notes['length']:,} notes, the limit")
    numbers = iter(notes["numbers"][: notes["length"]].tolist())
    return Journal(list(_events(referee, start, numbers)), int(endings[0, FAILED]))


def _events(referee: Referee, position: Position, numbers: Iterator[int]) -> Iterator[Event]:
    while (step := position.step).op is not Op.END:
        if step.decider is Decider.CHANCE:
            seen = bag_of(iter(numbers.__next__, BATCH_END))
            event = Event(position, referee.having_seen(position, seen), seen)
        elif step.decider is not Decider.NOBODY:
            if next(numbers) != MOVES_START:
                raise RuntimeError("the kernel saw cards where the rules have a choice")
            legal, move = tuple(next(numbers) for _ in range(next(numbers))), next(numbers)
            if step.op is Op.PAY:
                move = {name_of(each): each for each in referee.moves(position)}[move]
            event = Event(position, referee.moved(position, move), EMPTY, move, legal)
        else:
            event = Event(position, referee.happened(position), move=referee.forced_move(position))
        yield event
        position = event.after
