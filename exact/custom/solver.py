"""Answers one program: its best play if it has choices, and then each output on its own."""

import gc
from collections import Counter
from contextlib import suppress
from functools import cached_property
from math import gcd
from typing import NamedTuple

from tabletop_calc._exact.custom.blocks.tables import Faces, Row, Workshop
from tabletop_calc._exact.custom.games.best_play import BestPlay, Play
from tabletop_calc._exact.custom.games.chances import endings_of
from tabletop_calc._exact.custom.games.game import Game
from tabletop_calc._exact.custom.games.horizon import explored
from tabletop_calc._exact.custom.ledger import Ledger
from tabletop_calc._games.custom import MAX_CARDS, MAX_NUMBER
from tabletop_calc._games.custom.blocks import Program, RoutineDie, division_in
from tabletop_calc._games.custom.nodes import Quantity
from tabletop_calc._games.custom.places import DIVIDES_BY_ZERO, TOO_LARGE, TOO_MANY_FACES, Place
from tabletop_calc._games.custom.supplies import Supply, Token
from tabletop_calc._inputs.errors import LimitError

UNFINISHED = 1e-12
"""Values without end are followed until less than this is left."""

_FINEST = 1e-40
_SQUARED_BITS_IN_A_STEP = 20_000


class Answer(NamedTuple):
    """How often an output has each value: never, where what is given never holds.

    Unless it is exact, a chance of `unfinished` was not followed.
    """

    weights: dict[int, int]
    is_exact: bool
    unfinished: float


class Solver:
    """Each part of the work may leave out a `tail`. If that is too much in all, it starts anew."""

    def __init__(self, program: Program, ledger: Ledger, tail: float = UNFINISHED / 20) -> None:
        self._program, self._ledger, self._tail = program, ledger, tail
        self._workshop = Workshop(ledger, self.faces)

    @property
    def cuts(self) -> dict[Place, list[float]]:
        """For each `most`, the chances that it ends a roll early."""
        return self._workshop.cuts

    @cached_property
    def best_play(self) -> Play | None:
        if not self._program.has_choices:
            return None
        if self._program.has_secrets:
            from tabletop_calc._exact.custom.secrets.equilibrium import Equilibrium

            return Equilibrium(self._program, self._workshop, self._tail)
        if not self._program.has_opponent:
            return self._in_fractions()
        with suppress(LimitError), self._ledger.attempt():
            return self._in_fractions()
        from tabletop_calc._exact.custom.large.play import LargePlay

        gc.collect()  # The graph that was given up on is large, and refers to itself.
        return LargePlay(self._program, self._workshop)

    def _in_fractions(self) -> Play | None:
        found = BestPlay(self._program, self._workshop, self._tail)
        return found if found.lost < UNFINISHED / 2 else self._finer.best_play

    def answer(self, output: Quantity) -> Answer:
        routine, play = self._program.routine, self.best_play
        if play:
            endings = play.endings(output)
        else:
            game = Game(routine, [output, routine.results[-1]], self._workshop)
            endings = endings_of(explored(game, game.start(), self._tail), self._tail)
        weights, every = Counter[int](), sum(endings.ways.values())
        for (value, *given), ways in endings.ways.items():
            holds = given[0] if given else True
            if holds is None or (holds and value is None):
                place = division_in(routine.behind([output, routine.results[-1]]))
                raise (place or self._ledger.place).error(DIVIDES_BY_ZERO)
            if holds and abs(value) > MAX_NUMBER and value not in self._program.outcomes:
                raise self._ledger.place.limit(TOO_LARGE)
            if holds:
                weights[+value] += ways
        lost = max(endings.lost, play.lost if play else 0)
        is_enough = lost < UNFINISHED * (weights.total() / every if every else 0)
        if lost and not is_enough and self._tail > _FINEST:
            return self._finer.answer(output)
        # Reducing a long fraction takes longer than counting it did.
        self._ledger.spend(len(weights) * every.bit_length() ** 2 // _SQUARED_BITS_IN_A_STEP)
        return Answer(weights, endings.is_exact, lost)

    def faces(self, die: RoutineDie, arguments: Row) -> Faces:
        found: Faces = self._workshop.once(
            (die.routine, arguments), lambda: self._faces(die, arguments)
        )
        return found

    @cached_property
    def _finer(self) -> "Solver":
        return Solver(self._program, self._ledger, self._tail / 10_000)

    def _faces(self, die: RoutineDie, arguments: Row) -> Faces:
        routine, tail, outer = die.routine, self._tail / 50, self._ledger.turn_to(die.place)
        self._ledger.spend(200)
        game = self._workshop.once(routine, lambda: Game(routine, routine.results, self._workshop))
        endings = endings_of(explored(game, game.start(arguments), tail), tail)
        cards, cut, common = Counter[Token](), 0, gcd(*endings.ways.values())
        for (face, *is_cut), ways in endings.ways.items():
            if face is None:
                raise (routine.division or die.place).error(DIVIDES_BY_ZERO)
            cards[Token(+face) if isinstance(face, int) else face[0][0]] += ways // common
            cut += ways // common * any(is_cut)
        if len(cards) > MAX_CARDS:
            raise die.place.limit(TOO_MANY_FACES)
        if len(routine.results) > 1:
            self.cuts.setdefault(die.place, []).append(cut / cards.total())
        self._ledger.turn_to(outer)
        return Faces(Supply(dict(sorted(cards.items()))), endings.lost)
