"""Two rolls that are sorted and compared die by die, as in Risk.

From the highest face down, a comparison is decided as soon as one of its two dice is placed. So the
dice's values need never be kept, and the two rolls need not be paired in every way.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import comb
from typing import Any

from tabletop_calc._exact.custom.blocks.deals import Known, faces_of
from tabletop_calc._exact.custom.blocks.tables import Faces, Odds, Workshop
from tabletop_calc._games.custom import MAX_CARDS
from tabletop_calc._games.custom.building import VALUE, plain_die
from tabletop_calc._games.custom.meaning import ON_NUMBERS, Scope, size
from tabletop_calc._games.custom.nodes import COMPARISONS, Keep, Measure, Operation, Pull, Term
from tabletop_calc._games.custom.supplies import Supply


def roll_of(term: Term) -> Pull | None:
    """If the term is the nth of a plain roll."""
    match term:
        case Measure("sum", Keep(Pull(rolled=True, until=None) as roll, taken, True), each):
            return roll if each is VALUE and taken.bounds.high <= 1 else None
    return None


def rolls_compared_by(term: Term) -> frozenset[Pull | None]:
    is_comparison = isinstance(term, Operation) and term.name in COMPARISONS
    return frozenset(map(roll_of, term.parts if is_comparison else [term]))


def compared(comparisons: Sequence[Any], known: Known, workshop: Workshop) -> Odds | None:
    """All of them are between the same two rolls. None if a face is not above 0, as no die is."""
    scope, sides, lost = Scope(known, workshop.ledger.spend, True), list[_Side](), 0.0
    rolls = list(filter(None, map(roll_of, comparisons[0].parts)))
    for roll in rolls:
        dice = size(roll.size, scope, roll.place)
        supply, more = faces_of(roll, known, workshop) if dice else Faces(plain_die(1))
        if supply.bounds.low <= 0 or dice > MAX_CARDS:
            return None
        nths = (nth for each in comparisons for nth in each.parts if roll_of(nth) is roll)
        sides.append(_Side(supply, dice, [_rank(nth, scope) for nth in nths], scope))
        lost += more * dice
    holding = dict.fromkeys((1, -1, 0), 0)
    for (at, each), lead in product(enumerate(comparisons), holding):
        sign = 1 if roll_of(each.parts[0]) is rolls[0] else -1
        holding[lead] |= ON_NUMBERS[each.name](sign * lead, 0) << at
    codes = _sweep(sides[0], sides[1], holding, scope.spend)
    scope.spend(len(codes) * len(comparisons))
    without_dice = holding[0] & ~(sides[0].placed[-1] | sides[1].placed[-1])
    ways = {
        tuple((code | without_dice) >> at & 1 for at in range(len(comparisons))): n
        for code, n in codes.items()
    }
    return Odds(ways, sum(ways.values()), lost)


def _rank(nth: Term, scope: Scope) -> int | None:
    """From 0, or None for no die at all."""
    keep = nth.parts[0]
    assert isinstance(keep, Keep)
    skipped = size(keep.skip, scope, keep.place) if keep.skip else 0
    return skipped if size(keep.size, scope, keep.place) else None


class _Side:
    """`placed[n]` has a bit for each comparison whose die, on this side, is among the n highest."""

    def __init__(self, die: Supply, dice: int, ranks: Sequence[int | None], scope: Scope) -> None:
        self.dice, self.faces = dice, Counter[int]()
        scope.spend(len(die.cards) + self.dice * (len(ranks) + self.dice))
        for card, copies in die.cards.items():
            self.faces[card.value] += copies
        self.placed = [
            sum(1 << at for at, rank in enumerate(ranks) if rank is not None and rank < n)
            for n in range(self.dice + 1)
        ]

    def moves(self, done: int, face: int) -> list[tuple[int, int]]:
        """How many dice are placed after this face, and in how many ways."""
        left, copies = self.dice - done, self.faces[face]
        counts = [left] if face == min(self.faces) else range(left + 1 if copies else 1)
        return [(done + n, comb(left, n) * copies**n) for n in counts]


def _sweep(
    first: _Side, second: _Side, holding: Mapping[int, int], spend: Callable[[int], None]
) -> dict[int, int]:
    """A code has a bit for each comparison that holds. `holding` has those, by the first's lead."""
    above, below, level = holding[1], holding[-1], holding[0]
    states: dict[tuple[int, int], dict[int, int]] = {(0, 0): {0: 1}}
    effort = 2 + (first.dice + second.dice) // 100
    for face in sorted({*first.faces, *second.faces}, reverse=True):
        later = defaultdict[tuple[int, int], dict[int, int]](dict)
        for (a, b), codes in states.items():
            undecided, theirs = ~(first.placed[a] | second.placed[b]), second.moves(b, face)
            for more_a, ways_a in first.moves(a, face):
                spend(3 + len(theirs) * (4 + len(codes)) * effort // 2)
                for more_b, ways_b in theirs:
                    x, y = first.placed[more_a] & undecided, second.placed[more_b] & undecided
                    added = x & ~y & above | y & ~x & below | x & y & level
                    ways, own = ways_a * ways_b, later[more_a, more_b]
                    for code, n in codes.items():
                        own[code | added] = own.get(code | added, 0) + n * ways
        states = later
    return states[first.dice, second.dice]
