"""What each game's functions add to its engines."""

import pickle
from fractions import Fraction
from pathlib import Path

import pytest

from tabletop_calc import (
    CalcError,
    FaultsError,
    InputError,
    LimitError,
    blackjack,
    deck,
    llama,
    ndice,
    shuffle,
    soleil_noir,
)
from tests.support import EXAMPLES, scenario_text, write

BOLTS = {"card": {"Bolt": 4}, "deck_size": 60, "hand_size": 7, "scenario": "[Bolt]"}


def test_nothing_prints_or_writes_unasked(capfd):
    table = soleil_noir.compare(nb_try=10)
    deck.simulate(card={"a": 9}, scenario="[A]", nb_try=10)
    assert "<table>" in table._repr_html_()
    assert (tuple(capfd.readouterr()), list(Path().iterdir())) == (("", ""), [])


def test_a_table_is_a_frame_and_can_be_sent_to_another_process():
    table = deck.exact(**BOLTS, vary={"Bolt": range(3, 5)})
    frame = pickle.loads(pickle.dumps(table)).to_frame()
    assert list(frame["mix.Bolt"]) == [3, 4]
    assert (frame["exact"][1], frame["probability"].dtype) == (Fraction(38962, 97527), float)


def test_errors_are_our_own_and_name_the_argument():
    with pytest.raises(CalcError, match=r"^nb_card_max: a hand of 55 .* 54") as caught:
        soleil_noir.exact(nb_card_max=55)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_the_fewest_cards_for_a_chance():
    rows = soleil_noir.needed("75%", difficulties="3[J],7[2]").rows
    assert [row["cards"] for row in rows] == [18, None]


def test_more_cards_do_not_always_help():
    nines = {"9h", "9d", "9s", "9c", "Jc"}
    others = [v + s for v in "234567890JQKA" for s in "cdhs" if v + s not in nines]
    table = soleil_noir.needed("20%", "advantage", difficulties="4[9]", jokers=0, without=others)
    assert (table.rows[0]["cards"], table.rows[0]["falls_below_at"]) == (4, 5)


def test_groups_serve_as_scenarios_unless_the_file_defines_the_name():
    write("list.txt", "2 Fire // Ice [Burn]\n1 Bolt [Burn,Cheap]\n7 Rock\n")
    write("own.txt", "scenarios: { Cheap = { scenario = { [Rock] }; display = false; } }")
    asked = ["<Burn>", "<cheap>", "[Fire/Ice]", "[Fire]"]
    rows = deck.exact(deck="list.txt", hand_size=1, scenario=asked).rows
    assert [row["exact"] * 10 for row in rows] == [3, 1, 2, 2]
    assert (
        deck.exact("own.txt", deck="list.txt", hand_size=1, scenario="<Cheap>").rows[0]["exact"]
        * 10
        == 7
    )


def test_half_a_split_card_gives_way_to_a_card_of_that_name():
    table = deck.exact(card={"Fire // Ice": 1, "fire": 3}, hand_size=1, scenario="[Fire]")
    assert table.rows[0]["exact"] == Fraction(3, 4)


def test_tuning_marks_the_best_mix_and_what_each_copy_adds():
    table = deck.exact(
        card={"a": 1, "b": 1, "x": 2}, hand_size=2, scenario="EXACTLY 1 [a]", vary="a=0..4"
    )
    assert [row["exact"] * 6 for row in table.rows] == [0, 3, 4, 3, 0]
    assert table.row(best=True)["mix"] == {"a": 2}
    assert [row["gain"]["a"] for row in table.rows] == [None, 3 / 6, 1 / 6, -1 / 6, -3 / 6]


def test_of_equally_good_mixes_the_best_takes_the_least_room():
    table = deck.exact(card={"a": 1}, deck_size=4, hand_size=3, scenario="[a]", vary="a=1..4")
    assert table.row(best=True)["mix"] == {"a": 2}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"vary": "a=0..4"}, "room for 3 more cards, but the deck has only 2"),
        ({"vary": "zebra=1"}, "neither in the deck nor in a scenario"),
        ({"vary": ["a=1", "A=2"]}, "varied twice"),
        ({"vary": "a"}, "like Bolt=0..3"),
        ({"deck_size": 3}, "less than the 4 cards"),
        ({"hand_size": 5}, "larger than the deck of 4"),
    ],
)
def test_a_deck_question_that_cannot_be_asked(settings, cause):
    with pytest.raises(InputError, match=cause):
        deck.exact(
            **{
                "card": {"a": 1, "b": 1, "x": 2},
                "scenario": "[a] OR [b]",
                "hand_size": 1,
                **settings,
            }
        )


def test_a_card_can_be_tried_before_it_is_in_the_deck():
    table = deck.exact(card={"x": 4}, hand_size=1, scenario="[New]", vary="New=0,2")
    assert [row["exact"] for row in table.rows] == [0, Fraction(1, 2)]


def test_scenarios_keep_the_files_order_unless_sorted():
    write("a.txt", scenario_text("abb", rare="[a]", common="[b]"))
    orders = [
        [row["scenario"] for row in deck.exact("a.txt", hand_size=1, sort=s).rows]
        for s in (False, True)
    ]
    assert orders == [["rare", "common"], ["common", "rare"]]


def test_a_hand_shows_the_cards_that_it_uses():
    table = deck.hand(EXAMPLES / "lighthouse.txt", ["old map", "Keeper", "Pebble", "Spark"])
    assert table.row(scenario="Lit") == {
        "scenario": "Lit",
        "holds": True,
        "uses": ["Old Map", "Keeper"],
    }
    assert not table.row(scenario="Guard")["holds"]
    with pytest.raises(InputError, match="2 of 'Old Map'"):
        deck.hand(EXAMPLES / "lighthouse.txt", ["Old Map", "Old Map"])


