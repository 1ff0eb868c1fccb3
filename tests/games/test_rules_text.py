"""Effects from rules text. The cards are our own, in the wordings of real ones."""

# ruff: noqa: E501 (A card and its entries read best on one line.)

import json
from fractions import Fraction

import pytest

from tabletop_calc import Document, InputError, deck
from tests.support import EXAMPLES, write

BASE = {"Forest": 8, "Island": 8}
SEARCH = "Search your library for"


def record(name, type_line, cost="", text="", **more):
    return {"name": name, "type_line": type_line, "mana_cost": cost, "oracle_text": text, **more}


def data(*records):
    return json.dumps(records).encode()


def read(type_line, cost, text, *others, copies=1, commander=None):
    """The row of a card named X, in a deck with Forests, Islands and the others."""
    counts = {"X": copies, **BASE, **{each["name"]: 4 for each in others}}
    records = [record("X", type_line, cost, text, power="2", toughness="2", loyalty="3"), *others]
    lines = [f"{n} {name}" for name, n in counts.items()]
    if commander:
        records.append(record("Boss", "Legendary Creature", commander))
        lines.append("CM: 1 Boss")
    return deck.effects(deck=Document("\n".join(lines)), card_data=data(*records)).row(card="X")


BASICS = "([Forest] OR [Island])"
LAND = "[X] = { once Land; stay"
WHOLE = [
    ("Creature — Bear", "{1}{G}", "Flying, trample\nWhen X enters, you gain 2 life.", "[X] = { cast; pay {1}{G}; stay; creature 2/2; }"),
    ("Instant", "{R}", "X deals 3 damage to any target.", "[X] = { cast; pay {R}; damage 3; }"),
    ("Sorcery", "{B}", "Target opponent discards two cards.", "[X] = { cast; pay {B}; }"),
    ("Land — Swamp Plains", "", "({T}: Add {B} or {W}.)\nAs this land enters, you may pay 2 life. If you don't, it enters tapped.", LAND + "; makes {W/B}; }"),
    ("LAND - SWAMP", "", "", LAND + "; makes {B}; }"),
    ("Land", "", "X enters the battlefield tapped.\n{T}: Add {U} or {R} to your mana pool.", LAND + "; enters tapped; makes {U/R}; }"),
    ("Land", "", "This land enters tapped unless you control a Forest or a Swamp.", LAND + "; enters tapped unless [Forest] IN FIELD; }"),
    ("Land", "", "This land enters tapped unless you control a Swamp.", LAND + "; enters tapped; }"),
    ("Land", "", "This land enters tapped unless you control two or fewer other lands.", LAND + "; enters tapped unless AT MOST 2 <land you control> IN FIELD; }"),
    ("Land", "", "This land enters tapped unless you control two or more basic lands.", LAND + f"; enters tapped unless AT LEAST 2 {BASICS} IN FIELD; }}"),
    ("Land", "", "As this land enters, you may reveal an Island card from your hand. If you don't, this land enters tapped.", LAND + "; enters tapped unless [Island] IN HAND; }"),
    ("Land", "", f"{{T}}, Pay 1 life, Sacrifice this land: {SEARCH} an Island or Swamp card, put it onto the battlefield, then shuffle.", LAND + "; } [X] from field = { sacrifice self; search 1 [Island] to field; }"),
    ("Land", "", "{G/U}, {T}: Add {G}{G}, {G}{U}, or {U}{U}.", LAND + "; } [X] from field = { pay {G/U}; add {G/U}{G/U}; }"),
    ("Land", "", "{T}: Add {C}. If you control a Forest and an Island, add {C}{C} instead.", LAND + "; makes {C}; makes {C}{C} if [Forest] IN FIELD ALSO [Island] IN FIELD; }"),
    ("Land", "", "When this land enters, scry 1.\nCycling {2} ({2}, Discard this card: Draw a card.)", LAND + "; } also [X] = { pay {2}; draw 1; } [X] on enter = { must; scry 1; }"),
    ("Creature — Elf", "{G}", "{T}: Add one mana of any color.", "[X] = { cast; pay {G}; stay; creature 2/2; makes {any}; }"),
    ("Creature — Elf", "{G}", "Haste\n{T}: Add {R}.", "[X] = { cast; pay {G}; stay; creature 2/2; haste; makes {R}; }"),
    ("Creature — Ape", "{2}", "Exile X from your hand: Add {R}.\nSwampcycling {2}, islandcycling {1}", "[X] = { cast; pay {2}; stay; creature 2/2; } also [X] = { add {R}; } also [X] = { pay {1}; search 1 [Island]; }"),
    ("Instant", "{B}", "Add {B}{B}{B}.", "[X] = { cast; pay {B}; add {B}{B}{B}; }"),
    ("Sorcery", "{R}", "As an additional cost to cast this spell, discard a card.\nDraw two cards and create a Treasure token.", "[X] = { cast; pay {R}; discard 1; draw 2; create 1 [Treasure]; }"),
    ("Sorcery", "{G}", f"{SEARCH} up to two basic land cards, reveal those cards, put one onto the battlefield tapped and the other into your hand, then shuffle.", "[X] = { cast; pay {G}; search 1 ([Forest] OR [Island]) to field tapped; search 1 ([Forest] OR [Island]); }"),
    ("Instant", "{B}", f"{SEARCH} a card, then shuffle and put that card on top. You lose 2 life.", "[X] = { cast; pay {B}; search 1 to top; }"),
    ("Instant", "{B}", f"{SEARCH} a nonbasic card with mana value 1 or less, put that card into your graveyard, then shuffle.", "[X] = { cast; pay {B}; search 1 [X] to discard; }"),
    ("Instant", "{U}", "Surveil 2, then draw a card.", "[X] = { cast; pay {U}; dig 2 take 2 to top rest discard; draw 1; }"),
    ("Sorcery", "{G}", "Look at the top four cards of your library. You may reveal a Forest card from among them and put it into your hand. Put the rest on the bottom of your library in a random order.", "[X] = { cast; pay {G}; dig 4 take 1 [Forest] rest bottom; }"),
    ("Sorcery", "{R}", "Draw two cards, then discard two cards.\nFlashback {2}{R}", "[X] = { cast; pay {R}; draw 2; discard 2; } [X] from discard = { cast 1; pay {2}{R}; draw 2; discard 2; }"),
    ("Instant", "{U}", "Choose one —\n• Counter target spell.\n• Draw a card.", "[X] = { cast; pay {U}; draw 1; }"),
    ("Instant", "{U}", "Reveal the top three cards of your library. An opponent separates those cards into two piles. Put one pile into your hand and the other into your graveyard.", "[X] = { cast; pay {U}; dig 2 take 2 rest discard; dig 1 take 0 rest discard; }"),
    ("Instant", "{U}", "Reveal the top three cards of your library and separate them into two piles. An opponent chooses one of those piles. Put that pile into your hand and the other into your graveyard.", "[X] = { cast; pay {U}; dig 1 take 1 rest discard; dig 2 take 0 rest discard; }"),
    ("Instant", "{U}", "Clash with an opponent. If you win, draw a card.", "[X] = { cast; pay {U}; scry 1; }"),
    ("Sorcery", "{U}", f"{SEARCH} a Forest card or a card with flash, put it into your hand, then shuffle.", "[X] = { cast; pay {U}; search 1 [Forest]; }"),
    ("Creature — Aurochs", "{G}", "{T}: Draw a card for each Aurochs you control.", "[X] = { cast; pay {G}; stay; creature 2/2; } [X] from field = { draw (count [X]); }"),
    ("Instant", "{U}", "Draw up to two cards.", "[X] = { cast; pay {U}; repeat 2 { may { draw 1; } } }"),
    ("Sorcery", "{G}", "Target player searches their library for a Forest card, puts it onto the battlefield, then shuffles.", "[X] = { cast; pay {G}; search 1 [Forest] to field; }"),
    ("Sorcery", "{G}", "Each player puts a Forest card from their hand onto the battlefield.", "[X] = { cast; pay {G}; put 1 [Forest]; }"),
    ("Sorcery", "{G}", "Each player other than target player draws a card.", "[X] = { cast; pay {G}; draw 1; }"),
    ("Sorcery", "{G}", "Return all lands that aren't Forests to their owners' hands. Draw a card.", "[X] = { cast; pay {G}; move all [Island] from field to hand; draw 1; }"),
    ("Sorcery", "{R}", "Choose any target, then choose another target for each time X was kicked. X deals 2 damage to each of them.", "[X] = { cast; pay {R}; damage 2; }"),
    ("Sorcery", "{R}", 'Create a colorless artifact token named Ember with "{T}: Add {R}."', "[X] = { cast; pay {R}; create 1 [Ember token]; }"),
    ("Instant", "{G}", "If an opponent sang this turn, you may pay {0} rather than pay this spell's mana cost.\nDraw a card.", "[X] = { cast; pay {G}; draw 1; }"),
    ("Sorcery", "{G}", "You may play an additional land this turn.\nDraw a card.", "[X] = { cast; pay {G}; draw 1; put 1 ([Forest] OR [Island]); }"),
]  # fmt: skip


