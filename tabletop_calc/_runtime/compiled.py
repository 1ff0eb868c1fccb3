"""The decorators of compiled code.

numba takes half a second to import, and an entry that is in the cache runs without it. So a helper
only notes itself here, and numba hears of it once something has to be compiled.
"""

import gc
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from inspect import isfunction, ismodule
from typing import Any, TypeVar

from tabletop_calc._runtime.progress import COMPILING, Progress

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIMISING, EMITTING = "optimising", "emitting"
"""The stages of LLVM."""

_lock = threading.RLock()
_waiting: list[Callable[[], object]] = []
_is_loaded = False
_helpers: set[object] = set()
_listener: ContextVar["_Listener | None"] = ContextVar("listener", default=None)


def helper(function: Function) -> Function:
    """Compile a function into the kernels that call it. To Python it stays a plain function."""
    return _jitable(function, is_inlined=True)


def subroutine(function: Function) -> Function:
    """A helper that is too large to be copied into each caller."""
    return _jitable(function, is_inlined=False)


def _jitable(function: Function, is_inlined: bool) -> Function:
    def register() -> None:
        from numba.extending import register_jitable

        from tabletop_calc._runtime.unlinked import OPTIONS

        # `njit` would compile it again for each constant argument.
        register_jitable(forceinline=is_inlined, **OPTIONS)(function)

    _helpers.add(function)
    with_numba(register)
    return function


def with_numba(register: Callable[[], object]) -> None:
    """Call that as soon as numba is loaded."""
    with _lock:
        if _is_loaded:
            register()
        else:
            _waiting.append(register)


def built_in(function: Callable[..., Any], typer: Any, generate: Any) -> None:
    """Teach numba a function: `typer` gives its signature, and `generate` its LLVM code."""
    from numba import types
    from numba.extending import lower_builtin, type_callable

    type_callable(function)(lambda _: typer)
    lower_builtin(function, types.VarArg(types.Any))(generate)


def array_over(context: Any, builder: Any, kind: Any, data: Any, shape: Sequence[Any]) -> Any:
    """For a `generate`: a contiguous array over memory that something else owns."""
    from numba.core.cgutils import intp_t

    size = context.get_abi_sizeof(context.get_data_type(kind.dtype))
    array, strides = context.make_array(kind)(context, builder), [intp_t(size)]
    for length in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], length))
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None
    )
    return array._getvalue()


def load_numba() -> Any:
    """numba, which then knows every helper."""
    global _is_loaded
    import numba

    with _lock:
        _is_loaded = True
        while _waiting:
            _waiting.pop(0)()
    return numba


@contextmanager
def announcing_compiles(progress: Progress) -> Iterator[None]:
    """Tell `progress` if a kernel that this thread calls is not in the cache, and how far it is."""
    token = _listener.set(_Listener(progress))
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def compiling(entry: Callable[..., Any]) -> Iterator[None]:
    """The garbage collector rests meanwhile. It would search numba's many objects in vain."""
    if listener := _listener.get():
        listener.start(entry)
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def note_compiled(part: object) -> None:
    """A function has become LLVM's code, or one of LLVM's own stages is over."""
    if listener := _listener.get():
        listener.finish(part)


class _Listener:
    """Each part of a compile counts by the length of the bytecode that it deals with."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._left, self._total = progress, dict[object, int](), 0

    def start(self, entry: Callable[..., Any]) -> None:
        if not self._total:
            self._progress("compiling for this machine, which a first run does once", 0, 0)
        self._left = {each: len(each.__code__.co_code) for each in _called_from(entry)}
        length = sum(self._left.values())
        self._left |= {OPTIMISING: length * 2 // 3, EMITTING: length // 3}
        self._total = sum(self._left.values())

    def finish(self, part: object) -> None:
        if part == OPTIMISING:  # Some functions were compiled for another kernel already.
            self._left = {EMITTING: self._left[EMITTING]}
        self._left.pop(part, None)
        self._progress(COMPILING, self._total - sum(self._left.values()), self._total)


def _called_from(entry: Callable[..., Any]) -> list[Callable[..., Any]]:
    """It and the helpers that it names, however indirectly."""
    found = [entry]
    for function in found:
        names = function.__code__.co_names
        named = [function.__globals__.get(name) for name in names]
        named += [vars(each).get(name) for each in named if ismodule(each) for name in names]
        found += {each for each in named if isfunction(each) and each in _helpers} - set(found)
    return found
