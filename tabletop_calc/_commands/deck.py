"""`calc deck`: any deck, and any condition on the hand."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

import typer

from tabletop_calc import deck
from tabletop_calc._commands import console
from tabletop_calc._commands.deck_files import OriginalFlags, check_folder, write_files
from tabletop_calc._commands.guarding import Input
from tabletop_calc._commands.options import (
    Judging,
    Seed,
    Text,
    Texts,
    Threads,
    argument,
    flag,
    option,
    trials_option,
)
from tabletop_calc._commands.output import BAD_INPUT, ExactOutput, Output, exit_with_verdict
from tabletop_calc._commands.wiring import command, given, new_app
from tabletop_calc._inputs.documents import Document, StoredDocument, as_documents, standard_input
from tabletop_calc._inputs.errors import CalcError, InputError, has_faults
from tabletop_calc._results.table import Table

app = new_app()

_OTHER_FILES = ("names", "effects")

FileArguments = Annotated[Texts, argument("[FILE]...", "Scenario files, or folders of them.")]
FileArgument = Annotated[Text, argument("[FILE]", "A scenario file.")]


@dataclass(frozen=True)
class DeckInputs:
    deck: Annotated[
        Text,
        option(
            "--deck", metavar="FILE", help="An exported deck list; - for stdin; a ydke:// link."
        ),
    ] = None
    deck_format: Annotated[
        Text,
        option("--deck-format", metavar="NAME", help="Such as plain or table.", default="detected"),
    ] = None
    encoding: Annotated[
        Text,
        option(
            "--encoding", metavar="NAME", help="Of the files, such as cp1251.", default="detected"
        ),
    ] = None
    names: Annotated[
        Text, option("--names", metavar="FILE", help="Names for passcodes: a CSV or a cards.cdb.")
    ] = None
    card: Annotated[
        Texts,
        option("--card", metavar="NAME=N", help="Its copies, or a change such as +1. Repeatable."),
    ] = None
    deck_size: Annotated[
        Text, option("--deck-size", metavar="N", help="Fill the deck up with blank cards.")
    ] = None
    scenario: Annotated[
        Texts,
        option("--scenario", metavar="EXPR", help="Such as 'AT LEAST 2 [Land]'. Repeatable."),
    ] = None
    avoid: Annotated[
        Texts,
        option("--avoid", metavar="EXPR", help="A scenario that is bad to meet. Repeatable."),
    ] = None
    effects: Annotated[
        Text, option("--effects", metavar="FILE", help="What cards do when they are played.")
    ] = None
    effect: Annotated[
        Texts,
        option("--effect", metavar="TEXT", help="Such as '[Opt] = scry 1; draw 1'. Repeatable."),
    ] = None
    exact_names: Annotated[
        bool, flag("--exact-names", help="Do not forgive case, spacing, accents or quotes.")
    ] = False
    keep_going: Annotated[
        bool, flag("--keep-going", help="Drop faulty entries and go on; the exit code stays 2.")
    ] = False

    @cached_property
    def keywords(self) -> dict[str, Any]:
        """Each file is read once, since it may be a pipe and one run may need it many times."""
        keywords = given(self)
        if self.deck == "-":
            keywords["deck"] = standard_input()
        elif self.deck is not None and "ydke:" not in self.deck.lower():
            keywords["deck"] = StoredDocument(self.deck)
        for name in _OTHER_FILES:
            if name in keywords:
                keywords[name] = StoredDocument(keywords[name])
        return keywords

    def files(self) -> list[Input]:
        return [self.keywords.get(name) for name in ("deck", *_OTHER_FILES)]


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
    play: Annotated[
        Text, option("--play", metavar="HOW", help="best, simple or none.", default="best")
    ] = None
    sort: Annotated[bool, flag("--sort", help="The likeliest scenario first.")] = False


@dataclass(frozen=True)
class Opening:
    rules: Annotated[
        Text,
        option(
            "--rules",
            metavar="NAME",
            help="Play the deck out: magic, commander, yugioh, pokemon, lorcana, hearthstone or "
            "one-piece.",
        ),
    ] = None
    turn: Annotated[
        Text, option("--turn", metavar="LIST", help="Judge after this turn of yours.", default=1)
    ] = None
    going: Annotated[
        Text, option("--going", metavar="SEAT", help="first, second or both.", default="first")
    ] = None
    mulligans: Annotated[
        Text,
        option("--mulligans", metavar="LIST", help="The most that you take.", default="the game's"),
    ] = None


@dataclass(frozen=True)
class Placing:
    keep: Annotated[
        Text,
        option("--keep", metavar="EXPR", help="Your rule for keeping a hand.", default="best play"),
    ] = None
    set_aside: Annotated[
        Text,
        option("--set-aside", metavar="N", help="Unseen cards, as prizes.", default="the game's"),
    ] = None
    holding: Annotated[
        Texts,
        option("--holding", metavar="NAME[=N]", help="A card in your hand, or blank. Repeatable."),
    ] = None
    gone: Annotated[
        Texts, option("--gone", metavar="NAME[=N]", help="A card that has left. Repeatable.")
    ] = None


@dataclass(frozen=True)
class HandTrials:
    nb_try: Annotated[Text, trials_option("1,500,000", "--test_hands")] = None
    seed: Seed = None
    threads: Threads = None


@command(
    app,
    "calc deck exact combo.txt --hand-size 5,6",
    "calc deck exact --card Bolt=4 --deck-size 60 --scenario '[Bolt]'",
    "calc deck exact combo.txt --rules magic --turn 1..4 --going both",
)
def exact(
    asking: Asking,
    inputs: DeckInputs,
    opening: Opening,
    placing: Placing,
    output: ExactOutput,
    files: FileArguments = None,
) -> None:
    """The exact chance of each scenario."""
    _answer(deck.exact, files, inputs, given(asking, opening, placing), output)


@command(app, "calc deck simulate combo.txt --nb-try 10M")
def simulate(
    asking: Asking,
    inputs: DeckInputs,
    opening: Opening,
    placing: Placing,
    trials: HandTrials,
    output: Output,
    original: OriginalFlags,
    files: FileArguments = None,
) -> None:
    """Estimate each scenario's chance by dealing hands."""
    files = [*(files or []), *(original.input or [])]
    settings = given(asking, opening, placing, trials) | (
        {"threads": 1} if original.sequential else {}
    )
    check_folder(original)
    _answer(deck.simulate, files, inputs, settings, output, original)


