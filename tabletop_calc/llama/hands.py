"""One hand of L.L.A.M.A."""

from collections.abc import Iterable
from typing import Annotated, Unpack

from tabletop_calc._frame.keywords import Option, public
from tabletop_calc._games import llama as rules
from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.table import Table
from tabletop_calc.llama.keywords import Kinds
from tabletop_calc.llama.question import GAME


@public
def hand(
    cards: Annotated[str | Iterable[str | int], Option(None, "1 to 6, or L for the Llama.")],
    **given: Unpack[Kinds],
) -> Table:
    """Whether a hand such as "5 6 L 1" is `llamable`, with its `order` of play or its `gaps`.

    >>> hand("5 6 L 1").rows[0]["llamable"]
    True
    """
    deck = rules.read_deck(given["kinds"], given["copies"])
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
    return Table(GAME, "hand", settings, (row,), layout)
