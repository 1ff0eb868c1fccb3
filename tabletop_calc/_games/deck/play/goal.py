"""What one row asks of a game, and when that is judged."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tabletop_calc._games.deck.language.conditions import ALWAYS, Condition, Conditions
from tabletop_calc._games.deck.language.expressions import PRIZES
from tabletop_calc._games.deck.play.amounts import (
    Change,
    Zone,
    count_of,
    least,
    less,
    one_if,
    times,
    unless,
)
from tabletop_calc._games.deck.play.registers import DAMAGE, JUDGED, Register, Registers
from tabletop_calc._games.deck.play.rules import Situation
from tabletop_calc._games.deck.play.slots import (
    Slots,
    Trends,
    damage_looked_at,
    mentioned_by,
    trends_of,
)
from tabletop_calc._games.deck.study.scenarios import Clause, Scenario
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention


class Checkpoint(NamedTuple):
    """What must hold at one time: for the game to count at all, and for it to be a hit."""

    given: Condition
    goal: Condition


class Verdicts(NamedTuple):
    """What is changed before the end step, and after it."""

    early: Sequence[Change] = ()
    late: Sequence[Change] = ()


@dataclass(frozen=True)
class Goal:
    """`checks` are judged after their turns. With `soonest`, the first hit ends the game."""

    checks: Mapping[int, Checkpoint]
    prizes: Checkpoint | None
    avoid: bool
    soonest: bool
    early: tuple[Condition, ...] = ()
    """What the verdicts that the checks look at were made of."""

    @cached_property
    def last_turn(self) -> int:
        return max(self.checks, default=0)

    @cached_property
    def last_given_turn(self) -> int:
        return max((t for t, check in self.checks.items() if check.given is not ALWAYS), default=-1)

    @cached_property
    def conditions(self) -> list[Condition]:
        return list(dict.fromkeys(condition for check in self._every_check for condition in check))

    def translated(self, translate: Callable[[Condition], Condition]) -> "Goal":
        checks = {turn: Checkpoint(*map(translate, each)) for turn, each in self.checks.items()}
        prizes = self.prizes and Checkpoint(*map(translate, self.prizes))
        return replace(self, checks=checks, prizes=prizes)

    def trends(self, tests: Iterable[Condition]) -> Trends:
        """Of the scenario, and of so many tests, each of which the player would like to hold."""
        givens, goals = ([check[side] for check in self._every_check] for side in range(2))
        wanted = [*givens, *tests]
        return trends_of(wanted, goals) if self.avoid else trends_of([*wanted, *goals])

    @property
    def _every_check(self) -> list[Checkpoint]:
        return [*self.checks.values(), *filter(None, [self.prizes])]


def judged_in_two_parts(goal: Goal, slots: Slots, registers: Registers) -> tuple[Goal, Verdicts]:
    """Cards are judged before the end step, and damage after it. So each side of a check that looks
    at both is first tried with every damage, to count those that are too little."""
    damage, dealt, so_far = slots.of_number(DAMAGE).uses, registers.count(DAMAGE), Register("dealt")
    if not mentioned_by(goal.conditions) & ~damage:
        return goal, Verdicts()
    if damage & trends_of(goal.conditions).harmful:
        problem = "a card acts in the end step, so a scenario that also counts cards"
        raise InputError(f"{problem} can only ask for AT LEAST so much DAMAGE")
    early, turn_now = [registers.set(so_far, dealt)], count_of(Zone.TURN, 0)
    for tried in range(damage_looked_at(goal.conditions, slots) + 1):
        early.append(registers.set(DAMAGE, tried))
        for turn, check in goal.checks.items():
            is_now = one_if(least(less(turn_now, turn - 1), less(turn + 1, turn_now)))
            sides = zip(JUDGED[1:], check, strict=True)
            early += (registers.add(each, times(1, is_now, unless(side))) for each, side in sides)
    early.append(registers.set(DAMAGE, registers.count(so_far)))
    counted = least(dealt, damage_looked_at(goal.conditions, slots))
    late = [
        registers.set(each, one_if(less(registers.count(each), counted))) for each in JUDGED[1:]
    ]
    given, wanted = (slots.make.lacking(slots.of_number(each)) for each in JUDGED[1:])
    checks = {
        turn: Checkpoint(ALWAYS if check.given is ALWAYS else given, wanted)
        for turn, check in goal.checks.items()
    }
    return replace(goal, checks=checks, early=tuple(goal.conditions)), Verdicts(early, late)


def goal_of(scenario: Scenario, situation: Situation) -> Goal:
    make = Conditions()

    def time_of(clause: Clause) -> int:
        return situation.turn if clause.turn is None else clause.turn

    def at(time: int, clauses: Sequence[Clause]) -> Condition:
        return make.also([c.condition for c in clauses if time_of(c) == time] or [ALWAYS])

    times = sorted(set(map(time_of, (*scenario.given, *scenario.goal))))
    checks = {time: Checkpoint(at(time, scenario.given), at(time, scenario.goal)) for time in times}
    if times[-1] > 1 and not situation.rules.name:
        problem = f"'{scenario.name}' asks about turn {times[-1]}, which takes a game's rules"
        raise InputError(problem, "rules")
    if PRIZES in checks and not situation.set_aside:
        problem = f"'{scenario.name}' asks about prizes, but no cards are set aside"
        raise InputError(f"{problem}; give a number, or {mention('rules')} pokemon", "set_aside")
    if situation.soonest and (scenario.is_timed or scenario.avoid):
        what = "is to be avoided" if scenario.avoid else "has a BY TURN, an IN PRIZES or a GIVEN"
        raise InputError(f"'{scenario.name}' {what}, so it has no soonest turn", "soonest")
    if situation.soonest:
        checks = dict.fromkeys(range(1, situation.turn + 1), checks[situation.turn])
    prizes = checks.pop(PRIZES, None)
    return Goal(checks, prizes, scenario.avoid, situation.soonest)
