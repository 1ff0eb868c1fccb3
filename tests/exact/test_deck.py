import random
import re
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.decks import many_combos, shuffled_poker
from tabletop_calc._exact import budget
from tabletop_calc._exact import deck as counting
from tabletop_calc._exact.deck import chances, diagram
from tabletop_calc._exact.deck.combos import needs
from tabletop_calc._inputs.errors import LimitError
from tests import deck_oracle as oracle
from tests.support import EXAMPLES, scenario_text, study_of

pytestmark = pytest.mark.usefixtures("overlaps_allowed")

POKER = [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]


@settings(max_examples=500)
@given(oracle.decks, oracle.trees, oracle.trees, st.integers(1, 7))
def test_the_diagram_agrees_with_matching_every_hand(deck, first, second, largest):
    text = scenario_text(
        deck, s=oracle.written(first), t=f"<s> AND {oracle.written(second, False)}"
    )
    sizes = range(1, min(largest, len(deck)) + 1)
    expected = [oracle.chance(t, deck, n) for t in (first, ("AND", first, second)) for n in sizes]
    assert chances(study_of(text), sizes) == expected


@given(oracle.trees)
def test_each_mix_is_the_deck_with_those_counts(tree):
    text = scenario_text("abbcdexxxx", s=oracle.written(tree))
    study = study_of(text, vary=[("a", [0, 3]), ("b", [1, 2, 4])])
    decks = [("a" * m["a"] + "b" * m["b"] + "cde").ljust(10, "x") for m in study.mixes()]
    assert chances(study, [3]) == [oracle.chance(tree, deck, 3) for deck in decks]


@pytest.mark.parametrize("shuffled", [False, True])
def test_the_textbook_poker_counts_take_few_steps_in_any_deck_order(shuffled, monkeypatch):
    monkeypatch.setattr(budget, "MAX_STEPS", 1_000_000)
    text = shuffled_poker() if shuffled else (EXAMPLES / "poker.txt").read_text()
    assert [chance * comb(52, 5) for chance in chances(study_of(text), [5])] == POKER


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("[a] XOR [b]", "7/10"),
        ("[a] XOR [a]", "3/5"),
        ("NOT [a] AND [a]", "0"),
        ("[a] AND NOT [a]", "3/5"),
        ("([a] OR [b]) AND [a]", "3/10"),
        ("[a] OR [b] AND [c]", "3/10"),
    ],
)
def test_the_operators_on_two_of_five_cards(expression, expected):
    assert chances(study_of(scenario_text("aabcd", s=expression)), [2]) == [Fraction(expected)]


def test_chains_of_thousands_of_operands():
    cards = [f"c{number}" for number in range(3000)]
    pairs = " OR ".join(f"([{a}] AND [{b}])" for a, b in zip(cards[::2], cards[1::2], strict=True))
    text = scenario_text(cards, pairs=pairs, all=" AND ".join(f"[{card}]" for card in cards))
    assert chances(study_of(text), [2]) == [Fraction(1500, comb(3000, 2)), 0]


def test_scenarios_that_refer_to_each_other_many_times_over():
    layers = {f"s{n + 1}": f"(<s{n}> AND NOT [b]) OR (<s{n}> AND NOT [c])" for n in range(1500)}
    study = study_of(scenario_text("abcd", s0="[a]", **layers))
    assert chances(study, [3])[-1] == Fraction(2, 4)


def test_any_of_does_not_list_its_subsets(monkeypatch):
    monkeypatch.setattr(budget, "MAX_STEPS", 200_000)
    cards = [f"c{number}" for number in range(40)]
    text = scenario_text(cards * 2, s=f"ANY 20 OF ({', '.join(f'[{card}]' for card in cards)})")
    assert chances(study_of(text), [20]) == [Fraction(comb(40, 20) * 2**20, comb(80, 20))]


def test_past_its_budget_the_engine_stops_and_points_to_simulate(monkeypatch):
    monkeypatch.setattr(budget, "MAX_STEPS", 50_000)
    rng, cards = random.Random(1), [f"c{number}" for number in range(99)]
    triples = (" AND ".join(f"[{card}]" for card in rng.sample(cards, 3)) for _ in range(150))
    with pytest.raises(LimitError, match=r"deck\.simulate"):
        chances(study_of(scenario_text(cards, s=f"({') OR ('.join(triples)})")), [15])


@given(oracle.decks, oracle.trees)
def test_recursion_in_short_stretches_gives_the_same(deck, tree):
    study = study_of(scenario_text(deck, s=f"({oracle.written(tree)}) AND NOT ([e] AND [a])"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(diagram, "_STRETCH", 0)
        found = chances(study, [min(4, len(deck))])
    whole = ("AND", tree, ("NOT", ("AND", "e", "a")))
    assert found == [oracle.chance(whole, deck, min(4, len(deck)))]


def random_combos(seed, cards=9):
    rng = random.Random(seed)
    names = [f"[c{n}]" for n in range(cards)]
    groups = [f"({' OR '.join(rng.sample(names, 3))})" for _ in range(3)]

    def part():
        return rng.choice(["", "", "", "AT LEAST 2 "]) + rng.choice(names + groups)

    combos = " OR ".join(
        f"({' AND '.join(part() for _ in range(rng.randint(2, 3)))})" for _ in range(8)
    )
    shapes = [combos, f"NOT ({combos})", f"{part()} AND ({combos})", f"({combos}) ALSO {part()}"]
    entries = [f"c{n} = {rng.randint(1, 3)}" for n in range(cards)]
    return study_of(scenario_text([*entries, "x = 5"], s=shapes[seed % 4]), vary=[("c0", [0, 2])])


@pytest.mark.parametrize("seed", range(60))
def test_splitting_combos_counts_what_the_diagram_counts(seed, monkeypatch):
    study, sizes = random_combos(seed), [1, 2, 3, 5, 9]
    expected = chances(study, sizes)
    monkeypatch.setattr(needs, "_MOST_OPEN_KINDS", 0)
    monkeypatch.setattr(counting, "HandCounter", None)
    assert chances(study, sizes) == expected


def test_a_hundred_combos_over_sixty_cards_are_counted():
    study = study_of(many_combos())
    (chance,) = chances(study, [3])
    hands = combinations(range(study.size), 3)
    combos = [
        {int(n) for n in re.findall(r"\d+", each)} for each in re.findall(r"\(.*?\)", many_combos())
    ]
    assert chance * comb(study.size, 3) == sum(
        any(each <= set(h) for each in combos) for h in hands if h[1] < 60
    )
