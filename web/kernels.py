"""Compiles kernels to WebAssembly, into an archive that the site loads with numpy."""

import os
import subprocess
import sys
import tempfile
from importlib import import_module
from importlib.metadata import version
from inspect import getsource
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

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
    "tabletop_calc._exact.custom.large.kernels:number_states",
    "tabletop_calc._exact.custom.large.kernels:find_parts",
    "tabletop_calc._exact.custom.large.kernels:settle",
    "tabletop_calc._exact.custom.large.kernels:pass_on",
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


def pack(kernel: str, archive: ZipFile) -> None:
    module, name = kernel.split(":")
    entry = getattr(import_module(module), name)
    key = f"{kernel} {sources_digest(module)} {version('llvmlite')} {getsource(side_module)}"
    if (code := store.recall("site-kernels", key)) is None:
        store.keep("site-kernels", key, code := side_module(entry))
    archive.writestr(ZipInfo(f"{entry.name}/__init__.py"), "")
    archive.writestr(ZipInfo(f"{entry.name}/kernel.so"), code, ZIP_DEFLATED)


if __name__ == "__main__":
    # numba's own optimising would lay memory out for this machine's pointers, which are wider.
    os.environ |= {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    FOLDER.mkdir(parents=True, exist_ok=True)
    with ZipFile(FOLDER / "all.zip", "w") as kernels:
        for each in KERNELS:
            pack(each, kernels)
