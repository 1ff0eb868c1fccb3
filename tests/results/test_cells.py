"""Each kind of value, as the formats show it."""

import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from scipy import stats

from tabletop_calc import Document, llama, ndice, soleil_noir
from tabletop_calc._results import formats
from tabletop_calc._results.formats.grids import grids_of
from tabletop_calc._results.formats.style import shade
from tabletop_calc._results.statistics import deviation_margin, mean_margin
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Difference, Estimate

WRONG = soleil_noir.against(Document("n;1[J];2[2]\n1;80%;0%"), "default", nb_try=10_000)


def texts(table, grid=0):
    return [
        [cell.text for cell in row] for row in grids_of(table, formats.Style.of(table))[grid].rows
    ]


def test_an_estimate_stands_before_its_lower_and_its_upper_bound():
    table = llama.simulate(players=2, nb_try=100, seed=1)
    assert texts(table)[1][2:] == [f"{table.rows[1][f]:.2%}" for f in ("estimate", "low", "high")]


def test_a_margin_is_the_longer_side_of_the_interval():
    few, many = (Estimate(Tally.of(hits, 100)) for hits in (1, 99))
    assert few.margin == pytest.approx(few.high - 0.01) == many.margin


def test_the_impossible_has_no_band():
    assert Difference.between(Tally.of(0, 100), Fraction(0), 0.01).band == (0, 0)


def test_a_stray_cell_and_its_verdict_are_marked_in_every_format():
    assert texts(WRONG, 2) == [["1", "!+46.67", "0.00"]]
    page = WRONG._repr_html_()
    assert (page.count('class="figure flagged"'), 'class="verdict failed"' in page) == (1, True)
    WRONG.save("a.xlsx")
    cells = [cell for row in openpyxl.load_workbook(Path("a.xlsx"))["Table"] for cell in row]
    (flagged,) = (cell for cell in cells if cell.fill.fgColor.rgb == "FFB3261E")
    assert flagged.value == pytest.approx(0.8 - 1 / 3)


def test_a_likelier_cell_is_darker(monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert int(shade(0.9)[1:3], 16) < int(shade(0.1)[1:3], 16)
    table = soleil_noir.exact(nb_card_min=54, nb_card_max=54, difficulties="1xA,9xA")
    screen = formats.render(table, "table", formats.Style(2, colour=True))
    assert screen.index("48;5;39m") < screen.index("100.00%") < screen.index("48;5;231m")


def test_the_measures_of_a_distribution_stand_under_it():
    table = ndice.damage_compare(attack=3, attack_sigma=2, nb_try=1000, seed=1)
    figures = [f"{table.summary[name]:.3f}" for name in ("mean", "mean_estimate", "mean_error")]
    assert texts(table, 1)[0] == ["Mean", *figures]


def test_margins_of_a_mean_and_a_deviation_are_the_textbooks():
    assert mean_margin(2, 16) == pytest.approx(stats.t.ppf(0.995, 15) / 2)
    values = np.random.default_rng(1).normal(5, 3, 10**5)
    margin = deviation_margin([(values**power).sum() for power in (1, 2, 3, 4)], 10**5)
    assert margin == pytest.approx(2.576 * 3 / math.sqrt(2 * 10**5), rel=0.02)
