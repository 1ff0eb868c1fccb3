"""A run never writes over what it reads."""

import os
from collections.abc import Iterable
from pathlib import Path

from tabletop_calc._inputs.documents import StoredDocument, StreamedDocument
from tabletop_calc._inputs.errors import InputError


class Guard:
    """Knows the run's inputs by identity, since one file may have many names, or none."""

    def __init__(self, inputs: Iterable[object]) -> None:
        self._identities = set(map(_identity, inputs)) - {None}

    def check(self, targets: Iterable[Path]) -> None:
        for target in targets:
            if _identity(str(target)) in self._identities:
                raise InputError(f"{target} is an input of this run; write to another file")


def _identity(file: object) -> tuple[int, int] | None:
    try:
        match file:
            case StreamedDocument():
                status = os.fstat(file.stream.fileno())
            case StoredDocument(name=path) | str(path):
                status = Path(path).stat()
            case _:
                return None
    except (OSError, ValueError):  # Reading or writing it will say what is wrong.
        return None
    return status.st_dev, status.st_ino
