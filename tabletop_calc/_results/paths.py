"""Files by their short names, so that a result can be shared without the folders of its author."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath

from tabletop_calc._results.layout import Column


def short_names(names: Iterable[str]) -> dict[str, str]:
    """An absolute path keeps as much of its end as tells it from the others."""
    paths = {name: PurePath(name) for name in names}
    for depth in range(1, max((len(path.parts) for path in paths.values()), default=0)):
        short = {
            name: str(PurePath(*path.parts[1:][-depth:])) if path.is_absolute() else name
            for name, path in paths.items()
        }
        if len(set(short.values())) == len(short):
            return short
    return {name: name for name in paths}


def path_column(field: str, heading: str, names: Iterable[str]) -> Column:
    short = short_names(names)
    return Column(field, heading, show=lambda record: short.get(record.get(field) or "", ""))


def shortener(words: Iterable[str]) -> Callable[[str], str]:
    """Shortens, within any text, those of the words that are absolute paths."""
    values = (word.partition("=")[2] if word.startswith("--") else word for word in words)
    paths = {each for each in values if Path(each).is_absolute() and len(Path(each).parts) > 1}
    short = short_names(paths)
    pattern = re.compile("|".join(map(re.escape, sorted(paths, key=len, reverse=True))))
    return (lambda text: pattern.sub(lambda found: short[found[0]], text)) if paths else str
