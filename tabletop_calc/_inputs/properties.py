"""Settings in a Java `.properties` file."""

from collections.abc import Collection
from typing import NamedTuple

import javaproperties

from tabletop_calc._inputs.documents import Document
from tabletop_calc._inputs.errors import InputError, Note
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import keyword, misspelling_of


class Property(NamedTuple):
    value: str
    place: str


def read_properties(
    file: Document, keys: Collection[str], options: Collection[str] = ()
) -> tuple[dict[str, Property], list[Note]]:
    """The known keys' values, and a warning for each line that has no effect.

    A key that was plainly meant to have one is refused: a misspelt one, or one of the `options`.
    """
    spellings = {keyword(key): key for key in keys}
    found: dict[str, Property] = {}
    warnings = []
    line = 1
    try:
        for element in javaproperties.parse(file.text()):
            place = f"{file.name}, line {line}"
            line += element.source.count("\n")
            if not isinstance(element, javaproperties.KeyValue):
                continue
            key = spellings.get(keyword(element.key))
            if key is None:
                problem = f"{place}: unknown key '{element.key}'"
                if advice := _advice(element.key, keys, options):
                    raise InputError(f"{problem}; {advice}")
                warnings.append(problem)
                continue
            if key in found:
                warnings.append(f"{place}: {key} is set again; the last value counts")
            found[key] = Property(_unquoted(element.value.strip()), f"{place}: {key}")
    except javaproperties.InvalidUEscapeError as error:
        raise InputError(f"{file.name}, line {line}: {error}") from error
    return found, [Note(text, "warning") for text in warnings]


def _advice(unknown: str, keys: Collection[str], options: Collection[str]) -> str | None:
    typed = keyword(unknown)
    overlapping = (key for key in keys if keyword(key) in typed or typed in keyword(key))
    meant = misspelling_of(unknown, keys, 0.65) or (len(typed) > 4 and next(overlapping, None))
    if meant:
        return f"did you mean '{meant}'?"
    option = misspelling_of(unknown, options)
    return option and f"no file sets that, so give {mention(option)}"


def _unquoted(value: str) -> str:
    quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
    return value[1:-1] if quoted else value
