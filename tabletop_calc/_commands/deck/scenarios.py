"""The commands about scenarios."""

import os
from collections.abc import Callable
from typing import Annotated, Any

import typer

from tabletop_calc import deck
from tabletop_calc._commands import console
from tabletop_calc._commands.deck.files import CalculatorFlags, check_folder, write_files
from tabletop_calc._commands.deck.options import (
    Asking,
    FileArgument,
    FileArguments,
    HandSize,
    HandTrials,
    Opening,
    Placing,
    Play,
    PoolInputs,
    ScenarioInputs,
    Showing,
    Vary,
)
from tabletop_calc._commands.options import (
    Goals,
    Judging,
    Text,
    Texts,
    argument,
    option,
)
from tabletop_calc._commands.output import BAD_INPUT, ExactOutput, Output, exit_with_verdict
from tabletop_calc._commands.wiring import command, given, new_app
from tabletop_calc._inputs.documents import Document, as_documents
from tabletop_calc._inputs.errors import CalcError, InputError, has_faults
from tabletop_calc._results.table import Table

app = new_app()


@command(
    app,
    "calc deck exact combo.txt --hand-size 5,6",
    "calc deck exact --card Bolt=4 --deck-size 60 --scenario '[Bolt]'",
    "calc deck exact combo.txt --rules magic --turn 1..4 --going both",
)
def exact(
    asking: Asking,
    showing: Showing,
    inputs: ScenarioInputs,
    opening: Opening,
    placing: Placing,
    output: ExactOutput,
    files: FileArguments = None,
) -> None:
    """The exact chance of each scenario."""
    _answer(deck.exact, files, inputs, given(asking, showing, opening, placing), output)


@command(app, "calc deck simulate combo.txt --nb-try 10M")
def simulate(
    asking: Asking,
    showing: Showing,
    inputs: ScenarioInputs,
    opening: Opening,
    placing: Placing,
    trials: HandTrials,
    output: Output,
    flags: CalculatorFlags,
    files: FileArguments = None,
) -> None:
    """Estimate each scenario's chance by dealing hands."""
    files = [*(files or []), *(flags.input or [])]
    settings = given(asking, showing, opening, placing, trials) | (
        {"threads": 1} if flags.sequential else {}
    )
    check_folder(flags)
    _answer(deck.simulate, files, inputs, settings, output, flags)


@command(app, "calc deck compare combo.txt --seed 1")
def compare(
    asking: Asking,
    showing: Showing,
    inputs: ScenarioInputs,
    opening: Opening,
    placing: Placing,
    trials: HandTrials,
    judging: Judging,
    output: ExactOutput,
    files: FileArguments = None,
) -> None:
    """Test the exact chances against a simulation."""
    _answer(
        deck.compare,
        files,
        inputs,
        given(asking, showing, opening, placing, trials, judging),
        output,
    )


@command(app, "calc deck advise combo.txt --rules magic --holding Bolt --holding blank=6")
def advise(
    inputs: ScenarioInputs,
    opening: Opening,
    placing: Placing,
    output: ExactOutput,
    file: FileArgument = None,
    taken: Annotated[
        str, option("--taken", metavar="N", help="Mulligans so far.", default=0)
    ] = "0",
    hand_size: Annotated[
        Text,
        option("--hand-size", metavar="LIST", help="The cards drawn.", default="the game's, or 0"),
    ] = None,
) -> None:
    """Keep or mulligan, what to put back, and what to play first."""
    output.check([file, *inputs.files()], charted=False)
    keywords = {"file": file, "holding": (), **inputs.keywords, **given(opening, placing)}
    _deliver(
        output.compute(deck.advise, {**keywords, "taken": taken, "hand_size": hand_size}), output
    )


@command(app, "calc deck needed combo.txt --vary Spark=0..20 --chance 90%")
def needed(
    chance: Goals,
    asking: Asking,
    inputs: ScenarioInputs,
    opening: Opening,
    placing: Placing,
    output: ExactOutput,
    file: FileArgument = None,
    play: Play = "best",
) -> None:
    """The fewest copies that reach a chance."""
    output.check([file, *inputs.files()], charted=False)
    keywords = {"file": file, "vary": (), **inputs.keywords, **given(asking, opening, placing)}
    _deliver(output.compute(deck.needed, {**keywords, "chance": chance, "play": play}), output)


