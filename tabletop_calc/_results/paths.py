"""Files by their short names, so that a result can be shared without the folders of its author."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path, PurePath

from tabletop_calc._results.layout import Column, looked_up


def short_names(names: Iterable[str]) -> dict[str, str]:
    """An absolute path keeps as much of its end as tells it from the others."""
    paths = {name: PurePath(name) for name in names}

    def short(name: str) -> str:
        parts = paths[name].parts
        others = [path.parts for other, path in paths.items() if other != name]
        ends = (parts[-depth:] for depth in range(1, len(parts)))
        own = (end for end in ends if all(other[-len(end) :] != end for other in others))
        return str(PurePath(*next(own, parts))) if paths[name].is_absolute() else name

    return {name: short(name) for name in paths}


def path_column(field: str, heading: str, names: Iterable[str]) -> Column:
    return Column(field, heading, show=partial(looked_up, short_names(names), field))


def shortener(words: Iterable[str]) -> Callable[[str], str]:
    """Shortens, within any text, those of the words that are absolute paths."""
    values = (word.partition("=")[2] if word.startswith("--") else word for word in words)
    paths = {each for each in values if Path(each).is_absolute() and len(Path(each).parts) > 1}
    short = short_names(paths)
    pattern = re.compile("|".join(map(re.escape, sorted(paths, key=len, reverse=True))))
    return (lambda text: pattern.sub(lambda found: short[found[0]], text)) if paths else str
