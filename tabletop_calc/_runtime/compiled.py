"""Compiled kernels: numba, with a cache that is never stale and never needed."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event
from numba.core.runtime import rtsys
from numba.extending import register_jitable

from tabletop_calc._runtime.progress import Progress
from tabletop_calc._runtime.sources import sources_digest

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code for later runs."""
    # numba looks only at the kernel's own file, but files its code under this name.
    function.__qualname__ += "_" + sources_digest(function.__module__)
    compiled = numba.njit(no_cfunc_wrapper=True, **_OPTIONS)(function)
    with suppress(RuntimeError, OSError):  # No folder can hold a cache, so every run compiles.
        compiled._cache = _ForgivingCache(function)
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """Compile a function into the kernels that call it. To Python it stays a plain function."""
    # `njit` would compile it again for each constant argument, and each time wrap it for Python.
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def borrowing(function: Function) -> Function:
    """A helper that makes no arrays, and so can skip numba's counting of references to them."""
    return cast(Function, register_jitable(forceinline=True, _nrt=False, **_OPTIONS)(function))


def subroutine(function: Function) -> Function:
    """As `borrowing`, but too large to be copied into each caller."""
    return cast(Function, register_jitable(_nrt=False, **_OPTIONS)(function))


class _ForgivingCache(caching.FunctionCache):  # type: ignore[misc]
    """A cache that cannot be read or written costs a compilation, and nothing else."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # numba would first import all that it could compile, scipy.linalg among it. Code that
            # is compiled already needs only the memory manager.
            rtsys.initialize(context)
            loaded = self._load_overload(signature, context)
            # Two first runs at once can each save their own signature under the same name.
            return loaded if loaded and loaded.signature.args == signature else None
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception:
            # The index is written first, and may now point to another signature's old code.
            with suppress(OSError):
                self.flush()


@contextmanager
def announcing_compiles(progress: Progress) -> Iterator[None]:
    """Tell `progress`, once, if a kernel that this thread calls is not in the cache."""
    waiting = {threading.get_ident()}

    def announce(_: object) -> None:
        if threading.get_ident() in waiting:
            waiting.clear()
            progress("compiling for this machine, which a first run does once", 0, 0)

    methods = {"on_start": staticmethod(announce), "on_end": staticmethod(lambda _: None)}
    with event.install_listener("numba:compile", type("Announcer", (event.Listener,), methods)()):
        yield
