"""Single machine instructions that numba has no name for. Only kernels can call these."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def _instruction(signature: Any, emit: Callable[..., Any]) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return emit(builder, *arguments)

    return signature, generate


def _count_bits(context: Any, word: Any) -> Any:
    return _instruction(types.int64(types.int64), lambda builder, a: builder.ctpop(a))


def _lowest_bit(context: Any, word: Any) -> Any:
    zero_is_defined = ir.IntType(1)(0)
    signature = types.int64(types.int64)
    return _instruction(signature, lambda builder, a: builder.cttz(a, zero_is_defined))


def _leading_zeros(context: Any, word: Any) -> Any:
    zero_is_defined = ir.IntType(1)(0)
    signature = types.int64(types.int64)
    return _instruction(signature, lambda builder, a: builder.ctlz(a, zero_is_defined))


def _is_raised(context: Any, flag: Any) -> Any:
    def generate(target: Any, builder: Any, _: Any, arguments: Any) -> Any:
        array = target.make_array(flag)(target, builder, arguments[0])
        return builder.load_atomic(array.data, "monotonic", 8)

    return types.int64(flag), generate


signed = cast(Callable[[Any], int], np.int64)

unsigned = cast(Callable[[Any], int], np.uint64)
"""As an index, this spares numba its test for negative ones."""

count_bits = cast(Callable[[Any], int], intrinsic(_count_bits))

lowest_bit = cast(Callable[[Any], int], intrinsic(_lowest_bit))
"""The position of the lowest bit that is set; 64 where none is."""

leading_zeros = cast(Callable[[Any], int], intrinsic(_leading_zeros))

is_raised = cast(Callable[[Any], int], intrinsic(_is_raised))
"""The first cell of an int64 array, read afresh each time, since another thread sets it."""
