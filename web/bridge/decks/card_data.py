"""Files of card data. The browser keeps each whole, and a deck what it says of the deck's cards."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from bridge.decks.reading import Request
from bridge.files import data_from
from bridge.messages import messages_of
from tabletop_calc import CalcError, Document, Note
from tabletop_calc._games.deck.cards.card_data import read_card_data
from tabletop_calc._games.deck.cards.facts import CardData, CardFacts
from tabletop_calc._games.deck.language.scenario_file import read_scenario_file
from tabletop_calc._games.deck.lists import read_deck_list
from tabletop_calc._games.deck.lists.games import is_basic_land

_read: dict[tuple[str, int], CardData] = {}


def facts_for(request: Request, read: Callable[[], bytes]) -> dict[str, Any]:
    """`facts` are small enough for a link. A file that is not kept yet also comes back `whole`.

    A file that only `fills` adds the cards that the deck's facts lack, if it is of the deck's game.
    """
    name, notes, names = request["name"], list[Note](), names_in(request)
    data, whole = _data_in(request, read, notes)
    facts, found = request.get("facts") or "", [each for each in names if _card_of(each, data)]
    known = data_from(facts) if facts else CardData([])
    if request["fills"]:
        is_of_the_deck = name in known.sources or 2 * len(found) >= len(names)
        if is_of_the_deck and not all(_card_of(each, known) for each in found):
            facts = _facts_of(names, data, known)
    elif found:
        facts = _facts_of(names, known, data)
    elif names:
        notes.append(Note(f"{name} has none of this deck's cards, so it is not used", "warning"))
    return {"facts": facts, "whole": whole, "messages": messages_of(notes, {})}


def _data_in(
    request: Request, read: Callable[[], bytes], notes: list[Note]
) -> tuple[CardData, str | None]:
    name = request["name"]
    if request["isKept"]:
        if (key := (name, request["size"])) not in _read:
            _read[key] = data_from(read().decode())
        return _read[key], None
    data = read_card_data(Document(read(), name), None, notes, streamed=False)
    whole = _text_of(data, data.cards.values(), data.passcodes, data.aliases)
    _read[name, len(whole.encode())] = data
    return data, whole


def _facts_of(names: list[str], earlier: CardData, later: CardData) -> str:
    data = earlier.copy()
    data.update(later)
    passcodes = {int(n): data.passcodes[int(n)] for n in names if _is_a_passcode(n, data)}
    cards = {card.name: card for each in names if (card := _card_of(each, data))}
    aliases = {each: card.name for each in names if (card := data.find_by_alias(each))}
    return _text_of(data, cards.values(), passcodes, aliases)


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
    return list(
        dict.fromkeys([*names, *(name for name in typed if name[:1] not in "<" and name != "none")])
    )


def lacking_in(request: Request, data: CardData | None) -> list[str]:
    names = (name for name in names_in(request) if not is_basic_land(name))
    return [name for name in names if not (data and _card_of(name, data))]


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