@pytest.mark.parametrize(("type_line", "cost", "text", "entries"), WHOLE)
def test_a_card_is_read_whole(type_line, cost, text, entries):
    row = read(type_line, cost, text)
    assert (" ".join(row["entries"]), row["status"], row["left_out"]) == (entries, "whole", [])


@pytest.mark.parametrize(
    "text",
    [
        "{T}: Add {G}{G}. Spend this mana only to cast creature spells.",
        "{T}, Whistle twice: Add {G}.",
        "{T}: Add {G}. Whistle twice.",
        "{T}, Discard a card at random: Draw a card.",
        "{T}: Draw a card, then discard a card at random.",
        "{T}: Add {G} if it's night.",
        "{T}: Add {G}. Target opponent gains control of X.",
        "{T}: Add one mana of the chosen color.",
        "{T}: Add one mana of any color in your commander's color identity.",
        "{T}: Return target Forest card from your graveyard to the battlefield. Exile it when you whistle.",
        "Max speed — {T}: Add {G}.",
        "LEVEL 1-4\n{T}: Add {G}.",
    ],
)
def test_an_ability_that_is_not_understood_is_left_out_whole(text):
    row = read("Artifact", "{1}", text)
    assert (row["entries"], row["status"]) == (["[X] = { cast; pay {1}; stay; }"], "part")
    assert (row["left_out"], row["drawbacks"]) == (text.split("\n"), [])


