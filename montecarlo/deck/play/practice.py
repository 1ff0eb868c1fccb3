"""How the learning player practises, and when it stops.

In each round, several boards play with a copy of the network, while the network itself is fitted
to the round before. What each does is fixed beforehand, so the threads change nothing.

Practice starts bold, with large steps, many tries at random, and scouts that search far for lines
that nobody has found. It then settles. It is measured in work, which the kernel counts, so it takes
much the same time for any deck, and is the same on every machine.

A game that is akin to an earlier one takes over the first half of that one's practice.
"""

from collections import deque
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import chain, islice
from math import log
from random import Random
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.position import MISSED
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play import Dealer, Results, seed_of
from tabletop_calc._montecarlo.deck.play.board import Board
from tabletop_calc._montecarlo.deck.play.fitting import Network, fit_games, new_fitter
from tabletop_calc._montecarlo.deck.play.kinship import are_akin, shared_rows
from tabletop_calc._montecarlo.deck.play.layouts import FAILED, SCORE
from tabletop_calc._montecarlo.deck.play.learned import play_learned
from tabletop_calc._montecarlo.deck.play.mind import MIND, NOISES
from tabletop_calc._montecarlo.deck.play.rulebook import Rulebook
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import announcing_compiles
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc._runtime.records import Memory
from tabletop_calc._runtime.threads import Crew, crew_of

_BOARDS, _WORK_A_BOARD, _MOST_GAMES_A_BOARD = 4, 20_000, 48
_WORK_OF_A_DEAL, _FEWEST_ROUNDS = 20, 50
_STOPS, _DEEP_STOPS, _OPTIMISM, _PAYMENTS = 1, 6, 0.05, 4
_SEARCH_FOR_A_CHANCE = {"most_stops": 3, "last_stops": 32, "dive": 1.2}
_DIVE_IN_PRACTICE = 0.3
_FEW_SEARCHES, _WHIMS_A_GAME = 7, 0.5
_SCOUTING, _SCOUTING_WHEN_LOST = 0.05, 0.5
_SHAPING, _TOLERANCE, _CONSOLATION = 0.3, 0.001, 0.5
_STAGES = (0.54, 0.65), (0.65, 0.75), (0.75, 0.87), (0.75, 1)
"""Parts of the practice. The network's mean over each makes a player, which is steadier than it."""
_FEWEST_FOR_STAGES, _MOST_FOR_STAGES = 500, 50_000
_SELDOM, _OFTEN = 100, 3_000
_SHARED = 0.5
_MOST_COST, _MOST_FOR_A_RACE = 9 * 10**9, 27 * 10**9
_MILLION = 1_000_000
_GUMBEL = [round(-log(-log((n + 0.5) / NOISES)), 6) for n in range(NOISES)]
_PRACTICE_STREAM = 1 << 40


class _Style(NamedTuple):
    """Each new batch of games is fitted with so many `recalls`, drawn from the last `recalled`."""

    rate: float
    least_boldness: float
    heat: float
    recalls: int
    recalled: int


_FOR_A_CHANCE, _FOR_A_NUMBER = _Style(0.05, 0.25, 0.7, 2, 160), _Style(0.03, 0.4, 0.08, 1, 400)


