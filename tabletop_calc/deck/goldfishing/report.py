"""From a list to its report: a player learns each deck, and is then watched on the same deals."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.mentions import spelt
from tabletop_calc._inputs.names import counted
from tabletop_calc._inputs.sampling import Sampling, read_sampling
from tabletop_calc._montecarlo.deck.play.goldfish import Totals, usual_games
from tabletop_calc._results.conditions import statement
from tabletop_calc._results.layout import Layout
from tabletop_calc._results.paths import short_names
from tabletop_calc._results.poster import Poster
from tabletop_calc._results.table import Table
from tabletop_calc._runtime.progress import share_of, silent
from tabletop_calc.deck import keywords
from tabletop_calc.deck.columns import DECK, GAME, TURN
from tabletop_calc.deck.goldfishing.figures import Figures
from tabletop_calc.deck.goldfishing.poster import tiles_of
from tabletop_calc.deck.goldfishing.remarks import remarks_on
from tabletop_calc.deck.goldfishing.sections import columns_by_turn, sections_of
from tabletop_calc.deck.goldfishing.setup import Setup
from tabletop_calc.deck.settings import notes_of_decks

MOST_GAMES = 10_000_000


def goldfish_report(given: keywords.Goldfish) -> Table:
    asked = given["nb_try"]
    sampling = read_sampling(1 if asked is None else asked, given["seed"], given["threads"])
    if sampling.trials > MOST_GAMES:
        problem = f"{sampling.trials:,} games are past the limit of {MOST_GAMES:,}"
        raise LimitError(problem, "nb_try")
    setup = Setup.read(given)
    games, listed, decks = setup.games(), setup.settings.options.deck_list, list[Figures]()
    for number, (deck, game) in enumerate(games.items()):
        report = share_of(given["progress"], number, len(games))
        dealer, player = setup.trained(game, next(iter(games.values())), sampling, report)
        if asked is None and not decks:
            sampling = replace(sampling, trials=usual_games(dealer, player))
        totals, few = Totals(game, dealer, player, sampling, report), player.first_part_of(sampling)
        stages = [Totals(game, dealer, each, few, silent) for each in (*player.earlier, player)]
        name = deck or (listed.source if listed else "the deck")
        decks.append(Figures(name, game, totals, stages, player, decks[0] if decks else None))
    return _table(setup, sampling, decks)


def _table(setup: Setup, sampling: Sampling, decks: Sequence[Figures]) -> Table:
    settings, situation = setup.settings, setup.situation
    short, stated = short_names(deck.name for deck in decks), tuple(setup.conditions())
    setting = f"{counted(situation.turn, 'turn')} of {situation.rules.name.capitalize()}"
    setting += f", {situation.life} life" * bool(situation.life)
    title = f"Goldfish: {setting}"
    title += f", going {situation.going}" * (not situation.rules.first_player_draws)
    notes = notes_of_decks({deck.name: deck.game.study.notes for deck in decks})
    footnotes = tuple(remarks_on(decks, setup, sampling))
    others = (each for each in stated if each.field not in ("turns", "rules", "life"))
    files = {each.deck_list.source for each in settings.decks.values() if each.deck_list}
    labels = [PurePath(name).stem if name in files else name for name in short]
    about, by_rule = f"{setting}, simulated. {statement(others)}", bool(setup.attempts)
    notes_in_words = spelt(" ".join(footnotes), lambda name: name.replace(".", " "))
    columns = columns_by_turn(decks)
    return Table(
        GAME,
        "goldfish",
        {**setup.reported(), **sampling.reported()},
        tuple(turn for deck in decks for turn in deck.turns),
        Layout(f"{title} (simulated)", (DECK, TURN), columns=columns, digits=1, is_shown=False),
        totals={
            **decks[0].headline(),
            **decks[-1].gap(),
            "by_deck": [deck.summary() for deck in decks],
        },
        footnotes=footnotes,
        notes=(*settings.list_notes(), *settings.play.notes(), *notes),
        appendix=tuple(sections_of(decks, list(short.values()), by_rule)),
        conditions=stated,
        poster=Poster(tiles_of(decks, labels, about, by_rule), notes_in_words),
    )
