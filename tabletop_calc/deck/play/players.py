"""Who makes the choices of a game: the solver, or a player that has learnt."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.play.reach import ADVICE, CautiousSolver
from tabletop_calc._games.deck.play.bags import BLANKS, Bag, listed
from tabletop_calc._games.deck.play.loops import make_turns_end
from tabletop_calc._games.deck.play.machine import Payoff
from tabletop_calc._games.deck.play.playbook import Playbook
from tabletop_calc._games.deck.play.playout import Playout, compiled
from tabletop_calc._games.deck.play.rules import Situation
from tabletop_calc._games.deck.study import Mix, Study
from tabletop_calc._games.deck.study.scenarios import Scenario
from tabletop_calc._inputs.errors import InputError, OutOfReachError
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.deck.settings.play import HowPlayed, PlaySettings

if TYPE_CHECKING:
    from tabletop_calc._montecarlo.deck.play import Dealer, Player
    from tabletop_calc._montecarlo.deck.play.practice import LearnedPlayer, Lesson

Result = TypeVar("Result")


def playout_of(
    study: Study, scenario: Scenario, mix: Mix, situation: Situation, settings: PlaySettings
) -> Playout:
    playout = compiled(study, scenario, mix, situation, with_effects=settings.play != "none")
    make_turns_end(playout)
    return playout


def order_like(playout: Playout, model: Iterable[str]) -> list[int]:
    """The deck's kinds, each in the place that its card has in the model, if it has one."""
    kind_of = {name: kind for kind, names in enumerate(playout.cards.names) for name in names}
    left = Counter(listed(playout.cards.deck))
    places: list[int | None] = []
    for name in model:
        kind = kind_of.get(name, BLANKS)
        places.append(kind if left[kind] > 0 else None)
        left[kind] -= 1
    spare = left.elements()
    filled = [next(spare, None) if kind is None else kind for kind in places]
    return [kind for kind in (*filled, *spare) if kind is not None]


def with_a_player(
    work: Callable[["Player"], Result],
    dealer: "Dealer",
    settings: PlaySettings,
    sampling: Sampling,
    progress: Progress,
    favoured: Collection[int] = (),
    lessons: "list[Lesson] | None" = None,
) -> tuple[Result, HowPlayed]:
    """Where best play proves out of reach, a learned player may take its place.

    Best play makes the `favoured` uses of cards wherever they do no harm.
    """
    from tabletop_calc._montecarlo.deck.play.book import BookPlayer

    if settings.play in ("best", "none"):
        try:
            best = _BestPlay(dealer.rulebook.playout, progress, favoured)
            return work(BookPlayer(best.choice)), HowPlayed(settings.play)
        except OutOfReachError:
            if not settings.may_learn:
                raise
    player, how = learned_player([dealer], settings, sampling, progress, lessons)
    return work(player), how


def learned_player(
    dealers: Sequence["Dealer"],
    settings: PlaySettings,
    sampling: Sampling,
    progress: Progress,
    lessons: "list[Lesson] | None" = None,
) -> tuple["LearnedPlayer", HowPlayed]:
    from tabletop_calc._montecarlo.deck.play.practice import practise

    player = practise(dealers, sampling, settings.practice, progress, lessons=lessons)
    return player, HowPlayed("learned", player.games)


def chance_of(payoff: Payoff, scenario: Scenario) -> Fraction:
    given, wanted, _ = payoff
    if not given:
        raise InputError(f"what is GIVEN in '{scenario.name}' can never happen")
    return Fraction(given - wanted if scenario.avoid else wanted, given)


def chances_by_turn(payoff: Payoff) -> list[Fraction]:
    """Of a game that is played for the soonest turn."""
    return [Fraction(each, payoff[-1]) for each in payoff[1:-1]]


class _BestPlay:
    def __init__(self, playout: Playout, progress: Progress, favoured: Collection[int]) -> None:
        self._playout, self._progress, self._favoured = playout, progress, favoured
        if playout.uses:  # Without effects, a game may never come to a choice.
            _ = self._playbook

    def choice(self, node: int, sights: Sequence[Bag]) -> tuple[int, int]:
        return self._playbook.choice(node, sights)

    @cached_property
    def _playbook(self) -> Playbook:
        solver = CautiousSolver(self._playout, Budget(ADVICE), self._progress)
        solver.payoff()
        solver.solve_without_limit()
        return Playbook(solver.machine, partial(solver.best_move, favoured=self._favoured))
