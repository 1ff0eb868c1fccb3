"""The three verbs of NDice's checks, and of its damage."""

from typing import Unpack

from tabletop_calc._frame import verbs
from tabletop_calc._frame.keywords import public
from tabletop_calc._results.table import Table
from tabletop_calc.ndice import keywords as takes
from tabletop_calc.ndice.checks import CheckQuestion
from tabletop_calc.ndice.damage import DamageQuestion
from tabletop_calc.ndice.keywords import Difficulties, Skills


@public
def exact(
    skill: Skills = None, difficulty: Difficulties = None, **given: Unpack[takes.Exact]
) -> Table:
    """The chance of each `outcome`, in closed form. Criticals count in success and failure too.

    >>> table = exact(0, outcome="success")
    >>> round(table.rows[0]["probability"], 4)
    0.5
    """
    return verbs.exact(CheckQuestion.read(skill, difficulty, given), given)


@public
def simulate(
    skill: Skills = None, difficulty: Difficulties = None, **given: Unpack[takes.Simulate]
) -> Table:
    """Estimates of the chances of `exact`, from `nb_try` rolls.

    >>> table = simulate(0, outcome="success", nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(CheckQuestion.read(skill, difficulty, given), given)


@public
def compare(
    skill: Skills = None, difficulty: Difficulties = None, **given: Unpack[takes.Compare]
) -> Table:
    """`exact` and `simulate` side by side. The verdict is `summary["agrees"]`.

    >>> table = compare(0, outcome="success", nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(CheckQuestion.read(skill, difficulty, given), given)


@public
def damage_exact(**given: Unpack[takes.DamageExact]) -> Table:
    """The chance of no damage, and of at least each amount. `summary` has the mean and spread.

    >>> table = damage_exact(attack=4, attack_sigma=3)
    >>> round(table.rows[0]["probability"], 4)
    0.0912
    """
    return verbs.exact(DamageQuestion.read(given), given)


@public
def damage_simulate(**given: Unpack[takes.DamageSimulate]) -> Table:
    """Estimates of all that `damage_exact` gives, from `nb_try` blows.

    >>> table = damage_simulate(attack=4, attack_sigma=3, nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(DamageQuestion.read(given), given)


@public
def damage_compare(**given: Unpack[takes.DamageCompare]) -> Table:
    """Both side by side. The verdict, `summary["agrees"]`, covers the mean too.

    >>> table = damage_compare(attack=4, attack_sigma=3, nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(DamageQuestion.read(given), given)
