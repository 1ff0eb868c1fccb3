"""Star Wars Unlimited: lines such as `3 | Name | Subtitle`, and SWUDB's JSON."""

import json
import re

from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat, line_pattern
from tabletop_calc._games.deck.lists.formats.sections import read_sections
from tabletop_calc._games.deck.lists.games import STAR_WARS
from tabletop_calc._games.deck.lists.text.card_line import CardLine
from tabletop_calc._games.deck.lists.vocabulary import LEADER, MAIN, SIDEBOARD, meanings
from tabletop_calc._inputs.names import keyword

_ZONES = meanings(
    {MAIN: "deck", LEADER: "leader, leaders, second leader", "base": "base", SIDEBOARD: "sideboard"}
)
_CARD = re.compile(r"(\d{1,9}) ?\| ?(.+)")
_CARD_LINE = line_pattern(r"\d+\s*\|.+")
_HEADER = line_pattern(r"(leaders?|base|(main ?)?deck)[\d ():]*")


def _read_card(text: str) -> CardLine | None:
    found = _CARD.fullmatch(text)
    return CardLine(found[2], int(found[1]), counted=True) if found else None


def _read_json(listed: DeckList) -> None:
    try:
        top = json.loads(listed.text)
    except json.JSONDecodeError as error:
        listed.fault(f"not well-formed JSON ({error.msg})", error.lineno)
        return
    except (RecursionError, ValueError):
        top = None
    sections = {keyword(key): value for key, value in top.items()} if isinstance(top, dict) else {}
    if not isinstance(sections.get("deck"), list):
        listed.refuse(
            'the only JSON that is read is SWUDB\'s, with a "deck" of ids and counts; export the '
            "list as text, with lines such as '4 Name'"
        )
        return
    for key, section in sections.items():
        entries = section if isinstance(section, list) else [section] if section else []
        for place, entry in enumerate(entries if key in _ZONES else (), start=1):
            fields = entry if isinstance(entry, dict) else {}
            card, copies = str(fields.get("id") or "").strip(), str(fields.get("count"))
            if card and (count := re.fullmatch(r"\s*([0-9]{1,9})(\.0)?\s*", copies)):
                listed.add(card, int(count[1]), None, _ZONES[key])
            else:
                listed.refuse(f'entry {place} of "{key}" needs an "id" and a whole "count"')
    listed.mark_the_rest("markup")


TEXT = ListFormat(
    "Star Wars Unlimited list",
    STAR_WARS,
    lambda text: _CARD_LINE.search(text) and _HEADER.search(text),
    lambda listed: read_sections(listed, _ZONES, _read_card),
)
JSON = ListFormat("SWUDB JSON", STAR_WARS, re.compile(r'\s*(\{|\[\s*["{\[])').match, _read_json)
