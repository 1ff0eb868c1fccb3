"""Fills web/public with Pyodide, and with the wheels that the site loads on demand."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

WEB = Path(__file__).parent
PUBLIC = WEB / "public"
_PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)


def copy_pyodide() -> dict[str, str]:
    """Returns what it says about its Python."""
    (PUBLIC / "pyodide").mkdir(parents=True, exist_ok=True)
    for name in _PYODIDE:
        shutil.copy(WEB / "node_modules/pyodide" / name, PUBLIC / "pyodide")
    about: dict[str, str] = json.loads((PUBLIC / "pyodide/pyodide-lock.json").read_bytes())["info"]
    return about


def fetch_wheels(about: dict[str, str]) -> None:
    folder, wanted = PUBLIC / "wheels", (WEB / "wheels.txt").read_text() + json.dumps(about)
    stamp = WEB / "node_modules/.wheels"
    if folder.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    shutil.rmtree(folder, ignore_errors=True)
    target = [
        f"--platform=pyemscripten_{about['abi_version']}_wasm32",
        f"--python-version={about['python']}",
    ]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    subprocess.run([*pip, *target, "--dest", folder, "-r", WEB / "wheels.txt"], check=True)
    stamp.write_text(wanted)


if __name__ == "__main__":
    fetch_wheels(copy_pyodide())
