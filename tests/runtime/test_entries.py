import gc
import math
from typing import Annotated, NamedTuple

import numpy as np
import pytest
from numba import TypingError

from tabletop_calc._runtime import bits
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import announcing_compiles, helper, load_numba, subroutine
from tabletop_calc._runtime.entries import entry, large_entry
from tabletop_calc._runtime.progress import share_of
from tabletop_calc._runtime.records import Bytes, Memory, layout, reader

Floats = Annotated[Array, np.float32]


class Layer(NamedTuple):
    weights: Annotated[Array, np.float32, 2]
    inputs: Floats


class Network(NamedTuple):
    layer: Layer
    is_turned: bool


@helper
def output_of(layer, row):
    return squashed(layer.weights[row], layer.inputs)


@subroutine
def squashed(weights, inputs):
    total = np.float32(0)
    for at in range(len(inputs)):
        total += weights[at] * inputs[at]
    return np.tanh(total)


@entry
def forward(network: Network, scale: float) -> float:
    outputs, scale = bits.local_array(3, np.float32), -scale if network.is_turned else scale
    for row in range(len(outputs)):
        outputs[row] = output_of(network.layer, row)
    return scale * (outputs[0] + outputs[1] - outputs[2])


@entry
def bit_counts(word: int) -> int:
    if word == 7:
        raise ValueError("seven")
    return 10_000 * bits.count_bits(word) + 100 * bits.lowest_bit(word) + bits.leading_zeros(word)


@entry
def allocating(length: int) -> int:
    return len(np.zeros(length))


@entry
def gamma(x: float) -> float:
    return math.gamma(x)


SHELF = layout(flag="?", grid=("i2", (3, 4)), boxes=(layout(size="u1", cells=("f4", 5)), 2))
shelf_in = reader(SHELF)


@subroutine
def shuffle_about(shelf, table, at, small):
    """Each kind of statement that `lowering.py` has a short way for."""
    box, total = shelf.boxes[at % 2 - 1], 0.0
    for row in range(-3, 3):
        shelf.grid[row, -at] += max(row, box.size, shelf.flag) ** 2
        table[bits.unsigned(at), row] = min(box.cells[row], small) / 3
        box.cells[np.int8(row)] = int(table[-1, row] * 7) + int(box.size) // 2 + int(shelf.flag)
        total += shelf.grid[row][at] * len(box.cells[1:]) + min(np.float32(row), table[0, 0])
    for place, cell in enumerate(box.cells):
        table[1][place] -= max(bits.unsigned(place), at) + cell
    shelf.boxes[0] = box
    return total + shelf.grid.size * (at in (1, 2))


def test_the_short_ways_give_what_numbas_own_give():
    by_numba = load_numba().njit(shuffle_about)

    @large_entry
    def by_us(shelf: Bytes, table: Annotated[Array, np.float32, 2], at: int, small: float) -> float:
        return shuffle_about(shelf_in(shelf), table, at, small)

    random = np.random.default_rng(2)
    for at in range(4):
        ours, theirs, table = Memory(SHELF), Memory(SHELF), random.normal(0, 9, (4, 5)).astype("f4")
        ours.fields["flag"], ours.fields["grid"] = at % 2, random.integers(-99, 99, (3, 4))
        ours.fields["boxes"] = [(random.integers(256), random.normal(0, 9, 5)) for _ in range(2)]
        theirs.bytes[:], their_table = ours.bytes, table.copy()
        assert by_us(ours.bytes, table, at, 0.1) == by_numba(theirs.fields, their_table, at, 0.1)
        assert (ours.bytes == theirs.bytes).all()
        assert (table == their_table).all()


def test_a_compile_tells_how_far_it_is_and_gives_the_garbage_collector_back():
    @entry
    def fresh(layer: Layer) -> float:
        return output_of(layer, 0)

    told = []
    with announcing_compiles(share_of(lambda *report: told.append(report), 1, 3)):
        fresh(Layer(np.zeros((1, 1), np.float32), np.zeros(1, np.float32)))
    (_, _, announced), *steps = told
    shares = [done / total for task, done, total in steps if task == "Compiling"]
    assert not announced
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert len(set(shares)) >= 3
    assert gc.isenabled()


def test_an_entry_gives_what_its_python_gives():
    weights = np.random.default_rng(1).normal(size=(3, 5)).astype(np.float32)
    for is_turned in (False, True):
        given = Network(Layer(weights, np.linspace(-1, 1, 5, dtype=np.float32)), is_turned), 2.5
        assert forward(*given) == pytest.approx(forward.function(*given), rel=1e-5)
    for word in (0, 1, 12, -1, -(2**63), 2**40):
        assert bit_counts(word) == bit_counts.function(word)


def test_an_array_of_another_kind_is_refused():
    weights, inputs = np.zeros((3, 4), np.float32), np.zeros(8, np.float32)
    for wrong in (inputs[:4].astype(float), inputs[::2], weights):
        with pytest.raises(TypeError, match="contiguous float32"):
            forward(Network(Layer(weights, wrong), False), 1.0)
    with pytest.raises(TypeError, match="expected an array"):
        forward(Network(Layer(weights, [0.0] * 4), False), 1.0)


def test_an_exception_is_not_lost():
    with pytest.raises(RuntimeError, match="bit_counts"):
        bit_counts(7)


def test_a_kernel_that_allocates_or_needs_numba_is_refused_by_name():
    with pytest.raises(TypingError, match="allocating"):
        allocating(3)
    with pytest.raises(TypeError, match="gamma needs numba"):
        gamma(3.0)
