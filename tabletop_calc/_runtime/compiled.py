"""Compiled kernels: numba, with a cache that is never stale and never needed."""

import functools
import hashlib
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event
from numba.extending import register_jitable

from tabletop_calc._runtime.progress import Progress

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy"}
_IMPORT = re.compile(rb"(?m)^from ([\w.]+) import (\([^)]*|.*)")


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
            return super().load_overload(signature, context)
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


@functools.cache
def sources_digest(module: str) -> str:
    """A digest of a module, and of all that it imports from its own package, however indirectly."""
    package, sources, pending = module.partition(".")[0], dict[str, bytes](), [module]
    while pending:
        name = pending.pop()
        file = getattr(sys.modules.get(name), "__file__", None)
        if name in sources or not file or name.partition(".")[0] != package:
            continue
        sources[name] = Path(file).read_bytes()
        for parent, imported in _IMPORT.findall(sources[name]):
            children = (b".".join([parent, child]) for child in re.findall(rb"\w+", imported))
            pending += map(bytes.decode, [parent, *children])
    return hashlib.sha256(b"".join(sources[name] for name in sorted(sources))).hexdigest()[:10]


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
