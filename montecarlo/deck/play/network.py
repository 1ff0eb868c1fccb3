"""A small neural network that rates a view, and how it is fitted to the games of practice.

Its inputs are each on or off: "at least n" for every count of the view, the turn, the
known cards on top, and the pending step. An input is a row of the first layer. A move changes few
of them, so the layer's sums are updated from one view to the next, and never worked out afresh.

Only sums, products, quotients and roots are used, in a fixed order. So every machine learns alike.
"""

from typing import Annotated

import numpy as np

from tabletop_calc._games.deck.play.bags import MAX_KINDS
from tabletop_calc._montecarlo.deck.play.layouts import CELLS, CELLS_AT, PRIZES
from tabletop_calc._montecarlo.deck.play.rulebook import Rulebook
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import lowest_bit, unsigned
from tabletop_calc._runtime.compiled import helper, subroutine
from tabletop_calc._runtime.entries import entry
from tabletop_calc._runtime.records import Bytes, Memory, Record, layout, reader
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

_LEVELS, _STEPS = 12 * CELLS, 1 << 12
_TURN_ROWS = 1  # Row 0 is not used, so that a row's sign can say on or off.
_TOP_ROWS = _TURN_ROWS + PRIZES
_CELL_ROWS = _TOP_ROWS + 2 * (MAX_KINDS + 1)
_ROWS = _CELL_ROWS + _LEVELS + _STEPS
MOST_CHANGES = _LEVELS + 80
MOST_EXAMPLES = 400
"""Of one game."""

_LEAK, _SECOND_RATE, _LAMBDA = np.float32(0.05), 0.5, 0.25

NETWORK = layout(
    second=("f4", (HIDDEN, WIDTH)),
    turned=("f4", (WIDTH, HIDDEN)),  # The second layer again, by its other axis.
    bias=("f4", WIDTH),
    out=("f4", WIDTH),
    out_bias=("f4", WIDTH),
    first=("f4", (_ROWS, HIDDEN)),
)
_FITTER = layout(
    sums=("f4", (MOST_EXAMPLES + 1, HIDDEN)),
    active=("f4", HIDDEN),
    slope=("f4", WIDTH),
    behind=("f4", HIDDEN),
    slopes=("f4", (_ROWS, HIDDEN)),
    squares=("f4", _ROWS),
    is_touched=("u1", _ROWS),
    touched=("i8", _ROWS),
    starts=("i8", MOST_EXAMPLES),
)
network_in, _fitter_in = reader(NETWORK), reader(_FITTER)

REGRET, SCORE_SO_FAR, CHANGES, HEAD = range(4)
"""Practice is written down as floats. A game is the number of its examples, its result, and then
those. An example is a view that was chosen: these numbers, and then the rows that it changed."""


