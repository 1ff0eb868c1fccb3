"""The chance of a llamable hand, for each deal and each number of shuffles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from tabletop_calc._exact import llama as counting
from tabletop_calc._frame.keywords import with_defaults
from tabletop_calc._frame.question import Question, Verb
from tabletop_calc._games import llama as rules
from tabletop_calc._games.llama import COPIES, EVENTS, KINDS, ByHand, Deal, LlamaDeck
from tabletop_calc._games.shuffle import RIFFLE_HEADINGS, read_riffle, read_shuffles, usual_spread
from tabletop_calc._inputs.documents import File, as_document
from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import keyword
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.conditions import Condition, conditions_among
from tabletop_calc._results.layout import Chart, Column, Layout
from tabletop_calc._results.numbers import points
from tabletop_calc._results.table import Table
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Chance, Estimate, Row, SideChance
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.llama.keywords import Exact, Simulate

GAME = "llama"
_CONDITIONS = {
    "kinds": "Kinds",
    "copies": "Copies of each",
    "discard": "Discard",
    **RIFFLE_HEADINGS,
    "start": "Starting from",
}
_TITLE = "L.L.A.M.A.: the chance of a llamable hand"
_PLAYERS, _CARDS = Column("players", "Players"), Column("cards", "Cards")
_EVENT, _SHUFFLES = Column("event", "Event"), Column("shuffles", "Shuffles")
_FAIR = Column("fair", "Fair")
_ROUND = (
    "the piles of a round: the discards, the hands, the stock. In it, a player plays an equal card "
    "or else a higher one; who cannot, folds with two kinds or fewer, and else draws"
)
_QUICK = 0.05  # The share of the exact engine's limit that a side column may take.


@dataclass(frozen=True)
class DealQuestion(Question):
    """With no `by_hand`, the shuffle is fair."""

    deck: LlamaDeck
    deals: list[Deal]
    by_hand: ByHand | None
    discard: int | None

    game = GAME
    trial = "deal"

    @classmethod
    def read(cls, asked: Exact) -> Self:
        given = with_defaults(Simulate, asked)
        deck = rules.read_deck(given["kinds"], given["copies"])
        discard, start = given["discard"], given["start"]
        top = None if discard is None else deck.kind(str(discard), "discard")
        turns_one_up = top is not None or (isinstance(start, str) and keyword(start) == "round")
        deals = rules.read_deals(given["players"], given["hand_size"], deck, int(turns_one_up))
        if given["shuffles"] is not None:
            model = read_riffle(deck.size, given["riffle"], given["cut"], given["cut_spread"])
            by_hand = ByHand(model, read_shuffles(given["shuffles"]), *_read_start(start, deck))
            return cls(deck, deals, by_hand, top)
        for name in ("riffle", "cut", "cut_spread", "start"):
            if given.get(name) is not None:
                problem = f"this is for shuffling by hand; give {mention('shuffles')} too"
                raise InputError(problem, name)
        return cls(deck, deals, None, top)

    def keys(self) -> list[Row]:
        return [
            {"players": deal.players, "cards": deal.cards, "shuffles": shuffles, "event": event}
            for shuffles in self._shuffle_counts()
            for deal in self.deals
            for event in self._events()
        ]

    def exact(self, progress: Progress) -> list[Fraction]:
        return self._fair_chances(progress) * len(self._shuffle_counts())

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Tally]:
        from tabletop_calc._montecarlo.llama import fair
        from tabletop_calc._montecarlo.llama.rounds import hands

        deck, by_hand, discard = self.deck, self.by_hand, self.discard
        if discard is None and not by_hand:
            counts = fair(deck, self.deals, sampling, progress)
            return [tally for of_deal in counts for tally in _llamable(of_deal)]
        tallies = []
        for by_deal in hands(deck, by_hand, discard, self.deals, sampling, progress):
            for llamable, playable in by_deal:
                tallies += _llamable(llamable)
                tallies += [] if discard is None else [Tally.of_groups(playable)]
        return tallies

    def _events(self) -> tuple[str, ...]:
        return EVENTS if self.discard is None else (*EVENTS, "playable")

    def reported(self, verb: Verb) -> Row:
        deck, by_hand = self.deck, self.by_hand
        shuffling = {**by_hand.riffle.reported(), "start": by_hand.start} if by_hand else {}
        discard = {} if self.discard is None else {"discard": deck.name(self.discard)}
        return {"kinds": deck.kinds, "copies": deck.copies, **shuffling, **discard}

    def conditions(self) -> tuple[Condition, ...]:
        spread = usual_spread(self.deck.size)
        usual = {"kinds": KINDS, "copies": COPIES, "riffle": "coin", "start": "cycled"}
        return conditions_among(self.reported(Verb.EXACT), _CONDITIONS, cut_spread=spread, **usual)

    def layout(self, verb: Verb) -> Layout:
        if self.by_hand:
            chart = Chart("curves", _SHUFFLES, _PLAYERS, (_EVENT, _CARDS), baseline=_FAIR)
            return Layout(_TITLE, (_SHUFFLES,), _PLAYERS, (_EVENT, _CARDS), charts=(chart,))
        charts = (Chart("curves", _PLAYERS, _EVENT, (_CARDS,)),)
        if len({deal.players for deal in self.deals}) == 1:
            charts = (Chart("bars", _EVENT, panels=(_PLAYERS, _CARDS)),)
        if verb is Verb.EXACT:
            return Layout(_TITLE, (_PLAYERS,), _EVENT, (_CARDS,), charts=charts)
        return Layout(_TITLE, (_PLAYERS, _EVENT), blocks=(_CARDS,), charts=charts)

    def footnotes(self, verb: Verb) -> list[str]:
        lines = ["hand: the share of hands that are llamable. anyone: at least one player has one."]
        if (discard := self.discard) is not None:
            card = f"one {self.deck.name(discard)}, which is taken out of the deck"
            lines.append(f"playable: the share of hands that can be played out onto {card}.")
        if by_hand := self.by_hand:
            start = by_hand.start if by_hand.order else _ROUND
            lines.append(f"Shuffled by {by_hand.riffle}, starting from {start}.")
        if by_hand and verb is Verb.COMPARE:
            lines.append("The exact values are those of a fair shuffle.")
        return lines

    def finished(self, table: Table, sampling: Sampling | None, progress: Progress) -> Table:
        if sampling is None:
            return table
        table = replace(
            table, records=tuple({**r, "deals": sampling.trials} for r in table.records)
        )
        needs_fair = self.by_hand and table.method == Verb.SIMULATE
        return self._with_fair(table, sampling, progress) if needs_fair else table

    def _shuffle_counts(self) -> Sequence[int | None]:
        return self.by_hand.shuffle_counts if self.by_hand else (None,)

    def _fair_chances(self, progress: Progress, effort: float = 1) -> list[Fraction]:
        deck, deals = self.deck, self.deals
        anyone = counting.anyone(deck, deals, progress, effort)
        single = {size: counting.one_hand(deck, size) for size in {deal.cards for deal in deals}}
        chances = []
        for deal, of_any in zip(deals, anyone, strict=True):
            chances += [single[deal.cards], of_any]
            chances += [] if self.discard is None else [counting.playable(deck, deal.cards)]
        return chances

    def _with_fair(self, table: Table, sampling: Sampling, progress: Progress) -> Table:
        """The fair value is exact wherever that is quick to count, and else an estimate."""
        try:
            fair = [SideChance(Chance(chance)) for chance in self._fair_chances(progress, _QUICK)]
            footnote = "Fair: the exact value for a fair shuffle."
        except LimitError:
            tallies = replace(self, by_hand=None).simulated(sampling, progress)
            estimates = list(map(Estimate, tallies))
            fair = list(map(SideChance, estimates))
            margin = points(max(estimate.margin for estimate in estimates))
            footnote = f"Fair: an estimate from as many fair shuffles, within ±{margin} points."
        pairs = zip(table.records, fair * len(self._shuffle_counts()), strict=True)
        return replace(
            table,
            records=tuple({**record, _FAIR.field: chance} for record, chance in pairs),
            layout=replace(table.layout, baseline=_FAIR),
            footnotes=(footnote, *table.footnotes),
        )


def _read_start(start: File | None, deck: LlamaDeck) -> tuple[str, list[int] | None]:
    start = "cycled" if start is None else start
    orders = {"cycled": deck.cycled(), "sorted": deck.sorted(), "round": None}
    if isinstance(start, str) and keyword(start) in orders:
        return start, orders[keyword(start)]
    document = as_document(start, "start")
    try:
        text = document.text()
    except InputError as error:
        raise InputError(
            f"{error.wording}; give cycled, sorted, round or a file", "start"
        ) from error
    return document.name, rules.read_order(text, document.name, deck)


def _llamable(deals_by_hits: Sequence[int]) -> list[Tally]:
    return [Tally.of_groups(deals_by_hits), Tally.of(sum(deals_by_hits[1:]), sum(deals_by_hits))]
