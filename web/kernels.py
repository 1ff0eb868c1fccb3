"""Compiles kernels to WebAssembly, each in an archive that the site loads at its first call."""

import os
import shutil
import subprocess
import sys
import tempfile
from hashlib import sha256
from importlib import import_module
from importlib.metadata import version
from inspect import getsource
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from tabletop_calc._runtime import machine_code, store
from tabletop_calc._runtime.sources import sources_digest

KERNELS = (
    "tabletop_calc._montecarlo.soleil_noir:count_in_bytes",
    "tabletop_calc._montecarlo.soleil_noir:count_in_words",
    "tabletop_calc._montecarlo.soleil_noir.opposed:count_outcomes",
    "tabletop_calc._montecarlo.deck.play.learned:play_learned",
    "tabletop_calc._montecarlo.deck.play.fitting:fit_games",
    "tabletop_calc._montecarlo.deck.play.book:play_by_book",
    "tabletop_calc._montecarlo.deck.play.book:copy_entries",
)
FOLDER = Path(__file__).parent / "public/kernels"

_LINKER = [sys.executable, "-m", "ziglang", "wasm-ld", "-shared", "--experimental-pic"]


def side_module(entry: Any) -> bytes:
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-emscripten")
    features = "+simd128,+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext"
    machine = target.create_target_machine("", features, 3, reloc="pic", codemodel="default")
    code = machine_code.object_code(entry.function, machine, entry._is_large)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernel.o").write_bytes(code)
        symbols = ["--unresolved-symbols=import-dynamic", f"--export={machine_code.NAME}"]
        subprocess.run([*_LINKER, *symbols, "kernel.o", "-o", "kernel.so"], cwd=folder, check=True)
        return Path(folder, "kernel.so").read_bytes()


def pack(kernel: str) -> None:
    """The archive is named after its code, so a browser keeps no stale one."""
    module, name = kernel.split(":")
    entry = getattr(import_module(module), name)
    key = f"{kernel} {sources_digest(module)} {version('llvmlite')} {getsource(side_module)}"
    if (code := store.recall("site-kernels", key)) is None:
        store.keep("site-kernels", key, code := side_module(entry))
    path = FOLDER / f"{entry.name}-{sha256(code).hexdigest()[:10]}.zip"
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{entry.name}/__init__.py", "")
        archive.writestr(f"{entry.name}/kernel.so", code)


if __name__ == "__main__":
    # numba's own optimising would lay memory out for this machine's pointers, which are wider.
    os.environ |= {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    for each in KERNELS:
        pack(each)
