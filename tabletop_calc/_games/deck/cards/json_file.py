"""The shapes in which Magic's card data is saved: one array, JSON Lines, replies, or MTGJSON's."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from tabletop_calc._games.deck.cards.facts import CardData
from tabletop_calc._games.deck.cards.magic import of_mtgjson, of_scryfall
from tabletop_calc._inputs.documents import MEGABYTE
from tabletop_calc._inputs.errors import InputError, LimitError, Note

_MTGJSON = re.compile(rb'\{\s*"(meta"|data"\s*:\s*\{)')
_LONGEST_VALUE = 200 * MEGABYTE
_SPACE = re.compile(r"\s*")
_BULKY = (
    "legalities",
    "image_uris",
    "prices",
    "related_uris",
    "purchase_uris",
    "foreignData",
    "rulings",
)


def read_json(stream: IO[bytes], source: str, notes: list[Note], streamed: bool) -> CardData:
    """From UTF-8. Unless it is `streamed`, a file that is one large value is read whole."""
    start = stream.tell()
    head = stream.read(1 << 12).lstrip()
    stream.seek(start)
    try:
        if _MTGJSON.match(head):
            return of_mtgjson(_members(stream, streamed), source)
        if not head.startswith(b"["):
            return of_scryfall(_values(stream, source), source, notes)
        if streamed:
            return of_scryfall(_streamed("items", stream, "item"), source, notes)
        return of_scryfall(json.load(stream, object_hook=_slim), source, notes)
    except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{source} is not whole JSON: it is damaged or cut short") from error


def _members(stream: IO[bytes], streamed: bool) -> Iterator[tuple[str, Any]]:
    if streamed:
        yield from _streamed("kvitems", stream, "data")
    elif isinstance(cards := json.load(stream, object_hook=_slim).get("data"), dict):
        yield from cards.items()


def _streamed(parser: str, stream: IO[bytes], prefix: str) -> Iterator[Any]:
    import ijson

    try:
        yield from getattr(ijson, parser)(stream, prefix, use_float=True, multiple_values=True)
    except ijson.JSONError as error:
        raise json.JSONDecodeError(str(error), "", 0) from error


def _values(stream: IO[bytes], source: str) -> Iterator[Any]:
    """One on each line. From the first that spans lines, the rest of the file is read whole."""
    for line in iter(partial(stream.readline, _LONGEST_VALUE), b""):
        try:
            yield from [json.loads(line)] if line.strip() else []
        except json.JSONDecodeError:
            rest = line + stream.read(_LONGEST_VALUE + 1 - len(line))
            if len(rest) > _LONGEST_VALUE:
                limit = f"{_LONGEST_VALUE // MEGABYTE} MB"
                raise LimitError(f"{source} is not JSON Lines, and is past {limit}") from None
            yield from _one_after_another(rest.decode())


def _one_after_another(text: str) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        value, at = decoder.raw_decode(text, space.end())
        yield value


def _slim(record: dict[str, Any]) -> dict[str, Any]:
    for field in _BULKY:
        record.pop(field, None)
    return record
