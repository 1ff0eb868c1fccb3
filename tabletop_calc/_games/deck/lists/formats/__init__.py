"""The formats of deck lists. To add one, write its module and give it a line here."""

from tabletop_calc._games.deck.lists.deck_list import ListFormat
from tabletop_calc._games.deck.lists.formats import (
    forge,
    hearthstone,
    numbered,
    plain,
    pokemon,
    scenario,
    sections,
    sheet,
    star_wars,
    xml,
    yugioh,
)

FORMATS: dict[str, ListFormat] = {
    "ydke": yugioh.LINK,
    "cockatrice": xml.COCKATRICE,
    "mtgo": xml.MTGO,
    "swudb": star_wars.JSON,
    "ydk": yugioh.YDK,
    "scenario": scenario.FORMAT,
    "forge": forge.FORMAT,
    "xmage": plain.XMAGE,
    "hearthstone": hearthstone.FORMAT,
    "star-wars": star_wars.TEXT,
    "table": sheet.FORMAT,
    "flesh-and-blood": sections.FLESH_AND_BLOOD,
    "riftbound": sections.RIFTBOUND,
    "digimon": numbered.DIGIMON_LIST,
    "one-piece": numbered.ONE_PIECE_LIST,
    "pokemon": pokemon.FORMAT,
    "plain": plain.FORMAT,
    "names": plain.NAMES,
}
"""By the name that chooses it. The first that recognises a text reads it."""
