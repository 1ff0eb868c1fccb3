"""The commands that give the table of draws, or read their answer from it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

from tabletop_calc import soleil_noir
from tabletop_calc._commands.guarding import Guard
from tabletop_calc._commands.options import Goals, Judging, Text, Trials, option
from tabletop_calc._commands.output import ExactOutput, Output, exit_with_verdict, target_path
from tabletop_calc._commands.soleil_noir.options import Cells, Config, Export, Independent, Pack
from tabletop_calc._commands.wiring import command, given, new_app
from tabletop_calc._inputs.errors import CalcError, Note
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._results.table import Table

app = new_app()
AnyOutput = TypeVar("AnyOutput", bound=Output)


@command(app, "calc exact --strategy advantage", "calc exact --difficulties 2xA,3xJ --fractions")
def exact(
    cells: Cells, pack: Pack, export: Export, output: ExactOutput, config: Config = None
) -> None:
    """Soleil Noir: the exact chance of each draw."""
    with _configured(config, given(cells, pack), output, unused=["nb_try"]) as (settings, output):
        _tabulate(soleil_noir.exact, settings, export, output, config)


@command(app, "calc simulate --nb-try 10000000", "calc simulate --independent --seed 1")
def simulate(
    cells: Cells,
    pack: Pack,
    trials: Trials,
    export: Export,
    output: Output,
    independent: Independent = False,
    config: Config = None,
) -> None:
    """Soleil Noir: estimate each draw's chance by dealing."""
    flags = given(cells, pack, trials) | {"independent": independent}
    with _configured(config, flags, output) as (settings, output):
        _tabulate(soleil_noir.simulate, settings, export, output, config)


@command(app, "calc compare", "calc compare --against soleil-noir-statistics_default_1000.csv")
def compare(
    cells: Cells,
    pack: Pack,
    trials: Trials,
    judging: Judging,
    export: Export,
    output: ExactOutput,
    independent: Independent = False,
    against: Annotated[
        Text,
        option("--against", metavar="FILE", help="Check another simulator's table, not our own."),
    ] = None,
    config: Config = None,
) -> None:
    """Soleil Noir: test the exact table against a simulation."""
    flags = given(cells, pack, trials, judging) | ({"independent": True} if independent else {})
    if against is None:
        with _configured(config, flags, output) as (settings, output):
            _tabulate(soleil_noir.compare, settings, export, output, config)
        return
    # The file says what it holds, so only flags that describe it apply.
    applies = {"strategy", "nb_try", "alpha", "holding", *vars(pack)}
    for name in sorted(flags.keys() - applies) + (["config"] if config else []):
        output.tell([Note(f"{mention(name)} has no effect with --against", "warning")])
    settings = {name: value for name, value in flags.items() if name in applies}
    output.answer(soleil_noir.against, [against], file=against, **settings)


@command(app, "calc needed --difficulties 3xJ --chance 75%")
def needed(
    chance: Goals, cells: Cells, pack: Pack, output: ExactOutput, config: Config = None
) -> None:
    """Soleil Noir: the fewest cards that reach a chance."""
    # A file's hand sizes are those of its table, and would hide a larger answer.
    unused = ["nb_try", "nb_card_min", "nb_card_max"]
    with _configured(config, given(cells, pack), output, unused) as (settings, output):
        output.answer(soleil_noir.needed, [config], charted=False, chance=chance, **settings)


@command(app, "calc worth --strategy advantage --hand-size 3..6")
def worth(cells: Cells, pack: Pack, output: ExactOutput) -> None:
    """Soleil Noir: what each strategy is worth, in points and in cards."""
    output.answer(soleil_noir.worth, **given(cells, pack))


@contextmanager
def _configured(
    config: str | None, flags: dict[str, Any], output: AnyOutput, unused: list[str] | None = None
) -> Iterator[tuple[dict[str, Any], AnyOutput]]:
    """The flags over the file's settings. An error in one of those is laid at its line."""
    if config is None:
        yield flags, output
        return
    properties = soleil_noir.read_config(config)
    output.tell(properties.notes)
    overridden = {*flags, *given(output), *(unused or ())}
    overridden |= {"nb_card_min", "nb_card_max"} if "hand_size" in flags else set()
    filed = {row["keyword"]: row for row in properties if row["keyword"] not in overridden}
    settings = {name: row["text"] for name, row in filed.items()}
    if "nb_decimal_digit" in settings:
        output = replace(output, nb_decimal_digit=settings.pop("nb_decimal_digit"))
    try:
        yield settings | flags, output
    except CalcError as error:
        if error.setting in filed:
            raise type(error)(f"{filed[error.setting]['place']}: {error.wording}") from error
        raise


def _tabulate(
    function: Callable[..., Table],
    settings: dict[str, Any],
    export: Export,
    output: Output,
    config: str | None,
) -> None:
    def exported(table: Table, dry_run: bool) -> list[Path]:
        if export.no_export:
            return []
        return soleil_noir.export(
            table,
            target_path(export.output),
            nb_decimal_digit=output.style(table).digits,
            decimal_separator=export.decimal_separator,
            dry_run=dry_run,
            on_note=lambda note: output.tell([note]),
        )

    def check_export(outline: Table) -> None:
        Guard([config]).check(exported(outline, dry_run=True))

    output.check([config])
    table = output.compute(function, settings, check_outline=check_export)
    output.deliver(table)
    output.tell(Note(f"wrote {path}") for path in exported(table, dry_run=False))
    exit_with_verdict(table)
