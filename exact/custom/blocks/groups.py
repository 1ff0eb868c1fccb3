"""Sorts the chance of a block into what is dealt card by card, and what is only measured.

A pull is dealt where its very cards are needed later. The others fall into groups that depend on
each other, and each group's measures are counted together.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from math import prod
from typing import Any, Literal

from tabletop_calc._exact.custom.blocks.ranks import rolls_compared_by
from tabletop_calc._exact.custom.blocks.tables import inputs_of
from tabletop_calc._games.custom.blocks import Call, HighestFace
from tabletop_calc._games.custom.bounds import ANY
from tabletop_calc._games.custom.nodes import (
    Cards,
    Different,
    Keep,
    Listed,
    Measure,
    Only,
    Operation,
    Pull,
    Term,
    Without,
    terms_in,
)

FEW_ROWS = 3_000
"""Up to so many, measures are listed together before anything is made of them."""

Users = Mapping[Term, Sequence[Term | None]]


@dataclass(eq=False)
class Group:
    """Its `inputs` are worked out before it. `wanted` are those of its `terms` that are used."""

    pulls: set[Pull]
    terms: list[Term]
    inputs: list[Term] = field(default_factory=list)
    wanted: list[Term] = field(default_factory=list)
    way: Literal["measures", "ranks", "formulas"] = "measures"


class Chance:
    """`behind` gives the pulls that a term depends on, other than by way of the known terms."""

    def __init__(self, known: Collection[Term], spend: Callable[[int], None]) -> None:
        self._known, self._spend, self._dealt = known, spend, set[Pull]()
        self.behind = cache(self._behind)

    def _behind(self, term: Term) -> frozenset[Pull]:
        if term in self._known:
            return frozenset()
        own = frozenset([term] if isinstance(term, Pull) else [])
        self._spend(10 + len(found := own.union(*map(self.behind, inputs_of(term)))) // 16)
        return found

    def groups(self, roots: Sequence[Term], is_plain: bool) -> dict[Term, Group]:
        """The group of each term that one is to give: only measures and hands, if it `is_plain`."""
        while True:
            dealt, self._measured = len(self._dealt), cache(self._measured_pulls)
            groups = self._merged(self._linked(self._measured_terms(roots)))
            for group in groups if len(self._dealt) == dealt else ():
                self._find_inputs(group)
            if len(self._dealt) == dealt:
                break
        found = {term: group for group in groups for term in group.terms}
        users = defaultdict[Term, list[Term | None]](list)

        def use(term: Term, user: Term | None) -> None:
            users[term].append(user)
            if len(users[term]) == 1 and self.behind(term):
                if group := found.get(term):
                    group.wanted.append(term)
                for each in group.inputs if group else inputs_of(term):
                    use(each, term)

        for root in roots:
            use(root, None)
        larger = [] if is_plain else list(_rivals(groups, users))
        free = [g for g in groups if not is_plain and all(g.pulls - each.pulls for each in larger)]
        larger += _with_formulas(free, users)
        return found | {term: group for group in larger for term in group.wanted}

    def _measured_pulls(self, term: Term) -> frozenset[Pull]:
        """The pulls whose cards a measure or a hand looks at, unless they are dealt."""
        if not self.behind(term) or term in self._dealt or isinstance(term, Listed):
            return frozenset()
        own = frozenset([term] if isinstance(term, Pull) else [])
        return own.union(*map(self._measured, _hands_of(term)))

    def _measured_terms(self, roots: Iterable[Term]) -> list[Term]:
        """Whatever else reaches a pull needs its cards, which are then dealt."""
        found, seen = list[Term](), set[tuple[Term, bool]]()

        def visit(term: Term, is_value: bool) -> None:
            is_value = is_value or not self._measured(term)
            if (term, is_value) in seen or not self.behind(term):
                return
            seen.add((term, is_value))
            self._spend(10)
            if is_value and isinstance(term, Pull):
                self._dealt.add(term)
            elif is_value and isinstance(term, Measure | Only | Keep | Without | Different):
                found.extend([term] if self._measured(term) else [])
                is_value = not self._measured(term)
            hands = set(_hands_of(term))
            for each in inputs_of(term):
                visit(each, is_value or each not in hands)

        for root in roots:
            visit(root, True)
        return found

    def _linked(self, terms: Iterable[Term]) -> list[Group]:
        groups: list[Group] = []
        for term in terms:
            self._spend(len(groups) // 2)
            own = Group(set(self._measured(term)), [term])
            linked = [group for group in groups if not group.pulls.isdisjoint(own.pulls)]
            groups = [*(group for group in groups if group not in linked), _as_one([*linked, own])]
        return groups

    def _merged(self, groups: list[Group]) -> list[Group]:
        """Groups that wait for each other become one."""
        owner = {pull: group for group in groups for pull in group.pulls}
        needs = {
            group: {owner[p] for term in group.terms for p in self.behind(term) if p in owner}
            for group in groups
        }
        for group in groups:
            self._spend(len(groups) // 4)
            for other in (each for each in groups if group in needs[each]):
                needs[other] |= needs[group]
        circles = {frozenset(o for o in needs[g] if g in needs[o]): None for g in groups}
        return [_as_one(sorted(circle, key=groups.index)) for circle in circles]

    def _find_inputs(self, group: Group) -> None:
        """Where the group's own chance decides what its cards come from, they are dealt instead."""

        def is_outside(term: Term) -> bool:
            return not term.sees and group.pulls.isdisjoint(self.behind(term))

        own = [term for term in terms_in(group.terms, is_outside) if not is_outside(term)]
        inputs = (each for term in own for each in inputs_of(term))
        group.inputs = [each for each in dict.fromkeys(inputs) if is_outside(each)]
        for term in own:
            sources = [term.gone, *filter(None, [term.die])] if isinstance(term, Pull) else []
            is_plain = term.sees or not isinstance(term, Listed | Call | HighestFace)
            if term in self._dealt or not (is_plain and all(map(is_outside, sources))):
                self._dealt |= group.pulls


