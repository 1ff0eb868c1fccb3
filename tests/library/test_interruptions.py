"""Playing through the opponent's answers, as users ask for it."""

from fractions import Fraction
from math import comb

import pytest

from tabletop_calc import CalcError, Document, deck

EFFECTS = [
    "[Call] = once; search 1 [Starter]",
    "[Map] = once; search 1 ([Starter] OR [Extender])",
    "[Jar] = once; draw 2",
]
CARDS = {"Starter": 3, "Extender": 6, "Call": 3, "Map": 3, "Jar": 3}
DECK = {"card": CARDS, "deck_size": 40, "rules": "yugioh"}
BOTH = DECK | {"effect": EFFECTS, "scenario": "[Starter] AND [Extender]"}
ASH = "[Call] OR [Map] OR [Jar]"
THROUGH_ASH, THROUGH_TWO = 0.23428978839195558, Fraction(4663297, 26100984)
HAND = {"holding": {"Call": 1, "Map": 1, "blank": 3}, "scenario": "[Starter]"}


def exact(*files, **asked):
    return [row["exact"] for row in deck.exact(*files, **asked).rows]


def test_two_searchers_get_through_one_answer_and_two_copies_of_one_do_not():
    def missing(cards):
        return Fraction(comb(40 - cards, 5), comb(40, 5))

    asked = BOTH | {"effect": EFFECTS[:2], "scenario": "[Starter]"}
    both_searchers = missing(3) - 2 * missing(6) + missing(9)
    assert exact(**asked, interrupt="[Call] OR [Map]") == [1 - missing(3) + both_searchers]


@pytest.mark.parametrize(
    "answer", [ASH, f"({ASH})", "<All>", "with search or draw", "with draw, search"]
)
def test_an_answer_may_be_written_in_several_ways(answer):
    (chance,) = exact(**BOTH, group={"All": ["Call", "Map", "Jar"]}, interrupt=answer)
    assert float(chance) == THROUGH_ASH


def test_the_answers_of_a_file_and_of_the_option_add_up():
    entries = " ".join(each.replace("= ", "= { ") + " }" for each in EFFECTS)
    file = Document(f"effects: {{ {entries} interrupt {ASH}; // Ash\n }}")
    asked = DECK | {"scenario": BOTH["scenario"]}
    assert exact(file, **asked, interrupt="[Map]") == [THROUGH_TWO]
    assert exact(**BOTH, interrupt=["[Map]", ASH]) == [THROUGH_TWO]
    assert list(map(float, exact(**asked, effects=file))) == [THROUGH_ASH]


def test_steps_narrow_an_answer_to_some_uses_of_a_card():
    effects = ["[Call] = stay", "[Call] on enter = search 1 [Starter]"]
    asked = DECK | {"effect": effects, "scenario": "[Call] IN FIELD"}
    assert exact(**asked, interrupt="[Call] with search") == exact(**asked)
    assert exact(**asked, interrupt="[Call]") < exact(**asked)


def test_the_table_says_what_the_figure_is():
    table = deck.exact(**BOTH, interrupt=[ASH, "[Map]", "[Map]"])
    notes = " ".join(table.footnotes)
    assert f"can stop 1 use of {ASH} and 2 uses of [Map]." in notes
    assert "a floor: the chance that you get there whatever they do" in notes
    assert "Left out: the opponent" not in notes
    assert table.settings["interrupt"] == [ASH, "[Map]", "[Map]"]
    assert "ceiling" in " ".join(deck.exact(**BOTH, avoid="[Jar]", interrupt=ASH).footnotes)


@pytest.mark.parametrize(
    ("answers", "problem"),
    [
        ("[Starter]", "no effect of these cards has a step to stop"),
        ("[Jar] with search", "no effect of these cards has the step search"),
        ("with serch", "did you mean 'search'"),
        ("[Call] AND [Map]", "expected a card, a group, or an OR of them"),
        ("[Call] [Map]", "expected OR, 'with' or the end"),
        ("[Cal]", "did you mean"),
        ("", "your own cards"),
        ("Call", "your own cards"),
        (["[Call]"] * 21, "21 answers are past the limit of 20"),
    ],
)
def test_a_slip_is_refused(answers, problem):
    with pytest.raises(CalcError, match=problem):
        deck.exact(**BOTH, interrupt=answers)


def test_the_best_mix_changes_once_one_searcher_is_not_enough():
    cards = {"card": {"Starter": 1}, "vary": {"Call": "0..3", "Map": "0..3"}, "deck_size": 5}
    asked = BOTH | cards | {"effect": [EFFECTS[0], "[Map] = once; dig 2 take 1"], "hand_size": 2}
    asked |= {"scenario": "[Starter]"}
    assert deck.best(**asked).rows[0]["mix"] == {"Call": 3, "Map": 0}
    best = deck.best(**asked, interrupt="[Call]").rows[0]
    assert best["mix"] == {"Call": 0, "Map": 3}
    asked["vary"] = {"Call": 0, "Map": "2..3"}
    assert exact(**asked, interrupt="[Call]")[-1] == best["exact"]


def test_advice_counts_on_the_worst_moment():
    """They let the Jar through, and stop the Map. So the Jar must find a Starter or a Call."""
    hand = {"holding": {"Extender": 1, "Map": 1, "Jar": 1, "blank": 2}}
    (row,) = deck.advise(**BOTH | hand, interrupt=ASH).rows
    assert row["exact"] == 1 - Fraction(comb(29, 2), comb(35, 2))
    assert deck.advise(**BOTH | HAND, interrupt=ASH).rows[0]["exact"] == 1
    (lost,) = deck.advise(**BOTH | HAND, interrupt=[ASH, ASH]).rows
    assert (lost["exact"], lost["play_first"]) == (0, "Call")


@pytest.mark.parametrize("play", ["best", "learned"])
def test_a_replay_shows_where_the_answer_fell(play):
    asked = BOTH | {"card": {"Starter": 1, "Call": 1, "Map": 1}, "deck_size": 3, "hand_size": 2}
    asked |= {"effect": [EFFECTS[0], "[Map] = search 1 [Starter]"], "scenario": "[Starter]"}
    asked |= {"play": play, "interrupt": ["[Call]", "[Map]"], "seed": 1}
    asked |= {"practice": 2_000} if play == "learned" else {}
    games = (deck.replay(**asked, game=game).summary for game in range(1, 9))
    lost = next(game["story"] for game in games if not game["holds"])
    for card in ("Call", "Map") if play == "best" else ():
        assert f"Play: {card}\n    stopped by the opponent's answer to [{card}]" in lost
    assert "from the deck" not in lost


def test_dealt_games_agree_with_best_play():
    assert deck.compare(**BOTH, interrupt=[ASH, "[Map]"], nb_try=50_000, seed=1).summary["agrees"]


def test_a_learned_player_and_opponent_come_within_a_point():
    learned = {"play": "learned", "practice": 60_000, "nb_try": 100_000, "seed": 1}
    table = deck.compare(**BOTH, interrupt=ASH, **learned)
    assert table.rows[0]["estimate"] == pytest.approx(THROUGH_ASH, abs=0.01)
    assert table.summary["agrees"]
    assert "may lie on either side" in " ".join(table.footnotes)
