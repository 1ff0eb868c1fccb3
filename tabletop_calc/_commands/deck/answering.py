"""How the commands of `calc deck` are run."""

import os
from collections.abc import Callable
from dataclasses import replace

import typer

from tabletop_calc._commands import console
from tabletop_calc._commands.call import BAD_INPUT, Call, Shown, finish, target_path
from tabletop_calc._commands.deck.files import CalculatorFlags, check_folder, write_files
from tabletop_calc._commands.deck.inputs import opened
from tabletop_calc._commands.deck.retry import with_a_way_out
from tabletop_calc._inputs.documents import Document, as_documents
from tabletop_calc._inputs.errors import CalcError, InputError, Note
from tabletop_calc._results.files import check_writable, write_whole
from tabletop_calc._results.table import Table


def answer(call: Call, text: Callable[[Table], str] | None = None) -> None:
    """The `text` is printed in the place of the table."""
    call = opened(call)
    call.check()
    try:
        table = call.compute()
    except CalcError as error:
        raise with_a_way_out(error, call.words) from None
    call.deliver(table, text(table) if text else None)
    finish(table)


def answer_for_lists(call: Call) -> None:
    """A `versus` that is no swap is one more list."""
    rivals, lists = call.keywords.get("versus", ()), call.keywords.get("deck")
    if rivals and lists:
        lists = [*lists, *(each for each in rivals if "=" not in each)]
        swaps = [each for each in rivals if "=" in each]
        call = replace(call, keywords=call.keywords | {"deck": lists, "versus": swaps})
    answer(call)


def answer_with_a_list(call: Call) -> None:
    """A .txt file gets the result's deck list."""
    saved = call.own(Shown)["save"]
    lists = [target_path(name) for name in saved if name.lower().endswith(".txt")]
    others = [name for name in saved if target_path(name) not in lists]
    call = opened(replace(call, options=call.options | {"save": others}))
    call.check()
    call.guard().check(lists)
    for target in lists:
        check_writable(target)
    table = call.compute()
    call.deliver(table)
    for target in lists:
        write_whole(target, table.summary["list"])
        call.tell([Note(f"wrote {target}")])
    finish(table)


def answer_for_hand(call: Call) -> None:
    words, has_scenario = call.keywords["cards"], call.keywords.keys() & {"scenario", "avoid"}
    has_file = not has_scenario or os.path.isfile(words[0])  # noqa: PTH113 (Path's own may raise.)
    file, cards = (words[0], words[1:]) if has_file else (None, words)
    if not cards:
        raise InputError(f"name the cards of the hand after {file}")
    answer(replace(call, keywords=call.keywords | {"file": file, "cards": cards}))


def answer_files(call: Call) -> None:
    """A bad file is reported, and the others are still answered."""
    errors, flags = list[CalcError](), call.own(CalculatorFlags)

    def on_error(error: CalcError) -> None:
        errors.append(error)
        call.tell(console.notes_of(with_a_way_out(error, call.words)))

    check_folder(flags)
    found = as_documents([*call.keywords.get("files", ()), *flags["input"]], "files")
    files = [file for file in found if isinstance(file, Document)]
    more = {"files": files, "on_error": on_error} | ({"threads": 1} if flags["sequential"] else {})
    call = opened(replace(call, keywords=call.keywords | more))
    call.check()
    for unreadable in found:
        if isinstance(unreadable, CalcError):
            on_error(unreadable)
    if found and not files:
        raise typer.Exit(BAD_INPUT)
    table = None
    try:
        table = call.compute(bar=not flags["progress_off"])
        call.deliver(table)
    except CalcError as error:
        on_error(error)
    write_files(call, table)
    if errors or table is None:
        raise typer.Exit(BAD_INPUT)
    finish(table)
