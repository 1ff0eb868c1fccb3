"""A routine as a game: from each state, its chance outcomes or its moves."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import Any, NamedTuple

from tabletop_calc._exact.custom.blocks.query import Query
from tabletop_calc._exact.custom.blocks.tables import (
    Column,
    Odds,
    Row,
    Workshop,
    picker,
    plain,
    repeated,
    rows_of,
)
from tabletop_calc._exact.custom.games.states import settled_before, states_of
from tabletop_calc._exact.custom.games.totals import linear, totals_of
from tabletop_calc._games.custom.blocks import Block, Check, Held, Move, Policy, Routine
from tabletop_calc._games.custom.building import Maker
from tabletop_calc._games.custom.meaning import parts_of
from tabletop_calc._games.custom.nodes import Operation, Pull, Quantity, Term, terms_in

_DIGIT = 1 << 128
"""Several totals are the digits of one gain."""


class Way(NamedTuple):
    """An exit. Its rows are the target's state, and then a gain for each of the `weights`."""

    target: int
    query: Query
    weights: tuple[int, ...]


class Plan(NamedTuple):
    """A block. `offer` gives what a choice's moves are made from, and `allows` tests a part.

    `situation` gives a policy's key, and `player` who chooses, unless that is always the first.
    """

    block: Block
    checks: list[tuple[Check, Query]]
    ways: list[Way]
    offer: Query | None
    allows: Query | None
    situation: Query | None
    player: Query | None


class Shortcut(NamedTuple):
    """The exits of a block that need no chance. A state that takes one need not become a node.

    They read only the `key` of a state.
    """

    key: Callable[[Sequence[Any]], Row]
    checks: list[tuple[Check, Query]]
    ways: list[Way]


