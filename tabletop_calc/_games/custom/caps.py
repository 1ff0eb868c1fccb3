"""Stops counting where it no longer matters.

To `maximize(turns <= 10)`, all counts past 10 are alike. So a name that only grows, and is only
ever compared with fixed numbers, stops just past the highest of them.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping

from tabletop_calc._games.custom.blocks import Exit, Routine
from tabletop_calc._games.custom.building import Maker
from tabletop_calc._games.custom.nodes import (
    COMPARISONS,
    Constant,
    Operation,
    Quantity,
    Term,
    Variable,
)

Users = Mapping[Term, list[Term | None]]
"""What each term is a part or a value of. None is a result or a test."""


def with_caps(routine: Routine, aim: Term, make: Maker) -> tuple[Routine, dict[Term, int]]:
    """Of the names that the aim depends on, which would otherwise all be part of its states."""
    users = defaultdict[Term, list[Term | None]](list)
    for term in routine.terms:
        for part in (*term.parts, *routine.assigned.get(term, ())):
            users[part].append(term)
    for term in (*routine.results, *routine.tested()):
        users[term].append(None)
    by_name, caps = defaultdict[str, set[Term]](set), dict[Term, int]()
    for term in routine.behind([aim]):
        if isinstance(term, Variable) and term in routine.assigned and term.outcomes == {None}:
            by_name[term.name].add(term)
    for variables in by_name.values():
        if (cap := _cap_of(variables, users)) is not None:
            caps |= dict.fromkeys(variables, cap)

    def capped(variable: Term, value: Term) -> Term:
        if variable not in caps or not isinstance(value, Quantity) or value in caps:
            return value
        if value.bounds.high <= caps[variable]:
            return value
        cap = make.once(Constant(caps[variable]))
        return make.simplest("min", [value, cap], routine.blocks[routine.first].place)

    def values(exit: Exit) -> Mapping[Term, Term]:
        return {variable: capped(variable, value) for variable, value in exit.values.items()}

    return routine.changed(lambda term: term, values), caps


def _cap_of(variables: Collection[Term], users: Users) -> int | None:
    """None if anything else is made of them."""
    grown, waiting, limits = set(variables), list(variables), []
    while waiting:
        term = waiting.pop()
        for user in users[term]:
            match user:
                case Operation(name, (Constant(n), _) | (_, Constant(n))) if name in COMPARISONS:
                    limits.append(n)
                    continue
                case Operation("not" | "and" | "if", (_, *rest)) if term not in rest:
                    limits.append(0)
                    continue
                case Operation("+", (a, b)) if (b if a is term else a).bounds.low >= 0:
                    pass
                case Operation("if", (test, _, _)) if test is not term:
                    pass
                case _ if user not in variables:
                    return None
            if user and user not in grown:
                grown.add(user)
                waiting.append(user)
    return max(0, *limits) + 1 if limits else None
