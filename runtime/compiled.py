"""Compiled kernels: numba, with a cache that is never stale and never needed."""

import functools
import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from runtime.progress import Progress

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code for later runs."""
    # numba looks only at the kernel's own file, but files its code under this name.
    function.__qualname__ += "_" + _sources_digest(Path(function.__code__.co_filename).parent)
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # No folder can hold a cache, so every run compiles.
        return cast(Function, numba.njit(**_OPTIONS)(function))


def helper(function: Function) -> Function:
    """Compile a function into the kernels that call it."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


def borrowing(function: Function) -> Function:
    """A helper that makes no arrays, and so can skip numba's counting of references to them."""
    return cast(Function, numba.njit(forceinline=True, _nrt=False, **_OPTIONS)(function))


@functools.cache
def _sources_digest(folder: Path) -> str:
    """A digest of all that a kernel in this folder may call: its top package, and this one."""
    runtime = Path(__file__).parent
    package = next((p for p in (folder, *folder.parents) if p.parent == runtime.parent), folder)
    sources = sorted([*package.rglob("*.py"), *runtime.glob("*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:10]


@contextmanager
def announcing_compiles(progress: Progress) -> Iterator[None]:
    """Tell `progress`, once, if a kernel is not in the cache."""
    announced = False

    def announce(_: object) -> None:
        nonlocal announced
        if not announced:
            announced = True
            progress("compiling for this machine, which a first run does once", 0, 0)

    methods = {"on_start": staticmethod(announce), "on_end": staticmethod(lambda _: None)}
    with event.install_listener("numba:compile", type("Announcer", (event.Listener,), methods)()):
        yield
