"""The keywords of L.L.A.M.A.'s functions, which are also the options of its commands."""

from typing import Annotated, TypedDict

from tabletop_calc._frame.keywords import Exerted, Judged, Option, Sampled, Watched
from tabletop_calc._frame.riffle_keywords import RIFFLE, Cutting
from tabletop_calc._games.llama import COPIES, HAND_SIZE, KINDS
from tabletop_calc._inputs.documents import File
from tabletop_calc._inputs.numbers import Whole, Wholes


class Kinds(TypedDict, total=False):
    kinds: Annotated[Whole, Option("N", "Kinds of card, with the Llama.", KINDS)]
    copies: Annotated[Whole, Option("N", "Of each kind.", COPIES)]


class Exact(Kinds, Exerted, Watched, total=False):
    players: Annotated[Wholes | None, Option("LIST", "Numbers of players.", usual="2..8")]
    hand_size: Annotated[Wholes, Option("LIST", "Cards for each player.", HAND_SIZE)]
    discard: Annotated[
        Whole | None, Option("KIND", "Such as 3 or L. Also: can a hand be played out onto it?")
    ]


class Shuffling(TypedDict, total=False):
    shuffles: Annotated[
        Wholes | None,
        Option("LIST", "Shuffle by hand that many times, such as 1..10.", usual="a fair shuffle"),
    ]
    start: Annotated[
        File | None,
        Option(
            "ORDER",
            "The order before that: cycled, sorted, round, or a file of cards.",
            usual="cycled",
        ),
    ]
    riffle: Annotated[str | None, RIFFLE]


class Simulate(Exact, Shuffling, Cutting, Sampled): ...


class Compare(Simulate, Judged): ...
