"""Each card with how much of its text was read, and the entries that it is played by."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from bridge.decks.entries import own_effects
from bridge.decks.reading import Request, deck_of
from bridge.messages import messages_of
from tabletop_calc import InputError
from tabletop_calc._games.deck.rules_text.derived import DerivedCard
from tabletop_calc.deck.settings.inputs import read_groups

_TELLING_LETTERS = 8


def listed(request: Request) -> dict[str, Any]:
    deck = deck_of(request)
    if not deck.has_rules_text:
        raise InputError("only Magic's cards are read from their text", "card_data")
    own, read = own_effects(deck, request), deck.derived
    corrected = read
    if own.entries:
        groups = [*deck.options.groups, *read_groups(own.groups)]
        study = deck.studied(derives_effects=True, effects=own.entries, groups=groups)
        corrected = study.derived or read
    commanders = deck.options.commanders

    def described(card: DerivedCard) -> dict[str, Any]:
        return {
            "card": card.name,
            "copies": deck.cards.get(card.name, 0) + (card.name in commanders),
            "isCommander": card.name in commanders,
            "status": "own" if corrected.cards[card.name].is_corrected else card.status,
            "texts": [_marked(text, face, card.unread) for face, text in enumerate(card.texts)],
            "isWhole": not card.left_out,
            "reasons": list(_reasons(card)),
            "hasDrawback": bool(card.drawbacks),
            "assumes": card.assumes,
            "needsOpponent": card.needs_opponent,
            "entries": "\n".join(card.entries),
            "messages": messages_of(own.faults.get(card.name, []), {}),
        }

    return {
        "coverage": corrected.coverage,
        "cards": list(map(described, read.cards.values())),
        "messages": messages_of(own.notes, request),
    }


def _reasons(card: DerivedCard) -> Iterator[str]:
    """What `left_out` says besides quoting the text, which is marked where it stands."""
    words = " ".join(" ".join(card.texts).split())
    for each in card.left_out:
        if remark := re.search(r" \(([^()]*)\)$", each):
            yield remark[1]
        elif each[:_TELLING_LETTERS] not in words:
            yield each


def _marked(text: str, face: int, unread: Sequence[tuple[int, ...]]) -> list[tuple[str, bool]]:
    """Its parts, each with whether it is unread."""
    places = {at for of, start, end in unread if of == face for at in range(start, end)}
    parts = groupby(enumerate(text), lambda each: each[0] in places)
    return [("".join(letter for _, letter in part), is_unread) for is_unread, part in parts]