class Game:
    """Played for the `results`, by a `policy` if there is one.

    If it `is_aim`, a gain is what is added to the first result. Otherwise it is what is added to
    each of the totals. `endings` takes it beside the state.
    """

    def __init__(
        self,
        routine: Routine,
        results: Sequence[Term],
        workshop: Workshop,
        policy: Policy | None = None,
        is_aim: bool = False,
        more_checks: Sequence[Check] = (),
        has_totals: bool = True,
    ) -> None:
        self.routine, self.workshop, self.policy = routine, workshop, policy
        self._checks = _checks_for(routine, results, more_checks)
        used = {number: self._used_by(block) for number, block in routine.blocks.items()}
        last = routine.blocks[routine.last]

        def read_earlier(totals: Collection[Term]) -> list[Term]:
            ending = settled_before(last, results, totals, set())
            return [*ending, *(term for terms in used.values() for term in terms)]

        workshop.ledger.spend(200 * len(routine.blocks))
        self.totals = totals_of(routine, results, read_earlier, is_aim) if has_totals else []
        variables = [total.variable for total in self.totals]
        self._weights = [_DIGIT**digit for digit in range(len(variables))]
        if is_aim:
            self._weights = [(linear(results[0], each, Maker()) or [0])[0] for each in variables]
        for total in self.totals:
            for (number, _), gain in total.gains.items():
                used[number].append(gain)
        used[last.number] += results
        self.states = states_of(routine, used, variables, workshop.ledger.spend)
        self._is_aim = is_aim
        self._ending = self.query([*self.states[last.number], *variables], [], results, last)
        self.plan, self.shortcut = cache(self._plan), cache(self._shortcut)
        self.parts_of = cache(partial(_parts_of, workshop))

    def start(self, arguments: Row = ()) -> Row:
        given = dict(zip(self.routine.parameters, arguments, strict=True))
        return tuple(given[term] for term in self.states[self.routine.first])

    def endings(self, ends: Sequence[tuple[Row, int]]) -> Iterator[Odds]:
        """The results, for each last state with its gain."""
        if not self._is_aim:
            return self._ending.tables([(*state, *self._totals_in(gain)) for state, gain in ends])
        tables = self._ending.tables([(*state, *[0] * len(self.totals)) for state, _ in ends])
        return (
            table._replace(ways={(value + gain,): n for (value,), n in table.ways.items()})
            for table, (_, gain) in zip(tables, ends, strict=True)
        )

    def _totals_in(self, gain: int) -> Iterator[int]:
        for _ in self.totals:
            gain, digit = divmod(gain + _DIGIT // 2, _DIGIT)
            yield digit - _DIGIT // 2

    def moves(self, plan: Plan, states: list[Column], count: int) -> list[Sequence[Move]]:
        """For each state, in the order in which they win ties."""
        assert plan.block.choice
        if not plan.offer:
            return [range(len(plan.block.choice.options))] * count
        columns = plan.offer.many(states, count).columns
        if plan.block.choice.span:
            self.workshop.ledger.spend(sum(map(lambda a, b, step: (b - a) // step, *columns)))
            return list(map(range, *columns))
        offered = list(map(self.parts_of, *columns))
        if not plan.allows:
            return list(offered)
        lengths, parts = list(map(len, offered)), list(chain.from_iterable(offered))
        known, owners = (
            [repeated(each, lengths) for each in states],
            repeated(range(count), lengths),
        )
        allowed: list[list[Move]] = [[] for _ in offered]
        for at in plan.allows.many([*known, parts], len(parts)).owners:
            allowed[owners[at]].append(parts[at])
        return [own or [()] for own in allowed]

    def policy_moves(self, plan: Plan, states: list[Column], count: int) -> list[Sequence[Move]]:
        """For each state, the policy's move if it has one."""
        assert self.policy
        assert plan.situation
        situations = rows_of(plan.situation.many(states, count).columns, count)
        moves = map(self.policy[plan.block.number].moves.get, map(plain, situations))
        return [
            () if move is None else [move if isinstance(move, int) else self.workshop.hand(move)]
            for move in moves
        ]

    def asking(self, block: Block, wanted: Sequence[Term]) -> Query:
        """For terms that follow from the block's state."""
        return self.query(self.states[block.number], [], wanted, block)

    def _used_by(self, block: Block) -> list[Term]:
        rule = self.policy.get(block.number) if self.policy else None
        tests = [test for check in self._checks[block.number] for test in check.tests]
        tests += [test for each in block.exits for test in each.tests]
        return [
            *(block.choice.terms if block.choice else ()),
            *(block.event.terms if block.event else ()),
            *(rule.terms if rule else ()),
            *tests,
        ]

    def query(
        self, known: Sequence[Term], tests: Sequence[Quantity], wanted: Sequence[Term], block: Block
    ) -> Query:
        return Query(known, tests, wanted, block.place, self.workshop, self.routine.division)

    def _plan(self, number: int) -> Plan:
        block, state = self.routine.blocks[number], self.states[number]
        choice, rule = block.choice, self.policy.get(number) if self.policy else None
        known = [*state, *([choice.variable] if choice else [])]
        ways = [self._way(block, at, known) for at in range(len(block.exits))]
        checks = [(c, self.query(known, c.tests, [], block)) for c in self._checks[number]]
        offer = self.asking(block, choice.offered) if choice and choice.offered else None
        allows = self.query(known, [choice.where], [], block) if choice and choice.where else None
        situation = self.asking(block, rule.terms) if rule else None
        is_first = not choice or choice.player.bounds == (1, 1)
        player = None if is_first or not choice else self.asking(block, [choice.player])
        return Plan(block, checks, ways, offer, allows, situation, player)

    def _handed_on(self, block: Block, at: int) -> tuple[list[Term], tuple[int, ...]]:
        """The target's state and then the gains, and the weight of each gain."""
        exit, key = block.exits[at], (block.number, at)
        pairs = zip(self.totals, self._weights, strict=True)
        gains = [(total.gains[key], weight) for total, weight in pairs if key in total.gains]
        carried = [exit.values.get(term, term) for term in self.states[exit.target]]
        return [*carried, *(gain for gain, _ in gains)], tuple(weight for _, weight in gains)

    def _way(self, block: Block, at: int, known: Sequence[Term]) -> Way:
        exit, (wanted, weights) = block.exits[at], self._handed_on(block, at)
        return Way(exit.target, self.query(known, exit.tests, wanted, block), weights)

    def _shortcut(self, number: int) -> Shortcut | None:
        """The start of a pass of a `while` stays a node, so that an error can name that loop."""
        blocks, state = self.routine.blocks, self.states[number]
        block, read = blocks[number], partial(terms_in, stop=state.__contains__)

        def is_sure(terms: Iterable[Term]) -> bool:
            return not any(isinstance(t, Pull) and t not in state for t in read(terms))

        returning = (n for n, b in blocks.items() if any(e.target == number for e in b.exits))
        body = range(number, 1 + max(returning, default=0)) if block.loop == "while" else ()
        exits = {
            at: terms
            for at, exit in enumerate(() if block.choice or block.event else block.exits)
            if exit.target not in body
            and is_sure(terms := [*exit.tests, *self._handed_on(block, at)[0]])
        }
        checks = [
            check
            for check in self._checks[number]
            if not all(_exclude(check.tests, block.exits[at].tests) for at in exits)
        ]
        tests = [test for check in checks for test in check.tests]
        if not exits or not is_sure(tests):
            return None
        key = [term for term in read(chain(tests, *exits.values())) if term in state]
        return Shortcut(
            picker(list(map(state.index, key))),
            [(check, self.query(key, check.tests, [], block)) for check in checks],
            [self._way(block, at, key) for at in exits],
        )


def _exclude(first: Sequence[Quantity], second: Sequence[Quantity]) -> bool:
    """Whether one of them has the opposite of a test of the other."""
    return any(
        isinstance(test, Operation) and test.name == "not" and test.operands[0] in others
        for own, others in ((first, second), (second, first))
        for test in own
    )


def _checks_for(
    routine: Routine, results: Sequence[Term], more: Sequence[Check]
) -> dict[int, list[Check]]:
    """A check about a pull waits for the results to need it, and for what is given to hold."""
    checks = {number: list(block.checks) for number, block in routine.blocks.items()}
    if any(check.about for own in checks.values() for check in own):
        needed, given = set(routine.behind(results)), results[-1]
        assert isinstance(given, Quantity)
        for number, own in checks.items():
            excuse = (given,) if number == routine.last else ()
            checks[number] = [
                check._replace(tests=(*excuse, *check.tests)) if check.about else check
                for check in own
                if not check.about or check.about in needed
            ]
    checks[routine.last] += more
    return checks


def _parts_of(workshop: Workshop, hand: Held, size: int | None = None) -> list[Held]:
    return list(map(workshop.hand, parts_of(hand, size, workshop.ledger.spend)))
