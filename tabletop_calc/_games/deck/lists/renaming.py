"""Names for the cards of a list that has only their numbers."""

import re
from collections import Counter
from collections.abc import Mapping

from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._inputs.mentions import mention


def rename(listed: DeckList, names: Mapping[int, str]) -> None:
    """Artworks of one card merge, and its numbers still match it."""

    def named(card: str) -> str:
        return names.get(int(card), card) if _is_number(card) else card

    def renamed(cards: Counter[str]) -> Counter[str]:
        merged: Counter[str] = Counter()
        for card, copies in cards.items():
            merged[named(card)] += copies
        return merged

    numbers = list(filter(_is_number, listed.cards))
    if not numbers:
        listed.warn(f"{mention('names')} has no effect, since this list has no passcodes")
    if unknown := [number for number in numbers if int(number) not in names]:
        listed.warn(f"no name is known for {', '.join(unknown)}; these keep their passcodes")
    listed.aliases |= {card: named(card) for card in listed.everywhere() if named(card) != card}
    listed.cards = renamed(listed.cards)
    listed.zones = {zone: renamed(cards) for zone, cards in listed.zones.items()}
    listed.groups = {group: list(map(named, cards)) for group, cards in listed.groups.items()}
    listed.taken = [each._replace(card=each.card and named(each.card)) for each in listed.taken]


def has_numbers(listed: DeckList) -> bool:
    return any(map(_is_number, listed.cards))


def _is_number(card: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,10}", card))
