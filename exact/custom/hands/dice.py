"""Sums and counts of rolls. Each die adds its own part, so nothing needs to be swept."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import product
from math import comb, gcd
from typing import Any

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.custom.hands.traits import is_additive, is_tangled, measures_in
from tabletop_calc._games.custom.blocks import Held
from tabletop_calc._games.custom.meaning import Scope, measured, number, size
from tabletop_calc._games.custom.nodes import Measure, Pull, Quantity, Term
from tabletop_calc._games.custom.supplies import Token

Codes = Mapping[int, int]


def _is_additive(pulls: Sequence[Pull], measures: Sequence[Measure], scope: Scope) -> bool:
    tests = [pull.until for pull in pulls if pull.until]
    if not all(pull.rolled for pull in pulls) or any(map(is_tangled, tests)):
        return False
    every = [*measures, *(measure for test in tests for measure in measures_in(test))]
    return all(is_additive(measure, scope) for measure in every)


def codes(
    pulls: Sequence[Pull],
    measures: Sequence[Measure],
    units: Mapping[Term, int],
    scope: Scope,
    budget: Budget,
) -> Codes | None:
    """None where the measures are of another kind."""
    if not _is_additive(pulls, measures, scope):
        return None
    total: Codes = {0: 1}
    for pull in pulls:
        budget.spend(len(pull.supply.cards) * (5 * len(measures) + len(pulls) // 8))
        rolls, adds = size(pull.size, scope, pull.place), dict[Token, int]()
        for card in pull.supply.cards if rolls else ():
            known: dict[Term, Any] = {**scope.known, **dict.fromkeys(pulls, ()), pull: [(card, 1)]}
            alone = Scope(known, scope.spend)
            adds[card] = sum(units[measure] * measured(measure, alone) for measure in measures)
        if pull.until and rolls:
            total = _added(total, _until(pull, pull.until, rolls, adds, scope, budget), budget)
        elif rolls:
            faces = Counter[int]()
            for card, code in adds.items():
                faces[code] += pull.supply.cards[card]
            total = _added(total, _repeated(faces, rolls, budget), budget)
    return total


def _added(first: Codes, second: Codes, budget: Budget) -> Codes:
    bits = max(first.values()).bit_length() + max(second.values()).bit_length()
    budget.spend(len(first) * len(second) * (1 + bits // 2_000) // 4)
    sums = defaultdict[int, int](int)
    for code, ways in second.items():
        for other, other_ways in first.items():
            sums[code + other] += ways * other_ways
    return sums


def _repeated(faces: Codes, rolls: int, budget: Budget) -> Codes:
    """Where the sums lie close together, by J. C. P. Miller's recurrence for a power."""
    lowest = min(faces)
    step = gcd(*(code - lowest for code in faces)) or 1
    above = sorted(((code - lowest) // step, ways) for code, ways in faces.items() if code > lowest)
    span = rolls * (max(faces) - lowest) // step
    if span > rolls * comb(rolls + len(above), min(rolls, len(above), 4)):
        return reduce(lambda total, _: _added(total, faces, budget), range(rolls - 1), faces)
    bits = rolls * sum(faces.values()).bit_length()
    budget.spend(span * (len(above) + 8) * (1 + bits // 2_000) // 3)
    powers = [faces[lowest] ** rolls]
    for k in range(1, span + 1):
        terms = (((rolls + 1) * j - k) * ways * powers[k - j] for j, ways in above if j <= k)
        powers.append(sum(terms) // (k * faces[lowest]))
    return {rolls * lowest + step * k: ways for k, ways in enumerate(powers) if ways}


def _until(
    pull: Pull, test: Quantity, most: int, adds: Mapping[Token, int], scope: Scope, budget: Budget
) -> Codes:
    """A chain over the totals that the test looks at."""
    watched, faces = measures_in(test), pull.supply.cards

    def totals(drawn: Held) -> tuple[int, ...]:
        return tuple(measured(measure, scope._replace(drawn=drawn)) for measure in watched)

    start, alone = totals(()), {card: totals([(card, 1)]) for card in faces}
    going, ended = {start: {0: 1}}, defaultdict[int, int](int)
    for rolls_left in reversed(range(most)):
        later: dict[tuple[int, ...], dict[int, int]] = defaultdict(lambda: defaultdict(int))
        unrolled = pull.supply.size**rolls_left
        for (before, so_far), (card, copies) in product(going.items(), faces.items()):
            budget.spend(6 + len(so_far) * (1 + most * pull.supply.size.bit_length() // 2_000) // 4)
            after = tuple(a + b - c for a, b, c in zip(before, alone[card], start, strict=True))
            known: dict[Term, Any] = {**scope.known, **dict(zip(watched, after, strict=True))}
            seen = Scope(known, scope.spend, last=card)
            ends = not rolls_left or number(test, seen, pull.place)
            target, ways = (ended, copies * unrolled) if ends else (later[after], copies)
            for code, n in so_far.items():
                target[code + adds[card]] += n * ways
        going = later
    return ended
