"""The hands that pay a cost where lands have conditions, as a decision diagram over the lands.

A *plan* is what is left to do, and a land may take one of its roles in it. A plan promises at the
start which needs it will meet, so a land can count on one that comes later in the order. The hands
that finish a plan are a diagram, made from those of the smaller plans. Equal diagrams are one node,
which leaves about a hundred for each land of a real deck.

A filter land pays a part of the cost, and adds its price to what is left. So filter lands must come
before all others, and are tried in every order.
"""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from heapq import nlargest
from itertools import product
from typing import NamedTuple

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.roles import FOR_PRICES, Last, Role
from tabletop_calc._games.deck.costs import ANY_MANA, Cost, Mana
from tabletop_calc._games.deck.mana.lands import united

_NEVER, _ALWAYS = range(2)

_Asked = tuple[Cost, int]
"""A cost, and its turn."""
Filters = tuple[tuple[int, bool], ...]
"""The kind of each filter land in a hand, and whether it is this turn's card."""


class _Plan(NamedTuple):
    """Of the needs that are `promised`, some are still `owed`. A `last` land is still to come."""

    pips: Mana
    generic: int
    promised: int
    owed: int
    drops: int
    gives_up: int
    last: Last | None

    @property
    def lands(self) -> int:
        """The most that can still make mana."""
        return self.drops + bool(self.last) - max(self.gives_up, 0)


class _Column(NamedTuple):
    """A plan's node from each land on, `after` this turn's card has been seen and `before`."""

    after: list[int]
    before: list[int]