@command(app, "calc deck compare combo.txt --seed 1")
def compare(
    asking: Asking,
    inputs: DeckInputs,
    opening: Opening,
    placing: Placing,
    trials: HandTrials,
    judging: Judging,
    output: ExactOutput,
    files: FileArguments = None,
) -> None:
    """Test the exact chances against a simulation."""
    _answer(deck.compare, files, inputs, given(asking, opening, placing, trials, judging), output)


@command(app, "calc deck advise combo.txt --rules magic --holding Bolt --holding blank=6")
def advise(
    inputs: DeckInputs,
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


@command(app, "calc deck check combo.txt", "calc deck check --deck my-list.txt")
def check(inputs: DeckInputs, output: Output, file: FileArgument = None) -> None:
    """Faults and warnings, and the deck as it was read."""
    output.check([file, *inputs.files()], charted=False)
    _deliver(deck.check(file, **inputs.keywords), output)


@command(app, "calc deck hand combo.txt Spark Spark 'Old Map'")
def hand(
    words: Annotated[
        list[str],
        argument("FILE CARD...", "A scenario file, which --scenario makes optional, and the hand."),
    ],
    inputs: DeckInputs,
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
def graph(inputs: DeckInputs, output: Output, file: FileArgument = None) -> None:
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
    inputs: DeckInputs,
    settings: dict[str, Any],
    output: Output,
    original: OriginalFlags | None = None,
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
        table = output.compute(function, keywords, bar=not (original and original.progress_off))
        output.deliver(table)
    except CalcError as error:
        on_error(error)
    if original:
        of_deck = {**inputs.keywords, "vary": settings.get("vary")}
        write_files(original, files or [None], table, of_deck, output)
    if errors or table is None or has_faults(table.notes):
        raise typer.Exit(BAD_INPUT)
    exit_with_verdict(table)
