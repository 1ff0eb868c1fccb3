"""A fingerprint of the code behind a result, so that a stored one is never stale."""

import functools
import hashlib
import re
import sys
from pathlib import Path

_IMPORT = re.compile(rb"(?m)^from ([\w.]+) import (\([^)]*|.*)")


@functools.cache
def sources_digest(module: str) -> str:
    """A digest of a module, and of all that it imports from its own package, however indirectly."""
    package, sources, pending = module.partition(".")[0], dict[str, bytes](), [module]
    while pending:
        name = pending.pop()
        file = getattr(sys.modules.get(name), "__file__", None)
        if name in sources or not file or name.partition(".")[0] != package:
            continue
        sources[name] = Path(file).read_bytes()
        for parent, imported in _IMPORT.findall(sources[name]):
            children = (b".".join([parent, child]) for child in re.findall(rb"\w+", imported))
            pending += map(bytes.decode, [parent, *children])
    return hashlib.sha256(b"".join(sources[name] for name in sorted(sources))).hexdigest()[:10]
