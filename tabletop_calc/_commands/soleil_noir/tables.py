"""How the commands are run that give the table of draws, or read their answer from it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, TypedDict

from tabletop_calc import soleil_noir
from tabletop_calc._commands.call import Call, finish, target_path
from tabletop_calc._frame.keywords import Option, keywords_of, switch
from tabletop_calc._inputs.errors import CalcError, Note
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._results.table import Table


class Export(TypedDict, total=False):
    output: Annotated[str, Option("DIR", "The folder for the tables.", "export")]
    no_export: Annotated[bool, switch("Write no tables there.")]
    decimal_separator: Annotated[str, Option("MARK", "In those tables.", ",", "comma")]


class Config(TypedDict, total=False):
    config: Annotated[str | None, Option("FILE", "Settings from a .properties file; flags win.")]


class Against(TypedDict, total=False):
    against: Annotated[str | None, Option("FILE", "Check another simulator's table, not our own.")]


def tabulate(call: Call) -> None:
    with _configured(call) as call:
        call.check()
        table = call.compute(
            check_outline=lambda outline: call.guard().check(_export(call, outline, dry_run=True))
        )
        call.deliver(table)
        call.tell(Note(f"wrote {path}") for path in _export(call, table, dry_run=False))
        finish(table)


def compare(call: Call) -> None:
    if (against := call.own(Against)["against"]) is None:
        tabulate(call)
        return
    # The file says what it holds, so only flags that describe it apply.
    applies = keywords_of(soleil_noir.against).keys()
    idle = [*sorted(call.keywords.keys() - applies), *call.options.keys() & {"config"}]
    notes = [Note(f"{mention(name)} has no effect with --against", "warning") for name in idle]
    keywords = {name: value for name, value in call.keywords.items() if name in applies}
    keywords["file"] = against
    replace(call, function=soleil_noir.against, keywords=keywords, notes=notes).answer()


def needed(call: Call) -> None:
    # A file's hand sizes are those of its table, and would hide a larger answer.
    with _configured(call, unused=["nb_card_min", "nb_card_max"]) as call:
        call.answer()


@contextmanager
def _configured(call: Call, unused: Collection[str] = ()) -> Iterator[Call]:
    """The flags over the file's settings. An error in one of those is laid at its line."""
    if (config := call.own(Config)["config"]) is None:
        yield call
        return
    properties = soleil_noir.read_config(config)
    call = replace(call, notes=properties.notes)
    overridden = {*call.keywords, *call.options, *unused}
    overridden |= {"nb_card_min", "nb_card_max"} if "hand_size" in call.keywords else set()
    filed = {row["keyword"]: row for row in properties if row["keyword"] not in overridden}
    texts = {name: row["text"] for name, row in filed.items()}
    keywords = {name: texts[name] for name in texts.keys() & keywords_of(call.function)}
    try:
        yield replace(call, keywords=keywords | call.keywords, options=texts | call.options)
    except CalcError as error:
        call.tell(properties.notes)
        if error.setting in filed:
            raise type(error)(f"{filed[error.setting]['place']}: {error.wording}") from error
        raise


def _export(call: Call, table: Table, dry_run: bool) -> list[Path]:
    export = call.own(Export)
    if export["no_export"]:
        return []
    return soleil_noir.export(
        table,
        target_path(export["output"]),
        nb_decimal_digit=call.style(table).digits,
        decimal_separator=export["decimal_separator"],
        dry_run=dry_run,
        on_note=lambda note: call.tell([note]),
    )
