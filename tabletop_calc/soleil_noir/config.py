"""The settings file of VirtualMagpie's simulator."""

from tabletop_calc._inputs.documents import File, as_document
from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.table import Table
from tabletop_calc.soleil_noir.keywords import Exact
from tabletop_calc.soleil_noir.question import GAME

_KEYWORDS = {
    "nb-try": "nb_try",
    "nb-card-min": "nb_card_min",
    "nb-card-max": "nb_card_max",
    "difficulties": "difficulties",
    "combination-strategy": "strategy",
    "nb-decimal-digit": "nb_decimal_digit",
}


def read_config(file: File) -> Table:
    """What a `.properties` file sets: each `keyword`, its `text`, and the `place` where it stands.

    The table's `settings` hold the texts by keyword, ready to be passed on.

    Arguments:
        file: A path, a `Document`, bytes or an open file.

    >>> read_config(b"nb-try=500").settings
    {'nb_try': '500'}
    """
    from tabletop_calc._inputs.properties import read_properties

    document = as_document(file, "file")
    properties, warnings = read_properties(document, _KEYWORDS, Exact.__annotations__)
    rows = tuple(
        {"keyword": _KEYWORDS[key], "text": found.value, "place": found.place}
        for key, found in properties.items()
    )
    keyword, text = Column("keyword", "Keyword"), Column("text", "Value")
    layout = Layout(f"Soleil Noir: the settings in {document.name}", (keyword,), columns=(text,))
    settings = {row["keyword"]: row["text"] for row in rows}
    return Table(GAME, "config", settings, rows, layout, notes=tuple(warnings))
