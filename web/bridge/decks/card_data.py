"""Files of card data. The browser keeps each whole, and a deck what it says of the deck's cards."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from bridge.decks.reading import Request
from bridge.files import data_from
from tabletop_calc import CalcError, Document
from tabletop_calc._games.deck.cards.card_data import read_card_data
from tabletop_calc._games.deck.cards.facts import CardData, CardFacts
from tabletop_calc._games.deck.language.scenario_file import read_scenario_file
from tabletop_calc._games.deck.lists import read_deck_list

_read: dict[tuple[str, int], CardData] = {}


def facts_for(request: Request, read: Callable[[], bytes]) -> dict[str, Any]:
    """`facts` are small enough for a link. A file that is not kept yet also comes back `whole`.

    A file that only `fills` adds the cards that the deck's facts lack, if it is of the deck's game.
    """
    name, whole = request["name"], None
    if not request["isKept"]:
        data = read_card_data(Document(read(), name), None, [], streamed=False)
        whole = _text_of(data, data.cards.values(), data.passcodes, data.aliases)
        _read[name, len(whole.encode())] = data
    elif not (data := _read.get((name, request["size"]), CardData([]))).cards:
        data = _read[name, request["size"]] = data_from(read().decode())
    names, facts = names_in(request), request.get("facts") or ""
    known = data_from(facts) if facts else CardData([])
    if request["fills"]:
        found = [each for each in names if _card_of(each, data)]
        is_own = name in known.sources or 2 * len(found) >= len(names)
        if not is_own or all(_card_of(each, known) for each in found):
            return {"facts": facts}
    merged, later = (data.copy(), known) if request["fills"] else (known, data)
    merged.update(later)
    passcodes = {int(n): merged.passcodes[int(n)] for n in names if _is_a_passcode(n, merged)}
    cards = {card.name: card for each in names if (card := _card_of(each, merged))}
    aliases = {each: card.name for each in names if (card := merged.find_by_alias(each))}
    facts = _text_of(merged, cards.values(), passcodes, aliases) if names else facts
    return {"facts": facts, "whole": whole}


def names_in(request: Request) -> list[str]:
    """Of the list, in all its zones, and those that are typed in other fields."""
    names = []
    for field, file in request["files"].items():
        with suppress(CalcError):  # The list's faults are told at its own field.
            if field == "deck":
                names += read_deck_list(Document(file["text"], file["name"])).everywhere()
            elif field != "effects":
                names += [card for card, _, _ in read_scenario_file(file["text"], "").cards or []]
    typed = (
        part.partition("=")[0].strip() for t in request["own"]["typed"] for part in t.split(";")
    )
    return list(dict.fromkeys([*names, *(name for name in typed if name[:1] not in "<")]))


def _is_a_passcode(name: str, data: CardData) -> bool:
    return name.isdecimal() and int(name) in data.passcodes


def _card_of(name: str, data: CardData) -> CardFacts | None:
    return data.find(data.passcodes[int(name)] if _is_a_passcode(name, data) else name)


def _text_of(
    data: CardData,
    cards: Iterable[CardFacts],
    passcodes: Mapping[int, str],
    aliases: Mapping[str, str],
) -> str:
    sources = list(reversed(dict.fromkeys(reversed(data.sources))))
    facts = {"names": sources, "cards": list(cards), "passcodes": passcodes}
    facts |= {"types": data.usual_types, "aliases": aliases}
    return json.dumps(facts, ensure_ascii=False, separators=(",", ":"))
