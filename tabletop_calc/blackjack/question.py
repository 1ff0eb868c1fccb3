"""The first player's chances: a part for each match, since a solved plan is large."""

from dataclasses import dataclass
from functools import partial

from tabletop_calc._exact.blackjack import rating
from tabletop_calc._exact.blackjack.players import Players
from tabletop_calc._frame.question import MultipartQuestion, Part, Verb
from tabletop_calc._games.blackjack.game import OUTCOMES
from tabletop_calc._games.blackjack.policies import (
    BEST_RESPONSE,
    OPTIMAL,
    Player,
    Policy,
    read_matches,
    read_policy,
)
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.sampling import Sampling, read_threads
from tabletop_calc._results.conditions import Condition
from tabletop_calc._results.layout import Chart, Column, Layout
from tabletop_calc._results.numbers import Probability
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Row
from tabletop_calc._runtime.progress import Progress, share_of
from tabletop_calc.blackjack.keywords import Exact
from tabletop_calc.blackjack.settings import GAME, GameSettings


def _policy(seat: str, given: str) -> str:
    return str(read_policy(given, seat))


_FIRST = Column("first", "First", read=partial(_policy, "first"))
_SECOND = Column("second", "Second", read=partial(_policy, "second"))
_OUTCOME = Column("outcome", "Outcome")


class MatchQuestion(MultipartQuestion):
    game = GAME
    trial = "game"

    def __init__(self, first: Names, second: Names, given: Exact) -> None:
        self.matches = read_matches(first, second)
        self.settings = GameSettings.read(given)
        self._threads = read_threads(given["threads"])
        self.budget = rating.new_budget()
        self._players: Players | None = None
        self._seated: dict[tuple[Policy, Policy], list[Player]] = {}

    def parts(self) -> list[Part]:
        return [_MatchPart(self, number) for number in range(len(self.matches))]

    def players(self, match: tuple[Policy, Policy], progress: Progress) -> list[Player]:
        """The game is solved once for all matches, and only one match's plans are kept."""
        rules, solving = self.settings.rules, self.settings.solving
        self._players = self._players or Players(
            rules, self.matches, solving, self._threads, progress
        )
        if match not in self._seated:
            self._seated.clear()
            self._seated[match] = self._players.of(match)
        return self._seated[match]

    def reported(self, verb: Verb) -> Row:
        game = self.settings
        solving = {"tolerance": game.solving.tolerance} if self._has(OPTIMAL) else {}
        return {**game.rules._asdict(), **solving}

    def conditions(self) -> tuple[Condition, ...]:
        return self.settings.conditions()

    def layout(self, verb: Verb) -> Layout:
        if len(self.matches) > 1:
            chart = Chart("heat", _SECOND, _FIRST, (_OUTCOME,))
        else:
            chart = Chart("bars", _OUTCOME, panels=(_FIRST, _SECOND))
        title = self.settings.title("the first player's chances")
        return Layout(title, (_FIRST, _SECOND), _OUTCOME, charts=(chart,))

    def footnotes(self, verb: Verb) -> list[str]:
        lines = []
        if self._has(OPTIMAL):
            lines.append(
                "~ marks a float, not an exact fraction. There are many equilibria: the results of "
                "optimal against a weaker policy belong to the one that was found."
            )
        if verb is Verb.COMPARE and (self._has(OPTIMAL) or self._has(BEST_RESPONSE)):
            lines.append(
                "Both sides play the same solved policy, so this checks its rating, "
                "not its solving."
            )
        return lines

    def _has(self, policy: Policy) -> bool:
        return any(policy in match for match in self.matches)


@dataclass(frozen=True)
class _MatchPart(Part):
    question: MatchQuestion
    number: int

    @property
    def match(self) -> tuple[Policy, Policy]:
        return self.question.matches[self.number]

    def keys(self) -> list[Row]:
        first, second = map(str, self.match)
        return [{"first": first, "second": second, "outcome": outcome} for outcome in OUTCOMES]

    def exact(self, progress: Progress) -> list[Probability]:
        rules = self.question.settings.rules
        rating.check_size(rules)
        players = self.question.players(self.match, progress)
        self._share_of(progress)("Playing", 0, 1)
        budget = self.question.budget
        budget.keep_pace(budget.spent, self.number, len(self.question.matches))
        chances = rating.rate(rules, players, budget)
        return [min(1.0, float(chance)) if OPTIMAL in self.match else chance for chance in chances]

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Tally]:
        from tabletop_calc._montecarlo.blackjack import outcomes

        players = self.question.players(self.match, progress)
        counts = outcomes(self.question.settings.rules, players, sampling, self._share_of(progress))
        return [Tally.of(count, sampling.trials) for count in counts]

    def _share_of(self, progress: Progress) -> Progress:
        return share_of(progress, self.number, len(self.question.matches))
