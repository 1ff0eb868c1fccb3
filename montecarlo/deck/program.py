"""Conditions as flat arrays for the search kernel."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated, NamedTuple

import numpy as np

from tabletop_calc._games.deck.language.conditions import (
    ALWAYS,
    NEVER,
    Condition,
    Conditions,
    Kind,
    members,
    walk,
)
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.recursion import Deep, each, unwind

KIND, FIRST, END, LEAST, GROUP = range(5)
"""The columns of `nodes`. A node's parts are `parts[FIRST:END]`."""

EVERY_CARD = 0
"""The group of a node whose own cards are too many to be worth following."""

Indices = Annotated[Array, np.uint32]

_LARGEST_GROUP = 64
_MOST_REWRITTEN = 20_000


class Program(NamedTuple):
    """A group is a set of cards; a node needs LEAST cards of its GROUP.

    Cards in just the same groups are of one kind. The groups of kind k are
    `groups[group_starts[k] : group_starts[k + 1]]`, and the first of them is that kind alone.
    """

    nodes: Annotated[Array, np.uint32, 2]
    parts: Indices
    roots: Indices
    groups: Indices
    group_starts: Indices


def compile_program(
    conditions: Sequence[Condition], cards: int, largest: int
) -> tuple[Program, Array]:
    """The program, and the kind of each card, followed by the kind of the cards that it ignores."""
    roots = _depth_first(conditions)
    steps = walk([NEVER, *roots], largest)
    number = {step: position for position, step in enumerate(steps)}
    group_of: dict[int, int] = {}
    nodes: list[tuple[int, ...]] = []
    parts: list[int] = []
    for step in steps:
        followed = step.kind is Kind.TAKE or (
            step.least and step.uses.bit_count() <= _LARGEST_GROUP
        )
        group = group_of.setdefault(step.uses, len(group_of) + 1) if followed else EVERY_CARD
        nodes.append((step.kind, len(parts), len(parts) + len(step.parts), step.least, group))
        parts += [number.get(part, number[NEVER]) for part in step.parts]
    groups_of_card: list[list[int]] = [[EVERY_CARD] for _ in range(cards + 1)]
    for mask, group in group_of.items():
        for card in members(mask):
            groups_of_card[card].append(group)
    kind_of: dict[tuple[int, ...], int] = {}
    kinds = [kind_of.setdefault(tuple(groups), len(kind_of)) for groups in groups_of_card]
    listed = [(len(group_of) + 1 + kind, *groups) for groups, kind in kind_of.items()]
    program = Program(
        np.array(nodes, np.uint32),
        np.array(parts, np.uint32),
        np.array([number.get(root, number[NEVER]) for root in roots], np.uint32),
        np.array([group for groups in listed for group in groups], np.uint32),
        np.array([0, *accumulate(map(len, listed))], np.uint32),
    )
    return program, np.array(kinds, np.uint16)


def _depth_first(conditions: Sequence[Condition]) -> list[Condition]:
    """The same conditions, with `(a OR b) AND c` turned into `(a AND c) OR (b AND c)`.

    The search lists every way to match the left side of an AND, but stops at the first way for an
    OR. So this finds a match sooner. Where it would grow too large, it is left undone.
    """
    make = Conditions(_MOST_REWRITTEN)
    known: dict[tuple[Condition, Condition], Condition] = {}

    def followed_by(condition: Condition, rest: Condition) -> Deep[Condition]:
        if (condition, rest) not in known:
            parts = condition.parts
            if condition.kind is Kind.THEN:
                result = yield followed_by(parts[0], (yield followed_by(parts[1], rest)))
            elif condition.kind is Kind.EITHER:
                result = make.either((yield each(followed_by(part, rest) for part in parts)))
            elif condition.kind is Kind.LACKING:
                result = make.then(make.lacking((yield followed_by(parts[0], ALWAYS))), rest)
            else:
                result = make.then(condition, rest)
            known[condition, rest] = result
        return known[condition, rest]

    try:
        return [unwind(followed_by(condition, ALWAYS)) for condition in conditions]
    except LimitError:
        return list(conditions)
