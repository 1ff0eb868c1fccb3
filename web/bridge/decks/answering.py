"""The calls that answer a question, exactly or in ever firmer steps."""

import json
import re
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from bridge import answers
from bridge.arguments import arguments_of
from bridge.decks.asking import Asking
from bridge.decks.questions import ROWS, Row
from bridge.decks.reading import Request
from bridge.messages import messages_of
from tabletop_calc import Table
from tabletop_calc._frame.keywords import with_defaults
from tabletop_calc._games.deck.play.rules import RULES, Situation
from tabletop_calc._inputs.errors import NoEstimateError, OutOfReachError
from tabletop_calc._inputs.numbers import whole
from tabletop_calc._inputs.sampling import MAX_TRIALS
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.deck.keywords import Replay

_ROUGH_STEPS = {
    "simulate": ((4_000, 4_000), (30_000, 20_000)),
    "goldfish": ((2_000, 1_000), (15_000, 4_000)),
    "tune": ((3_000, 300), (10_000, 1_500)),
}
"""The games of practice, and those that rate the player, for the estimates that come first."""
_FIRM_GAMES, _PRACTICE_FOR_A_REPLAY = 200_000, 15_000
_OF_ESTIMATES = ("seed", "practice", "nb_try")
_IDLE_NOTE = re.compile("no player has to learn|^“Changed counts” sets")
"""These would be about what the page has asked, and not its user."""
_HEADING = re.compile(r"Cards: (\d+)(?:, Turn: (\d+)(?=, Going: (\w+)))?")

_out_of_reach: set[str] = set()
_games: dict[str, Callable[[int, Progress], Table]] = {}


def answer(request: Request, progress: Progress) -> dict[str, Any]:
    """The reply has the `question` that was really asked, and the `next` one if it is rough."""
    if "steps" not in request:
        asking = Asking(request)
        told = {"notes": messages_of(asking.notes, request), "conditions": asking.conditions}
        request = {"task": "deck answer", "steps": _steps(asking, progress), **told}
    question, *later = request["steps"]
    following = request | {"steps": later} if later else None
    if "seed" in question["keywords"]:
        import_module("numpy")  # A request starts over once that has loaded, so it comes first.
    try:
        found = _answer(question, progress)
    except NoEstimateError:
        if not following:
            raise
        return answer(following, progress)  # More practice may find the way.
    found["messages"] = [each for each in found["messages"] if not _IDLE_NOTE.search(each["text"])]
    found["messages"] += request["notes"]
    found["conditions"] = " · ".join(filter(None, [*request["conditions"], found["conditions"]]))
    if question["function"] == "deck.tune":
        found |= _advice(answers.table_of(question, progress).summary)
    return found | {"next": following}


def opening(request: Request, progress: Progress) -> dict[str, Any]:
    """The questions that are counted apart from those that are estimated, if there are both."""
    asking = Asking(request)
    rows, later = _parted(asking)
    return {"answer": _answer(_exact(asking, rows), progress) if rows and later else None}


def _answer(question: Request, progress: Progress) -> dict[str, Any]:
    found = answers.shown(_table_of(question, progress), question)
    if rules := RULES.get(question["keywords"].get("rules")):

        def spelt_out(heading: re.Match[str]) -> str:
            cards, turn, going = heading.groups()
            draws = Situation(rules, int(cards), int(turn), going).draws if turn else 0
            drawn = f" ({int(cards) + draws} cards drawn)" * bool(draws)
            return f"Opening hand: {cards}" + f", Turn: {turn}{drawn}" * bool(turn)

        for each in (*found["grids"], *found["panels"]):
            each["title"] = _HEADING.sub(spelt_out, each["title"])
    return found | {"question": question}


def _advice(summary: Mapping[str, Any]) -> dict[str, Any]:
    """Another count of lands is only advised where the present one is clearly behind it."""
    is_near = any(each["near_best"] and not each["changes"] for each in summary["lands"])
    best = (each for each in summary["lands"] if each["best"] and each["legal"] and not is_near)
    return {
        "swaps": [[swap["out"], swap["in"]] for swap in summary["swaps"]],
        "lands": next(([each["lands"], each["changes"]] for each in best), None),
    }


def _table_of(question: Request, progress: Progress) -> Table:
    """The next game of a whole list is played by the player that has learnt it already."""
    keywords = question["keywords"]
    if (
        question["function"] != "deck.replay"
        or "file" in question["files"]
        or keywords.keys() & ROWS
    ):
        return answers.table_of(question, progress)
    from tabletop_calc.deck.goldfishing.replay import games_of

    given: Any = with_defaults(Replay, {**arguments_of(question), "progress": progress})
    key = json.dumps(
        [keywords | {"game": None}, question["files"], question["facts"]], sort_keys=True
    )
    if key not in _games:
        _games.clear()
        _games[key] = games_of(given)
    return _games[key](whole(given["game"], "game", 1, MAX_TRIALS), progress)


def _parted(asking: Asking) -> tuple[list[Row], list[Row]]:
    """The rows that may be in exact reach, and the others.

    For a list that is played from its text, the solver can take minutes to give up on one turn.
    """
    if not asking.plays_text or "play" in asking.keywords:
        return asking.rows, []
    if asking.deck.study.scenarios:
        return [], asking.rows
    later = [row for row in asking.rows if asking.last_turn(row)]
    return [row for row in asking.rows if row not in later], later


def _exact(asking: Asking, rows: list[Row]) -> Request:
    question = asking.question(rows)
    kept = {name: each for name, each in question["keywords"].items() if name not in _OF_ESTIMATES}
    return question | {"keywords": kept}


def _steps(asking: Asking, progress: Progress) -> list[Request]:
    question, keywords = asking.question(), asking.keywords

    def step(function: str, **more: object) -> Request:
        changes = {name: str(value) for name, value in more.items()}
        return question | {
            "function": f"deck.{function}",
            "keywords": question["keywords"] | changes,
        }

    def rough(function: str, **more: object) -> list[Request]:
        is_chosen = "practice" in keywords or keywords.get("play") in ("none", "best")
        steps = () if is_chosen else _ROUGH_STEPS[function]
        return [step(function, practice=p, nb_try=n, **more) for p, n in steps]

    is_learned = asking.plays_text and "play" not in keywords
    player = {"play": "learned"} if is_learned else {}
    match function := asking.function.removeprefix("deck."):
        case "replay":
            return [
                step(function, practice=keywords.get("practice", _PRACTICE_FOR_A_REPLAY), **player)
            ]
        case "goldfish" | "tune":
            return [*rough(function), question]
        case "exact":
            rows, later = _parted(asking)
            if later or (is_learned and not rows):
                question = asking.question(later)
            elif _is_in_reach(exact := _exact(asking, rows), progress):
                return [exact]
            firm = step("simulate", nb_try=keywords.get("nb_try", _FIRM_GAMES), **player)
            return [*rough("simulate", play="learned"), firm]
    return [question]


def _is_in_reach(question: Request, progress: Progress) -> bool:
    """A refusal is remembered, since a request starts over whenever a module has to be loaded."""
    key, play = json.dumps(question), question["keywords"].get("play")
    if key not in _out_of_reach and play != "learned":
        try:
            answers.table_of(question, progress)
            return True
        except OutOfReachError:
            if play == "best":
                raise
            _out_of_reach.add(key)
    return False
