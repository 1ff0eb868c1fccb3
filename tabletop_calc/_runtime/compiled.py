"""The decorators of compiled code.

numba takes half a second to import, and an entry that is in the cache runs without it. So a helper
only notes itself here, and numba hears of it once something has to be compiled.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from tabletop_calc._runtime import announcing
from tabletop_calc._runtime.progress import Progress

Function = TypeVar("Function", bound=Callable[..., Any])

_lock = threading.RLock()
_waiting: list[Callable[[], object]] = []
_is_loaded = False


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

    announcing.HELPERS.add(function)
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
    token = announcing.LISTENER.set(announcing.Listener(progress))
    try:
        yield
    finally:
        announcing.LISTENER.reset(token)