class Network(Memory):
    def __init__(self, rulebook: Rulebook, random: np.random.Generator | None = None) -> None:
        """With no `random`, it is only room for a copy."""
        super().__init__(NETWORK)
        levels = rulebook.memory.fields["levels"][rulebook.cells]
        rows = _CELL_ROWS + levels + min(_STEPS, len(rulebook.steps))
        self._used = NETWORK.itemsize - (_ROWS - rows) * HIDDEN * 4
        if random:
            fields = self.fields
            fields["first"][:rows] = random.uniform(-0.17, 0.17, (rows, HIDDEN))
            fields["second"] = random.uniform(-0.3, 0.3, (HIDDEN, WIDTH))
            fields["turned"], fields["bias"] = fields["second"].T, 0.1
            fields["out"] = [0.4, -0.4] * (WIDTH // 2)

    def copy_from(self, other: "Network") -> None:
        self.bytes[: self._used] = other.bytes[: self._used]


def new_fitter() -> Memory:
    return Memory(_FITTER)


@subroutine
def list_changes(rules: Record, before: Record, after: Record, rows: Array) -> int:
    """The rows that are switched on, and as negative numbers those that are switched off."""
    found, cells = 0, (rules.view_size - CELLS_AT) >> 1
    for word in range(cells >> 2):
        differing = before.words[word] ^ after.words[word]
        while differing:
            quarter = lowest_bit(differing) >> 4
            differing &= ~(0xFFFF << 16 * quarter)
            cell = unsigned(4 * word + quarter)
            first = rules.levels[cell]
            levels = rules.levels[unsigned(4 * word + quarter + 1)] - first
            old, new = min(before.cells[cell], levels), min(after.cells[cell], levels)
            for level in range(min(old, new), max(old, new)):
                row = _CELL_ROWS + first + level
                rows[unsigned(found)] = row if new > old else -row
                found += 1
    steps = _CELL_ROWS + rules.levels[cells]
    found = _swap(rows, found, steps, before.step & _STEPS - 1, after.step & _STEPS - 1)
    found = _swap(rows, found, _TURN_ROWS, before.turn, after.turn)
    for depth in range(2 if before.tops or after.tops else 0):
        first = _TOP_ROWS + depth * (MAX_KINDS + 1)
        found = _swap(rows, found, first, _on_top(before, depth), _on_top(after, depth))
    return found


@helper
def _swap(rows: Array, found: int, first: int, old: int, new: int) -> int:
    if old == new:
        return found
    rows[found], rows[found + 1] = -first - old, first + new
    return found + 2


@helper
def _on_top(view: Record, depth: int) -> int:
    return int(view.top[view.tops - 1 - depth]) if depth < view.tops else MAX_KINDS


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
def _leaky(test: Vector, vector: Vector) -> Vector:
    return where_positive(test, vector, vector * everywhere(_LEAK))


@helper
def _second_layer(net: Record, sums: Array, active: Array) -> Vector:
    for part in range(PARTS):
        store(active, part, _leaky(load(sums, part), load(sums, part)))
    a, b = load(net.bias, 0), everywhere(np.float32(0))
    c, d = b, b
    for unit in range(0, HIDDEN, 4):
        a = a + everywhere(active[unit]) * load(net.second, unit)
        b = b + everywhere(active[unit + 1]) * load(net.second, unit + 1)
        c = c + everywhere(active[unit + 2]) * load(net.second, unit + 2)
        d = d + everywhere(active[unit + 3]) * load(net.second, unit + 3)
    return (a + b) + (c + d)


@helper
def _output_of(net: Record, second: Vector) -> float:
    return float(net.out_bias[0] + first_lane(total(_leaky(second, second) * load(net.out, 0))))


@subroutine
def output(net: Record, sums: Array, active: Array) -> float:
    """`active` is scratch."""
    return _output_of(net, _second_layer(net, sums, active))


@helper
def value_of(rating: float, score: float, is_scored: bool) -> float:
    """A score that is still to come is added as it is. For a chance, the rating is its logit."""
    if is_scored:
        return score + rating
    odds = 1 + min(abs(rating), 40.0) / 64
    for _ in range(6):
        odds *= odds
    return (odds if rating > 0 else 1.0) / (1 + odds)


@entry
def fit_games(
    network: Bytes, fitter: Bytes, games: Annotated[Array, np.float32], rate: float, is_scored: int
) -> None:
    """Sutton's temporal differences: each view is drawn to the worth of the best move after it."""
    net, scratch, at = network_in(network), _fitter_in(fitter), 0
    while at < len(games):
        examples, target, at = int(games[at]), float(games[at + 1]), at + 2
        for example in range(examples):
            scratch.starts[example], changes = at, int(games[at + CHANGES])
            rows = games[at + HEAD :]
            update_sums(net, scratch.sums[example], rows, changes, scratch.sums[example + 1])
            at += HEAD + changes
        for part in range(PARTS):
            store(scratch.behind, part, everywhere(np.float32(0)))
        touched = 0
        for example in range(examples - 1, -1, -1):
            numbers, sums = games[scratch.starts[example] :], scratch.sums[example + 1]
            second = _second_layer(net, sums, scratch.active)
            value = value_of(_output_of(net, second), numbers[SCORE_SO_FAR], is_scored > 0)
            error = max(-1.0, min(target - value, 1.0))
            _fit_upper_layers(net, scratch, sums, second, error, rate * _SECOND_RATE)
            touched = _note_slopes(scratch, numbers, touched)
            target = value + numbers[REGRET] + _LAMBDA * error
        _fit_first_layer(net, scratch, touched, rate)


@helper
def _fit_upper_layers(
    net: Record, scratch: Record, sums: Array, second: Vector, error: float, rate: float
) -> None:
    """The slope for the first layer's sums adds to `behind`, which serves all earlier views."""
    slope = _leaky(second, everywhere(np.float32(error)) * load(net.out, 0))
    change = everywhere(np.float32(rate)) * slope
    store(
        net.out, 0, load(net.out, 0) + everywhere(np.float32(rate * error)) * _leaky(second, second)
    )
    store(net.bias, 0, load(net.bias, 0) + change)
    net.out_bias[0] += rate * error
    if abs(error) < 1e-4:
        return
    store(scratch.slope, 0, slope)
    for part in range(PARTS):
        back, active = everywhere(np.float32(0)), load(scratch.active, part)
        for unit in range(WIDTH):
            weights = load(net.turned, PARTS * unit + part)
            back = back + everywhere(scratch.slope[unit]) * weights
            step = everywhere(np.float32(rate) * scratch.slope[unit])
            store(net.turned, PARTS * unit + part, weights + step * active)
        store(scratch.behind, part, load(scratch.behind, part) + _leaky(load(sums, part), back))
    for unit in range(HIDDEN):
        store(net.second, unit, load(net.second, unit) + change * everywhere(scratch.active[unit]))


@helper
def _note_slopes(scratch: Record, numbers: Array, touched: int) -> int:
    for place in range(HEAD, HEAD + int(numbers[CHANGES])):
        row, sign = (
            int(abs(numbers[place])),
            everywhere(np.float32(1 if numbers[place] > 0 else -1)),
        )
        is_new = not scratch.is_touched[row]
        scratch.is_touched[row], scratch.touched[touched] = True, row
        touched += is_new
        for part in range(PARTS):
            before = (
                everywhere(np.float32(0)) if is_new else load(scratch.slopes, PARTS * row + part)
            )
            store(scratch.slopes, PARTS * row + part, before + sign * load(scratch.behind, part))
    return touched


@helper
def _fit_first_layer(net: Record, scratch: Record, touched: int, rate: float) -> None:
    """An input that is seldom on takes larger steps, as in Duchi's AdaGrad."""
    for place in range(touched):
        row, squares = scratch.touched[place], everywhere(np.float32(0))
        scratch.is_touched[row] = False
        for part in range(PARTS * row, PARTS * row + PARTS):
            squares = squares + load(scratch.slopes, part) * load(scratch.slopes, part)
        scratch.squares[row] += first_lane(total(squares))
        step = everywhere(np.float32(10 * rate / np.sqrt(np.sqrt(scratch.squares[row] + 1))))
        for part in range(PARTS * row, PARTS * row + PARTS):
            store(net.first, part, load(net.first, part) + step * load(scratch.slopes, part))
