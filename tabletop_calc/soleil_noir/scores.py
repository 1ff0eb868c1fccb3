"""The chance of each score."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Unpack

from tabletop_calc._exact import soleil_noir as counting
from tabletop_calc._frame.keywords import Option, Watcher, public
from tabletop_calc._games.soleil_noir.cards import NOTHING, Combination, read_combination
from tabletop_calc._games.soleil_noir.draw import USUAL_HAND, check_cells, read_size_list
from tabletop_calc._games.soleil_noir.scoring import read_strategies
from tabletop_calc._inputs.numbers import Wholes
from tabletop_calc._results.layout import CHANCE, Chart, Column, Layout, grouped
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Chance, Record, SideChance
from tabletop_calc._runtime.progress import silent
from tabletop_calc.soleil_noir import keywords as takes
from tabletop_calc.soleil_noir.keywords import Strategies
from tabletop_calc.soleil_noir.question import CARDS, GAME, STRATEGY, legend
from tabletop_calc.soleil_noir.settings import PackSettings


def _spelt(given: object) -> str:
    return str(NOTHING if str(given).startswith("0") else read_combination(str(given)))


_SCORE = Column("combination", "Score", ranked=True, read=_spelt)


@public
def outcomes(
    strategy: Strategies = "default",
    *,
    hand_size: Annotated[Wholes, Option("LIST", "The cards drawn.")] = USUAL_HAND,
    progress: Watcher = silent,
    **deck: Unpack[takes.Counted],
) -> Table:
    """The chance of each best `combination`, and of `at_least` that, by `strategy` and `cards`.

    `most_likely` and `is_median` mark those rows.

    >>> outcomes(hand_size=1).row(combination="1xA")["exact"]
    Fraction(1, 9)
    """
    pack = PackSettings.read(deck)
    sizes, strategies = read_size_list(hand_size, "hand_size", pack.deck), read_strategies(strategy)
    budget = counting.budget_for_scores()
    counts = {
        each: counting.scores(pack.deck, each, sizes, progress, budget) for each in strategies
    }
    check_cells(sum(len(hands) for by_size in counts.values() for hands in by_size))
    records = tuple(
        {"strategy": chosen.value, "cards": size, **figures}
        for chosen in strategies
        for size, hands in zip(sizes, counts[chosen], strict=True)
        for figures in _figures(hands)
    )
    blocks = (STRATEGY, CARDS)
    typical = [
        {
            **rows[0],
            **{
                mark: next(r["combination"] for r in rows if r[mark])
                for mark in ("most_likely", "is_median")
            },
        }
        for rows in grouped(records, *blocks)
    ]
    marks = (Column("most_likely", "Most likely"), Column("is_median", "Median"))
    title = "Soleil Noir: the chance of each score (exact)"
    chart = Chart("bars", _SCORE, panels=blocks)
    shown = (record["combination"] for record in records)
    columns = (Column("at_least", "At least"),)
    return Table(
        GAME,
        "outcomes",
        {
            "strategies": [each.value for each in strategies],
            "hand_sizes": list(sizes),
            **pack.reported(),
        },
        records,
        Layout(
            title, (_SCORE,), None, blocks, columns, charts=(chart,), measures=(CHANCE,), bars=True
        ),
        footnotes=(*legend(strategies, pack.deck.suit, shown), *pack.footnotes()),
        appendix=(Section(typical, Layout("", blocks, columns=marks)),),
        in_words=pack.in_words(),
        conditions=pack.conditions(),
    )


def _figures(hands: dict[Combination, int]) -> Iterator[Record]:
    """Of scores that are as likely, the highest counts as the most likely."""
    every, below = sum(hands.values()), 0
    likeliest = max(reversed(hands), key=hands.__getitem__)
    for score, ways in hands.items():
        yield {
            "combination": str(score),
            CHANCE.field: Chance(Fraction(ways, every)),
            "at_least": SideChance(Chance(Fraction(every - below, every))),
            "most_likely": score == likeliest,
            "is_median": 2 * below < every <= 2 * (below + ways),
        }
        below += ways
