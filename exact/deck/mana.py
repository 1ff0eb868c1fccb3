"""Lands on curve, by one sweep over the lands that counts hands by what their lands can pay.

The sweep goes in the order in which lands are bottomed, so a hand bottoms the first of its opening
lands. While a hand is still `bottoming`, a land that it does not bottom must have been drawn later.
After that it is `keeping`, and a land may come at any time.

What plain lands can pay is a few numbers. Lands with conditions need the `Planner`.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import product
from math import comb, inf, prod
from typing import NamedTuple, Protocol, TypeVar

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.plans import Planner
from tabletop_calc._exact.deck.roles import roles_of
from tabletop_calc._games.deck.costs import Cost
from tabletop_calc._games.deck.mana.curve import HAND, Attempt, Casting, Outcomes
from tabletop_calc._games.deck.mana.lands import Land, sources_of

State = TypeVar("State")

_NO_LAND, _ANY_LAND, _COLOURED_LAND = range(3)
_BITS_IN_A_STEP, _PLANNERS_KEPT = 10_000, 32
_MOST_SWEPT = 20_000_000_000  # The bits of all counts, over all the lands of one sweep.
_MOST_BITS = 2_000_000_000  # Of all counts after one land. The next may double them.


class _Judge(Protocol[State]):
    """What the lands seen can pay, as the sweep comes to each land."""

    def moves(self, at: int) -> Callable[[State], tuple[State, State, State]]:
        """Without that land, with it from an earlier turn, and with it as this turn's card."""

    def pays(self, state: State, /) -> bool: ...


class _Mana(NamedTuple):
    """What some lands can pay. `paid` has a bit for each subset of the pips that they pay together.

    `untapped` is the best land that could be played last. Any that helps to pay can be among those
    that do pay (they form a matroid), so which one it is does not matter.
    """

    paid: int = 1
    amount: int = 0
    untapped: int = _NO_LAND


class _Payer:
    def __init__(self, cost: Cost, turn: int, lands: Sequence[Land]) -> None:
        self._cost, self._turn = cost, turn
        kinds = [(land.colours, land.tapped) for land in lands]
        moves = {kind: cache(partial(self._with_land, *kind)) for kind in set(kinds)}
        self._moves = [moves[kind] for kind in kinds]
        pips = [(pip, False) for pip in cost.pips] + [(pip, True) for pip in cost.or_two]
        wanted = {pip: pips.count(pip) for pip in pips}
        parts = [part[::-1] for part in product(*(range(n + 1) for n in reversed(wanted.values())))]
        # For each symbol: its colours, the step to one more paid, and the parts that lack one.
        self._symbols = [
            (
                colours,
                prod(n + 1 for n in list(wanted.values())[:at]),
                sum(1 << bit for bit, part in enumerate(parts) if part[at] < number),
            )
            for at, ((colours, _), number) in enumerate(wanted.items())
        ]
        self._doubled = {
            bit: len(pips) - sum(part)
            for bit, part in enumerate(parts)
            if all(
                or_two or n == wanted[pip, or_two]
                for (pip, or_two), n in zip(wanted, part, strict=True)
            )
        }
        self._full = _Mana((1 << len(parts)) - 1, cost.value, _COLOURED_LAND)

    def moves(self, at: int) -> Callable[[_Mana], tuple[_Mana, _Mana, _Mana]]:
        return self._moves[at]

    def _with_land(self, colours: int, tapped: bool, mana: _Mana) -> tuple[_Mana, _Mana, _Mana]:
        if not colours:
            return mana, mana, mana
        paid, usefulness = mana.paid, _ANY_LAND
        for pays, step, lacking in self._symbols:
            if pays & colours:
                paid, usefulness = paid | (mana.paid & lacking) << step, _COLOURED_LAND
        untapped = mana.untapped if tapped else max(mana.untapped, usefulness)
        after = _Mana(paid, min(mana.amount + 1, self._cost.value), untapped)
        after = self._full if self.pays(after) else after
        return mana, after, mana if tapped else after

    def pays(self, mana: _Mana) -> bool:
        for bit, doubled in self._doubled.items():
            lands = self._cost.fewest_lands + doubled
            if mana.paid >> bit & 1 and lands <= min(mana.amount, self._turn):
                last = _ANY_LAND if self._cost.generic or doubled else _COLOURED_LAND
                if lands < self._turn or mana.untapped >= last:
                    return True
        return False


class _Shape(NamedTuple):
    """The lands seen: those `kept` from the opening hand and those `bottomed` from it, those
    `drawn` before this turn, and whether this turn's card, the `newest`, is one."""

    drawn: int
    kept: int
    bottomed: int
    newest: int


def counter(budget: Budget) -> Callable[[Casting], Outcomes[Fraction]]:
    """`chances`, for castings that share their work."""
    return cache(partial(chances, budget=budget, planner_of=lru_cache(_PLANNERS_KEPT)(Planner)))


