"""One row's game, ready to be played: its goal, its cards, and the program of its rules."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import Kinds, mask_of
from tabletop_calc._games.deck.play.cards import Cards, cards_of
from tabletop_calc._games.deck.play.goal import Goal, goal_of
from tabletop_calc._games.deck.play.linking import Linker
from tabletop_calc._games.deck.play.mana import ManaSources, palette_of
from tabletop_calc._games.deck.play.registers import Registers
from tabletop_calc._games.deck.play.rules import Mulligan, Situation
from tabletop_calc._games.deck.play.scripts import Scripts
from tabletop_calc._games.deck.play.steps import Step, reachable
from tabletop_calc._games.deck.play.turns import Turn, TurnScript, opening
from tabletop_calc._games.deck.play.uses import Use, Uses, picked_from
from tabletop_calc._games.deck.study import Mix, Study
from tabletop_calc._games.deck.study.scenarios import Scenario


@dataclass(frozen=True)
class Playout:
    """`deals` draw the hand after 0, 1, 2 and so on mulligans. `uses` start with the options of
    the turn's `play`, in their order.

    Only the `tappable` kinds ever count as untapped, and only the `remembered` as discarded.
    """

    situation: Situation
    goal: Goal
    keep: Condition | None
    cards: Cards
    deals: Sequence[Step]
    turn: Turn
    uses: Sequence[Use]
    registers: Sequence[Hashable]
    mana: ManaSources
    tappable: Kinds
    remembered: Kinds
    loses_cards_unseen: bool

    @cached_property
    def conditions(self) -> list[Condition]:
        """All that are ever judged."""
        every = [*self.goal.conditions, *self.cards.tests, *filter(None, [self.keep])]
        return list(dict.fromkeys(every))

    @cached_property
    def steps(self) -> list[Step]:
        return reachable([*self.turn, *self.deals])

    def script(self, start: Step) -> list[Step]:
        """The steps from there to the end of the use."""
        return reachable([start], but=self.turn)

    def picked_from(self, zone: Zone) -> Kinds:
        """The kinds that some effect's step may take from the zone."""
        return picked_from(zone, reachable((use.start for use in self.uses), but=self.turn))

    def used_from(self, zone: Zone) -> Kinds:
        return mask_of(use.kind for use in self.uses if use.zone is zone)


def compiled(
    study: Study, scenario: Scenario, mix: Mix, situation: Situation, with_effects: bool = True
) -> Playout:
    asked = goal_of(scenario, situation)
    may_mulligan = situation.mulligans or situation.rules.mulligan is Mulligan.UNTIL_KEPT
    keep = study.keep if may_mulligan else None
    conditions: Iterable[Condition] = filter(None, [*asked.conditions, keep])
    cards = cards_of(study, mix, situation, conditions, with_effects and asked.last_turn > 0)
    goal, keep = asked.translated(cards.slots.translated), keep and cards.slots.translated(keep)
    loses_cards = bool(situation.set_aside) or any(a.word == "burn" for a in cards.actions)
    costs = [*cards.slots.costs, *filter(None, (action.cost for action in cards.actions))]
    palette = palette_of(costs, not goal.trends(cards.tests).harmful >> cards.slots.first_cost)

    registers, script = Registers(), TurnScript(cards)
    uses = Uses(cards, Scripts(script.turn.resume, cards.slots, palette, loses_cards), registers)
    linker = Linker(cards, goal, uses, palette)
    uses.add_early_taps(linker.mana)
    deals = opening(situation, keep, script.first_turn(situation, registers))
    script.finish(uses, registers, linker.tappable)
    linker.link([*script.turn, *deals])
    return Playout(
        situation,
        goal,
        keep,
        cards,
        deals,
        script.turn,
        uses.listed(),
        list(registers.numbers),
        linker.mana,
        linker.tappable,
        linker.remembered,
        loses_cards,
    )
