"""`calc blackjack`: rate, solve and play Blackjack21."""

from dataclasses import dataclass
from typing import Annotated

from tabletop_calc import blackjack
from tabletop_calc._commands import console
from tabletop_calc._commands.options import (
    Judging,
    Quiet,
    Seed,
    Text,
    Threads,
    Trials,
    flag,
    option,
)
from tabletop_calc._commands.output import ExactOutput, Output
from tabletop_calc._commands.wiring import command, given, new_app

app = new_app()

_POLICIES = "median, improved, threshold:K, hold, best-response or optimal."
_OPPONENTS = "median, improved, threshold:K, hold or optimal."
_DEFAULTS = "median, improved, threshold:16"


@dataclass(frozen=True)
class Seats:
    first: Annotated[Text, option("--first", metavar="LIST", help=_POLICIES, default=_DEFAULTS)] = (
        None
    )
    second: Annotated[
        Text, option("--second", metavar="LIST", help="Likewise.", default=_DEFAULTS)
    ] = None


@dataclass(frozen=True)
class Variant:
    highest: Annotated[
        Text, option("--highest", metavar="N", help="The deck has the cards 1 to N.", default=11)
    ] = None
    target: Annotated[
        Text, option("--target", metavar="N", help="A sum above this scores 0.", default=21)
    ] = None
    tolerance: Annotated[
        Text,
        option(
            "--tolerance", metavar="X", help="How exploitable optimal may be.", default="0.0001"
        ),
    ] = None
    cache: Annotated[
        bool, flag("--cache/--no-cache", help="Whether solved deals are stored, and read back.")
    ] = True


@command(app, "calc blackjack exact --first best-response --second median")
def exact(seats: Seats, variant: Variant, output: ExactOutput, threads: Threads = None) -> None:
    """The exact chances of each pair of policies."""
    output.answer(blackjack.exact, **given(seats, variant), threads=threads)


@command(app, "calc blackjack simulate --first threshold:17 --second median")
def simulate(seats: Seats, variant: Variant, trials: Trials, output: Output) -> None:
    """Estimate each pair's chances by playing games."""
    output.answer(blackjack.simulate, **given(seats, variant, trials))


@command(app, "calc blackjack compare --seed 1")
def compare(
    seats: Seats, variant: Variant, trials: Trials, judging: Judging, output: ExactOutput
) -> None:
    """Test the exact chances against a simulation."""
    output.answer(blackjack.compare, **given(seats, variant, trials, judging))


@command(app, "calc blackjack solve --highest 8 --target 15")
def solve(variant: Variant, output: Output, threads: Threads = None) -> None:
    """The value of the game when both play their best."""
    output.answer(blackjack.solve, **given(variant), threads=threads)


@command(app, "calc blackjack advise --hand 7,4,5 --shown 9 --moves draw,hold")
def advise(
    hand: Annotated[
        str,
        option("--hand", metavar="CARDS", help="Your hidden card, then your others as dealt."),
    ],
    shown: Annotated[
        str, option("--shown", metavar="CARDS", help="The opponent's face-up cards, as dealt.")
    ],
    variant: Variant,
    output: ExactOutput,
    moves: Annotated[
        Text,
        option(
            "--moves",
            metavar="LIST",
            help="Both players' moves so far, such as draw,hold.",
            default="nobody held",
        ),
    ] = None,
    opponent: Annotated[
        str, option("--opponent", metavar="POLICY", help=_OPPONENTS, default="optimal")
    ] = "optimal",
) -> None:
    """Draw or hold, and what each is worth."""
    position = {"hand": hand, "shown": shown, "moves": moves, "opponent": opponent}
    output.answer(blackjack.advise, charted=False, **position, **given(variant))


@command(app, "calc blackjack play --opponent optimal --hints")
def play(
    variant: Variant,
    opponent: Annotated[
        str, option("--opponent", metavar="POLICY", help=_OPPONENTS, default="median")
    ] = "median",
    seed: Seed = None,
    hints: Annotated[bool, flag("--hints", help="Show what each move is worth.")] = False,
    computer_first: Annotated[
        bool, flag("--computer-first", help="Let the computer start.")
    ] = False,
    quiet: Quiet = False,
) -> None:
    """Play against the computer: d draws, h holds, q quits, ? helps."""
    from tabletop_calc._commands.blackjack_play import play_rounds

    with console.ProgressDisplay(quiet) as progress:
        duel = blackjack.Duel(
            opponent,
            seed=seed,
            hints=hints,
            computer_first=computer_first,
            progress=progress,
            **given(variant),
        )
    play_rounds(duel, hints)
