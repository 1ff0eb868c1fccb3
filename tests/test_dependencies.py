"""Users install what the source imports, and nothing else."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.support import ROOT


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_the_dependencies_are_what_the_source_imports():
    files = (
        path
        for top in ("tabletop_calc", "exact", "montecarlo")
        for path in (ROOT / top).rglob("*.py")
    )
    tops = {name.partition(".")[0] for path in files for name in imported_by(path)}
    providers = packages_distributions()
    used = {providers[top][0].lower() for top in tops - {"tabletop_calc", *sys.stdlib_module_names}}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert {re.match(r"[\w-]+", line)[0].lower() for line in project["dependencies"]} == used
