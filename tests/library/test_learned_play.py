"""The player that learns, and what takes its place, as their users meet them."""

import re
import shlex
from collections import Counter
from itertools import combinations
from math import hypot

import pytest

from tabletop_calc import CalcError, deck
from tabletop_calc._exact import budget
from tabletop_calc._montecarlo.deck.play.practice import LearnedPlayer
from tests.library.test_goldfish import race
from tests.support import EXAMPLES

TRICKS = {
    "card": {"Land": 9, "Dig": 4, "Gem": 2},
    "deck_size": 24,
    "hand_size": 4,
    "rules": "magic",
    "mulligans": 1,
    "turn": 3,
    "effect": [
        "[Land] = once; stay; makes {U}",
        "[Dig] = pay {U}; dig 2 take 1",
        "[Gem] = pay {2}; stay",
    ],
}
GEM = TRICKS | {"scenario": "[Gem] IN FIELD"}
QUICKLY = {"play": "learned", "practice": 30_000, "nb_try": 20_000, "seed": 1}
BRIEFLY = QUICKLY | {"practice": 6_000, "nb_try": 2_000}
TWIN = [
    *(EXAMPLES / "twin-questions.txt", "--deck", EXAMPLES / "lists/twin.txt"),
    *("--effects", EXAMPLES / "effects/magic.txt", "--rules", "magic", "--turn", "4"),
]


@pytest.mark.parametrize(
    "asked",
    [
        {"scenario": "[Gem] IN FIELD"},
        {"scenario": "[Gem] IN FIELD", "keep": "AT LEAST 2 [Land]"},
        {"scenario": "[Dig] IN DISCARD BY TURN 1 ALSO [Gem] IN FIELD"},
        {"avoid": "AT MOST 2 [Land] IN FIELD"},
        {"scenario": "[Gem] IN FIELD", "rules": "lorcana"},
    ],
    ids=["plain", "keep", "by turn", "avoid", "swap"],
)
def test_it_comes_close_to_best_play_and_never_beats_it(asked):
    table = deck.compare(**TRICKS | asked, **QUICKLY)
    (row,) = table.rows
    assert (row["play"], row["practice"], table.summary["agrees"]) == ("learned", 30_000, True)
    assert row["shortfall"] < 0.02


def test_it_plays_for_the_soonest_turn():
    best = deck.exact(**GEM, soonest=True).summary["mean"]
    learned = deck.simulate(**GEM, **QUICKLY, soonest=True).summary["mean"]
    assert learned == pytest.approx(best, abs=0.03)


@pytest.mark.parametrize("verb", [deck.simulate, deck.compare])
@pytest.mark.parametrize(
    ("asked", "lost"),
    [
        ({"turn": "1,3"}, [True, False]),
        ({"vary": {"Gem": "0,2,3"}, "sort": True}, [True, False, False]),
        ({"versus": "Gem=-2; Other=+2", "soonest": True}, [False] * 3 + [True] * 3),
    ],
    ids=["turns", "mixes", "lists"],
)
def test_a_row_that_practice_seldom_met_has_no_figure(verb, asked, lost, tmp_path):
    table = verb(**GEM | BRIEFLY | asked)
    assert [row["estimate"] is None for row in table] == lost
    assert [row.get("remark") == "no way found" for row in table] == lost
    assert "no way found" in table.render()
    assert "No way found: practice seldom or never met the scenario" in " ".join(table.remarks)
    for kind in ("json", "csv", "xlsx", "svg"):
        table.save(tmp_path / f"table.{kind}")


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"scenario": "[Gem] IN FIELD", "practice": 0}, "no way found: .* more `practice`"),
        ({"avoid": "AT MOST 3 [Land] IN FIELD"}, "no way found to avoid it"),
        ({"scenario": "[Land] GIVEN [Gem] IN FIELD BY TURN 1"}, "with what is GIVEN"),
    ],
    ids=["plain", "avoid", "given"],
)
def test_a_table_without_a_figure_is_refused(asked, said):
    with pytest.raises(CalcError, match=said):
        deck.simulate(**TRICKS | BRIEFLY | asked)


def test_an_event_that_is_always_avoided_has_its_figure():
    assert (
        deck.simulate(**TRICKS | BRIEFLY, avoid="AT LEAST 4 [Land] IN FIELD").rows[0]["hits"] == 0
    )


def test_advice_and_replays_say_that_no_way_was_found():
    hand = GEM | BRIEFLY | {"turn": 2, "holding": {"blank": 4}}
    keep, mulligan = deck.advise(**hand).rows
    assert (keep["remark"], keep["best"], mulligan["best"]) == ("no way found", False, True)
    with pytest.raises(CalcError, match="no way found"):
        deck.advise(**hand | {"turn": 1})
    story = deck.replay(**GEM, play="learned", practice=0, seed=1).summary["story"]
    assert "Practice seldom or never" in story


def test_threads_change_nothing_and_the_seed_does():
    def hits(**how):
        return deck.simulate(**GEM, **QUICKLY | {"practice": 5_000} | how).rows[0]["hits"]

    assert hits(threads=1) == hits(threads=3) != hits(seed=2)


def test_it_steps_in_only_where_best_play_is_out_of_reach(monkeypatch):
    unasked = GEM | QUICKLY | {"play": None}
    assert deck.simulate(**unasked).rows[0]["play"] == "best"
    monkeypatch.setattr(budget, "MAX_STEPS", 1_000)
    table = deck.simulate(**unasked)
    assert (table.rows[0]["play"], "out of reach" in table.notes[-1].text) == ("learned", True)
    assert "practised for 30,000 games" in " ".join(table.remarks)
    with pytest.raises(CalcError, match="past the limit"):
        deck.simulate(**unasked | {"play": "best"})


