"""Results that are slow to make, kept in the user's cache folder. Losing one only costs time."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

_DIGEST_BYTES = 32


def recall(kind: str, key: str) -> bytes | None:
    """None where it is missing or damaged."""
    try:
        stored = _path(kind, key).read_bytes()
    except OSError:
        return None
    digest, content = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
    return content if digest == _digest(key, content) else None


def keep(kind: str, key: str, content: bytes) -> None:
    path = _path(kind, key)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, path.name)
            draft.write_bytes(_digest(key, content) + content)
            draft.replace(path)


def _path(kind: str, key: str) -> Path:
    from platformdirs import user_cache_path

    folder = os.environ.get("CALC_CACHE") or user_cache_path("tabletop-calc", appauthor=False)
    return Path(folder, kind, _digest(key, b"").hex()[:32])


def _digest(key: str, content: bytes) -> bytes:
    return hashlib.sha256(os.fsencode(key) + content).digest()
