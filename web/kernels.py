"""Compiles kernels to WebAssembly, each in an archive that the site loads at its first call."""

import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from tabletop_calc._runtime import machine_code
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

_FEATURES = "+simd128,+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext"
_LINKER = [sys.executable, "-m", "ziglang", "wasm-ld", "-shared", "--experimental-pic"]


def side_module(entry: Any) -> bytes:
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-emscripten")
    machine = target.create_target_machine("", _FEATURES, 3, reloc="pic", codemodel="default")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernel.o").write_bytes(machine_code.object_code(entry.function, machine))
        symbols = ["--unresolved-symbols=import-dynamic", f"--export={machine_code.NAME}"]
        subprocess.run([*_LINKER, *symbols, "kernel.o", "-o", "kernel.so"], cwd=folder, check=True)
        return Path(folder, "kernel.so").read_bytes()


def archive_of(kernel: str) -> Path:
    """It is named after its sources, so neither this build nor a browser keeps a stale one."""
    module, name = kernel.split(":")
    entry = getattr(import_module(module), name)
    path = FOLDER / f"{entry.name}-{sources_digest(module)}.zip"
    if not path.exists() or path.stat().st_mtime < Path(__file__).stat().st_mtime:
        code = side_module(entry)
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            archive.writestr(f"{entry.name}/__init__.py", "")
            archive.writestr(f"{entry.name}/kernel.so", code)
    return path


if __name__ == "__main__":
    # numba's own optimising would lay memory out for this machine's pointers, which are wider.
    os.environ |= {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    FOLDER.mkdir(parents=True, exist_ok=True)
    current = set(map(archive_of, KERNELS))
    for stale in set(FOLDER.iterdir()) - current:
        stale.unlink()
