"""Pictures as PNG and SVG, without a display and without touching the caller's matplotlib."""

import io
import logging
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Any

from results.formats.grids import title_of, visible
from results.formats.style import Style
from results.table import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from results.formats.charts import Panel

MAX_PANELS = 24

_FONT = "DejaVu Sans"
_LOOK: dict[Any, Any] = {
    "text.parse_math": False,  # A `$` in a name is a dollar.
    "svg.fonttype": "none",
    "svg.hashsalt": "calc",
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.1,
    "font.size": 9.5,
    "axes.titlesize": 10.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "legend.frameon": False,
    "legend.fontsize": 8.5,
    "legend.labelspacing": 0.35,
    "legend.handlelength": 2.6,
}
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


def png(table: Table, style: Style) -> bytes:
    return _picture(table, style, format="png", dpi=150)


def svg(table: Table, style: Style) -> bytes:
    return _picture(table, style, format="svg", metadata=_NO_METADATA)


def small_svgs(table: Table, style: Style) -> tuple[list[str], str]:
    """Each panel on its own, for a page to arrange, and what to say of any that are left out."""
    with _drawing(table):
        panels, omitted = _panels(table, style)
        figures = (_figure([panel], 1, 7.5 if panel.wide else 5.6) for panel in panels)
        return [_saved(f, format="svg", metadata=_NO_METADATA).decode() for f in figures], omitted


def _picture(table: Table, style: Style, **options: Any) -> bytes:
    with _drawing(table):
        panels, omitted = _panels(table, style)
        columns, inches = (1, 8.0) if len(panels) == 1 else (2, 13.6)
        footer = textwrap.wrap(
            visible(" ".join([omitted, *_brief(table.remarks)])), int(15 * inches)
        )
        figure = _figure(panels, columns, inches, extra=0.4 + 0.16 * len(footer))
        figure.suptitle(textwrap.fill(title_of(table), int(9 * inches)), size=12.5, weight="bold")
        if footer:
            figure.supxlabel("\n".join(footer), size=8, color="#444444")
        return _saved(figure, **options)


def _brief(remarks: tuple[str, ...]) -> tuple[str, ...]:
    """A long list of remarks keeps its start, and its end with the seed and the verdict."""
    return remarks if len(remarks) <= 6 else (*remarks[:2], *remarks[-2:])


def _panels(table: Table, style: Style) -> tuple[list["Panel"], str]:
    from results.formats.charts import panels_of

    every = panels_of(table, style)
    panels, more = list(islice(every, MAX_PANELS)), sum(1 for _ in every)
    return panels, f"{more:,} more panels are not drawn; the table has them." if more else ""


def _figure(panels: list["Panel"], columns: int, inches: float, extra: float = 0) -> "Figure":
    from matplotlib.figure import Figure

    rows = [panels[start : start + columns] for start in range(0, len(panels), columns)]
    heights = [max(panel.height for panel in row) for row in rows]
    figure = Figure((inches, sum(heights) + extra), layout="constrained")
    grid = figure.add_gridspec(len(rows), columns, height_ratios=heights)
    for number, panel in enumerate(panels):
        axes = figure.add_subplot(grid[divmod(number, columns)])
        axes.set_title(textwrap.fill(visible(panel.title), 52))
        panel.draw(axes)
    return figure


def _saved(figure: "Figure", **options: Any) -> bytes:
    output = io.BytesIO()
    figure.savefig(output, **options)
    return output.getvalue()


@contextmanager
def _drawing(table: Table) -> Iterator[None]:
    # matplotlib logs its font cache and a read-only home, neither of which affects the picture.
    logger = logging.getLogger("matplotlib")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        import matplotlib.style

        look = ["default", {**_LOOK, "font.family": _fonts_for(table)}]
        with matplotlib.style.context(look), warnings.catch_warnings():  # type: ignore[arg-type]
            warnings.filterwarnings("ignore", "Glyph .* missing|.*not support .* natively")
            yield
    finally:
        logger.setLevel(level)


def _fonts_for(table: Table) -> list[str]:
    """Our font, and then any of this machine's that have the letters of the user's names."""
    from matplotlib import font_manager

    texts = {
        str(value) for row in table.rows for value in row.values() if isinstance(value, str | dict)
    }
    missing = {ord(letter) for text in texts for letter in text if not letter.isascii()}
    fonts, installed = (
        [_FONT],
        sorted(font_manager.fontManager.ttflist, key=lambda f: f.name != _FONT),
    )
    for font in installed:
        if not missing:
            break
        if font.style == "normal" and not font.name.startswith("Last Resort"):
            found = missing & font_manager.get_font(font.fname).get_charmap().keys()
            fonts += [font.name] if found and font.name not in fonts else []
            missing -= found
    return [*fonts, "sans-serif"]
