"""A whole program: its names, its outputs, and what is given."""

import ast
from collections.abc import Mapping, Sequence
from itertools import count

from tabletop_calc._games.custom.expressions import COURTS, Reader
from tabletop_calc._games.custom.nodes import Constant, Mechanic, Quantity
from tabletop_calc._games.custom.syntax import DICE, ProgramText
from tabletop_calc._games.custom.words import WORDS
from tabletop_calc._inputs.errors import InputError, Note
from tabletop_calc._inputs.mentions import mention


def read_program(
    scripts: Sequence[ProgramText], givens: Sequence[ProgramText], lets: Mapping[str, int]
) -> tuple[Mechanic, list[Note]]:
    """A name among the `lets` keeps that value, whatever the program gives it."""
    reader, outputs = Reader(scripts[0], WORDS), dict[str, Quantity]()
    reader.names |= {name: Constant(value) for name, value in lets.items()}
    for reader.script in scripts:
        for statement in reader.script.statements():
            if isinstance(statement, ast.Expr):
                text = reader.script.text_of(statement)
                names = (text if n == 1 else f"{text} ({n})" for n in count(1))
                outputs[next(n for n in names if n not in outputs)] = reader.number(statement.value)
            else:
                _bind(reader, statement, lets)
    if not outputs:
        raise InputError("the program has no output; end it with an expression, such as 3d6")
    given: Quantity = Constant(1)
    for reader.script in givens:
        given = _with_condition(reader, given)
    unused = [name for name in lets if name not in reader.used]
    doubts = [Note(f"{mention('let')}: nothing uses '{name}'", "warning") for name in unused]
    return Mechanic(outputs, given), [*reader.notes, *doubts]


def _bind(reader: Reader, statement: ast.stmt, lets: Mapping[str, int]) -> None:
    place = reader.script.place(statement)
    match statement:
        case ast.Assign([ast.Name() as target], value):
            name = reader.script.text_of(target)
        case _:
            raise place.error("a statement is 'name = ...', or an expression to show")
    if DICE.fullmatch(name):
        raise place.error(f"'{name}' is a roll of dice, and cannot be a name")
    if name in COURTS:
        doubt = f"from here on, '{name}' is no longer the value {COURTS[name]}"
        reader.notes.append(Note(place.says(doubt).split("\n")[0]))
    if name not in lets:
        reader.names[name] = reader.thing(value)


def _with_condition(reader: Reader, so_far: Quantity) -> Quantity:
    match reader.script.statements():
        case [ast.Expr(node)]:
            test, place = reader.number(node), reader.place(node)
        case _:
            raise InputError("give one test, such as 'r >= 8'; to compare, write ==", "given")
    if not test.is_test:
        raise place.error("this is a number, and no test; compare it, as in r >= 8")
    return reader.make.operation("and", [so_far, test], place)
