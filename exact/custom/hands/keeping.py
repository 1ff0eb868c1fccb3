"""Sums of the best dice of one roll, which is too common to be left to the sweep.

Take the face of the last die that is kept. Fewer dice than are kept show a better one, and the rest
of the kept ones show that face. Those cases are added up in one packed integer: by Horner's rule
where the faces are few, and else from powers that grow with each face.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from math import comb, gcd

from tabletop_calc._exact.budget import Budget
from tabletop_calc._games.custom.building import VALUE
from tabletop_calc._games.custom.meaning import Scope, number, size
from tabletop_calc._games.custom.nodes import Keep, Measure, Pull, Term, counts_copies
from tabletop_calc._games.custom.supplies import Token

_BITS_IN_A_STEP, _MOST_RANKS = 15_000, 60


def codes(
    measures: Sequence[Measure], units: Mapping[Term, int], scope: Scope, budget: Budget
) -> Mapping[int, int] | None:
    """None where the measures are of another kind, or their sums lie too far apart."""
    keep = measures[0].hand
    if not (isinstance(keep, Keep) and isinstance(pull := keep.hand, Pull)):
        return None
    if (
        pull.until
        or keep.skip
        or not pull.rolled
        or any(each.hand is not keep or each.name != "sum" for each in measures)
        or any(counts_copies(each.of_card) for each in measures)
    ):
        return None
    rolls, faces = size(pull.size, scope, pull.place), Counter[int]()
    kept = min(rolls, size(keep.size, scope, keep.place))
    if kept < 2:
        return None
    for card, copies in pull.supply.cards.items():
        faces[card.value] += copies
    adds = {
        value: sum(units[m] * number(m.of_card, scope.of(Token(value)), m.place) for m in measures)
        for value in sorted(faces, reverse=keep.highest)
    }
    lowest = min(adds.values())
    step = gcd(*(code - lowest for code in adds.values())) or 1
    if (span := (max(adds.values()) - lowest) // step) > 4 * len(faces):
        return None
    width = rolls * pull.supply.size.bit_length() // 8 + 1
    budget.spend(
        len(faces)
        * kept
        * (
            kept * (1 + width // 100)
            + min(len(faces), 2 * kept) * kept * span * width * 2 // _BITS_IN_A_STEP
        )
    )
    shifted = [
        (faces[value], 8 * width * ((code - lowest) // step)) for value, code in adds.items()
    ]
    ways = _unpacked(_polynomial(shifted, rolls, kept), width, kept * span + 1)
    return {kept * lowest + step * place: n for place, n in ways}


def codes_of_ranks(
    measures: Sequence[Measure], units: Mapping[Term, int], scope: Scope, budget: Budget
) -> Mapping[int, int] | None:
    """As `codes`, for a sum of several ranks. Each face in turn takes the next ranks."""
    keeps = [each.hand for each in measures if isinstance(each.hand, Keep) and each.name == "sum"]
    if not 1 < len(keeps) == len(measures) or not isinstance(pull := keeps[0].hand, Pull):
        return None
    if (
        pull.until
        or not pull.rolled
        or pull.supply.tags
        or any(keep.hand is not pull or not keep.highest for keep in keeps)
        or any(each.of_card is not VALUE for each in measures)
    ):
        return None
    faces, rolls = (
        sorted(pull.supply.cards.items(), reverse=True),
        size(pull.size, scope, pull.place),
    )
    weights, lowest = [0] * rolls, faces[-1][0].value
    for measure, keep in zip(measures, keeps, strict=True):
        first = size(keep.skip, scope, keep.place) if keep.skip else 0
        for rank in range(first, min(rolls, first + size(keep.size, scope, keep.place))):
            weights[rank] += units[measure]
    up_to, width = [0, *accumulate(weights)], rolls * pull.supply.size.bit_length() // 8 + 1
    span = up_to[-1] * (faces[0][0].value - lowest)
    if rolls > _MOST_RANKS or span > 20 * len(faces) or min(weights, default=0) < 0:
        return None
    budget.spend(len(faces) * rolls**2 * (1 + span * width * width // _BITS_IN_A_STEP))
    placed = [1] + [0] * rolls
    for card, copies in faces:
        shifts = [8 * width * (card.value - lowest) * weight for weight in up_to]
        placed = [
            sum(
                placed[k] * (comb(rolls - k, n - k) * copies ** (n - k)) << shifts[n] - shifts[k]
                for k in range(n + 1)
            )
            for n in range(rolls + 1)
        ]
    return {up_to[-1] * lowest + at: n for at, n in _unpacked(placed[-1], width, span + 1)}


def _unpacked(packed: int, width: int, places: int) -> Iterator[tuple[int, int]]:
    digits = packed.to_bytes(width * places, "little")
    ways = (
        int.from_bytes(digits[at : at + width], "little") for at in range(0, len(digits), width)
    )
    return ((place, n) for place, n in enumerate(ways) if n)


def _polynomial(faces: Sequence[tuple[int, int]], rolls: int, kept: int) -> int:
    """Each face is its copies and its shift, the best first."""
    total, worse = 0, sum(copies for copies, _ in faces)
    powers = [1] + [0] * (kept - 1)  # Of the sum of the faces so far.
    for rank, (copies, shift) in enumerate(faces):
        worse, cases = worse - copies, 0
        for better in reversed(range(kept if rank else 1)):
            rest, needed = rolls - better, kept - better
            too_few = sum(comb(rest, n) * copies**n * worse ** (rest - n) for n in range(needed))
            ways = comb(rolls, better) * ((copies + worse) ** rest - too_few)
            if kept < len(faces):
                cases += ways * powers[better] << needed * shift
            else:
                cases = sum(cases * n << by for n, by in faces[:rank]) + (ways << needed * shift)
        total += cases
        for first in range(1, kept if kept < len(faces) else 0):
            for power in reversed(range(first, kept)):  # The binomial theorem, by Pascal's rule.
                powers[power] += powers[power - 1] * copies << shift
    return total
