"""Prints what `calc` makes of the cases. `released.json` is that for the last release."""

import hashlib
import io
import json
import os
import shutil
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from tabletop_calc import _cli as cli
from tests.release.cases import EXPORTS, READINGS, SHAPES

FILES = Path(__file__).with_name("files")


def printed_by(line):
    """It runs in the current folder, on copies of the stored files."""
    shutil.copytree(FILES, ".", dirs_exist_ok=True)
    with redirect_stdout(io.StringIO()) as output:
        assert cli.run([*line.split(), "--format", "json", "--quiet"]) == 0, line
    return output.getvalue()


def rows(line):
    """Floats are cut to nine figures, since the last ones depend on the machine."""
    return json.loads(printed_by(line), parse_float=lambda x: float(f"{float(x):.9g}"))["rows"]


def shape(line):
    top = json.loads(printed_by(line))
    return dict(_types(top, "")) | {name: top[name] for name in ("schema", "game", "method")}


def _types(value, path):
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _types(each, f"{path}.{name}".lstrip("."))
    elif isinstance(value, list):
        for each in value:
            yield from _types(each, f"{path}[]")
    elif value is not None:
        yield path, type(value).__name__


def exports(line):
    """The bytes of a simulated table are left out, but for its header."""
    with tempfile.TemporaryDirectory(dir=".") as folder:
        printed_by(f"{line} --output {Path(folder).name}")
        return {
            path.name: hashlib.sha256(path.read_bytes()).hexdigest()
            if "_exact" in path.name
            else path.read_bytes().decode().split("\n")[0] * (path.suffix == ".csv")
            for path in sorted(Path(folder).iterdir())
        }


ASKED = {
    line: ask
    for ask, lines in [(rows, READINGS), (shape, SHAPES), (exports, EXPORTS)]
    for line in lines
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        # An entry on each line, so that a new release's additions read well in a diff.
        entries = (f" {json.dumps(line)}: {json.dumps(ask(line))}" for line, ask in ASKED.items())
        print("{\n" + ",\n".join(entries) + "\n}")
