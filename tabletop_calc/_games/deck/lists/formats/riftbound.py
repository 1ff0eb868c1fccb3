"""Riftbound, where the legend, the chosen champion, the battlefields and the runes stay apart."""

from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat, line_pattern
from tabletop_calc._games.deck.lists.games import RIFTBOUND
from tabletop_calc._games.deck.lists.text.card_line import read_card_line
from tabletop_calc._games.deck.lists.text.sections import read_sections
from tabletop_calc._games.deck.lists.vocabulary import meanings

_ZONES = meanings(
    {
        "legend": "legend, legends",
        "champion": "champion, champions, chosen champion",
        "battlefields": "battlefield, battlefields",
        "runes": "rune, runes, rune deck, rune pool",
    }
)
_MAIN = line_pattern(r"main ?deck[\d ():]*")
_OWN_ZONE = line_pattern(r"(legend|champion|battlefields?|runes?( deck| pool)?)[\d ():]*")


def recognises(text: str) -> bool:
    return bool(_MAIN.search(text) and _OWN_ZONE.search(text))


def read(listed: DeckList) -> None:
    read_sections(listed, _ZONES, read_card_line)


FORMAT = ListFormat("Riftbound list", RIFTBOUND, recognises, read)
