"""What users stored keeps its meaning. Additions pass; removals and changes fail."""

import json
from pathlib import Path

import pytest

from tests.release.snapshot import ASKED

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text(encoding="utf-8"))


def breaks(old, new, path=""):
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            if name in new:
                yield from breaks(value, new[name], f"{path}/{name}")
            else:
                yield f"{path}/{name} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from breaks(*pair, f"{path}/{number}")
    elif (old, type(old)) != (new, type(new)):
        yield f"{path} was {old!r}, and is {new!r}"


@pytest.mark.parametrize("line", ASKED)
def test_nothing_stored_is_lost_or_read_otherwise(line):
    assert list(breaks(RELEASED[line], ASKED[line](line))) == []


def test_additions_pass_and_all_else_fails():
    old = {"rows": [{"cards": 1}]}
    assert not list(breaks(old, {"rows": [{"cards": 1, "turn": 2}], "lines": []}))
    for rows in ([{}], [{"cards": 2}], [{"cards": 1.0}], [{"cards": 1}] * 2):
        assert list(breaks(old, {"rows": rows}))
