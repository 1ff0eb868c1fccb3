"""Creatures, triggers and numbers in games so small that each value is worked out by hand."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from tabletop_calc import Document, InputError, deck
from tabletop_calc._games.deck.play.playout import compiled
from tabletop_calc.deck.settings import DeckSettings
from tests.play_checks import PlainMachine, PlainSearch, shares

COMMON = """
  [Land] = { once Land; stay; makes {G}; }
  [Rock] = { stay; makes {G}; }
  [Bear] = { cast; stay; creature 2/2; }
  [Shock] = { cast; damage 2; }
  [Nothing] = { cast; }
  [Token] = { creature 1/1; token; }
"""


def file_of(effects, cards, scenario, outside=""):
    """All the `cards`, written as `2 Land, 1 Bear`, are in the opening hand."""
    counts = [each.split() for each in cards.split(", ")]
    used = [line for line in COMMON.splitlines() if line.partition("]")[0][3:] in cards + effects]
    text = f"""
        deck list: {{ {" ".join(f"{name} = {copies};" for copies, name in counts)} }}
        {outside and f"outside: {{ {outside} = 1; }}"}
        effects: {{ {" ".join(used)} {effects} }}
        scenarios: {{ Goal = {{ scenario = {{ {scenario} }}; }} }}"""
    hand = sum(int(copies) for copies, _ in counts)
    return Document(text), {"rules": "magic", "hand_size": hand, "mulligans": 0}


def holds(scenario, effects, cards, turn=1, outside=""):
    document, keywords = file_of(effects, cards, scenario, outside)
    (row,) = deck.exact(document, **keywords, turn=turn).rows
    return {0: False, 1: True}[row["exact"]]


def assert_most_damage(damage, *game):
    assert damage == 0 or holds(f"AT LEAST {damage} DAMAGE", *game)
    assert not holds(f"AT LEAST {damage + 1} DAMAGE", *game)


ELF = "[Elf] = { stay; creature 1/1; makes {G}; }"
BALLISTA = """
    [Ballista] = { cast; pay {X}{X}; stay; counters self x; creature 0/0; }
    [Ballista] from field = { no tap; remove counters 1; damage 1; }"""
CRADLE = "[Cradle] = { stay; } [Cradle] from field = { add (count [Ballista]) {G}; }"
MONK = """
    [Monk] = { cast; stay; creature 1/2; haste; }
    [Monk] on cast of [Shock] = { must; pump self +1; }"""
GREAVES = """
    [Greaves] = { stay; gives attached haste; } loop limit 8;
    [Greaves] from field = { no tap; attach ([Bear] OR [Elf]); }"""
BOSS = """
    [Boss] from outside = { pay {1}; stay; creature 2/2; commander; }
    [Boss] from field = { no tap; sacrifice; damage 1; }"""
CASCADE = (
    "[Blaze] = { cast; pay {X}{G}; damage (x + 1); } [Gift] = { move 1 [Blaze] from hand to free; }"
)

DAMAGE = {
    "a new creature does not attack": (0, "", "1 Bear"),
    "it attacks on each later turn": (4, "", "1 Bear", 3),
    "prowess counts for each copy": (2 * 3 + 4, MONK, "2 Monk, 2 Shock"),
    "a lord helps the others, and its own other copy": (
        2 * 2 + 4,
        "[Lord] = { stay; creature 1/1; gives other ([Lord] OR [Bear]) +1/+1; }",
        "2 Lord, 1 Bear",
        2,
    ),
    "a creature that made mana does not attack": (
        3,
        ELF + "[Bolt] = { pay {G}; damage 3; }",
        "1 Elf, 1 Bolt",
        2,
    ),
    "with vigilance it does both": (
        4,
        ELF + "[Elf] = { vigilance; } [Bolt] = { pay {G}; damage 3; }",
        "1 Elf, 1 Bolt",
        2,
    ),
    "haste that moves on is lost": (2, GREAVES + ELF, "1 Greaves, 1 Bear, 1 Elf"),
    "the second strike has the first one's counter": (
        2 + 3,
        "[Bear] = { double strike; } [Bear] on hit = { must; counters self 1; }",
        "1 Bear",
        2,
    ),
    "infect takes no life": (0, "[Bear] = { infect; }", "1 Bear", 2),
    "a sword on one of three tokens is heard once": (
        3 + 5,
        """[Army] = { create 3 [Token]; } [Sword] = { stay; attach [Token]; }
        [Sword] on hit of attached = { must; damage 5; }""",
        "1 Army, 1 Sword",
        2,
    ),
    "a pump is worked out before any creature gains it": (
        (2 + 2) + (1 + 2),
        ELF + "[Stampede] = { pump all +(greatest power); }",
        "1 Bear, 1 Elf, 1 Stampede",
        2,
    ),
    "the end step's damage counts for its turn": (
        3,
        "[Bear] on end = { must; damage 3; }",
        "1 Bear",
    ),
    "storm copies a spell for each one before it": (
        3 + 1,
        "[Storm] = { cast; damage 1; } [Storm] on cast = { must; damage (times cast - 1); }",
        "3 Nothing, 1 Storm",
    ),
    "x is what the mana allows": (3 + 1, CASCADE, "4 Rock, 1 Blaze"),
    "x is 0 in a free cast": (1, CASCADE, "1 Gift, 1 Blaze"),
    "needs may bound x": (3, "[Pact] = { needs x <= 3; damage x; }", "1 Pact"),
    "a new copy uses its own counters": (3, BALLISTA, "6 Rock, 2 Ballista"),
    "a card that has left has its last power": (
        2 + 3,
        """[Bear] on enter = { must; counters self 3; }
        [Bear] from field = { no tap; sacrifice; damage (power self); }""",
        "1 Bear",
    ),
    "a listener that pays for a spell does not hear it": (
        0,
        "[Bear] = { defender; } [Bear] on cast of [Rite] = { must; damage 1; }"
        "[Rite] = { cast; sacrifice 1 [Bear]; }",
        "1 Bear, 1 Rite",
    ),
    "a draw from an empty deck is not heard": (
        0,
        "[Bear] on draw = { must; damage 1; } [Opt] = { draw 1; }",
        "1 Bear, 1 Opt",
    ),
    "a commander costs 1, then 3, then 5": (2, BOSS, "8 Rock", 1, "Boss"),
    "nine mana cast it three times": (3, BOSS, "9 Rock", 1, "Boss"),
    "a Lorcana character quests once it is dry": (
        2 * 2,
        "[Stitch] = { stay; creature; } [Stitch] from field = { damage 2; }",
        "1 Stitch",
        3,
    ),
}


@pytest.mark.parametrize("rule", DAMAGE)
def test_the_most_damage_is_what_the_rules_give(rule):
    assert_most_damage(*DAMAGE[rule])


def test_a_sick_creature_makes_no_mana_but_does_all_that_needs_no_tap_of_its_own():
    assert not holds("CAN PAY {G}", ELF, "1 Elf")
    assert holds("CAN PAY {G}", ELF, "1 Elf", 2)
    azusa = """[Azusa] = { stay; creature 1/2; }
        [Azusa] from field = { no tap; once; put 2 [Land]; }"""
    assert holds("AT LEAST 3 [Land] IN FIELD", azusa, "1 Azusa, 3 Land")
    druid = ELF + "[Elf] from field = { no tap; tap 3 [Elf]; add {G}{G}{G}; }"
    assert holds("CAN PAY {3}", druid, "3 Elf")
    assert not holds("CAN PAY {4}", druid, "5 Elf")


def test_a_creature_without_toughness_dies_before_it_can_be_counted():
    assert not holds("CAN PAY {G}", BALLISTA + CRADLE, "1 Ballista, 1 Cradle")
    assert holds(
        "CAN PAY {G} AND [Ballista] IN FIELD", BALLISTA + CRADLE, "1 Ballista, 1 Cradle, 2 Rock"
    )


@pytest.mark.parametrize(("word", "is_kept"), [("must;", False), ("", True)])
def test_a_drawback_is_played_where_it_is_forced(word, is_kept):
    effects = f"[Bear] on enter = {{ {word} discard 1; }}"
    assert holds("([Bear] IN FIELD) AND [Gem]", effects, "1 Bear, 1 Gem") is is_kept


@pytest.mark.parametrize(("event", "lasts"), [("upkeep", False), ("main", True)])
def test_mana_of_the_upkeep_is_gone_by_the_main_phase(event, lasts):
    assert holds("CAN PAY {G}", f"[Bear] on {event} = {{ add {{G}}; }}", "1 Bear", 2) is lasts


def test_mana_can_be_made_before_its_source_is_untapped():
    assert holds("CAN PAY {4}", "[Twiddle] = { untap all [Rock]; }", "2 Rock, 1 Twiddle")


def test_cards_are_judged_before_the_end_step_and_damage_after_it():
    effects = "[Bear] on end = { must; sacrifice; damage 3; }"
    assert holds("([Bear] IN FIELD) AND AT LEAST 3 DAMAGE", effects, "1 Bear")


def test_the_hand_is_cut_to_its_limit_after_the_turn_is_judged():
    assert holds("AT LEAST 8 [Gem]", "hand limit 7;", "8 Gem, 1 Bear")
    assert holds("EXACTLY 1 [Gem] IN DISCARD", "hand limit 7;", "8 Gem, 1 Bear", 2)
    assert holds(
        "AT LEAST 8 [Gem]", "hand limit 7; [Bear] = { no hand limit; }", "8 Gem, 1 Bear", 2
    )


def test_a_card_that_is_used_from_a_zone_can_move_itself():
    effects = """[Ghost] = { damage 1; }
        [Ghost] from discard = { once; move self from discard to hand; }"""
    assert_most_damage(2, effects, "1 Ghost")


def test_the_rest_of_a_dig_may_go_back_on_top():
    """With Look the one card in hand, Ace is among the top two of four, and is drawn next."""
    keywords = {"card": {"Look": 1, "Ace": 1}, "deck_size": 5, "hand_size": 1, "turn": 2}
    keywords |= {"rules": "magic", "mulligans": 0, "effect": "[Look] = dig 2 take 0 rest top"}
    (row,) = deck.exact(**keywords, scenario="[Ace] GIVEN [Look] BY TURN 0").rows
    assert row["exact"] == Fraction(2, 4)


@pytest.mark.parametrize(
    ("rules", "steps", "turn"),
    [
        ("commander", "creature 7/7; commander", 4),
        ("magic", "creature 7/7; commander", 7),
        ("commander", "creature 5/5; infect", 3),
        ("commander", "poison 10", 1),
        ("commander", "win", 1),
    ],
)
def test_a_race_to_forty_life_may_be_won_in_other_ways(rules, steps, turn):
    effects = f"[Boss] from outside = {{ stay; {steps}; }}"
    document, keywords = file_of(effects, "1 Gem", "AT LEAST 40 DAMAGE", "Boss")
    settings = DeckSettings.read(document, keywords | {"rules": rules, "turn": [turn - 1, turn]})
    study = settings.study(document)
    races = (compiled(study, study.shown[0], {}, replace(s, life=40)) for s in settings.situations)
    assert [shares(PlainSearch(PlainMachine(race), 500).payoff)[1] for race in races] == [0, 1]


@pytest.mark.parametrize(
    "effects",
    [
        "[Bear] on cast = { must; move self from field to hand; }",
        "[Bear] on die = { must; create 1 [Bear]; } [Bear] = { gives self +0/-2; }",
        """[Rock] from field = { no tap; pay {G}; create 1 [Token]; }
        [Token] = { makes {G}{G}; gives [Token] haste; }""",
    ],
)
def test_a_loop_through_triggers_deaths_or_haste_is_refused(effects):
    with pytest.raises(InputError, match="without end"):
        holds("AT LEAST 9 DAMAGE", effects, "1 Bear, 1 Rock")


@pytest.mark.parametrize(
    ("effect", "advice"),
    [
        ("[A] = pump self +1/+1", "'pump' takes only power"),
        ("[A] = counters self +1/+1", "a number of +1/+1 counters"),
        ("[A] = pump +2", "as in pump 1 [Name] or pump self"),
        ("[A] = pump 2 [A] +1", "for 1 card or for all"),
        ("[A] = pump self +0 untapped", "the step is 'untap'"),
        ("[A] = draw count [A]", "stands in parentheses"),
        ("[A] = damage (1 / 0)", "divides by 0"),
        ("[A] = if count [A] > 2 { draw 1 }", "'>=' or '<='"),
        ("[A] = may draw 1", "'{' before the steps of 'may'"),
        ("[A] = choose { draw 1 } else { draw 2 }", "'or' between the blocks"),
        ("[A] = repeat 2 { once; draw 1 }", "move it out of the block"),
        ("[A] on dies = draw 1", "did you mean 'on die'?"),
        ("[A] on enter [A] = draw 1", "'of' and the cards"),
        ("[A] on enter while in discard = draw 1", "'of' and the cards"),
        ("[A] on enter = draw x", "speaks of x, but no cost does"),
        ("[A] on upkeep = damage (power it)", "'on upkeep' has none"),
        ("[A] = must; draw 1", "'must' belongs in a trigger"),
        ("[A] = stay; creature 2/2; flying", "'flying' does nothing"),
        ("[A] = stay; creature 2", "between the power and the toughness"),
        ("[A] = stay; gives [A]", "what it gives"),
        ("[A] = stay; gives self +x/+0", "holds all the time"),
        ("[A] = raise energy 1", "such as $energy"),
        ("[A] = move 1 [A] to hand", "'from', as in"),
        ("[A] from field = tap self; draw 1", "leave out 'tap self'"),
        ("loop limit 0", "would allow no play"),
    ],
)
def test_a_likely_slip_is_told_with_its_cure(effect, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        deck.exact(card={"A": 2}, deck_size=9, scenario="[A]", effect=effect)


def test_a_test_may_start_with_a_parenthesis_and_follow_else():
    steps = "if (count [Rock] + 1) * 2 >= 9 { damage 9; } else if [Rock] IN FIELD { damage 4; }"
    assert_most_damage(4, f"[Spell] = {{ {steps} }}", "1 Spell, 3 Rock")
