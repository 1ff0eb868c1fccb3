"""`calc ndice`: skill checks and damage on the normal distribution."""

from dataclasses import dataclass
from typing import Annotated

from tabletop_calc import ndice
from tabletop_calc._commands.options import Goal, Judging, Seed, Text, Trials, option
from tabletop_calc._commands.output import ExactOutput, Output
from tabletop_calc._commands.wiring import command, given, new_app

app = new_app()
damage = new_app("Damage: attack minus defence, never below 0.")
app.add_typer(damage, name="damage")

_LEVELS = "Numbers, names from `calc ndice levels`, or all."
_BLOW = "--attack 10 --attack-sigma 3 --defense 6"

Difficulty = Annotated[Text, option("--difficulty", metavar="LIST", help=_LEVELS, default=0)]


@dataclass(frozen=True)
class Checks:
    skill: Annotated[
        Text, option("--skill", metavar="LIST", help=_LEVELS, default="0; with neither, -2 to 2")
    ] = None
    difficulty: Difficulty = None
    critical: Annotated[
        Text, option("--critical", metavar="X", help="The margin of a critical.", default=3)
    ] = None


@dataclass(frozen=True)
class Sides:
    attack: Annotated[str, option("--attack", metavar="X", help="The attack's mean.")]
    attack_sigma: Annotated[
        Text, option("--attack-sigma", metavar="X", help="Its deviation.", default="0, fixed")
    ] = None
    defense: Annotated[
        Text, option("--defense", "--defence", metavar="X", help="The defence's mean.", default=0)
    ] = None
    defense_sigma: Annotated[
        Text,
        option(
            "--defense-sigma",
            "--defence-sigma",
            metavar="X",
            help="Its deviation.",
            default="0, fixed",
        ),
    ] = None
    at_least: Annotated[
        Text,
        option("--at-least", metavar="LIST", help="Amounts of damage.", default="the likely range"),
    ] = None


@command(app, "calc ndice exact --skill 0.45 --difficulty 0.7", "calc ndice exact --skill all")
def exact(checks: Checks, output: ExactOutput) -> None:
    """The exact chance of each outcome of a check."""
    output.answer(ndice.exact, **given(checks))


@command(app, "calc ndice simulate --skill competent --difficulty hard --nb-try 10M")
def simulate(checks: Checks, trials: Trials, output: Output) -> None:
    """Estimate the chance of each outcome by rolling."""
    output.answer(ndice.simulate, **given(checks, trials))


@command(app, "calc ndice compare --seed 1")
def compare(checks: Checks, trials: Trials, judging: Judging, output: ExactOutput) -> None:
    """Test the exact chances against a simulation."""
    output.answer(ndice.compare, **given(checks, trials, judging))


@command(app, "calc ndice roll --skill amateur --difficulty easy")
def roll(
    checks: Checks,
    output: Output,
    seed: Seed = None,
    value: Annotated[
        Text, option("--value", metavar="X", help="The die, if you rolled it.")
    ] = None,
) -> None:
    """Roll one check."""
    output.answer_at_once(ndice.roll, **given(checks), seed=seed, value=value)


@command(app, "calc ndice needed --chance 75% --difficulty hard")
def needed(chance: Goal, output: Output, difficulty: Difficulty = None) -> None:
    """The skill that reaches a chance."""
    output.answer_at_once(ndice.needed, chance, 0 if difficulty is None else difficulty)


@command(app, "calc ndice levels")
def levels(output: Output) -> None:
    """The named skills and difficulties."""
    output.answer_at_once(ndice.levels)


@command(damage, f"calc ndice damage exact {_BLOW}", name="exact")
def damage_exact(sides: Sides, output: ExactOutput) -> None:
    """The exact chance of each amount, and the mean."""
    output.answer(ndice.damage_exact, **given(sides))


@command(damage, f"calc ndice damage simulate {_BLOW}", name="simulate")
def damage_simulate(sides: Sides, trials: Trials, output: Output) -> None:
    """Estimate the damage by rolling attack and defence."""
    output.answer(ndice.damage_simulate, **given(sides, trials))


@command(damage, f"calc ndice damage compare {_BLOW}", name="compare")
def damage_compare(sides: Sides, trials: Trials, judging: Judging, output: ExactOutput) -> None:
    """Test the exact chances and mean against a simulation."""
    output.answer(ndice.damage_compare, **given(sides, trials, judging))
