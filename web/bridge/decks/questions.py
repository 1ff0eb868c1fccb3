"""The rows of questions. Each is judged on its own, so that a fault in one hides no other."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from bridge.decks.entries import derived_file, own_effects
from bridge.decks.reading import Deck, Request, deck_of
from tabletop_calc import CalcError, Document, Note
from tabletop_calc._games.deck.language.conditions import members
from tabletop_calc._games.deck.language.expressions import CanPay, Damage, Placed, parts_of
from tabletop_calc._games.deck.language.scenario_file import read_lone_expression
from tabletop_calc._games.deck.study import Study
from tabletop_calc._games.deck.study.scenarios import Scenario
from tabletop_calc._inputs.errors import has_faults
from tabletop_calc.deck.settings.inputs import read_groups

ROWS = ("scenario", "avoid")
"""The keywords that hold a question on each row."""


class Row(NamedTuple):
    """A faulty one has no `scenario`. It names the `cards`, on their own or through a group."""

    keyword: str
    text: str
    notes: list[Note]
    scenario: Scenario | None = None
    cards: frozenset[str] = frozenset()

    @property
    def name(self) -> str:
        return self.scenario.name if self.scenario else self.text

    @property
    def expression(self) -> str:
        return self.text if self.name == self.text else self.text.rpartition("=")[2].strip()

    @property
    def needs_play(self) -> bool:
        parts = parts_of([self.scenario.expression] if self.scenario else [])
        return any(isinstance(p, CanPay | Damage | Placed) and p.words != "IN HAND" for p in parts)

    def last_turn(self, usual: int) -> int:
        clauses = (*self.scenario.goal, *self.scenario.given) if self.scenario else ()
        return max((usual if each.turn is None else each.turn for each in clauses), default=0)


def alone(row: Row, rows: Sequence[Row]) -> Row:
    """With the rows that it names spelt out."""
    text = row.text
    for earlier in reversed(rows[: rows.index(row)]):
        is_timed = earlier.scenario and earlier.scenario.is_timed  # A time is never in brackets.
        spelt = earlier.expression if is_timed else f"({earlier.expression})"
        text = text.replace(f"<{earlier.name}>", spelt)
    return row._replace(text=text)


def keywords_of(rows: Sequence[Row]) -> dict[str, list[str]]:
    return {name: [row.text for row in rows if row.keyword == name] for name in ROWS}


def rows_of(request: Request) -> list[Row]:
    names = (*ROWS, "card", "commander", "rules", "group")
    keywords = {name: value for name, value in request["keywords"].items() if name in names}
    if not keywords.keys() & ROWS:
        return []
    own = {name: request["own"][name] for name in ("unticked", "land", "corrections")}
    files = {"file" if name == "files" else name: each for name, each in request["files"].items()}
    asked = {"keywords": keywords, "own": own, "files": files, "facts": request.get("facts")}
    return _rows(json.dumps(asked, sort_keys=True))


@lru_cache(maxsize=2)
def _rows(question: str) -> list[Row]:
    request = json.loads(question)
    deck, keywords = deck_of(request), request["keywords"]
    effects, known = dict[str, Any](), list(deck.study.notes)
    # Effects can create cards that a question names. Their own faults are told with the answer.
    with suppress(CalcError):
        found = _effects_of(deck, request)
        effects, known = found, list(deck.studied(**found).notes) if found else known

    def judged(before: list[Row], new: list[Row]) -> list[Row]:
        asked = keywords_of([*before, *new])
        try:
            study = deck.studied(
                **effects, scenarios=asked["scenario"], avoided=asked["avoid"], is_played=True
            )
        except CalcError as error:
            notes = _news(error.notes or [Note(error.wording, "error")], known)
            return [row._replace(notes=notes or [Note(error.wording, "error")]) for row in new]
        notes = _news(study.notes, known)
        return [_read(row._replace(notes=notes), study) for row in new]

    written = [Row(name, text, []) for name in ROWS for text in keywords.get(name, [])]
    if not (rows := judged([], written))[0].notes:
        return rows
    rows = []
    for row in written:  # Each is read after the sound ones above it, since it may name those.
        rows += judged([each for each in rows if each.scenario], [row])
        known += rows[-1].notes if rows[-1].scenario else []
    return rows


def _effects_of(deck: Deck, request: Request) -> dict[str, Any]:
    if not deck.is_played_from_text:
        file = request["files"].get("effects")
        return {"library": Document(file["text"], file["name"])} if file else {}
    own = own_effects(deck, request)
    groups = [*deck.options.groups, *read_groups(own.groups)]
    return {"library": derived_file(deck), "effects": own.entries, "groups": groups}


def _news(notes: Sequence[Note], known: list[Note]) -> list[Note]:
    return [n for n in notes if n not in known and "dropped for their" not in n.wording]


def _read(row: Row, study: Study) -> Row:
    if has_faults(row.notes):
        return row
    name = read_lone_expression(row.text, row.keyword).name
    scenario = next(each for each in study.scenarios if each.name == name)
    clauses = (*scenario.goal, *scenario.given)
    cards = (study.mentioned[card] for each in clauses for card in members(each.condition.mentions))
    return row._replace(scenario=scenario, cards=frozenset(cards))
