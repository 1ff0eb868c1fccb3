"""`calc shuffle`: how mixed a deck is."""

from typing import Annotated

from tabletop_calc._commands.options import Riffling, Trials, option
from tabletop_calc._commands.output import ExactOutput
from tabletop_calc._commands.wiring import command, given, new_app
from tabletop_calc.shuffle import measure

app = new_app()


@command(app, "calc shuffle --cards 52 --shuffles 1..10 --riffle gsr")
def shuffle(
    riffling: Riffling,
    trials: Trials,
    output: ExactOutput,
    cards: Annotated[
        str, option("--cards", metavar="N", help="The deck's size.", default=52)
    ] = "52",
    shuffles: Annotated[
        str, option("--shuffles", metavar="LIST", help="Numbers of riffles.", default="1..10")
    ] = "1..10",
) -> None:
    """How well riffling mixes a deck."""
    output.answer(measure, cards=cards, shuffles=shuffles, **given(riffling, trials))
