"""The Decks page's one deck: how it was read, and what is asked about it at first."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from bridge.arguments import arguments_of
from bridge.messages import messages_of
from tabletop_calc import CalcError, Note, deck
from tabletop_calc._frame.keywords import with_defaults
from tabletop_calc._games.deck.cards.basic_lands import BASIC_LANDS
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.play.rules import MAGIC_RULES, RULES
from tabletop_calc._games.deck.study import Study
from tabletop_calc._games.deck.study.deck_builder import BLANK
from tabletop_calc._inputs.names import keyword
from tabletop_calc.deck.keywords import Compare
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.settings.play import magic_rules_of

ROWS = ("scenario", "avoid")
"""The keywords that hold a question on each row."""

_OF_THE_DECK = ("deck", "card", "group", "commander", "card_data", "unknown")
_RULES = {keyword(name): name for name in RULES}
_MOST_COPIES = {"commander": 1, "brawl": 1, "yugioh": 3, "hearthstone": 2}
_USUAL_MOST, _BASICS_MOVE_BY = 4, 6
_BASIC_LANDS = {keyword(land.name) for land in BASIC_LANDS.values()}
_BASIC_ENERGY = re.compile(
    r"(?i)(basic .*|grass|fire|water|lightning|psychic|fighting|darkness|metal|fairy) energy"
)
_LAND_QUESTIONS = (
    "2 to 4 lands at the start = BETWEEN 2 AND 4 <Land> BY TURN 0",
    "3 lands by turn 3 = AT LEAST 3 <Land> BY TURN 3",
    "4 lands by turn 4 = AT LEAST 4 <Land> BY TURN 4",
)
_KINDS = {"pokemon": ("Pokémon", "Trainer", "Energy"), "yugioh": ("Monster", "Spell", "Trap")}


@dataclass
class Reading:
    """`assumed` are the groups that the game needs and that nothing gave, as far as they are known.

    `rows` has the notes on each question, under its keyword.
    """

    settings: DeckSettings
    study: Study
    assumed: dict[str, list[str]] = field(default_factory=dict)
    rows: dict[str, list[list[Note]]] = field(default_factory=dict)

    def members(self, group: str) -> list[str]:
        catalogue = self.study.catalogue
        found = (card for name in catalogue.groups_meant(group) for card in catalogue.groups[name])
        return list(dict.fromkeys(found))

    @property
    def unknown_lands(self) -> list[str]:
        """They are in the group of lands, but nothing says which mana they make."""
        data = self.settings.options.data
        lands = (card for card in self.members("Land") if keyword(card) not in _BASIC_LANDS)
        return [card for card in lands if not (data and data.find(card))]


def reading_of(request: dict[str, Any]) -> Reading:
    keywords = request["keywords"]
    kept = {name: keywords[name] for name in (*_OF_THE_DECK, *ROWS, "rules") if name in keywords}
    return _reading(json.dumps([kept, request.get("files", {}), request.get("facts")]))


@lru_cache(maxsize=2)
def _reading(question: str) -> Reading:
    keywords, files, facts = json.loads(question)
    given = arguments_of({"keywords": keywords, "files": files, "facts": facts})
    file = given.get("file") or given.get("files")
    of_deck = {name: given[name] for name in _OF_THE_DECK if name in given}
    if (rules := keywords.get("rules")) in MAGIC_RULES:  # They may tell the commander.
        of_deck["rules"] = rules

    def read(**more: Any) -> Reading:
        settings = DeckSettings.read(
            file, with_defaults(Compare, {**of_deck, **more, "keep_going": True})
        )
        settings = settings.changed(lambda each: replace(each, is_played=False))
        with settings.explaining():
            return Reading(settings, settings.study(file))

    reading = read()
    if rules in MAGIC_RULES and not reading.members("Land"):
        basics = [card for card in reading.study.deck if keyword(card) in _BASIC_LANDS]
        of_deck["group"] = [*of_deck.get("group", []), *group_lines({"Land": basics})]
        reading = read()
        reading.assumed = {"Land": basics}
    elif rules == "pokemon" and not reading.members("Basic"):
        reading.assumed = {"Basic": []}
    # Effects can create cards that a question names. Their own faults are told with the answer.
    judged = reading
    with suppress(CalcError):
        judged = read(effects=given["effects"]) if "effects" in given else reading
    reading.rows = _notes_by_row(judged, file, {name: keywords.get(name, []) for name in ROWS})
    return reading


def group_lines(groups: dict[str, list[str]]) -> list[str]:
    return [f"{name}={'; '.join(cards)}" for name, cards in groups.items() if cards]


def is_faulty(notes: list[Note]) -> bool:
    return any(note.level == "error" for note in notes)


def _notes_by_row(
    reading: Reading, file: Any, rows: dict[str, list[str]]
) -> dict[str, list[list[Note]]]:
    """Each row is read after the sound ones above it, since it may name those."""

    def news(asked: dict[str, list[str]], known: list[Note]) -> list[Note]:
        settings = reading.settings.changed(
            lambda o: replace(
                o, scenarios=asked["scenario"], avoided=asked["avoid"], is_played=True
            )
        )
        try:
            notes = settings.study(file).notes
        except CalcError as error:
            notes = error.notes or (Note(error.wording, "error"),)
        return [n for n in notes if n not in known and "dropped for their" not in n.wording]

    known, sound = list(reading.study.notes), {name: list[str]() for name in ROWS}
    if not news(rows, known):
        return {name: [[] for _ in texts] for name, texts in rows.items()}
    found = {name: list[list[Note]]() for name in ROWS}
    for name, texts in rows.items():
        for text in texts:
            notes = news(sound | {name: [*sound[name], text]}, known)
            found[name].append(notes)
            if not is_faulty(notes):
                sound[name].append(text)
                known += notes
    return found


def described(request: dict[str, Any]) -> dict[str, Any]:
    from bridge.answers import grids_for

    reading = reading_of(request)
    study, options = reading.study, reading.settings.options
    rules, groups = request["keywords"].get("rules", ""), study.catalogue.groups
    cards = {card: copies for card, copies in study.deck.items() if card != BLANK}
    given = arguments_of(request)
    lines = (
        deck.check(deck=given["deck"], commander=options.commanders or "none")
        if options.deck_list
        else None
    )
    return {
        "size": study.size,
        "cards": [
            {"card": card, "copies": copies, "range": _range_of(card, copies, rules)}
            for card, copies in cards.items()
        ],
        "groups": {name: list(dict.fromkeys(of)) for name, of in groups.items() if of},
        "assumed": next(iter(reading.assumed), None),
        "unknownLands": reading.unknown_lands,
        "names": [*cards, *options.commanders],
        "scenarios": [scenario.name for scenario in study.scenarios],
        "proposal": _proposal(reading, cards),
        "otherLines": grids_for(lines)[1:] if lines else [],
        "rows": {
            name: [messages_of(notes, {}) for notes in rows] for name, rows in reading.rows.items()
        },
        "messages": messages_of((*reading.settings.list_notes(), *study.notes), request),
    }


def _range_of(card: str, copies: int, rules: str) -> tuple[int, int]:
    """The counts that the best mix tries. A list that is past the game's limit knows better."""
    is_basic = keyword(card) in _BASIC_LANDS or _BASIC_ENERGY.fullmatch(card)
    if is_basic:
        return max(0, copies - _BASICS_MOVE_BY), copies + _BASICS_MOVE_BY
    return 0, max(copies, _MOST_COPIES.get(rules, _USUAL_MOST))