def test_exact_never_estimates():
    with pytest.raises(CalcError, match="never exact"):
        deck.exact(**GEM, play="learned")


def test_lists_are_rated_on_the_same_shuffles():
    def against(swap):
        idle = GEM | {"card": GEM["card"] | {"Idle": 2}}
        return deck.simulate(**idle, **QUICKLY, versus=swap).rows[1]

    same, better = against("Idle=-1; Other=+1"), against("Idle=-2; Gem=+2")
    assert better["change"] > better["change_error"] > 0
    assert 0 == same["change"] < same["change_error"] < (same["high"] - same["low"]) / 2


@pytest.mark.parametrize(
    ("asked", "practices"),
    [
        ({"turn": "2,3", "going": "both"}, 2.5),
        ({"vary": {"Gem": "2,3"}}, 1.5),
        ({"versus": "Dig=-2; Ritual=+2"}, 1.5),
        ({"versus": "Dig=-4; Ritual=+4"}, 2),
        ({"mulligans": "0,1"}, 2),
    ],
    ids=["turn and seat", "mixes", "a new card", "many cards", "mulligans"],
)
def test_like_rows_share_their_practice_and_play_as_well(asked, practices, monkeypatch):
    def counting(self, board, seed, first_game, endings):
        dealt.append(len(endings) * self.mind_at(board).fields["is_practice"])
        play(self, board, seed, first_game, endings)

    dealt, play = [], LearnedPlayer.play
    monkeypatch.setattr(LearnedPlayer, "play", counting)
    effects = [*GEM["effect"], "[Ritual] = pay {U}; add {U}{U}"]
    game = GEM | {"card": GEM["card"] | {"Ritual": 0}, "effect": effects, "turn": 2}
    table = deck.compare(**game | asked, **QUICKLY | {"practice": 12_000, "nb_try": 8_000})
    assert sum(dealt) == pytest.approx(12_000 * practices, rel=0.03)
    assert max(row["shortfall"] for row in table) < 0.025


def scenario_figures(seed):
    hasty = GEM | {
        "play": "learned",
        "practice": 2_000,
        "nb_try": 10_000,
        "seed": seed,
        "threads": 1,
    }
    first, second = deck.simulate(**hasty, versus="Land=-1; Dig=+1").rows
    summary = deck.simulate(**hasty, soonest=True).summary
    return {
        "chance": (first["estimate"], first["high"] - first["estimate"]),
        "change": (second["change"], second["change_error"]),
        "mean": (summary["mean"], summary["mean_error"]),
    }


def goldfish_figures(seed):
    hasty = {"keep": "best", "life": 10, "turn": 4, "practice": 2_000, "seed": seed, "threads": 1}
    table = race("24 Forest\n18 Cub\n18 Titan", **hasty, versus="Forest=-2; Cub=+2")
    fields = "mulligan", "kill_turn", "difference"
    return {f: (d[f], d[f"{f}_error"]) for d in table.summary["by_deck"][1:] for f in fields}


def test_seeds_agree_within_their_margins_which_sampling_alone_would_not():
    seeds = [scenario_figures(seed) | goldfish_figures(seed) for seed in range(1, 5)]
    pairs = [(name, one[name], two[name]) for one, two in combinations(seeds, 2) for name in one]
    disputed = [name for name, (a, of_a), (b, of_b) in pairs if abs(a - b) > hypot(of_a, of_b)]
    assert len(disputed) <= 1  # Of 36, and each margin is for 99%.
    mulligans, of_sampling = [each["mulligan"][0] for each in seeds], 2.58 * 0.5 / 4_000**0.5
    assert max(mulligans) - min(mulligans) > 2 * of_sampling


def test_estimated_advice_is_that_of_best_play():
    hand = GEM | {"holding": {"Land": 2, "Gem": 1, "blank": 1}, "taken": 1, "mulligans": 2}
    exact, learned = deck.advise(**hand).rows, deck.advise(**hand, **QUICKLY).rows
    for best, row in zip(exact, learned, strict=True):
        assert (row["move"], row["best"]) == (best["move"], best["best"])
        assert row["low"] - 0.02 <= best["probability"] <= row["high"] + 0.02
    assert learned[0]["bottom"] == ["blank"]
    assert [rival["estimate"] < learned[0]["estimate"] for rival in learned[0]["rivals"]] == [1, 1]


@pytest.mark.parametrize("how", [{}, {"play": "learned", "practice": 5_000}])
def test_a_replay_tells_what_paid_and_ends_as_it_says(how):
    endings = Counter()
    for game in range(1, 7):
        table = deck.replay(**GEM, **how, seed=1, game=game)
        field = [row["names"] for row in table.rows if row["action"] == "field"][-1]
        assert table.summary["holds"] == ("Gem" in field)
        paid = re.search(r"Play: Gem\n +pay with: 2 x Land", table.summary["story"])
        assert bool(paid) == table.summary["holds"]
        endings[table.summary["holds"]] += 1
    assert len(endings) == 2


def test_a_replay_plays_a_land_at_once_where_waiting_would_do():
    lands = {"card": {"Land": 20}, "effect": "[Land] = once; stay", "rules": "magic", "turn": 2}
    table = deck.replay(**lands, scenario="[Land] IN FIELD", seed=1)
    assert [row["turn"] for row in table.rows if row["action"] == "play"] == [1, 2]


def test_a_refusal_gives_a_command_that_works(calc):
    refused = calc("deck exact --fractions", *TWIN)
    words = shlex.split(refused.err.splitlines()[-1])
    assert (refused.code, words[:3]) == (2, ["calc", "deck", "simulate"])
    done = calc("deck simulate --practice 20k --nb-try 5k --seed 1 --format json", *words[3:])
    assert done.json["rows"][0]["estimate"] > 0.6
