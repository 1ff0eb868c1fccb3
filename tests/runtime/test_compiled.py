import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tabletop_calc._runtime.threads import in_parallel
from tests.support import ROOT, write

KERNEL = """
from tabletop_calc._runtime.entries import entry
from shop.parts.helper import number

@entry
def twice() -> int:
    return 2 * number()
"""
HELPER = """
from tabletop_calc._runtime.compiled import helper
from shop import (
    rules,
)

@helper
def number():
    return rules.NUMBER
"""
USE = """
from tabletop_calc._runtime.compiled import announcing_compiles
from shop.engine.kernel import twice

with announcing_compiles(lambda task, done, total: total or print("compiling")):
    print(twice())
"""


def use(before=""):
    return subprocess.check_output([sys.executable, "-Bc", before + USE], text=True).split()


@pytest.fixture
def shop(monkeypatch):
    monkeypatch.setenv("CALC_CACHE", "cache")
    write("shop/engine/kernel.py", KERNEL)
    write("shop/parts/helper.py", HELPER)
    write("shop/rules.py", "NUMBER = 1")


def test_a_kernel_is_cached_until_something_that_it_imports_changes(shop):
    assert use("import sys; sys.modules['scipy'] = None") == ["compiling", "2"]
    write("shop/unrelated.py", "NUMBER = 5")
    assert use() == ["2"]
    write("shop/rules.py", "NUMBER = 21")
    assert use() == ["compiling", "42"]


def test_the_rules_are_part_of_a_real_kernels_digest():
    shutil.copytree(
        ROOT / "tabletop_calc", "tabletop_calc", ignore=shutil.ignore_patterns("__pyc*")
    )
    script = "from tabletop_calc._montecarlo.soleil_noir import count_in_bytes as k; print(k.key())"

    def name():
        return subprocess.check_output([sys.executable, "-Bc", script])

    before, rules = name(), Path("tabletop_calc/_games/soleil_noir/scoring.py")
    first, second = '    DEFAULT = "default"\n', '    DISADVANTAGE = "disadvantage"\n'
    rules.write_text(rules.read_text().replace(first + second, second + first))
    assert name() != before


def test_a_damaged_cache_is_compiled_again_and_then_needs_no_numba(shop):
    use()
    os.truncate(*Path("cache/kernels").iterdir(), 100)
    without_numba = "import sys; sys.modules['numba'] = None"
    assert [use(), use(without_numba)] == [["compiling", "2"], ["2"]]


def test_a_cache_that_cannot_be_written_is_done_without(shop):
    small_files_only = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))"
    assert [use(small_files_only), use()] == [["compiling", "2"]] * 2


def test_parallel_results_keep_their_order():
    def work(job):
        time.sleep(0.002 * (job % 3))
        return job

    assert list(in_parallel(work, range(40), 4, lambda: None)) == list(range(40))


def test_an_interrupt_leaves_all_but_a_few_jobs_unstarted():
    started, stopped = [], []

    def interrupt():
        raise KeyboardInterrupt

    def work(job):
        started.append(job)
        while not stopped:
            time.sleep(0.001)

    with pytest.raises(KeyboardInterrupt):
        list(in_parallel(work, range(10**9), 2, interrupt, lambda: stopped.append(True)))
    assert len(started) <= 7
