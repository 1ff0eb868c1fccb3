"""The keywords of Soleil Noir's functions, which are also the options of its commands."""

from typing import Annotated, TypedDict

from tabletop_calc._frame.keywords import Exerted, Judged, Option, Sampled, Watched, switch
from tabletop_calc._games.soleil_noir.draw import DIFFICULTIES, JOKERS, SUIT, USUAL_HAND
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Whole, Wholes

_SAME = "the first player's"

Strategies = Annotated[
    Names,
    Option(
        "NAMES",
        "default, disadvantage, advantage, advantage-limited-joker-before, "
        "advantage-limited-joker-after; a list, or all.",
        aliases=("combination-strategy",),
    ),
]
OwnStrategy = Annotated[str, Option("NAME", "The first player's, such as advantage.")]
Passing = Annotated[Names | None, Option("LIST", "Say which of these are passed: 2xA,3xJ.")]


class Pack(TypedDict, total=False):
    suit: Annotated[str, Option("SUIT", "The special suit.", SUIT, "clubs")]
    jokers: Annotated[Whole, Option("N", "Jokers.", JOKERS)]
    decks: Annotated[Whole, Option("N", "Copies of the 52 cards.", 1)]
    without: Annotated[
        Names, Option("CARDS", "Cards, values or suits to take out: Ac,K,hearts.", ())
    ]


class Dealt(Pack, total=False):
    holding: Annotated[Names, Option("CARDS", "Cards already in the hand, such as Kh,Ks.", ())]


class Cells(Dealt, total=False):
    difficulties: Annotated[
        Names,
        Option(
            "LIST",
            "Such as 2[A] or 2xA; a range, such as 2x2..2xA; or all.",
            DIFFICULTIES,
            DIFFICULTIES.replace(",", ", "),
        ),
    ]
    hand_size: Annotated[
        Wholes | None,
        Option(
            "LIST", "The cards drawn, such as 5 or 3..8.", usual="1..15; for needed, every size"
        ),
    ]
    nb_card_min: Annotated[Whole, Option("N", "The smallest hand.", 1)]
    nb_card_max: Annotated[
        Whole | None, Option("N", "The largest hand.", usual="15; for needed, the whole deck")
    ]


class Counted(Dealt, Exerted): ...


class Exact(Cells, Counted, Watched): ...


class Simulate(Cells, Watched, Sampled, total=False):
    independent: Annotated[bool, switch("Fresh draws for every cell, not one shuffle a table.")]


class Compare(Simulate, Exerted, Judged): ...


class Opponents(Dealt, total=False):
    hand_size: Annotated[Wholes, Option("LIST", "The first player's cards.", USUAL_HAND)]
    versus: Annotated[
        Wholes | None, Option("LIST", "The second's cards.", usual="as many as the first has")
    ]
    versus_strategy: Annotated[str | None, Option("NAME", "The second's.", usual=_SAME)]
    versus_suit: Annotated[str | None, Option("SUIT", "The second's special suit.", usual=_SAME)]
    shared_deck: Annotated[bool, switch("Both draw from one deck.")]


class OpposedExact(Opponents, Exerted, Watched): ...


class OpposedSimulate(Opponents, Watched, Sampled): ...


class OpposedCompare(OpposedSimulate, Exerted, Judged): ...
