"""The rows of one file whose deck is played out.

Each row is a game of its own. For the soonest turn, the rows of all turns are one game.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.play.reach import ADVICE, CautiousSolver
from tabletop_calc._frame.counting import Counted, Subject, Weights, weights_of
from tabletop_calc._frame.question import Part
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.rules import Situation
from tabletop_calc._games.deck.study import Mix, Study
from tabletop_calc._games.deck.study.scenarios import Scenario
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.tally import Leaning, Tally
from tabletop_calc._results.values import NoEstimate, Row
from tabletop_calc._runtime.progress import Progress, share_of
from tabletop_calc.deck.play.players import (
    chance_of,
    chances_by_turn,
    order_like,
    playout_of,
    with_a_player,
)
from tabletop_calc.deck.settings.play import HowPlayed, PlaySettings

if TYPE_CHECKING:
    from tabletop_calc._montecarlo.deck.play import Dealer, Player, Results
    from tabletop_calc._montecarlo.deck.play.practice import Lesson

_LEARNED_STREAM = 1 << 32
"""Every learned player is rated on the same shuffles."""


class Game(NamedTuple):
    mix: Mix
    scenario: Scenario
    situation: Situation

    @property
    def rows(self) -> list[Situation]:
        turns = (
            range(1, self.situation.turn + 1) if self.situation.soonest else [self.situation.turn]
        )
        return [replace(self.situation, turn=turn) for turn in turns]


@dataclass(frozen=True, eq=False)
class PlayedPart(Part):
    """With `same_games`, every scenario is judged on the same deals.

    The deck is laid out as like the `model` as it can be, so that decks which differ in a few cards
    get the same hands. Such decks share the `lessons` of practice, which go by file and scenario.
    Once the rows are answered, `ways` says how each was played.
    """

    study: Study
    settings: PlaySettings
    situations: Sequence[Situation]
    of_study: Row
    same_games: bool = False
    model: Sequence[str] = ()
    lessons: dict[object, list["Lesson"]] = field(default_factory=dict)
    ways: list[HowPlayed] = field(default_factory=list, init=False)
    _exact_turns: list[Weights] = field(default_factory=list, init=False)
    _dealt_turns: dict[int, Counted] = field(default_factory=dict, init=False)

    def keys(self) -> list[Row]:
        return [self._keys(game, situation) for game in self._games for situation in game.rows]

    def exact(self, progress: Progress, budget: Budget | None = None) -> list[Fraction]:
        budget, chances = budget or Budget(ADVICE), list[Fraction]()
        for done, game in enumerate(self._games):
            progress("Playing", done, len(self._games))
            payoff = CautiousSolver(self._playout(game), budget, progress).payoff()
            if not game.situation.soonest:
                chances.append(chance_of(payoff, game.scenario))
                continue
            chances += (by_turn := chances_by_turn(payoff))
            steps = zip([Fraction(0), *by_turn], [*by_turn, Fraction(1)], strict=True)
            self._exact_turns.append(weights_of({n: b - a for n, (a, b) in enumerate(steps, 1)}))
        self.ways[:] = [HowPlayed(self.settings.play)] * len(chances)
        return chances

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Tally | NoEstimate]:
        from tabletop_calc._montecarlo.deck.play import Dealer
        from tabletop_calc.deck.play.estimates import no_way_for

        tallies, streams, learnt_from = (
            list[Tally | NoEstimate](),
            dict[object, int](),
            dict[Scenario, int](),
        )
        self.ways.clear()
        for done, game in enumerate(self._games):
            playout, report = self._playout(game), share_of(progress, done, len(self._games))
            order = order_like(playout, self.model or self.study.deck.elements())
            dealer, settings = Dealer(playout, order), self.settings
            # What was out of reach for an earlier turn is not tried again.
            if playout.goal.last_turn >= learnt_from.get(game.scenario, playout.goal.last_turn + 1):
                settings = replace(settings, play="learned")
            deals = (*game.mix.values(), game.situation) if self.same_games else done
            rate = partial(_rated, dealer, sampling, report, streams.setdefault(deals, done))
            lessons = self.lessons.setdefault((self.study.file, game.scenario.name), [])
            results, how = with_a_player(rate, dealer, settings, sampling, report, lessons=lessons)
            if how.play == "learned":
                learnt_from.setdefault(game.scenario, playout.goal.last_turn)
            tallies += (
                self._tallies(done, results, how)
                if results
                else [no_way_for(playout.goal)] * len(game.rows)
            )
            self.ways.extend([how] * len(game.rows))
        return tallies

    def numbers(self) -> list[Counted]:
        """The soonest turn of each game that has figures."""
        found, is_learned = [], any(how.play == "learned" for how in self.ways)
        for place, game in enumerate(self._games if self.settings.soonest else ()):
            keys = {k: v for k, v in self._keys(game, game.situation).items() if k != "turn"}
            exact = self._exact_turns[place] if self._exact_turns else None
            if dealt := self._dealt_turns.get(place):
                found.append(replace(dealt, subject=Subject(keys), exact=exact))
            elif not is_learned:
                found.append(Counted(Subject(keys), exact, None))
        return found

    @cached_property
    def _games(self) -> list[Game]:
        last = [each for each in self.situations if each.turn == max(self.settings.turns)]
        situations = last if self.settings.soonest else self.situations
        return [Game(*each) for each in product(self.study.mixes(), self.study.shown, situations)]

    def _keys(self, game: Game, situation: Situation) -> Row:
        keys = {**self.of_study, "scenario": game.scenario.name, **self.settings.keys(situation)}
        return keys | ({"mix": game.mix} if game.mix else {})

    def _playout(self, game: Game) -> Playout:
        return playout_of(self.study, game.scenario, game.mix, game.situation, self.settings)

    def _tallies(self, place: int, results: "Results", how: HowPlayed) -> list[Tally]:
        from tabletop_calc.deck.play.estimates import soonest_turn_of, tally_of

        _, scenario, situation = self._games[place]
        if not results.games:
            raise InputError(
                f"no game met what is GIVEN in '{scenario.name}'; it is impossible, or "
                f"too rare for this {mention('nb_try')}"
            )
        is_learned = how.play == "learned"
        if situation.soonest:
            turns = soonest_turn_of(results, situation.turn)
            late: Leaning = "any" if self.study.answers else "above"
            self._dealt_turns[place] = replace(turns, leaning=late if is_learned else None)
            # Only the mean is played for, so another player may do better or worse by one turn.
            return [
                replace(tally_of(results, turn), leaning="any" if is_learned else None)
                for turn in range(1, situation.turn + 1)
            ]
        tally = tally_of(results)
        leaning: Leaning = "any" if scenario.given else "above" if scenario.avoid else "below"
        leaning = "near" if self.study.answers and leaning != "any" else leaning
        return [replace(tally, leaning=leaning, outcomes=results.outcomes) if is_learned else tally]


def _rated(
    dealer: "Dealer", sampling: Sampling, progress: Progress, stream: int, player: "Player"
) -> "Results | None":
    from tabletop_calc._montecarlo.deck.play.practice import LearnedPlayer

    if not isinstance(player, LearnedPlayer):
        return dealer.results(player, sampling, progress, stream)
    if player.met_it_seldom():
        return None
    return player.results(dealer, sampling, progress, _LEARNED_STREAM)
