"""Pokémon Live, the older PTCGO and Limitless, in several languages."""

import re
from collections import Counter

from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat
from tabletop_calc._games.deck.lists.games import POKEMON
from tabletop_calc._games.deck.lists.text.card_line import CardLine
from tabletop_calc._games.deck.lists.text.doubts import check_marks
from tabletop_calc._games.deck.lists.text.lines import Dialect, read_lines
from tabletop_calc._games.deck.lists.text.reading import fill, outline
from tabletop_calc._games.deck.lists.vocabulary import POKEMON_SECTIONS

_SET = (
    r"[A-Z]{1,4} \d{1,2}(?:\.\d)?[A-Za-z]?"  # Some lists split `SV10` in two.
    r"|(?:[A-Z][A-Z0-9]{1,7}|\d{1,3}[A-Z]{1,4}|[A-Z]\d[a-z])(?:-[A-Za-z0-9]{1,24})?|P-[A-Z]"
    r"|(?<=Energy )Energy"
)
_PRINTING = re.compile(
    r" (?!(?:EX|GX|VMAX|VSTAR|BREAK|LEGEND) )"
    rf"(?P<printing>(?:{_SET}) (?:[A-Z]{{0,4}}\d{{1,4}}[a-z]?|[A-Z]))(?: PH)?$"
    r"|(?<= Energy) \d{1,3}(?: PH)?$"
)
_ENERGIES = {
    "G": "Grass",
    "R": "Fire",
    "W": "Water",
    "L": "Lightning",
    "P": "Psychic",
    "F": "Fighting",
    "D": "Darkness",
    "M": "Metal",
    "Y": "Fairy",
}
_SPELLINGS = [
    (f"Basic {{{symbol}}} Energy", f"{kind} Energy", f"Basic {kind} Energy")
    for symbol, kind in _ENERGIES.items()
]


def recognises(text: str) -> bool:
    lines = read_lines(DeckList("", text, ""), Dialect())
    names = [line.card.name for line in lines if line.card]
    sectioned = any(
        line.header and line.header.group in POKEMON_SECTIONS.values() for line in lines
    )
    return sectioned or 2 * sum(bool(_PRINTING.search(name)) for name in names) > len(names)


def read(listed: DeckList) -> None:
    lines = outline(listed, Dialect())
    for line in lines:
        if line.card:
            _take_printing(listed, line.card)
            if re.search(r" [A-Z]{3} \d+ ", line.card.name):
                listed.fault("expected nothing after the card's number", line.number)
    fill(listed, lines)
    check_marks(listed, lines)


def _take_printing(listed: DeckList, card: CardLine) -> None:
    found = _PRINTING.search(card.name)
    name = listed.spelling(card.name[: found.start()] if found else card.name)
    for spellings in _SPELLINGS:
        if name not in listed.aliases and name.lower() in map(str.lower, spellings):
            listed.aliases |= dict.fromkeys(map(listed.spelling, spellings), name)
    card.name = listed.aliases.get(name, name)
    if not card.zone:
        printing = f"{name} {found['printing']}" if found and found["printing"] else card.name
        listed.printings.setdefault(card.name, Counter())[printing] += card.copies


FORMAT = ListFormat("Pokémon list", POKEMON, recognises, read)
