"""The table of draws: a row for each strategy, hand size and difficulty."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from tabletop_calc._exact import soleil_noir as counting
from tabletop_calc._frame.question import Question, Verb
from tabletop_calc._games.soleil_noir.cards import NOTHING, read_combination, read_combinations
from tabletop_calc._games.soleil_noir.draw import (
    LARGEST_HAND,
    Deck,
    Draws,
    read_size_list,
    read_sizes,
)
from tabletop_calc._games.soleil_noir.scoring import STRATEGY_LINES, Strategy, read_strategies
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import Names, switch
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.conditions import Condition
from tabletop_calc._results.layout import DIFFERENCE, Chart, Column, Layout, grouped
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Gain, Record, Row, plain_fields
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.soleil_noir.keywords import Cells
from tabletop_calc.soleil_noir.settings import PackSettings


def _difficulty(given: object) -> str:
    return str(read_combination(str(given)))


_MOST_BARS = 30
_MOST_LINES_SIDE_BY_SIDE = 20
GAME = "soleil-noir"
STRATEGY = Column("strategy", "Strategy")
CARDS = Column("cards", "Cards")
DIFFICULTY = Column("difficulty", "Difficulty", read=_difficulty, ranked=True)


@dataclass(frozen=True)
class DrawQuestion(Question):
    pack: PackSettings
    draws: Draws
    independent: bool = False

    game = GAME
    trial = "draw"

    @classmethod
    def read(cls, strategy: Names, given: Cells, usual_largest: int | None = LARGEST_HAND) -> Self:
        """With no `nb_card_max`, hands go up to `usual_largest`, or else to the whole deck."""
        pack = PackSettings.read(given)
        sizes = _read_sizes(given, pack.deck, usual_largest)
        reach = min(pack.deck.largest_natural_group(), sizes[-1] + len(pack.deck.held))
        strategies = read_strategies(strategy)
        draws = Draws(pack.deck, strategies, sizes, read_combinations(given["difficulties"], reach))
        draws.check_size()
        return cls(pack, draws, switch(given.get("independent"), "independent"))

    def keys(self) -> list[Row]:
        return [
            {"strategy": strategy.value, "cards": size, "difficulty": str(difficulty)}
            for strategy, size, difficulty in self.draws.cells()
        ]

    def exact(self, progress: Progress) -> list[Fraction]:
        return counting.chances(self.draws, progress)

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Tally]:
        from tabletop_calc._montecarlo.soleil_noir import hits

        found = hits(self.draws, self.independent, sampling, progress)
        return [Tally.of(count, sampling.trials) for count in found]

    def reported(self, verb: Verb) -> Row:
        return {
            "strategies": [strategy.value for strategy in self.draws.strategies],
            "nb_card_min": self.draws.sizes[0],
            "nb_card_max": self.draws.sizes[-1],
            "hand_sizes": list(self.draws.sizes),
            "difficulties": list(map(str, self.draws.difficulties)),
            **self.pack.reported(),
            **({} if verb is Verb.EXACT else {"independent": self.independent}),
        }

    def layout(self, verb: Verb) -> Layout:
        title = "Soleil Noir: the chance to reach each difficulty"
        return replace(arranged(title, self.draws), charts=(self._chart(),))

    def footnotes(self, verb: Verb) -> list[str]:
        draws = self.draws
        lines = legend(draws.strategies, draws.deck.suit, map(str, draws.difficulties))
        lines += self.pack.footnotes()
        if verb is Verb.EXACT:
            return lines
        if self.independent:
            return [*lines, "Independent draws: every cell has fresh ones."]
        return [*lines, "Shared shuffles: each hand size is a prefix of the same shuffle."]

    def conditions(self) -> tuple[Condition, ...]:
        return self.pack.conditions()

    def in_words(self) -> dict[str, str]:
        drawn = sizes_in_words(self.draws.sizes)
        return {"Cards drawn": drawn, **self.pack.in_words()}

    def finished(self, table: Table, sampling: Sampling | None, progress: Progress) -> Table:
        return _with_summary(table) if table.verdict else table

    def _chart(self) -> Chart:
        """What varies goes into one panel, where it fits."""
        draws = self.draws
        if len(draws.sizes) > 1 and len(draws.difficulties) == 1:
            return Chart("curves", CARDS, STRATEGY, (DIFFICULTY,))
        if len(draws.sizes) > 1:
            return Chart("curves", CARDS, DIFFICULTY, (STRATEGY,))
        if len(draws.difficulties) == 1:
            return Chart("bars", STRATEGY, panels=(CARDS, DIFFICULTY))
        if (
            len(draws.strategies) > 1
            and len(draws.strategies) * len(draws.difficulties) <= _MOST_BARS
        ):
            return Chart("bars", DIFFICULTY, STRATEGY, (CARDS,))
        return Chart("bars", DIFFICULTY, panels=(STRATEGY, CARDS))


def _read_sizes(given: Cells, deck: Deck, usual_largest: int | None) -> tuple[int, ...]:
    least, most, size = given["nb_card_min"], given["nb_card_max"], len(deck.cards)
    if given["hand_size"] is None:
        return read_sizes(least, min(size, usual_largest or size) if most is None else most, deck)
    if most is not None or str(least) != "1":
        others = f"{mention('nb_card_min')} and {mention('nb_card_max')}"
        raise InputError(f"this takes the place of {others}; give one or the other", "hand_size")
    return read_size_list(given["hand_size"], "hand_size", deck)


def arranged(title: str, draws: Draws) -> Layout:
    """A grid for each strategy; but where those would be small, one grid compares them."""
    sizes, difficulties = len(draws.sizes), len(draws.difficulties)
    if len(draws.strategies) == 1 or sizes * difficulties > _MOST_LINES_SIDE_BY_SIDE:
        return Layout(title, (CARDS,), DIFFICULTY, (STRATEGY,))
    if sizes == difficulties == 1:
        return Layout(title, (STRATEGY,), None, (CARDS, DIFFICULTY))
    if sizes == 1:
        return Layout(title, (DIFFICULTY,), STRATEGY, (CARDS,))
    if difficulties == 1:
        return Layout(title, (CARDS,), STRATEGY, (DIFFICULTY,))
    return Layout(title, (CARDS, DIFFICULTY), STRATEGY)


def sizes_in_words(sizes: Sequence[int]) -> str:
    is_range = len(sizes) == sizes[-1] - sizes[0] + 1 > 2
    return f"{sizes[0]} to {sizes[-1]}" if is_range else ", ".join(map(str, sizes))


def legend(strategies: Iterable[Strategy], suit: str, shown: Iterable[str]) -> list[str]:
    """`shown` are the combinations in the table."""
    ranking = "2[J] is two jacks. More cards beat fewer, and then the higher value wins."
    lines = (f"{each}: {STRATEGY_LINES[each].format(suit=suit)}." for each in strategies)
    return [ranking, *zeros_explained(shown), *lines]


def zeros_explained(shown: Iterable[str]) -> list[str]:
    combinations = set(shown)
    has_ten = any(each.endswith("[0]") for each in combinations)
    return [
        *(["[0] is the ten: 3[0] is three tens."] if has_ten else []),
        *([f"{NOTHING} is a hand with nothing left."] if str(NOTHING) in combinations else []),
    ]


def _with_summary(table: Table) -> Table:
    records = [
        {
            "strategy": rows[0]["strategy"],
            "largest_difference": Gain(max((DIFFERENCE.value(r).number for r in rows), key=abs)),
            "smallest_p_value": min(DIFFERENCE.value(row).p_value for row in rows),
            "agrees": all(DIFFERENCE.value(row).agrees for row in rows),
        }
        for rows in grouped(table.records, STRATEGY)
    ]
    columns = (
        Column("largest_difference", "Largest difference (points)"),
        Column("smallest_p_value", "Smallest p-value", show=_p_value),
        Column("agrees", "Agrees"),
    )
    summary = Section(records, Layout("Summary", (STRATEGY,), columns=columns))
    totals = {**table.totals, "by_strategy": list(map(plain_fields, records))}
    return replace(table, totals=totals, appendix=(*table.appendix, summary))


def _p_value(record: Record) -> str:
    return f"{record['smallest_p_value']:.2g}"
