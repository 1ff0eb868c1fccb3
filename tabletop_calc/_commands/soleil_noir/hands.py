"""The commands about scores."""

from typing import Annotated

from tabletop_calc import soleil_noir
from tabletop_calc._commands.options import Seed, argument, option
from tabletop_calc._commands.output import ExactOutput, Output
from tabletop_calc._commands.soleil_noir.options import Holding, Pack, Passing, Strategy
from tabletop_calc._commands.wiring import command, given, new_app

app = new_app()


@command(app, "calc outcomes --hand-size 5 --strategy advantage")
def outcomes(
    pack: Pack,
    output: ExactOutput,
    strategy: Strategy = "default",
    hand_size: Annotated[
        str, option("--hand-size", metavar="LIST", help="The cards drawn.", default=5)
    ] = "5",
    holding: Holding = None,
) -> None:
    """Soleil Noir: the chance of each score."""
    output.answer(
        soleil_noir.outcomes, strategy=strategy, hand_size=hand_size, holding=holding, **given(pack)
    )


@command(app, "calc hand Kh Jc 2c joker", "calc hand 10♥ K♥ --suit hearts")
def hand(
    cards: Annotated[list[str], argument("CARD...", "Such as Kh, K♥, 10c, 0c or joker.")],
    pack: Pack,
    output: Output,
    strategy: Strategy = "all",
    difficulties: Passing = None,
) -> None:
    """Soleil Noir: what one hand scores, and why."""
    output.answer_at_once(
        soleil_noir.hand, cards, strategy, difficulties=difficulties, **given(pack)
    )


@command(app, "calc draw --hand-size 5 --difficulties 2xJ")
def draw(
    pack: Pack,
    output: Output,
    hand_size: Annotated[
        str, option("--hand-size", metavar="N", help="The cards drawn.", default=5)
    ] = "5",
    strategy: Strategy = "all",
    difficulties: Passing = None,
    holding: Holding = None,
    seed: Seed = None,
) -> None:
    """Soleil Noir: deal a hand, and score it."""
    asked = {"difficulties": difficulties, "holding": holding, "seed": seed}
    output.answer_at_once(soleil_noir.draw, hand_size, strategy, **given(pack) | asked)
