"""The three verbs of L.L.A.M.A."""

from typing import Annotated, TypedDict, Unpack

from tabletop_calc._frame import verbs
from tabletop_calc._frame.keywords import (
    Exerted,
    Judged,
    Option,
    Sampled,
    Watched,
    public,
)
from tabletop_calc._frame.riffle_keywords import RIFFLE, Cutting
from tabletop_calc._games.llama import COPIES, HAND_SIZE, KINDS
from tabletop_calc._inputs.documents import File
from tabletop_calc._inputs.numbers import Whole, Wholes
from tabletop_calc._results.table import Table
from tabletop_calc.llama.question import DealQuestion
from tabletop_calc.llama.settings import DealSettings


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


@public
def exact(**keywords: Unpack[Exact]) -> Table:
    """Both events after a fair shuffle, as fractions. A `discard` adds the event `playable`.

    Unless they are given, `players` are 2 to 8, as far as the deck can serve.

    >>> table = exact(players=1)
    >>> table.rows[0]["exact"]
    Fraction(342491, 1159587)
    """
    return verbs.exact(DealSettings.read, DealQuestion, **keywords)


@public
def simulate(**keywords: Unpack[Simulate]) -> Table:
    """Estimates from `nb_try` deals, after a fair shuffle or after so many `shuffles` by hand.

    With `shuffles`, each row has the `fair` value too.

    >>> table = simulate(players=1, nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(DealSettings.read, DealQuestion, **keywords)


@public
def compare(**keywords: Unpack[Compare]) -> Table:
    """`exact` and `simulate` side by side. With `shuffles`: do those pass for fair?

    >>> table = compare(players=1, nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(DealSettings.read, DealQuestion, **keywords)
