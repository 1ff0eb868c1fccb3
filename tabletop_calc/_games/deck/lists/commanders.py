"""The commanders of lists that mark none."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.lists.games import COMMANDER_SIZE, MAGIC, is_singleton
from tabletop_calc._games.deck.lists.vocabulary import CAST_FROM_OUTSIDE, COMMANDER, MAIN, SIDEBOARD
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import fold, hint, misspelling_of

_NONE = "none"


def mark_commanders(lists: Sequence[DeckList], names: Sequence[str], sizes: Container[int]) -> None:
    """Each name is the commander of the lists that hold it. One that none holds is added to all.

    By the rules of the question, a deck of one of the `sizes` has a commander.
    """
    if list(map(fold, names)) == [_NONE]:
        return
    for name in dict.fromkeys(names):
        if not name.strip():
            raise InputError("the name is empty", "commander")
        moved = [_move(listed, name) for listed in lists]
        for listed in () if any(moved) else lists:
            _add(listed, name)
    for listed in lists:
        if listed.game in (MAGIC, None) and listed.left_out.keys().isdisjoint(CAST_FROM_OUTSIDE):
            _find(listed, sizes)


def _find(listed: DeckList, sizes: Container[int]) -> None:
    """Magic Online exports the commanders as the sideboard."""
    size, aside = listed.cards.total(), listed.zones.get(SIDEBOARD, Counter())
    if size in sizes or (size == COMMANDER_SIZE and is_singleton(listed.cards.values())):
        raise InputError(
            f"{listed.source} has {size} cards and marks no commander; name it with "
            f"{mention('commander')}, or give {mention('commander')} {_NONE} to draw from all"
        )
    if aside.total() == len(aside) <= 2 and size + len(aside) in sizes:
        for card in list(aside):
            _take_one(listed, SIDEBOARD, aside, card)
            listed.tell(f"'{card}' of the sideboard is taken as a commander")


def _move(listed: DeckList, name: str) -> bool:
    zones = {COMMANDER: Counter[str](), MAIN: listed.cards} | listed.zones
    for zone, cards in zones.items():
        card = next((card for card in cards if _is_named(card, name)), None)
        if card is None:
            continue
        if zone != COMMANDER:
            _take_one(listed, zone, cards, card)
        return True
    return False


def _is_named(card: str, name: str) -> bool:
    faces, typed = (re.split("/+", fold(each)) for each in (card, name))
    return faces[0] == typed[0] and (faces == typed or 1 in (len(faces), len(typed)))


def _take_one(listed: DeckList, zone: str, cards: Counter[str], card: str) -> None:
    cards[card] -= 1
    if not cards[card]:
        del cards[card]
        listed.taken = [
            each._replace(zone=COMMANDER) if (each.card, each.zone) == (card, zone) else each
            for each in listed.taken
        ]
    if card not in listed.cards:
        listed.groups = {
            group: [each for each in members if each != card]
            for group, members in listed.groups.items()
        }
    _seat(listed, card)


def _add(listed: DeckList, name: str) -> None:
    known = listed.everywhere()
    in_full = (card for card in known if re.match(rf"(?i){re.escape(name)}(,| the | of )", card))
    meant = next(in_full, None) or misspelling_of(name, known)
    if meant or listed.cards.total() + listed.left_out.get(COMMANDER, 0) >= COMMANDER_SIZE:
        nearest = f"; did you mean '{meant}'?" if meant else hint(name, known)
        raise InputError(f"'{name}' is not in {listed.source}{nearest}", "commander")
    listed.tell(f"'{name}' is not listed, and is added")
    _seat(listed, name)


def _seat(listed: DeckList, card: str) -> None:
    listed.add(card, 1, None, COMMANDER)
    listed.game = listed.game or MAGIC
