"""The ways to play: simple rules, and plans that a solver has worked out."""

import re
from typing import Any, NamedTuple

from tabletop_calc._games.blackjack.game import MAX_TARGET, Position, Rules, View
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.names import choose, split_list
from tabletop_calc._inputs.numbers import whole


class Policy(NamedTuple):
    kind: str
    threshold: int = 0

    def __str__(self) -> str:
        return f"threshold:{self.threshold}" if self.kind == "threshold" else self.kind


MEDIAN, IMPROVED, NEVER_DRAW = Policy("median"), Policy("improved"), Policy("hold")
BEST_RESPONSE, OPTIMAL = Policy("best-response"), Policy("optimal")
DEFAULT_POLICIES = "median,improved,threshold:16"


class Plan(NamedTuple):
    """A solved policy, as plain arrays. It follows the game from node to node.

    Play starts at `start[hidden, up, other_up]`, and each move of either player leads on to
    `follow[node, move]`. The chance of drawing is `draws[node, hidden]`. Node 0 holds for good.
    """

    start: Any
    follow: Any
    draws: Any

    def node_at(self, position: Position) -> int:
        node = self.start[position.hidden, position.up, position.other_up]
        for move in position.moves:
            node = self.follow[node, move]
        return int(node)


Player = Policy | Plan


def draws(policy: Policy, view: View, rules: Rules) -> bool:
    """The move of a simple policy."""
    own, shown, unseen = view
    if len(unseen) == 1 or policy == NEVER_DRAW:
        return False
    if policy.kind == "threshold":
        return own < policy.threshold
    if policy == IMPROVED:
        if shown + unseen[0] > rules.target or shown + unseen[-1] < own:
            return False
        if own + unseen[-1] <= rules.target:
            return True
    lower_median = unseen[(len(unseen) - 1) // 2]
    return own < rules.score(shown + lower_median)


def read_policy(name: str, setting: str) -> Policy:
    if found := re.fullmatch(r"\s*threshold(?![a-z])\s*[:= -]?\s*(.*)", str(name), re.IGNORECASE):
        if not found[1]:
            raise InputError("threshold needs its number, like threshold:16", setting)
        return Policy("threshold", whole(found[1], setting, 0, MAX_TARGET))
    named = {p.kind: p for p in (MEDIAN, IMPROVED, NEVER_DRAW, BEST_RESPONSE, OPTIMAL)}
    return choose(name, {**named, "threshold:16": Policy("threshold", 16)}, "policy", setting)


def read_matches(first: object, second: object) -> list[tuple[Policy, Policy]]:
    firsts, seconds = (
        dict.fromkeys(read_policy(name, setting) for name in split_list(names, setting))
        for names, setting in ((first, "first"), (second, "second"))
    )
    if BEST_RESPONSE in firsts and BEST_RESPONSE in seconds:
        raise InputError(
            "both seats cannot have best-response, since each answers the other; use optimal"
        )
    return [(one, other) for one in firsts for other in seconds]
