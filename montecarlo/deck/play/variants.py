"""Lists that differ in a few cards, rated on the same shuffles.

A card that never shows makes next to no difference. So two lists are compared on the shuffles in
which the first list showed a card that they differ in, and on every sixteenth of the others. Those
count sixteen times, which leaves the mean unbiased whatever an unseen card may do.

Players, or stages of one, take turns with the shuffles. Where they disagree by more than chance,
the margin is wider, so that it covers the learning too.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import Kinds, has
from tabletop_calc._games.deck.play.position import VOID
from tabletop_calc._games.deck.study.deck_builder import BLANK
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play import Dealer, Player
from tabletop_calc._montecarlo.deck.play import scoresheet as sheet
from tabletop_calc._montecarlo.deck.play.board import Board
from tabletop_calc._montecarlo.deck.play.layouts import DECK, FAILED, GAUGES, SCORE, TURN
from tabletop_calc._montecarlo.deck.play.rulebook import Rulebook
from tabletop_calc._results.values import FEWEST_FOR_A_MARGIN, Z_99, Mean
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.progress import Progress

Cards = tuple[str, ...]
"""A list, copy by copy. A swap keeps every other copy in its place, and so in its shuffle."""

_ONE_IN, _BATCH = 16, 256


class Game(NamedTuple):
    """`score` makes numbers of endings with so many `columns`. A `sign` of -1 wants them low."""

    dealer: Dealer
    score: Callable[[Array], Array]
    sign: int
    columns: int = SCORE + 1


def hide_the_deck(rulebook: Rulebook, but: Kinds) -> None:
    """A player that is not told what the deck holds plays all lists alike until they show a
    difference. Its whims then cancel out, and do not pass for the worth of a card. It still knows
    whether any is left of the kinds that it is told of, so as not to build on one that is gone."""
    rules = rulebook.memory.fields
    levels = np.diff(rules["levels"][: GAUGES + rulebook.cells + 1])
    told = [has(but, kind) for kind in range(rulebook.playout.cards.kinds)]
    of_deck = levels[GAUGES + rules["first"][DECK] :][: len(told)]
    of_deck[:] = np.minimum(of_deck, told)
    rules["levels"][1 : len(levels) + 1] = levels.cumsum()


class Rating:
    """With `on_all`, no shuffle is passed over. `progress` is told of the lists that are done."""

    def __init__(
        self,
        game: Game,
        kind_of: Callable[[str], int],
        first: Cards,
        players: Sequence[Player],
        sampling: Sampling,
        stream: int,
        progress: Progress,
        on_all: bool = False,
    ) -> None:
        self._game, self._kind_of, self._first, self._players = game, kind_of, first, players
        self._sampling, self._stream, self._progress = sampling, stream, progress
        playout, self._on_all, self._runs = game.dealer.rulebook.playout, on_all, 0
        self._sought, self._every = playout.picked_from(Zone.DECK), np.ones(sampling.trials)
        self._shown = np.zeros((sampling.trials, playout.cards.kinds), bool)
        self._batch = min(_BATCH, -(-sampling.trials // len(players)))
        self._played: dict[tuple[int, ...], Array] = {}
        self._figures = self._play(first, self._every > 0, None if on_all else self._shown)

    def share_played(self, old: Cards, new: Cards) -> float:
        return float(np.mean(self._weights(old, new) > 0))

    def mean(self, cards: Cards) -> Mean:
        return self._with_margin(*self._estimate(cards, self._every))

    def gain(self, old: Cards, new: Cards) -> Mean:
        if not self._differing(old, new):
            return Mean(0.0, 0.0)
        weights = self._weights(old, new)
        (before, was), (after, now) = (self._estimate(each, weights) for each in (old, new))
        return self._with_margin(self._game.sign * (after - before) + 0.0, now - was)

    def _differing(self, old: Cards, new: Cards) -> list[int]:
        return [at for at, card in enumerate(old) if self._kind_of(card) != self._kind_of(new[at])]

    def _weights(self, old: Cards, new: Cards) -> Array:
        """A card that is new to a place, and can be searched for, may matter in any game."""
        places, first, kind_of = self._differing(old, new), self._first, self._kind_of
        brought = (each[at] for each in (old, new) for at in places if each[at] != first[at])
        if self._on_all or any(c != BLANK and has(self._sought, kind_of(c)) for c in brought):
            return self._every
        shown = self._shown[:, [kind_of(first[at]) for at in places]].any(1)
        return np.where(shown, 1, _ONE_IN * (np.arange(len(self._every)) % _ONE_IN == 0))

    def _estimate(self, cards: Cards, weights: Array) -> tuple[float, Array]:
        """The mean of the games that count, and how far each game pulls it from there."""
        first, own = self._figures, np.nan_to_num(self._play(cards, weights > 0))
        scores, counts = first + weights * (own - first)
        if counts.sum() <= 0:
            raise InputError("no game met what is GIVEN; it is impossible, or too rare", "nb_try")
        mean = scores.sum() / counts.sum()
        return float(mean), (scores - mean * counts) / counts.mean()

    def _play(self, cards: Cards, wanted: Array, shown: Array | None = None) -> Array:
        """Each game's score, and whether it counts. No game is played twice."""
        game, order = self._game, tuple(map(self._kind_of, cards))
        figures = self._played.setdefault(order, np.full((2, len(wanted)), np.nan))
        if (missing := wanted & np.isnan(figures[0])).any():
            batches = game.dealer.dealing(order).endings(
                _Choosy(self._players, self._batch, missing, shown),
                self._sampling,
                lambda task, *_: self._progress(task, self._runs, 0),
                self._stream,
                game.columns,
            )
            scored = [(game.score(rows), rows[:, FAILED].astype(int) & VOID) for rows in batches]
            scores, void = map(np.concatenate, zip(*scored, strict=True))
            figures[:, missing] = np.stack([scores * (void == 0), void == 0])[:, missing]
            self._runs += 1
        return figures

    def _with_margin(self, number: float, pulls: Array) -> Mean:
        """A few more games count as off by 1, which keeps it safe where next to none are."""
        if len(pulls) < FEWEST_FOR_A_MARGIN:
            return Mean(number, None)
        whose = np.arange(len(pulls)) // self._batch % len(self._players)
        of_players = np.bincount(whose, pulls) / np.bincount(whose)
        error = max(sqrt(pulls @ pulls + Z_99**2) / len(pulls), float(of_players.std()))
        return Mean(number, Z_99 * error)


