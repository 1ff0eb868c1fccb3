"""How a Magic list plays, against figures that are known and against a plain count of its games."""

import re
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.stats import hypergeom

from tabletop_calc import CalcError, Document, deck
from tabletop_calc._games.deck.goldfish import Goldfish
from tabletop_calc._games.deck.play.bags import count, size
from tabletop_calc._games.deck.play.referee import STOP, Referee
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play import scoresheet as sheet
from tabletop_calc._montecarlo.deck.play.goldfish import columns_for, dealer_of
from tabletop_calc._montecarlo.deck.play.journal import journal_of
from tabletop_calc._montecarlo.deck.play.practice import practise
from tabletop_calc._runtime.progress import silent
from tabletop_calc.deck.settings import DeckSettings
from tests.support import ROOT

HOSTILE = "Elk <b>&$x$"
CSV = (
    "Name,Type,Mana cost,Power,Toughness,Text\n"
    "Elder,Legendary Creature,{2}{G},7,7,\n"
    "Cub,Creature,{G},2,2,\n"
    "Eel,Creature,{U},1,1,\n"
    "Titan,Creature,{9},9,9,\n"
    "Wisp,Creature,{G},,,\n"
    "Fiend,Creature,{G},9,9,You can't win the game on a Tuesday.\n"
    'Bog,Land,,,,"{T}: Add {G}.\nYou can\'t win the game on a Tuesday."\n'
    "Orchard,Land,,,,{T}: Add one mana of any color that a land an opponent controls could produce."
    "\n"
    "Rock,Artifact,{1},,,{T}: Add {C}{C}.\n"
    "Riddle,Artifact,{1},,,{T}: Add {C} for each riddle you have solved.\n"
    f"{HOSTILE},Creature,{{U}},1,1,\n"
    "Forest,Basic Land - Forest,,,,\n"
)
CARDS = Document(CSV, "cards.csv")
QUICK = {"card_data": CARDS, "practice": 4_000, "nb_try": 4_000, "seed": 1}


ELDER = "Commander\n1 Elder\n\nDeck\n99 Forest"
CUBS = "24 Forest\n36 Cub"


def race(text, **keywords):
    return deck.goldfish(deck=Document(text, "list.txt"), **QUICK | keywords)


def goldfish(text, **keywords):
    return race(text, aim="development", **keywords)


def column(table, field):
    return [row[field] for row in table]


@pytest.mark.parametrize(
    ("keywords", "turn", "last"),
    [
        ({}, 6, 12),  # 21 from the commander
        ({"life": 14}, 5, 12),
        ({"rules": "brawl"}, 7, 10),
        ({"effect": "[Elder] from outside = cast; pay {3}; stay; creature 5/5; infect"}, 5, 12),
        ({"effect": "[Elder] from outside = cast; pay {2}; win"}, 2, 12),
    ],
)
def test_each_way_to_win_comes_on_its_turn(keywords, turn, last):
    table = race(ELDER, mulligans=0, nb_try=200, **keywords)
    (summary,) = table.summary["by_deck"]
    assert summary["won_by_turn"] == column(table, "won") == [n >= turn for n in range(1, last + 1)]
    assert summary["median_turn"] == summary["kill_turn"] == table.summary["kill_turn"] == turn
    assert [row["lands"] is None for row in table] == summary["won_by_turn"]
    assert " development" not in table.render()


def test_a_game_that_is_not_won_counts_as_one_turn_more():
    table = race(ELDER, turn=5, mulligans=0, nb_try=200)
    assert (table.summary["kill_turn"], table.summary["median_turn"]) == (6, None)
    assert "`aim` development suits this deck better" in " ".join(table.remarks)


def test_the_report_names_what_is_not_played_and_what_is_assumed():
    table = race("20 Orchard\n10 Bog\n20 Cub\n10 Fiend", turn=2, practice=0, nb_try=100)
    (summary,), remarks = table.summary["by_deck"], " ".join(table.remarks)
    assert (summary["spells_whole"], summary["spells"]) == (20, 30)
    assert (summary["not_played"], summary["no_mana"]) == (["Fiend"], ["Bog"])
    assert list(summary["assumes"]) == ["Orchard"]
    assert all(name in remarks for name in ("'Fiend'", "'Bog'", "Assumed for 'Orchard'"))
    assert (summary["won_seldom"], "seldom or never won with this deck" in remarks) == (True, True)


