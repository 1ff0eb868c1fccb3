"""The exact odds of tabletop games, proved against an independent simulation.

Each game is a module with `exact`, `simulate` and `compare`, which return a `Table`:

    from tabletop_calc import soleil_noir
    soleil_noir.exact(strategy="advantage").to_frame()

The games are `soleil_noir`, `deck`, `custom`, `llama`, `ndice` and `blackjack`; `shuffle` measures
riffles. Nothing here prints or writes unless it is asked to.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from tabletop_calc._inputs.documents import Document
from tabletop_calc._inputs.errors import (
    CalcError,
    FaultsError,
    InputError,
    LimitError,
    Note,
    OutputError,
)
from tabletop_calc._results.numbers import ClosedForm
from tabletop_calc._results.table import Table

if TYPE_CHECKING:
    from tabletop_calc import blackjack, custom, deck, llama, ndice, shuffle, soleil_noir

__version__ = "1.0.0"
__all__ = [
    "CalcError",
    "ClosedForm",
    "Document",
    "FaultsError",
    "InputError",
    "LimitError",
    "Note",
    "OutputError",
    "Table",
    "blackjack",
    "custom",
    "deck",
    "llama",
    "ndice",
    "shuffle",
    "soleil_noir",
]


def __getattr__(name: str) -> ModuleType:
    """Load a game when it is first used."""
    if name in __all__:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
