"""Lists in XML: Magic Online's `.dek` and Cockatrice's `.cod`."""

import re
from collections.abc import Iterator

from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat
from tabletop_calc._games.deck.lists.games import MAGIC
from tabletop_calc._games.deck.lists.vocabulary import MAIN, SIDEBOARD, TRUTHS, ZONES
from tabletop_calc._inputs.names import keyword

_WHOLE = re.compile(r"[0-9]{1,9}")


def _read_mtgo(listed: DeckList) -> None:
    has_rows = False
    for line, tag, fields in _elements(listed):
        if tag == "cards":
            has_rows = True
            card, copies = fields.get("name"), fields.get("quantity", "")
            aside = TRUTHS.get(keyword(fields.get("sideboard", "")))
            if card and aside is not None and _WHOLE.fullmatch(copies):
                listed.add(card, int(copies), line, SIDEBOARD if aside else MAIN)
            else:
                problem = "a Cards row needs a Name, a whole Quantity, and Sideboard true or false"
                listed.fault(problem, line)
    if not has_rows and not listed.notes:
        listed.refuse("the only XML that is read is MTGO's .dek and Cockatrice's .cod")


def _read_cockatrice(listed: DeckList) -> None:
    zone = None
    for line, tag, fields in _elements(listed):
        name, copies = fields.get("name", ""), fields.get("number", "")
        if tag == "zone":
            zone = ZONES.get(keyword(name), name)
            listed.mark(line, "header", zone)
        elif tag == "card" and zone and name and _WHOLE.fullmatch(copies):
            listed.add(name, int(copies), line, zone)
        elif tag == "card":
            listed.fault("a card needs a name, a whole number, and a named zone around it", line)


def _elements(listed: DeckList) -> Iterator[tuple[int, str, dict[str, str]]]:
    from tabletop_calc._inputs.markup import XmlError, elements_of

    try:
        yield from elements_of(listed.text)
    except XmlError as error:
        listed.fault(error.problem, error.line)
    listed.mark_the_rest("markup")


MTGO = ListFormat("MTGO .dek", MAGIC, re.compile(r"\s*<").match, _read_mtgo)
COCKATRICE = ListFormat(
    "Cockatrice .cod", MAGIC, re.compile(r"(?is)\s*(?=<).*?cockatrice_deck").match, _read_cockatrice
)
