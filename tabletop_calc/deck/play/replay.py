"""One seeded game, turn by turn."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.position import VOID
from tabletop_calc._games.deck.play.referee import Referee
from tabletop_calc._games.deck.study import Study
from tabletop_calc._games.deck.study.deck_builder import BLANK
from tabletop_calc._inputs.documents import File
from tabletop_calc._inputs.errors import InputError, Note
from tabletop_calc._inputs.numbers import whole
from tabletop_calc._inputs.sampling import MAX_TRIALS, Sampling, read_sampling
from tabletop_calc._montecarlo.deck.play import Dealer, Player, seed_of
from tabletop_calc._montecarlo.deck.play.journal import Event, Journal, journal_of
from tabletop_calc._montecarlo.deck.play.practice import LearnedPlayer
from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Row
from tabletop_calc._runtime.compiled import announcing_compiles
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.deck.columns import GAME, TURN
from tabletop_calc.deck.keywords import Replay
from tabletop_calc.deck.play.players import playout_of, with_a_player
from tabletop_calc.deck.play.story import Line, Story
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.settings.inputs import read_file
from tabletop_calc.deck.settings.play import footnotes, notes_on

_WIDTH = 80


def game_asked_for(given: Replay) -> tuple[int, Sampling]:
    number = whole(given["game"], "game", 1, MAX_TRIALS)
    return number, read_sampling(1, given["seed"], given["threads"])


def replayed_game(file: File | None, given: Replay) -> Table:
    (number, sampling), document = game_asked_for(given), read_file(file)
    for name in ("aim", "life"):
        if given.get(name) is not None:
            raise InputError("this is for a Magic list that is played with no scenario", name)
    settings = DeckSettings.read(document, given)
    with settings.explaining():
        study = settings.one_study()
        return _of_a_scenario(study, settings.fitted_to(study), number, sampling, given["progress"])


def _of_a_scenario(
    study: Study, settings: DeckSettings, number: int, sampling: Sampling, progress: Progress
) -> Table:
    scenario, situation = study.shown[0], settings.situations[-1]
    if len(settings.situations) > (situation.turn if situation.soonest else 1):
        raise InputError(
            "one game has one last turn, one seat, one hand size and one limit on mulligans"
        )
    playout = playout_of(study, scenario, {}, situation, settings.play)
    dealer, rules = Dealer(playout), Referee(playout)

    def watch(player: Player) -> tuple[Journal, list[str]]:
        with announcing_compiles(progress):
            board, seed = dealer.new_board(), seed_of(sampling.seed)
            return journal_of(player, board, rules, rules.start(), seed, number), doubts_on(player)

    # A person plays lands and rocks at once, also where waiting would do as well.
    staying = {n for n, use in enumerate(playout.uses) if use.effect and use.effect.stays}
    (journal, doubts), how = with_a_player(
        watch, dealer, settings.play, sampling, progress, staying
    )
    events, failed = journal
    outcome = (
        "holds"
        if not failed
        else "does not count, for what is GIVEN fails"
        if failed & VOID
        else "does not hold"
    )
    remarks = (
        f"'{scenario.name}' {outcome}.",
        *doubts,
        *footnotes(settings.play, [study], False, [how]),
    )
    others = [Note(f"this game is played for '{scenario.name}', the first scenario")] * (
        len(study.shown) > 1
    )
    reported = {"file": study.file, **settings.reported(), **settings.reported_play([how])}
    totals = {"scenario": scenario.name, "holds": None if failed & VOID else not failed}
    return replace(
        told(study, rules, events, sampling.seed, number, remarks, {**totals, **how.fields()}),
        settings={**reported, "seed": sampling.seed, "game_number": number},
        notes=(*settings.list_notes(), *study.notes, *others, *notes_on(settings.play, [how])),
        conditions=settings.conditions(),
    )


def doubts_on(player: Player) -> list[str]:
    is_lost = isinstance(player, LearnedPlayer) and player.met_it_seldom()
    return [
        "Practice seldom or never got what it played for, so the player may miss a way."
    ] * is_lost


def told(
    study: Study,
    rules: Referee,
    events: Sequence[Event],
    seed: int,
    number: int,
    remarks: Sequence[str],
    totals: Row,
) -> Table:
    lines = Story(rules, _cards_of(study), seed + number).lines(events)
    title = f"Deck: game {number} of seed {seed}"
    return Table(
        GAME,
        "replay",
        {},
        tuple(
            {"step": step, "turn": line.turn, "action": line.action, "names": line.cards}
            for step, line in enumerate(lines, 1)
        ),
        Layout(
            title,
            (Column("step", "Step"),),
            columns=(TURN, Column("action", "Action"), Column("names", "Cards")),
        ),
        totals={**totals, "story": _text(title, lines, remarks)},
        footnotes=tuple(remarks),
    )


def _cards_of(study: Study) -> dict[Zone, Counter[str]]:
    def named(cards: Counter[Any]) -> Counter[str]:
        return Counter(
            {BLANK if card is None else study.mentioned[card]: n for card, n in cards.items()}
        )

    held = named(study.holding)
    return {
        Zone.HAND: held,
        Zone.DECK: study.deck - held - named(study.gone),
        Zone.OUTSIDE: named(study.outside),
    }


def _text(title: str, lines: Sequence[Line], remarks: Sequence[str]) -> str:
    text = [title]
    for turn, of_turn in groupby(lines, key=lambda line: line.turn):
        text += ["", f"Turn {turn}" if turn else "Opening"]
        for _, action, cards, is_detail in of_turn:
            names = "; ".join(
                f"{n} x {name}" if n > 1 else name for name, n in Counter(cards).items()
            )
            is_state, indent = action in ("hand", "field"), "    " if is_detail else "  "
            said = f"{action}: {names or 'empty'}" if names or is_state else action
            said = said if is_detail else said[0].upper() + said[1:]
            text.append(
                textwrap.fill(
                    said, _WIDTH, initial_indent=indent, subsequent_indent=indent + "    "
                )
            )
    return "\n".join([*text, "", *(textwrap.fill(remark, _WIDTH) for remark in remarks), ""])
