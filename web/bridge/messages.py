"""The library's notes and errors, each with the field and the place that it is about."""

import re
from collections.abc import Iterable
from typing import Any

from tabletop_calc import Note
from tabletop_calc._inputs.mentions import as_command, as_flag, mention, spelt

_PLACE = re.compile(r", line (\d+)(?:, column (\d+))?: ")
_OPENING = re.compile(mention(r"(\w+)") + "(: |(?=, line))")
_CLAUSE = re.compile(r"(?:; |, or )(.*?)(?=; |, or |\.?$|\. )")
_ADVICE = re.compile(rf"(get|estimate|give|let|see|use) |{mention('[a-z_.]+')}")
_NAME = re.compile(mention("([a-z_.]+)"))
_LABELS_OF_DECKS = {
    "aim": "Aim",
    "avoid": "Bad hands",
    "card": "Changed counts",
    "card_data": "Card data",
    "commander": "Commander",
    "cost": "Costs",
    "cut": "Unrated cards that may go",
    "deck": "Deck list",
    "deck_size": "Fill up with blanks to",
    "effect": "Effects",
    "effects": "Effects",
    "going": "Going",
    "group": "Groups",
    "hand_size": "Cards in the hand",
    "interrupt": "Interruptions",
    "keep": "Keep a hand with",
    "land": "What lands make",
    "life": "The opponent's life",
    "lock": "Cards that stay",
    "mulligans": "Mulligans, at most",
    "nb_try": "Games to rate",
    "of": "Count the copies of",
    "play": "How they are played",
    "practice": "Games of practice",
    "rules": "Game",
    "scenario": "Questions",
    "try_card": "Cards to try",
    "turn": "By turn",
    "unknown": "Cards that the data lacks",
    "vary": "Counts to try",
    "versus": "Compare with a swap",
    "weight": "Weights",
}
_TABS = {
    "deck.effects": "Card texts",
    "deck.goldfish": "Goldfish",
    "deck.replay": "One game",
    "deck.tune": "Tune",
}
CONTROLS = {
    "deck": _LABELS_OF_DECKS | _TABS,
    "custom": {
        "at": "One situation",
        "custom.simulate": "Estimate",
        "effort": "Effort",
        "given": "Given that",
        "let": "Try each value",
        "worths": "Show what each move is worth",
    },
    "soleil_noir": {
        "decks": "Packs",
        "holding": "Held cards",
        "jokers": "Jokers",
        "without": "Taken out",
    },
}
_IN_WORDS = {"nb_try": "number of trials"}


def messages_of(notes: Iterable[Note], request: dict[str, Any]) -> list[dict[str, Any]]:
    return [_message(note, request) for note in notes]


def in_site_words(wording: str, request: dict[str, Any]) -> str:
    """Names a setting as the page's control does, and drops advice that the page cannot follow."""
    labels = CONTROLS.get(request.get("function", "deck.").partition(".")[0], {})
    words = _IN_WORDS | {name: f"“{label}”" for name, label in labels.items()}

    def if_followable(clause: re.Match[str]) -> str:
        names = set(_NAME.findall(clause[1]))
        return "" if _ADVICE.match(clause[1]) and names and not names & words.keys() else clause[0]

    return spelt(_CLAUSE.sub(if_followable, wording), lambda n: words.get(n) or _elsewhere(n))


def _elsewhere(name: str) -> str:
    return f"the command line's {as_command(name) if '.' in name else as_flag(name)}"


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
    found = {"field": field, "line": line, "column": column, "excerpt": quoted}
    return {"level": note.level, "text": in_site_words(text, request), **found}
