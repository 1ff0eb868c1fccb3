"""Casting a spell on time. The mulligans are those of Frank Karsten's study of 2022."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from tabletop_calc._games.deck.costs import Cost, letters_of
from tabletop_calc._games.deck.mana.lands import ALWAYS, Land
from tabletop_calc._games.deck.mana.settling import settled
from tabletop_calc._games.deck.play.rules import GameRules
from tabletop_calc._games.deck.rules_text.descriptions import Kinds

HAND = 7
PAID_MULLIGANS = 3
EVENTS = ("castable", "given-lands")

Number = TypeVar("Number")


class Outcomes(NamedTuple, Generic[Number]):
    """That the cost can be paid; that there are lands `enough` to pay one mana each; and `both`."""

    castable: Number
    enough: Number
    both: Number


class Attempt(NamedTuple):
    """A hand of seven that puts so many cards on the `bottom`, and is kept with `lands` left."""

    bottom: int
    lands: range

    def lands_to_bottom(self, lands: int) -> int:
        """Spells go first, down to 3, 2 and 1 of them."""
        spare_spells = max(0, HAND - lands - (4 - self.bottom))
        return max(0, self.bottom - spare_spells)

    def keeps(self, lands: int) -> bool:
        return lands - self.lands_to_bottom(lands) in self.lands


def attempts_of(rules: GameRules, mulligans: int) -> tuple[Attempt, ...]:
    paid = [Attempt(bottom, range(2, 5)) for bottom in range(1, PAID_MULLIGANS + 1)]
    every = [*[Attempt(0, range(3, 6))] * rules.free, Attempt(0, range(2, 6)), *paid]
    return (*every[:mulligans], every[mulligans]._replace(lands=range(HAND + 1)))


@dataclass(frozen=True)
class Casting:
    """One cost, to be paid on that `turn`, after so many `draws`. `lands` holds every copy."""

    cost: Cost
    lands: tuple[Land, ...]
    deck_size: int
    attempts: tuple[Attempt, ...]
    turn: int
    draws: int

    def settled(self, is_for: Callable[[Kinds], bool] = lambda _: True) -> "Casting":
        """The same question, with fewer conditions. See `settled`."""
        if not any(land.sides for land in self.lands):
            return self
        return replace(self, lands=settled(self.lands, self.cost, self.turn, is_for))

    def in_bottom_order(self) -> list[Land]:
        """Filter lands go first, since they make no colour on their own."""
        colours = self.cost.colours

        def worth(land: Land) -> tuple[int, bool, bool, str]:
            made = -1 if land.sides and land.is_filter else (land.colours & colours).bit_count()
            is_sure = not land.sides or any(s.sources and s.untapped == ALWAYS for s in land.sides)
            return made, not land.tapped, is_sure and not land.tapped, land.name

        return sorted(self.lands, key=worth)


def bar_for(cost: Cost) -> int:
    """Karsten's measure of enough sources, in percent."""
    return 89 + cost.value


def suspects(casting: Casting) -> dict[str, Casting]:
    """For each thing that a deck may be short of, the casting that asks for nothing else."""
    cost, lands = casting.cost, casting.lands
    untapped = tuple(map(_untapped, lands))
    found = {
        "/".join(letters_of(pip)): replace(casting, cost=cost.with_only(pip), lands=untapped)
        for pip in cost.pips
    }
    if any(land.tapped or land.sides or not land.colours for land in lands):
        found["untapped"] = replace(casting, cost=cost.with_only(None))
    return {name: each.settled() for name, each in found.items()}


def _untapped(land: Land) -> Land:
    sides = tuple(side._replace(untapped=ALWAYS) for side in land.sides)
    return land._replace(tapped=False, sides=sides)
