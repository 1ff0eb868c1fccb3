"""A Magic deck as a game for the soonest win, or for the most development.

That is Frank Karsten's measure of a mana curve: the sum, over the ends of all turns, of the mana
value of the spells cast so far. Ramp counts only through what it pays for.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import TypeVar

from tabletop_calc._games.deck.language.conditions import (
    ALWAYS,
    ONE_DAMAGE,
    Condition,
    Conditions,
)
from tabletop_calc._games.deck.language.effects import CardText, Effect, Way
from tabletop_calc._games.deck.language.expressions import Name
from tabletop_calc._games.deck.mana.curve import HAND, Attempt
from tabletop_calc._games.deck.play.amounts import Count, Zone, greatest, less
from tabletop_calc._games.deck.play.bags import mask_of
from tabletop_calc._games.deck.play.loops import make_turns_end
from tabletop_calc._games.deck.play.playout import compiled
from tabletop_calc._games.deck.play.rules import Situation
from tabletop_calc._games.deck.play.steps import Option
from tabletop_calc._games.deck.play.uses import Use
from tabletop_calc._games.deck.rules_text.derived import DerivedCard
from tabletop_calc._games.deck.study import Study
from tabletop_calc._games.deck.study.scenarios import Clause, Scenario

Test = TypeVar("Test")

_LOSSES = "sacrifice", "discard", "discard hand", "move", "tap", "lower", "pump"


@dataclass(frozen=True)
class Spell(Effect[Test]):
    """An effect that casts its card. Spells that differ in these fields are of different kinds."""

    value: int = 0
    is_ramp: bool = False
    commander: str | None = None

    @property
    def development(self) -> int:
        return 0 if self.is_ramp else self.value

    @property
    def worth(self) -> int:
        """What the player plays for. A deck is built to cast its commander, ramp or not."""
        return self.value if self.commander else self.development


class Goldfish:
    """It is a race where the situation gives the opponent's life. Hands are kept by the `attempts`,
    if there are any. `lands` are the kinds that count as one on the field, and `land_cards` in
    the hand."""

    def __init__(
        self, study: Study, situation: Situation, attempts: Sequence[Attempt] = ()
    ) -> None:
        if study.derived is None:
            raise ValueError("only effects from rules text say which cards are spells")
        self.derived = derived = study.derived
        lands = sum(1 << n for n, name in enumerate(study.mentioned) if name in derived.lands)
        effects, self.is_race = dict(study.effects), situation.life is not None
        for card, text in study.effects.items():
            if (name := study.mentioned[card]) in derived.cards:
                marked = _with_spells(text, derived.cards[name], lands, card in study.outside)
                # Removal and its like have no target here, so only development counts them as cast.
                kept = [each for each in marked if each.actions or not (self.is_race and each.cast)]
                effects[card] = replace(text, effects=kept)
        self.study = replace(study, effects=effects)
        self.playout = playout = compiled(self.study, _goal(situation.life), {}, situation)
        make_turns_end(playout)
        self.lands = {
            k for k, names in enumerate(playout.cards.names) if set(names) & {*derived.lands}
        }
        self.land_cards = {use.kind for use in playout.uses if is_land_drop(use)}
        self.spells = {
            number: use.effect
            for number, use in enumerate(playout.uses)
            if isinstance(use.effect, Spell) and not use.is_forced
        }
        self.commanders = list(
            dict.fromkeys(spell.commander for spell in self.spells.values() if spell.commander)
        )
        self._keep_by(attempts)

    def spells_of(self, kind: int) -> list[Spell[Condition]]:
        """The ways to cast it from the hand."""
        effects = self.playout.cards.texts[kind].effects if kind in self.playout.cards.texts else []
        return [e for e in effects if isinstance(e, Spell) and e.way is Way.FROM_HAND]

    def is_free_land(self, use: Use) -> bool:
        """A land drop or a fetch that gives up nothing else, and so is never passed over."""
        if use.effect is None or self.spells_of(use.kind):
            return False
        if is_land_drop(use):
            return not (use.effect.costs or self._forces_a_loss(use))
        steps = [*use.effect.costs, *use.effect.actions]
        is_fetch = any(step.word == "search" and step.to == "field" for step in steps)
        is_free = all(step.which.scope == "self" or step.word == "search" for step in steps)
        return is_fetch and is_free and not self.playout.cards.texts[use.kind].makes

    def is_harmless(self, use: Use) -> bool:
        """A permanent that costs only a fixed mana, and that forces no loss on its player."""
        if use.effect is None or not use.effect.stays or use.zone is Zone.DISCARD:
            return False
        traits = self.playout.cards.texts[use.kind].traits
        return not (any(trait.word == "aura" for trait in traits) or self._forces_a_loss(use))

    def only_pumps(self, use: Use) -> bool:
        """Nothing that the use sets off could deal damage either."""
        if use.effect is None or {action.word for action in use.effect.actions} != {"pump"}:
            return False
        effects = (each for text in self.playout.cards.texts.values() for each in text.effects)
        heard = Way.ON_CAST if use.effect.cast else None, Way.ON_DIE, Way.ON_SACRIFICE
        steps = (step for each in effects if each.way in heard for step in each.every_action)
        return not any(step.word == "damage" for step in steps)

    def _forces_a_loss(self, use: Use) -> bool:
        effects = self.playout.cards.texts[use.kind].effects
        forced = [
            each for each in (use.effect, *effects) if each and (each is use.effect or each.must)
        ]
        steps = [action for effect in forced for action in effect.every_action]
        return any(step.word in _LOSSES or (step.cost and step.take) for step in steps)

    def _keep_by(self, attempts: Sequence[Attempt]) -> None:
        lands = Count(Zone.HAND, mask_of(self.land_cards))
        for deal, attempt in zip(self.playout.deals[:-1], attempts, strict=False):
            fewest, *_, most = filter(attempt.keeps, range(HAND + 1))
            choice, is_outside = deal.next, greatest(less(fewest, lands), less(lands, most))
            choice.options, choice.may_stop = (Option((is_outside,)),), False


def is_land_drop(use: Use) -> bool:
    return use.effect is not None and _is_land(use.effect)


def is_mana_ability(use: Use) -> bool:
    if use.effect is None:
        return True
    return use.effect.way is Way.FROM_FIELD and any(a.word == "add" for a in use.effect.actions)


def only_makes_mana(use: Use) -> bool:
    """So it is of use only just before something is paid for."""
    if use.effect is None or use.effect.way.is_trigger:
        return use.effect is None
    is_cheap = all(cost.word == "pay" or cost.which.scope == "self" for cost in use.effect.costs)
    words = {action.word for action in use.effect.actions}
    return words == {"add"} and use.effect.way is Way.FROM_FIELD and is_cheap


def mana_added(use: Use) -> list[int]:
    return [unit for action in (use.effect.actions if use.effect else ()) for unit in action.mana]


def _is_land(effect: Effect[Condition]) -> bool:
    return effect.way is Way.FROM_HAND and "land" in map(str.lower, effect.labels)


def _with_spells(
    text: CardText[Condition], card: DerivedCard, lands: int, is_commander: bool
) -> Iterator[Effect[Condition]]:
    """The user's own entries need not say `cast`: the first of each way casts the card."""
    is_ramp = not card.is_land and (card.is_ramp or _makes_mana(text, lands))
    is_unmarked = not (card.is_land or card.drawbacks or any(each.cast for each in text.effects))
    ways = {Way.FROM_HAND, Way.FROM_OUTSIDE} if is_unmarked else set()
    for effect in text.effects:
        if (effect.cast or effect.way in ways) and not _is_land(effect):
            commander = card.name if effect.way is Way.FROM_OUTSIDE and is_commander else None
            value = _mana_value(effect) if effect.cast else card.mana_value
            same = {field.name: getattr(effect, field.name) for field in fields(effect)}
            yield Spell(**same, value=value, is_ramp=is_ramp, commander=commander)
        else:
            yield effect
        ways.discard(effect.way)


def _mana_value(spell: Effect[Condition]) -> int:
    paid = sum(action.cost.value for action in spell.costs if action.cost)
    return paid if spell.mana_value is None else spell.mana_value


def _makes_mana(text: CardText[Condition], lands: int) -> bool:
    """For the user's own entries. A `makes` with a condition may be another card's gift."""
    brought = (a.which.cards for a in text.actions if a.to == "field" or a.word == "put")
    return (
        any(line.only_if is None for line in text.makes)
        or any(action.word == "add" for action in text.actions)
        or any(cards and cards.uses and not cards.uses & ~lands for cards in brought)
    )


def _goal(life: int | None) -> Scenario:
    goal = Clause(ALWAYS if life is None else Conditions().between(life, None, ONE_DAMAGE))
    return Scenario("goldfish", True, False, Name("scenario", "goldfish", 0), False, (goal,), ())
