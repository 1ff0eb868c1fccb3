"""What can be worked out as it is written, but was plainly meant another way."""

import ast
from collections.abc import Iterator

from tabletop_calc._games.custom.outline import Outline, names_in
from tabletop_calc._games.custom.places import Place
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.names import hint


class Slips:
    """A line is read for each call, pass and value of a let. One sensible reading excuses all."""

    def __init__(self) -> None:
        self._problems: dict[tuple[Place, str], str | None] = {}
        self.lets_read: set[str] = set()

    def judge(self, place: Place, kind: str, is_slip: object, problem: str) -> None:
        if is_slip:
            self._problems.setdefault((place, kind), problem)
        else:
            self._problems[place, kind] = None

    def refuse(self, outline: Outline, lets: list[str]) -> None:
        for name in (each for each in lets if each not in self.lets_read):
            if name not in outline.read_names:
                meant = hint(name, outline.set_names | outline.read_names - outline.called)
                raise InputError(f"nothing in the program reads '{name}'{meant}", "let")
            if name in outline.set_names | outline.parameters:
                first = f"give it a first value outside all blocks, as in {name} = 1, and read that"
                raise InputError(f"the program reads only its own '{name}'; {first}", "let")
        found = [(place, problem) for (place, _), problem in self._problems.items() if problem]
        for place, problem in (*found, *_unread_names(outline)):
            raise place.error(problem)


def outer_name(name: str) -> str:
    return (
        f"a function sets only its own names, so the outer '{name}' would stay as it is; "
        f"pass it in, return the new value, and write {name} = ... at the call"
    )


def _unread_names(outline: Outline) -> Iterator[tuple[Place, str]]:
    settings = [
        (script, statement, target)
        for script in outline.scripts
        for statement in script.statements
        for node in ast.walk(statement)
        if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name)
    ]
    outer = {s.text_of(t) for s, each, t in settings if not isinstance(each, ast.FunctionDef)}
    for script, statement, target in settings:
        name, is_own = script.text_of(target), isinstance(statement, ast.FunctionDef)
        if is_own and name in outer and name not in names_in([statement], script, ast.Load):
            yield script.place(target), outer_name(name)
        others = () if name in outline.read_names else outline.read_names - outline.called
        for meant in sorted(other for other in others if is_misspelling(name, other)):
            yield script.place(target), f"nothing reads '{name}'; did you mean '{meant}'?"


def is_misspelling(name: str, other: str) -> bool:
    """One slip of a finger. `die2` beside `die1` is none, nor `burn` beside `turn`."""
    a, b = sorted((name.casefold(), other.casefold()), key=len)
    if a == b or len(b) < 3 or len(b) - len(a) > 1:
        return a == b and name != other and len(a) > 1
    at = next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), len(a))
    if a[at:] == b[at : at + 2][::-1] + b[at + 2 :]:
        return not b[at].isdigit()
    is_a_mark = b[at].isdigit() or (len(a) == len(b) and (not at or b[:at].endswith("_")))
    return not is_a_mark and b[at + 1 :] == a[at + (len(a) == len(b)) :]
