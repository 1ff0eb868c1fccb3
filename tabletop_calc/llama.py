"""L.L.A.M.A.: the chance that a dealt hand is one unbroken run.

The settings are `players` (2..8), `hand_size` (6), `kinds` (7) and `copies` (8). Rows have the keys
`players`, `cards`, `shuffles` and `event`: `hand` for one hand, `anyone` for at least one player.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypedDict, Unpack

from exact import llama as counting
from games import llama as rules
from games.llama import Deal, Deck
from games.shuffle import Riffle, read_riffle, read_shuffles
from inputs.errors import InputError, LimitError
from inputs.names import keyword
from inputs.numbers import Number, Whole, Wholes
from inputs.sampling import DEFAULT_ALPHA, DEFAULT_TRIALS, Sampling, read_alpha, read_sampling
from inputs.text import FilePath, read_text
from results.layout import Chart, Column, Layout
from results.odds import Question, estimate_fields, margin_of
from results.table import Table
from results.tally import Tally
from results.values import Row, points
from runtime.progress import Progress, silent

__all__ = ["compare", "exact", "hand", "simulate"]

_GAME = "llama"
_TITLE = "L.L.A.M.A.: the chance of a llamable hand"
_PLAYERS, _CARDS = Column("players", "Players"), Column("cards", "Cards")
_EVENT, _SHUFFLES = Column("event", "Event"), Column("shuffles", "Shuffles")
_FAIR = Column("fair", "Fair", "chance")
_EVENTS = "hand: the share of hands that are llamable. anyone: at least one player has one."
_QUICK = 0.05  # The share of the exact engine's limit that a side column may take.


class Settings(TypedDict, total=False):
    players: Wholes
    hand_size: Wholes
    kinds: Whole
    copies: Whole


class Shuffling(Settings, total=False):
    shuffles: Wholes
    riffle: str
    cut: Number
    cut_spread: Number
    start: FilePath


@dataclass(frozen=True)
class _Setup:
    """With no `habit`, the shuffle is fair."""

    deck: Deck
    deals: list[Deal]
    habit: Riffle | None
    shuffles: Sequence[int]
    start: str
    order: list[int]


def exact(*, progress: Progress = silent, **settings: Unpack[Settings]) -> Table:
    """Both events after a fair shuffle, as fractions."""
    if unknown := settings.keys() - Settings.__annotations__.keys():
        raise InputError("only a fair shuffle is counted; use simulate", min(unknown))
    setup = _read_setup(**settings)
    question = _question(setup)
    side_by_side = replace(question.layout, down=(_PLAYERS,), across=_EVENT)
    return replace(question, layout=side_by_side).exact(_fair_chances(setup, progress))


def simulate(
    *,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    progress: Progress = silent,
    **settings: Unpack[Shuffling],
) -> Table:
    """Estimates from `nb_try` deals, after a fair shuffle or after so many `shuffles` by hand.

    For those, give `riffle` ("coin" or "gsr"), `cut`, `cut_spread` and `start` ("cycled", "sorted"
    or a file). Each row then has the `fair` value too.
    """
    setup, sampling = _read_setup(**settings), read_sampling(nb_try, seed, threads)
    tallies = _tallies(setup, sampling, progress)
    table = _with_deals(_question(setup).simulated(tallies, sampling), sampling)
    return _with_fair(table, setup, sampling, progress) if setup.habit else table


def compare(
    *,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
    **settings: Unpack[Shuffling],
) -> Table:
    """`exact` and `simulate` side by side. With `shuffles`: do those pass for fair?"""
    setup, sampling = _read_setup(**settings), read_sampling(nb_try, seed, threads)
    risk, question = read_alpha(alpha), _question(setup)
    chances = _fair_chances(setup, progress) * max(1, len(setup.shuffles))
    if setup.habit:
        remark = "The exact values are those of a fair shuffle."
        question = replace(question, remarks=(*question.remarks, remark))
    tallies = _tallies(setup, sampling, progress)
    return _with_deals(question.compared(chances, tallies, sampling, risk), sampling)


def hand(
    cards: str | Iterable[str | int], *, kinds: Whole = rules.KINDS, copies: Whole = rules.COPIES
) -> Table:
    """Whether a hand such as "5 6 L 1" is `llamable`, with its `order` of play or its `gaps`."""
    deck = rules.read_deck(kinds, copies)
    held = rules.read_hand(cards, deck)
    llamable = rules.is_llamable(held, deck.kinds)
    run = rules.runs(held, deck.kinds)[0] if llamable else []
    gaps = [] if llamable else rules.gaps(held, deck.kinds)
    row = {
        "llamable": llamable,
        "order": [deck.name(kind) for kind in run for _ in range(held.count(kind))],
        "gaps": [" ".join(map(deck.name, gap)) for gap in gaps],
    }
    names = list(map(deck.name, held))
    detail = Column("order", "Order of play") if llamable else Column("gaps", "Gaps")
    layout = Layout(
        f"L.L.A.M.A.: {' '.join(names)}", columns=(Column("llamable", "Llamable"), detail)
    )
    settings = {"hand": names, "kinds": deck.kinds, "copies": deck.copies}
    return Table(_GAME, "hand", settings, (row,), layout)


def _read_setup(
    players: Wholes | None = None,
    hand_size: Wholes = rules.HAND_SIZE,
    kinds: Whole = rules.KINDS,
    copies: Whole = rules.COPIES,
    shuffles: Wholes | None = None,
    riffle: str | None = None,
    cut: Number | None = None,
    cut_spread: Number | None = None,
    start: FilePath | None = None,
) -> _Setup:
    deck = rules.read_deck(kinds, copies)
    deals = rules.read_deals(players, hand_size, deck)
    if shuffles is None:
        by_hand = {"riffle": riffle, "cut": cut, "cut_spread": cut_spread, "start": start}
        for name, value in by_hand.items():
            if value is not None:
                raise InputError("this is for shuffling by hand; give --shuffles too", name)
        return _Setup(deck, deals, None, (), "", [])
    habit, name = read_riffle(deck.size, riffle, cut, cut_spread), str(start or "cycled")
    return _Setup(deck, deals, habit, read_shuffles(shuffles), name, _read_start(name, deck))


def _read_start(start: str, deck: Deck) -> list[int]:
    if order := {"cycled": deck.cycled(), "sorted": deck.sorted()}.get(keyword(start)):
        return order
    try:
        text = read_text(start)
    except InputError as error:
        raise InputError(f"{error.problem}; give cycled, sorted or a file", "start") from error
    return rules.read_order(text, start, deck)


def _question(setup: _Setup) -> Question:
    looks: Sequence[int | None] = setup.shuffles or (None,)
    keys = [
        {"players": deal.players, "cards": deal.cards, "shuffles": shuffles, "event": event}
        for shuffles in looks
        for deal in setup.deals
        for event in rules.EVENTS
    ]
    settings: dict[str, Any] = {"kinds": setup.deck.kinds, "copies": setup.deck.copies}
    if not setup.habit:
        chart = Chart("curves", _PLAYERS, _EVENT, (_CARDS,))
        layout = Layout(_TITLE, (_PLAYERS, _EVENT), blocks=(_CARDS,), charts=(chart,))
        return Question(_GAME, settings, keys, layout, "deal", remarks=(_EVENTS,))
    chart = Chart("curves", _SHUFFLES, _PLAYERS, (_EVENT, _CARDS), baseline=_FAIR)
    layout = Layout(_TITLE, (_SHUFFLES,), _PLAYERS, (_EVENT, _CARDS), charts=(chart,))
    settings |= {**setup.habit.settings(), "start": setup.start}
    remarks = (_EVENTS, f"Shuffled by {setup.habit}, starting from {setup.start}.")
    return Question(_GAME, settings, keys, layout, "deal", remarks=remarks)


def _fair_chances(setup: _Setup, progress: Progress, effort: float = 1) -> list[Fraction]:
    anyone = counting.anyone(setup.deck, setup.deals, progress, effort)
    single = {size: counting.one_hand(setup.deck, size) for size in {d.cards for d in setup.deals}}
    pairs = zip(setup.deals, anyone, strict=True)
    return [chance for deal, of_any in pairs for chance in (single[deal.cards], of_any)]


def _tallies(setup: _Setup, sampling: Sampling, progress: Progress) -> list[Tally]:
    from montecarlo.llama import by_hand, fair

    deck, deals = setup.deck, setup.deals
    looks = (
        by_hand(deck, setup.order, setup.habit, setup.shuffles, deals, sampling, progress)
        if setup.habit
        else [fair(deck, deals, sampling, progress)]
    )
    return [
        tally
        for look in looks
        for counts in look
        for tally in (Tally.of_groups(counts), Tally.of(sum(counts[1:]), sampling.trials))
    ]


def _with_deals(table: Table, sampling: Sampling) -> Table:
    return replace(table, rows=tuple({**row, "deals": sampling.trials} for row in table.rows))


def _with_fair(table: Table, setup: _Setup, sampling: Sampling, progress: Progress) -> Table:
    """The fair value is exact wherever that is quick to count, and else an estimate."""
    fields: list[Row]
    try:
        chances = _fair_chances(setup, progress, _QUICK)
        fields = [{"fair": float(p), "fair_exact": p, "fair_error": 0.0} for p in chances]
        remark = "Fair: the exact value for a fair shuffle."
    except LimitError:
        tallies = _tallies(replace(setup, habit=None), sampling, progress)
        fields = [
            {"fair": found["estimate"], "fair_exact": None, "fair_error": margin_of(found)}
            for found in map(estimate_fields, tallies)
        ]
        margin = points(max(found["fair_error"] for found in fields))
        remark = f"Fair: an estimate from as many fair shuffles, within ±{margin} points."
    rows = zip(table.rows, fields * len(setup.shuffles), strict=True)
    return replace(
        table,
        rows=tuple({**row, **fair} for row, fair in rows),
        layout=replace(table.layout, baseline=_FAIR),
        remarks=(remark, *table.remarks),
    )