def test_the_first_turn_s_wins_are_hypergeometric():
    spark = "[Cub] = cast; pay {G}; damage 3"
    table = race("56 Forest\n4 Cub", effect=spark, life=3, turn=1, mulligans=0, nb_try=20_000)
    (summary,) = table.summary["by_deck"]
    missed = hypergeom.pmf(0, 60, 4, 7)
    assert summary["won_by_turn"] == [pytest.approx(1 - missed, abs=0.012)]
    assert summary["kill_turn"] == pytest.approx(1 + missed, abs=summary["kill_turn_error"])


@pytest.mark.parametrize(
    ("rules", "kept"),
    [("magic", ["2345", "2345", "23456"]), ("brawl", ["345", "2345", "2345", "23456"])],
)
def test_hands_are_kept_as_deck_mana_keeps_them(rules, kept):
    """With 5 or 6 lands, one or two of them go to the bottom."""
    text = "Commander\n1 Elder\n\nDeck\n" * (rules == "brawl") + "30 Forest\n29 Cub"
    (summary,) = race(text, rules=rules, turn=1, practice=0, nb_try=20_000).summary["by_deck"]
    assert len(summary["mulligans_taken"]) == len(kept) + 1
    for hand in summary["hands"]:
        if hand["lands"] < 6:
            assert hand["kept"] == (str(hand["lands"]) in kept[hand["taken"]])


def test_with_best_keeps_the_player_looks_for_what_wins():
    spark = {"effect": "[Cub] = cast; pay {G}; win", "turn": 1}
    by_lands, best = (race("52 Forest\n8 Cub", keep=keep, **spark) for keep in (None, "best"))
    assert by_lands.rows[0]["won"] < best.rows[0]["won"]
    assert best.rows[0]["won"] == pytest.approx(1 - hypergeom.pmf(0, 60, 8, 7) ** 3, abs=0.015)


def test_a_replay_with_no_scenario_is_a_game_of_the_report():
    given = {"deck": Document("50 Forest\n10 Cub", "list.txt"), "card_data": CARDS, "seed": 4}
    given |= {"practice": 600, "turn": 20}
    games = [deck.replay(game=number, **given).summary for number in range(1, 5)]
    means = [deck.goldfish(nb_try=n, **given).summary["kill_turn"] for n in range(1, 5)]
    turns = [game["kill_turn"] for game in games]
    assert len(set(turns)) > 1
    assert means == pytest.approx(np.cumsum(turns) / range(1, 5))
    assert all(words in games[0]["story"] for words in ("Attack: ", "no life left", "Won on turn"))


def test_a_replay_shows_counters_wastes_no_pump_and_ends_with_the_win():
    effects = [
        "[Cub] on attack = must; counters self 1",
        "[Cub] on end = must; draw 1",
        "[Rock] = cast; pay {G}; pump 1 [Cub] +1",
    ]
    listed = Document("24 Forest\n18 Cub\n18 Rock", "list.txt")
    for game in range(1, 4):
        table = deck.replay(
            deck=listed, card_data=CARDS, effect=effects, practice=0, game=game, seed=1
        )
        assert table.rows[-1]["action"] == "lethal damage, no life left"
        assert re.search(r"counters? on: (\d x )?Cub", table.summary["story"])
        assert not re.search(r"life left\n(  .*\n)*  Play: Rock", table.summary["story"])


def test_mana_is_counted_as_it_is_paid_and_an_attacker_still_had_its_own():
    effects = [
        "[Elder] from outside = cast; pay {3} less 2; stay; creature 1/1; makes {G}",
        "[Forest] = once Land; stay; makes {G}",
    ]
    table = race(ELDER, effect=effects, life=4, turn=5, mulligans=0, nb_try=200)
    assert column(table, "won") == [0, 0, 0, 0, 1]
    assert table.rows[0]["mana_spent"] == 1
    assert [row["mana_at_hand"] - row["lands"] for row in table.rows[:4]] == [0, 1, 1, 1]


