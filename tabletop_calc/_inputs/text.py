"""Bytes into text, however they were saved."""

import unicodedata

from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def read_encoding(name: str) -> str:
    try:
        b"a".decode(name, "replace")
    except (LookupError, TypeError, ValueError) as error:
        problem = f"unknown encoding '{name}'; give one such as utf-8, cp1251 or shift_jis"
        raise InputError(problem, "encoding") from error
    return name


def decode(data: bytes, source: str, encoding: str | None = None) -> str:
    """UTF-8, UTF-16 or Windows-1252, unless an `encoding` is given. Lines end in a line feed."""
    try:
        return tidy(data.decode(encoding or _encoding_of(data)))
    except (UnicodeError, LookupError) as error:
        known = encoding or "UTF-8, UTF-16 or Windows-1252"
        advice = f"save it as UTF-8, or give its {mention('encoding')}"
        raise InputError(f"{source} is not text in {known}; {advice}") from error


def _encoding_of(data: bytes) -> str:
    from chardet import detect

    found = detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)
    return str(found["encoding"])  # For binary data that is "None", which is no codec.


def tidy(text: str) -> str:
    """Drop what no editor shows: byte order marks, no-break spaces, ways to spell an accent."""
    text = text.replace("\ufeff", "").replace("\u200b", "").removesuffix("\x1a")
    text = text.replace("\u00a0", " ")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
