"""The formats of deck lists. To add one, write its module and give it a line here."""

from tabletop_calc._games.deck.lists.deck_list import ListFormat
from tabletop_calc._games.deck.lists.formats import (
    flesh_and_blood,
    forge,
    hearthstone,
    numbered,
    plain,
    pokemon,
    riftbound,
    scenario,
    sheet,
    star_wars,
    xmage,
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
    "xmage": xmage.FORMAT,
    "hearthstone": hearthstone.FORMAT,
    "star-wars": star_wars.TEXT,
    "table": sheet.FORMAT,
    "flesh-and-blood": flesh_and_blood.FORMAT,
    "riftbound": riftbound.FORMAT,
    "digimon": numbered.DIGIMON_LIST,
    "one-piece": numbered.ONE_PIECE_LIST,
    "pokemon": pokemon.FORMAT,
    "plain": plain.FORMAT,
    "names": plain.NAMES,
}
"""By the name that chooses it. The first that recognises a text reads it."""
