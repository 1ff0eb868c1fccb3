"""NDice: skill checks and damage on the normal distribution.

`skill` and `difficulty` take numbers, names, lists, or "all" for the named levels. With neither,
the table is for skill minus difficulty from -2 to 2; with one, the other is 0.
"""

from fractions import Fraction

from games import ndice as rules
from games.ndice import CRITICAL, Check, Level
from inputs import numbers
from inputs.errors import InputError, Note
from inputs.numbers import Number, Numbers, Whole
from inputs.sampling import (
    DEFAULT_ALPHA,
    DEFAULT_TRIALS,
    Sampling,
    read_alpha,
    read_sampling,
    read_seed,
)
from results.layout import Chart, Column, Layout
from results.odds import Question
from results.table import Table
from results.tally import Tally
from results.values import Chance, Row, plain
from runtime.progress import Progress, silent
from tabletop_calc._ndice_damage import damage_compare, damage_exact, damage_simulate
from tabletop_calc._ndice_tables import DIGITS, GAME, ODDS, level_column, with_odds

__all__ = [
    "compare",
    "damage_compare",
    "damage_exact",
    "damage_simulate",
    "exact",
    "levels",
    "needed",
    "roll",
    "simulate",
]

_SKILL, _DIFFICULTY = level_column("skill"), level_column("difficulty")
_OUTCOME = Column("outcome", "Outcome")


def exact(
    skill: Numbers | None = None,
    difficulty: Numbers | None = None,
    *,
    critical: Number = CRITICAL,
    progress: Progress = silent,
) -> Table:
    """The chance of each `outcome`, in closed form. Criticals count in success and failure too."""
    checks, question = _ask(skill, difficulty, critical)
    return with_odds(question.exact(_chances(checks, progress)))


def simulate(
    skill: Numbers | None = None,
    difficulty: Numbers | None = None,
    *,
    critical: Number = CRITICAL,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    progress: Progress = silent,
) -> Table:
    """Estimates of the chances of `exact`, from `nb_try` rolls."""
    checks, question = _ask(skill, difficulty, critical)
    sampling = read_sampling(nb_try, seed, threads)
    return with_odds(question.simulated(_tallies(checks, sampling, progress), sampling))


def compare(
    skill: Numbers | None = None,
    difficulty: Numbers | None = None,
    *,
    critical: Number = CRITICAL,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
) -> Table:
    """`exact` and `simulate` side by side. The verdict is `summary["agrees"]`."""
    checks, question = _ask(skill, difficulty, critical)
    sampling, risk = read_sampling(nb_try, seed, threads), read_alpha(alpha)
    chances, tallies = _chances(checks, progress), _tallies(checks, sampling, progress)
    return with_odds(question.compared(chances, tallies, sampling, risk))


def roll(
    skill: Number = 0,
    difficulty: Number = 0,
    *,
    critical: Number = CRITICAL,
    seed: Whole | None = None,
    value: Number | None = None,
) -> Table:
    """Roll one check: the die's `value`, the `sum` and the `outcome`. `value` supplies the die."""
    check, *others = rules.read_checks(skill, difficulty, critical, [])
    if others:
        setting = "skill" if others[-1].skill != check.skill else "difficulty"
        raise InputError("a roll takes one value; write a decimal with a point, like 1.5", setting)
    if value is not None and seed is not None:
        raise InputError("--value supplies the die, so there is nothing to seed; give one", "seed")
    if value is None:
        from montecarlo.ndice import roll as roll_die

        seed = read_seed(seed)
        die = Fraction(roll_die(seed))
    else:
        die = numbers.decimal(value, "value", rules.MAX_VALUE)
    result = {"value": float(die), "sum": float(die - check.edge), "outcome": check.outcome(die)}
    figures = (Column("value", "Die", "number", digits=3), Column("sum", "Sum", "number", digits=3))
    layout = Layout("NDice: one check", (_SKILL, _DIFFICULTY), columns=(*figures, _OUTCOME))
    remarks = (
        "Sum = die - skill + difficulty; 0 or below succeeds.",
        *([] if seed is None else [f"Rolled with seed {seed}."]),
    )
    settings = {"critical": float(check.critical)} | ({} if seed is None else {"seed": seed})
    return Table(GAME, "roll", settings, ({**_keys(check), **result},), layout, remarks=remarks)


