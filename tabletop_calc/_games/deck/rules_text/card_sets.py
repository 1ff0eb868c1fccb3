"""The cards of one deck that a description fits, and how they are written."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from tabletop_calc._games.deck.rules_text.cards import Card
from tabletop_calc._games.deck.rules_text.descriptions import Traits
from tabletop_calc._games.deck.rules_text.terms import Cards, Token, terms_in, walk

_MOST_SPELT_OUT = 2
_MOST_PLAYED_FROM_EXILE = 30
"""That doubles the entries, which is too slow for a deck of more different cards."""
_NOUNS = {"field": "you control", "cast": "spell", "spell": "spell"}
_UNSPOKEN = (
    "arriving",
    "tapping",
    "non-stand-in",
    "non-indestructible",
    "non-commander",
    "non-shroud",
)


class CardSets:
    """`groups` gains a name for each set that is too long to spell out.

    `permits` are what lets cards be played from the discard pile, and `numbers` what cards keep.
    The zone `spell` holds all that can be cast, and `cast` those whose casting counts: a spell that
    only has the opponent's cards to work on has nothing to be cast at.
    """

    def __init__(
        self,
        cards: Sequence[Card],
        tokens: Sequence[Card],
        drawn: Container[str],
        originals: Mapping[str, Token],
    ) -> None:
        self.originals = originals
        self.groups: dict[str, list[str]] = {}
        deck = {card.name: card.traits for card in cards if card.name in drawn}
        spells = {c.name: c.traits for c in cards if any(not each.is_land for each in c.readings)}
        every = tuple(reading.steps() for card in cards for reading in card.readings)
        has_room = len(deck) <= _MOST_PLAYED_FROM_EXILE and "to outside" not in walk(every)
        self.casts_for_free = "to free" in walk(every)
        self.plays_from_exile = has_room and bool(terms_in(every, "impulse"))
        of_permanents = [(p.name, p.reading.steps()) for card in cards for p in card.permanents]
        self.permits: list[tuple[Any, ...]] = [
            (n, *s.parts) for n, block in of_permanents for s in terms_in(block, "lets")
        ]
        self.numbers = [(*s.parts, n) for n, block in of_permanents for s in terms_in(block, "own")]
        self._has_spells = any(not card.is_land for card in cards if card.name in drawn)
        self._zones: dict[str, Mapping[str, Traits]] = {
            "deck": deck,
            "hand": deck,
            "outside": deck,
            "discard": {name: each for name, each in deck.items() if "vanishing" not in each.tags},
            "field": {p.name: p.traits for card in (*cards, *tokens) for p in card.permanents},
            "spell": spells,
            "cast": {name: each for name, each in spells.items() if "unheard" not in each.tags},
        }

    def members(self, cards: Cards, itself: str) -> list[str]:
        """Of `other` cards, it has none with that name."""
        named = self._zones[cards.zone].items()
        if (word := "".join(cards.kinds[0][:1])).startswith("called "):
            return [name for name, _ in named if word == f"called {name}"]
        fitting = (n for n, t in named if (t.tagged("~") if n == itself else t).fits(cards.kinds))
        found = [name for name in fitting if name != itself or not cards.other]
        source = self._zones["field"].get(itself) or self._zones["spell"].get(itself)
        if source and cards.zone == "field" and "non-shroud" in cards.kinds[0]:
            shields = {f"protection from {tag}" for tag in source.tags}
            return [name for name in found if not shields & self._zones["field"][name].tags]
        return found

    def is_every(self, cards: Cards) -> bool:
        """Whether any card of its zone will do."""
        whole = {"cast": "spell", "discard": "deck"}.get(cards.zone, cards.zone)
        is_plain = cards.kinds == ((),) and not cards.other and whole != "field"
        return is_plain and len(self._zones[cards.zone]) == len(self._zones[whole])

    def fit_all_spells(self, cards: Cards) -> bool:
        """A list of nothing but lands says nothing about its spells."""
        fitting = self.members(replace(cards, zone="spell"), "")
        return self._has_spells and len(fitting) == len(self._zones["spell"])

    def written(self, cards: Cards, itself: str, most_spelt_out: int = _MOST_SPELT_OUT) -> str:
        members = self.members(cards, itself)
        if len(members) <= most_spelt_out:
            names = " OR ".join(f"[{name}]" for name in members)
            return f"({names})" if members[1:] else names
        kinds = (" ".join(w for w in kind if w not in _UNSPOKEN) for kind in cards.kinds)
        title = (
            f"{' or '.join(dict.fromkeys(kinds)).strip() or 'any'} {_NOUNS.get(cards.zone, 'card')}"
        )
        title = re.sub(
            r"[;={}<>]|//", "", (title + " besides ~" * cards.other).replace("~", itself)
        )
        titles = (title + f" {n}" * (n > 1) for n in count(1))
        return (
            f"<{next(name for name in titles if self.groups.setdefault(name, members) == members)}>"
        )
