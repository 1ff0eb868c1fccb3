import subprocess
import sys
import time

import pytest

from runtime.threads import in_parallel
from tests.support import write

USE = """
from runtime.compiled import announcing_compiles, kernel
from part import number

@kernel
def twice():
    return 2 * number()

with announcing_compiles(lambda *_: print("compiling")):
    print(twice())
"""
PART = "from runtime.compiled import helper\n@helper\ndef number():\n    return {}\n"


def test_a_kernel_is_cached_until_a_helper_in_another_file_changes():
    def run():
        return subprocess.check_output([sys.executable, "-B", "use.py"], text=True).split()

    write("use.py", USE)
    write("part.py", PART.format(1))
    assert [run(), run()] == [["compiling", "2"], ["2"]]
    write("part.py", PART.format(21))
    assert run() == ["compiling", "42"]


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
