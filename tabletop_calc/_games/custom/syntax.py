"""A program's text, parsed as Python would parse it. Nothing here ever runs it."""

import ast
import re
from collections.abc import Iterable

from tabletop_calc._games.custom import MAX_LENGTH
from tabletop_calc._games.custom.mistakes import foreign_spelling, syntax_mistake
from tabletop_calc._games.custom.places import TOO_DEEP, Place
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.text import tidy

PLAIN_DICE = re.compile(r"([0-9]*)[dD]([0-9]+)")
DICE = re.compile(
    r"(?P<count>[0-9]*)[dD](?P<faces>[0-9]+|[fF%])(?P<explodes>!{0,2})"
    r"(?:(?P<keep>kh|kl|dh|dl|k)(?P<many>[0-9]*))?"
)
"""As Roll20 and Foundry write them."""

_AS_TYPED = str.maketrans("“”„‘’−–×\t\f", '"""\'\'--*  ')
_COMMENT_OR_TEXT = r"""#.*|"[^"\\]*"|'[^'\\]*'"""
_TOKEN = re.compile(
    rf"""{_COMMENT_OR_TEXT}|(?P<odd>\\(?!$)|\0)|(?P<open>[(\[{{])|(?P<close>[)\]}}])|(?<![\w.])(?:"""
    r"(?P<dice>[0-9]*[dD](?:[0-9]+|[fF%])(?:!!?(?!=(?!=)))?(?:(?:kh|kl|dh|dl|k)[0-9]*)?(?![\w.]))"
    r"|(?P<number>\d[\w.]*))"
)
_SETS_D = re.compile(r"(?<![\w.])d\s*=(?!=)|\bfor\s+d\b|\bdef\s[^:]*(?<![\w.])d\b")


def sets_d(texts: Iterable[str]) -> bool:
    """If so, `d%` is that name and a remainder, and no die."""
    return any(_SETS_D.search(re.sub(_COMMENT_OR_TEXT, "", text)) for text in texts)


class ProgramText:
    """Python does not read `3d6`, so that is parsed as a name of the same length.

    Lines are indented afresh, by one space for each block that they are in.
    """

    def __init__(self, text: str, name: str, has_d: bool = False) -> None:
        if len(text) > MAX_LENGTH:
            raise LimitError(f"{name} is past the limit of {MAX_LENGTH:,} characters")
        self.name, self._has_d, self._brackets = name, has_d, 0
        self._lines = tidy(text).encode(errors="replace").decode().split("\n")
        self._shifts, self._parsed = list[int](), list[str]()
        self._indent_afresh()
        self.statements = self._statements()

    def place(self, node: ast.expr | ast.stmt | ast.keyword | ast.arg) -> Place:
        return self._at(node.lineno, self._characters(node.lineno, node.col_offset))

    def text_of(self, node: ast.expr | ast.stmt | ast.arg) -> str:
        """As it was typed, on one line and without comments."""
        last, pieces = node.end_lineno or node.lineno, []
        for number in range(node.lineno, last + 1):
            start = self._characters(number, node.col_offset) if number == node.lineno else 0
            end = self._characters(number, node.end_col_offset or 0) if number == last else None
            end = len(self._parsed[number - 1].removesuffix("\\")) if end is None else end
            shift = self._shifts[number - 1]
            pieces.append(self._lines[number - 1][start + shift : end + shift].strip())
        return " ".join(filter(None, pieces))

    def _indent_afresh(self) -> None:
        """Outside all blocks, any indentation will do."""
        blocks: list[tuple[str, str]] = []  # The indentation of each one's head, and of its body.
        head, goes_on = None, False
        for number, typed in enumerate(self._lines, start=1):
            line = typed.translate(_AS_TYPED)
            indent = typed[: len(line) - len(line.lstrip())]
            self._shifts.append(len(indent))
            code = self._for_python(line.strip(), number)
            if code and not goes_on:
                if head is not None and indent.startswith(head) and indent != head:
                    blocks.append((head, indent))
                while blocks and indent != blocks[-1][1]:
                    if not blocks.pop()[0].startswith(indent):
                        raise self._at(number, 0).error("this line is not in line with its block")
                code, start = " " * len(blocks) + code, indent
                self._shifts[-1] -= len(blocks)
            if code:
                goes_on = self._brackets > 0 or code.endswith("\\")
                head = start if code.endswith(":") and not goes_on else None
            self._parsed.append(code)

    def _for_python(self, line: str, number: int) -> str:
        def mended(token: re.Match[str]) -> str:
            word, place = token[0], self._at(number, token.start())
            self._brackets += bool(token["open"]) - bool(token["close"])
            if token["odd"]:
                raise place.error(f"{word!r} has no meaning here")
            if token["dice"] and not (word.isidentifier() or (self._has_d and word[:2] == "d%")):
                return "d" * len(word)
            if token["number"] and not re.fullmatch("[0-9_]+", word):
                usual = f"'{word}' is neither a whole number nor dice, such as 3d6"
                raise place.error(foreign_spelling(word) or usual)
            return "" if word.startswith("#") else word

        return _TOKEN.sub(mended, line).rstrip()

    def _statements(self) -> list[ast.stmt]:
        try:
            return ast.parse("\n".join(self._parsed)).body
        except SyntaxError as error:
            line = min(error.lineno or 1, len(self._lines))
            typed = self._lines[line - 1]
            offset, problem = syntax_mistake(error, self._parsed[line - 1], typed)
            raise self._at(line, offset).error(problem) from None
        except (RecursionError, MemoryError):
            raise self._at(1, 0).limit(TOO_DEEP) from None

    def _characters(self, line: int, utf8_bytes: int) -> int:
        parsed = self._parsed[line - 1]
        return utf8_bytes if parsed.isascii() else len(parsed.encode()[:utf8_bytes].decode())

    def _at(self, line: int, offset: int) -> Place:
        return Place(self.name, line, self._lines[line - 1], self._shifts[line - 1] + offset + 1)
