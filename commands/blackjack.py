"""`calc blackjack`: rate, solve and play Blackjack21."""

from dataclasses import dataclass
from typing import Annotated

from commands import console
from commands.options import Quiet, Sampling, Seed, Text, Threads, Verdict, flag, option
from commands.output import ExactOutput, Output
from commands.wiring import command, given, new_app
from inputs.sampling import read_seed
from tabletop_calc import blackjack
from tabletop_calc._blackjack_advice import Opponent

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
class Game:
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


@command(app, "calc blackjack exact --first best-response --second median")
def exact(seats: Seats, game: Game, shown: ExactOutput, threads: Threads = None) -> None:
    """The exact chances of each pair of policies."""
    shown.answer(blackjack.exact, **given(seats, game), threads=threads)


@command(app, "calc blackjack simulate --first threshold:17 --second median")
def simulate(seats: Seats, game: Game, sampling: Sampling, shown: Output) -> None:
    """Estimate each pair's chances by playing games."""
    shown.answer(blackjack.simulate, **given(seats, game, sampling))


@command(app, "calc blackjack compare --seed 1")
def compare(
    seats: Seats, game: Game, sampling: Sampling, verdict: Verdict, shown: ExactOutput
) -> None:
    """Test the exact chances against a simulation."""
    shown.answer(blackjack.compare, **given(seats, game, sampling, verdict))


@command(app, "calc blackjack solve --highest 8 --target 15")
def solve(game: Game, shown: Output, threads: Threads = None) -> None:
    """The value of the game when both play their best."""
    shown.answer(blackjack.solve, **given(game), threads=threads)


@command(app, "calc blackjack advise --hand 7,4,5 --shown 9 --moves draw,hold")
def advise(
    hand: Annotated[
        str,
        option("--hand", metavar="CARDS", help="Your hidden card, then your others as dealt."),
    ],
    shown: Annotated[
        str, option("--shown", metavar="CARDS", help="The opponent's face-up cards, as dealt.")
    ],
    game: Game,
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
    output.check(charted=False)
    output.deliver(output.compute(blackjack.advise, hand, shown, moves, opponent, **given(game)))


@command(app, "calc blackjack play --opponent optimal --hints")
def play(
    game: Game,
    opponent: Annotated[
        str, option("--opponent", metavar="POLICY", help=_OPPONENTS, default="median")
    ] = "median",
    seed: Seed = None,
    hints: Annotated[bool, flag("--hints", help="Show what each move is worth.")] = False,
    quiet: Quiet = False,
) -> None:
    """Play against the computer: d draws, h holds, q quits."""
    from commands.blackjack_play import play_rounds

    with console.showing_progress(quiet) as progress:
        computer, chosen_seed = Opponent(opponent, progress, **given(game)), read_seed(seed)
        computer.check_size(with_advice=hints)
    play_rounds(computer, chosen_seed, hints)
