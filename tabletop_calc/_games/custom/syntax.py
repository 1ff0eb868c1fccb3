"""A program's text, parsed as Python would parse it. Nothing here ever runs it."""

import ast
import re
from typing import NamedTuple

from tabletop_calc._games.custom import MAX_DEPTH, MAX_LENGTH
from tabletop_calc._inputs.errors import CalcError, InputError, LimitError, located
from tabletop_calc._inputs.text import tidy

DICE = re.compile(r"([0-9]*)[dD]([0-9]+)")

_AS_TYPED = str.maketrans("“”„‘’−–×\t\f", '"""\'\'--*  ')
_TOKEN = re.compile(
    r"""#.*|"[^"\\]*"|'[^'\\]*'|(?P<number>(?<![\w.])\d[\w.]*)|(?P<odd>\\(?!$)|\0)"""
)
_COMPARING = "; to compare, write =="


class Place(NamedTuple):
    source: str
    line: int
    text: str
    column: int

    def says(self, problem: str) -> str:
        return located(problem, self.source, self.line, self.text, self.column)

    def error(self, problem: str) -> CalcError:
        return InputError(self.says(problem))

    def limit(self, problem: str) -> CalcError:
        return LimitError(self.says(problem))


class ProgramText:
    """Python does not read `3d6`, so that is parsed as a name of the same length."""

    def __init__(self, text: str, name: str) -> None:
        if len(text) > MAX_LENGTH:
            raise LimitError(f"{name} is past the limit of {MAX_LENGTH:,} characters")
        self._name = name
        self._lines = tidy(text).encode(errors="replace").decode().split("\n")
        plain = [line.translate(_AS_TYPED) for line in self._lines]
        self._indents = [len(line) - len(line.lstrip()) for line in plain]
        self._parsed = [self._for_python(line.strip(), n) for n, line in enumerate(plain, start=1)]

    def statements(self) -> list[ast.stmt]:
        try:
            body = ast.parse("\n".join(self._parsed)).body
        except SyntaxError as error:
            line = min(error.lineno or 1, len(self._lines))
            problem = _in_our_words(error.msg)
            raise self._at(line, max(0, (error.offset or 1) - 1)).error(problem) from None
        except (RecursionError, MemoryError):
            raise too_deep(self._at(1, 0)) from None
        return body

    def place(self, node: ast.expr | ast.stmt | ast.keyword) -> Place:
        return self._at(node.lineno, self._characters(node.lineno, node.col_offset))

    def text_of(self, node: ast.expr | ast.stmt) -> str:
        """As it was typed, on one line and without comments."""
        last, pieces = node.end_lineno or node.lineno, []
        for number in range(node.lineno, last + 1):
            start = self._characters(number, node.col_offset) if number == node.lineno else 0
            end = self._characters(number, node.end_col_offset or 0) if number == last else None
            end = len(self._parsed[number - 1].removesuffix("\\")) if end is None else end
            pieces.append(self._lines[number - 1][self._indents[number - 1] :][start:end].strip())
        return " ".join(filter(None, pieces))

    def _characters(self, line: int, utf8_bytes: int) -> int:
        return len(self._parsed[line - 1].encode()[:utf8_bytes].decode())

    def _at(self, line: int, offset: int) -> Place:
        return Place(self._name, line, self._lines[line - 1], self._indents[line - 1] + offset + 1)

    def _for_python(self, line: str, number: int) -> str:
        def mended(token: re.Match[str]) -> str:
            word, place = token[0], self._at(number, token.start())
            if token["odd"]:
                raise place.error(f"{word!r} has no meaning here")
            if not token["number"] or re.fullmatch("[0-9_]+", word):
                return "" if word.startswith("#") else word
            if DICE.fullmatch(word):
                return "d" * len(word)
            raise place.error(f"'{word}' is neither a whole number nor dice, such as 3d6")

        return _TOKEN.sub(mended, line).rstrip()


def too_deep(place: Place) -> CalcError:
    return place.limit(f"this is past the limit of {MAX_DEPTH} steps, each built on the last")


def _in_our_words(message: str) -> str:
    if "==" in message or message.startswith("cannot assign"):
        return f"only a name can stand before ={_COMPARING}"
    if message.startswith("invalid syntax"):
        return "this cannot be read" + ("; is a comma missing?" if "comma" in message else "")
    return re.split(r"[;(] ?(?:use|detected)", message)[0].strip()
