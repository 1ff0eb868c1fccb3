"""The settings of a custom mechanic."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any, Self

from tabletop_calc._frame.keywords import with_defaults
from tabletop_calc._games.custom import MAX_LENGTH, MAX_NUMBER
from tabletop_calc._games.custom.blocks import Program
from tabletop_calc._games.custom.outline import Outline
from tabletop_calc._games.custom.program import Values, read_program
from tabletop_calc._games.custom.slips import Slips
from tabletop_calc._games.custom.syntax import PLAIN_DICE, ProgramText, sets_d
from tabletop_calc._games.custom.words import WITH_BRACKETS
from tabletop_calc._inputs.documents import as_document
from tabletop_calc._inputs.errors import CalcError, InputError, LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import listed, pairs_in
from tabletop_calc._inputs.numbers import wholes
from tabletop_calc._results.values import Row
from tabletop_calc.custom.keywords import Exact, Lets, Source

MAX_LETS = 1_000
_MOST_TEXT, _MOST_TERMS = 1_000_000, 200_000
_OUTSIDE_BRACKETS = re.compile(r"[,;](?![^(\[]*[)\]])")
_TOO_LONG = "this program is too long to be tried with so many values"


@dataclass(frozen=True)
class MechanicSettings:
    """`variants` pairs each set of values for `let` with the program that it makes."""

    variants: list[tuple[Values, Program]]
    reported: Row

    @property
    def has_opponent(self) -> bool:
        return any(program.has_opponent for _, program in self.variants)

    @property
    def has_secrets(self) -> bool:
        return any(program.has_secrets for _, program in self.variants)

    @classmethod
    def read(cls, program: str | None, source: Source) -> Self:
        file, let, given = source["file"], source["let"], with_defaults(Exact, source)["given"]
        if not isinstance(program, str | None) or (program is None and file is None):
            raise InputError(f"give a program, such as 'highest(4d6, 3)', or a {mention('file')}")
        document = None if file is None else as_document(file, "file")
        texts = [(document.text(), document.name)] if document else []
        texts += [] if program is None else [(program, "the program")]
        tests, lets = list(map(str, listed(given))), _read_lets(let)
        has_d = "d" in lets or sets_d(text[:MAX_LENGTH] for text, _ in texts)
        scripts = [ProgramText(text, name, has_d) for text, name in texts]
        givens = [ProgramText(test, mention("given"), has_d) for test in tests]
        grid = [dict(zip(lets, values, strict=True)) for values in product(*lets.values())]
        if len(grid) * sum(len(text) for text, _ in texts) > _MOST_TEXT:
            raise LimitError(_TOO_LONG, "let")
        outline, terms, slips = Outline(scripts, givens, WITH_BRACKETS), 0, Slips()
        variants = list[tuple[Values, Program]]()
        for values in grid:
            try:
                read, its_terms = read_program(outline, values, slips)
            except CalcError as error:
                raise with_values(error, values) from None
            if (terms := terms + its_terms) > _MOST_TERMS and not outline.is_straight:
                raise LimitError(_TOO_LONG, "let")
            variants.append((values, read))
        slips.refuse(outline, list(lets))
        reported = {
            "program": "\n".join(text for text, _ in texts),
            "file": document.name if document else None,
            "given": tests,
            "let": {name: list(values) for name, values in lets.items()},
        }
        return cls(variants, reported)


def with_values(error: CalcError, values: Values) -> CalcError:
    """An error says which values it was met with."""
    problem, *place = error.wording.split("\n")
    lets = ", ".join(f"{name}={value}" for name, value in values.items())
    return (
        type(error)("\n".join([f"{problem} (with {lets})", *place]), error.setting)
        if lets
        else error
    )


def _read_lets(let: Lets) -> dict[str, Sequence[int | str]]:
    lets = {}
    for name, values in pairs_in(let, "let", "n=1..6"):
        if not name.isidentifier() or PLAIN_DICE.fullmatch(name) or name in lets:
            raise InputError(f"'{name}' is no name, or is given twice; write it like n=1..6", "let")
        lets[name] = _tried(values)
    if prod(map(len, lets.values())) > MAX_LETS:
        raise LimitError(f"this is past the limit of {MAX_LETS:,} sets of values", "let")
    return lets


def _tried(values: Any) -> Sequence[int | str]:
    """Numbers, or else texts: dice and words."""
    try:
        return wholes(values, "let", -MAX_NUMBER, MAX_NUMBER)
    except InputError:
        texts = [each for part in listed(values) for each in _OUTSIDE_BRACKETS.split(str(part))]
        if not any(re.search(r"(?<![\w.])[^\W\d]|\d[dD]", text) for text in texts):
            raise
    return list(dict.fromkeys(filter(None, map(str.strip, texts))))
