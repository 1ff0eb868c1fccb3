"""Works out one block for many states at once. Arithmetic is numpy's, and all else a `Query`'s."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from tabletop_calc._exact.custom.blocks.tables import rows_of
from tabletop_calc._exact.custom.games.game import Game
from tabletop_calc._games.custom import MAX_NUMBER
from tabletop_calc._games.custom.blocks import Block, Held, division_in
from tabletop_calc._games.custom.meaning import ON_NUMBERS
from tabletop_calc._games.custom.nodes import (
    COMPARISONS,
    FIRST_OUTCOME,
    Cards,
    Constant,
    Operation,
    Pull,
    Term,
    terms_in,
)
from tabletop_calc._games.custom.places import TOO_LARGE
from tabletop_calc._runtime.arrays import Array

NO_ENDLESS_DICE = "a game of this size cannot have dice without end; give each its 'most'"

_UNDEFINED = -(2**63)
_ON_COLUMNS: dict[str, Callable[..., Any]] = {
    **{name: ON_NUMBERS[name] for name in (*COMPARISONS, "+", "-", "//", "%", "abs")},
    "*": np.multiply,
    "not": np.logical_not,
    "min": np.minimum,
    "max": np.maximum,
    "and": lambda a, b: np.where(a, b, a),
    "or": lambda a, b: np.where(a, a, b),
    "if": np.where,
}


class Codes:
    """In an array, a hand is its number among those that have been met."""

    def __init__(self) -> None:
        self._hands, self._numbers = list[Held](), dict[Held, int]()

    def packed(self, term: Term, values: Iterable[Any]) -> Array:
        if isinstance(term, Cards):
            return np.fromiter(map(self._number, values), np.int64)
        numbers = list(values)
        if None in numbers:
            numbers = [_UNDEFINED if each is None else each for each in numbers]
        return np.array(numbers, np.int64)

    def plain(self, term: Term, column: Array) -> list[Any]:
        if isinstance(term, Cards):
            return list(map(self._hands.__getitem__, column.tolist()))
        found: list[Any] = column.tolist()
        return [None if n == _UNDEFINED else n for n in found] if _UNDEFINED in column else found

    def _number(self, hand: Held) -> int:
        if hand not in self._numbers:
            self._numbers[hand] = len(self._hands)
            self._hands.append(hand)
        return self._numbers[hand]


class Columns:
    """The values of terms in some `rows` of the `whole`, each worked out once it is wanted."""

    def __init__(
        self, known: dict[Term, Array], count: int, whole: "tuple[Columns, Array] | None" = None
    ) -> None:
        self._known, self.count, self._whole = known, count, whole

    def __getitem__(self, term: Term) -> Array:
        if term not in self._known:
            self._known[term] = self._worked_out(term)
        return self._known[term]

    def of_rows(self, rows: Array, more: dict[Term, Array] | None = None) -> "Columns":
        return Columns(more or {}, len(rows), (self, rows))

    def where(self, tests: Sequence[Term]) -> tuple["Columns", Array]:
        """Where all of them hold, and which rows those are."""
        found, rows = self, np.arange(self.count)
        for test in tests:
            if len(holds := np.flatnonzero(found[test])) < found.count:
                found, rows = found.of_rows(holds), rows[holds]
        return found, rows

    def has(self, term: Term) -> bool:
        return term in self._known or bool(self._whole and self._whole[0].has(term))

    def _worked_out(self, term: Term) -> Array:
        if isinstance(term, Constant):
            return np.broadcast_to(np.int64(term.value), self.count)
        if self._whole and self.has(term):
            found: Array = self._whole[0][term][self._whole[1]]
            return found
        assert isinstance(term, Operation)
        operands = list(map(self.__getitem__, term.operands))
        if term.name == "*" and (abs(operands[0] * operands[1].astype(float)) > MAX_NUMBER).any():
            raise term.place.limit(TOO_LARGE)
        return np.asarray(_ON_COLUMNS[term.name](*operands), np.int64)


class Sheet:
    """A block's terms that are no plain arithmetic on its state, and the table of their values."""

    def __init__(self, game: Game, block: Block, codes: Codes) -> None:
        self._game, self._block, self._codes = game, block, codes
        given = [*game.states[block.number], *([block.choice.variable] if block.choice else [])]
        self.carried = [
            [each.values.get(term, term) for term in game.states[each.target]]
            for each in block.exits
        ]
        self.checks = [check for check, _ in game.plan(block.number).checks]
        roots: list[Term] = [test for check in self.checks for test in check.tests]
        roots += [test for each in block.exits for test in each.tests]

        def behind(terms: Iterable[Term]) -> list[Term]:
            return terms_in(terms, given.__contains__)

        @cache
        def is_asked(term: Term) -> bool:
            if term in given or isinstance(term, Constant):
                return False
            is_plain = isinstance(term, Operation) and term.name in _ON_COLUMNS
            may_fail = game.routine.division and division_in(game.routine.behind([term]))
            return bool(may_fail) or not is_plain or set(given).isdisjoint(behind([term]))

        roots += [term for terms in self.carried for term in terms]
        self._asked = [
            t for t in terms_in(roots, lambda t: t in given or is_asked(t)) if is_asked(t)
        ]
        self._inputs = [term for term in behind(self._asked) if term in given]
        self._query = game.query(self._inputs, [], self._asked, block)
        self.has_chance = any(isinstance(t, Pull) and t not in given for t in behind(self._asked))

    def players(self, states: Columns) -> Array:
        assert self._block.choice
        player, codes = self._block.choice.player, self._codes
        if states.has(player) or isinstance(player, Constant):
            return states[player]
        known = [codes.plain(term, states[term]) for term in self._game.states[self._block.number]]
        return codes.packed(
            player, self._game.asking(self._block, [player]).many(known, states.count).columns[0]
        )

    def dealt(self, states: Columns) -> tuple[Columns, Array, Array]:
        """A row for each outcome of each state, how many each state has, and their chances."""
        if not self._asked:
            return states, np.ones(states.count, np.int64), np.ones(states.count)
        codes, ledger, of_each = (
            self._codes,
            self._game.workshop.ledger,
            np.zeros(states.count, int),
        )
        for term in self._inputs:
            values, numbers = np.unique(states[term], return_inverse=True)
            of_each = np.unique(
                of_each.astype(np.int64) * len(values) + numbers, return_inverse=True
            )[1]
            ledger.spend(states.count // 4)
        firsts = np.unique(of_each, return_index=True)[1]
        inputs = [codes.plain(term, states[term][firsts]) for term in self._inputs]
        tables = list(self._query.tables(rows_of(inputs, len(firsts))))
        if any(table.lost for table in tables):
            raise self._block.place.limit(NO_ENDLESS_DICE)
        sizes = np.array([len(table.ways) for table in tables], np.int64)
        ledger.expect(int(sizes[of_each].sum()) // 2)
        rows = spread((sizes.cumsum() - sizes)[of_each], sizes[of_each])
        outcomes = [row for table in tables for row in table.ways]
        asked = {
            term: codes.packed(term, (row[at] for row in outcomes))[rows]
            for at, term in enumerate(self._asked)
        }
        chances = np.array([n / table.cases for table in tables for n in table.ways.values()])
        owners = np.repeat(np.arange(states.count), sizes[of_each].astype(np.intp))
        return states.of_rows(owners, asked), sizes[of_each], chances[rows]


def spread(starts: Array, lengths: Array) -> Array:
    """All those ranges, end to end."""
    shifts = np.repeat(starts - (lengths.cumsum() - lengths), lengths.astype(np.intp))
    found: Array = shifts + np.arange(len(shifts))
    return found


def is_too_large(states: Array) -> bool:
    return bool(((abs(states) > MAX_NUMBER) & (states < FIRST_OUTCOME)).any())
