"""What the machine can do and numba has no name for. Each function's body says it in Python."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import array_over, built_in, with_numba

signed = cast(Callable[[Any], int], np.int64)

unsigned = cast(Callable[[Any], int], np.uint64)
"""As an index, this spares numba its test for negative ones."""

SHORTS = 32
_WORD = (1 << 64) - 1


def count_bits(word: Any) -> int:
    return (int(word) & _WORD).bit_count()


def lowest_bit(word: Any) -> int:
    """The position of the lowest bit that is set; 64 where none is."""
    return count_bits(~int(word) & int(word) - 1)


def leading_zeros(word: Any) -> int:
    return 64 - (int(word) & _WORD).bit_length()


def upper_half(left: Any, right: Any) -> int:
    """Of the product of two 16-bit numbers. numba would take 64 bits, and so fewer lanes."""
    return int(left) * int(right) >> 16


def differing_shorts(left: Array, right: Array, start: int) -> int:
    """A bit for each of the next SHORTS cells in which two arrays of int16 differ."""
    return int((left != right)[start : start + SHORTS] @ (1 << np.arange(SHORTS)))


def is_raised(flag: Array) -> int:
    """The first cell of an int64 array, read afresh each time, since another thread sets it."""
    return int(flag[0])


def local_array(length: int, kind: type[np.generic]) -> Array:
    """A small array on the stack, of a constant length. It ends with the function that made it."""
    return np.empty(length, kind)


def _teach_numba() -> None:
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils

    def on_a_word(function: Any, emit: Callable[[Any, Any], Any]) -> None:
        signature = types.int64(types.int64)
        built_in(
            function, lambda word: signature, lambda _, builder, __, given: emit(builder, *given)
        )

    def read_flag(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, given[0])
        return builder.load_atomic(array.data, "monotonic", 8)

    def multiply(_: Any, builder: Any, __: Any, given: Any) -> Any:
        whole = ir.IntType(32)
        product = builder.mul(*(builder.zext(each, whole) for each in given))
        return builder.trunc(builder.lshr(product, whole(16)), given[0].type)

    def compare(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        def cells(side: int) -> Any:
            data = context.make_array(signature.args[side])(context, builder, given[side]).data
            pointer = ir.VectorType(ir.IntType(16), SHORTS).as_pointer()
            return builder.load(builder.bitcast(builder.gep(data, [given[2]]), pointer), align=2)

        flags = builder.icmp_signed("!=", cells(0), cells(1))
        return builder.zext(builder.bitcast(flags, ir.IntType(SHORTS)), ir.IntType(64))

    def local_type(length: Any, kind: Any) -> Any:
        return kind.dtype[::1] if isinstance(length, types.IntegerLiteral) else None

    def on_the_stack(context: Any, builder: Any, signature: Any, _: Any) -> Any:
        length, kind = signature.args[0].literal_value, signature.return_type
        data = cgutils.alloca_once(builder, context.get_data_type(kind.dtype), size=length)
        data.align = 64
        return array_over(context, builder, kind, data, [cgutils.intp_t(length)])

    zero_is_defined = ir.IntType(1)(0)
    on_a_word(count_bits, lambda builder, word: builder.ctpop(word))
    on_a_word(lowest_bit, lambda builder, word: builder.cttz(word, zero_is_defined))
    on_a_word(leading_zeros, lambda builder, word: builder.ctlz(word, zero_is_defined))
    built_in(upper_half, lambda left, right: types.uint16(types.uint16, types.uint16), multiply)
    built_in(differing_shorts, lambda a, b, start: types.int64(a, b, types.int64), compare)
    built_in(is_raised, lambda flag: types.int64, read_flag)
    built_in(local_array, local_type, on_the_stack)


with_numba(_teach_numba)