@pytest.mark.parametrize(
    "text",
    [
        "Counter target spell.\nDraw a card.",
        "As an additional cost to cast this spell, whistle.\nDraw two cards.",
        "Draw three cards.\nYou skip your next turn.",
    ],
)
def test_a_spell_with_a_price_that_is_not_understood_draws_nothing(text):
    row = read("Instant", "{U}", text)
    assert row["entries"] == ([] if row["drawbacks"] else ["[X] = { cast; pay {U}; }"])


@pytest.mark.parametrize(
    "limit",
    ["Cast this spell only during combat.", "This spell costs {1} more to cast for each target beyond the first."],
)  # fmt: skip
def test_a_limit_that_is_not_played_only_matters_to_a_spell_that_does_something(limit):
    rows = [read("Instant", "{U}", f"{limit}\n{t}") for t in ("Draw a card.", "Tap target land.")]
    assert [(row["status"], row["entries"]) for row in rows] == [("part", []), ("whole", [])]


def test_damage_to_all_that_would_add_up_is_dealt_once_a_turn():
    row = read("Artifact", "{1}", "{G}: X deals 1 damage to each creature and each player.")
    assert row["status"] == "part"
    assert row["entries"][-1] == "[X] from field = { no tap; once; pay {G}; damage 1; }"


def test_an_unknown_way_to_enter_untapped_is_never_taken():
    row = read("Land", "", "This land enters tapped unless it's raining.\n{T}: Add {G}.")
    assert (row["entries"], row["status"]) == ([LAND + "; enters tapped; makes {G}; }"], "part")


@pytest.mark.parametrize(
    "drawback",
    [
        "Cumulative upkeep—Whistle.",
        "Whenever you whistle, sacrifice X.",
        "At the beginning of your upkeep, discard a card at random.",
        "You can't cast creature spells.",
        "X enters tapped with a stun counter on it.",
        "When X enters, put a -1/-1 counter on target creature you control.",
        "Whenever X becomes the target of a spell, exile it.",
    ],
)
def test_a_land_with_a_drawback_that_is_not_read_makes_no_mana(drawback):
    records = data(record("X", "Land", "", f"{drawback}\n{{T}}: Add {{C}}."))
    table = deck.effects(card={"X": 4}, card_data=records)
    assert table.rows[0]["drawbacks"] == [drawback]
    assert table.rows[0]["entries"] == [LAND + "; enters tapped" * ("stun" in drawback) + "; }"]
    assert "Making no mana, for a drawback that is not read: 'X'." in table.notes[-1].text


