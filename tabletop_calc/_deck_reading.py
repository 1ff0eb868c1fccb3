"""Files and settings into deck studies."""

import sys
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, TextIO, TypedDict

from games.deck import MAX_CARDS
from games.deck.lists import read_deck_list
from games.deck.lists.deck_list import DeckList
from games.deck.lists.yugioh import rename
from games.deck.scenario_file import read_scenario_file
from games.deck.study import Extras, Study, assemble
from inputs.errors import CalcError, InputError, Note
from inputs.numbers import Whole, Wholes, whole, wholes
from inputs.text import FilePath, decode, read_stream, read_text, tidy

Files = FilePath | Iterable[FilePath]
OnError = Callable[[CalcError], None]


class Inputs(TypedDict, total=False):
    deck: FilePath
    names: FilePath
    card: Mapping[str, Whole] | Iterable[str]
    deck_size: Whole
    scenario: str | Iterable[str]
    vary: Mapping[str, Wholes] | Iterable[str]
    exact_names: bool
    keep_going: bool


def read_extras(
    deck: FilePath | None = None,
    names: FilePath | None = None,
    card: Mapping[str, Whole] | Iterable[str] = (),
    deck_size: Whole | None = None,
    scenario: str | Iterable[str] = (),
    vary: Mapping[str, Wholes] | Iterable[str] = (),
    exact_names: bool = False,
    keep_going: bool = False,
) -> Extras:
    if names is not None and deck is None:
        raise InputError("this names the passcodes of a deck list; give --deck too", "names")
    return Extras(
        deck_list=None if deck is None else _read_list(deck, names),
        cards=[(name, whole(n, "card", 0, MAX_CARDS)) for name, n in _pairs(card, "card", "4")],
        deck_size=None if deck_size is None else whole(deck_size, "deck_size", 1, MAX_CARDS),
        scenarios=[scenario] if isinstance(scenario, str) else list(scenario),
        vary=[(name, wholes(n, "vary", 0, MAX_CARDS)) for name, n in _pairs(vary, "vary", "0..3")],
        exact_names=exact_names,
        keep_going=keep_going,
    )


def describe(extras: Extras) -> dict[str, Any]:
    return {
        "deck": extras.deck_list.source if extras.deck_list else None,
        "added_cards": [{"card": name, "copies": copies} for name, copies in extras.cards],
        "deck_size": extras.deck_size,
        "vary": {name: list(counts) for name, counts in extras.vary},
        "exact_names": extras.exact_names,
    }


def list_notes(extras: Extras) -> tuple[Note, ...]:
    return tuple(extras.deck_list.report()) if extras.deck_list else ()


def read_study(file: FilePath | None, extras: Extras) -> Study:
    parsed = None if file is None else read_scenario_file(read_text(file), str(file))
    return assemble(parsed, extras)


def paths_of(files: Files, on_error: OnError | None = None) -> list[str | None]:
    """A folder stands for its files that are not hidden. No files at all are `[None]`."""
    given = [files] if isinstance(files, str | PathLike) else list(files)
    paths: list[str | None] = [] if given else [None]
    for name in given:
        try:
            paths += _files_in(name)
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
    return list(dict.fromkeys(paths))


def _files_in(name: FilePath) -> list[str]:
    try:
        if not Path(name).is_dir():
            return [str(name)]
        inside = sorted(path for path in Path(name).iterdir() if not path.name.startswith("."))
        files = [str(path) for path in inside if not path.is_dir()]
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error
    if not files:
        raise InputError(f"the folder {name} has no files in it")
    return files


def _read_list(deck: FilePath, names: FilePath | None) -> DeckList:
    if deck == "-":
        listed = read_deck_list(_text_of(sys.stdin), "stdin")
    elif isinstance(deck, str) and deck.strip().lower().startswith("ydke:"):
        listed = read_deck_list(deck, "the link")
    else:
        listed = read_deck_list(read_text(deck), str(deck))
    if names is not None:
        from inputs.lookup import read_names

        rename(listed, read_names(names))
    return listed


@lru_cache(maxsize=1)
def _text_of(stdin: TextIO | None) -> str:
    """Kept, since the stream can be read only once and one run may need it several times."""
    if stdin is None:
        raise InputError("stdin is closed; give a file", "deck")
    return decode(read_stream(stdin.buffer, "stdin"), "stdin")


def _pairs(
    given: Mapping[str, Any] | Iterable[str], setting: str, example: str
) -> list[tuple[str, Any]]:
    """From a mapping, or from texts such as `Name=4`."""
    if isinstance(given, Mapping):
        return [(tidy(str(name)).strip(), value) for name, value in given.items()]
    pairs = []
    for text in [given] if isinstance(given, str) else given:
        name, _, value = text.rpartition("=")
        if not name.strip() or not value.strip():
            raise InputError(f"'{text}' needs a name and a number, like Bolt={example}", setting)
        pairs.append((tidy(name).strip(), value))
    return pairs
