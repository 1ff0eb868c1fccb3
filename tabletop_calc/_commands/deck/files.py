"""The flags of the Hand Probability Calculator, and the files that they ask for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, TypedDict

from tabletop_calc import deck
from tabletop_calc._commands import console
from tabletop_calc._commands.call import Call, target_path
from tabletop_calc._frame.keywords import Option, keywords_of, switch
from tabletop_calc._inputs.documents import Document
from tabletop_calc._inputs.errors import CalcError, Note
from tabletop_calc._results import formats
from tabletop_calc._results.files import check_writable, safe_names, write_whole
from tabletop_calc._results.layout import Column, grouped
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Record


def _flag(flag: str, help: str) -> Option:
    return Option(None, help, False, flag=flag)


class CalculatorFlags(TypedDict, total=False):
    input: Annotated[list[str], Option("FILE", "The same as FILE.", (), repeatable=True)]
    output: Annotated[str | None, Option("DIR", "Write a results file for each input there.")]
    console_only: Annotated[
        bool, _flag("--simulation_results_console", "No results file, even with --output.")
    ]
    graphs: Annotated[bool, _flag("--scenario_output_flag", "Write a DOT file for each scenario.")]
    verbose: Annotated[bool, switch("Write the deck as read, and the fault log.")]
    sequential: Annotated[bool, _flag("--force_sequential", "Use one thread.")]
    progress_off: Annotated[bool, _flag("--display_progress_off", "No progress bar.")]
    error_reporting: Annotated[bool, _flag("--error_reporting", "Always on.")]


def _folder(flags: CalculatorFlags) -> Path:
    return target_path(flags["output"] or "export")


def _wants_results(flags: CalculatorFlags) -> bool:
    return flags["output"] is not None and not flags["console_only"]


def check_folder(flags: CalculatorFlags) -> None:
    if _wants_results(flags) or flags["graphs"] or flags["verbose"]:
        check_writable(_folder(flags) / "results.txt", make_folders=True)


def write_files(call: Call, table: Table | None) -> None:
    flags, files = call.own(CalculatorFlags), call.keywords["files"] or [None]
    guard, stems = call.guard(), safe_names(Path(f.name).stem if f else "deck" for f in files)
    parts = _by_file(table) if table and _wants_results(flags) else {}
    for file, stem in zip(files, stems, strict=True):
        contents = list(_readings(call, file))
        if part := parts.get(file.name if file else None):
            contents.insert(0, ("results.txt", formats.render(part, "table", call.style(part))))
        for ending, text in contents:
            # No safe name holds a point, so the files of two inputs cannot meet.
            target = _folder(flags) / f"{stem}.{ending}"
            guard.check([target])
            write_whole(target, text, make_folders=True)
            call.tell([Note(f"wrote {target}")])


def _readings(call: Call, file: Document | None) -> Iterator[tuple[str, str]]:
    flags = call.own(CalculatorFlags)
    inputs = {key: value for key, value in call.keywords.items() if key in keywords_of(deck.check)}
    if not (flags["verbose"] or flags["graphs"]):
        return
    try:
        checked = deck.check(file, **inputs)
    except CalcError as error:
        if flags["verbose"]:
            yield "faults.txt", console.log_of(console.notes_of(error))
        return
    if flags["verbose"]:
        yield "deck.txt", checked.render()
        yield "faults.txt", console.log_of(checked.notes)
    if flags["graphs"] and checked.summary["scenarios"]:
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
