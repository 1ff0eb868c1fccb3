"""The chance that no hand of a deal is llamable.

Deal one hand at a time. For each usage (the cards dealt so far of each kind), keep the number of
sequences of kinds that lead to it with a gap in every hand. The circle's rotations and reflections
share that number, so only one usage in 2 * kinds is worked out. A player costs the usages times the
shapes of a hand. The counts outgrow 64 bits, so the arrays hold them cut into pieces.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import comb, factorial, perm, prod

import numpy as np

from tabletop_calc._exact.budget import more_effort, most_steps
from tabletop_calc._exact.llama.usages import Usages, usage_counts
from tabletop_calc._games.llama import LlamaDeck, is_llamable
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._runtime.arrays import Array

MAX_STEPS = 30_000_000_000
MAX_CELLS = 60_000_000


def check_size(deck: LlamaDeck, players_by_cards: Mapping[int, int], effort: float) -> None:
    counts = usage_counts(deck, max(cards * n for cards, n in players_by_cards.items()))[0]
    half, steps, cells = (deck.kinds + 1) // 2, 0, 0
    for cards, players in players_by_cards.items():
        for total in range(cards, cards * players + 1, cards):
            distinct = counts[total] // (2 * deck.kinds) + 1
            pieces = (deck.kinds**total).bit_length() // max(1, _piece_bits(deck.kinds**cards)) + 1
            halves = min(distinct, (deck.copies + 1) ** half) * comb(cards + half, half)
            steps += counts[cards] * (distinct * (2 + min(pieces, 20)) + 2000)
            steps += 8 * deck.kinds * (counts[total] + halves)
            cells = max(cells, halves, counts[total] * max(deck.kinds, 2 * pieces))
    if steps > most_steps(MAX_STEPS) * effort or cells > MAX_CELLS:
        raise LimitError(
            f"these deals are too large to count (the limits are {most_steps(MAX_STEPS):,} steps "
            f"and {MAX_CELLS:,} cells); ask for fewer players, or use {mention('llama.simulate')}"
            + more_effort()
            * (cells <= MAX_CELLS)
        )


def nobody(deck: LlamaDeck, cards: int, players: int) -> Iterator[Fraction]:
    """The chance for 1, 2, ... players."""
    shapes = Usages(deck, cards).listed()
    gapped = [not is_llamable(np.flatnonzero(shape).tolist(), deck.kinds) for shape in shapes]
    shapes = shapes[gapped]
    orders = [factorial(cards) // prod(map(factorial, shape)) for shape in shapes.tolist()]
    real_cards = np.array([perm(deck.copies, used) for used in range(deck.copies + 1)], object)
    before, sequences, images = Usages(deck, 0), np.array([1], object), np.zeros((1, 1), int)
    for dealt in range(cards, cards * players + 1, cards):
        after = Usages(deck, dealt)
        usages, next_images = after.up_to_symmetry()
        sequences = _add_a_hand(before, sequences, images, usages, shapes, orders)
        before, images = after, next_images
        alike = len(images) // (images == images[0]).sum(axis=0)
        deals = (sequences * alike.astype(object) * real_cards[usages].prod(axis=1)).sum()
        yield Fraction(deals, perm(deck.size, dealt))


def _piece_bits(total_weight: int) -> int:
    """The size of a piece that can be weighed so much within 63 bits."""
    return 63 - total_weight.bit_length()


def _add_a_hand(
    before: Usages, sequences: Array, images: Array, usages: Array, shapes: Array, orders: list[int]
) -> Array:
    """For each of `usages`, the sum over the last hand's shapes of what was there before it."""
    longest, bits = max(sequences).bit_length(), _piece_bits(sum(orders))
    in_words = bits > 0 and longest <= 20 * bits  # Past that, Python's own integers are faster.
    bits = bits if in_words else longest + 1
    shifts = range(0, max(1, longest), bits)
    # One more row stays zero, for the shapes that do not fit into a usage.
    earlier = np.zeros((before.count + 1, len(shifts)), np.int64 if in_words else object)
    earlier[images] = np.column_stack([sequences >> shift & (1 << bits) - 1 for shift in shifts])
    half = usages.shape[1] // 2
    fronts = _positions_less(before, usages[:, :half], shapes[:, :half], 0)
    backs = _positions_less(before, usages[:, half:], shapes[:, half:], half)
    by_weight: dict[int, Array] = {}
    for weight, front, back in zip(orders, fronts, backs, strict=True):
        found = earlier.take(front + back, axis=0, mode="clip")
        if weight in by_weight:
            by_weight[weight] += found
        else:
            by_weight[weight] = found
    pieces = np.sum([weight * found for weight, found in by_weight.items()], axis=0)
    joined: Array = (pieces.astype(object) << np.array(shifts, object)).sum(axis=1)
    return joined


def _positions_less(before: Usages, usages: Array, shapes: Array, first: int) -> Iterator[Array]:
    """For each shape, the positions of the usages less that shape, over half of the kinds.

    Few halves are distinct, so each difference is numbered only once.
    """
    parts, part_of = _distinct(usages)
    hands, hand_of = _distinct(shapes)
    table = [before.positions(parts - hand, first) for hand in hands]
    return (table[hand].take(part_of) for hand in hand_of)


def _distinct(rows: Array) -> tuple[Array, Array]:
    as_bytes = np.ascontiguousarray(rows).view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, firsts, which = np.unique(as_bytes, return_index=True, return_inverse=True)
    return rows[firsts], which
