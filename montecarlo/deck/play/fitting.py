"""How the network starts, and how it is fitted to the games of practice."""

from typing import Annotated

import numpy as np

from tabletop_calc._montecarlo.deck.play.inputs import LEVEL_ROWS, ROWS, STEPS
from tabletop_calc._montecarlo.deck.play.layouts import GAUGES
from tabletop_calc._montecarlo.deck.play.network import (
    CHANGES,
    CHOSEN,
    HEAD,
    HIDDEN,
    LEAD,
    MOST_EXAMPLES,
    NETWORK,
    PARENT,
    PARTS,
    SCORE_SO_FAR,
    STRAIGHT,
    WEIGHT,
    leaky,
    network_in,
    output_of,
    second_layer,
    update_sums,
    worth_of,
)
from tabletop_calc._montecarlo.deck.play.rulebook import Rulebook
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import helper
from tabletop_calc._runtime.entries import wide_entry
from tabletop_calc._runtime.records import Bytes, Memory, Record, layout, reader
from tabletop_calc._runtime.vectors import (
    WIDTH,
    Vector,
    everywhere,
    first_lane,
    load,
    store,
    total,
)

_LAMBDA, _FIRST_RATE, _UPPER_RATE, _USUAL_SIZE = 0.2, 15, 0.5, 32
_SPREAD, _FEW_KINDS = 0.35, 8

_FITTER = layout(
    sums=("f4", (MOST_EXAMPLES + 1, HIDDEN)),
    active=("f4", HIDDEN),
    slope=("f4", WIDTH),
    behind=("f4", (MOST_EXAMPLES + 1, HIDDEN)),
    slopes=("f4", (ROWS, HIDDEN)),
    squares=("f4", ROWS),
    is_touched=("u1", ROWS),
    touched=("i8", ROWS),
    starts=("i8", MOST_EXAMPLES + 1),
)
_fitter_in = reader(_FITTER)