@command(app, "calc deck best combo.txt --deck-size 40 --vary Spark=0..9 --vary Fuse=0..9")
def best(
    inputs: PoolInputs,
    opening: Opening,
    placing: Placing,
    output: ExactOutput,
    file: FileArgument = None,
    vary: Vary = None,
    weight: Annotated[
        Texts,
        option(
            "--weight", metavar="NAME=W", help="How much a scenario counts. Repeatable.", default=1
        ),
    ] = None,
    hand_size: HandSize = None,
    play: Play = "best",
) -> None:
    """The ten best mixes of the varied cards."""
    output.check([file, *inputs.files()])
    asked = {"file": file, "vary": vary, "weight": weight, "hand_size": hand_size, "play": play}
    _deliver(
        output.compute(deck.best, {**inputs.keywords, **given(opening, placing), **asked}), output
    )


@command(app, "calc deck check combo.txt", "calc deck check --deck my-list.txt")
def check(inputs: ScenarioInputs, output: Output, file: FileArgument = None) -> None:
    """Faults and warnings, and the deck as it was read."""
    output.check([file, *inputs.files()], charted=False)
    _deliver(deck.check(file, **inputs.keywords), output)


@command(app, "calc deck hand combo.txt Spark Spark 'Old Map'")
def hand(
    words: Annotated[
        list[str],
        argument("FILE CARD...", "A scenario file, which --scenario makes optional, and the hand."),
    ],
    inputs: ScenarioInputs,
    output: Output,
) -> None:
    """Which scenarios a hand meets, and with which cards."""
    has_file = not (inputs.scenario or inputs.avoid) or os.path.isfile(words[0])  # noqa: PTH113 (Path's own may raise.)
    file, cards = (words[0], words[1:]) if has_file else (None, words)
    if not cards:
        raise InputError(f"name the cards of the hand after {file}")
    output.check([file, *inputs.files()], charted=False)
    _deliver(deck.hand(file, cards, **inputs.keywords), output)


@command(app, "calc deck graph combo.txt | dot -Tsvg > combo.svg")
def graph(inputs: ScenarioInputs, output: Output, file: FileArgument = None) -> None:
    """The scenarios in Graphviz's DOT language."""
    output.check([file, *inputs.files()], charted=False)
    table = deck.graph(file, **inputs.keywords)
    _deliver(table, output, table.summary["dot"])


def _deliver(table: Table, output: Output, text: str | None = None) -> None:
    output.deliver(table, text)
    if has_faults(table.notes):
        raise typer.Exit(BAD_INPUT)


def _answer(
    function: Callable[..., Table],
    paths: list[str] | None,
    inputs: ScenarioInputs,
    settings: dict[str, Any],
    output: Output,
    flags: CalculatorFlags | None = None,
) -> None:
    errors: list[CalcError] = []

    def on_error(error: CalcError) -> None:
        errors.append(error)
        output.tell(console.notes_of(error))

    found = as_documents(paths, "files")
    files = [file for file in found if isinstance(file, Document)]
    output.check([*files, *inputs.files()])
    for unreadable in found:
        if isinstance(unreadable, CalcError):
            on_error(unreadable)
    if found and not files:
        raise typer.Exit(BAD_INPUT)
    table = None
    try:
        keywords = {"files": files, **inputs.keywords, **settings, "on_error": on_error}
        table = output.compute(function, keywords, bar=not (flags and flags.progress_off))
        output.deliver(table)
    except CalcError as error:
        on_error(error)
    if flags:
        of_deck = {**inputs.keywords, "vary": settings.get("vary")}
        write_files(flags, files or [None], table, of_deck, inputs.files(), output)
    if errors or table is None or has_faults(table.notes):
        raise typer.Exit(BAD_INPUT)
    exit_with_verdict(table)
