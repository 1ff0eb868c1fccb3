"""How each game opens: its hand, its mulligan, and its first turn."""

from dataclasses import dataclass
from enum import Enum, auto


class Mulligan(Enum):
    NONE = auto()
    LONDON = auto()
    """Reshuffle and draw a whole hand. On keeping, a card goes to the bottom for each mulligan."""
    REDRAW = auto()
    """Reshuffle and draw a whole hand, at no cost."""
    UNTIL_KEPT = auto()
    SWAP = auto()
    """Set any cards aside, draw as many, and shuffle those in."""


@dataclass(frozen=True)
class GameRules:
    """`hands` are the first and the second player's. `free` mulligans cost no card.

    On the first player's first turn, a card with the label `barred` cannot be played. A list of one
    of the `commander_decks` sizes has a commander among its cards.
    """

    name: str
    hands: tuple[int, int]
    first_player_draws: bool
    mulligan: Mulligan = Mulligan.NONE
    usual_mulligans: int | None = None
    free: int = 0
    set_aside: int = 0
    barred: str | None = None
    commander_decks: tuple[int, ...] = ()

    def most_mulligans(self, hand: int) -> int:
        return hand + self.free if self.mulligan is Mulligan.LONDON else self.usual_mulligans or 0


RULES = {
    rules.name: rules
    for rules in (
        GameRules("magic", (7, 7), False, Mulligan.LONDON, 2),
        GameRules("commander", (7, 7), True, Mulligan.LONDON, 3, free=1, commander_decks=(100,)),
        GameRules("brawl", (7, 7), False, Mulligan.LONDON, 3, free=1, commander_decks=(60, 100)),
        GameRules("yugioh", (5, 5), False),
        GameRules("pokemon", (7, 7), True, Mulligan.UNTIL_KEPT, set_aside=6, barred="supporter"),
        GameRules("lorcana", (7, 7), False, Mulligan.SWAP, 1),
        GameRules("hearthstone", (3, 4), True, Mulligan.SWAP, 1),
        GameRules("one-piece", (5, 5), False, Mulligan.REDRAW, 1, set_aside=5),
    )
}

MAGIC_RULES = {name: RULES[name] for name in ("magic", "commander", "brawl")}

ONE_TURN = GameRules("", (5, 5), False)
"""With no game named, effects are played for one turn, for which no card is drawn."""


@dataclass(frozen=True)
class Situation:
    """What one row asks: so many `cards`, after at most so many `mulligans`, by that `turn`.

    With `soonest`, play is for the earliest turn up to that one. With the opponent's `life`, every
    other way to win counts as that much damage.
    """

    rules: GameRules
    cards: int
    turn: int = 1
    going: str = "first"
    mulligans: int | None = None
    set_aside: int = 0
    soonest: bool = False
    life: int | None = None

    @property
    def draws(self) -> int:
        """At the start of the turns so far."""
        skips_one = self.going == "first" and not self.rules.first_player_draws
        return max(0, self.turn - 1) if skips_one else self.turn
