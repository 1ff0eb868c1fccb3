"""The three verbs of NDice's checks, and of its damage."""

from tabletop_calc._frame import verbs
from tabletop_calc._games.ndice import CRITICAL
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Number, Numbers, Whole
from tabletop_calc._inputs.sampling import DEFAULT_ALPHA, DEFAULT_TRIALS
from tabletop_calc._results.table import Table
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.ndice.checks import CheckQuestion, CheckSettings
from tabletop_calc.ndice.damage import DamageQuestion, DamageSettings


def exact(
    skill: Numbers | None = None,
    difficulty: Numbers | None = None,
    *,
    critical: Number = CRITICAL,
    critical_success: Number | None = None,
    critical_failure: Number | None = None,
    outcome: Names = "all",
    progress: Progress = silent,
) -> Table:
    """The chance of each `outcome`, in closed form. Criticals count in success and failure too.

    Arguments:
        skill: Numbers, named levels, or "all". By default, 0; with no difficulty either, -2 to 2.
        difficulty: Likewise. By default, 0.
        critical: The margin of a critical.
        critical_success: The margin of a critical success alone.
        critical_failure: The margin of a critical failure alone.
        outcome: The outcomes that get a row.
        progress: Called with a task, the steps done and the steps in all.

    >>> table = exact(0, outcome="success")
    >>> round(table.rows[0]["probability"], 4)
    0.5
    """
    return verbs.exact(CheckSettings.read, CheckQuestion, **locals())


def simulate(
    skill: Numbers | None = None,
    difficulty: Numbers | None = None,
    *,
    critical: Number = CRITICAL,
    critical_success: Number | None = None,
    critical_failure: Number | None = None,
    outcome: Names = "all",
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    progress: Progress = silent,
) -> Table:
    """Estimates of the chances of `exact`, from `nb_try` rolls.

    Arguments, besides those of `exact`:
        nb_try: How many trials to make.
        seed: Repeats an earlier run. By default, a new one is made and reported.
        threads: By default, one for each core. The result does not depend on it.

    >>> table = simulate(0, outcome="success", nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(CheckSettings.read, CheckQuestion, **locals())


def compare(
    skill: Numbers | None = None,
    difficulty: Numbers | None = None,
    *,
    critical: Number = CRITICAL,
    critical_success: Number | None = None,
    critical_failure: Number | None = None,
    outcome: Names = "all",
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
) -> Table:
    """`exact` and `simulate` side by side. The verdict is `summary["agrees"]`.

    Arguments, besides those of `simulate`:
        alpha: The chance of a false alarm in the whole run.

    >>> table = compare(0, outcome="success", nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(CheckSettings.read, CheckQuestion, **locals())


def damage_exact(
    *,
    attack: Number | None = None,
    attack_sigma: Number = 0,
    defense: Number = 0,
    defense_sigma: Number = 0,
    at_least: Numbers | None = None,
    progress: Progress = silent,
) -> Table:
    """The chance of no damage, and of at least each amount. `summary` has the mean and spread.

    Arguments:
        attack: The attack's mean, which must be given.
        attack_sigma: Its deviation.
        defense: The defence's mean.
        defense_sigma: Its deviation.
        at_least: Amounts of damage. By default, they span the likely range.
        progress: Called with a task, the steps done and the steps in all.

    >>> table = damage_exact(attack=4, attack_sigma=3)
    >>> round(table.rows[0]["probability"], 4)
    0.0912
    """
    return verbs.exact(DamageSettings.read, DamageQuestion, **locals())


def damage_simulate(
    *,
    attack: Number | None = None,
    attack_sigma: Number = 0,
    defense: Number = 0,
    defense_sigma: Number = 0,
    at_least: Numbers | None = None,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    progress: Progress = silent,
) -> Table:
    """Estimates of all that `damage_exact` gives, from `nb_try` blows.

    Arguments, besides those of `damage_exact`:
        nb_try: How many trials to make.
        seed: Repeats an earlier run. By default, a new one is made and reported.
        threads: By default, one for each core. The result does not depend on it.

    >>> table = damage_simulate(attack=4, attack_sigma=3, nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(DamageSettings.read, DamageQuestion, **locals())


def damage_compare(
    *,
    attack: Number | None = None,
    attack_sigma: Number = 0,
    defense: Number = 0,
    defense_sigma: Number = 0,
    at_least: Numbers | None = None,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
) -> Table:
    """Both side by side. The verdict, `summary["agrees"]`, covers the mean too.

    Arguments, besides those of `damage_simulate`:
        alpha: The chance of a false alarm in the whole run.

    >>> table = damage_compare(attack=4, attack_sigma=3, nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(DamageSettings.read, DamageQuestion, **locals())
