"""One roll, the skill that a chance takes, and the named levels."""

from fractions import Fraction
from itertools import product
from typing import Annotated, Unpack

from tabletop_calc._frame.keywords import Goals, Option, Seed, public
from tabletop_calc._frame.question import Verb
from tabletop_calc._games import ndice as rules
from tabletop_calc._inputs import numbers
from tabletop_calc._inputs.errors import InputError, LimitError, Note
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.numbers import Number
from tabletop_calc._inputs.sampling import read_seed
from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.numbers import plain
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Goal, Record
from tabletop_calc.ndice import keywords as takes
from tabletop_calc.ndice.checks import CheckQuestion
from tabletop_calc.ndice.columns import DIFFICULTY, GAME, OUTCOME, SKILL, check_fields, level_fields
from tabletop_calc.ndice.damage import read_blow
from tabletop_calc.ndice.keywords import Level, Levels

MAX_ROWS = 100_000


@public
def roll(
    skill: Level = 0,
    difficulty: Level = 0,
    *,
    seed: Seed = None,
    value: Annotated[Number | None, Option("X", "The die, if you rolled it.")] = None,
    **margins: Unpack[takes.Margins],
) -> Table:
    """Roll one check: the die's `value`, the `sum` and the `outcome`. `value` supplies the die.

    >>> roll(0.45, 0.7, value=0.5).rows[0]["outcome"]
    'failure'
    """
    asked = CheckQuestion.read(skill, difficulty, margins)
    check, *others = asked.checks
    if others:
        setting = "skill" if others[-1].skill != check.skill else "difficulty"
        raise InputError("a roll takes one value; write a decimal with a point, like 1.5", setting)
    if value is not None and seed is not None:
        problem = f"{mention('value')} supplies the die, so there is nothing to seed; give one"
        raise InputError(problem, "seed")
    if value is None:
        from tabletop_calc._montecarlo.ndice import roll as roll_die

        seed = read_seed(seed)
        die = Fraction(roll_die(seed))
    else:
        die = numbers.decimal(value, "value", rules.MAX_VALUE)
    result = {"value": float(die), "sum": float(die - check.edge), "outcome": check.outcome(die)}
    figures = (Column("value", "Die", digits=3), Column("sum", "Sum", digits=3))
    layout = Layout("NDice: one check", (SKILL, DIFFICULTY), columns=(*figures, OUTCOME))
    footnotes = (
        "Sum = die - skill + difficulty; 0 or below succeeds.",
        *([] if seed is None else [f"Rolled with seed {seed}."]),
    )
    settings = {**asked.reported(Verb.SIMULATE)} | ({} if seed is None else {"seed": seed})
    return Table(
        GAME, "roll", settings, ({**check_fields(check), **result},), layout, footnotes=footnotes
    )


@public
def damage_roll(*, seed: Seed = None, **sides: Unpack[takes.Blow]) -> Table:
    """Roll one blow: its `attack`, `defense` and `damage`.

    >>> damage_roll(attack=10, defense=6).rows[0]["damage"]
    4.0
    """
    from tabletop_calc._montecarlo.ndice import roll_blow

    blow, seed = read_blow(sides), read_seed(seed)
    dealt, parried = roll_blow(blow, seed)
    row = {"attack": dealt, "defense": parried, "damage": max(0.0, dealt - parried)}
    columns = tuple(
        Column(f, h, digits=3) for f, h in zip(row, ("Attack", "Defence", "Damage"), strict=True)
    )
    layout = Layout(f"NDice: one blow of {blow}", columns=columns)
    settings = {**blow.reported(), "seed": seed}
    return Table(GAME, "roll", settings, (row,), layout, footnotes=(f"Rolled with seed {seed}.",))


@public
def needed(chance: Goals, difficulty: Levels = 0) -> Table:
    """The `skill` that succeeds with that chance, and the lowest named `level` that reaches it.

    `skill` is None for 100%, which no skill reaches, and for 0%, which any does.

    >>> needed("75%", "average").rows[0]["level"]
    'Competent'
    """
    from tabletop_calc._exact.ndice import edge_for

    goals, rows = numbers.shares(chance, "chance"), []
    notes = list[Note]()
    against_each = rules.read_levels(difficulty, "difficulty", notes)
    if len(against_each) * len(goals) > MAX_ROWS:
        raise LimitError(
            f"this is past the limit of {MAX_ROWS:,} pairs of a chance and a difficulty"
        )
    edges = {goal: edge_for(goal) if 0 < goal < 1 else None for goal in goals}
    for against, goal in product(against_each, goals):
        skill = None if (edge := edges[goal]) is None else against.value + edge
        enough = (n for n, v in rules.SKILLS.items() if (not goal if skill is None else v >= skill))
        found = {"skill": None if skill is None else float(skill), "level": next(enough, None)}
        rows.append({**level_fields("difficulty", against), **found, "goal": Goal(goal)})
    columns = (
        Column("skill", "Skill", show=_any_or_never, digits=3),
        Column("level", "Lowest level that reaches it", show=_level_or_none),
    )
    is_one = len(goals) == 1
    wanted = f"a chance of {plain(100 * goals[0])}%" if is_one else "each chance"
    down = (DIFFICULTY,) if is_one else (DIFFICULTY, Column("goal", "Wanted"))
    layout = Layout(f"NDice: the skill for {wanted}", down, columns=columns)
    settings = {"chance": float(goals[0]) if is_one else None}
    return Table(GAME, "needed", settings, tuple(rows), layout, notes=tuple(notes))


def levels() -> Table:
    """Both scales: `scale`, `name` and `value`.

    >>> levels().row(name="Competent")["value"]
    0.8
    """
    rows = tuple(
        {"scale": scale, "name": name, "value": float(value)}
        for scale, named in rules.SCALES.items()
        for name, value in named.items()
    )
    columns, blocks = (Column("value", "Value", digits=2),), (Column("scale", "Scale"),)
    layout = Layout("NDice: the named levels", (Column("name", "Name"),), None, blocks, columns)
    return Table(GAME, "levels", {}, rows, layout)


def _any_or_never(record: Record) -> str:
    return "any" if record["level"] else "never"


def _level_or_none(record: Record) -> str:
    return str(record["level"] or "none")
