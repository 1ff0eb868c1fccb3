"""The keywords of NDice's functions, which are also the options of its commands."""

from typing import Annotated, TypedDict

from tabletop_calc._frame.keywords import Judged, Option, Sampled, Watched
from tabletop_calc._games.ndice import CRITICAL
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Number, Numbers

_LEVELS = f"Numbers, ranges such as -1..1:0.5, names from {mention('ndice.levels')}, or all."

Skills = Annotated[Numbers | None, Option("LIST", _LEVELS, usual="0; with neither, -2 to 2")]
Difficulties = Annotated[Numbers | None, Option("LIST", _LEVELS, usual="0")]
Levels = Annotated[Numbers, Option("LIST", _LEVELS)]
Versus = Annotated[Numbers, Option("LIST", "The other's skill.")]
Level = Annotated[Number, Option("X", f"A number, or a name from {mention('ndice.levels')}.")]


class Margins(TypedDict, total=False):
    critical: Annotated[Number, Option("X", "The margin of a critical.", CRITICAL)]
    critical_success: Annotated[Number | None, Option("X", "That of a success alone.")]
    critical_failure: Annotated[Number | None, Option("X", "That of a failure alone.")]


class Blow(TypedDict, total=False):
    attack: Annotated[Number | None, Option("X", "The attack's mean, which must be given.")]
    attack_sigma: Annotated[Number, Option("X", "Its deviation.", 0, "0, fixed")]
    defense: Annotated[Number, Option("X", "The defence's mean.", 0, aliases=("defence",))]
    defense_sigma: Annotated[
        Number, Option("X", "Its deviation.", 0, "0, fixed", aliases=("defence-sigma",))
    ]


class Exact(Margins, Watched, total=False):
    outcome: Annotated[
        Names, Option("NAMES", "critical-success, success, failure or critical-failure.", "all")
    ]


class Simulate(Exact, Sampled): ...


class Compare(Simulate, Judged): ...


class DamageExact(Blow, Watched, total=False):
    at_least: Annotated[
        Numbers | None, Option("LIST", "Amounts of damage.", usual="the likely range")
    ]


class DamageSimulate(DamageExact, Sampled): ...


class DamageCompare(DamageSimulate, Judged): ...


class FightExact(Blow, Watched, total=False):
    hp: Annotated[Number | None, Option("X", "The target's hit points, which must be given.")]


class FightSimulate(FightExact, Sampled): ...


class FightCompare(FightSimulate, Judged): ...