def test_a_deck_of_lands_casts_its_commander_on_its_turn():
    table = goldfish(ELDER, turn=5, mulligans=0)
    assert column(table, "lands") == column(table, "mana_at_hand") == [1, 2, 3, 4, 5]
    assert column(table, "mana_spent") == [0, 0, 3, 0, 0]
    assert column(table, "cards_in_hand") == [7] * 5
    assert column(table, "missed_land_drop") == [0] * 5
    assert column(table, "commander_cast") == [0, 0, 1, 1, 1]
    assert table.summary["development"] == 3 * 3
    assert table.summary["by_deck"][0]["commanders"][0]["median_turn"] == 3


def test_ramp_counts_only_through_what_it_pays_for():
    assert goldfish("30 Forest\n30 Rock", turn=3).summary["development"] == 0
    lands, ramp = (
        goldfish(f"24 Forest\n16 Titan\n20 {card}", turn=6).summary["development"]
        for card in ("Forest", "Rock")
    )
    assert lands == 0
    assert ramp > 5


def test_only_what_really_makes_mana_is_ramp():
    text, own = "30 Forest\n30 Riddle", "[Riddle] = pay {1}; stay; makes {C}"
    assert goldfish(text, turn=2).summary["development"] > 3
    assert goldfish(text, turn=2, effect=own).summary["development"] == 0


def test_land_drops_and_stuck_spells_are_hypergeometric():
    table = goldfish("15 Forest\n15 Eel\n15 Titan\n15 Cub", turn=1, mulligans=0, nb_try=40_000)
    no_land = hypergeom.pmf(0, 60, 15, 7)
    assert table.rows[0]["missed_land_drop"] == pytest.approx(no_land, abs=0.006)
    stuck = {each["card"]: each for each in table.summary["by_deck"][0]["stuck"]}
    no_land_beside_it = hypergeom.pmf(0, 59, 15, 6)
    assert stuck["Eel"]["stuck"] == stuck["Titan"]["for_mana"] == 1
    assert stuck["Eel"]["for_mana"] == pytest.approx(no_land_beside_it, abs=0.012)
    assert stuck["Cub"]["stuck"] == pytest.approx(no_land_beside_it, abs=0.012)
    assert stuck["Cub"]["for_colours"] == 0


def test_the_hands_that_are_kept_follow_a_rule():
    table = goldfish(CUBS, turn=1, keep="BETWEEN 2 AND 4 <Land>", nb_try=20_000)
    (summary,) = table.summary["by_deck"]
    first = {hand["lands"]: hand["kept"] for hand in summary["hands"] if not hand["taken"]}
    assert first == {0: 0, 1: 0, 2: 1, 3: 1, 4: 1, 5: 0, 6: 0}
    kept = sum(hypergeom.pmf([2, 3, 4], 60, 24, 7))
    assert summary["mulligan"] == pytest.approx(1 - kept, abs=0.012)


def recount(game, events):
    """What the kernel should have written down, by turn and figure."""
    found = Counter()
    for event in events:
        at, step = event.before, event.before.step
        if step.says == "mulligan":
            found["mulligans"] += event.move != STOP
        elif step is game.playout.turn.play and event.move in game.spells:
            found[at.turn, sheet.VALUE_CAST] += game.spells[event.move].development
        elif step is game.playout.turn.play and event.move == STOP:  # The turn's last one stands.
            found[at.turn, sheet.LANDS] = sum(count(at.field, kind) for kind in game.lands)
            found[at.turn, sheet.CARDS_IN_HAND] = size(at.hand)
    return +found


@pytest.mark.parametrize("life", [None, 40])
def test_the_scoresheet_of_a_whole_list_is_a_plain_count_of_its_games(life):
    settings = DeckSettings.read(
        None,
        {
            "deck": ROOT / "examples/tidewood-list.txt",
            "card_data": ROOT / "examples/tidewood-cards.csv",
            "effects": "auto",
            "rules": "commander",
            "turn": 7,
        },
    )
    situation = replace(settings.situations[0], life=life, soonest=bool(life))
    game = Goldfish(settings.study(None), situation)
    dealer, table = dealer_of(game), Referee(game.playout)
    player, board = practise([dealer], Sampling(1, 1, 1), 2_000, silent), dealer.new_board()
    rows, reached = np.zeros((60, columns_for(game))), Counter()
    player.play(board, 5, 0, rows)
    for number, row in enumerate(rows):
        written = Counter(mulligans=row[sheet.MULLIGANS_AT])
        for turn in range(1, 8):
            for figure in (sheet.LANDS, sheet.CARDS_IN_HAND, sheet.VALUE_CAST):
                written[turn, figure] = row[sheet.TURNS_AT + sheet.OF_A_TURN * (turn - 1) + figure]
        events = journal_of(player, board, table, table.start(), 5, number).events
        assert +written == recount(game, events)
        reached.update((+written).keys())
    assert min(reached["mulligans"], reached[7, sheet.VALUE_CAST]) > 5


