import math
from typing import Annotated, NamedTuple

import numpy as np
import pytest
from numba import TypingError

from tabletop_calc._runtime import bits
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import helper, subroutine
from tabletop_calc._runtime.entries import entry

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


def test_an_exception_is_not_lost():
    with pytest.raises(RuntimeError, match="bit_counts"):
        bit_counts(7)


def test_a_kernel_that_allocates_or_needs_numba_is_refused_by_name():
    with pytest.raises(TypingError, match="allocating"):
        allocating(3)
    with pytest.raises(TypeError, match="gamma needs numba"):
        gamma(3.0)
