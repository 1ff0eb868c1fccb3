"""The keys of a deck's tables."""

from collections.abc import Iterable

from tabletop_calc._results.layout import Column

GAME = "deck"
FILE = Column("file", "File")
DECK = Column("deck", "Deck")
SCENARIO = Column("scenario", "Scenario")
CARDS = Column("cards", "Cards")
TURN = Column("turn", "Turn")
GOING = Column("going", "Going")
MULLIGANS = Column("mulligans", "Mulligans")


def mix_columns(cards: Iterable[str]) -> tuple[Column, ...]:
    return tuple(Column("mix", card, entry=card) for card in cards)
