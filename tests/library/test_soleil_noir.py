"""Soleil Noir as a game master meets it: what is typed, what is said, and the limits."""

import pytest

from tabletop_calc import LimitError, ndice, soleil_noir
from tabletop_calc._exact import budget


def test_needed_says_which_sizes_it_tried():
    every = soleil_noir.needed("50%", difficulties="1xJ,2xJ,7x2")
    assert [row["cards"] for row in every] == [2, 7, None]
    assert "never" in every.render()
    assert "tried" not in every.render()
    some = soleil_noir.needed("50%", hand_size=5, difficulties="1xJ,2xJ").render()
    assert "among hands of 5" in some
    assert "never" not in some


def test_the_cards_in_hand_may_be_all_that_is_needed():
    assert soleil_noir.needed("99%", holding="Kh,Ks", difficulties="2xJ").rows[0]["cards"] == 0


def test_french_courts():
    def read(holding, without, difficulties):
        return soleil_noir.exact(holding=holding, without=without, difficulties=difficulties).rows

    assert read("Rh Dd v♠", "Dc,V♥", "2xV 2[d] 3xD..3xR") == read(
        "Kh Qd Js", "Qc,Jh", "2xJ,2xQ,3xQ,3xK"
    )
    assert read((), "R,valets,dames", "2x2") == read((), "K,J,Q", "2x2")
    assert read((), "D H", "2x2") == read((), "diamonds,hearts", "2x2")


def test_a_ten_is_explained_where_it_shows():
    for table in (soleil_noir.exact(difficulties="3x10"), soleil_noir.hand("10h 10s")):
        assert "three tens" in table.render()
    assert "three tens" not in soleil_noir.exact().render()


def test_few_cells_set_the_strategies_side_by_side(calc, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = calc("exact --no-export --strategy all --hand-size 4,5 --difficulties 2xJ,3x2").out
    assert [line.count("%") for line in lines.splitlines() if "%" in line] == [5] * 4


@pytest.mark.parametrize("shared_deck", [False, True])
def test_opposed_draws_with_cards_in_hand_agree_with_dealing(shared_deck):
    table = soleil_noir.opposed_compare(
        "advantage",
        holding="Kh,Kc,joker",
        hand_size="0..2",
        shared_deck=shared_deck,
        seed=1,
        nb_try=50_000,
    )
    assert table.summary["agrees"]
    assert table.settings["versus_sizes"] == [3, 4, 5]


@pytest.mark.parametrize(
    "ask",
    [
        lambda: soleil_noir.outcomes("advantage", decks=10, hand_size=50),
        lambda: soleil_noir.exact("all", decks=20, hand_size=200, difficulties="40xA"),
        lambda: soleil_noir.opposed_exact("advantage", hand_size=26, shared_deck=True),
        lambda: soleil_noir.opposed_exact(hand_size="1..50"),
    ],
)
def test_all_counting_is_charged_to_the_budget(ask, monkeypatch):
    monkeypatch.setattr(budget, "MAX_STEPS", 200_000)
    with pytest.raises(LimitError, match="steps"):
        ask()


@pytest.mark.parametrize("ask", [soleil_noir.exact, soleil_noir.simulate, soleil_noir.worth])
def test_a_table_of_too_many_cells_is_refused(ask):
    with pytest.raises(LimitError, match="cells"):
        ask(decks=20, hand_size="1..1000", difficulties="1x2..99xA")


def test_floats_are_not_titled_exact():
    assert ndice.fight_exact(attack=5, attack_sigma=1, hp=9).layout.title.endswith("(computed)")
    assert ndice.fight_exact(attack=5, hp=9).layout.title.endswith("(exact)")


def test_a_message_wraps_at_the_terminals_width(calc, monkeypatch):
    whole = calc("exact --holding Zz").err
    monkeypatch.setenv("COLUMNS", "40")
    wrapped = calc("exact --holding Zz").err
    assert whole.count("\n") == 1
    assert max(map(len, wrapped.splitlines())) <= 40
    assert wrapped.split() == whole.split()