def test_llama_hands():
    assert llama.hand("1 l 5 6 5").rows[0] == {"llamable": True, "order": [*"556L1"], "gaps": []}
    assert llama.hand([1, 3, 5]).rows[0] == {
        "llamable": False,
        "order": [],
        "gaps": ["2", "4", "6 L"],
    }
    assert (
        llama.hand("3").rows[0]["llamable"]
        is llama.hand("1 2 3 4 5 6 Llama").rows[0]["llamable"]
        is True
    )


def test_three_coin_riffles_of_a_cycled_deck_make_a_hump():
    table = llama.simulate(players=2, shuffles="1..4", nb_try=200_000, seed=1)
    rows = [row for row in table.rows if row["event"] == "hand"]
    assert [row["estimate"] for row in rows] == pytest.approx(
        [0.358, 0.325, 0.383, 0.367], abs=0.004
    )
    assert {(r["trials"], r["deals"], r["fair_exact"]) for r in rows} == {
        (400_000, 200_000, Fraction(342491, 1159587))
    }


def test_cards_are_dealt_round_the_table_from_the_end_of_a_start_file():
    write("piles.txt", "# gathered\n1, 3 2;L\n1 2 3 L\n")
    table = llama.simulate(
        kinds=4, copies=2, hand_size=2, players="1,2", shuffles=0, start="piles.txt", nb_try=9
    )
    assert [row["estimate"] for row in table.rows] == [1, 1, 0, 0]


def test_a_start_file_that_is_not_this_deck_says_why():
    with pytest.raises(InputError, match="55 cards, with 7 of L"):
        llama.simulate(shuffles=1, start=write("a.txt", "1 2 3 4 5 6 " * 8 + "L " * 7))
    with pytest.raises(FaultsError, match="line 2, column 3: '9' is not a card"):
        llama.simulate(shuffles=1, start=write("a.txt", "1\n2 9"))


def test_the_fair_value_of_a_deck_too_large_to_count_is_labelled_an_estimate():
    table = llama.simulate(kinds=20, players=8, shuffles=1, nb_try=100)
    assert all(row["fair_exact"] is None and row["fair_error"] > 0 for row in table.rows)
    widest = max(row["fair_error"] for row in table.rows)
    assert f"fair shuffles, within ±{100 * widest:.2g} points" in table.render()


def test_how_mixed_a_deck_is():
    rows = shuffle.measure(56, "0..3", nb_try=50_000, seed=1).rows
    assert [row["entropy"] for row in rows] == pytest.approx([0, 1.679, 2.654, 3.134], abs=0.006)
    assert rows[1]["displacement"] == pytest.approx(rows[3]["displacement"], abs=0.01)
    assert rows[3]["entropy"] < rows[3]["fair_entropy"]
    assert (
        rows[0]["distance"]
        is shuffle.measure(riffle="gsr", cut=0.5, nb_try=1).rows[0]["distance"]
        is None
    )


def test_ndice_odds_and_levels():
    table = ndice.exact()
    cells = [(0, "critical-success"), (0.5, "success"), (2, "success")]
    assert [table.row(skill=s, outcome=o)["odds"] for s, o in cells] == [
        "1 of 740",
        "10 of 14",
        "100 of 102",
    ]
    row = ndice.exact("VERY-competent", "very  favourable").rows[0]
    assert (row["skill"], row["skill_name"], row["difficulty"]) == (1.33, "Very competent", -0.66)
    assert len(ndice.exact("all", "all").rows) == 8 * 13 * 4
    assert ndice.simulate(30, nb_try=10).row(outcome="failure")["odds"] == "almost never"


@pytest.mark.parametrize(
    ("value", "outcome"),
    [(0.5, "failure"), (-0.25, "success"), (-3.25, "critical-success"), (2.75, "critical-failure")],
)
def test_a_roll_on_a_boundary_is_judged_exactly(value, outcome):
    assert ndice.roll(0.45, 0.7, value=value).rows[0]["outcome"] == outcome


def test_a_seed_repeats_a_roll():
    rolled = ndice.roll()
    assert ndice.roll(seed=rolled.settings["seed"]).rows == rolled.rows != ndice.roll().rows


def test_the_skill_that_it_takes():
    rows = [
        ndice.needed(*ask).rows[0]
        for ask in [("75%", "Hard"), ("50%", 0.8), ("100%", 0), ("0%", 0)]
    ]
    assert [row["level"] for row in rows] == [None, "Competent", None, "Default"]
    assert [row["skill"] for row in rows] == [pytest.approx(2.0744897502), 0.8, None, None]


def test_ndice_limits_the_gap_and_not_the_numbers():
    assert ndice.exact(1000, 970).row(outcome="failure")["probability"] > 0
    with pytest.raises(LimitError, match="30 apart"):
        ndice.exact(30.01)


def test_results_with_optimal_are_labelled_floats():
    table = blackjack.exact("optimal,hold", "median", highest=6, target=11)
    assert [row["exact"] is None for row in table.rows] == [True] * 3 + [False] * 3
    assert "the one that was found" in table.render()
    assert table.render().count("~") == 4


def test_advice():
    table = blackjack.advise("10,11", "2", opponent="hold")
    assert (table.summary["advice"], [row["worth_exact"] for row in table.rows]) == (
        "hold",
        [-1, 1],
    )
    with pytest.raises(InputError, match="hold would not have drawn at move 1"):
        blackjack.advise("10,11", "2,3", "draw", "hold")
    assert (
        "never plays so" in blackjack.advise("5,6", "1", "hold", highest=7, target=21).notes[0].text
    )
