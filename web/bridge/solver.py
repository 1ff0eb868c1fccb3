"""HiGHS has no wheel for the browser, so the library is given its JavaScript build."""

import json
from importlib import import_module
from typing import Any

from tabletop_calc._exact.custom.secrets import highs


def take_the_place_of_highspy() -> None:
    highs.run = _run


def _run(program: highs.LinearProgram, options: dict[str, Any]) -> highs.Optimum:
    request = json.dumps({**program._asdict(), "options": options})
    found = highs.Optimum(**json.loads(import_module("highs").run(request)))
    # JavaScript writes a whole float as an integer.
    return found._replace(values=[*map(float, found.values)], prices=[*map(float, found.prices)])
