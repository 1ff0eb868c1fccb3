"""The library's notes and errors, each with the field and the place that it is about."""

import re
from collections.abc import Iterable
from typing import Any

from tabletop_calc import Note
from tabletop_calc._inputs.mentions import as_command, mention, spelt

_PLACE = re.compile(r", line (\d+)(?:, column (\d+))?: ")
_OPENING = re.compile(mention(r"(\w+)") + "(: |(?=, line))")
_IN_WORDS = {"decks": "packs"}
_LABELS_OF_DECKS = {
    "aim": "Play for",
    "avoid": "Bad hands",
    "card": "Changed counts",
    "card_data": "Card data",
    "commander": "Commander",
    "cost": "Costs",
    "deck": "Deck list",
    "deck_size": "Fill up with blanks to",
    "effect": "Effects",
    "effects": "Effects",
    "going": "Going",
    "group": "Groups",
    "hand_size": "Cards in the hand",
    "keep": "Keep a hand with",
    "land": "What lands make",
    "life": "The opponent's life",
    "mulligans": "Mulligans, at most",
    "nb_try": "Games to rate",
    "of": "Count the copies of",
    "play": "How they are played",
    "practice": "Games of practice",
    "rules": "Game",
    "scenario": "Questions",
    "turn": "By turn",
    "unknown": "Cards that the data lacks",
    "vary": "Counts to try",
    "versus": "Compare with a swap",
    "weight": "Weights",
}
_TABS = {"deck.goldfish": "Goldfish", "deck.replay": "One game"}


def messages_of(notes: Iterable[Note], request: dict[str, Any]) -> list[dict[str, Any]]:
    return [_message(note, request) for note in notes]


def in_site_words(remark: str) -> str:
    return spelt(remark, _label)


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
    given = request.get("keywords", {}).get(field)
    if isinstance(given, list):  # The library counts each value as a line 1 of its own.
        places = (n for n, each in enumerate(given, 1) if quoted and quoted.strip(".") in each)
        line = next(places, None) if len(given) > 1 else None
    elif not source:
        line = None
    is_deck = request.get("task", "deck").startswith("deck") or "deck." in request.get(
        "function", ""
    )
    spelling = _label if is_deck else _spelling
    found = {"field": field, "line": line, "column": column, "excerpt": quoted}
    return {"level": note.level, "text": spelt(text, spelling), **found}


def _label(name: str) -> str:
    label = _LABELS_OF_DECKS.get(name) or _TABS.get(name)
    return f"“{label}”" if label else _spelling(name)


def _spelling(name: str) -> str:
    return (
        f"`{as_command(name)}`"
        if "." in name
        else f"“{_IN_WORDS.get(name, name.replace('_', ' '))}”"
    )
