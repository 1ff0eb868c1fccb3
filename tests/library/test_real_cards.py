"""Mana, zones and abilities, as their users ask for them."""

import re
from fractions import Fraction
from math import comb

import pytest

from tabletop_calc import CalcError, deck
from tests.support import EXAMPLES

SMALL = {"card": {"L": 8, "A": 3, "B": 3}, "deck_size": 20, "hand_size": 4}
SMALL |= {"rules": "magic", "mulligans": 0}
LAND = "[L] = once Land; stay; makes {G}"
RAMP = {"files": EXAMPLES / "ramp.txt", "rules": "commander", "mulligans": 0, "hand_size": 4}


def ask(effect, scenario="[A] IN FIELD", **more):
    return deck.exact(**SMALL | more, effect=effect, scenario=scenario)


def chances(table):
    return [row["exact"] for row in table.rows]


def one_a_and_lands(lands, cards):
    ways = sum(
        comb(3, a) * comb(8, n) * comb(9, cards - a - n)
        for a in range(1, 4)
        for n in range(lands, cards - a + 1)
    )
    return Fraction(ways, comb(20, cards))


def test_a_spell_waits_for_its_mana():
    table = ask([LAND, "[A] = pay {1}{G}; stay"], turn="1,2")
    assert chances(table) == [0, one_a_and_lands(2, 5)]
    assert {row["play"] for row in table.rows} == {"best"}


def test_mana_of_the_wrong_colour_pays_nothing():
    assert chances(ask([LAND, "[A] = pay {U}; stay"], turn=3)) == [0]


def test_a_card_that_does_not_stay_ends_in_the_discard_pile():
    assert chances(ask([LAND, "[A] = pay {G}"], "[A] IN DISCARD")) == [one_a_and_lands(1, 4)]


def test_can_pay_counts_only_what_is_left():
    effects = [LAND, "[A] = pay {G}; stay"]
    table = ask(effects, "[A] IN FIELD ALSO CAN PAY {G}", turn="1,2")
    assert (chances(table)[0], chances(table)[1] > 0) == (0, True)


def test_also_adds_a_way():
    both = ask(["[A] = stay", "also [A] = draw 1"])
    assert (chances(both), both.notes) == ([one_a_and_lands(0, 4)], ())


def test_two_groups_that_share_a_card_need_also():
    with pytest.raises(CalcError, match="'also'"):
        ask(["<G> = stay", "<H> = draw 1"], group={"G": "A", "H": "A"})


def test_a_permanent_that_is_counted_with_no_zone_is_warned_of():
    (note,) = ask("[A] = pay {1}; stay", "[A]").notes
    assert "write IN FIELD" in note.text
    assert ask("[A] = pay {1}; stay", "[A] IN HAND").notes == ()


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("[A] = draw 1; pay {1}", "move it before 'draw'"),
        ("[A] = stay; needs [B]", "move it before 'stay'"),
        ("[A] = pay {Q}", "no mana symbol"),
        ("[A] = add", "expected mana symbols"),
        ("[A] = sacrifice", "belongs in an entry 'from field'"),
        ("[A] = no tap", "belongs in an entry 'from field'"),
        ("[A] on lunch = draw 1", "on enter, on discard"),
        ("[A] = dig 2 take 1 rest bottom to field", "'to' stands before 'rest'"),
        ("[A] = return 1 [B] to top", "expected hand or field"),
        ("[A] = needs [B] BY TURN 2", "top level of a scenario"),
        ("[A] = makes {G} if CAN PAY {1}", "cannot hang on CAN PAY"),
        ("[A] = create 1 <G>", "takes one name"),
    ],
)
def test_a_faulty_effect_says_what_would_be_right(effect, words):
    with pytest.raises(CalcError, match=re.escape(words)):
        ask(effect)


@pytest.mark.parametrize(
    ("entry", "steps"),
    [
        ("[A] from field", "no tap; add {G}"),
        ("[A] on enter", "create 1 [A]"),
        ("also [A]", "add {G}; return 1 [A]"),
    ],
)
def test_effects_without_end_are_refused_and_once_cures_them(entry, steps):
    with pytest.raises(CalcError, match=r"effects of 'A' could go on without end.*'once'"):
        ask(["[A] = stay", f"{entry} = {steps}"])
    assert chances(ask(["[A] = stay", f"{entry} = once; {steps}"])) == [one_a_and_lands(0, 4)]


def test_simple_play_is_refused_for_learned_play():
    with pytest.raises(CalcError, match="use learned"):
        ask("[A] = pay {1}; draw 1", "[B]", play="simple")


def test_the_soonest_turn_gives_up_some_of_each_turn_for_the_mean():
    apart, soonest = deck.exact(**RAMP, turn="1..4"), deck.exact(**RAMP, turn=4, soonest=True)
    gaps = [a - b for a, b in zip(chances(apart), chances(soonest), strict=True)]
    assert min(gaps) >= 0
    assert soonest.summary["mean_exact"] == 5 - sum(chances(soonest))


def test_the_soonest_turn_is_simulated_with_the_same_policy():
    table = deck.compare(**RAMP, turn=4, soonest=True, nb_try=20_000, seed=1)
    assert (table.summary["agrees"], len(table)) == (True, 4)


@pytest.mark.parametrize(
    "asked", [{"scenario": "[A] BY TURN 2"}, {"scenario": "[A] GIVEN [B]"}, {"avoid": "[A]"}]
)
def test_some_scenarios_have_no_soonest_turn(asked):
    with pytest.raises(CalcError, match="soonest"):
        deck.exact(**SMALL, **asked, turn=2, soonest=True)


def test_a_scenario_with_its_own_turn_is_not_headed_by_another():
    assert "Turn:" not in ask(LAND, "[L] IN FIELD BY TURN 2").render()
    assert "Turn: 1" in ask(LAND, "[L] IN FIELD").render()


def test_each_count_of_a_varied_card_is_played_on_its_own():
    effects = [LAND, "[A] = pay {1}{G}; stay"]
    assert chances(ask(effects, turn=2, vary={"A": [0, 3]})) == [0, one_a_and_lands(2, 5)]


def test_a_lists_commander_is_outside_the_deck():
    listed = b"Commander\n1 General\n\nDeck\n99 Forest\n"
    effects = ["[Forest] = once; stay; makes {G}", "[General] from outside = pay {2}; stay"]
    table = deck.exact(
        deck=listed, effect=effects, scenario="[General] IN FIELD", rules="commander", turn="1,2"
    )
    assert chances(table) == [0, 1]
