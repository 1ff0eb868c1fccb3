"""Kernels take minutes to compile, and are filed under their sources. So all checks share them."""

from pathlib import Path

KERNELS = Path(__file__).parent.parent / ".pytest_cache/kernels"


def with_kept_kernels(cache):
    KERNELS.mkdir(parents=True, exist_ok=True)
    (cache / "kernels").symlink_to(KERNELS)
    return str(cache)
