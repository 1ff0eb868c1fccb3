"""What one hand scores, and how many cards a chance takes."""

from collections import Counter
from fractions import Fraction
from functools import partial

from tabletop_calc._frame import verbs
from tabletop_calc._games.soleil_noir import scoring
from tabletop_calc._games.soleil_noir.cards import read_cards
from tabletop_calc._games.soleil_noir.draw import DIFFICULTIES, JOKERS, SUIT, check_copies
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Number, Whole, share
from tabletop_calc._results.layout import CHANCE, Column, Layout, grouped
from tabletop_calc._results.numbers import plain
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Record
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.soleil_noir.question import DIFFICULTY, GAME, STRATEGY, DrawQuestion
from tabletop_calc.soleil_noir.settings import DrawSettings, PackSettings


def hand(
    cards: Names,
    strategy: Names = "all",
    *,
    suit: str = SUIT,
    jokers: Whole = JOKERS,
    decks: Whole = 1,
    without: Names = (),
) -> Table:
    """What one hand, such as "Kh Jc 2c joker", scores under each strategy, and why."""
    pack = PackSettings.read(suit, jokers, decks, without)
    held, special = read_cards(cards, None), pack.deck.suit
    check_copies(Counter(held), Counter(pack.deck.cards), "is in the hand")
    rows = tuple(
        {
            "strategy": chosen.value,
            "combination": str(scoring.score(held, chosen, special)),
            "reason": scoring.explain(held, chosen, special),
        }
        for chosen in scoring.read_strategies(strategy)
    )
    layout = Layout(
        f"Soleil Noir: {' '.join(card.face() for card in held)} ({special}s are special)",
        down=(STRATEGY,),
        columns=(Column("combination", "Score"), Column("reason", "Why")),
    )
    return Table(GAME, "hand", {"hand": list(map(str, held)), **pack.reported()}, rows, layout)


def needed(
    chance: Number,
    strategy: Names = "default",
    *,
    nb_card_min: Whole = 1,
    nb_card_max: Whole | None = None,
    difficulties: Names = DIFFICULTIES,
    suit: str = SUIT,
    jokers: Whole = JOKERS,
    decks: Whole = 1,
    without: Names = (),
    progress: Progress = silent,
) -> Table:
    """The fewest `cards` that reach the chance for each difficulty; None where no hand does.

    Hands of every size are tried, up to the whole deck unless `nb_card_max` is given.
    """
    arguments = dict(locals())
    goal = share(arguments.pop("chance"), "chance")
    table = verbs.exact(partial(DrawSettings.read, usual_largest=None), DrawQuestion, **arguments)
    columns = grouped(table.records, STRATEGY, DIFFICULTY)
    records = tuple(_first_to_reach(goal, column) for column in columns)
    layout = Layout(
        f"Soleil Noir: the fewest cards for a chance of {plain(100 * goal)}%",
        blocks=(STRATEGY,),
        down=(DIFFICULTY,),
        columns=(Column("cards", "Cards", show=_cards_or_never), CHANCE),
    )
    dips = tuple(
        f"With {record['strategy']}, {record['difficulty']} falls below that again at "
        f"{record['falls_below_at']} cards."
        for record in records
        if record["falls_below_at"]
    )
    settings = {**table.settings, "chance": float(goal)}
    return Table(GAME, "needed", settings, records, layout, footnotes=table.footnotes + dips)


def _first_to_reach(goal: Fraction, column: list[Record]) -> Record:
    reached = [CHANCE.value(record).number >= goal for record in column]
    if True not in reached:
        keys = {name: value for name, value in column[0].items() if name != CHANCE.field}
        return keys | dict.fromkeys(["cards", "exact", "probability", "falls_below_at"])
    first = reached.index(True)
    later = (column[at]["cards"] for at in range(first, len(column)) if not reached[at])
    return {**column[first], "falls_below_at": next(later, None)}


def _cards_or_never(record: Record) -> str:
    return str(record["cards"] or "never")
