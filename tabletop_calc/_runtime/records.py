"""Records in kernels: all of a game's state behind one pointer, with fields by name.

A record travels to an entry as an array of bytes. Python sees the same memory through NumPy.
"""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import array_over, built_in, with_numba

Bytes = Annotated[Array, np.uint8]
Record = Any

_CACHE_LINE = 64


def layout(**fields: Any) -> np.dtype[Any]:
    """Each field is a type, or a type and a shape."""
    return np.dtype(list(fields.items()), align=True)


class Memory:
    """A record full of zeros. The pages that are never touched cost nothing."""

    def __init__(self, kind: np.dtype[Any]) -> None:
        spare = np.zeros(kind.itemsize + _CACHE_LINE, np.uint8)
        start = -spare.ctypes.data % _CACHE_LINE
        self.bytes = spare[start : start + kind.itemsize]
        self.fields: Record = self.bytes.view(kind)[0]


def reader(kind: np.dtype[Any]) -> Callable[[Array], Record]:
    """A function for kernels, which gives the record that an array of bytes holds."""

    def record_in(memory: Array) -> Record:
        return memory.view(kind)[0]

    def teach() -> None:
        from numba import from_dtype

        def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
            data = context.make_array(signature.args[0])(context, builder, given[0]).data
            return builder.bitcast(data, context.get_value_type(signature.return_type))

        built_in(record_in, lambda memory: from_dtype(kind), generate)

    with_numba(teach)
    return record_in


def copy_start(target: Record, source: Record, size: int) -> None:
    """Only so many bytes of a record. For kernels alone."""
    raise NotImplementedError


def array_at(place: Array, kind: type[np.generic], axes: int) -> Array:
    """An array that Python keeps alive. The place holds its address and shape. For kernels."""
    raise NotImplementedError


def _teach_numba() -> None:
    from numba import types
    from numba.core import cgutils

    def copy(context: Any, builder: Any, _: Any, given: Any) -> Any:
        cgutils.raw_memcpy(builder, *given, itemsize=1)
        return context.get_dummy_value()

    def wrap(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        kind = signature.return_type
        place = context.make_array(signature.args[0])(context, builder, given[0]).data
        address, *shape = (
            builder.load(cgutils.gep(builder, place, n)) for n in range(kind.ndim + 1)
        )
        data = builder.inttoptr(address, context.get_data_type(kind.dtype).as_pointer())
        return array_over(context, builder, kind, data, shape)

    def array_type(place: Any, kind: Any, axes: Any) -> Any:
        is_constant = isinstance(axes, types.IntegerLiteral)
        return types.Array(kind.dtype, axes.literal_value, "C") if is_constant else None

    whole = types.int64
    built_in(copy_start, lambda target, source, size: types.void(target, source, whole), copy)
    built_in(array_at, array_type, wrap)


with_numba(_teach_numba)
