"""One self-contained page, which prints as a sheet and reads on a phone; and a notebook's view."""

import re
import shlex
from dataclasses import replace
from html import escape

from tabletop_calc._inputs.mentions import spelt
from tabletop_calc._inputs.names import listed
from tabletop_calc._results.conditions import statement
from tabletop_calc._results.formats.cells import Cell, visible
from tabletop_calc._results.formats.data import scalar
from tabletop_calc._results.formats.grids import Grid, grids_of, printed_columns
from tabletop_calc._results.formats.style import Style, shade
from tabletop_calc._results.formats.tiles import svg_of
from tabletop_calc._results.numbers import plain
from tabletop_calc._results.paths import shortener
from tabletop_calc._results.poster import PAPER
from tabletop_calc._results.report import Report, in_one_line

_TABLE_CSS = """
.calc .scroll { overflow-x: auto; }
.calc table { border-collapse: collapse; font-size: .92em; font-variant-numeric: tabular-nums; }
.calc th, .calc td { padding: .22em .55em; text-align: left; border-bottom: 1px solid #8883; }
.calc thead th { border-bottom: 1px solid #888; vertical-align: bottom; }
.calc .figure { text-align: right; white-space: nowrap; }
.calc thead .figure { white-space: normal; width: 1px; }
.calc td[title] { cursor: help; }
.calc td.flagged { background: #b3261e; color: #fff; font-weight: bold; }
.calc .conditions { font-weight: 600; font-size: 1em; }
.calc .verdict { padding: .5em .8em; border-left: .35em solid #0072b2; font-weight: bold; }
.calc .verdict.failed { border-color: #b3261e; }
"""
_PAGE_CSS = """
* { print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { max-width: 68rem; margin: 0 auto; padding: 1rem; font: 15px/1.4 system-ui, sans-serif;
       color: #111; background: #fff; }
h1 { font-size: 1.45em; } h2 { font-size: 1.1em; margin: 1.3em 0 .3em; }
h1, h2, p, dd, code { overflow-wrap: anywhere; }
tr > th:first-child { position: sticky; left: 0; background: #fff; }
.charts { display: grid; gap: 1em; margin: 1em 0;
          grid-template-columns: repeat(auto-fit, minmax(min(100%, 26rem), 1fr)); }
.poster { display: grid; gap: .9em; padding: .9em; border-radius: 1.2em;
          grid-template-columns: repeat(auto-fit, minmax(min(100%, 24rem), 1fr)); }
.poster svg { width: 100%; height: auto; break-inside: avoid; }
figure { margin: 0; max-width: 48rem; } figure svg { width: 100%; height: auto; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1em; } dd { margin: 0; }
footer { font-size: .88em; color: #333; }
@media screen and (max-width: 40rem) {
  body { padding: .6rem; }
  section:has(td:nth-child(6))::after { content: "Swipe for more columns."; font-size: .8em; }
}
@page { margin: 12mm; }
@media print {
  body { max-width: none; padding: 0; font-size: 9pt; }
  h1 { margin: 0; } h2 { margin: .7em 0 .1em; } p { margin: .1em 0; font-size: 7.5pt; }
  footer h2 { display: none; } dl { display: flex; flex-wrap: wrap; margin: 0; font-size: 7.5pt; }
  dt, dd { white-space: nowrap; } dt::after { content: ":"; margin-right: -.7em; }
  .calc table { font-size: 7.3pt; line-height: 1.15; }
  .calc th, .calc td { padding: .08em .4em; } .calc .scroll { overflow: visible; }
  .poster { grid-template-columns: 1fr 1fr; }
  .charts { grid-template-columns: 1fr 1fr; gap: .3em; margin: .3em 0; }
  .charts:has(figure:nth-child(5)) { grid-template-columns: 1fr 1fr 1fr; }
  figure:only-child { grid-column: span 2; } figure svg { max-height: 105mm; }
  section, figure, footer { break-inside: avoid; } h2 { break-after: avoid; }
}
"""
_LABELS = {"nb_try": "Trials", "alpha": "Chance of a false alarm"}
_MOST_NOTEBOOK_ROWS = 3_000


