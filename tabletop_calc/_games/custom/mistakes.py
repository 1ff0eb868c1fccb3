"""What was probably meant, where a text cannot be read."""

import keyword
import re
from itertools import pairwise

from tabletop_calc._inputs.names import hint

_KEYWORDS = ("and", "or", "not", "if", "elif", "else", "while", "for", "in", "def", "return")
_PIECE = re.compile(r"""\w+|"[^"]*"|'[^']*'|\S""")
_KEPT = re.compile(r"\[\s*(highest|lowest)\s+(\w+)\s+of\s+([^\]]+)\]")
_EXPLODED = re.compile(r"\[\s*explode\s+([^\]]+)\]")
_OUTPUT = re.compile(r'^\s*output\s+(?![=(])(.*?)(?:\s+named\s+".*)?$')
_SPAN = re.compile(r"(\d{1,9})\.\.(\d{1,9})")
_POOL = re.compile(r"(\w+?|\([^()]*\))[dD](\d+)")
_FACES = re.compile(r"(\d*)[dD]\{(.*?)\}")


def foreign_spelling(text: str) -> str | None:
    """Our spelling of a word or a line of AnyDice."""
    if span := _SPAN.fullmatch(text):
        low, high = map(int, span.groups())
        values = [low, low + 1, "...", high] if high - low > 12 else range(low, high + 1)
        die = f"; the die is d{high}" if low == 1 else ""
        return f"write the values out, as in deck({', '.join(map(str, values))}){die}"
    if (pool := _POOL.fullmatch(text)) and pool[1].isidentifier():
        return f"for {pool[1]} dice, write roll({pool[1]}, d{pool[2]})"
    ours = _KEPT.sub(r"\1(\3, \2)", _EXPLODED.sub(r"explode(\1)", _OUTPUT.sub(r"\1", text)))
    ours = _FACES.sub(lambda found: f"roll({found[1] or 1}, deck({found[2]}))", ours)
    return f"this is AnyDice's spelling; here it is {ours.strip()}" if ours != text else None


def syntax_mistake(error: SyntaxError, parsed: str, typed: str) -> tuple[int, str]:
    """Where in the line the wrong word starts, and what is wrong."""
    offset, message = max(0, (error.offset or 1) - 1), error.msg
    if "==" in message or message.startswith("cannot assign"):
        return offset, "only a name can stand before =; to compare, write =="
    if ours := foreign_spelling(typed.strip()):
        return len(parsed) - len(parsed.lstrip()), ours
    if re.search(r"\belse\s+if\b.*:", parsed):
        return parsed.index("else"), "write elif"
    lone = re.fullmatch(r" *(\w+) *:", parsed)
    if lone and not keyword.iskeyword(lone[1]) and (meant := hint(lone[1], ["else"])):
        return lone.start(1), f"'{lone[1]}' cannot stand here{meant}"
    for before, word in pairwise(_PIECE.finditer(parsed)):
        if _ends_a_value(before[0]) and _is_a_value(word[0]):
            for each in (word, before):
                if each[0].isalpha() and len(each[0]) > 1 and (meant := hint(each[0], _KEYWORDS)):
                    return each.start(), f"'{each[0]}' cannot stand here{meant}"
            return word.start(), "this cannot be read; is a comma or an operator missing before it?"
    if message.startswith("invalid syntax"):
        return offset, "this cannot be read" + ("; is a comma missing?" * ("comma" in message))
    return offset, re.split(r"[;(] ?(?:use|detected)", message)[0].strip()


def _is_a_value(piece: str) -> bool:
    is_word = piece[0].isalnum() or piece[0] in "_\"'"
    return is_word and (piece in ("True", "False") or not keyword.iskeyword(piece))


def _ends_a_value(piece: str) -> bool:
    return _is_a_value(piece) or piece in ")]"
