"""A list as the plain text that Arena and Moxfield import."""

from collections.abc import Mapping

from tabletop_calc._games.deck.cards.facts import CardData
from tabletop_calc._games.deck.lists.vocabulary import COMMANDER, COMPANION, MAYBEBOARD, TOKENS

_BOTH_NAMES = ("", "split", "aftermath")
"""Of the other layouts, Arena only takes the front's name."""


def list_text(
    cards: Mapping[str, int], zones: Mapping[str, Mapping[str, int]], data: CardData | None
) -> str:
    def name_of(card: str) -> str:
        facts = data.find(card) if data else None
        return card if not facts or facts.layout in _BOTH_NAMES else card.split(" // ")[0]

    sections = {COMMANDER: {}, COMPANION: {}, "deck": cards, **zones}
    return "\n".join(
        f"{zone.title()}\n" + "".join(f"{n} {name_of(card)}\n" for card, n in held.items() if n)
        for zone, held in sections.items()
        if held and zone not in (MAYBEBOARD, TOKENS)
    )
