"""Playing a deck out, as its users ask for it."""

import json
import re
from fractions import Fraction
from math import comb

import pytest

from tabletop_calc import CalcError, Document, LimitError, deck
from tabletop_calc._exact import budget
from tests.support import EXAMPLES

FOUR = {"card": {"A": 4}, "deck_size": 60, "scenario": "[A]"}
PAIR = {"card": {"A": 4, "B": 4}, "deck_size": 60, "scenario": "[A] AND [B]"}
DIG = {
    "card": {"A": 3, "B": 3, "C": 6, "Ext": 5, "Trap": 6, "Finder": 1, "Dig": 3, "Cantrip": 2},
    "deck_size": 40,
    "scenario": "(([A] AND [B]) OR ([C] AND [Ext])) AND [Trap]",
    "effect": [
        "[Finder] = search 1 ([A] OR [B])",
        "[Dig] = once; no draws; dig 6 take 1",
        "[Cantrip] = draw 1",
    ],
}


def only(table):
    (row,) = table.rows
    return row["exact"]


def missing(cards):
    return Fraction(comb(56, cards), comb(60, cards))


def test_each_mulligan_is_a_new_try_at_seven_cards():
    rows = deck.exact(**FOUR, rules="magic", mulligans="0..3").rows
    assert [row["exact"] for row in rows] == [1 - missing(7) ** n for n in (1, 2, 3, 4)]


@pytest.mark.parametrize(
    ("rules", "first", "second"),
    [
        ("magic", 7, 8),
        ("commander", 8, 8),
        ("yugioh", 5, 6),
        ("hearthstone", 4, 5),
        ("one-piece", 5, 6),
    ],
)
def test_each_game_sees_its_own_number_of_cards_on_turn_one(rules, first, second):
    rows = deck.exact(**FOUR, rules=rules, mulligans=0, going="both").rows
    assert [row["exact"] for row in rows] == [1 - missing(first), 1 - missing(second)]


def test_rows_gain_their_keys_only_with_rules():
    (played,) = deck.exact(**FOUR, rules="yugioh").rows
    assert (played["turn"], played["going"], played["mulligans"]) == (1, "first", None)
    assert "turn" not in deck.exact(**FOUR, hand_size=5, effect="[A] = draw 1").rows[0]


def test_with_no_play_the_chance_is_that_of_one_hand():
    best, none = (only(deck.exact(**DIG, play=p)) for p in ("best", "none"))
    assert best == Fraction(1039370751361, 3097351569312)
    assert none == only(deck.exact(**DIG | {"effect": ()}))


def test_the_best_mix_makes_an_avoided_scenario_rare():
    screw = {"card": {"Land": 24}, "deck_size": 60, "avoid": "AT MOST 1 [Land]"}
    for more in ({"hand_size": 5}, {"rules": "magic", "turn": "1,2"}):
        rows = deck.exact(**screw, vary="Land=22..26", **more).rows
        assert {row["mix"]["Land"] for row in rows if row["best"]} == {26}


def test_held_and_gone_cards_are_out_of_the_deck():
    table = deck.exact(**PAIR, holding="A", gone=["B=2", "blank=10"], hand_size="0,3")
    assert [row["exact"] for row in table] == [0, 1 - Fraction(comb(45, 3), comb(47, 3))]


def test_a_simulated_row_counts_only_the_games_that_meet_what_is_given():
    table = deck.simulate(
        **PAIR | {"scenario": "[A] GIVEN [B]"}, hand_size=5, nb_try=10_000, seed=1
    )
    assert table.rows[0]["trials"] == pytest.approx(10_000 * (1 - missing(5)), abs=200)


def test_advice_rates_both_moves_and_names_the_cards():
    hand = {"holding": ["A", "blank=6"], "rules": "magic", "turn": 3}
    keep, mulligan = deck.advise(**PAIR, **hand).rows
    assert (keep["exact"], keep["best"], keep["bottom"]) == (Fraction(101, 689), False, [])
    assert (mulligan["exact"], mulligan["best"]) == (Fraction(16807092098623, 49906923030063), True)
    (last,) = deck.advise(**PAIR, **hand, taken=2).rows
    assert (last["move"], last["best"], last["bottom"]) == ("keep", True, ["blank", "blank"])


def test_advice_swaps_all_but_the_piece_that_is_held():
    hand = {"holding": ["A=2", "blank=5"], "rules": "lorcana"}
    keep, swap = deck.advise(**PAIR, **hand).rows
    assert (keep["exact"], sorted(swap["swap"])) == (0, ["A", *["blank"] * 5])
    assert swap["exact"] == 1 - Fraction(comb(49, 6), comb(53, 6))
    assert [row["move"] for row in deck.advise(**PAIR, **hand, taken=1)] == ["keep"]


def test_advice_plays_the_card_that_must_come_first():
    effects = ["[Pot] = first; draw 2", "[Goblin] = draw 1"]
    cards = {"card": {"A": 4, "Pot": 1, "Goblin": 1}, "deck_size": 62, "scenario": "[A]"}
    (row,) = deck.advise(**cards, effect=effects, holding=["Goblin", "Pot"]).rows
    assert (row["play_first"], row["exact"]) == ("Pot", 1 - missing(3))


def test_later_sources_of_effects_win_and_a_card_wins_over_its_group():
    cards = {"deck": Document("Spells (2)\n1 P\n1 Q\n\nOther (60)\n4 A\n56 x"), "scenario": "[A]"}
    cards |= {"holding": ["P", "Q"], "hand_size": 0}
    library = Document("<Spell> = { draw 1; }\n[P] = { draw 2; }\n[Absent] = { draw 9; }")
    assert only(deck.exact(**cards, effects=library)) == 1 - missing(3)
    assert only(deck.exact(**cards, effects=library, effect="[P] = draw 5")) == 1 - missing(6)


