"""Playing real decks out.

Each game has a seed of its own. So a game that comes to a choice which is not in the book yet is
put by, and is dealt again in just the same way once the book has the answer.
"""

from dataclasses import replace

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.deck.play.playbook import Advisor
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.simple import SimpleRule
from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play import game
from tabletop_calc._montecarlo.deck.play.board import new_board
from tabletop_calc._montecarlo.deck.play.book import BookKeeper
from tabletop_calc._montecarlo.deck.play.simple import rule_arrays
from tabletop_calc._montecarlo.deck.play.tables import tables_of
from tabletop_calc._montecarlo.deck.search import OVERFLOW, TOO_MANY_WAYS, new_workspace
from tabletop_calc._montecarlo.runner import Experiment, run_compiled
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.progress import Progress


def hits(
    playout: Playout,
    cards: int,
    player: SimpleRule | Advisor,
    sampling: Sampling,
    progress: Progress,
    row: int = 0,
) -> tuple[int, int]:
    """The games that meet the goal, and those that count at all. `cards` are those with numbers."""
    tables, program = tables_of(playout, cards)
    rule = rule_arrays(player if isinstance(player, SimpleRule) else None)
    keeper = BookKeeper(playout, None if isinstance(player, SimpleRule) else player)
    stop = np.zeros(1, np.int64)

    def batch(seed: SeedSequence, trials: int) -> Array:
        board = new_board(playout, keeper.longest_sights)
        space = new_workspace(program, -(-len(board.cards) // 64), stop)
        counts, waiting = np.zeros(2, np.int64), np.arange(trials)
        first = seed.generate_state(1, np.uint64)[0]
        while True:
            left = game.play_games(
                tables, rule, keeper.book, program, space, board, first, waiting, counts
            )
            _check(left)
            if left <= 0:
                return counts
            waiting = waiting[:left]
            keeper.answer_questions(stop)

    steps = 8 * playout.deals[0].number + 16 * playout.last_turn + len(playout.steps)
    # One thread asks the questions, since their answers are worked out in Python.
    sampling = sampling if isinstance(player, SimpleRule) else replace(sampling, threads=1)
    (counts,) = run_compiled(
        [Experiment(batch, steps)], sampling, progress, lambda: stop.fill(1), first_stream=row
    )
    return int(counts[0]), int(counts[1])


def _check(outcome: int) -> None:
    if outcome == OVERFLOW:
        raise LimitError(TOO_MANY_WAYS)
    if outcome == game.NEVER_KEPT:
        raise InputError(f"not one of {game.MOST_REDRAWS:,} hands in a row met this", "keep")
    if outcome == game.ILLEGAL:
        raise RuntimeError("the solved play makes a move that the rules forbid")
