"""Files into text, however they were saved."""

import codecs
import os
import unicodedata
from pathlib import Path
from typing import BinaryIO

from inputs.errors import InputError, LimitError

FilePath = str | os.PathLike[str]

MEGABYTE = 1 << 20
MAX_BYTES = 5 * MEGABYTE


def read_text(path: FilePath) -> str:
    return decode(read_bytes(path), str(path))


def read_bytes(path: FilePath, limit: int = MAX_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as stream:
            return read_stream(stream, str(path), limit)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def read_stream(stream: BinaryIO, source: str, limit: int = MAX_BYTES) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise LimitError(f"{source} is larger than the limit of {limit // MEGABYTE} MB")
    return data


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
