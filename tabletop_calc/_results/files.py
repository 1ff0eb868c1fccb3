"""Writing files so that nothing is ever lost."""

import os
import re
import stat
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from tabletop_calc._inputs.documents import reason
from tabletop_calc._inputs.errors import OutputError


def check_writable(path: Path, make_folders: bool = False) -> None:
    """Fail now if writing would fail later. Leaves nothing behind."""
    try:
        mode = _mode(path)
        if mode and stat.S_ISDIR(mode):
            raise OutputError(f"cannot write {path}: it is a folder")
        if mode and not (stat.S_ISREG(mode) and os.access(path, os.W_OK)):
            raise OutputError(f"cannot write {path}: it is read-only, or not a plain file")
        folder = path.resolve().parent
        while make_folders and not folder.exists():
            folder = folder.parent
        if not folder.is_dir():
            raise OutputError(f"cannot write {path}: there is no folder {path.parent}")
        probe = _temporary_in(folder)
        probe.touch(exist_ok=False)
        probe.unlink()
    except (OSError, ValueError, RuntimeError) as error:  # Up to Python 3.12, a loop is the last.
        raise OutputError(f"cannot write {path}: {reason(error)}") from error


def _mode(path: Path) -> int:
    """0 where there is no such file. `exists` would say so of a link that loops, too."""
    try:
        return path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return 0


def write_whole(path: Path, content: bytes | str, make_folders: bool = False) -> None:
    """Write under a temporary name and rename, so that the old file stays whole until then."""
    check_writable(path, make_folders)
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    target = path.resolve()
    temporary = _temporary_in(target.parent)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            temporary.write_bytes(data)
            if target.exists():
                temporary.chmod(target.stat().st_mode)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror}") from error


def _temporary_in(folder: Path) -> Path:
    return folder / f".calc-{os.urandom(6).hex()}.tmp"


def safe_names(names: Iterable[str]) -> list[str]:
    """A file name for each, safe on any system, and distinct even where case is ignored."""
    taken: set[str] = set()
    copies: Counter[str] = Counter()
    safe = []
    for name in names:
        stem = re.sub(r"[^\w-]+", "_", name).encode()[:80].decode(errors="ignore").strip("_-")
        candidate = stem = stem or "unnamed"
        while candidate.casefold() in taken:
            copies[stem.casefold()] += 1
            candidate = f"{stem}-{copies[stem.casefold()] + 1}"
        taken.add(candidate.casefold())
        safe.append(candidate)
    return safe
