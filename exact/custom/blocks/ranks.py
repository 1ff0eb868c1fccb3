"""Two rolls that are sorted and compared die by die, as in Risk.

From the highest face down, a comparison is decided as soon as one of its two dice is placed. So the
dice's values need never be kept, and the two rolls need not be paired in every way.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from math import comb

from tabletop_calc._exact.custom.blocks.tables import Row, Odds
from tabletop_calc._games.custom.building import VALUE
from tabletop_calc._games.custom.meaning import ON_NUMBERS, Scope, size
from tabletop_calc._games.custom.nodes import COMPARISONS, Keep, Measure, Operation, Pull, Term


def roll_of(term: Term) -> Pull | None:
    """If the term is the nth of a plain roll, whose faces are all above 0."""
    match term:
        case Measure("sum", Keep(Pull(rolled=True, until=None) as roll, taken, True), each):
            is_plain = each is VALUE and taken.bounds.high <= 1 and roll.supply.bounds.low > 0
            return roll if is_plain else None
    return None


def rolls_compared_by(term: Term) -> frozenset[Pull | None]:
    is_comparison = isinstance(term, Operation) and term.name in COMPARISONS
    return frozenset(map(roll_of, term.parts if is_comparison else [term]))


def compared(comparisons: Sequence[Term], scope: Scope) -> Odds:
    """All of them are between the same two rolls."""
    first, second = map(roll_of, comparisons[0].parts)
    assert first
    assert second
    ranks = [{roll_of(nth): _rank(nth, scope) for nth in each.parts} for each in comparisons]
    pairs = list(dict.fromkeys((each[first], each[second]) for each in ranks))
    codes = _sweep(
        _Side(first, [a for a, _ in pairs], scope),
        _Side(second, [b for _, b in pairs], scope),
        scope.spend,
    )
    readers = [
        (
            ON_NUMBERS[each.name],
            pairs.index((own[first], own[second])),
            roll_of(each.parts[0]) is first,
        )
        for each, own in zip(comparisons, ranks, strict=True)
        if isinstance(each, Operation)
    ]
    ways = Counter[Row]()
    scope.spend(len(codes) * len(readers))
    for code, n in codes.items():
        leads = [(code >> 2 * at & 1) - (code >> 2 * at + 1 & 1) for at in range(len(pairs))]
        ways[
            tuple(holds(leads[at] if as_is else -leads[at], 0) for holds, at, as_is in readers)
        ] += n
    return Odds(ways, ways.total())


def _rank(nth: Term, scope: Scope) -> int | None:
    """From 0, or None for no die at all."""
    keep = nth.parts[0]
    assert isinstance(keep, Keep)
    skipped = size(keep.skip, scope, keep.place) if keep.skip else 0
    return skipped if size(keep.size, scope, keep.place) else None


class _Side:
    """`placed[n]` has a bit for each pair whose die, on this side, is among the n highest."""

    def __init__(self, roll: Pull, ranks: Sequence[int | None], scope: Scope) -> None:
        self.dice, self.faces = size(roll.size, scope, roll.place), Counter[int]()
        scope.spend(len(roll.supply.cards) + self.dice * (len(ranks) + self.dice))
        for card, copies in roll.supply.cards.items():
            self.faces[card.value] += copies
        self.placed = [
            sum(4**at for at, rank in enumerate(ranks) if rank is not None and rank < n)
            for n in range(self.dice + 1)
        ]

    def moves(self, done: int, face: int) -> list[tuple[int, int]]:
        """How many dice are placed after this face, and in how many ways."""
        left, copies = self.dice - done, self.faces[face]
        counts = [left] if face == min(self.faces) else range(left + 1 if copies else 1)
        return [(done + n, comb(left, n) * copies**n) for n in counts]


def _sweep(first: _Side, second: _Side, spend: Callable[[int], None]) -> dict[int, int]:
    """A code has two bits for each pair: that the first die is higher, and that the second is."""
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
                    added, ways, own = (
                        x & ~y | (y & ~x) << 1,
                        ways_a * ways_b,
                        later[more_a, more_b],
                    )
                    for code, n in codes.items():
                        own[code | added] = own.get(code | added, 0) + n * ways
        states = later
    return states[first.dice, second.dice]
