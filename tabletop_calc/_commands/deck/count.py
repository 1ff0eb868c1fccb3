"""`calc deck count`."""

from dataclasses import dataclass
from typing import Annotated

from tabletop_calc import deck
from tabletop_calc._commands.deck.options import (
    Asking,
    DeckInputs,
    FileArgument,
    GameTurns,
    HandTrials,
    Placing,
)
from tabletop_calc._commands.options import (
    Judging,
    option,
)
from tabletop_calc._commands.output import ExactOutput, Output
from tabletop_calc._commands.wiring import command, given, new_app

app = new_app("How many cards of one kind you will hold.")


@dataclass(frozen=True)
class CountOf:
    of: Annotated[str, option("--of", metavar="EXPR", help="Such as '<Land>' or '[A] OR [B]'.")]


@command(app, "calc deck count exact --deck my-list.txt --of '<Land>' --hand-size 7")
def exact(
    counted: CountOf,
    asking: Asking,
    inputs: DeckInputs,
    turns: GameTurns,
    placing: Placing,
    output: ExactOutput,
    file: FileArgument = None,
) -> None:
    """The exact chance of each count, and the mean."""
    keywords = inputs.keywords | given(counted, asking, turns, placing)
    output.answer(deck.count_exact, [file, *inputs.files()], file=file, **keywords)


@command(app, "calc deck count simulate combo.txt --of '[Spark]'")
def simulate(
    counted: CountOf,
    asking: Asking,
    inputs: DeckInputs,
    turns: GameTurns,
    placing: Placing,
    trials: HandTrials,
    output: Output,
    file: FileArgument = None,
) -> None:
    """Estimate each count's chance by dealing hands."""
    keywords = inputs.keywords | given(counted, asking, turns, placing, trials)
    output.answer(deck.count_simulate, [file, *inputs.files()], file=file, **keywords)


@command(app, "calc deck count compare combo.txt --of '[Spark]' --seed 1")
def compare(
    counted: CountOf,
    asking: Asking,
    inputs: DeckInputs,
    turns: GameTurns,
    placing: Placing,
    trials: HandTrials,
    judging: Judging,
    output: ExactOutput,
    file: FileArgument = None,
) -> None:
    """Test the exact chances against a simulation."""
    keywords = inputs.keywords | given(counted, asking, turns, placing, trials, judging)
    output.answer(deck.count_compare, [file, *inputs.files()], file=file, **keywords)