def usual_work(rulebook: Rulebook) -> int:
    """Where cards are lost unseen, each search has odds of its own to be learnt. Prizes
    and an opponent make that so in every game."""
    playout = rulebook.playout
    millions = max(2 + len(playout.uses), min(5 * len(playout.uses) // 2, 12))
    work = _MILLION * millions * (1 + playout.loses_cards_unseen)
    most = _MOST_FOR_A_RACE if playout.goal.soonest else _MOST_COST
    is_hard = playout.is_opposed or playout.situation.set_aside > 0
    return min(work, most // cost_of_work(rulebook)) * (1 + is_hard)


def cost_of_work(rulebook: Rulebook) -> int:
    """Roughly in nanoseconds. A larger view takes longer to copy and to compare."""
    return 150 + 3 * rulebook.cells // 4


class LearnedPlayer:
    """Frozen after so many `games` and so much `work`. `successes` counts, for each dealer, those
    in which it got what it played for. `earlier` is the player at earlier stages of practice.
    Players that shared practice have the same `root`."""

    is_parallel = True
    batch = 256

    def __init__(self, playout: Playout, network: Network) -> None:
        self.network, self.games, self.work, self.root = network, 0, 0, object()
        self.successes, self.earlier = list[int](), list[LearnedPlayer]()
        self.habits: dict[str, object] = {
            "noises": _GUMBEL,
            "most_stops": _DEEP_STOPS if playout.goal.soonest else _STOPS,
            "last_stops": _DEEP_STOPS,
            "optimism": _OPTIMISM,
            "most_payments": _PAYMENTS // 2 if playout.situation.life else _PAYMENTS,
            "consolation": _CONSOLATION if playout.goal.last_given_turn >= 0 else 0,
            "shaping": 1 if playout.situation.life else 0,
        }
        self._minds = WeakKeyDictionary[Board, Memory]()

    def met_it_seldom(self, dealer: int | None = 0, share: float = 0) -> bool:
        """Games that had only a part of the practice can show, by the `share` of them that succeed
        when they are rated, that the rest has taught the way."""
        own = 0 if dealer is None else self.successes[dealer]
        return max(own, min(sum(self.successes), share * self.games)) < _SELDOM

    def with_network(self, network: Network) -> "LearnedPlayer":
        other = copy(self)
        other.network, other.earlier = network, []
        return other

    def results(
        self, dealer: Dealer, sampling: Sampling, progress: Progress, stream: int
    ) -> Results:
        """With their `stages`."""
        few, batches = (
            self.first_part_of(sampling),
            dealer.endings(self, sampling, progress, stream),
        )
        first = list(islice(batches, -(-few.trials // self.batch)))
        stages = [dealer.results(each, few, silent, stream) for each in self.earlier]
        stages.append(Results.of([np.concatenate(first)[: few.trials]], few))
        results = Results.of(chain(first, batches), sampling)
        return results._replace(stages=tuple(stages), root=self.root)

    def first_part_of(self, sampling: Sampling) -> Sampling:
        """The games on which its stages are set side by side. They cost little beside the rest."""
        games = max(sampling.trials // 24, self.games // 32, _FEWEST_FOR_STAGES)
        return replace(sampling, trials=min(games, _MOST_FOR_STAGES, sampling.trials))

    def mind_at(self, board: Board) -> Memory:
        if board not in self._minds:
            mind = self._minds[board] = Memory(MIND)
            for habit, value in self.habits.items():
                mind.fields[habit] = value
        return self._minds[board]

    def play(self, board: Board, seed: int, first_game: int, endings: Array) -> None:
        mind = self.mind_at(board).bytes
        play_learned(*board.records, self.network.bytes, mind, seed, first_game, endings)


class Lesson(NamedTuple):
    """A practice as it stood half-way, and the `player` that came of it."""

    rulebook: Rulebook
    player: LearnedPlayer
    weights: Array
    squares: Array
    games: int
    work: int
    searches: int


def practise(
    dealers: Sequence[Dealer],
    sampling: Sampling,
    games: int | None,
    progress: Progress,
    effort: float = 1,
    lessons: list[Lesson] | None = None,
) -> LearnedPlayer:
    """For so many `games`, or so many times the usual work. It takes the dealers in turn, so their
    games must have the same kinds and steps.

    It goes on from one of the scenario's `lessons` if it can, and otherwise adds its own.
    """
    rulebook = dealers[0].rulebook
    if lesson := next((each for each in lessons or () if are_akin(each.rulebook, rulebook)), None):
        if np.array_equal(lesson.rulebook.memory.bytes, rulebook.memory.bytes):
            return lesson.player
        practice = _Practice(dealers, sampling, progress)
        practice.take_over(lesson)
        practice.go_on(games, lesson.work / _SHARED)
        if not practice.is_lost:
            return practice.player
    practice = _Practice(dealers, sampling, progress)
    lesson = practice.go_on(games, effort * usual_work(rulebook))
    if lesson and lessons is not None:
        lessons.append(lesson)
    return practice.player


class _Played(NamedTuple):
    dealer: int
    notes: Array
    endings: Array
    work: int
    searches: int


class _Practice:
    def __init__(self, dealers: Sequence[Dealer], sampling: Sampling, progress: Progress) -> None:
        rulebook, self._seed = dealers[0].rulebook, seed_of(sampling.seed, _PRACTICE_STREAM)
        self.player = LearnedPlayer(rulebook.playout, Network(rulebook))
        self.player.successes += [0] * len(dealers)
        self.fitted = Network(rulebook, np.random.default_rng(self._seed))
        self._goal, self._is_scored = rulebook.playout.goal, rulebook.memory.fields["is_scored"]
        self._is_for_a_chance = not (self._is_scored or self._goal.soonest)
        if self._is_for_a_chance:
            self.player.habits |= _SEARCH_FOR_A_CHANCE
        self._style = _FOR_A_CHANCE if self._is_for_a_chance else _FOR_A_NUMBER
        self._dealers, self._threads, self._progress = dealers, sampling.threads, progress
        self._fitter, self._random = new_fitter(), Random(self._seed)
        self._boards: dict[tuple[int, int], Board] = {}
        self._latest, self._recalled = list[Array](), deque[Array](maxlen=self._style.recalled)
        self._rounds = self._scouted = self._searches = 0
        with announcing_compiles(progress):  # In this thread, where Ctrl-C can stop it.
            self._play(0, 0, 0, {})
            self._fit([np.zeros(0, np.float32)], 0)

    @property
    def is_lost(self) -> bool:
        return not self._is_scored and self.player.met_it_seldom()

    def take_over(self, lesson: Lesson) -> None:
        """Its own scouts still go out, since other cards may open other lines."""
        old, new = shared_rows(lesson.rulebook, self._dealers[0].rulebook)
        self.fitted.take_over(lesson.weights, old, new)
        self._fitter.fields["squares"][new] = lesson.squares[old]
        self.player.games, self.player.work = lesson.games, lesson.work
        self._searches, self.player.root = lesson.searches, lesson.player.root

    def go_on(self, games: int | None, work: float) -> Lesson | None:
        """To the end, which makes the player. There is a lesson if it knew the way by half-way."""
        player, rulebook, lesson = self.player, self._dealers[0].rulebook, None
        sums, rounds = np.zeros((len(_STAGES), len(self.fitted.weights))), [0] * len(_STAGES)
        before = 0.0
        with crew_of(self._threads) as crew:
            while (
                done := player.work / work if games is None else (player.games + 1) / (games + 1)
            ) < 1:
                if before < _SHARED <= done and not self.is_lost:
                    learnt = self.fitted.weights.copy(), self._fitter.fields["squares"].copy()
                    spent = player.games, player.work, self._searches
                    lesson = Lesson(rulebook, player, *learnt, *spent)
                self._play_round(crew, before := done, games)
                for stage, (start, end) in enumerate(_STAGES):
                    if start <= done < end:
                        sums[stage] += self.fitted.weights
                        rounds[stage] += 1
        networks = [Network(rulebook) for _ in _STAGES]
        for network, total, count in zip(networks, sums, rounds, strict=True):
            network.weights[:] = total / count if count else self.fitted.weights
        *earlier, player.network = networks
        player.earlier = list(map(player.with_network, earlier))
        return lesson

    def _play_round(self, crew: Crew, done: float, most_games: int | None) -> None:
        player, boldness = self.player, min(1, 1.25 * (1 - done))
        games = min(_MOST_GAMES_A_BOARD, 1 + _WORK_A_BOARD * player.games // (player.work + 1))
        if most_games:
            games = min(games, 1 + most_games // (_BOARDS * _FEWEST_ROUNDS))
        habits, has_scouts = self._habits(done, boldness), self._needs_scouts(done)
        shares, left = [], _BOARDS * games if most_games is None else most_games - player.games
        for job in range(_BOARDS):
            shares.append(min(left, -(-games // 8) if has_scouts and job == 0 else games))
            left -= shares[-1]
        recalls = len(self._latest) * self._style.recalls
        notes = [*(self._random.choice(self._recalled) for _ in range(recalls)), *self._latest]
        dealers = [self._random.randrange(len(self._dealers)) for _ in range(_BOARDS)]
        rate = self._style.rate * max(boldness, self._style.least_boldness)
        # The views of a long game are much alike, so their steps add up.
        rate /= max(1, self._searches_a_game / _FEW_SEARCHES)
        player.network.weights[:] = self.fitted.weights

        def work(job: int) -> _Played | None:
            if job < 0:
                self._fit(notes, rate)
                return None
            own = {**habits, "is_scouting": has_scouts and job == 0}
            return self._play(job, dealers[job], shares[job], own)

        played: list[_Played] = crew(work, range(-1, _BOARDS))[1:]
        self._latest, self._rounds = [each.notes for each in played], self._rounds + 1
        self._recalled += self._latest
        self._scouted += has_scouts * played[0].work
        for dealer, _, endings, spent, searches in played:
            succeeded = endings[:, FAILED] == (MISSED if self._goal.avoid else 0)
            player.successes[dealer] += int(succeeded.sum())
            player.games, player.work = player.games + len(endings), player.work + spent
            self._searches += searches
        self._progress("Practising", round(100 * done), 100)

    @property
    def _searches_a_game(self) -> float:
        return (self._searches + 1) / (self.player.games + 1)

    def _needs_scouts(self, done: float) -> bool:
        """They get a small share of the work, and a large one while the way is not known."""
        player = self.player
        is_lost = not self._is_scored and 50 * sum(player.successes) < player.games
        share = _SCOUTING_WHEN_LOST if is_lost else _SCOUTING
        return self._scouted < share * (1 - done) * player.work

    def _habits(self, done: float, boldness: float) -> dict[str, object]:
        player, successes = self.player, sum(self.player.successes)
        habits: dict[str, object] = {
            "is_practice": True,
            "heat": boldness * self._style.heat,
            "whims": boldness * _MILLION * min(0.1, _WHIMS_A_GAME / self._searches_a_game),
        }
        if self._goal.soonest:  # More games teach it more than deeper ones.
            habits["most_stops"] = _DEEP_STOPS // 2
        # No search sees a line through every turn or answer, so there the network needs the games.
        if self._goal.last_turn > 1 or self._dealers[0].rulebook.playout.is_opposed:
            habits |= {"last_stops": _DEEP_STOPS, "dive": 0}
        elif self._is_for_a_chance:  # It must still learn which of two lines is the better.
            habits["dive"] = _DIVE_IN_PRACTICE
        if not player.habits["shaping"]:  # Until it knows the way, it is led by the goal's parts.
            habits["shaping"] = _SHAPING * max(0, 1 - max(successes / _OFTEN, done / 0.7))
        if self._is_for_a_chance:
            player.habits["tolerance"] = _TOLERANCE * successes / (player.games + 1)
        return {**player.habits, **habits}

    def _play(self, job: int, number: int, games: int, habits: dict[str, object]) -> _Played:
        dealer = self._dealers[number]
        if (key := (job, id(dealer.rulebook))) not in self._boards:
            self._boards[key] = dealer.new_board()
        board, endings = self._boards[key], np.zeros((games, SCORE + 1))
        if len(self._dealers) > 1:
            board.lay_out(dealer.start, dealer.order)
        mind = self.player.mind_at(board).fields
        searches = int(mind["searches"])
        for habit, value in {**habits, "length": 0, "work": _WORK_OF_A_DEAL * games}.items():
            mind[habit] = value
        first_game = (_BOARDS * self._rounds + job) * _MOST_GAMES_A_BOARD
        self.player.play(board, self._seed, first_game, endings)
        board.check()
        notes = mind["written"][: mind["length"]].copy()
        return _Played(number, notes, endings, int(mind["work"]), int(mind["searches"]) - searches)

    def _fit(self, written: Sequence[Array], rate: float) -> None:
        for games in written:
            fit_games(self.fitted.bytes, self._fitter.bytes, games, rate, int(self._is_scored))