def test_a_sweeper_is_only_cast_where_a_death_can_help():
    artist = record("Artist", "Creature", "{B}", "Whenever a creature dies, draw a card.")
    alone, helped = (read("Sorcery", "{4}", "Destroy all creatures.", *o) for o in ([], [artist]))
    assert (alone["status"], alone["needs_opponent"]) == ("whole", True)
    assert helped["entries"] == [
        "[X] = { cast; pay {4}; move all [Artist] from field to discard; }"
    ]
    bear = record("Bear", "Creature", "{B}")
    assert read("Sorcery", "{4}", "Destroy all creatures.", bear)["entries"] == []


@pytest.mark.parametrize(
    ("type_line", "text"),
    [
        ("Instant", "Destroy target creature. Its controller creates a 3/3 green Beast creature token."),
        ("Instant", "Counter target spell.\nDraw a card."),
        ("Sorcery", "Target opponent reveals their hand. You choose a nonland card from it. That player discards that card."),
        ("Enchantment — Aura", "Enchant creature\nEnchanted creature can't attack or block."),
        ("Enchantment", "Whenever an opponent casts a spell, whistle and draw a card."),
        ("Artifact", "{T}: Tap target creature."),
        ("Artifact", "{T}: Exile target creature that's attacking you or a planeswalker you control."),
        ("Artifact", "{T}: Exchange control of two target lands. You can't activate this ability during combat."),
        ("Artifact", "{T}: Destroy each artifact whose controller was dealt combat damage this turn."),
        ("Artifact", "{T}: Choose a card at random from target opponent's graveyard. Exile that card."),
        ("Artifact", "As X enters, choose a card name.\nSpells with the chosen name can't be cast."),
        ("Artifact", "Each opponent who drew a card this turn can't attack.\nPlayers can't cast spells during combat."),
        ("Artifact", "Whenever damage that would be dealt to you is prevented, draw a card."),
        ("Artifact", "At the beginning of each other player's upkeep, that player draws a card."),
        ("Instant", "Exile target land and all other lands with the same name as that land."),
        ("Instant", "For any number of opponents, tap target land that player controls."),
        ("Instant", "Until end of turn, target creature loses all abilities and becomes a red Newt with base power and toughness 1/1."),
        ("Instant", "Until end of turn, whenever an opponent casts a spell, draw a card."),
        ("Instant", "Exile target enchantment. Its controller loses life equal to that enchantment's mana value."),
        ("Instant", "Prevent all damage that would be dealt to you and lands you control this turn. If damage is prevented this way, draw a card."),
        ("Instant", "Cast this spell only during combat on an opponent's turn.\nDraw a card."),
        ("Instant", "You choose which creatures block this turn."),
        ("Sorcery", "Destroy target artifact, target creature, and target land."),
    ],
)  # fmt: skip
def test_text_about_the_opponent_is_whole_and_idle(type_line, text):
    row = read(type_line, "{1}", text, record("Bear", "Creature", "{B}"))
    assert (row["status"], row["needs_opponent"]) == ("whole", True)
    assert row["entries"] in (["[X] = { cast; pay {1}; }"], ["[X] = { cast; pay {1}; stay; }"])


def test_a_sweeper_of_unknown_cards_is_not_cast_and_is_missed_where_a_death_can_help():
    artist = record("Artist", "Creature", "{B}", "Whenever a creature dies, draw a card.")
    text = "Destroy all creatures that whistled this turn."
    rows = [read("Sorcery", "{4}", text, *others) for others in ([], [artist])]
    rows.append(read("Sorcery", "{4}", f"{text} Draw a card."))
    assert [(row["status"], row["entries"]) for row in rows] == [("whole", []), *[("part", [])] * 2]


def test_unread_text_is_given_with_its_place():
    text = "Flying (It soars.)\nWhen X enters, draw a card. Then populate twice.\n{T}: Whistle."
    row = read("Artifact", "{1}", text)
    assert [row["texts"][face][start:end] for face, start, end in row["unread"]] == row["left_out"]
    assert row["left_out"] == ["Then populate twice.", "{T}: Whistle."]
    assert "[X] on enter = { must; draw 1; }" in row["entries"]


def test_damage_is_refused_where_a_creature_has_no_power():
    given = {"card": {"Bear": 4, **BASE}, "card_data": data(record("Bear", "Creature", "{G}"))}
    with pytest.raises(InputError, match="gives no power for 'Bear'"):
        deck.exact(**given, effects="auto", scenario="AT LEAST 1 DAMAGE")
    assert deck.exact(**given, effects="auto", scenario="[Bear] IN FIELD").rows[0]["exact"] > 0