def chances(
    casting: Casting, budget: Budget, planner_of: Callable[..., Planner] = Planner
) -> Outcomes[Fraction]:
    cost, turn, lands = casting.cost, casting.turn, casting.in_bottom_order()
    weights, cases = _weights(casting.deck_size, len(lands), casting.attempts, casting.draws)
    if any(land.sides for land in lands):
        has_restricted = any(source.only_for is not None for source in sources_of(lands))
        planner = planner_of(roles_of(lands, cost), has_restricted, budget)
        paying, every = _sweep(casting, planner, planner.start(cost, turn), list(weights), budget)
    else:
        paying, every = _sweep(casting, _Payer(cost, turn, lands), _Mana(), list(weights), budget)

    def chance(counts: dict[_Shape, int], fewest: int) -> Fraction:
        shapes = (s for s in counts if s.drawn + s.kept + s.newest >= fewest)
        return Fraction(sum(counts[shape] * weights[shape] for shape in shapes), cases)

    enough = cost.fewest_lands
    return Outcomes(chance(paying, 0), chance(every, enough), chance(paying, enough))


def _sweep(
    casting: Casting, judge: _Judge[State], start: State, shapes: list[_Shape], budget: Budget
) -> list[dict[_Shape, int]]:
    """The sets of lands of each shape that pay, and all. One integer packs the counts by shape."""
    lands = casting.lands
    most = _Shape(*map(max, zip(*shapes, strict=True)))
    largest = prod(comb(len(lands), min(len(lands) // 2, number)) for number in most)
    width = 8 * (largest.bit_length() // 8 + 1)
    bottomed = 2 * width
    kept = bottomed * (most.bottomed + 1)
    drawn = kept * (most.kept + 1)
    bits = drawn * (most.drawn + 1)
    places = {
        s: s.drawn * drawn + s.kept * kept + s.bottomed * bottomed + s.newest * width
        for s in shapes
    }

    def every(step: int, lowest: int) -> int:
        """The lowest bits of each step, for all shapes."""
        mask, filled = (1 << lowest) - 1, step
        while filled < bits:
            mask, filled = mask | mask << filled, 2 * filled
        return mask & (1 << bits) - 1

    may_be_newest = every(bottomed, width) if casting.draws else 0
    may_bottom, may_keep = every(kept, kept - bottomed), every(drawn, drawn - kept)
    may_draw = (1 << bits - drawn) - 1
    bottoming, keeping, swept = {start: 1} if most.bottomed else {}, {start: 1}, 0
    for done in range(len(lands)):
        held = sum(map(int.bit_length, [*bottoming.values(), *keeping.values()]))
        steps = 2 * (len(bottoming) + len(keeping)) + held // _BITS_IN_A_STEP
        # Each land that is left takes about as much again, or more.
        left, swept = len(lands) - done, swept + held
        is_too_large = held > _MOST_BITS or swept + held * left // 2 > _MOST_SWEPT
        budget.expect(inf if is_too_large else steps * left // 2)
        budget.spend(steps)
        next_bottoming, next_keeping = defaultdict(int, bottoming), defaultdict(int, keeping)
        move = judge.moves(done)
        for mana, counts in keeping.items():
            without, more, as_newest = move(mana)
            if without != mana:
                next_keeping[mana] -= counts
                next_keeping[without] += counts
            next_keeping[more] += ((counts & may_keep) << kept) + ((counts & may_draw) << drawn)
            next_keeping[as_newest] += (counts & may_be_newest) << width
        for mana, counts in bottoming.items():
            without, more, as_newest = move(mana)
            if without != mana:
                next_bottoming[mana] -= counts
                next_bottoming[without] += counts
            one_more = (counts & may_bottom) << bottomed
            next_bottoming[without] += one_more
            next_keeping[without] += one_more
            next_bottoming[more] += (counts & may_draw) << drawn
            next_bottoming[as_newest] += (counts & may_be_newest) << width
        bottoming = {mana: counts for mana, counts in next_bottoming.items() if counts}
        keeping = {mana: counts for mana, counts in next_keeping.items() if counts}
    totals = sum(n for mana, n in keeping.items() if judge.pays(mana)), sum(keeping.values())
    return [_unpacked(total.to_bytes(bits // 8, "little"), places, width) for total in totals]


def _unpacked(packed: bytes, places: dict[_Shape, int], width: int) -> dict[_Shape, int]:
    return {
        shape: int.from_bytes(packed[at // 8 : (at + width) // 8], "little")
        for shape, at in places.items()
    }


@lru_cache(maxsize=256)
def _weights(
    size: int, lands: int, attempts: tuple[Attempt, ...], draws: int
) -> tuple[dict[_Shape, int], int]:
    """The games that end with a given set of lands of each shape, and all games."""
    spells, hands, earlier = size - lands, comb(size, HAND), max(0, draws - 1)
    weights, reaching = defaultdict[_Shape, int](int), 1
    for number, attempt in enumerate(attempts):
        share = reaching * hands ** (len(attempts) - 1 - number)
        for opening, drawn in product(filter(attempt.keeps, range(HAND + 1)), range(earlier + 1)):
            left, bottomed = spells - (HAND - opening), attempt.lands_to_bottom(opening)
            ways = share * comb(spells, HAND - opening) * comb(max(0, left), earlier - drawn)
            shape = _Shape(drawn, opening - bottomed, bottomed, 0)
            weights[shape] += ways * (left - earlier + drawn if draws else 1)
            weights[shape._replace(newest=1)] += ways if draws else 0
        thrown = (n for n in range(HAND + 1) if not attempt.keeps(n))
        reaching *= sum(comb(lands, n) * comb(spells, HAND - n) for n in thrown)
    later = comb(size - HAND, earlier) * (size - HAND - earlier if draws else 1)
    return dict(weights), hands ** len(attempts) * later
