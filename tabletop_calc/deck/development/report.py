"""From a list to its report: a player learns each deck, and is then watched on the same deals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from tabletop_calc._frame.keywords import with_defaults
from tabletop_calc._frame.verbs import read_progress
from tabletop_calc._games.deck.play.development import Goldfish
from tabletop_calc._games.deck.play.rules import MAGIC_RULES
from tabletop_calc._inputs.errors import CalcError, InputError, LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import choose, counted
from tabletop_calc._inputs.numbers import Whole, whole
from tabletop_calc._inputs.sampling import Sampling, read_sampling
from tabletop_calc._montecarlo.deck.play.goldfish import Totals, dealer_of, usual_practice
from tabletop_calc._montecarlo.deck.play.practice import practise
from tabletop_calc._montecarlo.deck.play.scoresheet import MOST_TURNS
from tabletop_calc._results.conditions import Condition, statement
from tabletop_calc._results.layout import Layout
from tabletop_calc._results.numbers import fixed, points
from tabletop_calc._results.paths import short_names
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Mean, Share
from tabletop_calc._runtime.progress import Progress, share_of
from tabletop_calc.deck.columns import DECK, GAME, TURN
from tabletop_calc.deck.development.figures import Figures
from tabletop_calc.deck.development.poster import poster_of
from tabletop_calc.deck.development.sections import BY_TURN, LETTERS, sections_of
from tabletop_calc.deck.keywords import AUTO, Compare
from tabletop_calc.deck.play.players import order_like
from tabletop_calc.deck.settings import DeckSettings, notes_of_decks
from tabletop_calc.deck.settings.play import PlaySettings, magic_rules_of
from tabletop_calc.deck.studies import of_deck

MOST_GAMES = 10_000_000


def goldfish_report(
    rules: str | None,
    turn: Whole,
    nb_try: Whole,
    seed: Whole | None,
    threads: Whole | None,
    progress: Progress,
    **keywords: Any,
) -> Table:
    sampling, progress = read_sampling(nb_try, seed, threads), read_progress(progress)
    if sampling.trials > MOST_GAMES:
        problem = f"{sampling.trials:,} games are past the limit of {MOST_GAMES:,}"
        raise LimitError(problem, "nb_try")
    settings = _read_settings(rules, whole(turn, "turn", 1, MOST_TURNS), keywords)
    try:
        games = {deck: _game_of(settings, deck) for deck in settings.decks}
    except CalcError as error:
        raise settings.explained(error) from None
    listed, decks = settings.options.deck_list, list[Figures]()
    model = list(next(iter(games.values())).study.deck.elements())
    for number, (deck, game) in enumerate(games.items()):
        report = share_of(progress, number, len(games))
        dealer = dealer_of(game, order_like(game.playout, model))
        practice = settings.play.practice
        practice = usual_practice(game) if practice is None else practice
        player = practise(dealer, sampling, practice, report)
        totals = Totals(game, dealer, player, sampling, report)
        name = deck or (listed.source if listed else "the deck")
        decks.append(Figures(name, game, totals, player.games, decks[0] if decks else None))
    return _table(settings, sampling, decks)


def _read_settings(rules: str | None, turns: int, keywords: dict[str, Any]) -> DeckSettings:
    """Where no rules are named, a list with a commander is played as Commander or Brawl."""
    name = (
        "commander" if rules is None else choose(rules, MAGIC_RULES, "game of Magic", "rules").name
    )
    keywords |= {"turn": turns, "effects": AUTO, "play": "learned"}
    settings = DeckSettings.read(None, with_defaults(Compare, {**keywords, "rules": name}))
    if rules is None:
        name = magic_rules_of(settings.options.deck_list)
        given = with_defaults(Compare, {**keywords, "rules": name})
        settings = replace(settings, play=PlaySettings.read(given))
    for listed in (each.deck_list for each in settings.decks.values() if not each.commanders):
        if listed and name != "magic":
            problem = f"{listed.source} marks no commander; name it with {mention('commander')}"
            raise settings.explained(InputError(f"{problem}, or give {mention('rules')} magic"))
    if not (settings.options.deck_list or settings.options.cards):
        raise InputError(f"there is no deck; give {mention('deck')} a list")
    if len(settings.decks) > len(LETTERS):
        raise InputError(f"this sets two decks side by side, and not {len(settings.decks)}")
    if len(settings.situations) > 1:
        raise InputError("a report has one seat, and one limit on mulligans")
    return settings


def _game_of(settings: DeckSettings, deck: str | None) -> Goldfish:
    try:
        game = Goldfish(settings.study(None, deck), settings.situations[0])
        if not game.spells:
            problem = "no spell of this deck can be cast, so there is nothing to play for"
            raise InputError(f"{problem}; {mention('deck.effects')} shows what was read")
    except CalcError as error:
        raise of_deck(error, deck) from None
    return game


def _table(settings: DeckSettings, sampling: Sampling, decks: Sequence[Figures]) -> Table:
    situation, short = settings.situations[0], short_names(deck.name for deck in decks)
    names = list(short.values())
    of_game = {"turn": situation.turn, "going": situation.going, "mulligans": situation.mulligans}
    stated = [each for each in settings.conditions() if each.field not in ("effects", "play")]
    stated += [
        Condition("turns", "Turns", str(situation.turn)),
        Condition("going", "Going", situation.going),
        Condition("mulligans", "Mulligans", f"up to {situation.mulligans}"),
    ]
    title = f"Goldfish: {counted(situation.turn, 'turn')} of {situation.rules.name.capitalize()}"
    title += f", going {situation.going}" * (not situation.rules.first_player_draws)
    notes = notes_of_decks({deck.name: deck.game.study.notes for deck in decks})
    footnotes = tuple(_footnotes(decks, sampling))
    setting = f"{counted(situation.turn, 'turn')} of {situation.rules.name.capitalize()}, simulated"
    others = (each for each in stated if each.field not in ("turns", "rules"))
    files = {each.deck_list.source for each in settings.decks.values() if each.deck_list}
    labels = [PurePath(name).stem if name in files else name for name in short]
    poster = poster_of(decks, labels, f"{setting}. {statement(others)}", " ".join(footnotes))
    return Table(
        GAME,
        "goldfish",
        {**settings.reported(), **settings.reported_play(), **of_game, **sampling.reported()},
        tuple(turn for deck in decks for turn in deck.turns),
        Layout(f"{title} (simulated)", (DECK, TURN), columns=BY_TURN, digits=1, is_shown=False),
        totals={
            **decks[-1].headline(),
            "development": decks[0].development,
            "by_deck": [deck.summary() for deck in decks],
        },
        footnotes=footnotes,
        notes=(*settings.list_notes(), *settings.play.notes(), *notes),
        appendix=tuple(sections_of(decks, names)),
        conditions=tuple(stated),
        poster=poster,
    )


def _footnotes(decks: Sequence[Figures], sampling: Sampling) -> Iterator[str]:
    yield (
        "Development: the mana value of the spells cast so far, added up over the ends of all "
        "turns. Ramp, which makes mana or puts lands on the field, does not count."
    )
    for name in dict.fromkeys(name for deck in decks for name in deck.commanders):
        if any(deck.game.derived.cards[name].is_ramp for deck in decks if name in deck.commanders):
            yield f"{name} is ramp, and so does not count, but is cast as if it did."
    yield (
        "Stuck: in the hand on or after the turn of its mana value, when all of that turn's mana "
        "could not have cast it."
        + " The commander's turn is the median."
        * any(deck.commanders for deck in decks)
    )
    practice = " and ".join(dict.fromkeys(f"{deck.practice:,}" for deck in decks))
    yield (
        f"Learned play: a player practised for {practice} games, seeing only what you would. Best "
        "play develops at least as much."
        + " Each deck has its own player, and no margin covers how well each has learnt."
        * (len(decks) > 1)
    )
    for letter, deck in zip(LETTERS, decks, strict=False):
        yield f"{letter}: " * (len(decks) > 1) + deck.game.derived.coverage
    yield (
        "Left out: the opponent, combat, life, the limit of seven cards in hand, and all text that "
        "was not read. A spell needs no target."
    )
    values = [value for deck in decks for turn in deck.turns for value in turn.items()]
    means = [v.margin or 0 for name, v in values if isinstance(v, Mean) and name != "development"]
    shares = [value.chance.margin for _, value in values if isinstance(value, Share)]
    margins = f"at most ±{fixed(max(means), 2)} or ±{points(max(shares))} points by turn"
    yield (
        f"Estimates from {counted(sampling.trials, 'game')}"
        + " on the same shuffles" * (len(decks) > 1)
        + f", seed {sampling.seed}."
        + f" Margins of error (99%): {margins}; wider for rare hands and single spells."
        * (decks[0].development.margin is not None)
    )