def test_the_commander_gives_its_colours_and_a_table_of_several():
    text = "X enters tapped unless you have two or more opponents.\n"
    text += "{T}: Add one mana of any color in your commander's color identity."
    assert read("Land", "", text, commander="{G}{W/U}")["entries"] == [LAND + "; makes {W/U/G}; }"]
    assert read("Land", "", text)["entries"] == [LAND + "; enters tapped; }"]


def test_a_card_that_cannot_be_played_has_the_status_none():
    records = data(record("Dream", "Sorcery", "", "Draw two cards."))
    table = deck.effects(card={"Dream": 1, "Unknown": 1, "Forest": 1}, card_data=records)
    assert [row["status"] for row in table] == ["none", "none", "whole"]
    assert "2 of 3 different cards not whole" in table.notes[-1].text


def test_a_row_says_what_a_measure_of_the_curve_needs():
    found = [
        read("Artifact", "{2}", "{T}: Add {C}."),
        read(
            "Sorcery",
            "{X}{2/G}{G/P}",
            f"{SEARCH} two land cards and put them onto the battlefield.",
        ),
        read("Sorcery", "{G}", f"{SEARCH} a land card, put it into your hand, then shuffle."),
        read("Land", "", "{T}: Add {C}."),
    ]
    assert [(row["mana_value"], row["is_land"], row["is_ramp"]) for row in found] == [
        (2, False, True),
        (3, False, True),
        (1, False, False),
        (0, True, False),
    ]


def played(hand, scenario, turn, *records, **keywords):
    """Whether a deck that is just this hand and some blanks, all drawn at once, meets the scenario."""
    size = sum(hand.values())
    table = deck.exact(
        card=hand, deck_size=size, hand_size=size, card_data=data(*records), effects="auto",
        rules="magic", mulligans=0, turn=turn, scenario=scenario, **keywords,
    )  # fmt: skip
    return table.rows[0]["exact"]


@pytest.mark.parametrize(("type_line", "cost", "text", "entries"), WHOLE)
def test_what_is_derived_is_accepted(type_line, cost, text, entries):
    given = {"card": {"X": 1, **BASE}, "card_data": data(record("X", type_line, cost, text))}
    table = deck.check(**given, effects="auto")
    assumed = " (1 resting on an assumption)" * ("piles" in text or "Clash" in text)
    assert [note.text for note in table.notes if "lacks" not in note.text] == [
        f"Effects from rules text: 0 of 3 different cards not whole{assumed}."
    ]


def two_faced(front, back):
    faces = [record("X", *front), record("Y", *back)]
    return {"name": "X // Y", "layout": "modal_dfc", "card_faces": faces}


def land(text):
    return record("X", "Land", "", text)


PATHWAY = two_faced(("Land", "", "{T}: Add {W}."), ("Land", "", "{T}: Add {B}."))
BOG = two_faced(("Creature", "{G}", ""), ("Land", "", "{T}: Add {B}."))
CHOSEN = land("As X enters, choose a color other than red.\n{T}: Add one mana of the chosen color.")
BOUNCE = land(
    "X enters tapped.\nWhen X enters, return a land you control to its owner's hand.\n{T}: Add {R}{W}."
)
MINE = land(
    "X enters with two ore counters on it.\n{T}, Remove an ore counter from X: Add {R}. If there are no ore counters on X, sacrifice it."
)
SLOW = land("{T}: Add {R}. X doesn't untap during your next untap step.")
LAMP = record("X", "Artifact", "{1}", 'Lands you control have "{T}: Add {R}."')
LEGEND = record("X", "Legendary Artifact", "{0}", "{T}: Add {R}.")
SWAMPS = land("Each land is a Swamp in addition to its other land types.")
CLONE = record("X", "Artifact", "{0}", "You may have X enter as a copy of any land.")
SPARK = record("Spark", "Artifact", "{R}")
SPARKS = "AT LEAST {} [Spark] IN FIELD".format


