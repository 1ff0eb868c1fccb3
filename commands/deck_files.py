"""The flags of the Hand Probability Calculator, and the files that they ask for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from commands import console
from commands.options import Text, Texts, flag, option
from commands.output import Output, protect, target_path
from inputs.errors import CalcError, Note
from results import formats
from results.files import check_writable, safe_names, write_whole
from results.table import Table
from tabletop_calc import deck
from tabletop_calc._deck_reading import Inputs


@dataclass(frozen=True)
class OriginalFlags:
    input: Annotated[Texts, option("--input", metavar="FILE", help="The same as FILE.")] = None
    output: Annotated[
        Text, option("--output", metavar="DIR", help="Write a results file for each input there.")
    ] = None
    console_only: Annotated[
        bool, flag("--simulation_results_console", help="No results file, even with --output.")
    ] = False
    graphs: Annotated[
        bool, flag("--scenario_output_flag", help="Write a DOT file for each scenario.")
    ] = False
    verbose: Annotated[
        bool, flag("--verbose", help="Write the deck as read, and the fault log.")
    ] = False
    sequential: Annotated[bool, flag("--force_sequential", help="Use one thread.")] = False
    progress_off: Annotated[bool, flag("--display_progress_off", help="No progress bar.")] = False
    error_reporting: Annotated[bool, flag("--error_reporting", help="Always on.")] = False

    @property
    def folder(self) -> Path:
        return target_path(self.output or "export")

    @property
    def results(self) -> bool:
        return self.output is not None and not self.console_only


def check_folder(flags: OriginalFlags) -> None:
    if flags.results or flags.graphs or flags.verbose:
        check_writable(flags.folder / "results.txt", make_folders=True)


def write_files(
    flags: OriginalFlags,
    paths: Sequence[str | None],
    table: Table | None,
    settings: dict[str, Any],
    shown: Output,
) -> None:
    inputs = {name: settings[name] for name in Inputs.__annotations__ if name in settings}
    stems = safe_names(Path(path).stem if path else "deck" for path in paths)
    for path, stem in zip(paths, stems, strict=True):
        for ending, text in _contents(flags, path, table, inputs, shown):
            # No safe name holds a point, so the files of two inputs cannot meet.
            target = flags.folder / f"{stem}.{ending}"
            protect([*paths, inputs.get("deck")], [target])
            write_whole(target, text, make_folders=True)
            shown.tell([Note(f"wrote {target}")])


def _contents(
    flags: OriginalFlags, path: str | None, table: Table | None, inputs: Any, shown: Output
) -> Iterator[tuple[str, str]]:
    if flags.results and table and (part := _part_of(table, path)).rows:
        yield "results.txt", formats.render(part, "table", shown.style(part))
    if not (flags.verbose or flags.graphs):
        return
    try:
        checked = deck.check(path, **inputs)
    except CalcError as error:
        if flags.verbose:
            yield "faults.txt", _log(console.notes_of(error))
        return
    if flags.verbose:
        yield "deck.txt", checked.render()
        yield "faults.txt", _log(checked.notes)
    if flags.graphs and checked.summary["scenarios"]:
        rows = deck.graph(path, each=True, **inputs).rows
        for name, row in zip(safe_names(row["scenario"] for row in rows), rows, strict=True):
            yield f"{name}.dot", row["dot"]


def _part_of(table: Table, path: str | None) -> Table:
    rows = tuple(row for row in table.rows if row["file"] == path)
    return replace(table, rows=rows, appendix=tuple(_part_of(t, path) for t in table.appendix))


def _log(notes: Sequence[Note]) -> str:
    return "".join(f"{note}\n" for note in notes)
