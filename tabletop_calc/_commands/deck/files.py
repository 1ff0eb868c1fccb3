"""The flags of the Hand Probability Calculator, and the files that they ask for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from tabletop_calc import deck
from tabletop_calc._commands import console
from tabletop_calc._commands.guarding import Guard, Input
from tabletop_calc._commands.options import Text, Texts, flag, option
from tabletop_calc._commands.output import Output, target_path
from tabletop_calc._inputs.documents import Document
from tabletop_calc._inputs.errors import CalcError, Note
from tabletop_calc._results import formats
from tabletop_calc._results.files import check_writable, safe_names, write_whole
from tabletop_calc._results.layout import Column, grouped
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Record


@dataclass(frozen=True)
class CalculatorFlags:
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


def check_folder(flags: CalculatorFlags) -> None:
    if flags.results or flags.graphs or flags.verbose:
        check_writable(flags.folder / "results.txt", make_folders=True)


def write_files(
    flags: CalculatorFlags,
    files: Sequence[Document | None],
    table: Table | None,
    inputs: dict[str, Any],
    others: Sequence[Input],
    output: Output,
) -> None:
    guard = Guard([*files, *others])
    stems = safe_names(Path(file.name).stem if file else "deck" for file in files)
    parts = _by_file(table) if table and flags.results else {}
    for file, stem in zip(files, stems, strict=True):
        contents = list(_readings(flags, file, inputs))
        if part := parts.get(file.name if file else None):
            contents.insert(0, ("results.txt", formats.render(part, "table", output.style(part))))
        for ending, text in contents:
            # No safe name holds a point, so the files of two inputs cannot meet.
            target = flags.folder / f"{stem}.{ending}"
            guard.check([target])
            write_whole(target, text, make_folders=True)
            output.tell([Note(f"wrote {target}")])


def _readings(
    flags: CalculatorFlags, file: Document | None, inputs: dict[str, Any]
) -> Iterator[tuple[str, str]]:
    if not (flags.verbose or flags.graphs):
        return
    try:
        checked = deck.check(file, **inputs)
    except CalcError as error:
        if flags.verbose:
            yield "faults.txt", console.log_of(console.notes_of(error))
        return
    if flags.verbose:
        yield "deck.txt", checked.render()
        yield "faults.txt", console.log_of(checked.notes)
    if flags.graphs and checked.summary["scenarios"]:
        rows = deck.graph(file, each=True, **inputs).rows
        for name, row in zip(safe_names(row["scenario"] for row in rows), rows, strict=True):
            yield f"{name}.dot", row["dot"]


def _by_file(table: Table) -> dict[str | None, Table]:
    def split(records: Sequence[Record]) -> dict[str | None, list[Record]]:
        return {group[0]["file"]: group for group in grouped(records, Column("file", ""))}

    sections = [(split(records), layout) for records, layout in table.appendix]
    return {
        file: replace(
            table,
            records=tuple(records),
            appendix=tuple(Section(parts[file], layout) for parts, layout in sections),
        )
        for file, records in split(table.records).items()
    }
