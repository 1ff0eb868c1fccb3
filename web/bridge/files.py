"""Files that are dropped on the page."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tabletop_calc import Document, InputError

if TYPE_CHECKING:
    from tabletop_calc._games.deck.cards.facts import CardData, CardFacts

_latest: dict[str, "CardData"] = {}


def text_of(request: dict[str, Any], content: bytes) -> dict[str, Any]:
    from tabletop_calc._games.deck.lists import read_deck_list
    from tabletop_calc._inputs.sheets import is_workbook

    document = Document(content, request["name"])
    return {"text": read_deck_list(document).text if is_workbook(content) else document.text()}


def facts_for(request: dict[str, Any], read: Callable[[], bytes]) -> dict[str, Any]:
    """What a card-data file says about the deck's cards, over what is `known` from earlier ones.

    That is small enough for a link.
    """
    from tabletop_calc._games.deck.cards.card_data import read_card_data
    from tabletop_calc._games.deck.lists import read_deck_list

    if request["id"] not in _latest:
        _latest.clear()
        file = Document(read(), request["name"])
        _latest[request["id"]] = read_card_data(file, None, [], streamed=False)
    data, listed = _latest[request["id"]], read_deck_list(Document(request["list"], "the list"))
    if request["known"]:
        data, later = data_from(request["known"]), data
        data.update(later)
    names = [*listed.cards, *(card for zone in listed.zones.values() for card in zone)]
    passcodes = {
        n: data.passcodes[int(n)] for n in names if n.isdecimal() and int(n) in data.passcodes
    }
    cards = list(filter(None, map(data.find, [*names, *passcodes.values()])))
    sources = list(reversed(dict.fromkeys(reversed(data.sources))))
    facts = {"names": sources, "cards": cards, "passcodes": passcodes, "types": data.usual_types}
    facts["aliases"] = {name: card.name for name in names if (card := data.find_by_alias(name))}
    return {"text": json.dumps(facts, ensure_ascii=False, separators=(",", ":"))}


def data_from(facts: str) -> "CardData":
    """Links hold this text, so every shape that it has had stays readable."""
    from tabletop_calc._games.deck.cards.facts import CardData

    try:
        kept = json.loads(facts)
        passcodes = {int(number): str(name) for number, name in kept["passcodes"].items()}
        sources = list(map(str, kept["names"] if "names" in kept else [kept["name"]]))
        data = CardData(sources, passcodes=passcodes, usual_types=list(map(str, kept["types"])))
        for fields in kept["cards"]:
            data.add(_card_from(*fields))
        for alias, name in kept.get("aliases", {}).items():
            data.add_alias(str(alias), str(name))
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(
            "this link's card data is damaged; choose the file again", "card_data"
        ) from error
    return data


def _card_from(
    name: str, types: list[str], faces: list[Any], makes: str, *more: Any
) -> "CardFacts":
    from tabletop_calc._games.deck.cards.facts import CardFacts, Face

    types = list(map(str, types))
    if len(more) == 1:  # The first shape has the faces' names and costs, and the text of a land.
        type_line = " ".join(types)
        faces = [[*face, type_line, ""] for face in faces] or [[name, "", type_line, *more]]
        more = ("", None, False)
    layout, identity, yields = more
    read = [Face(*map(str, face)) for face in faces]
    identity = None if identity is None else str(identity)
    return CardFacts(str(name), types, read, str(makes), str(layout), identity, bool(yields))
