"""One seeded game, turn by turn."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from tabletop_calc._frame.keywords import with_defaults
from tabletop_calc._frame.verbs import read_progress
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.position import VOID
from tabletop_calc._games.deck.play.referee import Referee
from tabletop_calc._games.deck.study import Study
from tabletop_calc._games.deck.study.deck_builder import BLANK
from tabletop_calc._inputs.documents import File
from tabletop_calc._inputs.errors import CalcError, InputError, Note
from tabletop_calc._inputs.numbers import Whole, whole
from tabletop_calc._inputs.sampling import MAX_TRIALS, Sampling, read_sampling
from tabletop_calc._montecarlo.deck.play import Dealer, Player, seed_of
from tabletop_calc._montecarlo.deck.play.journal import Journal, journal_of
from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.table import Table
from tabletop_calc._runtime.compiled import announcing_compiles
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.deck.columns import GAME, TURN
from tabletop_calc.deck.keywords import Compare
from tabletop_calc.deck.play.players import playout_of, with_a_player
from tabletop_calc.deck.play.story import Line, Story
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.settings.inputs import read_file
from tabletop_calc.deck.settings.play import footnotes, notes_on

_WIDTH = 80


def replayed_game(
    file: File | None,
    game: Whole,
    seed: Whole | None,
    threads: Whole | None,
    progress: Progress,
    **keywords: Any,
) -> Table:
    number, document = whole(game, "game", 1, MAX_TRIALS), read_file(file)
    settings = DeckSettings.read(document, with_defaults(Compare, keywords))
    try:
        study = settings.one_study()
        settings = settings.fitted_to(study)
        return _table(
            study, settings, number, read_sampling(1, seed, threads), read_progress(progress)
        )
    except CalcError as error:
        raise settings.explained(error) from None


def _table(
    study: Study, settings: DeckSettings, number: int, sampling: Sampling, progress: Progress
) -> Table:
    scenario, situation = study.shown[0], settings.situations[-1]
    if len(settings.situations) > (situation.turn if situation.soonest else 1):
        raise InputError(
            "one game has one last turn, one seat, one hand size and one limit on mulligans"
        )
    playout = playout_of(study, scenario, {}, situation, settings.play)
    dealer, rules = Dealer(playout), Referee(playout)

    def watch(player: Player) -> Journal:
        with announcing_compiles(progress):
            board, seed = dealer.new_board(), seed_of(sampling.seed)
            return journal_of(player, board, rules, rules.start(), seed, number)

    # A person plays lands and rocks at once, also where waiting would do as well.
    staying = {n for n, use in enumerate(playout.uses) if use.effect and use.effect.stays}
    (events, failed), how = with_a_player(watch, dealer, settings.play, sampling, progress, staying)
    lines = Story(rules, _cards_of(study), sampling.seed + number).lines(events)
    outcome = (
        "holds"
        if not failed
        else "does not count, for what is GIVEN fails"
        if failed & VOID
        else "does not hold"
    )
    title = f"Deck: game {number} of seed {sampling.seed}"
    remarks = (f"'{scenario.name}' {outcome}.", *footnotes(settings.play, [study], False, [how]))
    others = [Note(f"this game is played for '{scenario.name}', the first scenario")] * (
        len(study.shown) > 1
    )
    reported = {"file": study.file, **settings.reported(), **settings.reported_play([how])}
    totals = {
        "scenario": scenario.name,
        "holds": None if failed & VOID else not failed,
        **how.fields(),
    }
    return Table(
        GAME,
        "replay",
        {**reported, "seed": sampling.seed, "game_number": number},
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
        footnotes=remarks,
        notes=(*settings.list_notes(), *study.notes, *others, *notes_on(settings.play, [how])),
        conditions=settings.conditions(),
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
