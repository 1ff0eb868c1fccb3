"""The keywords of Blackjack21's functions, which are also the options of its commands."""

from typing import Annotated

from tabletop_calc._frame.keywords import Exerted, Judged, Option, Sampled, Threads, Watched, switch
from tabletop_calc._games.blackjack.game import HIGHEST, TARGET
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Number, Whole

TOLERANCE = 1e-4
_USUAL = "median, improved, threshold:16"

First = Annotated[
    Names,
    Option(
        "LIST",
        "The first player's: median, improved, threshold:K, hold, best-response or optimal.",
        usual=_USUAL,
    ),
]
Second = Annotated[Names, Option("LIST", "The second player's, likewise.", usual=_USUAL)]


class Variant(Watched, total=False):
    highest: Annotated[Whole, Option("N", "The deck has the cards 1 to N.", HIGHEST)]
    target: Annotated[Whole, Option("N", "A sum above this scores 0.", TARGET)]
    tolerance: Annotated[Number, Option("X", "How exploitable optimal may be.", TOLERANCE)]
    cache: Annotated[bool, switch("Whether solved deals are stored, and read back.", default=True)]


class Exact(Variant, total=False):
    threads: Threads


class Rated(Exact, Exerted): ...


class Simulate(Variant, Sampled): ...


class Compare(Simulate, Exerted, Judged): ...
