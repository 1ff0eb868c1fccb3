from pathlib import Path

import pytest

from tabletop_calc import blackjack
from tabletop_calc._exact.blackjack import equilibrium

SMALL = {"highest": 7, "target": 13}


@pytest.fixture
def solved(monkeypatch):
    """The trees that were solved, with a store of this test's own."""
    trees, learnt = [], equilibrium._learnt

    def counting(tree, *more):
        trees.extend([tree] * (tree.target == SMALL["target"]))
        return learnt(tree, *more)

    monkeypatch.setenv("CALC_CACHE", str(Path("store").resolve()))
    monkeypatch.setattr(equilibrium, "_learnt", counting)
    return trees


def test_a_later_run_reads_the_very_same_solution(solved):
    first = blackjack.exact("optimal", "median", **SMALL)
    deals = len(solved)
    assert (blackjack.exact("optimal", "median", **SMALL).rows, len(solved)) == (first.rows, deals)
    blackjack.solve(**SMALL, tolerance=0.01)
    assert len(solved) == 2 * deals > 0


def test_a_damaged_or_unwritable_store_means_solving_again(solved, monkeypatch):
    first, deals = blackjack.solve(**SMALL), len(solved)
    for path in Path("store/blackjack").iterdir():
        path.write_bytes(path.read_bytes()[:-3])
    assert (blackjack.solve(**SMALL).rows, len(solved)) == (first.rows, 2 * deals)
    monkeypatch.setenv("CALC_CACHE", "/dev/null/nowhere")
    assert blackjack.solve(**SMALL).rows == first.rows


def test_no_cache_neither_reads_nor_writes(calc, solved):
    assert calc("blackjack solve --highest 7 --target 13 --no-cache").code == 0
    assert not Path("store").exists()
    blackjack.solve(**SMALL)
    deals = len(solved) // 2
    blackjack.solve(**SMALL, cache=False)
    assert len(solved) == 3 * deals


def test_the_tightest_tolerance_is_reached():
    assert blackjack.solve(**SMALL, tolerance=1e-8, cache=False).summary["exploitability"] <= 1e-8
