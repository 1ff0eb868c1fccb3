"""Advice on one position."""

from typing import Annotated, Unpack

from tabletop_calc._frame.keywords import Option, public
from tabletop_calc._games.blackjack.policies import OPTIMAL
from tabletop_calc._games.blackjack.positions import read_position
from tabletop_calc._inputs.errors import Note
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Wholes
from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.numbers import percent
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Amount
from tabletop_calc.blackjack.keywords import Variant
from tabletop_calc.blackjack.opponent import Opponent
from tabletop_calc.blackjack.settings import GAME, GameSettings


@public
def advise(
    hand: Annotated[Wholes, Option("CARDS", "Your hidden card, then your others as dealt.")],
    shown: Annotated[Wholes, Option("CARDS", "The opponent's face-up cards, as dealt.")],
    moves: Annotated[
        Names | None,
        Option("LIST", "Both players' moves so far, such as draw,hold.", usual="nobody held"),
    ] = None,
    opponent: Annotated[
        str, Option("POLICY", "median, improved, threshold:K, hold or optimal.")
    ] = "optimal",
    **given: Unpack[Variant],
) -> Table:
    """Draw or hold: each `move` with its `worth` in wins minus losses; `summary["advice"]`.

    `hand` is your hidden card and then your face-up cards, and `shown` the opponent's face-up
    cards, each in the order dealt. `moves` are both players', from the first: "draw,hold".

    >>> advise([7, 4], [9], opponent="median").summary["advice"]
    'draw'
    """
    game, notes = GameSettings.read(given), list[Note]()
    against = Opponent(opponent, game, given["progress"])
    position = read_position(hand, shown, moves, game.rules, notes)
    against.check_size(with_advice=True)
    found = against.advice(position)
    records = tuple(
        {"move": move, "worth": Amount(worth), "best": move == found.move}
        for move, worth in (("draw", found.draw), ("hold", found.hold))
        if worth is not None
    )
    if found.surprised:
        problem = "optimal never plays so; such moves are taken to tell nothing"
        notes.append(Note(problem, "warning"))
    beliefs = ", ".join(f"{card} ({percent(chance, 0)})" for card, chance in found.beliefs.items())
    footnotes = (
        f"Advice: {found.move}{'' if found.draw is not None else ', since the deck is empty'}.",
        f"The hidden card may be: {beliefs}.",
        "Worth is wins minus losses, with best play afterwards"
        + ("; a float, for the equilibrium that was found." if against.policy == OPTIMAL else "."),
    )
    own, other = sum(position.own_cards), sum(position.other_cards)
    title = game.title(f"you have {own}, and {against.policy} shows {other}")
    layout = Layout(title, (Column("move", "Move"),), columns=(Column("worth", "Worth", digits=4),))
    settings = {
        **game.rules._asdict(),
        "opponent": str(against.policy),
        "hand": list(map(str, position.own_cards)),
        "shown": list(map(str, position.other_cards)),
        "moves": ["draw" if move else "hold" for move in position.moves],
    }
    totals = {"advice": found.move}
    return Table(GAME, "advise", settings, records, layout, totals, footnotes, tuple(notes))
