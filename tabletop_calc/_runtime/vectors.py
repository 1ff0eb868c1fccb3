"""Sixteen floats as one value in a kernel. LLVM maps them to the machine's vector units.

numba's own loops cannot do this: at so short a length, their checks for overlap cost more than the
work. A set of lanes is a bit mask.
"""

import operator
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

from tabletop_calc._runtime.arrays import Array

WIDTH = 16
_CACHE_LINE = 64

_FLOATS = ir.VectorType(ir.DoubleType(), WIDTH)
_FLAGS = ir.VectorType(ir.IntType(1), WIDTH)
_ZEROS = ir.Constant(_FLOATS, None)


class _VectorType(types.Type):  # type: ignore[misc]
    pass


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)


_VECTOR = _VectorType("sixteen floats")


def zero_rows(*shape: int) -> Array:
    """With a last axis of WIDTH. Each row starts a cache line, or it would take twice as long."""
    size = prod(shape) * WIDTH
    memory = np.zeros(size + WIDTH)
    start = -memory.ctypes.data % _CACHE_LINE // memory.itemsize
    return memory[start : start + size].reshape(*shape, WIDTH)


def _emitting(signature: Any, emit: Callable[..., Any]) -> Any:
    return signature, lambda context, builder, _, arguments: emit(builder, *arguments)


def _row(context: Any, builder: Any, kind: Any, rows: Any, row: Any) -> Any:
    start = context.make_array(kind)(context, builder, rows).data
    return builder.gep(builder.bitcast(start, _FLOATS.as_pointer()), [row])


def _shuffled(builder: Any, vector: Any, lanes: list[int]) -> Any:
    order = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), lanes)
    return builder.shuffle_vector(vector, vector, order)


@intrinsic  # type: ignore[untyped-decorator]
def load(_: Any, rows: Any, row: Any) -> Any:
    """From a contiguous float64 array whose last axis is WIDTH. Rows count through the others."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.load(_row(context, builder, rows, *arguments), align=8)

    return _VECTOR(rows, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def store(_: Any, rows: Any, row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _row(context, builder, rows, *arguments[:2]), align=8)

    return types.void(rows, types.int64, _VECTOR), generate


@intrinsic  # type: ignore[untyped-decorator]
def everywhere(_: Any, number: Any) -> Any:
    def emit(builder: Any, value: Any) -> Any:
        first = builder.insert_element(_ZEROS, value, ir.IntType(32)(0))
        return _shuffled(builder, first, [0] * WIDTH)

    return _emitting(_VECTOR(types.float64), emit)


@intrinsic  # type: ignore[untyped-decorator]
def within(_: Any, vector: Any, lanes: Any) -> Any:
    """0 in the other lanes."""

    def emit(builder: Any, value: Any, mask: Any) -> Any:
        flags = builder.bitcast(builder.trunc(mask, ir.IntType(WIDTH)), _FLAGS)
        return builder.select(flags, value, _ZEROS)

    return _emitting(_VECTOR(_VECTOR, types.int64), emit)


@intrinsic  # type: ignore[untyped-decorator]
def positive(_: Any, vector: Any) -> Any:
    """The lanes that are above 0."""

    def emit(builder: Any, value: Any) -> Any:
        flags = builder.bitcast(builder.fcmp_ordered(">", value, _ZEROS), ir.IntType(WIDTH))
        return builder.zext(flags, ir.IntType(64))

    return _emitting(types.int64(_VECTOR), emit)


@intrinsic  # type: ignore[untyped-decorator]
def not_below_zero(_: Any, vector: Any) -> Any:
    def emit(builder: Any, value: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", value, _ZEROS), value, _ZEROS)

    return _emitting(_VECTOR(_VECTOR), emit)


@intrinsic  # type: ignore[untyped-decorator]
def total(_: Any, vector: Any) -> Any:
    """The sum of all lanes, in every lane."""

    def emit(builder: Any, value: Any) -> Any:
        for half in (8, 4, 2, 1):
            value = builder.fadd(value, _shuffled(builder, value, [n ^ half for n in range(WIDTH)]))
        return value

    return _emitting(_VECTOR(_VECTOR), emit)


def _define(operation: Any, instruction: str) -> None:
    @intrinsic  # type: ignore[untyped-decorator]
    def by_lane(_: Any, left: Any, right: Any) -> Any:
        signature = _VECTOR(_VECTOR, _VECTOR)
        return _emitting(signature, lambda builder, a, b: getattr(builder, instruction)(a, b))

    @overload(operation, jit_options={"forceinline": True})
    def for_vectors(left, right):  # type: ignore[no-untyped-def]
        return (lambda left, right: by_lane(left, right)) if left == right == _VECTOR else None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
