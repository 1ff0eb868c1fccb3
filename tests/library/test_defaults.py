"""An ordinary slip is answered rightly, or refused with what to write."""

import json
import re
from fractions import Fraction

import pytest

from tabletop_calc import Document, InputError, deck
from tabletop_calc._games.deck.cards.spelling import is_misspelling
from tests.support import scenario_text, write

BURN = Document("4 Lightning Bolt\n56 Mountain\n\nSideboard\n2 Wall", "burn")
FOUR_IN_SEVEN = Fraction(38962, 97527)
BOLT = {
    "object": "card",
    "name": "Lightning Bolt",
    "layout": "normal",
    "mana_cost": "{R}",
    "type_line": "Instant",
    "oracle_text": "Lightning Bolt deals 3 damage to any target.",
    "flavor_name": "Hadoken",
}
DATA = Document(json.dumps([BOLT]), "cards.json")


def chance(file=None, **keywords):
    return deck.exact(file, **{"deck": BURN} | keywords).rows[0]["exact"]


def questions(expression):
    return Document(f"scenarios: {{ s = {{ scenario = {{ {expression} }}; }} }}")


@pytest.mark.parametrize(
    ("text", "more", "cards"),
    [
        ("4 A\n36 Island", {}, 7),
        ("Pokémon: 1\n60 A", {}, 7),
        ("Monsters\n60 A", {}, 5),
        ("59 A", {}, 5),
        ("4 A\n56 Lightning Bolt", {"card_data": DATA}, 7),
    ],
)
def test_the_hand_is_the_games(text, more, cards):
    assert deck.exact(deck=Document(text), scenario="[A]", **more).rows[0]["cards"] == cards


def test_a_large_deck_of_no_known_game_needs_a_hand_unless_it_is_a_files_own():
    with pytest.raises(InputError, match="give `hand_size`"):
        chance(deck=Document("60 A"), scenario="[A]")
    assert deck.exact(Document(scenario_text(["Island = 60"], s="[Island]"))).rows[0]["cards"] == 5


@pytest.mark.parametrize(
    ("keywords", "advice"),
    [
        ({"scenario": "[Lightning Blot]"}, "did you mean 'Lightning Bolt'"),
        ({"scenario": "[Z]"}, "[Z] is not in the deck"),
        ({"scenario": "<G>", "group": "G=Mountain; Z"}, "'Z' matches no card"),
        ({"scenario": "[Mountain]", "effect": "[Z] = { draw 1; }"}, "[Z] is not in the deck"),
        ({"file": questions("[Lightning Blot]")}, "`exact_names` takes it as written"),
        ({"scenario": "[Mountain]", "card": "Lightning Blot=2"}, "did you mean 'Lightning Bolt'"),
        ({"scenario": "[Wall] OR [Mountain] AND [Wall]"}, "or [Wall] OR ([Mountain] AND [Wall])"),
        ({"scenario": "[Mountain] IN FIELD"}, "no card does anything"),
        ({"scenario": "AT LEAST 3 DAMAGE"}, "no card does anything"),
        ({"scenario": "[Mountain]", "effects": Document("<Land> = { stay; }")}, "give `group`"),
        (
            {"scenario": "[Mountain]", "effect": ["[Mountain] = { draw 1; }"] * 2},
            "start this entry with 'also'",
        ),
        ({"scenario": "<Land>", "card": "Z=1", "card_data": DATA}, "cards.json lacks 'Z'"),
    ],
)
def test_a_slip_is_refused_with_what_was_meant(keywords, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        chance(**keywords)


def test_a_file_may_name_cards_that_the_deck_lacks():
    assert chance(questions("[Z] OR [Lightning Bolt]")) == FOUR_IN_SEVEN
    assert chance(questions("[Lightning Blot]"), exact_names=True) == 0


def test_a_file_of_effects_may_describe_a_type_that_the_deck_lacks():
    effects = Document("<Aura> = { draw 1; }")
    assert chance(scenario="<Instant>", card_data=DATA, effects=effects) == FOUR_IN_SEVEN


def test_an_option_may_name_a_card_of_another_list():
    lists = [Document("60 Island", "blue"), BURN]
    table = deck.exact(deck=lists, scenario="[Lightning Bolt]")
    assert [row["exact"] for row in table] == [0, FOUR_IN_SEVEN]


@pytest.mark.parametrize(
    ("name", "card", "is_slip"),
    [
        ("Lightening Bolt", "Lightning Bolt", True),
        ("Pot Greed", "Pot of Greed", True),
        ("Solring", "Sol Ring", True),
        ("Z", "A", False),
        ("Card 2", "Card 1", False),
        ("Cat", "Bat", False),
        ("Lightning Helix", "Lightning Bolt", False),
    ],
)
def test_what_is_a_likely_misspelling(name, card, is_slip):
    assert is_misspelling(name, card) == is_slip


def test_the_data_need_not_know_basic_lands_or_cards_that_are_declared_blank():
    listed = Document("4 Hadoken\n55 Mountain\n1 Z")
    asked = {"deck": listed, "card_data": DATA}
    assert chance(**asked, scenario="<Instant>", unknown="blank") == FOUR_IN_SEVEN
    assert chance(**asked, scenario="[Lightning Bolt]") == FOUR_IN_SEVEN


def test_a_question_about_mana_reads_the_effects_from_card_data():
    asked = {"scenario": "CAN PAY {R}", "card_data": DATA, "hand_size": 1}
    assert chance(**asked) == Fraction(56, 60)


def test_brawl_has_a_free_mulligan_and_no_first_draw():
    asked = {"scenario": "[Lightning Bolt]", "rules": "brawl", "commander": "none"}
    table = deck.exact(deck=BURN, mulligans="0,1", **asked)
    assert [row["exact"] for row in table] == [FOUR_IN_SEVEN, 1 - (1 - FOUR_IN_SEVEN) ** 2]


def test_a_warning_on_a_settings_file_is_in_the_json(calc):
    write("my.properties", "colour=blue\nnb-card-min=2\nnb-card-max=2")
    done = calc("exact --config my.properties --no-export --format json")
    assert "colour" in done.json["warnings"][0]


@pytest.mark.parametrize("ending", ["json", "md", "html"])
def test_a_warning_is_saved_with_the_result(calc, ending, tmp_path):
    write("list.txt", "4 A\n56 Island\n\nSideboard\n2 Wall")
    calc(f"deck exact --deck list.txt --scenario [Wall] --save out.{ending}")
    assert "is only in the sideboard" in (tmp_path / f"out.{ending}").read_text()
