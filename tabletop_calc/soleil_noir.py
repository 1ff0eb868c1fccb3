"""Soleil Noir: the chance that a draw of so many cards reaches a difficulty."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import Unpack

from exact import soleil_noir as counting
from games.soleil_noir import scoring
from games.soleil_noir.cards import read_cards
from games.soleil_noir.draw import Draws, check_copies
from inputs import numbers
from inputs.numbers import Number, Whole
from inputs.sampling import DEFAULT_ALPHA, DEFAULT_TRIALS, Sampling, read_alpha, read_sampling
from results.layout import Column, Layout, grouped
from results.odds import Question
from results.table import Table
from results.tally import Tally
from results.values import Row, plain
from runtime.progress import Progress, silent
from tabletop_calc._soleil_noir_files import against, export
from tabletop_calc._soleil_noir_setup import (
    DIFFICULTY,
    GAME,
    STRATEGY,
    DeckSettings,
    Names,
    Settings,
    deck_remarks,
    question_for,
    read_deck_settings,
    read_draws,
)

__all__ = ["against", "compare", "exact", "export", "hand", "needed", "simulate"]


def exact(
    strategy: Names = "default", *, progress: Progress = silent, **settings: Unpack[Settings]
) -> Table:
    """The exact chance of success, by `strategy`, `cards` and `difficulty`.

    `strategy` is a name, several, or "all". The settings are `nb_card_min` (1), `nb_card_max`
    (15), `difficulties`, `suit` ("club"), `jokers` (2), `decks` (1) and `without`.
    """
    draws, described = read_draws(strategy, **settings)
    return question_for(draws, described).exact(counting.chances(draws, progress))


def simulate(
    strategy: Names = "default",
    *,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    independent: bool = False,
    progress: Progress = silent,
    **settings: Unpack[Settings],
) -> Table:
    """Estimates of the chances of `exact`, from `nb_try` draws for each cell.

    One shuffle serves a whole table, unless `independent` asks for fresh draws in every cell.
    """
    draws, described = read_draws(strategy, **settings)
    sampling = read_sampling(nb_try, seed, threads)
    question = _with_procedure(question_for(draws, described), independent)
    return question.simulated(_tallies(draws, independent, sampling, progress), sampling)


def compare(
    strategy: Names = "all",
    *,
    nb_try: Whole = DEFAULT_TRIALS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    independent: bool = False,
    alpha: Number = DEFAULT_ALPHA,
    progress: Progress = silent,
    **settings: Unpack[Settings],
) -> Table:
    """`exact` and `simulate` side by side. The verdict is `summary["agrees"]`."""
    draws, described = read_draws(strategy, **settings)
    sampling, risk = read_sampling(nb_try, seed, threads), read_alpha(alpha)
    question = _with_procedure(question_for(draws, described), independent)
    chances = counting.chances(draws, progress)
    tallies = _tallies(draws, independent, sampling, progress)
    return question.compared(chances, tallies, sampling, risk)


def hand(cards: Names, strategy: Names = "all", **settings: Unpack[DeckSettings]) -> Table:
    """What one hand, such as "Kh Jc 2c joker", scores under each strategy, and why."""
    deck, described = read_deck_settings(**settings)
    held = read_cards(cards, None)
    check_copies(Counter(held), Counter(deck.cards), "is in the hand")
    rows = tuple(
        {
            "strategy": chosen.value,
            "combination": str(scoring.score(held, chosen, deck.suit)),
            "reason": scoring.explain(held, chosen, deck.suit),
        }
        for chosen in scoring.read_strategies(strategy)
    )
    layout = Layout(
        f"Soleil Noir: {' '.join(card.face() for card in held)} ({deck.suit}s are special)",
        down=(STRATEGY,),
        columns=(Column("combination", "Score"), Column("reason", "Why")),
    )
    return Table(GAME, "hand", {"hand": list(map(str, held)), **described}, rows, layout)


def needed(
    chance: Number,
    strategy: Names = "default",
    *,
    progress: Progress = silent,
    **settings: Unpack[Settings],
) -> Table:
    """The fewest `cards` that reach the chance for each difficulty; None where no hand does.

    Hands of every size are tried, up to the whole deck unless `nb_card_max` is given.
    """
    goal = numbers.share(chance, "chance")
    draws, described = read_draws(strategy, whole_deck=True, **settings)
    table = question_for(draws, described).exact(counting.chances(draws, progress))
    columns = grouped(table.rows, STRATEGY, DIFFICULTY)
    rows = tuple(_first_to_reach(goal, column) for column in columns)
    layout = Layout(
        f"Soleil Noir: the fewest cards for a chance of {plain(100 * goal)}%",
        blocks=(STRATEGY,),
        down=(DIFFICULTY,),
        columns=(
            Column("cards", "Cards", show=_cards_or_never),
            Column("probability", "Chance", "chance"),
        ),
    )
    dips = tuple(
        f"With {row['strategy']}, {row['difficulty']} falls below that again at "
        f"{row['falls_below_at']} cards."
        for row in rows
        if row["falls_below_at"]
    )
    remarks = deck_remarks(described) + dips
    return Table(GAME, "needed", {**described, "chance": float(goal)}, rows, layout, {}, remarks)


def _first_to_reach(goal: Fraction, column: list[Row]) -> Row:
    first = next((row for row in column if row["exact"] >= goal), None)
    if first is None:
        return {**column[0], **dict.fromkeys(["cards", "exact", "probability", "falls_below_at"])}
    later = (row["cards"] for row in column[column.index(first) :] if row["exact"] < goal)
    return {**first, "falls_below_at": next(later, None)}


def _cards_or_never(row: Row) -> str:
    return str(row["cards"] or "never")


def _tallies(
    draws: Draws, independent: bool, sampling: Sampling, progress: Progress
) -> list[Tally]:
    from montecarlo.soleil_noir import hits

    found = hits(draws, independent, sampling, progress)
    return [Tally.of(count, sampling.trials) for count in found]


def _with_procedure(question: Question, independent: bool) -> Question:
    procedure = (
        "Independent draws: every cell has fresh ones."
        if independent
        else "Shared shuffles: each hand size is a prefix of the same shuffle."
    )
    settings = {**question.settings, "independent": independent}
    return replace(question, settings=settings, remarks=(*question.remarks, procedure))
