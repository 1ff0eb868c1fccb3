"""Playing real decks out. `rules.py` and `moves.py` run a game, and a player picks each move."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from queue import Empty, SimpleQueue
from typing import NamedTuple, Protocol

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.deck.play.bags import listed
from tabletop_calc._games.deck.play.goal import Goal
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.position import VOID, Position
from tabletop_calc._games.deck.play.referee import Referee
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play.board import Board
from tabletop_calc._montecarlo.deck.play.layouts import FAILED, SCORE, TURN
from tabletop_calc._montecarlo.deck.play.rulebook import Rulebook
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import announcing_compiles
from tabletop_calc._runtime.progress import Progress
from tabletop_calc._runtime.threads import in_parallel

_MOST_GAMES_KEPT = 20_000_000


class Player(Protocol):
    is_parallel: bool
    batch: int
    """The games that are played in one go. Ctrl-C waits for those."""

    def play(self, board: Board, seed: int, first_game: int, endings: Array) -> None: ...


class Results(NamedTuple):
    """The games that count, and by their last turn those that meet the goal.

    `outcomes` has a bit for each game, unless they are too many or some do not count. `stages` are
    the results of the first games, at each stage of the practice of a player with that `root`.
    """

    games: int
    hits_by_turn: Counter[int]
    outcomes: int | None
    stages: tuple["Results", ...] = ()
    root: object = None

    @classmethod
    def of(cls, batches: Iterable[Array], sampling: Sampling) -> "Results":
        games, by_turn, bits = 0, Counter[int](), bytearray()
        for endings in batches:
            failed = endings[:, FAILED].astype(np.int64)
            games += int(np.count_nonzero(failed & VOID == 0))
            turns = np.bincount(endings[failed == 0, TURN].astype(np.int64))
            by_turn.update(dict(enumerate(turns.tolist())))
            bits += (
                np.packbits(failed == 0).tobytes() if sampling.trials <= _MOST_GAMES_KEPT else b""
            )
        is_whole = games == sampling.trials <= _MOST_GAMES_KEPT
        return cls(games, +by_turn, int.from_bytes(bits) if is_whole else None)

    @property
    def hits(self) -> int:
        return self.hits_by_turn.total()

    def successes(self, goal: Goal) -> int:
        return self.games - self.hits if goal.avoid else self.hits


class Dealer:
    """Deals one row's games. `order` gives the kinds of its deck, and `worths` are those of
    `Rulebook`."""

    def __init__(
        self,
        playout: Playout,
        order: Sequence[int] | None = None,
        worths: Mapping[int, float] | None = None,
    ) -> None:
        self.rulebook = Rulebook(playout, worths)
        self.start, self.order = Referee(playout).start(), order or listed(playout.cards.deck)

    def dealing(self, order: Sequence[int], start: Position | None = None) -> "Dealer":
        """The same game with some of its cards, or from a later position in the opening."""
        other = copy(self)
        other.start, other.order = start or self.start, order
        return other

    def new_board(self, stop: Array | None = None) -> Board:
        board = Board(self.rulebook, np.zeros(1, np.int64) if stop is None else stop)
        board.lay_out(self.start, self.order)
        return board

    def endings(
        self,
        player: Player,
        sampling: Sampling,
        progress: Progress,
        stream: int = 0,
        columns: int = SCORE + 1,
    ) -> Iterator[Array]:
        """Batch by batch. Runs with the same seed and `stream` get the same random numbers."""
        stop, boards, done = np.zeros(1, np.int64), SimpleQueue[Board](), 0
        seed = seed_of(sampling.seed, stream)

        def batch(first: int) -> Array:
            try:
                board = boards.get_nowait()
            except Empty:
                board = self.new_board(stop)
            endings = np.zeros((min(player.batch, sampling.trials - first), columns))
            player.play(board, seed, first, endings)
            board.check()
            boards.put(board)
            return endings

        def report() -> None:
            progress("Simulating", done, sampling.trials)

        with announcing_compiles(progress):  # In this thread, where Ctrl-C can stop it.
            batch(sampling.trials)
        firsts = range(0, sampling.trials, player.batch)
        batches = in_parallel(batch, firsts, sampling.threads, report, lambda: stop.fill(1))
        for endings in batches if player.is_parallel else map(batch, firsts):
            done += len(endings)
            report()
            yield endings

    def results(
        self, player: Player, sampling: Sampling, progress: Progress, stream: int = 0
    ) -> Results:
        return Results.of(self.endings(player, sampling, progress, stream), sampling)


def seed_of(seed: int, *stream: int) -> int:
    return int(SeedSequence(seed, spawn_key=stream).generate_state(1, np.uint64)[0]) >> 2
