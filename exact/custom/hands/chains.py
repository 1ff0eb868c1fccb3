"""Pulls that go on until a test holds, as chains over the kinds of card that a test tells apart.

A chain only says how many cards of each such kind a hand ends with. Within a kind any cards are as
likely, so the sweep then deals them as it would a hand of that size.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import factorial, gcd, perm, prod
from typing import NamedTuple

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.custom.hands.traits import merged, until_traits
from tabletop_calc._games.custom.meaning import Scope, number, size
from tabletop_calc._games.custom.nodes import DRAWN, LAST, Pull, Quantity
from tabletop_calc._games.custom.supplies import Token


class Slot(NamedTuple):
    """The cards of a pull that are `among` some, or all of its cards."""

    pull: Pull
    among: tuple[Token, ...] | None


Sizes = tuple[int, ...]
"""The cards for each slot."""


def slots_of(
    pulls: Sequence[Pull], scope: Scope, budget: Budget
) -> tuple[list[Slot], dict[Sizes, int]]:
    """The weight of some sizes is that of any one set of cards that fills them."""
    slots, weights = list[Slot](), dict[Sizes, int]({(): 1})
    together: dict[object, list[Pull]] = defaultdict(list)
    for pull in pulls:
        together[pull if pull.rolled else pull.supply].append(pull)
    for group in together.values():
        chain = _Chain(group, scope, budget)
        slots += chain.slots
        found = chain.sizes()
        budget.spend(len(weights) * len(found) * (2 + len(slots) // 8))
        weights = {a + b: m * n for a, m in weights.items() for b, n in found.items()}
    return slots, weights


class _Chain:
    """One roll, or all pulls from one deck."""

    def __init__(self, pulls: Sequence[Pull], scope: Scope, budget: Budget) -> None:
        self._pulls, self._scope, self._budget = pulls, scope, budget
        self._supply, self._rolled = pulls[0].supply, pulls[0].rolled
        tests = [pull.until for pull in pulls if pull.until]
        budget.spend(40 * len(tests) * len(self._supply.cards))
        kinds = merged(
            self._supply.cards,
            lambda card: tuple(until_traits(t, card, self._supply, scope) for t in tests),
        )
        self._kinds = list(kinds)
        self._copies = tuple(
            sum(map(self._supply.cards.__getitem__, alike)) for alike in kinds.values()
        )
        self.slots = [
            Slot(pull, among)
            for pull in pulls
            for among in (map(tuple, kinds.values()) if pull.until else [None])
        ]

    def sizes(self) -> dict[Sizes, int]:
        every, found = self._supply.size, dict[tuple[Sizes, Sizes], int]({((), self._copies): 1})
        for pull in self._pulls:
            wanted, later = size(pull.size, self._scope, pull.place), {}
            for (sizes, left), orders in found.items():
                self._budget.spend(3 + len(sizes) // 8)
                most = wanted if self._rolled else min(wanted, every - sum(sizes))
                if not pull.until:
                    later[(*sizes, most), left] = orders
                for counts, more in (
                    self._ends(pull, pull.until, most, left).items() if pull.until else ()
                ):
                    rest = tuple(have - taken for have, taken in zip(left, counts, strict=True))
                    later[sizes + counts, rest] = orders * more
            found = later
        longest = max(sum(sizes) for sizes, _ in found)
        self._budget.spend(len(found) * (longest * every.bit_length()) ** 2 // 500_000)
        weights = {sizes: n * self._share(sizes, longest) for (sizes, _), n in found.items()}
        common = gcd(*weights.values())
        return {sizes: weight // common for sizes, weight in weights.items()}

    def _share(self, sizes: Sequence[int], longest: int) -> int:
        """As if every game went on to the `longest`, with cards that nobody looks at."""
        every, unseen = self._supply.size, longest - sum(sizes)
        if self._rolled:
            return int(every**unseen)
        return prod(map(factorial, sizes)) * perm(every - sum(sizes), unseen)

    def _ends(
        self, pull: Pull, test: Quantity, most: int, left: Sequence[int]
    ) -> Counter[tuple[int, ...]]:
        """For the counts that a hand can end with, the orders of kinds that lead there."""
        going, ended = Counter({(0,) * len(left): 1}), Counter[tuple[int, ...]]()

        @cache
        def holds(counts: tuple[int, ...], last: Token) -> int:
            drawn = [(card, n) for card, n in zip(self._kinds, counts, strict=False) if n]
            return number(test, self._scope._replace(last=last, drawn=drawn), pull.place)

        for _ in range(most):
            self._budget.spend(len(going) * len(left) * (2 + len(left) // 2))
            later = Counter[tuple[int, ...]]()
            for (counts, orders), (at, card) in product(going.items(), enumerate(self._kinds)):
                if self._rolled or counts[at] < left[at]:
                    after = (*counts[:at], counts[at] + 1, *counts[at + 1 :])
                    seen = (
                        after if DRAWN in test.sees else (),
                        card if LAST in test.sees else Token(0),
                    )
                    (ended if holds(*seen) else later)[after] += orders
            going = later
            holds.cache_clear()
        return ended + going
