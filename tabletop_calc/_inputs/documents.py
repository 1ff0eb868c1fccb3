"""Whatever stands for a file: a path, an open stream, or the content itself."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from tabletop_calc._inputs.errors import CalcError, InputError, LimitError
from tabletop_calc._inputs.names import listed
from tabletop_calc._inputs.text import decode, tidy

FilePath = str | os.PathLike[str]

MEGABYTE = 1 << 20
MAX_BYTES = 5 * MEGABYTE


class Document:
    """Text or bytes to give in the place of a file. `name` stands for it in rows and messages.

    >>> Document("4 Bolt\\n56 Mountain", name="my list")
    Document('my list')
    """

    def __init__(self, content: str | bytes, name: str = "the text") -> None:
        if not isinstance(content, str | bytes):
            raise InputError(f"give text or bytes, not {type(content).__name__}", "content")
        self.name = str(name)
        self._content: str | bytes | None = content

    def __repr__(self) -> str:
        return f"Document({self.name!r})"

    def content(self, limit: int = MAX_BYTES) -> str | bytes:
        """Read once, so that a pipe serves a whole run."""
        if self._content is None:
            try:
                self._content = self._read(limit + 1)
            except (OSError, ValueError) as error:
                raise InputError(f"cannot read {self.name}: {reason(error)}") from error
        if len(self._content) > limit:
            raise LimitError(f"{self.name} is larger than the limit of {limit // MEGABYTE} MB")
        return self._content

    def text(self, limit: int = MAX_BYTES, encoding: str | None = None) -> str:
        content = self.content(limit)
        if isinstance(content, str):
            return tidy(content)
        return decode(content, self.name, encoding)

    def _read(self, size: int) -> str | bytes:
        raise NotImplementedError


class StoredDocument(Document):
    def __init__(self, path: FilePath) -> None:
        self.name, self._content = os.fsdecode(path), None

    def _read(self, size: int) -> bytes:
        with Path(self.name).open("rb") as stream:
            return stream.read(size)


class StreamedDocument(Document):
    def __init__(self, stream: IO[Any], name: str) -> None:
        self.name, self._content, self.stream = name, None, stream

    def _read(self, size: int) -> str | bytes:
        content: str | bytes = self.stream.read(size)
        return content


File = FilePath | Document | bytes | IO[str] | IO[bytes]
Files = File | Iterable[File]


def as_document(file: File, setting: str | None) -> Document:
    """Nothing is read yet. A `str` is a path."""
    if isinstance(file, Document):
        return file
    if isinstance(file, str | os.PathLike):
        return StoredDocument(file)
    if isinstance(file, bytes):
        return Document(file, "the bytes")
    if hasattr(file, "read"):
        return StreamedDocument(file, str(getattr(file, "name", "the stream")))
    problem = f"give a path, a Document, bytes or an open file, not {type(file).__name__}"
    raise InputError(problem, setting)


def as_documents(files: Files | None, setting: str) -> list[Document | CalcError]:
    """A folder stands for its files that are not hidden, or for the reason that it gives none."""
    found: dict[object, Document | CalcError] = {}
    given: list[Any] = [files] if hasattr(files, "read") else listed(files)
    for file in given:
        try:
            documents = _in_folder(file) or [as_document(file, setting)]
        except InputError as error:
            found[error] = error
            continue
        for document in documents:
            stored = isinstance(document, StoredDocument)
            found.setdefault(document.name if stored else document, document)
    return list(found.values())


def _in_folder(file: object) -> list[Document]:
    try:
        if not isinstance(file, str | os.PathLike) or not Path(file).is_dir():
            return []
        inside = sorted(path for path in Path(file).iterdir() if not path.name.startswith("."))
        documents: list[Document] = [StoredDocument(path) for path in inside if not path.is_dir()]
    except OSError as error:
        raise InputError(f"cannot read {file}: {reason(error)}") from error
    if not documents:
        raise InputError(f"the folder {file} has no files in it")
    return documents


def standard_input() -> Document:
    if sys.stdin is None:
        raise InputError("stdin is closed; give a file")
    return StreamedDocument(getattr(sys.stdin, "buffer", sys.stdin), "stdin")


def as_path(path: FilePath, setting: str) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"give a path, not {type(path).__name__}", setting)
    return Path(path)


def reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
