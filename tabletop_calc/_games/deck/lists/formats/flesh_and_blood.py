"""Flesh and Blood, as Fabrary writes it. A card's pitch, such as `(red)`, is part of its name."""

from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat, line_pattern
from tabletop_calc._games.deck.lists.games import FLESH_AND_BLOOD
from tabletop_calc._games.deck.lists.text.card_line import read_card_line
from tabletop_calc._games.deck.lists.text.sections import read_sections
from tabletop_calc._games.deck.lists.vocabulary import MAIN, meanings

_ZONES = meanings({MAIN: "deck cards", "arena": "arena cards", "inventory": "inventory"})


def read(listed: DeckList) -> None:
    read_sections(listed, _ZONES, read_card_line)


_SIGN = line_pattern(r"deck\s+cards[ :]*(\(\d+\))?")
FORMAT = ListFormat("Flesh and Blood list", FLESH_AND_BLOOD, _SIGN.search, read)
