"""`calc deck`: any deck, and any condition on the hand."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from commands import console
from commands.deck_files import OriginalFlags, check_folder, write_files
from commands.options import (
    Seed,
    Text,
    Texts,
    Threads,
    Verdict,
    argument,
    flag,
    option,
    trials_option,
)
from commands.output import BAD_INPUT, ExactOutput, Output, exit_with_verdict
from commands.wiring import command, given, new_app
from inputs.errors import CalcError, InputError, has_faults
from results.table import Table
from tabletop_calc import deck
from tabletop_calc._deck_reading import paths_of

app = new_app()

Files = Annotated[Texts, argument("[FILE]...", "Scenario files, or folders of them.")]
File = Annotated[Text, argument("[FILE]", "A scenario file.")]


@dataclass(frozen=True)
class Inputs:
    deck: Annotated[
        Text,
        option(
            "--deck", metavar="FILE", help="An exported deck list; - for stdin; a ydke:// link."
        ),
    ] = None
    names: Annotated[
        Text, option("--names", metavar="FILE", help="Names for passcodes: a CSV or a cards.cdb.")
    ] = None
    card: Annotated[
        Texts, option("--card", metavar="NAME=N", help="The copies of a card. Repeatable.")
    ] = None
    deck_size: Annotated[
        Text, option("--deck-size", metavar="N", help="Fill the deck up with blank cards.")
    ] = None
    scenario: Annotated[
        Texts,
        option("--scenario", metavar="EXPR", help="Such as 'AT LEAST 2 [Land]'. Repeatable."),
    ] = None
    exact_names: Annotated[
        bool, flag("--exact-names", help="Do not forgive case, spacing, accents or quotes.")
    ] = False
    keep_going: Annotated[
        bool, flag("--keep-going", help="Drop faulty entries and go on; the exit code stays 2.")
    ] = False


@dataclass(frozen=True)
class Asking:
    hand_size: Annotated[
        Text,
        option("--hand-size", "--hand_size", metavar="LIST", help="Such as 5 or 7..10.", default=5),
    ] = None
    vary: Annotated[
        Texts,
        option(
            "--vary", metavar="NAME=LIST", help="Try each count, such as Bolt=0..4. Repeatable."
        ),
    ] = None
    sort: Annotated[bool, flag("--sort", help="The likeliest scenario first.")] = False


@dataclass(frozen=True)
class Sampling:
    nb_try: Annotated[Text, trials_option("1,500,000", "--test_hands")] = None
    seed: Seed = None
    threads: Threads = None


@command(
    app,
    "calc deck exact combo.txt --hand-size 5,6",
    "calc deck exact --card Bolt=4 --deck-size 60 --scenario '[Bolt]'",
)
def exact(asking: Asking, inputs: Inputs, shown: ExactOutput, files: Files = None) -> None:
    """The exact chance of each scenario."""
    _answer(deck.exact, files or [], given(asking, inputs), shown)


@command(app, "calc deck simulate combo.txt --nb-try 10M")
def simulate(
    asking: Asking,
    inputs: Inputs,
    sampling: Sampling,
    shown: Output,
    original: OriginalFlags,
    files: Files = None,
) -> None:
    """Estimate each scenario's chance by dealing hands."""
    files = [*(files or []), *(original.input or [])]
    settings = given(asking, inputs, sampling) | ({"threads": 1} if original.sequential else {})
    check_folder(original)
    _answer(deck.simulate, files, settings, shown, original)


@command(app, "calc deck compare combo.txt --seed 1")
def compare(
    asking: Asking,
    inputs: Inputs,
    sampling: Sampling,
    verdict: Verdict,
    shown: ExactOutput,
    files: Files = None,
) -> None:
    """Test the exact chances against a simulation."""
    _answer(deck.compare, files or [], given(asking, inputs, sampling, verdict), shown)


@command(app, "calc deck check combo.txt", "calc deck check --deck my-list.txt")
def check(inputs: Inputs, shown: Output, file: File = None) -> None:
    """Faults and warnings, and the deck as it was read."""
    shown.check(charted=False, inputs=[file, inputs.deck, inputs.names])
    _deliver(deck.check(file, **given(inputs)), shown)


@command(app, "calc deck hand combo.txt Spark Spark 'Old Map'")
def hand(
    words: Annotated[
        list[str],
        argument("FILE CARD...", "A scenario file, which --scenario makes optional, and the hand."),
    ],
    inputs: Inputs,
    shown: Output,
) -> None:
    """Which scenarios a hand meets, and with which cards."""
    has_file = not inputs.scenario or Path(words[0]).is_file()
    file, cards = (words[0], words[1:]) if has_file else (None, words)
    if not cards:
        raise InputError(f"name the cards of the hand after {file}")
    shown.check(charted=False, inputs=[file, inputs.deck, inputs.names])
    _deliver(deck.hand(file, cards, **given(inputs)), shown)


@command(app, "calc deck graph combo.txt | dot -Tsvg > combo.svg")
def graph(inputs: Inputs, shown: Output, file: File = None) -> None:
    """The scenarios in Graphviz's DOT language."""
    shown.check(charted=False, inputs=[file, inputs.deck, inputs.names])
    table = deck.graph(file, **given(inputs))
    _deliver(table, shown, table.summary["dot"])


def _deliver(table: Table, shown: Output, text: str | None = None) -> None:
    shown.deliver(table, text)
    if has_faults(table.notes):
        raise typer.Exit(BAD_INPUT)


def _answer(
    function: Callable[..., Table],
    files: list[str],
    settings: dict[str, Any],
    shown: Output,
    original: OriginalFlags | None = None,
) -> None:
    paths = paths_of(files, on_error=lambda _: None)
    shown.check(inputs=[*paths, settings.get("deck"), settings.get("names")])
    errors: list[CalcError] = []

    def on_error(error: CalcError) -> None:
        errors.append(error)
        shown.tell(console.notes_of(error))

    table = None
    try:
        bar = not (original and original.progress_off)
        table = shown.compute(function, files, bar=bar, on_error=on_error, **settings)
        shown.deliver(table)
    except CalcError as error:
        on_error(error)
    if original:
        write_files(original, paths, table, settings, shown)
    if errors or table is None or has_faults(table.notes):
        raise typer.Exit(BAD_INPUT)
    exit_with_verdict(table)
