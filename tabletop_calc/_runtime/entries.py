"""Kernels, as Python calls them: arrays and numbers in, and nothing allocated.

A kernel is kept as machine code and loaded without numba. The site loads it as WebAssembly.
"""

import ctypes
import sys
import threading
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numpy as np

from tabletop_calc._runtime import machine_code, store
from tabletop_calc._runtime.announcing import compiling
from tabletop_calc._runtime.machine_code import Parameter
from tabletop_calc._runtime.sources import sources_digest

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_C_TYPES: dict[str, Any] = {"i": ctypes.c_int64, "f": ctypes.c_double, "b": ctypes.c_bool}
_ONE_AT_A_TIME = threading.Lock()
_DATA = object.__basicsize__
"""Where NumPy's C interface has an array's address. `ctypes.data` takes ten times as long."""
_pointer_at = ctypes.c_void_p.from_address


class Entry(Generic[Arguments, Result]):
    """`function` is the plain Python, and `name` the package that holds it on the site."""

    def __init__(
        self, function: Callable[Arguments, Result], is_wide: bool, is_large: bool = False
    ) -> None:
        self.function, self._is_wide, self._is_large = function, is_wide, is_large
        self.name = f"kernel_{function.__name__}"
        self._returned = function.__annotations__["return"]
        self._parameters = list(machine_code.parameters_of(function))
        self._loaded: tuple[Callable[..., int], object] | None = None

    def __call__(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if keywords:
            raise TypeError(f"{self.function.__name__} takes its arguments by position")
        flat = _passed(self._parameters, _fields(arguments))
        result = ctypes.c_double() if self._returned is float else ctypes.c_int64()
        status = self._native()(ctypes.byref(result), ctypes.byref(ctypes.c_int64()), *flat)
        if status not in machine_code.SUCCESS:
            raise RuntimeError(f"the kernel {self.function.__name__} raised an exception")
        return cast(Result, result.value if self._returned else None)

    def key(self) -> str:
        """All that this machine's code depends on."""
        import llvmlite

        module, processor = self.function.__module__, machine_code.this_processor()
        return f"{module} {self.name} {sources_digest(module)} {llvmlite.__version__} {processor}"

    def _native(self) -> Callable[..., int]:
        with _ONE_AT_A_TIME:
            self._loaded = self._loaded or self._load()
        return self._loaded[0]

    def _load(self) -> tuple[Callable[..., int], object]:
        kinds: list[Any] = [ctypes.c_void_p, ctypes.c_void_p]
        for dtype, axes in self._parameters:
            kinds += [ctypes.c_void_p, *[ctypes.c_int64] * axes] if axes else [_C_TYPES[dtype.kind]]
        prototype = ctypes.CFUNCTYPE(ctypes.c_int32, *kinds)
        if sys.platform == "emscripten":
            library = ctypes.CDLL(f"{import_module(self.name).__path__[0]}/kernel.so")
            return prototype((machine_code.NAME, library)), library
        key = self.key()
        if (code := store.recall("kernels", key)) is None:
            with compiling(self.function):
                machine = machine_code.this_machine(self._is_wide)
                code = machine_code.object_code(self.function, machine, self._is_large)
            store.keep("kernels", key, code)
        address, owner = machine_code.load(code)
        return prototype(address), owner


def entry(function: Callable[Arguments, Result]) -> Entry[Arguments, Result]:
    """A kernel whose annotations give its types. It lets other threads run meanwhile.

    A parameter is an `int`, a `float`, a `bool`, a contiguous array, or a named tuple of those. An
    array is `Annotated[Array, np.float32]`, or with two axes, `Annotated[Array, np.float32, 2]`.
    The result is an `int`, a `float` or None.
    """
    return Entry(function, is_wide=False)


def wide_entry(function: Callable[Arguments, Result]) -> Entry[Arguments, Result]:
    """An entry whose loops are long enough to gain from the widest vectors."""
    return Entry(function, is_wide=True)


def large_entry(function: Callable[Arguments, Result]) -> Entry[Arguments, Result]:
    """A wide entry with much code and short loops, whose vectors are those of `vectors.py`.

    LLVM makes no vectors of its own, and inlines no long subroutine, which halves its time.
    """
    return Entry(function, is_wide=True, is_large=True)


def _fields(given: Iterable[Any]) -> list[Any]:
    fields = []
    for each in given:
        if isinstance(each, tuple):
            fields += _fields(each)
        else:
            fields.append(each)
    return fields


def _passed(parameters: list[Parameter], fields: list[Any]) -> list[object]:
    passed = []
    for (dtype, axes), given in zip(parameters, fields, strict=True):
        if not axes:
            passed.append(given)
            continue
        if not isinstance(given, np.ndarray):
            raise TypeError(f"expected an array; got {type(given).__name__}")
        # The code would read any other array past its end.
        if given.dtype != dtype or given.ndim != axes or not given.flags.c_contiguous:
            raise TypeError(
                f"expected contiguous {dtype} of {axes} axes; got {given.dtype}{given.shape}"
            )
        passed.append(_pointer_at(id(given) + _DATA))
        passed += given.shape
    return passed
