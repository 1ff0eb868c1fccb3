"""The Decks page. A request has the library's keywords, and under `own` what only the page has."""

from collections.abc import Callable
from typing import Any

from bridge.decks import answering, card_data, overview
from tabletop_calc._runtime.progress import Progress


def respond(
    request: dict[str, Any], progress: Progress, read: Callable[[], bytes]
) -> dict[str, Any]:
    match request["task"]:
        case "deck":
            return overview.described(request)
        case "deck cards":
            from bridge.decks import card_texts  # It loads the grammar.

            return card_texts.listed(request)
        case "deck facts":
            return card_data.facts_for(request, read)
        case "deck names":
            return {"names": card_data.names_in(request)}
        case "deck opening":
            return answering.opening(request, progress)
    return answering.answer(request, progress)
