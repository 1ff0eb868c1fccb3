"""Blackjack21: rate any pair of policies, solve the game, and get advice.

The policies are `median`, `improved`, `threshold:K`, `hold`, `best-response` and `optimal`. Every
function takes `highest` (11), `target` (21) and `tolerance` (0.0001, for `optimal`).
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import permutations
from typing import Unpack

from games.blackjack.game import OUTCOMES, Rules
from games.blackjack.policies import (
    BEST_RESPONSE,
    DEFAULT_POLICIES,
    OPTIMAL,
    Player,
    Policy,
    read_matches,
)
from inputs.numbers import Number, Whole
from inputs.sampling import (
    DEFAULT_ALPHA,
    DEFAULT_TRIALS,
    Sampling,
    read_alpha,
    read_sampling,
    read_threads,
)
from results.layout import Chart, Column, Layout
from results.odds import Question
from results.table import Table
from results.tally import Tally
from results.values import Chance, Row, fixed, significant
from runtime.progress import Progress, silent
from tabletop_calc._blackjack_advice import GAME, Settings, advise, read_settings, title

__all__ = ["advise", "compare", "exact", "simulate", "solve"]

_Policies = str | Iterable[str]
_FIRST, _SECOND = Column("first", "First"), Column("second", "Second")
_OUTCOME = Column("outcome", "Outcome")


def exact(
    first: _Policies = DEFAULT_POLICIES,
    second: _Policies = DEFAULT_POLICIES,
    *,
    threads: Whole | None = None,
    progress: Progress = silent,
    **settings: Unpack[Settings],
) -> Table:
    """The chance of each `outcome` for the first player, for every pair of policies.

    Results with `optimal` are floats, and their `exact` is None.
    """
    matches = _Matches(first, second, read_threads(threads), progress, settings, counted=True)
    chances = [p for match, players, _ in matches.each() for p in matches.rate(match, players)]
    return matches.question().exact(chances)


def simulate(
    first: _Policies = DEFAULT_POLICIES,
    second: _Policies = DEFAULT_POLICIES,
    *,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    progress: Progress = silent,
    **settings: Unpack[Settings],
) -> Table:
    """Estimates of the chances of `exact`, from `nb_try` games of each pair."""
    sampling = read_sampling(nb_try, seed, threads)
    matches = _Matches(first, second, sampling.threads, progress, settings, counted=False)
    tallies = [
        tally
        for _, players, report in matches.each()
        for tally in _tallies(matches.rules, players, sampling, report)
    ]
    return matches.question().simulated(tallies, sampling)


def compare(
    first: _Policies = DEFAULT_POLICIES,
    second: _Policies = DEFAULT_POLICIES,
    *,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
    **settings: Unpack[Settings],
) -> Table:
    """`exact` and `simulate` side by side. The verdict is `summary["agrees"]`."""
    sampling, risk = read_sampling(nb_try, seed, threads), read_alpha(alpha)
    matches = _Matches(first, second, sampling.threads, progress, settings, counted=True)
    chances: list[Chance] = []
    tallies: list[Tally] = []
    for match, players, report in matches.each():
        chances += matches.rate(match, players)
        tallies += _tallies(matches.rules, players, sampling, report)
    solved = any({OPTIMAL, BEST_RESPONSE} & {*match} for match in matches.pairs)
    caveat = "Both sides play the same solved policy, so this checks its rating, not its solving."
    return matches.question(*[caveat] * solved).compared(chances, tallies, sampling, risk)


def solve(
    *, threads: Whole | None = None, progress: Progress = silent, **settings: Unpack[Settings]
) -> Table:
    """The first player's wins minus losses at equilibrium, for each pair of face-up cards.

    `summary` has the whole game's `value`, which is within half its `exploitability` of the truth.
    """
    (rules, tolerance), workers = read_settings(**settings), read_threads(threads)

    from exact.blackjack.equilibrium import solve_all

    bounds = list(
        solve_all(rules, tolerance, workers, progress, lambda deal: (deal.low, deal.high))
    )
    rows = tuple(
        {"first_card": first, "second_card": second, **_value_fields(*found)}
        for (first, second), found in zip(permutations(rules.cards, 2), bounds, strict=True)
    )
    summary = _value_fields(*(sum(side) / len(bounds) for side in zip(*bounds, strict=True)))
    down, across = Column("first_card", "First's card"), Column("second_card", "Second's card")
    value = Column("value", "Wins minus losses", "number", digits=3)
    layout = Layout(
        title(rules, "the first player's wins minus losses, by face-up cards"),
        (down,),
        across,
        columns=(value,),
        charts=(Chart("heat", across, down, value=value),),
    )
    remark = (
        f"Value of the game: {fixed(summary['value'], 5, signed=True)}, computed in floats. "
        f"Exploitability: {significant(summary['exploitability'])}, the gap between the bounds "
        "that the two best responses set."
    )
    described = {**rules._asdict(), "tolerance": tolerance}
    return Table(GAME, "solve", described, rows, layout, summary, (remark,))


def _value_fields(low: float, high: float) -> Row:
    return {"value": (low + high) / 2, "exploitability": high - low}


class _Matches:
    """Every pair of the policies that were asked for."""

    def __init__(
        self,
        first: _Policies,
        second: _Policies,
        threads: int,
        progress: Progress,
        settings: Settings,
        counted: bool,
    ) -> None:
        self.pairs = read_matches(first, second)
        self.rules, self._tolerance = read_settings(**settings)
        self._progress = progress

        from exact.blackjack import players, rating

        if counted:
            rating.check_size(self.rules)
        self._players = players.Players(self.rules, self.pairs, self._tolerance, threads, progress)

    def each(self) -> Iterator[tuple[tuple[Policy, Policy], list[Player], Progress]]:
        """One match at a time, since a plan is large; each with its share of the progress."""
        for number, match in enumerate(self.pairs):

            def report(task: str, done: int, total: int, before: int = number) -> None:
                self._progress(task, before * total + done, len(self.pairs) * total)

            report("Playing", 0, 1)
            yield match, self._players.of(match), report

    def rate(self, match: tuple[Policy, Policy], players: list[Player]) -> list[Chance]:
        from exact.blackjack.rating import rate

        chances: list[Fraction] = rate(self.rules, players)
        return [min(1.0, float(chance)) if OPTIMAL in match else chance for chance in chances]

    def question(self, *remarks: str) -> Question:
        keys = [
            {"first": str(first), "second": str(second), "outcome": outcome}
            for first, second in self.pairs
            for outcome in OUTCOMES
        ]
        settings: dict[str, object] = {**self.rules._asdict()}
        if any(OPTIMAL in match for match in self.pairs):
            settings["tolerance"] = self._tolerance
            remarks = (
                "~ marks a float, not an exact fraction. There are many equilibria: the results of "
                "optimal against a weaker policy belong to the one that was found.",
                *remarks,
            )
        heat = Chart("heat", _SECOND, _FIRST, (_OUTCOME,))
        chart = heat if len(self.pairs) > 1 else Chart("bars", _OUTCOME, panels=(_FIRST, _SECOND))
        heading = title(self.rules, "the first player's chances")
        layout = Layout(heading, (_FIRST, _SECOND), _OUTCOME, charts=(chart,))
        return Question(GAME, settings, keys, layout, "game", remarks=remarks)


def _tallies(
    rules: Rules, players: list[Player], sampling: Sampling, progress: Progress
) -> list[Tally]:
    from montecarlo.blackjack import outcomes

    counts = outcomes(rules, players, sampling, progress)
    return [Tally.of(count, sampling.trials) for count in counts]