def needed(chance: Number, difficulty: Numbers = 0) -> Table:
    """The `skill` that succeeds with that chance, and the lowest named `level` that reaches it.

    `skill` is None for 100%, which no skill reaches, and for 0%, which any does.
    """
    from exact.ndice import edge_for

    goal, notes = numbers.share(chance, "chance"), list[Note]()
    edge = edge_for(goal) if 0 < goal < 1 else None
    rows = []
    for against in rules.read_levels(difficulty, "difficulty", notes):
        skill = None if edge is None else against.value + edge
        enough = (n for n, v in rules.SKILLS.items() if (not goal if skill is None else v >= skill))
        found = {"skill": None if skill is None else float(skill), "level": next(enough, None)}
        rows.append({**_level_fields("difficulty", against), **found})
    columns = (
        Column("skill", "Skill", "number", _any_or_never, digits=3),
        Column("level", "Lowest level that reaches it", show=_level_or_none),
    )
    title = f"NDice: the skill for a chance of {plain(100 * goal)}%"
    layout = Layout(title, (_DIFFICULTY,), columns=columns)
    return Table(GAME, "needed", {"chance": float(goal)}, tuple(rows), layout, notes=tuple(notes))


def levels() -> Table:
    """Both scales: `scale`, `name` and `value`."""
    rows = tuple(
        {"scale": scale, "name": name, "value": float(value)}
        for scale, named in rules.SCALES.items()
        for name, value in named.items()
    )
    columns, blocks = (Column("value", "Value", "number", digits=2),), (Column("scale", "Scale"),)
    layout = Layout("NDice: the named levels", (Column("name", "Name"),), None, blocks, columns)
    return Table(GAME, "levels", {}, rows, layout)


def _any_or_never(row: Row) -> str:
    return "any" if row["level"] else "never"


def _level_or_none(row: Row) -> str:
    return str(row["level"] or "none")


def _level_fields(scale: str, level: Level) -> Row:
    return {scale: float(level.value), f"{scale}_name": level.name}


def _keys(check: Check) -> Row:
    return {**_level_fields("skill", check.skill), **_level_fields("difficulty", check.difficulty)}


def _ask(
    skill: Numbers | None, difficulty: Numbers | None, critical: Number
) -> tuple[list[Check], Question]:
    notes: list[Note] = []
    checks = rules.read_checks(skill, difficulty, critical, notes)
    keys = [{**_keys(check), "outcome": outcome} for check in checks for outcome in rules.OUTCOMES]
    settings = {"critical": float(checks[0].critical)}
    return checks, Question(GAME, settings, keys, _layout(checks), "roll", tuple(notes))


def _layout(checks: list[Check]) -> Layout:
    """Whatever varies goes down the side."""
    title = "NDice: the chance of each outcome"
    skills_vary = checks[0].skill != checks[-1].skill
    if len(checks) == 1:
        blocks = (_SKILL, _DIFFICULTY)
        bars = Chart("bars", _OUTCOME, panels=blocks)
        return Layout(title, (_OUTCOME,), None, blocks, (ODDS,), charts=(bars,), digits=DIGITS)
    if skills_vary and checks[0].difficulty != checks[-1].difficulty:
        heat = Chart("heat", _SKILL, _DIFFICULTY, (_OUTCOME,))
        return Layout(title, (_DIFFICULTY,), _SKILL, (_OUTCOME,), charts=(heat,), digits=DIGITS)
    down, fixed = (_SKILL, _DIFFICULTY) if skills_vary else (_DIFFICULTY, _SKILL)
    curves = Chart("curves", down, _OUTCOME, (fixed,))
    return Layout(title, (down,), _OUTCOME, (fixed,), (ODDS,), charts=(curves,), digits=DIGITS)


def _chances(checks: list[Check], progress: Progress) -> list[Chance]:
    from exact.ndice import outcomes

    chances: list[Chance] = []
    for done, check in enumerate(checks):
        progress("Integrating", done, len(checks))
        chances += outcomes(check)
    return chances


def _tallies(checks: list[Check], sampling: Sampling, progress: Progress) -> list[Tally]:
    from montecarlo.ndice import outcomes

    return [Tally.of(count, sampling.trials) for count in outcomes(checks, sampling, progress)]
