"""A file of card data, whatever its kind."""

import codecs
import io
import json
import sys
from pathlib import Path
from typing import IO

from tabletop_calc._games.deck.cards.edopro import read_database
from tabletop_calc._games.deck.cards.facts import CardData, CardFacts
from tabletop_calc._games.deck.cards.json_file import read_json
from tabletop_calc._games.deck.cards.sheet import read_sheet
from tabletop_calc._inputs.documents import MAX_BYTES, MEGABYTE, Document, StoredDocument, reason
from tabletop_calc._inputs.errors import InputError, Note
from tabletop_calc._inputs.lookup import is_database
from tabletop_calc._inputs.packed import is_gzip, unpacked
from tabletop_calc._runtime import store
from tabletop_calc._runtime.sources import sources_digest

_MAX_UNSTREAMED = 200 * MEGABYTE
_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"\xfd7zXZ", b"BZh")
_USUAL_PACKING = 8


def read_card_data(
    file: Document, encoding: str | None, notes: list[Note], streamed: bool = True
) -> CardData:
    """The streaming parser has no fast build for browsers, so there JSON is not `streamed`."""
    try:
        if isinstance(file, StoredDocument) and _is_large(Path(file.name)):
            data = _read_large(file.name, encoding, notes)
        else:
            content = file.content(_MAX_UNSTREAMED if streamed else sys.maxsize)
            if isinstance(content, bytes) and (is_gzip(content) or len(content) > MAX_BYTES):
                data = _read_stream(io.BytesIO(content), file.name, encoding, notes, streamed)
            else:
                data = _read_whole(file, encoding, notes)
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"cannot read {file.name}: {reason(error)}") from error
    if not data.cards:
        raise InputError(f"{file.name} holds no cards")
    return data


def _is_large(path: Path) -> bool:
    return path.stat().st_size * (_USUAL_PACKING if path.suffix == ".gz" else 1) > MAX_BYTES


def _read_whole(file: Document, encoding: str | None, notes: list[Note]) -> CardData:
    content = file.content(_MAX_UNSTREAMED)
    if isinstance(content, bytes) and is_database(content):
        return read_database(content, file.name)
    if isinstance(content, bytes) and content.startswith(_ARCHIVES):
        raise InputError(f"{file.name} is packed; unpack it, or save a workbook as CSV")
    text = file.text(_MAX_UNSTREAMED, encoding)
    if text.lstrip().startswith(("[", "{")):
        return read_json(io.BytesIO(text.encode(errors="replace")), file.name, notes, False)
    return read_sheet(text, file.name)


def _read_stream(
    stream: IO[bytes], source: str, encoding: str | None, notes: list[Note], streamed: bool
) -> CardData:
    stream = unpacked(stream, source)
    head = stream.read(1 << 10)
    start = head.removeprefix(codecs.BOM_UTF8)
    if start.lstrip().startswith((b"[", b"{")) and b"\0" not in head:
        stream.seek(len(head) - len(start))
        return read_json(stream, source, notes, streamed)
    return _read_whole(Document(head + stream.read(_MAX_UNSTREAMED), source), encoding, notes)


def _read_large(source: str, encoding: str | None, notes: list[Note]) -> CardData:
    """What was read is kept for later runs, until the file or this code changes."""
    path = Path(source)
    key, status = str(path.resolve()), path.stat()
    version = [status.st_size, status.st_mtime_ns, encoding, sources_digest(__name__)]
    kept_version, *kept = json.loads(store.recall("cards", key) or "[null]")
    if kept_version == version:
        cards, faces, passcodes, *others = kept
        facts = {name: CardFacts.from_json(card) for name, card in cards.items()}
        return CardData([source], facts, faces, dict(passcodes), *others)
    news: list[Note] = []
    with path.open("rb") as stream:
        data = _read_stream(stream, source, encoding, news, True)
    passcodes = list(data.passcodes.items())
    parts = [version, data.cards, data.faces, passcodes, data.usual_types, data.aliases]
    if not news:  # A file that gives cause for a note should give it on every run.
        store.keep("cards", key, json.dumps(parts).encode())
    notes += news
    return data