def _rivals(groups: Iterable[Group], users: Users) -> Iterator[Group]:
    """Two rolls whose ranks are only ever compared with each other's make one group."""
    by_rolls = defaultdict[object, list[Group]](list)
    for group in groups:
        compared = {rolls_compared_by(u) if u else None for t in group.wanted for u in users[t]}
        rolls = compared.pop() if len(compared) == 1 else None
        if rolls and len(rolls) == 2 and None not in rolls and group.pulls < rolls:
            is_alone = len(group.pulls) == 1 and all(map(_has_a_fixed_rank, group.wanted))
            by_rolls[rolls] += [group] * is_alone
    for pair in (each for each in by_rolls.values() if len(each) == 2):
        wanted = list(dict.fromkeys(filter(None, (u for t in pair[0].wanted for u in users[t]))))
        yield from filter(None, [_giving(wanted, pair, "ranks")])


def _with_formulas(groups: Iterable[Group], users: Users) -> list[Group]:
    """Where a group's measures have too many values together, it gives what is made of them.

    Two groups that would then still give many terms, and few together, become one.
    """

    def is_large(group: Group) -> bool:
        bounds = (term.bounds if isinstance(term, Measure) else ANY for term in group.wanted)
        return len(group.wanted) > 2 and prod(high - low + 1.0 for low, high in bounds) > FEW_ROWS

    alone = {group: _largest_formulas([group], users) for group in filter(is_large, groups)}
    found = list[Group | None]()
    for pair in combinations([group for group, own in alone.items() if len(own) > 2], 2):
        wanted = _largest_formulas(pair, users)
        is_fewer = all(group in alone and len(wanted) < len(alone[group]) for group in pair)
        if is_fewer and (both := _giving(wanted, pair, "formulas")):
            found.append(both)
            del alone[pair[0]], alone[pair[1]]
    found += (_giving(own, [g], "formulas") for g, own in alone.items() if len(own) < len(g.wanted))
    return list(filter(None, found))


def _largest_formulas(groups: Sequence[Group], users: Users) -> list[Term]:
    """Those that need nothing but the groups' measures and inputs."""
    own = [term for group in groups for term in group.wanted]
    there = {*own, *(term for group in groups for term in group.inputs)}
    for user in (user for term in own for user in users[term]):
        if isinstance(user, Operation) and user not in there:
            is_defined = not user.may_divide_by_zero and user.name != "undefined"
            if is_defined and there.issuperset(inputs_of(user)):
                there.add(user)
                own.append(user)
    within = set(own)
    return [term for term in own if not within.issuperset(users[term])]


def _giving(wanted: list[Term], groups: Sequence[Group], way: Any) -> Group | None:
    """As one, unless one of them waits for another."""
    pulls = _as_one(groups).pulls
    inputs = list(dict.fromkeys(term for group in groups for term in group.inputs))
    return Group(pulls, wanted, inputs, wanted, way) if pulls.isdisjoint(terms_in(inputs)) else None


def _has_a_fixed_rank(nth: Term) -> bool:
    """It does not depend on the roll itself."""
    roll, *ranks = nth.parts[0].parts
    return not any(roll in terms_in([rank]) for rank in ranks)


def _hands_of(term: Term) -> list[Term]:
    """Those of its inputs whose cards it looks at one by one."""
    if isinstance(term, Pull):
        in_test = inputs_of(term.until) if term.until and term.until.sees else ()
        return [*term.so_far[:-1], *(each for each in in_test if isinstance(each, Cards))]
    if isinstance(term, Measure):
        return [term.hand]
    return list(term.hands) if isinstance(term, Cards) else []


def _as_one(groups: Sequence[Group]) -> Group:
    pulls = {pull for group in groups for pull in group.pulls}
    return Group(pulls, [term for group in groups for term in group.terms])