@dataclass
class _Choosy:
    """Plays the `wanted` games alone, and may mark the kinds that were `shown` in each."""

    players: Sequence[Player]
    batch: int
    wanted: Array
    shown: Array | None
    is_parallel: bool = True

    def play(self, board: Board, seed: int, first_game: int, endings: Array) -> None:
        player = self.players[first_game // self.batch % len(self.players)]
        wanted, sights = self.wanted[first_game:][: len(endings)], board.fields["sights"]
        sights["is_kept"] = self.shown is not None
        if self.shown is None and wanted.all():
            player.play(board, seed, first_game, endings)
            return
        for at in np.flatnonzero(wanted).tolist():
            player.play(board, seed, first_game + at, endings[at : at + 1])
            if self.shown is not None:
                kinds = sights["numbers"][: sights["length"]]
                self.shown[first_game + at, kinds[kinds >= 0]] = True


def hits(endings: Array) -> Array:
    return np.asarray(endings[:, FAILED] == 0)


def first_turns(last: int, endings: Array) -> Array:
    return np.where(hits(endings), endings[:, TURN], last + 1)


def developments(turns: int, endings: Array) -> Array:
    """From scoresheets."""
    cast = endings[:, sheet.TURNS_AT + sheet.VALUE_CAST :: sheet.OF_A_TURN][:, :turns]
    return np.asarray(cast.cumsum(1).sum(1))
