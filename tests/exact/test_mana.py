import random

import pytest

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.mana import chances
from tabletop_calc._games.deck.costs import colours_of, read_cost
from tabletop_calc._games.deck.mana.curve import Casting, attempts_of
from tabletop_calc._games.deck.mana.lands import Land
from tabletop_calc._games.deck.play.rules import RULES
from tabletop_calc._inputs.sampling import read_sampling
from tabletop_calc._montecarlo.deck.mana import hits
from tabletop_calc._runtime.progress import silent
from tests.curve_oracle import can_pay, every_game
from tests.support import fits

COSTS = [
    "W",
    "1W",
    "WU",
    "WW",
    "1WU",
    "{W/U}{B}",
    "{2/W}U",
    "{U/P}W",
    "{X}C",
    "2",
    "0",
    "WUB",
    "2WW",
]


def random_casting(seed, size, most_lands):
    rng = random.Random(seed)
    kinds = ["W", "U", "WU", "UB", "WB", "WUB", "C", ""]
    lands = tuple(
        Land(f"land {n}", colours_of(rng.choice(kinds)), rng.random() < 0.35, "")
        for n in range(rng.randint(most_lands // 2, most_lands))
    )
    cost, rules = read_cost(rng.choice(COSTS)), RULES[rng.choice(["magic", "commander"])]
    turn, mulligans = (
        max(1, cost.value + rng.choice([0, 0, 0, 1, -1])),
        rng.randint(0, 3 + rules.free),
    )
    draws = min(size - 7, turn - rng.randint(0, 1))
    return Casting(cost, lands, size, attempts_of(rules, mulligans), turn, draws), rules.free


@pytest.mark.parametrize("seed", range(60))
def test_the_sweep_counts_what_the_plain_rule_finds_in_every_game(seed):
    casting, free = random_casting(seed, 10, 8)
    assert chances(casting, Budget()) == every_game(casting, free)


def test_dealt_games_agree_with_the_count():
    castings = [random_casting(seed, 40, 24)[0] for seed in range(40)]
    dealt = hits(castings, read_sampling(20_000, 1, None), silent)
    for casting, counts in zip(castings, dealt, strict=True):
        for count, chance in zip(counts, chances(casting, Budget()), strict=True):
            assert fits({1: count, 0: 20_000 - count}, {1: chance, 0: 1 - chance}, 1e-5), casting


def test_a_tapped_land_cannot_be_the_last_one_played():
    gate, plains = (Land("", colours_of("W"), tapped, "") for tapped in (True, False))
    two = read_cost("1W")
    assert can_pay(two, (gate,), plains, 2)
    assert can_pay(two, (gate, plains), None, 2)
    assert not can_pay(two, (plains,), gate, 2)
    assert not can_pay(two, (gate, gate), None, 2)
    assert can_pay(two, (gate, gate), None, 3)
