"""`calc ndice`: skill checks and damage on the normal distribution."""

from dataclasses import dataclass
from typing import Annotated

from tabletop_calc import ndice
from tabletop_calc._commands.options import Goals, Judging, Seed, Text, Trials, option
from tabletop_calc._commands.output import ExactOutput, Output
from tabletop_calc._commands.wiring import command, given, new_app

app = new_app()
damage = new_app("Damage: attack minus defence, never below 0.")
app.add_typer(damage, name="damage")
opposed = new_app("Both roll, and the lower die minus skill wins.")
app.add_typer(opposed, name="opposed")
fight = new_app("How many blows it takes to bring a target down.")
app.add_typer(fight, name="fight")

_LEVELS = "Numbers, ranges such as -1..1:0.5, names from `calc ndice levels`, or all."
_BLOW = "--attack 10 --attack-sigma 3 --defense 6"

Difficulty = Annotated[Text, option("--difficulty", metavar="LIST", help=_LEVELS, default=0)]


@dataclass(frozen=True)
class OneCheck:
    skill: Annotated[
        Text, option("--skill", metavar="LIST", help=_LEVELS, default="0; with neither, -2 to 2")
    ] = None
    difficulty: Difficulty = None
    critical: Annotated[
        Text, option("--critical", metavar="X", help="The margin of a critical.", default=3)
    ] = None
    critical_success: Annotated[
        Text, option("--critical-success", metavar="X", help="That of a success alone.")
    ] = None
    critical_failure: Annotated[
        Text, option("--critical-failure", metavar="X", help="That of a failure alone.")
    ] = None


@dataclass(frozen=True)
class Checks(OneCheck):
    outcome: Annotated[
        Text,
        option(
            "--outcome",
            metavar="NAMES",
            help="critical-success, success, failure or critical-failure.",
            default="all",
        ),
    ] = None


@dataclass(frozen=True)
class Rivals:
    skill: Annotated[Text, option("--skill", metavar="LIST", help=_LEVELS, default=0)] = None
    versus: Annotated[
        Text, option("--versus", metavar="LIST", help="The other's skill.", default=0)
    ] = None


@dataclass(frozen=True)
class Target:
    hp: Annotated[str, option("--hp", metavar="X", help="The target's hit points.")]


@dataclass(frozen=True)
class OneBlow:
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


@dataclass(frozen=True)
class Sides(OneBlow):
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
    checks: OneCheck,
    output: Output,
    seed: Seed = None,
    value: Annotated[
        Text, option("--value", metavar="X", help="The die, if you rolled it.")
    ] = None,
) -> None:
    """Roll one check."""
    output.answer_at_once(ndice.roll, **given(checks), seed=seed, value=value)


@command(app, "calc ndice needed --chance 75% --difficulty hard")
def needed(chance: Goals, output: Output, difficulty: Difficulty = None) -> None:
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


@command(damage, f"calc ndice damage roll {_BLOW}", name="roll")
def damage_roll(blow: OneBlow, output: Output, seed: Seed = None) -> None:
    """Roll one blow."""
    output.answer_at_once(ndice.damage_roll, **given(blow), seed=seed)


@command(opposed, "calc ndice opposed exact --skill competent --versus amateur", name="exact")
def opposed_exact(rivals: Rivals, output: ExactOutput) -> None:
    """The exact chance to win."""
    output.answer(ndice.opposed_exact, **given(rivals))


@command(opposed, "calc ndice opposed simulate --skill competent --versus amateur", name="simulate")
def opposed_simulate(rivals: Rivals, trials: Trials, output: Output) -> None:
    """Estimate the chance by rolling for both."""
    output.answer(ndice.opposed_simulate, **given(rivals, trials))


@command(opposed, "calc ndice opposed compare --skill competent --versus amateur", name="compare")
def opposed_compare(rivals: Rivals, trials: Trials, judging: Judging, output: ExactOutput) -> None:
    """Test the exact chances against a simulation."""
    output.answer(ndice.opposed_compare, **given(rivals, trials, judging))


@command(fight, f"calc ndice fight exact {_BLOW} --hp 20", name="exact")
def fight_exact(blow: OneBlow, target: Target, output: ExactOutput) -> None:
    """The chance that the target is down within so many blows."""
    output.answer(ndice.fight_exact, **given(blow, target))


@command(fight, f"calc ndice fight simulate {_BLOW} --hp 20", name="simulate")
def fight_simulate(blow: OneBlow, target: Target, trials: Trials, output: Output) -> None:
    """Estimate the chances by fighting."""
    output.answer(ndice.fight_simulate, **given(blow, target, trials))


@command(fight, f"calc ndice fight compare {_BLOW} --hp 20", name="compare")
def fight_compare(
    blow: OneBlow, target: Target, trials: Trials, judging: Judging, output: ExactOutput
) -> None:
    """Test the exact chances against a simulation."""
    output.answer(ndice.fight_compare, **given(blow, target, trials, judging))
