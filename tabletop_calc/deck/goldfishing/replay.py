"""One of the games that the report counts, turn by turn."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tabletop_calc._games.deck.goldfish import Goldfish
from tabletop_calc._games.deck.play.referee import Referee
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import counted
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play import Dealer, seed_of
from tabletop_calc._montecarlo.deck.play.journal import journal_of
from tabletop_calc._montecarlo.deck.play.practice import LearnedPlayer
from tabletop_calc._results.table import Table
from tabletop_calc._runtime.compiled import announcing_compiles
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.deck.goldfishing.setup import Setup
from tabletop_calc.deck.keywords import AUTO, Replay
from tabletop_calc.deck.play.replay import doubts_on, game_asked_for, told
from tabletop_calc.deck.settings.play import HowPlayed


def replayed_list(given: Replay) -> Table:
    number, _ = game_asked_for(given)
    return games_of(given)(number, given["progress"])


def games_of(given: Replay) -> Callable[[int, Progress], Table]:
    """From a game's number to its replay. The player practises just once for all of them."""
    _, sampling = game_asked_for(given)
    if not given["card_data"] or str(given["effects"] or AUTO).lower() != AUTO:
        raise InputError(
            f"there is no scenario; give a file or {mention('scenario')}. With none, a Magic list "
            f"is played for its win, with the effects that are read from {mention('card_data')}"
        )
    for name in ("play", "hand_size", "set_aside"):
        if given.get(name) not in (None, "learned"):
            raise InputError(f"this takes a {mention('scenario')}", name)
    setup = Setup.read(given)
    setup.settings.check_one_deck()
    (game,) = setup.games().values()
    dealer, player = setup.trained(game, game, sampling, given["progress"])
    return partial(_replayed, setup, game, dealer, player, sampling)


def _replayed(
    setup: Setup,
    game: Goldfish,
    dealer: Dealer,
    player: LearnedPlayer,
    sampling: Sampling,
    number: int,
    progress: Progress,
) -> Table:
    rules, how = Referee(game.playout), HowPlayed("learned", player.games)
    with announcing_compiles(progress):
        board, seed = dealer.new_board(), seed_of(sampling.seed, 0)
        events, failed = journal_of(player, board, rules, rules.start(), seed, number - 1)
    turn = events[-1].before.turn
    outcome = f"Not won by turn {turn}." if failed else f"Won on turn {turn}."
    remarks = [outcome, *doubts_on(player)] * game.is_race + [
        f"This is the player of goldfish, after {counted(player.games, 'game')} of practice.",
        game.derived.coverage,
    ]
    totals = {
        "scenario": None,
        "holds": not failed if game.is_race else None,
        "kill_turn": turn if game.is_race and not failed else None,
    }
    return replace(
        told(game.study, rules, events, sampling.seed, number, remarks, {**totals, **how.fields()}),
        settings={"file": None, **setup.reported(), "seed": sampling.seed, "game_number": number},
        notes=(*setup.settings.list_notes(), *game.study.notes),
        conditions=tuple(setup.conditions()),
    )
