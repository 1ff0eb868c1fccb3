"""From what the Decks page asks to the calls that answer it, exactly or in ever firmer steps."""

import json
import sys
from importlib import import_module
from typing import Any

from bridge import answers
from bridge.decks import ROWS, Reading, group_lines, is_faulty, reading_of
from tabletop_calc import InputError
from tabletop_calc._games.deck.cards.names import card_key
from tabletop_calc._games.deck.play.rules import RULES
from tabletop_calc._inputs.errors import NoEstimateError, OutOfReachError
from tabletop_calc._runtime.progress import Progress

Request = dict[str, Any]

_ROUGH_STEPS = ((4_000, 4_000), (30_000, 20_000))
"""The games of practice, and those that rate the player, for the estimates that come first."""
_FIRM_GAMES, _PRACTICE_FOR_A_REPLAY = 200_000, 30_000
_OF_ESTIMATES = ("seed", "practice", "nb_try")
_OF_RULES = ("rules", "turn", "going", "mulligans", "keep")
_KERNELS = ("play_learned", "fit_games", "play_by_book", "copy_entries")

_out_of_reach: set[str] = set()


def answer(request: Request, progress: Progress) -> dict[str, Any]:
    """The reply has the `question` that was really asked, and the `next` one if it is rough."""
    question, *later = request.get("steps") or _steps(_settled(request), progress)
    if "seed" in question["keywords"]:
        _load_kernels()
    try:
        found = answers.answer(question, progress)
    except NoEstimateError:
        if not later:
            raise
        return answer({"steps": later}, progress)  # More practice may find the way.
    found["messages"] = [m for m in found["messages"] if "no player has to learn" not in m["text"]]
    following = {"task": "deck answer", "steps": later} if later else None
    return found | {"question": question, "next": following}


def _settled(request: Request) -> Request:
    """Without the faulty questions, and with what the page assumes spelt out."""
    reading, keywords = reading_of(request), dict(request["keywords"])
    for name in keywords.keys() & ROWS:
        rows = zip(keywords[name], reading.rows[name], strict=True)
        keywords[name] = [text for text, notes in rows if not is_faulty(notes)]
    was_asked = any(request["keywords"].get(name) for name in ROWS)
    if was_asked and not (reading.study.scenarios or any(map(keywords.get, ROWS))):
        raise InputError("every question has a fault; each is told under its row")
    if lines := group_lines(reading.assumed):
        keywords["group"] = [*keywords.get("group", []), *lines]
    if "Basic" in reading.assumed and "keep" not in keywords:
        keywords = {name: value for name, value in keywords.items() if name not in _OF_RULES}
        keywords.setdefault("hand_size", str(RULES["pokemon"].hands[0]))
    if request["function"] == "deck.mana_exact":
        keywords["land"] = _with_ticked_lands(keywords.get("land", []), reading)
    return request | {"task": "answer", "keywords": keywords}


def _with_ticked_lands(lines: list[str], reading: Reading) -> list[str]:
    described = {card_key(line.rpartition("=")[0].strip()) for line in lines}
    return [*lines, *(f"{c}=C" for c in reading.unknown_lands if card_key(c) not in described)]


def _steps(question: Request, progress: Progress) -> list[Request]:
    keywords = question["keywords"]

    def asking(function: str, **more: object) -> Request:
        changes = {name: str(value) for name, value in more.items()}
        return question | {"function": f"deck.{function}", "keywords": keywords | changes}

    def rough(function: str, **more: object) -> list[Request]:
        is_chosen = "practice" in keywords or keywords.get("play") == "none"
        steps = () if is_chosen else _ROUGH_STEPS
        return [asking(function, practice=p, nb_try=n, **more) for p, n in steps]

    match question["function"]:
        case "deck.replay":
            return [asking("replay", practice=keywords.get("practice", _PRACTICE_FOR_A_REPLAY))]
        case "deck.goldfish":
            return [*rough("goldfish"), question]
        case "deck.exact":
            kept = {name: value for name, value in keywords.items() if name not in _OF_ESTIMATES}
            if _is_in_reach(exact := question | {"keywords": kept}, progress):
                return [exact]
            firm = asking("simulate", nb_try=keywords.get("nb_try", _FIRM_GAMES))
            return [*rough("simulate", play="learned"), firm]
    return [question]


def _is_in_reach(question: Request, progress: Progress) -> bool:
    """A refusal is remembered, since a request starts over whenever a module has to be loaded."""
    key = json.dumps(question)
    if key not in _out_of_reach and question["keywords"].get("play") != "learned":
        try:
            answers.table_of(question, progress)
            return True
        except OutOfReachError:
            _out_of_reach.add(key)
    return False


def _load_kernels() -> None:
    """Before any work is done, which would be done again after each of them had loaded."""
    for name in ("numpy", *(f"kernel_{kernel}" for kernel in _KERNELS)):
        if sys.platform == "emscripten":
            import_module(name)
