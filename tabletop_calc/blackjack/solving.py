"""The value of the game when both play their best."""

from itertools import permutations
from typing import Unpack

from tabletop_calc._frame.keywords import public
from tabletop_calc._inputs.sampling import read_threads
from tabletop_calc._results.layout import Chart, Column, Layout
from tabletop_calc._results.numbers import fixed, significant
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Row
from tabletop_calc.blackjack.keywords import Exact
from tabletop_calc.blackjack.settings import GAME, GameSettings


@public
def solve(**given: Unpack[Exact]) -> Table:
    """The first player's wins minus losses at equilibrium, for each pair of face-up cards.

    `summary` has the whole game's `value`, which is within half its `exploitability` of the truth.

    >>> round(solve(highest=6, target=11).summary["value"], 2)
    -0.01
    """
    game, workers = GameSettings.read(given), read_threads(given["threads"])

    from tabletop_calc._exact.blackjack.equilibrium import solve_all

    rules, report = game.rules, given["progress"]
    bounds = list(solve_all(rules, game.solving, workers, report, lambda s: (s.low, s.high)))
    rows = tuple(
        {"first_card": first, "second_card": second, **_value_fields(*found)}
        for (first, second), found in zip(permutations(rules.cards, 2), bounds, strict=True)
    )
    totals = _value_fields(*(sum(side) / len(bounds) for side in zip(*bounds, strict=True)))
    down, across = Column("first_card", "First's card"), Column("second_card", "Second's card")
    value = Column("value", "Wins minus losses", digits=3)
    title = game.title("the first player's wins minus losses, by face-up cards")
    heat = Chart("heat", across, down, value=value)
    layout = Layout(title, (down,), across, columns=(value,), charts=(heat,))
    footnote = (
        f"Value of the game: {fixed(totals['value'], 5, signed=True)}, computed in floats. "
        f"Exploitability: {significant(totals['exploitability'])}, the gap between the bounds "
        "that the two best responses set."
    )
    settings = {**rules._asdict(), "tolerance": game.solving.tolerance}
    return Table(GAME, "solve", settings, rows, layout, totals, (footnote,))


def _value_fields(low: float, high: float) -> Row:
    return {"value": (low + high) / 2, "exploitability": high - low}
