"""How the deck was read, for the page's controls, and what is asked about it at first."""

import re
from collections.abc import Iterator
from typing import Any

from bridge.answers import grids_for
from bridge.arguments import arguments_of
from bridge.decks.card_data import lacking_in
from bridge.decks.groups import LAND
from bridge.decks.questions import ROWS, rows_of
from bridge.decks.reading import Deck, Request, deck_of
from bridge.messages import messages_of
from tabletop_calc import Note
from tabletop_calc import deck as library
from tabletop_calc._games.deck.cards.basic_lands import known_facts
from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.lists.games import MAGIC, is_basic_land
from tabletop_calc._games.deck.play.rules import MAGIC_RULES, ONE_TURN, RULES
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import keyword
from tabletop_calc.deck.settings.play import magic_rules_of
from tabletop_calc.deck.tuning.writing import list_text

_RULES = {keyword(name): name for name in RULES}
_MOST_COPIES = {"commander": 1, "brawl": 1, "yugioh": 3, "hearthstone": 2}
_USUAL_MOST, _BASICS_MOVE_BY = 4, 6
_BASIC_ENERGY = re.compile(
    r"(?i)(basic .*|grass|fire|water|lightning|psychic|fighting|darkness|metal|fairy) energy"
)
_LAND_QUESTIONS = (
    "2 to 4 lands at the start = BETWEEN 2 AND 4 <Land> BY TURN 0",
    "3 lands by turn 3 = AT LEAST 3 <Land> BY TURN 3",
    "4 lands by turn 4 = AT LEAST 4 <Land> BY TURN 4",
)
_KINDS = {"pokemon": ("Pokémon", "Trainer", "Energy"), "yugioh": ("Monster", "Spell", "Trap")}


def described(request: Request) -> dict[str, Any]:
    deck, rows = deck_of(request), rows_of(request)
    listed, data, groups = deck.options.deck_list, deck.options.data, deck.groups
    notes = (*deck.settings.list_notes(), *deck.study.notes, *_absences(deck))
    played = [*(card for card, copies in deck.cards.items() if copies), *deck.options.commanders]
    is_changed = listed and deck.options.cards
    return {
        "size": deck.study.size,
        "fillsAHand": deck.study.size > ONE_TURN.hands[0],
        "cards": [
            {
                "card": card,
                "copies": copies,
                "listed": listed.cards[card] if listed else None,
                "range": _range_of(card, copies, deck.rules),
            }
            for card, copies in deck.cards.items()
        ],
        "commanders": deck.options.commanders,
        "changedList": list_text(deck.cards, listed.zones, data) if listed and is_changed else "",
        "groups": {name: cards for name in groups.given if (cards := groups.members(name))},
        "given": groups.given,
        "unticked": groups.unticked,
        "needed": _group_to_tick(deck),
        "landGroup": groups.name_of(LAND),
        "lands": sum(deck.cards.get(card, 0) for card in groups.members(LAND)),
        "unknownLands": groups.unknown_lands,
        "untickedLands": groups.unticked_lands if deck.rules in MAGIC_RULES else [],
        "lacking": lacking_in(request, data),
        "unplayable": [card for card in played if not known_facts(card, data)],
        "scenarios": [scenario.name for scenario in deck.study.shown],
        "proposal": _proposal(deck),
        "otherLines": _other_lines(deck, request),
        "rows": {n: [messages_of(r.notes, {}) for r in rows if r.keyword == n] for n in ROWS},
        "messages": messages_of(notes, request),
    }


def _absences(deck: Deck) -> Iterator[Note]:
    for group, names in deck.groups.absent.items():
        problem = f"<{group}> names {quoted(names)}, which the list does not have"
        yield Note(f"{mention('group')}: {problem}", "warning")


def _other_lines(deck: Deck, request: Request) -> list[dict[str, Any]]:
    if not deck.options.deck_list:
        return []
    listed = arguments_of({"keywords": {}, "files": request["files"]})["deck"]
    return grids_for(library.check(deck=listed, commander=deck.options.commanders or "none"))[1:]


def _group_to_tick(deck: Deck) -> str | None:
    """The game needs it, and neither the list nor card data gives it."""
    groups = deck.groups
    if deck.rules in MAGIC_RULES:
        return None if deck.options.data or groups.is_headed(LAND) else groups.name_of(LAND)
    return "Basic" if deck.rules == "pokemon" and not groups.given["Basic"] else None


def _range_of(card: str, copies: int, rules: str) -> tuple[int, int]:
    """The counts that the best mix tries. A list that is past the game's limit knows better."""
    if is_basic_land(card) or _BASIC_ENERGY.fullmatch(card):
        return max(0, copies - _BASICS_MOVE_BY), copies + _BASICS_MOVE_BY
    return 0, max(copies, _MOST_COPIES.get(rules, _USUAL_MOST))


def _proposal(deck: Deck) -> dict[str, str]:
    rules = _rules_of(deck)
    asked = [] if deck.study.scenarios else _first_questions(deck, rules)
    view = "goldfish" if rules in MAGIC_RULES and _can_race(deck) else ""
    return {"rules": rules, "scenario": "\n".join(asked), "view": view}


def _can_race(deck: Deck) -> bool:
    """Data that has types alone says nothing of how the deck wins."""
    cards = deck.options.data.cards.values() if deck.options.data and deck.has_rules_text else ()
    faces = [face for card in cards for face in card.faces]
    creatures = (face for face in faces if "Creature" in face.types)
    return any(face.cost for face in faces) and all(face.power for face in creatures)


def _rules_of(deck: Deck) -> str:
    listed = deck.options.deck_list
    if listed is None:
        return ""
    looks_like_magic = deck.groups.members(LAND) or listed.format.startswith("Arena")
    game = deck.options.game or (MAGIC if looks_like_magic else "")
    return magic_rules_of(listed) if game == MAGIC else _RULES.get(keyword(game), "")


def _first_questions(deck: Deck, rules: str) -> Iterator[str]:
    cards, lands = deck.cards, {*deck.groups.members(LAND), *deck.groups.known_lands}
    spells = [card for card in cards if card not in lands and not re.search(r"[][<=]", card)]
    one_of_each = {cards[card]: card for card in reversed(spells)}
    counts = sorted((n for n in one_of_each if 0 < n <= _USUAL_MOST), reverse=True)
    if rules in MAGIC_RULES:
        yield from _LAND_QUESTIONS
        yield from (
            f"{one_of_each[n]} at the start = [{one_of_each[n]}] BY TURN 0" for n in counts[:1]
        )
    else:
        yield from (f"<{kind}>" for kind in _KINDS.get(rules, ()) if deck.groups.members(kind))
        yield from (f"[{one_of_each[n]}]" for n in counts)