@pytest.mark.parametrize("game", ["magic", "yugioh", "pokemon", "lorcana"])
def test_every_shipped_effect_can_be_read(game):
    text = (EXAMPLES / f"effects/{game}.txt").read_text(encoding="utf-8")
    cards = dict.fromkeys(re.findall(r"\[(.*?)\]", text), 1)
    names = dict.fromkeys(re.findall(r"<(.*?)>", text))
    groups = [f"{name} = [{name} card]" for name in names]
    cards |= {f"{name} card": 1 for name in names}
    table = deck.check(card=cards, scenario=groups, effects=Document(text))
    assert (len(cards) > 8, table.notes) == (True, ())


POKEMON = "4 Pikachu\n4 Raichu\n4 Nest Ball\n48 Basic Lightning Energy"


@pytest.mark.parametrize(
    "told",
    [
        {"deck": Document("Basic Pokémon: 4\n" + POKEMON.replace("\n4 R", "\n\nOther: 56\n4 R"))},
        {
            "deck": Document(POKEMON),
            "card_data": Document(
                json.dumps(
                    [
                        {"name": "Pikachu", "supertype": "Pokémon", "subtypes": ["Basic"]},
                        {"name": "Raichu", "supertype": "Pokémon", "subtypes": ["Stage 1"]},
                        {"name": "Nest Ball", "supertype": "Trainer", "subtypes": ["Item"]},
                        {
                            "name": "Basic Lightning Energy",
                            "supertype": "Energy",
                            "subtypes": ["Basic"],
                        },
                    ]
                )
            ),
        },
    ],
)
def test_a_heading_or_card_data_tells_which_pokemon_are_basic(told):
    assert only(deck.exact(**told, scenario="[Pikachu]", rules="pokemon", turn=0)) == 1


def test_nest_ball_puts_its_pokemon_on_the_bench():
    effects = Document((EXAMPLES / "effects/pokemon.txt").read_text(encoding="utf-8"))
    cards = {"card": {"Pikachu": 1, "Nest Ball": 1}, "deck_size": 9, "effects": effects}
    cards |= {"holding": "Nest Ball", "hand_size": 0}
    zones = ["Basic = [Pikachu]", "Field = [Pikachu] IN FIELD", "Hand = [Pikachu] IN HAND"]
    assert [row["exact"] for row in deck.exact(**cards, scenario=zones)][1:] == [1, 0]


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"rules": "magik"}, "did you mean 'magic'"),
        ({"turn": 2}, "takes a game's `rules`"),
        ({"rules": "pokemon"}, "<Basic>"),
        ({"rules": "pokemon", "keep": "AT LEAST 5 [A]"}, "never end"),
        ({"rules": "pokemon", "keep": "[A]", "mulligans": 1}, "without limit"),
        ({"rules": "yugioh", "mulligans": 1}, "no mulligan"),
        ({"rules": "lorcana", "mulligans": 2}, "at most 1"),
        ({"rules": "magic", "holding": "A"}, "deck.advise"),
        ({"holding": "A=5"}, "the deck has 4"),
        ({"gone": "Z"}, "'Z' is not in the deck"),
        ({"set_aside": 56}, "larger than the deck"),
        ({"effect": "[A] = drow 2"}, "did you mean 'draw'"),
        ({"effect": "[A] = dig 3"}, "'take'"),
        ({"effect": "[A] = draw 101"}, "limit of 100"),
        ({"effect": "[A] = search 1 ([A] AND [A])"}, "an OR of them"),
        ({"scenario": "[A] GIVEN AT LEAST 5 [A]"}, "can never happen"),
        ({"scenario": "[A] IN PRIZES"}, "no cards are set aside"),
        ({"scenario": "[A] BY TURN 3"}, "takes a game's rules"),
        ({"scenario": "NOT ([A] BY TURN 1)"}, "top level"),
    ],
)
def test_a_question_that_cannot_be_played_says_why(more, words):
    with pytest.raises(CalcError, match=re.escape(words)):
        deck.exact(**FOUR | more, hand_size=5)


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"holding": "A"}, "blank=6 fills it up"),
        ({"holding": ["A=5", "blank=2"]}, "the deck has 4"),
        ({"holding": "blank=7", "taken": 3}, "raise `mulligans`"),
        ({"holding": ()}, "name the cards"),
    ],
)
def test_a_hand_that_cannot_be_advised_on_says_why(more, words):
    with pytest.raises(CalcError, match=words):
        deck.advise(**FOUR, rules="magic", **more)


def test_past_its_budget_exact_points_to_simulate_and_learned_play_needs_none(monkeypatch):
    monkeypatch.setattr(budget, "MAX_STEPS", 1_000)
    with pytest.raises(LimitError, match=r"deck\.simulate` does"):
        deck.exact(**DIG)
    table = deck.simulate(**DIG, play="learned", practice=20_000, nb_try=20_000, seed=1)
    assert table.rows[0]["estimate"] == pytest.approx(0.33, abs=0.015)


def test_a_list_of_which_no_hand_is_soon_solved_is_refused_untried():
    ember = {"deck": EXAMPLES / "ember-list.txt", "card_data": EXAMPLES / "ember-cards.csv"}

    def progress(task, *_):
        assert "may not finish" not in task

    with pytest.raises(LimitError, match="past the limit"):
        deck.exact(**ember, rules="magic", turn=4, scenario="AT LEAST 9 DAMAGE", progress=progress)
