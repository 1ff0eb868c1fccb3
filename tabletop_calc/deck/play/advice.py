"""Keep or mulligan, for one opening hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import product

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.play.advice import best_of
from tabletop_calc._exact.deck.play.reach import ADVICE, CautiousSolver
from tabletop_calc._exact.expectimax import is_better
from tabletop_calc._frame.verbs import sampling_of, with_advice_on_gaps
from tabletop_calc._games.deck.play.bags import BLANKS, bag_of
from tabletop_calc._games.deck.play.machine import Payoff
from tabletop_calc._games.deck.play.openings import Opening, openings_of
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.referee import Referee
from tabletop_calc._games.deck.play.rules import Mulligan, Situation
from tabletop_calc._games.deck.study import Study
from tabletop_calc._games.deck.study.scenarios import Scenario
from tabletop_calc._inputs.documents import File
from tabletop_calc._inputs.errors import InputError, OutOfReachError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import counted
from tabletop_calc._inputs.numbers import whole
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.layout import CHANCE, ESTIMATE, Column, Layout
from tabletop_calc._results.numbers import points
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Amount, Chance, NoEstimate, Record, plain_fields
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.deck.columns import GAME, GOING, MULLIGANS, SCENARIO, TURN
from tabletop_calc.deck.keywords import Advise
from tabletop_calc.deck.play.players import chance_of, chances_by_turn, playout_of
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.settings.inputs import read_file
from tabletop_calc.deck.settings.play import HowPlayed, footnotes, needs_rules, notes_on

_MOST_TAKEN = 1_000
_MOVE, _BOTTOM, _SWAP = Column("move", "Move"), Column("bottom", "Bottom"), Column("swap", "Swap")
_MEAN = Column("mean", "Mean turn", digits=3)


@dataclass(frozen=True)
class RatedMove:
    """`figures` are the row's chance or estimate. `rivals` give up other cards, and do worse."""

    opening: Opening
    figures: Record
    is_best: bool
    first_plays: dict[int, Fraction]
    rivals: Sequence[tuple[Opening, Record]] = ()


def advice(file: File | None, given: Advise) -> Table:
    so_far, sampling = whole(given["taken"], "taken", 0, _MOST_TAKEN), sampling_of(given)
    settings = DeckSettings.read(read_file(file), given, holds_opening_hand=True)
    if not settings.options.holding:
        raise InputError("name the cards of your hand", "holding")
    if so_far and not settings.play.has_rules:
        raise needs_rules("taken")
    with settings.explaining():
        study = settings.one_study()
        adviser = _Adviser(study, settings, so_far, sampling, given["progress"])
        records = tuple(adviser.records())
    ways, estimates = adviser.ways, list(filter(None, map(ESTIMATE.value, records)))
    reported = {"file": study.file, **settings.reported(), **settings.reported_play(ways)}
    remarks = list(footnotes(settings.play, [study], bool(estimates), ways))
    if estimates:
        margin = points(max(estimate.margin for estimate in estimates))
        games = f"{counted(sampling.trials, 'game')} for each move, seed {sampling.seed}"
        remarks.append(f"Estimates from {games}. Margin of error (99%): at most ±{margin} points.")
    layout = _layout(study, records)
    rivals = replace(
        layout,
        title="Other cards to give up",
        columns=(ESTIMATE,),
        down=(SCENARIO, _MOVE, Column("cards_given_up", "Cards")),
    )
    table = Table(
        GAME,
        "advise",
        {**reported, "taken": so_far, **(sampling.reported() if estimates else {})},
        records,
        layout,
        footnotes=tuple(remarks),
        notes=(*settings.list_notes(), *study.notes, *notes_on(settings.play, ways)),
        appendix=(Section(adviser.rivals, rivals),) if adviser.rivals else (),
        conditions=settings.conditions(),
    )
    return with_advice_on_gaps(table)


