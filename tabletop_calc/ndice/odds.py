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
    """The chance of each `outcome`, in closed form. Criticals count in success and failure too."""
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
    """Estimates of the chances of `exact`, from `nb_try` rolls."""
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
    """`exact` and `simulate` side by side. The verdict is `summary["agrees"]`."""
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

    `attack` must be given.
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
    """Estimates of all that `damage_exact` gives, from `nb_try` blows."""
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
    """Both side by side. The verdict, `summary["agrees"]`, covers the mean too."""
    return verbs.compare(DamageSettings.read, DamageQuestion, **locals())
