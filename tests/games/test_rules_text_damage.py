"""Cards from rules text, played out. Each figure is the most damage there is, worked out by hand."""

# ruff: noqa: E501 (A card and its game read best on one line.)

from collections import Counter
from fractions import Fraction

import pytest

from tabletop_calc import deck
from tests.games.test_rules_text import data, record


def card(type_line, cost, text, size="/", name="Test"):
    power, toughness = size.split("/")
    return record(name, type_line, cost, text, power=power, toughness=toughness, loyalty="3")


OTHERS = [
    card("Creature — Bear", "{R}", "", "2/2", "Bear"),
    card("Artifact Creature", "{3}", "Haste", "3/3", "Golem"),
    card("Artifact Creature", "{0}", "Haste", "0/2", "Kite"),
    card("Artifact — Equipment", "{0}", "Equip {0}", name="Axe"),
    card("Instant", "{R}", "Bolt deals 3 damage to any target.", name="Bolt"),
    card("Instant", "{0}", "Each opponent loses 1 life.", name="Spark"),
    card("Sorcery", "{3}", "Target player loses 9 life.", name="Doom"),
    card("Instant", "{R}", "You gain 4 life.", name="Salve"),
    card("Instant", "{0}", "Destroy target creature.", name="Murder"),
    card("Instant", "{0}", "You may put a creature card from your hand onto the battlefield.", name="Call"),
    card("Instant", "{0}", "You may cast a sorcery card from your hand without paying its mana cost.", name="Gift"),
    card("Legendary Creature", "{9}", "Haste", "5/5", "Hero"),
    card("Instant", "{R}", "Target creature gets +3/+3 until end of turn.", name="Rage"),
    card("Artifact", "{0}", "Sacrifice a creature: Each opponent loses 1 life.", name="Altar"),
    card("Instant", "{0}", "Return target creature card from your graveyard to the battlefield.", name="Rise"),
]  # fmt: skip
DEALS = "deals {} damage to each opponent".format
GAMES = {
    "dash": (card("Creature", "{2}{R}", "Dash {R}", "3/1"), "Mountain", 2, 6),
    "equip": (card("Artifact — Equipment", "{1}", "Equipped creature gets +2/+0.\nEquip {1}"), "Mountain Mountain Bear", 2, 4),
    "aura": (card("Enchantment — Aura", "{R}", "Enchant creature\nEnchanted creature gets +2/+2.\n{R}: Enchanted creature gets +1/+0 until end of turn."), "Mountain Mountain Bear", 2, 5),
    "what is attached": (card("Creature", "{R}", "Test gets +2/+0 for each Equipment attached to it.", "1/1"), "Mountain Axe", 2, 3),
    "crew": (card("Artifact — Vehicle", "{1}", "Crew 2", "5/5"), "Mountain Bear", 2, 5),
    "a new land does not attack": (card("Land", "", "{0}: Test becomes a 3/3 Elemental creature until end of turn. It's still a land."), "", 2, 3),
    "loyalty": (card("Planeswalker", "{R}", f"+1: You gain 1 life.\n−5: Test {DEALS(7)}."), "Mountain", 5, 7),
    "saga": (card("Enchantment — Saga", "{R}", f"I, II — Test {DEALS(1)}.\nIII — Test {DEALS(5)}."), "Mountain", 4, 7),
    "class": (card("Enchantment — Class", "{R}", f"{{R}}: Level 2\nAt the beginning of your end step, Test {DEALS(2)}."), "Mountain", 2, 2),
    "kicker": (card("Sorcery", "{R}", f"Kicker {{1}}\nTest {DEALS(2)}. If this spell was kicked, it {DEALS(5)} instead."), "Mountain Mountain", 2, 5),
    "undying": (card("Creature", "{R}", f"Haste, undying\nSacrifice Test: It {DEALS(2)}.", "1/1"), "Mountain", 1, 6),
    "modular": (card("Artifact Creature", "{0}", "Modular 2\nSacrifice Test: You gain 1 life.", "0/0"), "Kite", 1, 2),
    "echo": (card("Creature", "{R}", "Haste\nEcho {2}{R}", "3/3"), "Mountain", 3, 3),
    "cumulative upkeep": (card("Creature", "{R}", "Haste\nCumulative upkeep {R}", "3/3"), "Mountain", 4, 6),
    "suspend": (card("Sorcery", "{5}{R}", f"Test {DEALS(3)}.\nSuspend 2—{{R}}"), "Mountain", 3, 3),
    "suspend waits": (card("Sorcery", "{5}{R}", f"Test {DEALS(3)}.\nSuspend 2—{{R}}"), "Mountain Spark", 2, 1),
    "rebound": (card("Sorcery", "{R}", f"Test {DEALS(2)}.\nRebound"), "Mountain", 3, 4),
    "buyback": (card("Instant", "{R}", f"Buyback {{0}}\nTest {DEALS(1)}."), "Mountain Mountain", 2, 3),
    "convoke": (card("Instant", "{1}{R}{R}", f"Convoke\nTest {DEALS(9)}."), "Mountain Bear Bear", 3, 11),
    "doubling": (card("Enchantment", "{R}", "If a source you control would deal damage to a permanent or player, it deals double that damage instead."), "Mountain Bolt", 2, 6),
    "unless": (card("Creature", "{R}", "Haste\nTest can't attack unless you control two or more lands.", "5/5"), "Mountain Mountain", 2, 5),
    "no untapping": (card("Artifact", "{0}", f"Test doesn't untap during your untap step.\n{{T}}: Test {DEALS(2)}."), "", 3, 2),
    "exert": (card("Creature", "{R}", "Haste\nYou may exert Test as it attacks. When you do, it gets +4/+0 until end of turn.", "1/1"), "Mountain", 2, 6),
    "exalted": (card("Creature", "{R}", "Exalted", "1/1"), "Mountain", 2, 2),
    "that much life": (card("Enchantment", "{R}", "Whenever you gain life, target opponent loses that much life."), "Mountain Salve", 2, 4),
    "its mana value": (card("Artifact", "{0}", "Whenever you cast a spell, Test deals damage equal to that spell's mana value to each opponent."), "Mountain Bear", 1, 1),
    "restricted mana": (card("Land", "", "{T}: Add {C}{C}{C}. Spend this mana only to cast artifact spells."), "Golem Doom", 1, 3),
    "removal triggers nothing": (card("Creature", "{R}", "Haste, prowess", "1/1"), "Mountain Murder Spark", 1, 3),
    "a token for a turn": (card("Sorcery", "{R}", "Create two 3/1 red Elemental creature tokens with haste. Exile them at the beginning of the next end step."), "Mountain", 2, 6),
    "a token of size X": (card("Sorcery", "{X}{R}", "Create an X/X red Elemental creature token with haste."), "Mountain Mountain Mountain", 3, 2),
    "a second target": (card("Sorcery", "{0}", "Target creature gets +3/+3 until end of turn. Another target creature gets +2/+2 until end of turn."), "Kite", 1, 3),
    "more damage instead": (card("Instant", "{R}", "Kicker {0}\nTest deals 2 damage to any target. If this spell was kicked, it deals 4 damage instead."), "Mountain", 1, 4),
    "another way to pay": (card("Instant", "{5}{R}", f"You may sacrifice a Mountain rather than pay this spell's mana cost.\nTest {DEALS(4)}."), "Mountain", 1, 4),
    "the sacrificed power": (card("Instant", "{0}", "As an additional cost to cast this spell, sacrifice a creature.\nTest deals damage equal to the sacrificed creature's power to any target."), "Mountain Bear", 1, 2),
    "doubled counters": (card("Creature", "{0}", "Haste\nIf one or more +1/+1 counters would be put on a creature you control, twice that many +1/+1 counters are put on it instead.\nWhenever Test attacks, put a +1/+1 counter on it.", "1/1"), "", 1, 3),
    "shroud": (card("Creature", "{0}", "Haste, shroud\n{T}: Add {R}.\n{R}: Target creature gets +3/+3 until end of turn.", "1/1"), "Mountain", 1, 1),
    "the opponent has no lands": (card("Sorcery", "{0}", "Test deals damage to each player equal to the number of lands that player controls."), "Mountain Spark", 1, 1),
    "nothing discarded": (card("Artifact", "{0}", f"{{T}}: You may discard your hand. Test {DEALS('that much')}."), "Doom Doom", 2, 2),
    "life runs out": (card("Enchantment", "{0}", f"Pay 8 life: Test {DEALS(1)}."), "", 2, 2),
    "too few lands to give up": (card("Land", "", "Test enters tapped.\nWhen Test enters, sacrifice two lands.\n{T}: Add {C}{C}{C}."), "Doom Spark", 2, 1),
    "a legend that is put": (card("Instant", "{0}", "You may put a creature card from your hand onto the battlefield."), "Call Hero Hero", 1, 5),
    "each other": (card("Artifact", "{0}", "Each creature you control gets +1/+1 for each other creature you control."), "Kite Kite", 1, 2),
    "two targets": (card("Instant", "{0}", "Up to two target creatures each get +2/+2 until end of turn."), "Mountain Kite Bear", 1, 2),
    "protection": (card("Creature", "{0}", "Haste, protection from red", "1/1"), "Mountain Rage", 1, 1),
    "lost life is not doubled": (card("Enchantment", "{0}", "If a source would deal damage to a permanent or player, it deals double that damage instead."), "Mountain Bolt Spark", 1, 7),
    "it comes tapped for good": (card("Creature", "{0}", "Test enters tapped and doesn't untap during your untap step.", "7/7"), "Spark", 3, 1),
    "gone after combat": (card("Creature", "{0}", "Haste\nWhen Test attacks, exile it at end of combat.", "3/3"), "Altar", 1, 3),
    "a cast trigger comes first": (card("Creature", "{0}", "Haste\nWhen you cast this spell, creatures you control get +2/+2 until end of turn.", "1/1"), "Kite", 1, 3),
    "kicked only when cast": (card("Creature", "{0}", f"Kicker {{R}}\nWhen Test enters, if it was kicked, it {DEALS(5)}.", "1/1"), "Mountain Altar Rise", 1, 7),
    "a sweeper of size X": (card("Sorcery", "{X}{R}", "Test deals X damage to each creature and each player."), "Mountain Mountain Bear", 2, 3),
    "X life": (card("Instant", "{0}", f"As an additional cost to cast this spell, pay X life.\nTest {DEALS('X')}."), "", 1, 19),
    "proliferate": (card("Creature", "{0}", "Haste\nTest enters with a +1/+1 counter on it.\nWhenever Test attacks, proliferate.", "0/0"), "Kite", 2, 5),
    "all counters doubled": (card("Creature", "{0}", "Haste, graft 2\nWhenever Test attacks, double the number of +1/+1 counters on each creature you control.", "0/0"), "Kite", 1, 4),
    "devour": (card("Creature", "{0}", "Haste, devour 2", "1/1"), "Kite Kite", 1, 5),
    "from the graveyard": (card("Enchantment", "{0}", "Once during each of your turns, you may cast a creature spell from your graveyard."), "Kite Altar", 2, 3),
    "life of this turn": (card("Artifact", "{0}", "At the beginning of your end step, each opponent loses life equal to the amount of life you gained this turn."), "Mountain Salve", 2, 4),
    "one ability for good": (card("Enchantment", "{0}", f"As Test enters, choose Sun or Moon.\n• Sun — At the beginning of your upkeep, Test {DEALS(3)}.\n• Moon — At the beginning of your end step, Test {DEALS(1)}."), "", 2, 3),
    "a mode twice": (card("Sorcery", "{0}", f"Choose two. You may choose the same mode more than once.\n• Test {DEALS(2)}.\n• Test {DEALS(1)}."), "", 1, 4),
    "a cheaper ability": (card("Artifact", "{0}", f"{{2}}, {{T}}: Test {DEALS(4)}. This ability costs {{1}} less to activate for each creature you control."), "Mountain Kite", 1, 4),
    "exhaust has its costs": (card("Artifact", "{0}", f"Exhaust — Sacrifice a creature: Test {DEALS(4)}."), "Spark Bear", 1, 1),
    "those with a counter": (card("Creature", "{0}", f"Test enters with two +1/+1 counters on it.\nAt the beginning of your end step, Test {DEALS(1)} for each creature you control with a +1/+1 counter on it.", "0/0"), "Kite", 1, 1),
    "no target before it comes": (card("Artifact", "{0}", "Whenever you cast a creature spell, target creature you control gets +2/+2 until end of turn."), "Kite Spark", 1, 1),
    "no target of red spells": (card("Creature", "{0}", "Haste\nTest can't be the target of blue or red spells.", "1/1"), "Mountain Rage", 1, 1),
    "unearthed once": (card("Creature", "{0}", "Unearth {0}", "0/1"), "Altar", 1, 2),
    "used in combat": (card("Creature", "{0}", "Haste\n{R}: Attacking creatures you control get +X/+X until end of turn, where X is the number of attacking creatures.", "1/1"), "Mountain Kite", 1, 5),
    "too few to discard": (card("Sorcery", "{0}", f"Discard three cards, then Test {DEALS('that much')}."), "Spark", 1, 1),
    "a counter may be left off": (card("Artifact", "{0}", "At the beginning of your upkeep, you may put a charge counter on Test.\n{T}: If there are no charge counters on Test, it deals 2 damage to each opponent."), "", 2, 4),
    "counters wear off": (card("Creature", "{0}", "Test enters with two ore counters on it.\nAt the beginning of your upkeep, remove an ore counter from Test.\nTest gets +1/+0 for each ore counter on it.", "1/1"), "", 3, 3),
    "a legendary sorcery": (card("Legendary Sorcery", "{0}", f"Test {DEALS(4)}."), "Spark Kite", 1, 1),
    "the cost is no target": (card("Creature", "{0}", f"When Test enters, it {DEALS(5)}.\n{{R}}, Sacrifice Test: Return target creature card from your graveyard to the battlefield.", "1/1"), "Mountain Kite Altar", 1, 7),
    "an if holds for the whole trigger": (card("Artifact", "{0}", f"When Test enters, if you control a creature, draw a card. Test {DEALS(5)}."), "Spark", 1, 1),
    "two anthems add up": (card("Artifact", "{0}", "Creatures you control get +1/+1.\nArtifact creatures you control get +1/+1."), "Kite", 1, 2),
    "training needs an attacker": (card("Creature", "{0}", "Haste, training", "1/1"), "Mountain Bear", 1, 1),
    "training": (card("Creature", "{0}", "Haste, training", "1/1"), "Mountain Bear", 2, 5),
    "nothing to discard": (card("Sorcery", "{0}", f"Discard a card, then Test {DEALS(2)}."), "", 1, 2),
    "an Aura that takes its host along": (card("Enchantment — Aura", "{0}", f"Enchant creature\nAt the beginning of your upkeep, Test {DEALS(5)}. Sacrifice Test.\nWhen Test leaves the battlefield, destroy enchanted creature."), "Mountain Bear", 3, 4),
    "a vow": (card("Enchantment — Aura", "{0}", "Enchant creature\nEnchanted creature gets +2/+2 and can't attack you or a planeswalker you control."), "Kite", 1, 2),
    "a copy for a turn": (card("Sorcery", "{0}", "Create a token that's a copy of target creature you control, except it has haste. At the beginning of the next end step, exile it."), "Mountain Bear", 2, 4),
    "a copy has its original's abilities": (card("Sorcery", "{0}", "Create two tokens that are copies of target creature."), "Call Golem", 1, 9),
    "no legend is copied": (card("Sorcery", "{0}", "Create a token that's a copy of target creature."), "Call Hero", 1, 5),
    "a copy of each": (card("Sorcery", "{0}", "For each artifact you control, create a token that's a copy of it."), "Call Golem Axe", 1, 6),
    "a copy of what enters": (card("Enchantment", "{0}", "Whenever a nontoken creature you control enters, create a token that's a copy of that creature."), "Call Golem", 2, 12),
    "a clone": (card("Creature", "{R}", "You may have Test enter as a copy of any creature on the battlefield, except it's an artifact in addition to its other types.", "0/0"), "Mountain Call Golem", 1, 6),
    "a guest": (card("Sorcery", "{0}", "You may put a creature card from your hand onto the battlefield. That creature gains haste. Sacrifice it at the beginning of the next end step."), "Bear", 2, 2),
    "retrace": (card("Sorcery", "{0}", f"Test {DEALS(1)}.\nRetrace"), "Mountain Mountain Mountain", 1, 4),
    "sunburst": (card("Artifact Creature", "{2}", "Haste\nSunburst", "0/0"), "Mountain Mountain Bolt", 2, 4),
    "a colour was spent": (card("Creature", "{1}", "Haste\nWhen Test enters, sacrifice it unless {R} was spent to cast it.", "2/2"), "Mountain", 1, 2),
    "a colour was not spent": (card("Creature", "{1}", "Haste\nWhen Test enters, sacrifice it unless {U} was spent to cast it.", "2/2"), "Mountain Spark", 1, 1),
    "join forces": (card("Sorcery", "{R}", "Join forces — Starting with you, each player may pay any amount of mana. Each player loses X life, where X is the total amount of mana paid this way."), "Mountain Mountain Mountain", 3, 2),
    "bolster": (card("Creature", "{0}", "When Test enters, bolster 3.", "1/1"), "Kite Spark", 1, 1),
    "another's counter": (card("Artifact", "{0}", f"When Test enters, put a +1/+1 counter on target creature.\nRemove a +1/+1 counter from a creature you control: Test {DEALS(4)}."), "Kite", 1, 5),
    "destroyed this way": (card("Sorcery", "{0}", f"Destroy all artifacts. Test {DEALS(2)} for each artifact destroyed this way."), "Kite Axe", 1, 4),
    "a sweep by mana value": (card("Sorcery", "{X}", f"Destroy each artifact with mana value X or less. Test {DEALS(1)}."), "Kite Altar", 1, 2),
    "haste from the graveyard": (card("Creature", "{0}", "As long as Test is in your graveyard and you control a Mountain, creatures you control have haste.", "0/1"), "Mountain Bear Altar", 1, 4),
    "a pump that also deals damage": (card("Creature", "{0}", "Haste\n{R}: Test gets +1/+0 until end of turn and deals 2 damage to any target. Any player may activate this ability.", "1/1"), "Mountain", 1, 4),
    "a dearer ability": (card("Artifact", "{0}", f"{{T}}, {{0}}: Test {DEALS(2)}. This ability costs {{1}} more to activate for each card in your hand."), "Doom Hero Mountain Spark", 1, 1),
    "an exiled creature card": (card("Artifact", "{0}", f"{{0}}: Exile target card from a graveyard. If it was a creature card, Test {DEALS(3)}."), "Kite Altar Spark", 1, 5),
    "a mode that gains life": (card("Creature", "{0}", f"When Test enters, choose one —\n• You gain 2 life.\n• Destroy target land.\nWhenever you gain life, Test {DEALS(3)}.", "1/1"), "", 1, 3),
    "a free spell is not kicked": (card("Sorcery", "{4}", f"Kicker {{9}}\nTest {DEALS(2)}. If this spell was kicked, instead it {DEALS(5)}."), "Gift", 1, 2),
    "an Aura that is given up": (card("Enchantment — Aura", "{0}", "Enchant creature\nSacrifice Test: Enchanted creature gets +3/+3 until end of turn."), "Kite", 2, 3),
}  # fmt: skip


