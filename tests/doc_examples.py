"""The examples in the docs. Run as a module, it rewrites their output from the product.

In a `console` block, a line that starts with `$ ` is run, and the lines under it are what an
80-column screen must show. A line of `...` stands for any lines, and is kept when rewriting.
A command must exit with 2 where it shows an error, with 1 where it disagrees, and else with 0.
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support import CALC, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"(?ms)^```console\n(.*?)^```")
_EXAMPLE = re.compile(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)")


def examples_in(page):
    blocks = _BLOCK.findall(page.read_text(encoding="utf-8"))
    return [example for block in blocks for example in _EXAMPLE.findall(block)]


def furnish(folder):
    for name in ("examples", "export/standard"):
        shutil.copytree(ROOT / name, Path(folder, name))


def screen_of(command, folder):
    path = f"{Path(CALC).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", f"exec 2>&1; set -o pipefail; {command}"],
        cwd=folder,
        env={**os.environ, "PATH": path, "COLUMNS": "80"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    screen = re.sub(r"(?m)^note: compiling.*\n", "", done.stdout)
    expected = 2 if re.search(r"(?m)^error: ", screen) else int("\nDISAGREE: " in screen)
    assert done.returncode == expected, f"$ {command}\n{screen}\nexited with {done.returncode}"
    return screen


def shows(screen, expected):
    parts = map(re.escape, re.split(r"(?m)^\.\.\.\n", expected))
    return bool(re.fullmatch(r"(?:.*\n)*".join(parts), screen))


def rewrite(page):
    def refreshed(example):
        command, expected = example.groups()
        screen = screen_of(command, folder)
        if not re.search(r"(?m)^\.\.\.$", expected):
            return f"$ {command}\n{screen}"
        if not shows(screen, expected):
            print(f"{page.name}: shorten this by hand:\n$ {command}\n{screen}")
        return example[0]

    with tempfile.TemporaryDirectory() as folder:
        furnish(folder)
        text = page.read_text(encoding="utf-8")
        text = _BLOCK.sub(lambda block: f"```console\n{_EXAMPLE.sub(refreshed, block[1])}```", text)
    page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    for each in PAGES:
        rewrite(each)