class _Adviser:
    def __init__(
        self,
        study: Study,
        settings: DeckSettings,
        taken: int,
        sampling: Sampling,
        progress: Progress,
    ) -> None:
        self.ways, self.rivals = list[HowPlayed](), list[Record]()
        self._study, self._play, self._taken = study, settings.play, taken
        self._sampling, self._progress, self._budget = sampling, progress, Budget(ADVICE)
        situations = settings.play.situations(
            settings.hand_sizes or (None if self._play.has_rules else [0])
        )
        self._situations = [
            s for s in situations if not s.soonest or s.turn == max(self._play.turns)
        ]

    def records(self) -> Iterator[Record]:
        rows = list(product(self._study.shown, self._situations))
        for done, (scenario, situation) in enumerate(rows):
            self._progress("Playing", done, len(rows))
            playout, openings = self._openings(scenario, situation)
            moves, how = self._rated(playout, openings, scenario)
            self.ways.append(how)
            keys = {"scenario": scenario.name, **self._play.keys(situation)}
            for move in moves:
                yield {**keys, **self._record(move, playout, situation, keys), **how.fields()}

    def _record(
        self, move: RatedMove, playout: Playout, situation: Situation, keys: Record
    ) -> Record:
        held, name = _held(self._study, playout), move.opening.move
        rivals = [
            {"cards_given_up": _names(opening.given_up, _held(self._study, playout)), **figures}
            for opening, figures in move.rivals
        ]
        self.rivals += ({**keys, "move": name, **rival} for rival in rivals)
        given_up, is_swap = (
            _names(move.opening.given_up, held),
            situation.rules.mulligan is Mulligan.SWAP,
        )
        firsts = {kind: chance for kind, chance in move.first_plays.items() if held.get(kind)}
        first = max(firsts, key=firsts.__getitem__, default=None)
        return {
            "move": name,
            **move.figures,
            "best": move.is_best,
            "bottom": [] if is_swap else given_up,
            "swap": given_up if is_swap else [],
            "play_first": None if first is None else held[first][0],
            "play_first_share": None if first is None else float(firsts[first]),
            **(
                {"rivals": list(map(plain_fields, rivals))}
                if ESTIMATE.field in move.figures
                else {}
            ),
        }

    def _openings(
        self, scenario: Scenario, situation: Situation
    ) -> tuple[Playout, list[list[Opening]]]:
        """For keeping and for the mulligan, each way to do it."""
        study, taken = self._study, self._taken
        if not self._play.has_rules:
            playout = playout_of(study, scenario, {}, situation, self._play)
            start = Referee(playout).start()
            return playout, [[Opening("keep", (), start, playout.cards.deck)]]
        _check_hand(study, situation, taken)
        if situation.rules.mulligan is not Mulligan.LONDON and situation.mulligans:
            situation = replace(situation, mulligans=situation.mulligans - taken)
        playout = playout_of(replace(study, holding=Counter()), scenario, {}, situation, self._play)
        hand = bag_of(kind for kind, names in _held(study, playout).items() for _ in names)
        referee, by_move = Referee(playout), dict[str, list[Opening]]()
        for opening in openings_of(referee, hand, min(taken, len(playout.deals) - 1)):
            by_move.setdefault(opening.move, []).append(opening)
        return playout, list(by_move.values())

    def _rated(
        self, playout: Playout, openings: list[list[Opening]], scenario: Scenario
    ) -> tuple[list[RatedMove], HowPlayed]:
        if self._play.play in ("best", "none"):
            try:
                return self._solved(playout, openings, scenario), HowPlayed(self._play.play)
            except OutOfReachError:
                if not self._play.may_learn:
                    raise
                self._budget = Budget(ADVICE)
        from tabletop_calc.deck.play.estimated_advice import estimated_moves

        found, how = estimated_moves(playout, openings, self._play, self._sampling, self._progress)
        return [RatedMove(*each) for each in found], how

    def _solved(
        self, playout: Playout, openings: list[list[Opening]], scenario: Scenario
    ) -> list[RatedMove]:
        solver = CautiousSolver(playout, self._budget, self._progress)
        courses = [best_of(solver, ways) for ways in openings]
        best = reduce(
            lambda one, other: other if is_better(other.value, one.value) else one, courses
        )
        return [
            RatedMove(
                each.opening,
                _figures(each.value, scenario, playout, each is best),
                each is best,
                each.first_plays,
            )
            for each in courses
        ]


def _figures(value: Payoff, scenario: Scenario, playout: Playout, is_best: bool) -> Record:
    """A move that rules out what is GIVEN has no chance, and is an error only if it is the best."""
    if playout.goal.soonest:
        chances = chances_by_turn(value)
        return {
            CHANCE.field: Chance(chances[-1]),
            "mean": Amount(len(chances) + 1 - sum(chances, Fraction())),
        }
    if value[0] or is_best:
        return {CHANCE.field: Chance(chance_of(value, scenario))}
    return {"exact": None, "probability": None}


def _check_hand(study: Study, situation: Situation, taken: int) -> None:
    study.check_held({})
    held, rules = study.holding.total(), situation.rules
    if held != situation.cards:
        problem = f"you hold {counted(held, 'card')}, but the hand as drawn has {situation.cards}"
        filler = f"; blank={situation.cards - held} fills it up" if held < situation.cards else ""
        raise InputError(problem + filler, "holding")
    if taken > (situation.mulligans or 0) and rules.mulligan is not Mulligan.UNTIL_KEPT:
        most = rules.most_mulligans(situation.cards)
        if taken > most:
            raise InputError(f"{rules.name} allows {counted(most, 'mulligan')}", "taken")
        problem = f"{taken} is past the {situation.mulligans} that you would take at most"
        raise InputError(f"{problem}; raise {mention('mulligans')}", "taken")


def _name_of(study: Study, card: int | None) -> str:
    return "blank" if card is None else study.mentioned[card]


def _held(study: Study, playout: Playout) -> dict[int, list[str]]:
    """The names in the hand, by kind, with the blanks first."""
    held: dict[int, list[str]] = {}
    for card in sorted(study.holding.elements(), key=lambda card: card is not None):
        kind = BLANKS if card is None else playout.cards.kind_of.get(card, BLANKS)
        held.setdefault(kind, []).append(_name_of(study, card))
    return held


def _names(kinds: Sequence[int], held: dict[int, list[str]]) -> list[str]:
    """They leave those that are `held`."""
    return [held[kind].pop(0) for kind in kinds]


def _layout(study: Study, records: Sequence[Record]) -> Layout:
    hand = ", ".join(
        f"{copies} x {_name_of(study, card)}" if copies > 1 else _name_of(study, card)
        for card, copies in study.holding.items()
    )
    first = Column("play_first", "Play first", show=_first_play)
    columns = (CHANCE, ESTIMATE, _MEAN, Column("best", "Best"), _BOTTOM, _SWAP, first)
    return Layout(
        f"Deck: advice on {hand}",
        (SCENARIO, _MOVE),
        blocks=(TURN, GOING, MULLIGANS),
        columns=tuple(column for column in columns if _is_used(column, records)),
    )


def _is_used(column: Column, records: Sequence[Record]) -> bool:
    return any(each or isinstance(each, NoEstimate) for each in map(column.value, records))


def _first_play(record: Record) -> str:
    card, share = record["play_first"], record["play_first_share"]
    return f"{card} (after {share:.0%} of draws)" if card and share < 1 else card or ""
