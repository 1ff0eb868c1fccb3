"""Bytes into text, however they were saved."""

import codecs
import unicodedata

from tabletop_calc._inputs.errors import InputError


def decode(data: bytes, source: str) -> str:
    """UTF-8 or UTF-16, with or without a BOM, or else Windows-1252; lines end in a line feed."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return tidy(text)
    raise InputError(f"{source} is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")


def tidy(text: str) -> str:
    """Drop what no editor shows: byte order marks, no-break spaces, ways to spell an accent."""
    text = text.replace("\ufeff", "").replace("\u200b", "").removesuffix("\x1a")
    text = text.replace("\u00a0", " ")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if b"\0" in data:
        return ("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be",)
    return ("utf-8", "cp1252")
