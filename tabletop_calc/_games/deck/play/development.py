"""A Magic deck as a game for the most development, Frank Karsten's measure of a mana curve.

That is the sum, over the ends of all turns, of the mana value of the spells cast so far. Ramp, the
spells that make mana or put lands on the field, counts only through what it pays for.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from tabletop_calc._games.deck.language.conditions import Condition, Conditions
from tabletop_calc._games.deck.language.effects import Effect, Way
from tabletop_calc._games.deck.language.expressions import Name
from tabletop_calc._games.deck.play.loops import make_turns_end
from tabletop_calc._games.deck.play.playout import compiled
from tabletop_calc._games.deck.play.rules import Situation
from tabletop_calc._games.deck.play.uses import Use
from tabletop_calc._games.deck.rules_text.derived import Derived, DerivedCard
from tabletop_calc._games.deck.study import Study
from tabletop_calc._games.deck.study.scenarios import Clause, Scenario

Test = TypeVar("Test")


@dataclass(frozen=True)
class Spell(Effect[Test]):
    """An effect that casts its card. Spells that differ in these fields are of different kinds."""

    mana_value: int = 0
    is_ramp: bool = False
    commander: str | None = None

    @property
    def development(self) -> int:
        return 0 if self.is_ramp else self.mana_value

    @property
    def worth(self) -> int:
        """What the player plays for. A deck is built to cast its commander, ramp or not."""
        return self.mana_value if self.commander else self.development


class Goldfish:
    """`lands` are the kinds that count as one on the field, and `land_cards` in the hand."""

    def __init__(self, study: Study, situation: Situation) -> None:
        if study.derived is None:
            raise ValueError("only effects from rules text say which cards are spells")
        self.derived = derived = study.derived
        effects = {
            card: replace(text, effects=list(_with_spells(text.effects, derived.cards[name])))
            if (name := study.mentioned[card]) in derived.cards
            else text
            for card, text in study.effects.items()
        }
        self.study = replace(study, effects=effects)
        self.playout = playout = compiled(self.study, _any_game(study, derived), {}, situation)
        make_turns_end(playout)
        self.lands = {
            k for k, names in enumerate(playout.cards.names) if set(names) & {*derived.lands}
        }
        self.land_cards = {use.kind for use in playout.uses if is_land_drop(use)}
        self.spells = {
            number: use.effect
            for number, use in enumerate(playout.uses)
            if isinstance(use.effect, Spell)
        }
        self.commanders = list(
            dict.fromkeys(spell.commander for spell in self.spells.values() if spell.commander)
        )

    def spells_of(self, kind: int) -> list[Spell[Condition]]:
        """The ways to cast it from the hand."""
        effects = self.playout.cards.texts[kind].effects if kind in self.playout.cards.texts else []
        return [e for e in effects if isinstance(e, Spell) and e.way is Way.FROM_HAND]

    def is_free_land(self, use: Use) -> bool:
        """A land drop or a fetch that gives up nothing else, and so is never passed over."""
        if use.effect is None or self.spells_of(use.kind):
            return False
        if is_land_drop(use):
            return not use.effect.costs
        steps = [*use.effect.costs, *use.effect.actions]
        is_fetch = any(step.word == "search" and step.to == "field" for step in steps)
        is_free = all(step.which.scope == "self" or step.word == "search" for step in steps)
        return is_fetch and is_free and not self.playout.cards.texts[use.kind].makes


def is_land_drop(use: Use) -> bool:
    return use.effect is not None and _is_land(use.effect)


def is_mana_ability(use: Use) -> bool:
    if use.effect is None:
        return True
    return use.effect.way is Way.FROM_FIELD and any(a.word == "add" for a in use.effect.actions)


def mana_added(use: Use) -> list[int]:
    return [unit for action in (use.effect.actions if use.effect else ()) for unit in action.mana]


def _is_land(effect: Effect[Condition]) -> bool:
    return effect.way is Way.FROM_HAND and "land" in map(str.lower, effect.labels)


def _with_spells(
    effects: Sequence[Effect[Condition]], card: DerivedCard
) -> Iterator[Effect[Condition]]:
    for effect in effects:
        if effect.cast:
            commander = card.name if effect.way is Way.FROM_OUTSIDE else None
            spell = {**vars(effect), "mana_value": card.mana_value}
            spell.pop("every_action", None)
            yield Spell(**spell, is_ramp=card.is_ramp, commander=commander)
        else:
            yield effect


def _any_game(study: Study, derived: Derived) -> Scenario:
    """It always holds. By naming the lands, it keeps them apart from rocks with the same mana."""
    make = Conditions()
    land = make.take(sum(1 << n for n, name in enumerate(study.mentioned) if name in derived.lands))
    goal = Clause(make.either([land, make.lacking(land)]))
    return Scenario("development", True, False, Name("scenario", "Land", 0), False, (goal,), ())