@pytest.mark.parametrize(
    ("card", "hand", "turn", "possible", "impossible"),
    [
        (PATHWAY, {"X": 1}, 2, "CAN PAY {B}", "CAN PAY {W} BY TURN 1 ALSO CAN PAY {B} BY TURN 2"),
        (PATHWAY, {"X": 2}, 2, "CAN PAY {W}{B}", "CAN PAY {3}"),
        (BOG, {"X": 1, "Forest": 1}, 2, "CAN PAY {B}{G}", "[X] IN FIELD ALSO CAN PAY {B}"),
        (CHOSEN, {"X": 2}, 2, "CAN PAY {G}{U}", "CAN PAY {R}"),
        (BOUNCE, {"X": 1, "Forest": 1}, 3, "CAN PAY {R}{W}{G}", "CAN PAY {2} BY TURN 2"),
        (MINE, {"X": 1, "Spark": 3}, 3, SPARKS(2), SPARKS(3)),
        (MINE, {"X": 1, "Spark": 3}, 3, SPARKS(1) + " ALSO [X] IN FIELD", SPARKS(2) + " ALSO [X] IN FIELD"),
        (SLOW, {"X": 1, "Spark": 3}, 4, SPARKS(2), SPARKS(3)),
        (LAMP, {"X": 1, "Forest": 2}, 2, "CAN PAY {R}{R}", "CAN PAY {R} BY TURN 1"),
        (LEGEND, {"X": 2}, 1, "CAN PAY {R}{R}", "AT LEAST 2 [X] IN FIELD"),
        (LEGEND, {"X": 2, "Spark": 4}, 2, SPARKS(3), SPARKS(4)),
        (SWAMPS, {"X": 1, "Forest": 1}, 2, "CAN PAY {B}{B}", "CAN PAY {G}{G}"),
        (CLONE, {"X": 1, "Forest": 1}, 1, "CAN PAY {G}{G}", "[X] IN DISCARD"),
    ],
)  # fmt: skip
def test_a_card_in_play_does_what_it_says_and_no_more(card, hand, turn, possible, impossible):
    assert [played(hand, each, turn, card, SPARK) for each in (possible, impossible)] == [1, 0]


def test_cards_that_return_each_other_are_not_refused_as_endless():
    back = "Return up to one target card from your graveyard to your hand."
    cards = [
        record("X", "Sorcery", "{G}", back),
        record("Y", "Sorcery", "{G}", f"Add {{G}}{{G}}.\n{back}"),
    ]
    assert played({"X": 2, "Y": 2, "Forest": 1}, "CAN PAY {2}", 1, *cards) == 1


@pytest.mark.parametrize(
    ("own", "cost", "chance"),
    [
        ((), "{R}", 0),
        ("[X] = once Land; stay; makes {R}", "{R}", 1),
        ("[X] = makes {B}", "{B}", 1),
        ("[X] = makes {B}", "{R}", 0),
        ("also [X] = makes {B}", "{B}", 0),
        ("[X] = add {U}", "{U}", 1),
        ("[X] = add {U}", "{G}", 0),
        ("<Land> = add {U}", "{G}", 0),
        ((), "{G}", 1),
    ],
)
def test_the_user_s_own_entries_win(own, cost, chance):
    card = land("X enters tapped.\n{T}: Add {R}.\nExile X from your hand: Add {G}.")
    assert played({"X": 1}, f"CAN PAY {cost}", 1, card, effect=own) == chance


def test_a_card_with_an_entry_of_the_user_s_counts_as_whole():
    cards = data(record("X", "Sorcery", "{G}", "Flip the table."))
    asked = {"card": {"X": 4, **BASE}, "card_data": cards, "effects": "auto", "scenario": "[X]"}
    assert "1 of 3 different cards not whole" in deck.check(**asked).notes[-1].text
    corrected = deck.check(**asked, effect="[X] = cast; pay {G}; draw 1").notes[-1].text
    assert "0 of 3 different cards not whole (1 corrected by you)" in corrected


def test_the_saved_file_gives_the_same_results_without_card_data(calc):
    text = "CM: 1 Elder of the Grove\n2 Fading Orchard\n2 Hermit's Hut\n1 Tangled Ford\n1 Forest\n1 Island\n2 Amber Signet\n20 Bark Hound"
    of_deck = f"--deck {write('list.txt', text)}"
    cards = f"--cards {EXAMPLES / 'grove-cards.csv'}"
    saved = write("saved.txt", calc(f"deck effects {of_deck} {cards}").out)
    line = f"deck exact {of_deck} --rules commander --mulligans 0 --hand-size 3 --turn 2 --format json --scenario"
    auto = calc(line, "CAN PAY {U}", *cards.split(), "--effects", "auto")
    again = calc(line, "CAN PAY {U}", "--effects", saved)
    assert auto.json["rows"] == again.json["rows"]
    assert 0 < Fraction(auto.json["rows"][0]["exact"]) < 1
    assert "1 of 8 different cards not whole (1 read in part)" in auto.err
    assert "saved.txt" not in again.err


def test_auto_needs_card_data():
    with pytest.raises(InputError, match="give `card_data` a file"):
        deck.exact(card=BASE, effects="auto", scenario="[Forest]")