class Planner:
    """A node is a number. Its branches are for a hand without its land, a hand that had it earlier,
    and a hand that drew it on this turn.

    Costs for which the lands have the same `roles` can share a planner, and so their smaller plans.
    """

    def __init__(
        self, roles: Sequence[tuple[Role, ...]], has_restricted: bool, budget: Budget
    ) -> None:
        self._has_restricted, self._budget = has_restricted, budget
        self._nodes = [(len(roles), node, node, node) for node in (_NEVER, _ALWAYS)]
        self._numbers: dict[tuple[int, int, int, int], int] = {}
        self._unions: dict[tuple[int, int], int] = {}
        self._kinds = list(dict.fromkeys(roles))
        self._kind_at = list(map(self._kinds.index, roles))
        filters = (at for at, of in enumerate(roles) if any(role.price for role in of))
        self._filters = max(filters, default=-1) + 1
        self._nets = [max([0, *(len(role.mana) - len(role.price) for role in of)]) for of in roles]
        self._most_given_up = sum(max([0, *(role.gives_up for role in of)]) for of in roles)
        self._column, self._from = cache(self._new_column), cache(self._new_from)
        self._left_by, self._finishing = cache(self._new_left_by), cache(self._new_finishing)
        self._open_roles, self._reach = cache(self._new_open_roles), cache(self._new_reach)
        self._end = cache(self._new_end)

    def start(self, cost: Cost, turn: int) -> int:
        return self._from((cost, turn), 0, ())

    def moves(self, at: int) -> Callable[[int], tuple[int, int, int]]:
        return lambda node: self._nodes[node][1:] if self._nodes[node][0] == at else (node,) * 3

    def pays(self, node: int) -> bool:
        return node == _ALWAYS

    def _new_from(self, asked: _Asked, at: int, seen: Filters) -> int:
        """The node of a hand that has `seen` those of the filter lands before this one."""
        self._budget.spend(1 + len(seen))
        may_be_new = not any(is_new for _, is_new in seen)
        if at == self._filters:
            return self._finishing(asked, seen, may_be_new)
        earlier, newest = (
            tuple(sorted([*seen, (self._kind_at[at], new)])) for new in (False, True)
        )
        branches = seen, earlier, newest if may_be_new else seen
        return self._node(at, *(self._from(asked, at + 1, each) for each in branches))

    def _new_finishing(self, asked: _Asked, seen: Filters, may_be_new: bool) -> int:
        """The other lands that pay, with any of these filter lands."""
        fewer = (seen[:at] + seen[at + 1 :] for at in range(len(seen)))
        nodes = [self._finishing(asked, each, may_be_new) for each in fewer]
        columns = (self._column(self._merged(plan)) for plan in self._left_by(asked, seen))
        nodes += [(column.before if may_be_new else column.after)[0] for column in columns]
        return reduce(self._either, dict.fromkeys(nodes), _NEVER)

    def _new_left_by(self, asked: _Asked, seen: Filters) -> list[_Plan]:
        """The plans that are left where each of these filter lands has a role."""
        plans = [] if seen else list(self._first_plans(*asked))
        for at, (kind, is_new) in enumerate(seen):
            roles = [role for role in self._kinds[kind] if not (is_new and role.drops)]
            before = self._left_by(asked, seen[:at] + seen[at + 1 :])
            self._budget.spend(len(before) * len(roles))
            plans += [
                after
                for plan, role in product(before, roles)
                if role.suits(plan.promised, plan.last)
                for after in self._after(plan, role)
            ]
        return list(dict.fromkeys(plans))

    def _first_plans(self, cost: Cost, turn: int) -> Iterator[_Plan]:
        promises = {0}
        for kind in self._kind_at:
            needs = {role.needs for role in self._kinds[kind]}
            promises |= {promised | each for promised in promises for each in needs}
            self._budget.spend(len(promises))
        for way in cost.payments():
            pips = tuple(pip for pip in way if pip != ANY_MANA)
            for last in dict.fromkeys([None, *(role.last for of in self._kinds for role in of)]):
                owed, drops = (last.needs, min(last.drops, turn - 1)) if last else (0, turn - 1)
                for each in promises:
                    yield _Plan(pips, len(way) - len(pips), each, each | owed, drops, 0, last)

    def _merged(self, plan: _Plan) -> _Plan:
        """After the filter lands, a price of any mana is mostly just more generic mana."""
        pips = tuple(p for p in plan.pips if p != ANY_MANA << FOR_PRICES or self._has_restricted)
        return plan._replace(pips=pips, generic=plan.generic + len(plan.pips) - len(pips))

    def _new_column(self, plan: _Plan) -> _Column:
        kinds, either, node = self._kind_at[self._filters :], self._either, self._node
        is_done = not (plan.pips or plan.generic or plan.owed or plan.gives_up > 0 or plan.last)
        end = _ALWAYS if is_done else _NEVER
        after, before = [end] * (len(kinds) + 1), [end] * (len(kinds) + 1)
        reach = self._reach(len(plan.pips) + plan.generic, plan.lands)
        reach = min(reach, self._end(plan.owed, plan.last))
        ways = {} if is_done else self._ways(plan, reach)
        unions = len(self._unions)
        for at in reversed(range(reach - self._filters if any(ways.values()) else 0)):
            seen = newest = after[at + 1]
            unseen = before[at + 1]
            for smaller, suits_the_newest in ways[kinds[at]]:
                if smaller.before[at + 1] != _NEVER:
                    seen = either(seen, smaller.after[at + 1])
                    unseen = either(unseen, smaller.before[at + 1])
                    newest = either(newest, smaller.after[at + 1]) if suits_the_newest else newest
            after[at] = node(at + self._filters, after[at + 1], seen, after[at + 1])
            before[at] = node(at + self._filters, before[at + 1], unseen, newest)
        self._budget.spend(len(kinds) + reach + len(self._unions) - unions)
        return _Column(after, before)

    def _new_end(self, owed: int, last: Last | None) -> int:
        """The first place from which on no lands give what is `owed`, and the `last` one."""
        roles = list[Role]()
        for at in reversed(range(len(self._kind_at))):
            roles += self._kinds[self._kind_at[at]]
            has_last = not last or any(role.last == last for role in roles)
            if has_last and not owed & ~united(role.marks for role in roles):
                return at + 1
        return 0

    def _new_reach(self, mana: int, lands: int) -> int:
        """The first place from which on that many lands cannot make so much mana."""
        places = range(len(self._nets) if lands >= 0 else 0)
        return bisect(places, False, key=lambda at: sum(nlargest(lands, self._nets[at:])) < mana)

    def _ways(self, plan: _Plan, reach: int) -> dict[int, list[tuple[_Column, bool]]]:
        """By kind: the smaller plans that can be finished, and if this turn's card leaves them."""
        colours = united(plan.pips)
        roles, of_kinds = self._open_roles(reach, colours, plan.promised, plan.owed, plan.last)
        of_roles = [
            [
                (column, not role.drops)
                for column in map(self._column, self._after(plan, role))
                if column.before[0] != _NEVER
            ]
            for role in roles
        ]
        return {kind: [way for at in of for way in of_roles[at]] for kind, of in of_kinds.items()}

    def _new_open_roles(
        self, reach: int, colours: int, promised: int, owed: int, last: Last | None
    ) -> tuple[list[Role], dict[int, set[int]]]:
        """The few roles that such a plan can tell apart, and each kind's places among them."""
        places, of_kinds = dict[Role, int](), dict[int, set[int]]()
        for kind in set(self._kind_at[self._filters : reach]):
            roles = (r.told_by(colours, owed) for r in self._kinds[kind] if r.suits(promised, last))
            of_kinds[kind] = {places.setdefault(role, len(places)) for role in roles}
        return list(places), of_kinds

    def _after(self, plan: _Plan, role: Role) -> list[_Plan]:
        """Those in which the role does something, and that the land drops can still finish."""
        drops, gives_up = plan.drops - role.drops, plan.gives_up + role.gives_up
        if drops < 0 or gives_up < -self._most_given_up:
            return []
        owed = plan.owed & ~role.marks | plan.owed >> 1 & role.marks
        last = None if role.last else plan.last
        plans = (
            _Plan(
                tuple(sorted(pips + role.price)),
                generic,
                plan.promised,
                owed,
                drops,
                gives_up,
                last,
            )
            for pips, generic in _left_to_pay(plan.pips, plan.generic, role.mana)
            if role.gives_up < 0 or (pips, generic, owed) != (plan.pips, plan.generic, plan.owed)
        )
        return [each for each in plans if self._reach(len(each.pips) + each.generic, each.lands)]

    def _node(self, at: int, without: int, earlier: int, newest: int) -> int:
        if without == earlier == newest:
            return without
        branches = at, without, earlier, newest
        if (number := self._numbers.get(branches)) is None:
            number = self._numbers[branches] = len(self._nodes)
            self._nodes.append(branches)
        return number

    def _either(self, a: int, b: int) -> int:
        if a > b:
            a, b = b, a
        if a <= _ALWAYS or a == b:
            return b if a == _NEVER else a
        if (found := self._unions.get((a, b))) is None:
            (at, a0, a1, a2), (other, b0, b1, b2) = self._nodes[a], self._nodes[b]
            if at < other:
                b0 = b1 = b2 = b
            elif other < at:
                at, a0, a1, a2 = other, a, a, a
            branches = self._either(a0, b0), self._either(a1, b1), self._either(a2, b2)
            found = self._unions[a, b] = self._node(at, *branches)
        return found


@lru_cache(maxsize=10_000)
def _left_to_pay(pips: Mana, generic: int, mana: Mana) -> set[tuple[Mana, int]]:
    if not mana:
        return {(pips, generic)}
    paid = [(pips[:at] + pips[at + 1 :], generic) for at, pip in enumerate(pips) if pip & mana[0]]
    paid = paid or [(pips, max(0, generic - 1))]  # Whatever pays a pip could pay generic mana.
    return {left for each in paid for left in _left_to_pay(*each, mana[1:])}
