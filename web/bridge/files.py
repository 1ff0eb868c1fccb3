"""Files that are dropped on the page."""

import json
from typing import TYPE_CHECKING, Any

from tabletop_calc import Document, InputError

if TYPE_CHECKING:
    from tabletop_calc._games.deck.cards.facts import CardData, CardFacts


def text_of(request: dict[str, Any], content: bytes) -> dict[str, Any]:
    from tabletop_calc._games.deck.lists import read_deck_list
    from tabletop_calc._inputs.sheets import is_workbook

    document = Document(content, request["name"])
    return {"text": read_deck_list(document).text if is_workbook(content) else document.text()}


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
