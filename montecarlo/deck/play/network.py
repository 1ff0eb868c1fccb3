"""A small neural network that rates a view.

The sums of its first layer are updated from one view to the next, and never worked out afresh. The
first of them also goes straight to the rating, so what is simply good is learnt at once.

Only sums, products, quotients and roots are used, in a fixed order. So every machine learns alike.
"""

import numpy as np

from tabletop_calc._montecarlo.deck.play.inputs import ROWS
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import unsigned
from tabletop_calc._runtime.compiled import helper, subroutine
from tabletop_calc._runtime.records import Record, layout, reader
from tabletop_calc._runtime.vectors import (
    WIDTH,
    Vector,
    everywhere,
    first_lane,
    load,
    store,
    total,
    where_positive,
)

PARTS = 4
"""The vectors in a row of the first layer. The second layer is one vector wide."""
HIDDEN = PARTS * WIDTH

MOST_EXAMPLES = 2_000
"""Of one game."""

_LEAK, STRAIGHT = np.float32(0.05), 0.2

NETWORK = layout(
    second=("f4", (HIDDEN, WIDTH)),
    turned=("f4", (WIDTH, HIDDEN)),  # The second layer again, by its other axis.
    bias=("f4", WIDTH),
    out=("f4", WIDTH),
    out_bias=("f4", WIDTH),
    first=("f4", (ROWS, HIDDEN)),
)
network_in = reader(NETWORK)

PARENT, LEAD, WEIGHT, SCORE_SO_FAR, CHANGES, HEAD = range(6)
"""Practice is written down as floats. A game is the number of its examples, its result, and then
those. An example is a view: these numbers, and then the rows in which it differs from its parent.
Each search gives its stops, with their lead over the view that was chosen, and then that one."""
CHOSEN = -1
"""In the place of a weight."""


@subroutine
def update_sums(net: Record, before: Array, rows: Array, count: int, after: Array) -> None:
    a, b, c, d = load(before, 0), load(before, 1), load(before, 2), load(before, 3)
    for place in range(count):
        row = int(rows[unsigned(place)])
        sign, at = everywhere(np.float32(1 if row > 0 else -1)), PARTS * abs(row)
        a, b = a + sign * load(net.first, at), b + sign * load(net.first, at + 1)
        c, d = c + sign * load(net.first, at + 2), d + sign * load(net.first, at + 3)
    store(after, 0, a)
    store(after, 1, b)
    store(after, 2, c)
    store(after, 3, d)


@helper
def leaky(test: Vector, vector: Vector) -> Vector:
    return where_positive(test, vector, vector * everywhere(_LEAK))


@helper
def second_layer(net: Record, sums: Array, active: Array) -> Vector:
    for part in range(PARTS):
        store(active, part, leaky(load(sums, part), load(sums, part)))
    a, b = load(net.bias, 0), everywhere(np.float32(0))
    c, d = b, b
    for unit in range(0, HIDDEN, 4):
        a = a + everywhere(active[unit]) * load(net.second, unit)
        b = b + everywhere(active[unit + 1]) * load(net.second, unit + 1)
        c = c + everywhere(active[unit + 2]) * load(net.second, unit + 2)
        d = d + everywhere(active[unit + 3]) * load(net.second, unit + 3)
    return (a + b) + (c + d)


@helper
def output_of(net: Record, sums: Array, second: Vector) -> float:
    straight = net.out_bias[0] + STRAIGHT * sums[0]
    return float(straight + first_lane(total(leaky(second, second) * load(net.out, 0))))


@subroutine
def output(net: Record, sums: Array, active: Array) -> float:
    """`active` is scratch."""
    return output_of(net, sums, second_layer(net, sums, active))


@helper
def worth_of(rating: float, score: float, is_scored: bool) -> float:
    """A score that is still to come is added as it is. For a chance, the rating is its logit."""
    if is_scored:
        return score + rating
    odds = 1 + min(abs(rating), 40.0) / 64
    for _ in range(6):
        odds *= odds
    return (odds if rating > 0 else 1.0) / (1 + odds)
