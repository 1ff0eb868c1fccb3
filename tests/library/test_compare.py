"""`compare` agrees with sound simulators, and catches the faults that are planted in them."""

import numpy as np
import pytest

import tabletop_calc._montecarlo.ndice as rolling
import tabletop_calc._montecarlo.soleil_noir as simulator
from tabletop_calc import blackjack, deck, llama, ndice, shuffle, soleil_noir
from tabletop_calc._montecarlo.dealing import LANES
from tests.support import EXAMPLES, compiled

BLOW = {"attack": 10, "attack_sigma": 3, "defense": 6, "defense_sigma": 2}
SMALL = {"highest": 7, "target": 13}


@pytest.mark.parametrize(
    ("compare", "settings"),
    [
        (soleil_noir.compare, {}),
        (soleil_noir.compare, {"independent": True, "nb_card_min": 14}),
        (
            soleil_noir.compare,
            {
                "decks": 3,
                "jokers": 7,
                "without": "Ah",
                "suit": "h",
                "difficulties": "9x5,13xA,9999x2",
                "nb_card_min": 20,
                "nb_card_max": 45,
            },
        ),
        (
            deck.compare,
            {"files": [EXAMPLES / "poker.txt", EXAMPLES / "lighthouse.txt"], "hand_size": "4..6"},
        ),
        (deck.compare, {"files": EXAMPLES / "lighthouse.txt", "vary": "Keeper=0,5"}),
        (
            deck.compare,
            {"card": ["a=100", "b=100"], "scenario": "AT LEAST 33 [a]", "hand_size": "64,65,70"},
        ),
        (llama.compare, {"players": "1..9"}),
        (llama.compare, {"players": "2,5", "hand_size": "2,4", "kinds": 5, "copies": 4}),
        (llama.compare, {"players": 3, "shuffles": 25, "riffle": "gsr", "cut": 0.75}),
        (ndice.compare, {"skill": "-30,0,2.5", "critical": 1}),
        (ndice.damage_compare, BLOW),
        (ndice.damage_compare, {"attack": 0.3, "defense": 0.1, "at_least": "0, 0.2, 1"}),
        (ndice.damage_compare, {"attack": -4.5, "defense_sigma": 1}),
        (ndice.damage_compare, {"attack": 1e9, "attack_sigma": 1e-6}),
        (blackjack.compare, {}),
        (
            blackjack.compare,
            {"first": "best-response,optimal", "second": "optimal,threshold:12", **SMALL},
        ),
    ],
)
def test_the_engines_agree(compare, settings):
    assert compare(**settings, nb_try=100_003, seed=1).summary["agrees"]


@pytest.mark.parametrize(
    ("simulate", "settings"),
    [
        (soleil_noir.simulate, {}),
        (deck.simulate, {"files": EXAMPLES / "lighthouse.txt"}),
        (llama.simulate, {"shuffles": "1,2", "players": 2}),
        (shuffle.measure, {"shuffles": 1}),
        (ndice.damage_simulate, BLOW),
        (blackjack.simulate, {"first": "optimal", "second": "median", **SMALL}),
    ],
)
def test_a_seed_gives_one_result_on_any_number_of_threads(simulate, settings):
    one, three, other = (
        simulate(**settings, nb_try=600_000, seed=seed, threads=threads)
        for seed, threads in ((5, 1), (5, 3), (6, 3))
    )
    assert (one.rows, one.summary) == (three.rows, three.summary)
    assert one.rows != other.rows


def test_a_missing_joker_is_caught(monkeypatch):
    encode = simulator.encode
    monkeypatch.setattr(simulator, "encode", lambda cards: encode(cards)[:-1])
    assert not soleil_noir.compare(nb_try=20_000, seed=1).summary["agrees"]


@pytest.mark.parametrize("biased", [False, True])
def test_a_biased_shuffle_is_caught(monkeypatch, biased):
    rng, lanes = np.random.default_rng(1), np.arange(LANES)

    def count(batch):
        decks, hands = batch.decks, np.empty(simulator.STATE_CELLS, np.uint8)
        for start in range(0, batch.trials, LANES):
            decks[:] = batch.deck[:, np.newaxis]
            for place in range(batch.sizes[-1]):
                # The classic slip: swapping with any place, not just with those still to come.
                other = rng.integers(0 if biased else place, len(decks), LANES)
                decks[place], decks[other, lanes] = decks[other, lanes], decks[place].copy()
            compiled(simulator._count_hits)(batch, hands, start)

    monkeypatch.setattr(simulator, "count_in_bytes", count)
    assert (
        soleil_noir.compare("default", hand_size="1..8", nb_try=20_000, seed=1).summary["agrees"]
        != biased
    )


def test_false_alarms_stay_below_alpha_in_correlated_cells():
    runs = (
        soleil_noir.compare("default", nb_card_max=5, nb_try=1000, seed=s, alpha=0.2)
        for s in range(200)
    )
    assert 0 < sum(not run.summary["agrees"] for run in runs) <= 40


def test_a_wrong_mean_alone_fails_the_verdict(monkeypatch):
    damage = rolling.damage

    def inflated(*arguments):
        blows = damage(*arguments)
        return blows._replace(excess=[blows.excess[0] + 20_000, *blows.excess[1:]])

    monkeypatch.setattr(rolling, "damage", inflated)
    table = ndice.damage_compare(**BLOW, seed=1)
    assert all(row["agrees"] for row in table.rows)
    assert (table.summary["mean_agrees"], table.summary["agrees"]) == (False, False)


def test_simulated_measures_of_damage_lie_within_their_margins():
    summary = ndice.damage_compare(**BLOW, seed=2).summary
    for name in ("mean", "deviation", "median", "percentile_95", "raw_mean", "raw_deviation"):
        assert abs(summary[f"{name}_estimate"] - summary[name]) <= summary[f"{name}_error"] < 0.03


def test_a_cell_agrees_just_when_it_is_inside_its_band():
    rows = llama.compare(shuffles="6..12", players="2,3", nb_try=30_000, seed=1).rows
    assert {row["agrees"] for row in rows} == {True, False}
    assert all(r["agrees"] == (r["band_low"] <= r["difference"] <= r["band_high"]) for r in rows)


def test_two_experiments_of_one_run_share_no_random_numbers():
    alike = deck.simulate(
        card={"a": 5, "b": 1}, deck_size=20, scenario="[a]", vary="b=0..3", seed=1
    )
    assert len({row["hits"] for row in alike}) == 4
