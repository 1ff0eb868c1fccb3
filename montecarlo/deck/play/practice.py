"""How the learning player practises, and when it stops.

In each round, several boards play with a copy of the network, while the network itself is fitted
to the round before. What each does is fixed beforehand, so the threads change nothing.

Practice starts bold, with large steps and many tries at random. It then goes on half as bold for
as long as it improves, and at last settles.
"""

from collections.abc import Sequence
from math import log, sqrt
from weakref import WeakKeyDictionary

import numpy as np

from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.position import MISSED
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play import Dealer, Start, seed_of
from tabletop_calc._montecarlo.deck.play.board import Board
from tabletop_calc._montecarlo.deck.play.layouts import FAILED, SCORE, TURN
from tabletop_calc._montecarlo.deck.play.learned import MIND, NOISES, play_learned
from tabletop_calc._montecarlo.deck.play.network import Network, fit_games, new_fitter
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import announcing_compiles
from tabletop_calc._runtime.progress import Progress
from tabletop_calc._runtime.records import Memory
from tabletop_calc._runtime.threads import in_parallel

_BOARDS, _GAMES_A_BOARD = 4, 128
_BOLD, _STEADY = 0.35, 0.15  # Shares of the least practice. The steady part comes twice at least.
_MOST_STEADY_PARTS = 12
_RATE, _HEAT, _WHIMS, _SHAPING = 0.02, 0.5, 100_000, 0.3
_HEAT_FOR_A_SCORE = 0.1
_CONSOLATION = 0.5
_SELDOM = 1_000
_GUMBEL = [round(-log(-log((n + 0.5) / NOISES)), 6) for n in range(NOISES)]
_PRACTICE_STREAM = 1 << 40


def least_practice(playout: Playout) -> int:
    return min(150_000 + 6_000 * len(playout.uses), 600_000)


class LearnedPlayer:
    """Frozen after so many `games`, in which it got what it played for so many times."""

    is_parallel = True
    batch = 2_048

    def __init__(self, playout: Playout, network: Network) -> None:
        self.network, self.games, self.successes = network, 0, 0
        self._consolation = _CONSOLATION if playout.goal.last_given_turn >= 0 else 0
        self._minds = WeakKeyDictionary[Board, Memory]()

    @property
    def met_it_seldom(self) -> bool:
        return self.successes < _SELDOM

    def mind_at(self, board: Board) -> Memory:
        if board not in self._minds:
            mind = self._minds[board] = Memory(MIND)
            mind.fields["noises"], mind.fields["consolation"] = _GUMBEL, self._consolation
        return self._minds[board]

    def play(self, board: Board, seed: int, first_game: int, endings: Array) -> None:
        mind = self.mind_at(board).bytes
        play_learned(*board.records, self.network.bytes, mind, seed, first_game, endings)


def practise(
    dealer: Dealer,
    sampling: Sampling,
    games: int | None,
    progress: Progress,
    starts: Sequence[Start] = (),
) -> LearnedPlayer:
    """For so many `games`, or until it no longer improves. Some games begin at the `starts`."""
    least = least_practice(dealer.rulebook.playout) if games is None else games
    practice = _Practice(dealer, sampling, progress, starts, least)
    bold, steady = round(_BOLD * least), round(_STEADY * least)
    practice.go_on(bold, 1, 0.5, is_shaped=True)
    before, after = practice.go_on(steady, 0.5, 0.5), practice.go_on(steady, 0.5, 0.5)
    for _ in range(_MOST_STEADY_PARTS if games is None else 0):
        if after.mean() - before.mean() <= 2 * sqrt((after.var() + before.var()) / steady):
            break
        practice.expected += 3 * steady // 2
        before, after = after, practice.go_on(steady, 0.5, 0.5)
    practice.go_on(practice.expected - practice.player.games, 0.5, 0)
    return practice.finished()


class _Practice:
    def __init__(
        self,
        dealer: Dealer,
        sampling: Sampling,
        progress: Progress,
        starts: Sequence[Start],
        expected: int,
    ) -> None:
        rulebook, self._seed = dealer.rulebook, seed_of(sampling.seed, _PRACTICE_STREAM)
        self.player, self.expected = LearnedPlayer(rulebook.playout, Network(rulebook)), expected
        self._playout, self._is_scored = rulebook.playout, bool(rulebook.memory.fields["is_scored"])
        self._threads, self._progress = sampling.threads, progress
        self._fitted, self._fitter = (
            Network(rulebook, np.random.default_rng(self._seed)),
            new_fitter(),
        )
        usual = [None] * (_BOARDS - len(starts))
        self._boards = [dealer.new_board(start=start) for start in (*starts, *usual)]
        self._written: list[Array] = []
        with announcing_compiles(progress):  # In this thread, where Ctrl-C can stop it.
            self._play(0, 0, 0)
            fit_games(self._fitted.bytes, self._fitter.bytes, np.zeros(0, np.float32), 0.0, 0)

    def go_on(self, games: int, first: float, last: float, is_shaped: bool = False) -> Array:
        """From one boldness to another. Returns what each game came to."""
        results = [np.zeros(0)]
        for done in range(0, games, _BOARDS * _GAMES_A_BOARD):
            boldness, shaping = (
                first + (last - first) * done / games,
                is_shaped * (1 - done / games),
            )
            for board in self._boards:
                mind = self.player.mind_at(board).fields
                mind["heat"] = boldness * (_HEAT_FOR_A_SCORE if self._is_scored else _HEAT)
                mind["whims"], mind["shaping"] = boldness * _WHIMS, shaping * _SHAPING
                mind["is_practice"] = True
            results += self._round(games - done, _RATE * (boldness + 0.005))
        return np.concatenate(results)

    def finished(self) -> LearnedPlayer:
        self._fit(self._written, _RATE * 0.005)
        self.player.network.copy_from(self._fitted)
        return self.player

    def _round(self, most_games: int, rate: float) -> list[Array]:
        player, written = self.player, self._written
        games = min(most_games, _BOARDS * _GAMES_A_BOARD)
        player.network.copy_from(self._fitted)

        def work(job: int) -> tuple[Array, Array] | None:
            if job < 0:
                self._fit(written, rate)
                return None
            first = job * _GAMES_A_BOARD
            return self._play(job, player.games + first, min(_GAMES_A_BOARD, games - first))

        def report() -> None:
            self._progress("Practising", player.games, self.expected)

        jobs = range(-1, -(-games // _GAMES_A_BOARD))
        played = list(filter(None, in_parallel(work, jobs, self._threads, report)))
        self._written, player.games = [notes for notes, _ in played], player.games + games
        report()
        return [self._results_of(endings) for _, endings in played]

    def _play(self, number: int, first_game: int, games: int) -> tuple[Array, Array]:
        board, endings = self._boards[number], np.zeros((games, SCORE + 1))
        mind = self.player.mind_at(board).fields
        mind["length"] = 0
        self.player.play(board, self._seed, first_game, endings)
        board.check()
        return mind["written"][: mind["length"]].copy(), endings

    def _fit(self, written: Sequence[Array], rate: float) -> None:
        for games in written:
            fit_games(self._fitted.bytes, self._fitter.bytes, games, rate, self._is_scored)

    def _results_of(self, endings: Array) -> Array:
        succeeded: Array = endings[:, FAILED] == (MISSED if self._playout.goal.avoid else 0)
        self.player.successes += int(succeeded.sum())
        if self._playout.goal.soonest:
            return np.where(succeeded, self._playout.goal.last_turn + 1 - endings[:, TURN], 0)
        return endings[:, SCORE] if self._is_scored else succeeded