def chances(tested, cards, hand_size, turn, most):
    table = deck.exact(
        card=Counter(["Test", *cards]), deck_size=len(cards) + 1, hand_size=hand_size, turn=turn,
        card_data=data(tested, *OTHERS), effects="auto", rules="magic", mulligans=0,
        scenario=[f"AT LEAST {most} DAMAGE", f"AT LEAST {most + 1} DAMAGE"],
    )  # fmt: skip
    return [row["exact"] for row in table]


@pytest.mark.parametrize("name", GAMES)
def test_a_hand_deals_what_it_can_and_no_more(name):
    tested, others, turn, most = GAMES[name]
    assert chances(tested, others.split(), len(others.split()) + 1, turn, most) == [1, 0]


@pytest.mark.parametrize(("text", "thirds"), [("", 2), ("Skip your draw step.", 1)])
def test_a_draw_step_is_skipped(text, thirds):
    """Two damage takes both Sparks, or Test on the first turn and a Spark drawn on the second."""
    tested = card("Creature", "{0}", text, "1/1")
    assert chances(tested, ["Spark"] * 2, 1, 2, 2) == [Fraction(thirds, 3), 0]


@pytest.mark.parametrize(
    "text",
    [
        f"Cascade\nTest {DEALS(1)}.",
        "Exile the top two cards of your library. You may play them this turn.",
    ],
)
def test_cards_are_played_from_the_deck(text):
    """Two damage takes Test as the one card in hand."""
    assert chances(card("Sorcery", "{R/P}", text), ["Spark"] * 2, 1, 1, 2) == [Fraction(1, 3), 0]
