"""The cards of a group that the user wrote, by their names or by patterns."""

from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from glob import escape

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.cards.basic_lands import known_facts
from tabletop_calc._games.deck.cards.facts import CardData
from tabletop_calc._games.deck.cards.names import CardNames, quoted
from tabletop_calc._games.deck.language.groups import WrittenGroup
from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._inputs.names import fold, keyword

MAX_COMPARISONS = 1_000_000
_folded = lru_cache(MAX_CARDS)(fold)
_BASICS = ("Basic", "Basics", "Basic Pokémon", "Pokémon de base", "Basis-Pokémon")


def check_patterns(groups: Iterable[WrittenGroup], cards: int) -> None:
    patterns = sum("*" in pattern for group in groups for pattern in group.patterns)
    if patterns * cards > MAX_COMPARISONS:
        problem = f"{patterns:,} patterns for {cards:,} different cards are past the limit"
        raise LimitError(f"{problem} of {MAX_COMPARISONS:,} comparisons; name the cards")


def members_of(group: WrittenGroup, cards: Sequence[str], names: CardNames) -> list[str]:
    members = []
    for pattern in group.patterns:
        if len(found := names.matches(pattern)) > 1:
            raise InputError(f"<{group.name}>: '{pattern}' could be {quoted(found, ' or ')}")
        members += found or fitting(pattern, cards)
    return list(dict.fromkeys(members))


def fitting(pattern: str, cards: Iterable[str]) -> list[str]:
    if "*" not in pattern:
        return []
    wild = "*".join(map(escape, fold(pattern).split("*")))
    return [card for card in cards if fnmatchcase(_folded(card), wild)]


def groups_by_type(cards: Iterable[str], data: CardData) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {each: [] for each in data.usual_types}
    for card in cards:
        for each in facts.types if (facts := known_facts(card, data)) else ():
            groups.setdefault(each, []).append(card)
    return groups


def basic_pokemon(*found: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """The group <Basic>, from a list's headings or from card data. Basic Energy is not of it."""
    cards: dict[str, list[str]] = {}
    for name, members in (each for groups in found for each in groups.items()):
        cards.setdefault(keyword(name), []).extend(members)
    basics = (card for name in _BASICS for card in cards.get(keyword(name), []))
    pokemon = [c for c in basics if c not in cards.get("energy", []) and not c.endswith(" Energy")]
    return {"Basic": list(dict.fromkeys(pokemon))} if pokemon else {}
