"""Bytes into text, however they were saved."""

import unicodedata

from tabletop_calc._inputs.errors import InputError, Note
from tabletop_calc._inputs.mentions import mention

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_DOUBTFUL = {"cp1252": "Windows-1252", "utf_16_le": "UTF-16", "utf_16_be": "UTF-16"}


def read_encoding(name: str) -> str:
    try:
        b"a".decode(name, "replace")
    except (LookupError, TypeError, ValueError) as error:
        problem = f"unknown encoding '{name}'; give one such as utf-8, cp1251 or shift_jis"
        raise InputError(problem, "encoding") from error
    return name


def decode(
    data: bytes, source: str, encoding: str | None = None, notes: list[Note] | None = None
) -> str:
    """UTF-8, UTF-16 or Windows-1252, unless an `encoding` is given. Lines end in a line feed."""
    if encoding:
        try:
            return tidy(data.decode(encoding))
        except UnicodeError as error:
            raise InputError(f"{source} is not text in {encoding}", "encoding") from error
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if best is None or "\0" in str(best):
        raise InputError(f"{source} is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    if notes is not None and best.encoding in _DOUBTFUL and not best.bom:
        advice = f"if its names look wrong, give {mention('encoding')}"
        notes.append(Note(f"{source} is read as {_DOUBTFUL[best.encoding]}; {advice}"))
    return tidy(str(best))


def tidy(text: str) -> str:
    """Drop what no editor shows: byte order marks, no-break spaces, ways to spell an accent."""
    text = text.replace("\ufeff", "").replace("\u200b", "").removesuffix("\x1a")
    text = text.replace("\u00a0", " ")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
