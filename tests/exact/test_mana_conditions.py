"""Lands with conditions: both engines against the plain rule, on lands read from real wordings."""

import json
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest

from tabletop_calc import deck
from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.mana import chances, counter
from tabletop_calc._games.deck.cards.facts import CardData, CardFacts, Face
from tabletop_calc._games.deck.costs import read_cost
from tabletop_calc._games.deck.mana.curve import Casting, attempts_of
from tabletop_calc._games.deck.mana.from_text import lands_of
from tabletop_calc._games.deck.play.rules import RULES
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.sampling import read_sampling
from tabletop_calc._montecarlo.deck.mana import hits
from tabletop_calc._runtime.progress import silent
from tests.curve_oracle import every_game
from tests.support import fits

WU, UNLESS = "{T}: Add {W} or {U}.", "This land enters tapped unless you control"
SEARCH = "{T}, Sacrifice this land: Search your library for"
TEXTS = {
    "Check": f"{UNLESS} a Plains or an Island.\n{WU}",
    "Fast": f"{UNLESS} two or fewer other lands.\n{WU}",
    "Slow": f"{UNLESS} two or more other lands.\n{WU}",
    "Battle — Plains Island": f"{UNLESS} two or more basic lands.",
    "Mesa — Island Swamp": "This land enters tapped.",
    "Snarl": "As this land enters, you may reveal a Plains or Swamp card from your hand. "
    "If you don't, this land enters tapped.\n{T}: Add {W} or {B}.",
    "Filter": "{T}: Add {C}.\n{W/U}, {T}: Add {W}{W}, {W}{U}, or {U}{U}.",
    "Ruins": "{T}: Add {C}.\n{U/B}, {T}: Add {U}{U}, {U}{B}, or {B}{B}.",
    "Signet": "{1}, {T}: Add {W}{B}.",
    "Shore": "{T}: Add {C}.\n{1}, {T}: Add one mana of any color.",
    "Verge": "{T}: Add {B}.\n{T}: Add {W}. Activate only if you control a Plains or a Swamp.",
    "Pool": "{T}: Add one mana of any type that a land you control could produce.",
    "Tomb": "{T}: Add {C}{C}.",
    "Temple": "{T}: Add {C}{C}. Activate only if you control three or more lands.",
    "Karoo": "This land enters tapped.\nWhen this land enters, return a land you control to its "
    "owner's hand.\n{T}: Add {W}{U}.",
    "Spire": "This land enters tapped.\nWhen this land enters, sacrifice it unless you pay {1}.\n"
    "{T}: Add one mana of any color.",
    "Delta": f"{SEARCH} an Island or Plains card, put it onto the battlefield, then shuffle.",
    "Passage": f"{SEARCH} a basic land card, put it onto the battlefield tapped, then shuffle. "
    "Then if you control four or more lands, untap that land.",
    "Cavern": "{T}: Add {C}.\n{T}: Add one mana of any color. Spend this mana only to cast a "
    "creature spell.",
    "Urborg": "Each land is a Swamp in addition to its other land types.",
    "Town": f"This land enters tapped unless it's your first, second, or third turn of the "
    f"game.\n{WU}",
    "Gate": f"This land enters tapped.\n{WU}",
    "Fort": "{T}: Add {C}.\n{T}: Add {U} or {B}. Activate only if this land entered this turn or "
    "if you control a basic land.",
    "Maze": "",
    "Chosen": "As this land enters, choose a basic land type. This land is the chosen type in "
    "addition to its other types.",
}
COSTS = "W U 1W WU WW UU BB 1WU WUB 2B UUU {W/U}{B} {2/W}U {U/P}W 1C 3 2WW 3U 1WUB 3WB"


DATA = CardData([])
for title, text in TEXTS.items():
    face = Face(title.partition(" — ")[0], "", "Land" + "".join(title.partition(" — ")[1:]), text)
    DATA.add(CardFacts(face.name, face.types, [face]))
SPECIAL, BASICS = [card.name for card in DATA.cards.values()], ["Plains", "Island", "Swamp"]


def random_casting(seed, size, lands):
    """Each kind of land has its turn."""
    rng = random.Random(seed)
    kinds = [SPECIAL[seed % len(SPECIAL)], *rng.sample(SPECIAL, 3), *rng.sample(BASICS, 2)]
    copies = Counter([kinds[0], *rng.choices(kinds, k=lands - 1)])
    read = lands_of(copies, {}, DATA)
    cost = read_cost(rng.choice(COSTS.split()))
    turn = max(1, cost.value + rng.choice([0, 0, 0, 0, 1, -1]))
    draws = min(size - 7, turn - rng.randint(0, 1))
    attempts = attempts_of(RULES["magic"], rng.choice([0, 0, 2]))
    return Casting(cost, tuple(map(read.get, copies.elements())), size, attempts, turn, draws)


@pytest.mark.parametrize("seed", range(3 * len(SPECIAL)))
def test_the_sweep_counts_what_the_plain_rule_finds(seed):
    casting = random_casting(seed, 16, 6)
    assert chances(casting.settled(), Budget()) == every_game(casting.settled(), 0)
    # Settling may change what is bottomed, but nothing else.
    kept = replace(casting, attempts=attempts_of(RULES["magic"], 0))
    assert chances(kept.settled(), Budget()) == every_game(kept, 0)


