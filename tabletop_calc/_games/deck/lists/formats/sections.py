"""Lists that are all sections, of which just one is drawn from: Flesh and Blood, and Riftbound."""

from collections.abc import Callable, Mapping

from tabletop_calc._games.deck.lists import games, vocabulary
from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat, line_pattern
from tabletop_calc._games.deck.lists.text.card_line import MAX_LINE, CardLine, read_card_line
from tabletop_calc._games.deck.lists.text.lines import split_title
from tabletop_calc._inputs.names import keyword

_FABRARY_ZONES = vocabulary.meanings(
    {vocabulary.MAIN: "deck cards", "arena": "arena cards", "inventory": "inventory"}
)
_RIFTBOUND_ZONES = vocabulary.meanings(
    {
        "legend": "legend, legends",
        "champion": "champion, champions, chosen champion",
        "battlefields": "battlefield, battlefields",
        "runes": "rune, runes, rune deck, rune pool",
    }
)
_MAIN_DECK = line_pattern(r"main ?deck[\d ():]*")
_RIFTBOUND_ZONE = line_pattern(r"(legend|champion|battlefields?|runes?( deck| pool)?)[\d ():]*")


def read_sections(
    listed: DeckList,
    zones: Mapping[str, str],
    read_card: Callable[[str], CardLine | None] = read_card_line,
) -> None:
    """`zones` are the game's own headers. Lines of prose may stand anywhere but among the cards."""
    zone = vocabulary.MAIN
    cards = {number: _counted(read_card, text) for number, text in listed.lines.items()}
    for number, text in listed.lines.items():
        title = (split_title(text[:MAX_LINE].lstrip("#/ ")) or ("",))[0]
        known = zones.get(keyword(title)) or vocabulary.ZONES.get(keyword(title))
        if card := cards[number]:
            listed.add(card.name, card.copies, number, zone)
        elif known:
            zone = known
            listed.mark(number, "header", zone)
        elif text.startswith(("#", "//")):
            listed.mark(number, "comment")
        elif "://" in text:
            listed.skip_link(number)
        elif cards.get(number - 1) and zone == vocabulary.MAIN and not text.endswith(":"):
            listed.fault("expected a card with its count, or a header", number)
        elif cards.get(number + 1):
            advice = "write 'Deck' or 'Sideboard' here, or make it a // comment"
            listed.fault(f"unknown header; {advice}", number)
        else:
            listed.mark(number, "text")
    if prose := [str(each.line) for each in listed.taken if each.role == "text"]:
        listed.tell(f"no card is read from these lines: {', '.join(prose)}")


def _counted(read_card: Callable[[str], CardLine | None], text: str) -> CardLine | None:
    card = read_card(text) if len(text) <= MAX_LINE else None
    return card if card and card.counted else None


FLESH_AND_BLOOD = ListFormat(
    "Flesh and Blood list",
    games.FLESH_AND_BLOOD,
    line_pattern(r"deck\s+cards[ :]*(\(\d+\))?").search,
    lambda listed: read_sections(listed, _FABRARY_ZONES),
)
RIFTBOUND = ListFormat(
    "Riftbound list",
    games.RIFTBOUND,
    lambda text: _MAIN_DECK.search(text) and _RIFTBOUND_ZONE.search(text),
    lambda listed: read_sections(listed, _RIFTBOUND_ZONES),
)
