"""The plain interpreter, for all that lies on the table: the legal moves, and what each changes.

Nothing here sees the deck. `machine.py` adds what the steps do to that.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, reduce
from typing import Any

from tabletop_calc._games.deck.language.conditions import Condition, members
from tabletop_calc._games.deck.language.matcher import leftover
from tabletop_calc._games.deck.play.amounts import (
    ARITHMETIC,
    Amount,
    Copy,
    Count,
    Worked,
    Zone,
)
from tabletop_calc._games.deck.play.bags import (
    EMPTY,
    MAX_CARDS,
    ONE,
    Bag,
    count,
    first_kinds,
    joined,
    listed,
    parted,
    size,
)
from tabletop_calc._games.deck.play.goal import Checkpoint
from tabletop_calc._games.deck.play.mana import POOL, raised
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.position import MISSED, VOID, Position, position_of
from tabletop_calc._games.deck.play.steps import Op, Option, Price
from tabletop_calc._inputs.errors import LimitError

STOP = -1
"""To take no option. Any other move is the number of one, or at PAY what is left over."""
TOO_MANY = f"effects make more than {MAX_CARDS:,} cards or mana in one game, the limit"

Holds = Callable[[Condition, Bag], bool]
"""Of a bag of slots."""
Counts = Sequence[Any]
"""A position's fields, and after them what a search can find."""

# Python looks up the members of an enum slowly.
_HAND, _FIELD, _DISCARD, _NUMBERS = Zone.HAND, Zone.FIELD, Zone.DISCARD, Zone.NUMBERS


def plain_matching() -> Holds:
    @cache
    def holds(condition: Condition, slots: Bag) -> bool:
        return leftover(condition, tuple(listed(slots))) is not None

    return holds


