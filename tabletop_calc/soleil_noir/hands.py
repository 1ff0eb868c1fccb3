"""One hand, given or dealt: what it scores, and what it passes."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Annotated, Unpack

from tabletop_calc._frame.keywords import Option, Seed, public
from tabletop_calc._games.soleil_noir import scoring
from tabletop_calc._games.soleil_noir.cards import Card, faces, read_cards, read_combinations
from tabletop_calc._games.soleil_noir.draw import USUAL_HAND, check_copies, read_size_list
from tabletop_calc._games.soleil_noir.scoring import read_strategies
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Whole
from tabletop_calc._inputs.sampling import read_seed
from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc.soleil_noir import keywords as takes
from tabletop_calc.soleil_noir.keywords import Passing, Strategies
from tabletop_calc.soleil_noir.question import GAME, STRATEGY, zeros_explained
from tabletop_calc.soleil_noir.settings import PackSettings


@public
def hand(
    cards: Annotated[Names, Option(None, "Such as Kh Jc 2c joker.")],
    strategy: Strategies = "all",
    *,
    difficulties: Passing = None,
    **deck: Unpack[takes.Pack],
) -> Table:
    """What one hand scores under each strategy, and why.

    With `difficulties`, each row also says which are `passed` and which are `failed`.

    >>> hand("Kh Jc 2c joker", "advantage").rows[0]["combination"]
    '4[K]'
    """
    pack = PackSettings.read(deck)
    held = read_cards(cards, None)
    check_copies(Counter(held), Counter(pack.deck.cards), "is in the hand")
    return _scored(held, strategy, difficulties, pack)


@public
def draw(
    hand_size: Annotated[Whole, Option("N", "The cards drawn.")] = USUAL_HAND,
    strategy: Strategies = "all",
    *,
    seed: Seed = None,
    difficulties: Passing = None,
    **deck: Unpack[takes.Dealt],
) -> Table:
    """Deal a hand, and score it as `hand` does. The cards are in `settings["hand"]`.

    >>> len(draw(5, seed=1).settings["hand"])
    5
    """
    pack = PackSettings.read(deck)
    size, *others = read_size_list(hand_size, "hand_size", pack.deck)
    if others:
        raise InputError("one hand is dealt, so give one number", "hand_size")
    seed = read_seed(seed)
    dealt = [*pack.deck.held, *Random(seed).sample(pack.deck.cards, size)]
    table = _scored(dealt, strategy, difficulties, pack)
    settings = {**table.settings, "seed": seed}
    footnotes = (*table.footnotes, f"Dealt with seed {seed}.")
    return replace(table, method="draw", settings=settings, footnotes=footnotes)


def _scored(
    held: list[Card], strategy: Names, difficulties: Names | None, pack: PackSettings
) -> Table:
    suit, largest = pack.deck.suit, min(len(held), pack.deck.largest_natural_group())
    goals = () if difficulties is None else read_combinations(difficulties, largest)
    rows = []
    for chosen in read_strategies(strategy):
        score = scoring.score(held, chosen, suit)
        row = {
            "strategy": chosen.value,
            "combination": str(score),
            "reason": scoring.explain(held, chosen, suit),
        }
        verdicts = {
            "passed": [str(goal) for goal in goals if score >= goal],
            "failed": [str(goal) for goal in goals if score < goal],
        }
        rows.append({**row, **(verdicts if goals else {})})
    title = f"Soleil Noir: {faces(held)} ({suit}s are special)"
    layout = Layout(
        title, (STRATEGY,), columns=(Column("combination", "Score"), Column("reason", "Why"))
    )
    checks = Layout(
        "", (STRATEGY,), columns=(Column("passed", "Passes"), Column("failed", "Fails"))
    )
    settings = {"hand": list(map(str, held)), **pack.reported()}
    appendix = (Section(rows, checks),) if goals else ()
    shown = [*(str(row["combination"]) for row in rows), *map(str, goals)]
    return Table(
        GAME,
        "hand",
        settings,
        tuple(rows),
        layout,
        footnotes=tuple(zeros_explained(shown)),
        appendix=appendix,
        conditions=pack.conditions(),
    )