def _proposal(reading: Reading, cards: dict[str, int]) -> dict[str, str]:
    options = reading.settings.options
    rules = _rules_of(options.deck_list, bool(reading.members("Land")))
    asked = [] if reading.study.scenarios else _first_questions(reading, rules, cards)
    return {"rules": rules, "scenario": "\n".join(asked)}


def _rules_of(listed: DeckList | None, has_lands: bool) -> str:
    if listed is None:
        return ""
    is_magic = listed.game is None and (has_lands or listed.format.startswith("Arena"))
    rules = "magic" if is_magic else _RULES.get(keyword(listed.game or ""), "")
    return magic_rules_of(listed) if rules == "magic" else rules


def _first_questions(reading: Reading, rules: str, cards: dict[str, int]) -> Iterator[str]:
    lands = reading.members("Land")
    if rules in MAGIC_RULES:
        yield from _LAND_QUESTIONS
    yield from (f"<{kind}>" for kind in _KINDS.get(rules, ()) if reading.members(kind))
    spells = (c for c in cards if c not in lands and keyword(c) not in _BASIC_LANDS)
    one_of_each = {cards[card]: card for card in reversed(list(spells)) if "]" not in card}
    counts = sorted((n for n in one_of_each if 0 < n <= _USUAL_MOST), reverse=True)
    yield from (f"[{one_of_each[n]}]" for n in counts[: 1 if rules in MAGIC_RULES else None])