class Referee:
    def __init__(self, playout: Playout, matches: Holds | None = None) -> None:
        self.playout, self._slots = playout, playout.cards.slots
        self._numbers = first_kinds(self._slots.numbers)
        self._matches = matches or plain_matching()
        self._leftovers = lru_cache(1 << 16)(playout.mana.leftovers)
        self._can_finish_costs = lru_cache(1 << 16)(self._costs_can_be_finished)
        self._prices = [playout.mana.palette.price(cost) for cost in self._slots.costs]
        self._tested = [(n, s) for n, s in enumerate(playout.mana.sources) if s.only_if]

    def start(self) -> Position:
        cards = self.playout.cards
        return Position(self.playout.deals[0], hand=cards.holding, outside=cards.outside)

    def slots(self, counts: Counts) -> Bag:
        """What can be paid is left out."""
        kinds = self._slots.kinds
        rest = counts[_DISCARD]
        if self._numbers:
            rest = joined(rest, kinds, counts[_NUMBERS] & self._numbers)
        return joined(counts[_HAND], kinds, joined(counts[_FIELD], kinds, rest))

    def holds(self, condition: Condition, counts: Counts) -> bool:
        slots, first = self.slots(counts), self._slots.first_cost
        for cost in members(condition.mentions >> first):
            if self._payments(counts, self._prices[cost]):
                slots = joined(slots, first + cost, ONE[0])
        return self._matches(condition, slots)

    def value(self, amount: Amount, counts: Counts) -> int:
        if isinstance(amount, int):
            return amount
        if isinstance(amount, Count):
            return size(counts[amount.zone] & amount.kinds)
        if isinstance(amount, Worked):
            return reduce(ARITHMETIC[amount.how], [self.value(a, counts) for a in amount.parts])
        return int(self.holds(amount, counts))

    def verdict(self, check: Checkpoint, position: Position) -> int:
        if not self.holds(check.given, position):
            return VOID
        return 0 if self.holds(check.goal, position) else MISSED

    def moves(self, position: Position, findable: Bag = EMPTY) -> list[int]:
        """The legal ones, with STOP first if it is one. A search can take the `findable` cards."""
        moves = [m for m in self._candidates(position, findable) if self._is_paid(position, m)]
        return [STOP, *moves] if position.step.may_stop or not moves else moves

    def moved(self, position: Position, move: int) -> Position:
        step = position.step
        if move == STOP:
            return position.at(step.stop or step.next)
        counts: list[Any] = list(position)
        if step.price:
            counts[0], (counts[Zone.MANA], untapped) = step.next, parted(Bag(move), POOL)
            counts[Zone.UNTAPPED] = (position.untapped & ~self.playout.mana.makers) + untapped
        else:
            counts[0] = step.after(step.options[move])
            self._change(counts, step.options[move])
        return position_of(counts)

    def having_seen(self, position: Position, cards: Bag) -> Position:
        """After a step of chance."""
        step = position.step
        position = position.at(step.next)
        return position if step.op is Op.LOOK else position.plus(step.target, cards)

    def forced_move(self, position: Position) -> int:
        """At a step that nobody decides."""
        for move, option in enumerate(position.step.options):
            if self._allows(option, position):
                return move
        return STOP

    def happened(self, position: Position) -> Position:
        """After such a step."""
        step = position.step
        if step.op is Op.JUDGE:
            position = self._judged(position)
        elif step.op is Op.PUT and (cards := position.cards(step.source)):
            position = position.plus(step.source, -cards)
        is_over = position.step is not step
        return position if is_over else self.moved(position, self.forced_move(position))

    def _candidates(self, position: Position, findable: Bag = EMPTY) -> list[int]:
        """The moves but for STOP, whether or not later costs can still be paid."""
        step, counts = position.step, (*position, findable)
        if step.price:
            price = raised(step.price, self.value(step.amount, counts)) if step.amount else None
            return list(self._payments(counts, step.price if price is None else price))
        return [move for move, option in enumerate(step.options) if self._allows(option, counts)]

    def _allows(self, option: Option, counts: Counts) -> bool:
        for need in option.needs:
            if type(need) is Count:
                if not counts[need.zone] & need.kinds:
                    return False
            elif self.value(need, counts) <= 0:
                return False
        return True

    def _is_paid(self, position: Position, move: int) -> bool:
        step = position.step
        then = step.next if step.price else step.after(step.options[move])
        return not then.is_cost or self._can_finish_costs(self.moved(position, move))

    def _costs_can_be_finished(self, position: Position) -> bool:
        return any(self._is_paid(position, move) for move in self._candidates(position))

    def _change(self, counts: list[Any], option: Option) -> None:
        for change in option.changes:
            if isinstance(change, Copy):
                zone, kinds, source = change
                counts[zone] = counts[zone] & ~kinds | (counts[source] & kinds if source else 0)
                continue
            zone, kind, amount, replaces = change
            if zone is _NUMBERS or type(amount) is not int or replaces:
                old = count(counts[zone], kind)
                new = max(0, self.value(amount, counts) + (0 if replaces else old))
                amount = (min(new, MAX_CARDS) if zone is _NUMBERS else new) - old
            if amount > 0 and zone is not _NUMBERS and size(counts[zone]) + amount > MAX_CARDS:
                raise LimitError(TOO_MANY)
            counts[zone] += ONE[kind] * amount

    def _payments(self, counts: Counts, price: Price) -> list[Bag]:
        untapped = counts[Zone.UNTAPPED] & self.playout.mana.makers
        barred = tuple(
            number
            for number, (cell, _, _, test) in self._tested
            if test and count(untapped, cell - POOL) and not self.holds(test, counts)
        )
        return self._leftovers(joined(counts[Zone.MANA], POOL, untapped), barred, price)

    def _judged(self, position: Position) -> Position:
        goal, turn, end = self.playout.goal, position.turn, self.playout.turn.end
        check = goal.checks.get(turn)
        failed = position.failed | (self.verdict(check, position) if check else 0)
        if goal.soonest:
            is_over = turn == goal.last_turn or (turn > 0 and not failed)
            return Position(end, failed, turn) if is_over else position
        if failed & VOID or turn >= (goal.last_given_turn if failed else goal.last_turn):
            return Position(end, failed)
        return position if failed == position.failed else position._replace(failed=failed)
