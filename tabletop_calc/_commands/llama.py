"""`calc llama`: runs in a dealt hand."""

from dataclasses import dataclass
from typing import Annotated

from tabletop_calc import llama
from tabletop_calc._commands.options import Judging, Riffling, Text, Trials, argument, option
from tabletop_calc._commands.output import ExactOutput, Output
from tabletop_calc._commands.wiring import command, given, new_app

app = new_app()


@dataclass(frozen=True)
class Kinds:
    kinds: Annotated[
        Text, option("--kinds", metavar="N", help="Kinds of card, with the Llama.", default=7)
    ] = None
    copies: Annotated[Text, option("--copies", metavar="N", help="Of each kind.", default=8)] = None


@dataclass(frozen=True)
class Deals:
    players: Annotated[
        Text, option("--players", metavar="LIST", help="Numbers of players.", default="2..8")
    ] = None
    hand_size: Annotated[
        Text, option("--hand-size", metavar="LIST", help="Cards for each player.", default=6)
    ] = None
    discard: Annotated[
        Text, option("--discard", metavar="KIND", help="Also: can a hand be played out onto it?")
    ] = None


@dataclass(frozen=True)
class Shuffling:
    shuffles: Annotated[
        Text,
        option(
            "--shuffles",
            metavar="LIST",
            help="Shuffle by hand that many times, such as 1..10.",
            default="a fair shuffle",
        ),
    ] = None
    start: Annotated[
        Text,
        option(
            "--start",
            metavar="ORDER",
            help="The order before that: cycled, sorted, round, or a file of cards.",
            default="cycled",
        ),
    ] = None


@command(app, "calc llama exact --players 2..4 --fractions")
def exact(deals: Deals, kinds: Kinds, output: ExactOutput) -> None:
    """The exact chance of a llamable hand."""
    output.answer(llama.exact, **given(deals, kinds))


@command(app, "calc llama simulate --shuffles 1..10 --start sorted --nb-try 100k")
def simulate(
    deals: Deals,
    kinds: Kinds,
    shuffling: Shuffling,
    riffling: Riffling,
    trials: Trials,
    output: Output,
) -> None:
    """Estimate the chance, after a fair shuffle or a few riffles."""
    output.answer(
        llama.simulate, [shuffling.start], **given(deals, kinds, shuffling, riffling, trials)
    )


@command(app, "calc llama compare --players 2..4", "calc llama compare --shuffles 7 --riffle gsr")
def compare(
    deals: Deals,
    kinds: Kinds,
    shuffling: Shuffling,
    riffling: Riffling,
    trials: Trials,
    judging: Judging,
    output: ExactOutput,
) -> None:
    """Test the exact chances against a simulation."""
    settings = given(deals, kinds, shuffling, riffling, trials, judging)
    output.answer(llama.compare, [shuffling.start], **settings)


@command(app, "calc llama hand 5 6 L 1")
def hand(
    cards: Annotated[list[str], argument("CARD...", "1 to 6, or L for the Llama.")],
    kinds: Kinds,
    output: Output,
) -> None:
    """Whether a hand is llamable, and how to play it."""
    output.answer_at_once(llama.hand, cards, **given(kinds))
