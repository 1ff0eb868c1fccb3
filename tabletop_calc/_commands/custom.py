"""`calc custom`: any mechanic of cards and dice."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from tabletop_calc import custom
from tabletop_calc._commands.options import Judging, Text, Texts, Trials, argument, option
from tabletop_calc._commands.output import ExactOutput, Output
from tabletop_calc._commands.wiring import command, given, new_app
from tabletop_calc._inputs.documents import standard_input
from tabletop_calc._results.table import Table

app = new_app()


@dataclass(frozen=True)
class ProgramInputs:
    program: Annotated[Text, argument("[PROGRAM]", "Such as 'highest(4d6, 3)'.")] = None
    file: Annotated[
        Text,
        option("--file", metavar="FILE", help="A program; - for stdin. PROGRAM may follow it."),
    ] = None
    given: Annotated[
        Texts,
        option("--given", metavar="EXPR", help="Keep the outcomes where this holds. Repeatable."),
    ] = None
    let: Annotated[
        Texts,
        option("--let", metavar="NAME=LIST", help="Try each value, such as n=1..6. Repeatable."),
    ] = None


@command(
    app,
    "calc custom exact 'highest(4d6, 3)'",
    "calc custom exact 'd = standard(); draw(d, 2) > draw(d, 1)'",
    "calc custom exact 'count(roll(n, d10), value >= 8)' --let n=1..6",
)
def exact(inputs: ProgramInputs, output: ExactOutput) -> None:
    """The exact chance of each value of each output."""
    _answer(custom.exact, given(inputs), output)


@command(app, "calc custom simulate --file duel.calc --nb-try 10M")
def simulate(inputs: ProgramInputs, trials: Trials, output: Output) -> None:
    """Estimate the chances by dealing and rolling."""
    _answer(custom.simulate, given(inputs, trials), output)


@command(app, "calc custom compare 'count(draw_until(standard(), last == A))'")
def compare(inputs: ProgramInputs, trials: Trials, judging: Judging, output: ExactOutput) -> None:
    """Test the exact chances and means against a simulation."""
    _answer(custom.compare, given(inputs, trials, judging), output)


def _answer(function: Callable[..., Table], keywords: dict[str, Any], output: Output) -> None:
    if keywords.get("file") == "-":
        keywords["file"] = standard_input()
    output.answer(function, [keywords.get("file")], **keywords)