def page(report: Report, style: Style) -> str:
    report, style = _without_folders(report, style)
    title = _text(report.layout.title)
    settings = "".join(
        f"<dt>{_text(name)}</dt><dd>{_text(value)}</dd>" for name, value in report.settings.items()
    )
    command = f"<p>To repeat this: <code>{_text(style.command)}</code></p>" if style.command else ""
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{_TABLE_CSS}{_PAGE_CSS}</style>
</head>
<body class="calc">
<h1>{title}</h1>{_conditions(report)}
{_verdict(report)}
{_charts(report, style)}
{_tables(report, style)}
<footer><h2>Settings</h2>{command}<dl>{settings}</dl></footer>
</body>
</html>
"""


def fragment(report: Report, style: Style) -> str:
    if len(report.rows) > _MOST_NOTEBOOK_ROWS:
        advice = f"<p>{len(report.rows):,} rows: see them with <code>.to_frame()</code>.</p>"
        body = advice + _remarks(report)
    else:
        body = _tables(report, style)
    title = f"<p><strong>{_text(report.layout.title)}</strong></p>{_conditions(report)}"
    return f'<div class="calc"><style>{_TABLE_CSS}</style>{title}{_verdict(report)}{body}</div>'


def _without_folders(report: Report, style: Style) -> tuple[Report, Style]:
    """A page is made to be shared."""
    texts = [each for value in report.settings.values() for each in listed(value)]
    words = [*shlex.split(style.command or ""), *(each for each in texts if isinstance(each, str))]
    shorten = shortener(words)
    settings = {
        _LABELS.get(name, name.replace("_", " ").capitalize()): shorten(_in_words(value))
        for name, value in (report.in_words or report.settings).items()
        if value not in (None, [], {}) and value is not False
    }
    shortened = replace(
        report,
        settings=settings,
        layout=replace(report.layout, title=shorten(report.layout.title)),
        conditions=tuple(each._replace(text=shorten(each.text)) for each in report.conditions),
        footnotes=tuple(map(shorten, report.footnotes)),
        notes=tuple(replace(note, wording=shorten(note.wording)) for note in report.notes),
    )
    command = shlex.join(map(shorten, shlex.split(style.command or "")))
    return shortened, replace(style, command=command)


def _in_words(value: object) -> str:
    return (
        "yes" if value is True else plain(value) if isinstance(value, float) else str(scalar(value))
    )


def _tables(report: Report, style: Style) -> str:
    sections = (_section(part) for grid in grids_of(report, style) for part in _page_wide(grid))
    return "\n".join([*sections, _remarks(report)])


def _conditions(report: Report) -> str:
    stated = _text(statement(report.conditions))
    return f'<p class="conditions">{stated}</p>' if stated else ""


def _verdict(report: Report) -> str:
    if report.verdict is None:
        return ""
    look = "verdict" if report.verdict.agrees else "verdict failed"
    return f'<p class="{look}">{_text(report.verdict.sentence)}</p>'


def _remarks(report: Report) -> str:
    notes = (in_one_line(str(note)) for note in report.notes)
    return "".join(f"<p>{_text(line)}</p>" for line in (*map(spelt, report.footnotes), *notes))


def _page_wide(grid: Grid) -> list[Grid]:
    """Paper does not scroll, so a long row goes on in a further table."""
    parts: list[Grid] = []
    for columns in printed_columns(grid):
        header = [grid.header[at] for at in columns]
        rows = [[row[at] for at in columns] for row in grid.rows]
        title = f"{grid.title} (continued)" if parts and grid.title else grid.title
        parts.append(Grid(title, header, rows, grid.labels, grid.across))
    return parts


def _section(grid: Grid) -> str:
    looks = [' class="figure"' * grid.holds_figures(column) for column in range(len(grid.header))]
    header = "".join(
        f'<th scope="col"{look}>{_text(heading)}</th>'
        for heading, look in zip(grid.header, looks, strict=True)
    )
    span = f'<th colspan="{grid.labels}"></th><th colspan="{len(looks) - grid.labels}">'
    across = f"<tr>{span}{_text(grid.across)}</th></tr>" if grid.across else ""
    lines = (
        "".join(_cell(cell, looks[at], at < grid.labels) for at, cell in enumerate(row))
        for row in grid.rows
    )
    rows = "\n".join(f"<tr>{line}</tr>" for line in lines)
    title = f"<h2>{_text(grid.title)}</h2>" if grid.title else ""
    table = f"<table><thead>{across}<tr>{header}</tr></thead><tbody>\n{rows}\n</tbody></table>"
    return f'<section>{title}<div class="scroll" tabindex="0">{table}</div></section>'


def _cell(cell: Cell, look: str, is_label: bool) -> str:
    if is_label:
        return f'<th scope="row"{look}>{_text(cell.text)}</th>'
    attributes = ' class="figure flagged"' if cell.flagged else look
    if cell.kind == "chance" and cell.number is not None:
        attributes += f' style="color:#000;background:{shade(cell.number)}"'
    if cell.detail:
        attributes += f' title="{_text(cell.detail)}"'
    return f"<td{attributes}>{_text(cell.text)}</td>"


def _charts(report: Report, style: Style) -> str:
    if report.poster:
        tiles = (_inline(svg_of(tile), number) for number, tile in enumerate(report.poster.tiles))
        return f'<div class="poster" style="background:{PAPER}">{"".join(tiles)}</div>'
    if not report.layout.charts:
        return ""
    from tabletop_calc._results.formats.figure import small_svgs

    svgs, omitted = small_svgs(report, style)
    figures = "".join(f"<figure>{_inline(svg, number)}</figure>" for number, svg in enumerate(svgs))
    return f'<div class="charts">{figures}</div>' + (f"<p>{omitted}</p>" if omitted else "")


def _inline(svg: str, number: int) -> str:
    """The element alone, with ids of its own, since several share the page."""

    def own_ids(tag: re.Match[str]) -> str:
        bare = re.sub(r' xmlns(:\w+)?="[^"]*"', "", tag[0])
        return re.sub(r'( id="|href="#|url\(#)', rf"\1c{number}-", bare)

    return re.sub("<[^>]*>", own_ids, svg[svg.index("<svg") :])


def _text(value: object) -> str:
    return escape(visible(str(value)))