@pytest.mark.parametrize("names", ["Pool Tomb Check Island Swamp", "Pool Filter Fast Karoo Swamp"])
def test_costs_and_turns_share_their_plans(names):
    lands = tuple(lands_of(Counter(names.split()), {}, DATA).values())
    shared, apart = Budget(), Budget()
    count, attempts = counter(shared), attempts_of(RULES["magic"], 0)
    for cost in map(read_cost, ["3U", "2U", "UU", "1UU", "1B", "2B", "4", "3"]):
        for turn in (cost.value, cost.value - 1):
            casting = Casting(cost, lands, 14, attempts, turn, turn - 1)
            assert count(casting) == chances(casting, apart) == every_game(casting, 0)
    assert shared.spent < apart.spent


def test_the_random_lands_often_keep_a_condition_that_matters():
    castings = [random_casting(seed, 16, 6).settled() for seed in range(3 * len(SPECIAL))]
    plain = [replace(c, lands=tuple(land._replace(sides=()) for land in c.lands)) for c in castings]
    pairs = zip(castings, plain, strict=True)
    assert sum(chances(a, Budget()) != chances(b, Budget()) for a, b in pairs) > len(SPECIAL)


def test_dealt_games_agree_with_the_count():
    castings = [random_casting(seed, 30, 14).settled() for seed in range(4 * len(SPECIAL))]
    dealt = hits(castings, read_sampling(10_000, 1, None), silent)
    for casting, counts in zip(castings, dealt, strict=True):
        for count, chance in zip(counts, chances(casting, Budget()), strict=True):
            assert fits({1: count, 0: 10_000 - count}, {1: chance, 0: 1 - chance}, 1e-5), casting


def on_curve(cost, cards, spell="Sorcery", **keywords):
    """The chance to cast one spell, in 60 cards with no mulligan."""
    records = [{"name": "Spell", "type_line": spell, "mana_cost": cost}] + [
        {"name": card.name, "type_line": card.faces[0].type_line, "oracle_text": card.faces[0].text}
        for card in DATA.cards.values()
    ]
    data = json.dumps(records).encode()
    table = deck.mana_exact(
        card={"Spell": 1, **cards}, deck_size=60, card_data=data, mulligans=0, **keywords
    )
    return table.row(event="castable")["exact"]


def one_of(copies, cards=7):
    return 1 - Fraction(comb(60 - copies, cards), comb(60, cards))


@pytest.mark.parametrize(
    ("land", "is_ready"),
    [
        *((land, True) for land in ("Fast", "Town", "Delta", "Chosen")),
        *((land, False) for land in ("Check", "Slow", "Battle", "Filter", "Verge", "Passage")),
        *((land, False) for land in ("Shore", "Pool", "Karoo", "Spire", "Cavern")),
    ],
)
def test_only_some_lands_make_white_on_the_first_turn(land, is_ready):
    assert on_curve("{W}", {land: 20, "Plains": 4}) == one_of(4 + 20 * is_ready)


def test_filter_lands_alone_make_no_colour():
    assert on_curve("{W}{W}", {"Filter": 40}, turn=4) == 0


def test_restricted_mana_pays_only_for_its_spells():
    assert on_curve("{G}", {"Cavern": 9}, "Creature — Elf") == one_of(9)
    assert on_curve("{1}", {"Cavern": 9}) == one_of(9)


@pytest.mark.parametrize(
    ("land", "cost", "as_given"),
    [
        ("Fast", "{2}{W}", "WU"),
        ("Fast", "{3}{W}", "WU tapped"),
        ("Town", "{3}{W}", "WU tapped"),
        ("Slow", "{1}{W}", "WU tapped"),
        ("Slow", "{2}{W}", "WU"),
        ("Passage", "{2}{U}", "U tapped"),
        ("Passage", "{3}{U}", "U"),
    ],
)
def test_the_turn_settles_a_count_of_lands(land, cost, as_given):
    cards = {land: 12, "Island": 6, "Odd": 6}
    assert on_curve(cost, cards, land="Odd=C") == on_curve(
        cost, cards, land={"Odd": "C", land: as_given}
    )


def test_a_described_land_keeps_its_types():
    cards = {"Check": 8, "Mesa": 8}
    described = on_curve("{1}{W}", cards, land="Mesa=UB tapped")
    assert described == on_curve("{1}{W}", cards) == on_curve("{1}{W}", cards, land="Mesa=C tapped")
    assert 0 < described < on_curve("{1}{W}", cards, land="Check=WU")


def test_a_fetch_land_is_as_late_as_what_it_finds():
    cards = {"Delta": 4, "Mesa": 1, "Island": 20}
    assert on_curve("{B}", cards) == 0
    assert on_curve("{B}", cards, turn=2) == one_of(5)


def test_a_land_of_the_commander_s_colours_needs_the_commander_or_a_description():
    text = "{T}: Add one mana of any color in your commander's color identity."
    data = json.dumps([{"name": "Tower", "type_line": "Land", "oracle_text": text}]).encode()
    asked = {"card": {"Tower": 9}, "deck_size": 60, "card_data": data, "cost": "W", "mulligans": 0}
    with pytest.raises(InputError, match="'Tower' would make no mana"):
        deck.mana_exact(**asked)
    assert deck.mana_exact(**asked, land="Tower=W").row(event="castable")["exact"] == one_of(9)


@pytest.mark.parametrize(
    ("lines", "rules"),
    [
        ("60 Plains", "magic"),
        ("Commander\n1 Spell\n\nDeck\n59 Plains", "brawl"),
        ("99 Plains\n\nSideboard\n1 Spell", "commander"),
    ],
)
def test_the_list_tells_the_rules(lines, rules):
    assert deck.mana_exact(deck=lines.encode(), cost="W").settings["rules"] == rules
