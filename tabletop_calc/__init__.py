"""The exact odds of tabletop games, proved against an independent simulation.

Each game is a module with `exact`, `simulate` and `compare`, which return a `Table`:

    from tabletop_calc import soleil_noir
    soleil_noir.exact(strategy="advantage").to_frame()

The games are `soleil_noir`, `deck`, `custom`, `llama`, `ndice` and `blackjack`; `shuffle` measures
riffles. Nothing here prints or writes unless it is asked to.
"""

TYPE_CHECKING = False  # Every command starts here, where Ctrl-C cannot be caught yet.
if TYPE_CHECKING:
    from tabletop_calc import blackjack, custom, deck, llama, ndice, shuffle, soleil_noir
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
_HOMES = {
    "ClosedForm": "_results.numbers",
    "Document": "_inputs.documents",
    "Table": "_results.table",
}


def __getattr__(name: str) -> object:
    """Load a game or a class when it is first used."""
    from importlib import import_module

    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name.islower():
        return import_module(f"{__name__}.{name}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, '_inputs.errors')}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
