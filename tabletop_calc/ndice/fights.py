"""A fight: how many blows it takes to bring a target down."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Unpack

from tabletop_calc._frame import verbs
from tabletop_calc._frame.distributions import Distribution, Sample
from tabletop_calc._frame.keywords import public
from tabletop_calc._frame.question import Question, Verb
from tabletop_calc._games.ndice import FIGHTS_SHOWN, Fight, read_fight
from tabletop_calc._inputs.errors import Note
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.layout import ESTIMATE, Chart, Column, Layout
from tabletop_calc._results.numbers import Probability, plain
from tabletop_calc._results.statistics import deviation_margin, mean_and_deviation, mean_margin
from tabletop_calc._results.table import Table
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Mean, Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.ndice import keywords as takes
from tabletop_calc.ndice.columns import DIGITS, GAME
from tabletop_calc.ndice.damage import read_blow

if TYPE_CHECKING:
    from tabletop_calc._exact.ndice.fights import FightLength

_BLOWS = Column("blows", "Blows")


@public
def fight_exact(**given: Unpack[takes.FightExact]) -> Table:
    """The chance that a target with `hp` is down within so many `blows`, up to 99.99%.

    The blows are as for `damage_exact`. The chances are floats, right to within 1e-6, unless both
    sigmas are 0. `summary["mean"]` is the mean number of blows, or None where none can hurt.

    >>> table = fight_exact(attack=10, attack_sigma=3, defense=6, defense_sigma=2, hp=20)
    >>> round(table.summary["mean"], 2)
    5.5
    """
    return verbs.exact(FightQuestion(_read(given)), given)


@public
def fight_simulate(**given: Unpack[takes.FightSimulate]) -> Table:
    """Estimates of all that `fight_exact` gives, from `nb_try` fights.

    >>> table = fight_simulate(attack=10, attack_sigma=3, defense=6, hp=9, nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(_SimulatedFight(_read(given)), given)


@public
def fight_compare(**given: Unpack[takes.FightCompare]) -> Table:
    """Both side by side. The verdict, `summary["agrees"]`, covers the mean too.

    >>> table = fight_compare(attack=10, attack_sigma=3, defense=6, hp=9, nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(FightQuestion(_read(given)), given)


def _read(given: takes.FightExact) -> Fight:
    return read_fight(read_blow(given), given["hp"])


@dataclass(frozen=True)
class FightQuestion(Question):
    fight: Fight
    game = GAME
    trial = "fight"

    def keys(self) -> list[Row]:
        return [
            {"blows": number + 1} for number in range(self._rows() if self.fight.can_end else 1)
        ]

    def exact(self, progress: Progress) -> Sequence[Probability] | Distribution:
        if not self.fight.can_end:
            return [Fraction(0)]
        down, mean, deviation = self._length
        commonest = max(later - earlier for earlier, later in pairwise([0.0, *map(float, down)]))
        reach = len(down) if self.fight.blow.sigma else 0
        return Distribution(down, mean, {"deviation": deviation}, 1 - commonest, reach)

    def simulated(self, sampling: Sampling, progress: Progress) -> Sequence[Tally] | Sample:
        from tabletop_calc._montecarlo.ndice import fights

        trials = sampling.trials
        if not self.fight.can_end:
            return [Tally.of(0, trials)]
        ended = fights(self.fight, sampling, progress)
        down = [*accumulate(ended), *[trials] * self._rows()][: self._rows()]
        sums = [sum(n * blows**power for blows, n in enumerate(ended, 1)) for power in (1, 2, 3, 4)]
        mean, deviation = mean_and_deviation(sums[0], sums[1], trials)
        measures = {
            "mean": Mean(mean, mean_margin(deviation, trials)),
            "deviation": Mean(deviation, deviation_margin(sums, trials)),
        }
        return Sample([Tally.of(n, trials) for n in down], Fraction(sums[0], trials), measures)

    def reported(self, verb: Verb) -> Row:
        return {**self.fight.blow.reported(), "hp": float(self.fight.hp)}

    def layout(self, verb: Verb) -> Layout:
        title = f"NDice: {plain(self.fight.hp)} hit points, under blows of {self.fight.blow}"
        chart = Chart("curves", Column("blows", "Down within so many blows"))
        return Layout(title, (_BLOWS,), charts=(chart,), digits=DIGITS)

    def footnotes(self, verb: Verb) -> list[str]:
        if not self.fight.can_end:
            return ["The fight never ends."]
        lines = ["The chance is that the target is down within so many blows. Nobody strikes back."]
        if self.fight.blow.sigma and verb is not Verb.SIMULATE:
            lines.append("~: integrated numerically, to within 0.0001 points; so are the measures.")
        return lines

    def notes(self) -> list[Note]:
        harmless = Note("no blow can hurt: the fixed attack does not pass the defence", "warning")
        return [] if self.fight.can_end else [harmless]

    def finished(self, table: Table, sampling: Sampling | None, progress: Progress) -> Table:
        return table if self.fight.can_end else replace(table, totals={"mean": None})

    def _rows(self) -> int:
        return len(self._length.down)

    @cached_property
    def _length(self) -> "FightLength":
        from tabletop_calc._exact.ndice.fights import length

        return length(self.fight)


class _SimulatedFight(FightQuestion):
    """On its own, the simulation finds where the table ends."""

    def _rows(self) -> int:
        return 20 + 3 * int(self.fight.rough_length())

    def finished(self, table: Table, sampling: Sampling | None, progress: Progress) -> Table:
        shown = sum(ESTIMATE.value(record).number <= FIGHTS_SHOWN for record in table.records) + 1
        return super().finished(replace(table, records=table.records[:shown]), sampling, progress)
