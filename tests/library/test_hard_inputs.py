"""Large questions are answered, or refused with the command that can answer them."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb
from random import Random

import pytest

from tabletop_calc import LimitError, blackjack, deck, ndice
from tabletop_calc._exact import budget
from tabletop_calc._exact.deck import mana
from tabletop_calc._exact.deck.mixes import climb
from tabletop_calc._exact.deck.mixes.pool import Pool
from tabletop_calc._games.deck.cards.names import CardNames
from tabletop_calc._games.deck.language import matcher
from tabletop_calc.deck.mixes import search
from tests.support import fits

ISLANDS = {"card": {"Island": 120, "Plains": 120}, "deck_size": 600, "cost": "2WWUU"}


def test_a_pool_counts_and_lists_the_mixes_that_fit():
    random, sizes_of_pools = Random(1), Counter()
    for _ in range(200):
        counts = [sorted(random.sample(range(9), random.randint(1, 6))) for _ in range(3)]
        pool = Pool(counts, sorted(random.sample(range(4, 20), 2)), random.randint(0, 5))
        every = sorted(filter(pool.fits, product(*counts, pool.sizes)))
        assert pool.number_that_fit(budget.Budget()) == len(every)
        assert sorted(map(tuple, pool.every_choice().T.tolist())) == every
        sizes_of_pools[min(len(every), 10)] += 1
    assert min(sizes_of_pools[0], sizes_of_pools[10]) >= 10


def test_the_best_of_billions_of_mixes_is_found():
    vary = dict.fromkeys("ABC", "0..3000")
    table = deck.best(deck_size=3000, hand_size=5, vary=vary, scenario="[A] AND [B] AND [C]")
    assert table.rows[0]["mix"] == dict.fromkeys("ABC", 1000)
    assert table.summary == {"proved": False, "mixes": comb(3003, 3)}


def test_a_search_that_makes_few_starts_still_finds_the_runners_up(monkeypatch):
    asked = {"deck_size": 40, "vary": dict.fromkeys("ABC", "0..12")}
    asked |= {"scenario": "[A] AND [B] AND [C]"}
    proved = deck.best(**asked)
    monkeypatch.setattr(search, "MOST_WEIGHED", 0)
    monkeypatch.setattr(climb, "_STARTS", 1)
    assert deck.best(**asked).rows == proved.rows


def test_lands_are_counted_for_the_hundredth_turn():
    table = deck.mana_exact(card={"Island": 5}, deck_size=600, cost="U", turn=100, mulligans=0)
    assert table.rows[0]["exact"] == 1 - Fraction(comb(595, 106), comb(600, 106))


@pytest.mark.parametrize("limit", ["_MOST_BITS", "_MOST_SWEPT"])
def test_a_sweep_of_too_many_lands_is_refused(monkeypatch, limit):
    monkeypatch.setattr(mana, limit, 1_000_000)
    with pytest.raises(LimitError, match=r"deck\.mana_simulate"):
        deck.mana_exact(**ISLANDS, turn=100)


def test_too_many_lands_over_all_mixes_are_refused():
    with pytest.raises(LimitError, match="2,000,000 lands"):
        deck.mana_simulate(deck_size=10_000, card="Island=1", cost="U", vary="Island=1..9999")


@pytest.mark.parametrize("more", [{"hand_size": 400}, {"rules": "magic", "turn": 50}])
def test_a_refused_count_names_its_own_simulation(monkeypatch, more):
    monkeypatch.setattr(budget, "MAX_STEPS", 1_000)
    with pytest.raises(LimitError, match=r"deck\.count_simulate"):
        deck.count_exact(card={"A": 500}, deck_size=1000, of="A", **more)


def test_that_simulation_deals_large_hands_fairly():
    asked = {"deck_size": 1000, "card": "A=1", "vary": "A=30,500", "hand_size": "3,400"}
    table = deck.count_simulate(**asked, of="A", nb_try=20_000, seed=1)
    for copies, size in product((30, 500), (3, 400)):
        rows = [row for row in table if (row["mix"]["A"], row["cards"]) == (copies, size)]
        ways = {n: comb(copies, n) * comb(1000 - copies, size - n) for n in range(size + 1)}
        chances = {n: Fraction(each, comb(1000, size)) for n, each in ways.items() if each}
        assert fits({row["count"]: row["hits"] for row in rows}, chances)


@pytest.mark.parametrize("more", [{"hand_size": "1..10000"}, {"vary": "A=0..9999"}])
def test_long_binomials_are_charged(more):
    asked = {"deck_size": 10_000, "card": "A=5000", "scenario": "[A]", "hand_size": 5000}
    with pytest.raises(LimitError, match="steps"):
        deck.exact(**asked | more)


def test_a_pace_that_leads_far_past_the_limit_is_refused_early():
    def run(jobs):
        allowance = budget.Budget()
        for job in allowance.paced(range(jobs)):
            done.append(job)
            allowance.spend(budget.MAX_STEPS // 100)

    done = []
    run(100)
    with pytest.raises(LimitError):
        run(1_000)
    assert len(done) == 100 + 8


def test_matching_a_hand_is_charged_for_its_cards(monkeypatch):
    monkeypatch.setattr(matcher, "_MAX_STEPS", 1_000)
    cards = [f"c{number}" for number in range(400)]
    asked = {"card": dict.fromkeys(cards, 1), "group": {"All": "*"}, "scenario": "<All>"}
    assert deck.hand(None, cards[:100], **asked).rows[0]["holds"]
    with pytest.raises(LimitError, match="matching this hand"):
        deck.hand(None, cards, **asked)


def test_hints_stop_sooner_in_a_large_deck():
    names = CardNames((f"Card number {n:04}" for n in range(9_000)), exact=False, split=False)
    assert [bool(names.hint("Card number")) for _ in range(7)] == [True] * 5 + [False] * 2


def test_a_long_game_of_blackjack_is_refused(monkeypatch):
    monkeypatch.setattr(budget, "MAX_STEPS", 10_000)
    assert blackjack.exact("median", "median", highest=6, target=11)
    with pytest.raises(LimitError, match=r"blackjack\.simulate"):
        blackjack.exact("median", "median", highest=12, target=40)


def test_too_many_skills_to_look_up_are_refused():
    with pytest.raises(LimitError, match="100,000 pairs"):
        ndice.needed([f"{n}%" for n in range(1, 100)], "-10..10:0.01")


def test_many_matches_share_one_limit(monkeypatch):
    monkeypatch.setattr(budget, "MAX_STEPS", 400_000)
    policies = [f"threshold:{n}" for n in range(12, 20)]
    assert blackjack.exact(policies[-1], policies[-1])
    with pytest.raises(LimitError, match="fewer policies"):
        blackjack.exact(policies, policies)


def test_too_many_swaps_or_patterns_are_refused():
    with pytest.raises(LimitError, match="101 swaps"):
        deck.exact(card="A=9", scenario="[A]", versus=[f"A=+{n}" for n in range(101)])
    cards = {f"c{number}": 1 for number in range(1_001)}
    with pytest.raises(LimitError, match="1,000 patterns"):
        deck.check(card=cards, group={"G": [f"*{number}" for number in range(1_000)]})
