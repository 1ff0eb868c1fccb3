"""Soleil Noir's cards and difficulties, from any spelling into that of the page's pickers."""

from collections.abc import Callable, Iterable
from typing import Any

from tabletop_calc import CalcError
from tabletop_calc._games.soleil_noir.cards import (
    JOKER,
    Card,
    read_cards,
    read_combinations,
    read_removed,
    value_name,
)
from tabletop_calc._games.soleil_noir.draw import JOKERS
from tabletop_calc.soleil_noir.settings import PackSettings


def picked(request: dict[str, Any]) -> dict[str, Any]:
    """`items` are None where the text cannot be read. The question itself then says why."""
    try:
        pack = PackSettings.read(
            {"jokers": request["jokers"] or JOKERS, "decks": request["decks"] or 1}
        )
        readers: dict[str, Callable[[str], Iterable[str]]] = {
            "holding": lambda text: map(_spelt, read_cards(text, None)),
            "without": lambda text: map(_spelt, read_removed(text, pack.deck.cards)),
            "difficulties": lambda text: (
                f"{size}x{value_name(value)}"
                for size, value in read_combinations(text, pack.deck.largest_natural_group())
            ),
        }
        return {"items": list(readers[request["field"]](request["text"]))}
    except CalcError:
        return {"items": None}


def _spelt(card: Card) -> str:
    return "joker" if card == JOKER else value_name(card.value) + card.suit[0]
