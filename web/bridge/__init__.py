"""The site's way into the library. It runs in the browser's worker, and speaks JSON."""

import json
from collections.abc import Callable
from typing import Any

from bridge import answers, duels, files
from bridge.messages import messages_of
from tabletop_calc import CalcError, FaultsError, Note
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._runtime.progress import Progress, silent


def respond(text: str, progress: Progress = silent, read: Callable[[], bytes] = bytes) -> str:
    """`read` gives the content of the file that came with the request."""
    request: dict[str, Any] = json.loads(text)
    try:
        match request["task"]:
            case "answer":
                found = answers.answer(request, progress)
            case "download":
                found = answers.download(request, progress)
            case "duel":
                found = duels.replay(request)
            case "picked":
                from bridge.pickers import picked  # Other pages do without Soleil Noir.

                found = picked(request)
            case "text":
                found = files.text_of(request, read())
            case _:
                from bridge import decks  # Other pages do without the deck's modules.

                found = decks.respond(request, progress, read)
    except CalcError as error:
        setting = f"{mention(error.setting)}: " if error.setting else ""
        own = [] if isinstance(error, FaultsError) else [Note(setting + error.wording, "error")]
        found = {"messages": messages_of([*error.notes, *own], request), "failed": True}
    return json.dumps(found)
