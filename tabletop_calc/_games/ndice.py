"""NDice, whose die is a standard normal variate R. A check is R - skill + difficulty."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple

from tabletop_calc._inputs.errors import InputError, LimitError, Note
from tabletop_calc._inputs.names import choose, keyword, split_list
from tabletop_calc._inputs.numbers import Number, Numbers, check_decimal_comma, decimal, decimals

SKILLS = {
    "Default": Fraction("-1"),
    "Complete beginner": Fraction("-0.66"),
    "Beginner": Fraction("-0.33"),
    "Amateur": Fraction("0.33"),
    "Competent": Fraction("0.8"),
    "Very competent": Fraction("1.33"),
    "Specialist": Fraction("1.66"),
    "Respected specialist": Fraction("2"),
}
DIFFICULTIES = {
    "Automatic": Fraction("-3"),
    "Trivial": Fraction("-2.5"),
    "Very easy": Fraction("-2"),
    "Easy": Fraction("-1.4"),
    "Very favorable": Fraction("-0.66"),
    "Favorable": Fraction("-0.33"),
    "Average": Fraction("0"),
    "Unfavorable": Fraction("0.33"),
    "Very unfavorable": Fraction("0.8"),
    "Hard": Fraction("1.4"),
    "Very hard": Fraction("2"),
    "Dangerous": Fraction("2.5"),
    "Impossible": Fraction("3"),
}
SCALES = {"skill": SKILLS, "difficulty": DIFFICULTIES}
OUTCOMES = ("critical-success", "success", "failure", "critical-failure")
CRITICAL = 3
MAX_GAP = 30
MAX_VALUE = 10**9
MAX_CHECKS = 5_000
MAX_BLOWS = 2_000
FIGHTS_SHOWN = Fraction(9_999, 10_000)

_STANDARD_GAPS = [Fraction(halves, 2) for halves in range(-4, 5)]


class Level(NamedTuple):
    value: Fraction
    name: str | None = None


@dataclass(frozen=True)
class Check:
    skill: Level
    difficulty: Level
    critical_success: Fraction
    critical_failure: Fraction

    @property
    def edge(self) -> Fraction:
        return self.skill.value - self.difficulty.value

    def outcome(self, roll: Fraction) -> str:
        """The narrowest outcome: a critical success is a success too."""
        total = roll - self.edge
        if total <= 0:
            return "critical-success" if total <= -self.critical_success else "success"
        return "critical-failure" if total >= self.critical_failure else "failure"


@dataclass(frozen=True)
class Blow:
    """Damage is attack minus defence, both normal, and never below 0."""

    attack: Fraction
    attack_sigma: Fraction
    defense: Fraction
    defense_sigma: Fraction

    @property
    def lead(self) -> Fraction:
        return self.attack - self.defense

    @property
    def sigma(self) -> float:
        return math.hypot(self.attack_sigma, self.defense_sigma)

    def reported(self) -> dict[str, float]:
        return {name: float(value) for name, value in vars(self).items()}

    def __str__(self) -> str:
        return "{:.15g} ± {:.15g} against {:.15g} ± {:.15g}".format(*self.reported().values())

    def useful_thresholds(self) -> list[Fraction]:
        """Up to 16 round amounts that span the likely damage."""
        reach = 3 * Fraction(self.sigma)
        if not reach:
            return [self.lead if self.lead > 0 else Fraction(1)]
        low, high = max(Fraction(0), self.lead - reach), max(self.lead + reach, reach / 3)
        unit = Fraction(10) ** math.floor(math.log10((high - low) / 16))
        step = next(unit * m for m in (1, 2, 5, 10, 20) if (high - low) / (unit * m) <= 16)
        return [step * n for n in range(max(1, math.ceil(low / step)), math.floor(high / step) + 1)]


class Fight(NamedTuple):
    """Blows are struck until their damage adds up to `hp`."""

    blow: Blow
    hp: Fraction

    @property
    def can_end(self) -> bool:
        return bool(self.blow.sigma) or self.blow.lead > 0

    def rough_length(self) -> float:
        """About the blows that the slowest fights take. It only guards the limit."""
        lead, sigma = float(self.blow.lead), self.blow.sigma
        if not sigma:
            return float(self.hp / self.blow.lead)
        hurts = math.erfc(-lead / sigma / math.sqrt(2)) / 2
        damage = lead * hurts + sigma * NormalDist().pdf(lead / sigma)
        return float(self.hp) / damage + 9 * (1 - hurts) / hurts if damage > 0 else math.inf


def read_fight(blow: Blow, hp: Number | None) -> Fight:
    if hp is None or (points := decimal(hp, "hp", MAX_VALUE)) <= 0:
        raise InputError("give the target's hit points, which are more than 0", "hp")
    fight = Fight(blow, points)
    if fight.can_end and fight.rough_length() > MAX_BLOWS:
        problem = (
            f"these blows hurt so little that a fight is past the limit of {MAX_BLOWS:,} blows"
        )
        raise LimitError(problem)
    return fight


def read_levels(given: Numbers, scale: str, notes: list[Note]) -> list[Level]:
    """Numbers, names, or `all` for the named levels. Any setting but `difficulty` is a skill."""
    notes += check_decimal_comma(given, scale)
    named = {name: Level(value, name) for name, value in SCALES.get(scale, SKILLS).items()}
    levels: dict[Fraction, Level] = {}
    for item in split_list(given, scale):
        if keyword(item) == "all":
            found = list(named.values())
        elif re.match(r"[-+−]?([\d.]|nan$|inf|∞)", item, re.IGNORECASE):
            found = [Level(value) for value in decimals(item, scale, MAX_VALUE)]
        else:
            found = [
                choose(
                    re.sub("(?i)favour", "favor", item),
                    named,
                    "level" if scale == "versus" else scale,
                    scale,
                )
            ]
        for level in found:
            levels.setdefault(level.value, level)
    return list(levels.values())


def read_margin(critical: Number, setting: str) -> Fraction:
    margin = decimal(critical, setting, MAX_GAP)
    if margin <= 0:
        raise InputError(f"{critical} is not above 0; the usual margin is {CRITICAL}", setting)
    return margin


def read_checks(
    skill: Numbers | None,
    difficulty: Numbers | None,
    margins: Sequence[Fraction],
    notes: list[Note],
) -> list[Check]:
    if skill is None and difficulty is None:
        skill = _STANDARD_GAPS
    skills = read_levels(0 if skill is None else skill, "skill", notes)
    difficulties = read_levels(0 if difficulty is None else difficulty, "difficulty", notes)
    if (count := len(skills) * len(difficulties)) > MAX_CHECKS:
        raise LimitError(f"{count:,} checks are past the limit of {MAX_CHECKS:,}")
    checks = [Check(s, d, *margins) for s in skills for d in difficulties]
    for check in checks:
        if abs(check.edge) > MAX_GAP:
            raise LimitError(
                f"skill {float(check.skill.value):g} and difficulty "
                f"{float(check.difficulty.value):g} are more than {MAX_GAP} apart, the limit"
            )
    return checks


def read_thresholds(at_least: Numbers | None, blow: Blow, notes: list[Note]) -> list[Fraction]:
    if at_least is None:
        return blow.useful_thresholds()
    notes += check_decimal_comma(at_least, "at_least")
    items = split_list(at_least, "at_least")
    amounts = sorted({value for item in items for value in decimals(item, "at_least", MAX_VALUE)})
    if len(amounts) > MAX_CHECKS:
        raise LimitError(
            f"{len(amounts):,} values are past the limit of {MAX_CHECKS:,}", "at_least"
        )
    return amounts
