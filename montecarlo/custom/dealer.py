"""Rolls the dice of one batch of games, and holds what all its blocks share."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np
from numpy.random import Generator

from tabletop_calc._games.custom import MAX_CARDS
from tabletop_calc._games.custom.blocks import Held, Routine, RoutineDie, Sides
from tabletop_calc._games.custom.nodes import Pull
from tabletop_calc._games.custom.places import DIVIDES_BY_ZERO, TOO_MANY_FACES, Place
from tabletop_calc._games.custom.supplies import Token
from tabletop_calc._montecarlo.custom.hands import PAST_ALL, Hands, no_cards, packed, ranked
from tabletop_calc._montecarlo.custom.shoe import Pack, TagSets
from tabletop_calc._runtime.arrays import Array

UNDEFINED = np.iinfo(np.int64).min
"""What comes of dividing by zero."""

Values = Array | Hands
"""Of one term, in each trial."""

Run = Callable[["Dealer", Routine, Sequence[Values], int], list[Values]]
Highest = Callable[[RoutineDie, tuple[Any, ...]], int]
"""The highest face of a die, for its arguments. Rolling it could never tell."""


def of_trials(values: Values, trials: Array) -> Values:
    return values.of_trials(trials) if isinstance(values, Hands) else values[trials]


class Dealer:
    """`cuts` counts for each `most` the rolls that it ended early (True), and the others."""

    def __init__(self, random: Generator, tag_sets: TagSets, run: Run, highest: Highest) -> None:
        self.random, self.tag_sets, self._highest = random, tag_sets, highest
        self.run, self.pack = partial(run, self), cache(partial(Pack, tag_sets=tag_sets))
        self.cuts, self.most_cells = Counter[tuple[Place, bool]](), 0

    def note_cuts(self, place: Place, cut: int, rolls: int) -> None:
        self.cuts[place, True] += cut
        self.cuts[place, False] += rolls - cut

    def rolls(self, pull: Pull, operands: Sequence[Values], sizes: Array) -> Hands:
        """The operands are those of its die, if it has one."""
        held = np.arange(sizes.max())[:, np.newaxis] < sizes
        self.most_cells = max(self.most_cells, held.size)
        if not pull.die:
            pack = self.pack(pull.supply)
            return pack.hands(self.random.integers(len(pack.values), size=held.shape), held)
        found = no_cards(len(sizes), len(held))._replace(held=held)
        if len(held):
            (found.values[held],), (found.tags[held],), _ = self.roll(
                pull, operands, held.nonzero()[1]
            )
        return found

    def roll(self, pull: Pull, operands: Sequence[Values], trials: Array) -> Hands:
        """Once for each of those trials, which may repeat."""
        die, given = pull.die, [of_trials(each, trials) for each in operands]
        if isinstance(die, RoutineDie):
            face, *is_cut = self.run(die.routine, given, len(trials))
            for each in is_cut:
                self.note_cuts(die.place, int(np.count_nonzero(each)), len(trials))
            if isinstance(face, Hands):
                return packed(face)
            if die.routine.division and (face == UNDEFINED).any():
                raise die.routine.division.error(DIVIDES_BY_ZERO)
        elif isinstance(die, Sides):
            face = self._plain(np.asarray(given[0]), die.place)
        else:
            return self.rolls(pull, (), np.ones(len(trials), np.int64))
        shape = (1, len(trials))
        return Hands(face[np.newaxis], np.zeros(shape, np.int64), np.ones(shape, bool))

    def highest(self, die: RoutineDie, arguments: Sequence[Values], trials: int) -> Array:
        rows, of_each = self.different(arguments, trials)
        found: Array = np.array([self._highest(die, row) for row in rows], np.int64)[of_each]
        return found

    def different(
        self, values: Sequence[Values], trials: int
    ) -> tuple[list[tuple[Any, ...]], Array]:
        """The different rows that the trials have, as plain values, and which each one has."""
        sets = len(self.tag_sets)
        columns = [
            ranked(packed(each._replace(values=each.values * sets + each.tags)), highest=False)
            if isinstance(each, Hands)
            else each[np.newaxis]
            for each in values
        ]
        code, codes = np.zeros(trials, np.int64), 1
        for row in (row for column in columns for row in column):
            low, span = int(row.min()), int(row.max()) - int(row.min()) + 1
            if span > trials:
                row, low, span = np.unique(row, return_inverse=True)[1], 0, trials
            if codes * span >= 1 << 62:
                code, codes = np.unique(code, return_inverse=True)[1], trials
            code, codes = code * span + (row - low), codes * span
        _, firsts, of_each = np.unique(code, return_index=True, return_inverse=True)
        plain = [
            self._plain_values(column[:, firsts], isinstance(each, Hands))
            for column, each in zip(columns, values, strict=True)
        ]
        return list(zip(*plain, strict=True)) if plain else [()], of_each

    def _plain_values(self, column: Array, is_hand: bool) -> Iterator[Any]:
        if not is_hand:
            return (None if value == UNDEFINED else value for value in column[0].tolist())
        return map(partial(_held, tuple(self.tag_sets)), map(tuple, column.T.tolist()))

    def _plain(self, faces: Array, place: Place) -> Array:
        if faces.min() < 1:
            raise place.error("this die can have no faces")
        if faces.max() > MAX_CARDS:
            raise place.limit(TOO_MANY_FACES)
        return self.random.integers(faces) + 1


@lru_cache(maxsize=50_000)
def _held(tag_sets: Sequence[tuple[str, ...]], codes: Sequence[int]) -> Held:
    cards = (divmod(code, len(tag_sets)) for code in codes if code != PAST_ALL)
    return tuple(Counter(Token(value, tag_sets[tags]) for value, tags in cards).items())
