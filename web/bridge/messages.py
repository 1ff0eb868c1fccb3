"""The library's notes and errors, each with the field and the place that it is about."""

import re
from collections.abc import Iterable
from typing import Any

from tabletop_calc import Note
from tabletop_calc._inputs.mentions import as_command, mention, spelt

_PLACE = re.compile(r", line (\d+)(?:, column (\d+))?: ")
_OPENING = re.compile(mention(r"(\w+)") + "(: |(?=, line))")
_IN_WORDS = {"deck": "deck list", "card": "changed counts", "decks": "packs"}


def messages_of(notes: Iterable[Note], request: dict[str, Any]) -> list[dict[str, Any]]:
    return [_message(note, request) for note in notes]


def _message(note: Note, request: dict[str, Any]) -> dict[str, Any]:
    text, *excerpt = note.wording.split("\n")
    names = {file["name"]: field for field, file in request.get("files", {}).items()}
    names["the program"] = "program"
    source = next((name for name in names if text.startswith((f"{name}:", f"{name},"))), "")
    field, text = names.get(source), text.removeprefix(source).removeprefix(": ")
    if opening := _OPENING.match(text):
        field, text = opening[1], text[opening.end() :]
    line = column = None
    if place := _PLACE.match(text):
        line, column, text = int(place[1]), int(place[2] or 0) or None, text[place.end() :]
    quoted = excerpt[0].strip() if excerpt else ""
    found = {"field": field, "line": line, "column": column, "excerpt": quoted}
    return {"level": note.level, "text": spelt(text, _spelling), **found}


def _spelling(name: str) -> str:
    return (
        f"`{as_command(name)}`"
        if "." in name
        else f"“{_IN_WORDS.get(name, name.replace('_', ' '))}”"
    )
