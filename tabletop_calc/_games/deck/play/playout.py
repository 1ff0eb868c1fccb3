"""One row's game, ready to be played: its goal, its cards, and the program of its rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tabletop_calc._games.deck.language.conditions import Condition, counts_damage
from tabletop_calc._games.deck.language.effects import Way
from tabletop_calc._games.deck.play.amounts import Amount, Count, Zone, less
from tabletop_calc._games.deck.play.bags import NO_KINDS, Kinds, mask_of
from tabletop_calc._games.deck.play.cards import Cards, cards_of
from tabletop_calc._games.deck.play.combat import Combat, Threat
from tabletop_calc._games.deck.play.creatures import Creatures
from tabletop_calc._games.deck.play.dealing import opening
from tabletop_calc._games.deck.play.events import Events
from tabletop_calc._games.deck.play.goal import Goal, Verdicts, goal_of, judged_in_two_parts
from tabletop_calc._games.deck.play.linking import Linker
from tabletop_calc._games.deck.play.mana import ManaSources, palette_of
from tabletop_calc._games.deck.play.opponent import Opponent
from tabletop_calc._games.deck.play.registers import JUDGED, USES_SO_FAR, Registers
from tabletop_calc._games.deck.play.relevance import speaks_of_combat
from tabletop_calc._games.deck.play.rules import Mulligan, Situation
from tabletop_calc._games.deck.play.scripts import Scripts
from tabletop_calc._games.deck.play.steps import Step, reachable
from tabletop_calc._games.deck.play.turns import FOUGHT, Ending, Turn, TurnScript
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
    registers: Registers
    mana: ManaSources
    tappable: Kinds
    remembered: Kinds
    loses_cards_unseen: bool
    uses_left: Amount | None
    """In this turn, where there is a loop limit."""
    threat: Threat
    answers: Count
    """Those of the opponent that are spent."""

    @cached_property
    def conditions(self) -> list[Condition]:
        """All that are ever judged."""
        every = [*self.goal.conditions, *self.goal.early, *self.cards.tests]
        every += filter(None, [self.keep])
        return list(dict.fromkeys(every))

    @cached_property
    def steps(self) -> list[Step]:
        return reachable([*self.turn, *self.deals])

    @property
    def is_opposed(self) -> bool:
        return bool(self.answers.kinds)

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
    conditions = [*asked.conditions, *filter(None, [keep])]
    cards = cards_of(study, mix, situation, conditions, with_effects and asked.last_turn > 0)
    goal, keep = asked.translated(cards.slots.translated), keep and cards.slots.translated(keep)
    loses_cards = bool(situation.set_aside) or any(a.word == "burn" for a in cards.actions)
    costs = [*cards.slots.costs, *filter(None, (action.cost for action in cards.actions))]
    palette = palette_of(costs, not goal.trends(cards.tests).harmful >> cards.slots.first_cost)

    registers = Registers(JUDGED[: cards.slots.numbers])
    creatures = Creatures(cards, registers)
    events = Events(creatures, situation)
    is_fought = speaks_of_combat(cards.texts) or bool(cards.enough_damage and creatures.attackers)
    combat = Combat(creatures, events, is_fought)
    script = TurnScript(creatures, events, combat)
    opponent = Opponent(creatures, study.answers)
    scripts = Scripts(script.turn.resume, creatures, events, palette, loses_cards, opponent)
    uses = Uses(scripts)
    linker = Linker(scripts, goal, uses, combat, [each.then for each in script.checks if each.then])
    # Tapping early and holding attackers back seldom gain in a race, and would crowd its search.
    if not situation.life:
        uses.add_early_taps(linker.mana)
    ending = Ending(cards.hand_limit, counts_damage(asked.conditions), Verdicts())
    if ending.counts_damage and events.heard(Way.ON_END):
        goal, verdicts = judged_in_two_parts(goal, cards.slots, registers)
        ending = ending._replace(verdicts=verdicts)
    loop_limit = study.limits.get("loop limit")
    uses_left = loop_limit and less(loop_limit, registers.count(USES_SO_FAR))
    useful = NO_KINDS if situation.life else linker.busy | linker.mana.makers
    script.finish(uses.listed(), useful, ending)
    deals = opening(situation, keep, script.first_turn(situation))
    linker.link([*script.turn, *deals])
    script.close(linker.tappable)
    return Playout(
        situation,
        goal,
        keep,
        cards,
        deals,
        script.turn,
        uses.listed(),
        registers,
        linker.mana,
        linker.tappable,
        linker.remembered,
        loses_cards,
        uses_left,
        combat.threat(registers.count(FOUGHT) if is_fought else 0),
        opponent.spent(),
    )
