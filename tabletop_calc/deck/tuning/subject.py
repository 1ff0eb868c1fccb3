"""What is tuned: a Magic list that is played alone, or any list with a scenario."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tabletop_calc._games.deck.play.rules import Situation
from tabletop_calc._games.deck.study import Study
from tabletop_calc._inputs.documents import Document
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import counted, listed
from tabletop_calc._montecarlo.deck.play import Dealer
from tabletop_calc._montecarlo.deck.play.goldfish import columns_for, dealer_of
from tabletop_calc._montecarlo.deck.play.variants import Game, developments, first_turns, hits
from tabletop_calc._results.conditions import Condition
from tabletop_calc._results.numbers import fixed
from tabletop_calc._results.values import Mean, Row
from tabletop_calc.deck.goldfishing.setup import Setup
from tabletop_calc.deck.keywords import AUTO, Tune
from tabletop_calc.deck.play.players import playout_of
from tabletop_calc.deck.settings import DeckSettings


class Measure(NamedTuple):
    """Figures are shown times the `scale`."""

    field: str
    heading: str
    unit: str
    scale: int = 1
    digits: int = 2

    def in_words(self, figure: Mean) -> str:
        numbers = (each for each in (figure.number, figure.margin) if each is not None)
        return " ±".join(fixed(self.scale * each, self.digits) for each in numbers)


KILL_TURN = Measure("kill_turn", "Mean turn", "turns", digits=3)
DEVELOPMENT = Measure("development", "Development", "development")
CHANCE = Measure("chance", "Chance (%)", "points", scale=100)
MEASURES = KILL_TURN, DEVELOPMENT, CHANCE


@dataclass(frozen=True)
class Subject:
    """`game_of` makes one game for all lists with at most the given copies of each card."""

    title: str
    settings: DeckSettings
    file: Document | None
    study: Study
    measure: Measure
    game_of: Callable[[Counter[str]], Game]
    reported: Row
    conditions: tuple[Condition, ...]
    has_scenario: bool


def read_subject(file: Document | None, given: Tune) -> Subject:
    asked = [*listed(given["scenario"]), *listed(given["avoid"])]
    if asked[1:]:
        raise InputError("a list is tuned for one scenario; join them with AND or OR", "scenario")
    if not (file or asked):
        return _goldfish(given)
    for name in ("aim", "life"):
        if given.get(name) is not None:
            raise InputError("this is for a Magic list that is played with no scenario", name)
    settings = DeckSettings.read(file, given)
    settings.check_one_deck()
    with settings.explaining():
        study = settings.study(file)
        study.check_is_asked()
        return _scenario(settings.fitted_to(study), file, study, -1 if asked else 0)


def _goldfish(given: Tune) -> Subject:
    if not given["card_data"] or str(given["effects"] or AUTO).lower() != AUTO:
        raise InputError(
            f"give {mention('card_data')}, to tune a Magic list for its win; or a file or "
            f"{mention('scenario')}, to tune any list for that"
        )
    for name in ("hand_size", "set_aside", "soonest"):
        if given.get(name) not in (None, False):
            raise InputError(f"this takes a {mention('scenario')}", name)
    setup = Setup.read(given)
    setup.settings.check_one_deck()
    situation, (first,) = setup.situation, setup.games().values()

    def game_of(most: Counter[str]) -> Game:
        game = setup.pooled(most)
        if game.is_race:
            return Game(dealer_of(game), partial(first_turns, situation.turn), -1)
        return Game(dealer_of(game), partial(developments, situation.turn), 1, columns_for(game))

    aim = "the soonest win" if first.is_race else "development"
    return Subject(
        f"{aim}, in {counted(situation.turn, 'turn')} of {situation.rules.name.capitalize()}",
        setup.settings,
        None,
        first.study,
        KILL_TURN if first.is_race else DEVELOPMENT,
        game_of,
        {"scenario": None, **setup.reported()},
        tuple(setup.conditions()),
        has_scenario=False,
    )


def _scenario(settings: DeckSettings, file: Document | None, study: Study, number: int) -> Subject:
    scenario, situation = study.shown[number], _one_situation(settings)

    def game_of(most: Counter[str]) -> Game:
        pool = settings.pooled(file, most)
        dealer = Dealer(playout_of(pool, pool.shown[number], {}, situation, settings.play))
        score = partial(first_turns, situation.turn) if situation.soonest else hits
        return Game(dealer, score, -1 if situation.soonest or scenario.avoid else 1)

    keys = settings.play.keys(situation)
    stated = [Condition(key, key.title(), str(n)) for key, n in keys.items() if n is not None]
    return Subject(
        f"{'avoiding ' * scenario.avoid}{scenario.name}",
        settings,
        file,
        study,
        KILL_TURN if situation.soonest else CHANCE,
        game_of,
        {"scenario": scenario.name, **settings.reported(), **settings.reported_play(), **keys},
        (Condition("scenario", "Scenario", scenario.name), *settings.conditions(), *stated),
        has_scenario=True,
    )


def _one_situation(settings: DeckSettings) -> Situation:
    last = settings.situations[-1]
    if len(settings.situations) > (last.turn if last.soonest else 1):
        problem = "one last turn, one seat, one hand size and one limit on mulligans"
        raise InputError(f"a list is tuned for {problem}")
    return last