def test_a_command_sets_eight_lists_beside_the_first_within_80_columns(calc, tmp_path):
    files = []
    for option, text in {"deck": CUBS, "versus": "24 Forest\n36 Titan", "cards": CSV}.items():
        files += f"--{option}", tmp_path / f"{option}.txt"
        files[-1].write_text(text, encoding="utf-8")
    swaps = " ".join(f"--versus Cub=+{n}" for n in range(1, 8))
    line = f"deck goldfish {swaps} --practice 500 --nb-try 200 --seed 1 --save"
    done = calc(line, tmp_path / "a.svg", *files)
    tables, remarks = done.out.rsplit("\n\n", 1)
    assert max(map(len, tables.splitlines())) <= 80
    assert "I minus A" in tables
    assert "--aim development suits B better" in remarks
    assert "I: Cub=+7" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_two_lists_are_rated_on_the_same_shuffles_with_any_threads():
    one, two = (
        goldfish("12 Forest\n48 Cub", versus="Forest=+6; Cub=-6", turn=4, mulligans=0, threads=n)
        for n in (1, 2)
    )
    assert one.rows == two.rows
    first, second = one.summary["by_deck"]
    difference = second["development"] - first["development"]
    assert one.summary["difference"] == pytest.approx(difference)
    assert 0 < one.summary["difference_error"] < first["development_error"] < difference


@pytest.mark.parametrize(
    "more",
    [
        {"life": 1, "effect": "[Forest] = once Land; stay; damage 1"},
        {"versus": "Cub=+1", "turn": 20, "keep": "best"},
        {"mulligans": 0, "aim": "development"},
    ],
)
def test_the_poster_states_its_conditions_and_keeps_names_as_text(tmp_path, more):
    table = race(f"24 Forest\n30 Cub\n6 {HOSTILE}", **{"going": "second", "turn": 2} | more)
    for name in ("a.svg", "a.png", "a.html"):
        table.save(tmp_path / name)
    words = " ".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    words = " ".join(words.split())
    assert all(part in words for part in (HOSTILE, "Going: second", "seed 1", "Mulligans: up to"))
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "Stuck in the hand</text>" in page
    assert "<b>" not in page
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("text", "keywords", "problem"),
    [
        ("60 Forest", {}, "no spell of this deck can be cast"),
        ("60 Cub", {"card_data": None}, "card data"),
        ("60 Cub", {"rules": "pokemon"}, "game of Magic"),
        ("60 Cub", {"versus": [f"Cub=+{n}" for n in range(1, 10)]}, "limit of 8"),
        ("60 Cub", {"aim": "fun"}, "development"),
        ("60 Cub", {"aim": "development", "life": 5}, "takes no life"),
        ("60 Wisp", {}, "no power for 'Wisp'"),
        ("60 Cub", {"life": 0}, "life"),
        ("60 Cub", {"turn": 21}, "20"),
    ],
)
def test_what_cannot_be_played_is_refused(text, keywords, problem):
    with pytest.raises(CalcError, match=problem):
        race(text, **keywords)


@pytest.mark.parametrize(
    ("keywords", "problem"),
    [
        ({"card_data": None}, "there is no scenario"),
        ({"play": "best"}, "this takes a"),
        ({"scenario": "[Cub]", "life": 5}, "with no scenario"),
    ],
)
def test_a_replay_refuses_what_its_player_does_not_take(keywords, problem):
    with pytest.raises(CalcError, match=problem):
        deck.replay(deck=Document(CUBS, "list.txt"), **{"card_data": CARDS} | keywords)