class Network(Memory):
    """`weights` are all of it that this game uses."""

    def __init__(self, rulebook: Rulebook, random: np.random.Generator | None = None) -> None:
        """With no `random`, it is only room for a copy."""
        super().__init__(NETWORK)
        levels = rulebook.memory.fields["levels"][: GAUGES + rulebook.cells + 1] + LEVEL_ROWS
        rows, fields = levels[-1] + min(STEPS, len(rulebook.steps)), self.fields
        self.weights = self.bytes.view(np.float32)[: -(ROWS - rows) * HIDDEN or None]
        if not random:
            return
        # Among many kinds each is seldom met, and so would keep its first noise for long.
        spread = _SPREAD / max(1, rulebook.playout.cards.kinds / _FEW_KINDS) ** 0.5
        fields["first"][:rows, 1:] = random.uniform(-spread, spread, (rows, HIDDEN - 1))
        for number, gauge in enumerate(rulebook.gauges):
            own = fields["first"][levels[number] : levels[number + 1]]
            own += random.uniform(-0.5, 0.5, HIDDEN) / gauge.levels
            own[:, 0] = gauge.worth / STRAIGHT
        fields["second"] = random.uniform(-0.3, 0.3, (HIDDEN, WIDTH))
        fields["turned"], fields["bias"] = fields["second"].T, 0.1
        fields["out"] = [0.4, -0.4] * (WIDTH // 2)

    def take_over(self, weights: Array, old: list[int], new: list[int]) -> None:
        """Those of another game, whose `old` rows are these `new` ones. The others start at 0."""
        upper = len(self.bytes) // weights.itemsize - ROWS * HIDDEN
        self.weights[:upper], self.weights[upper:] = weights[:upper], 0
        self.fields["first"][new] = weights[upper:].reshape(-1, HIDDEN)[old]


def new_fitter() -> Memory:
    return Memory(_FITTER)


@wide_entry
def fit_games(
    network: Bytes, fitter: Bytes, games: Annotated[Array, np.float32], rate: float, is_scored: int
) -> None:
    """Sutton's temporal differences: a view that was chosen is drawn to the worth of the best
    move after it, and each stop of a search to the best that was found from there."""
    net, scratch, at = network_in(network), _fitter_in(fitter), 0
    while at < len(games):
        examples, target, at = int(games[at]), float(games[at + 1]), at + 2
        for example in range(1, examples + 1):
            scratch.starts[example], changes = at, int(games[at + CHANGES])
            before = scratch.sums[int(games[at + PARENT])]
            update_sums(net, before, games[at + HEAD :], changes, scratch.sums[example])
            at += HEAD + changes
            for part in range(PARTS * example, PARTS * example + PARTS):
                store(scratch.behind, part, everywhere(np.float32(0)))
        touched, chosen = 0, target
        for example in range(examples, 0, -1):
            numbers, sums = games[scratch.starts[example] :], scratch.sums[example]
            second = second_layer(net, sums, scratch.active)
            value = worth_of(output_of(net, sums, second), numbers[SCORE_SO_FAR], is_scored > 0)
            if numbers[WEIGHT] == CHOSEN:
                chosen = value + _LAMBDA * (target - value)
            else:
                target = chosen + numbers[LEAD]
            error = max(-1.0, min(target - value, 1.0)) * abs(numbers[WEIGHT])
            _fit_upper_layers(net, scratch, example, second, error, rate * _UPPER_RATE)
            touched = _note_slopes(scratch, example, numbers, touched)
        _fit_first_layer(net, scratch, touched, rate)


@helper
def _fit_upper_layers(
    net: Record, scratch: Record, example: int, second: Vector, error: float, rate: float
) -> None:
    """The slope for the first layer's sums adds to `behind`, which serves all views before it."""
    sums, behind = scratch.sums[example], scratch.behind[example]
    behind[0] += STRAIGHT * error
    size = second * second
    for part in range(PARTS):
        size = size + load(scratch.active, part) * load(scratch.active, part)
    rate /= 1 + first_lane(total(size)) / _USUAL_SIZE  # Or large sums would feed on themselves.
    slope = leaky(second, everywhere(np.float32(error)) * load(net.out, 0))
    change = everywhere(np.float32(rate)) * slope
    store(
        net.out, 0, load(net.out, 0) + everywhere(np.float32(rate * error)) * leaky(second, second)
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
        store(behind, part, load(behind, part) + leaky(load(sums, part), back))
    for unit in range(HIDDEN):
        store(net.second, unit, load(net.second, unit) + change * everywhere(scratch.active[unit]))


@helper
def _note_slopes(scratch: Record, example: int, numbers: Array, touched: int) -> int:
    behind, parent = scratch.behind[example], scratch.behind[int(numbers[PARENT])]
    for part in range(PARTS):
        store(parent, part, load(parent, part) + load(behind, part))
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
            store(scratch.slopes, PARTS * row + part, before + sign * load(behind, part))
    return touched


@helper
def _fit_first_layer(net: Record, scratch: Record, touched: int, rate: float) -> None:
    """An input that is seldom on takes larger steps, as in Duchi's AdaGrad."""
    for place in range(touched):
        row, squares = scratch.touched[place], everywhere(np.float32(0))
        scratch.is_touched[row] = False
        for part in range(PARTS * row, PARTS * row + PARTS):
            squares = squares + load(scratch.slopes, part) * load(scratch.slopes, part)
        square = first_lane(total(squares))
        scratch.squares[row] += square
        scale = np.sqrt(np.sqrt(scratch.squares[row] + 1)) * max(1, np.sqrt(square))
        step = everywhere(np.float32(_FIRST_RATE * rate / scale))
        for part in range(PARTS * row, PARTS * row + PARTS):
            store(net.first, part, load(net.first, part) + step * load(scratch.slopes, part))
