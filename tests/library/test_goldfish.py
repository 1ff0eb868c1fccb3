"""How a Magic list plays, against figures that are known and against a plain count of its games."""

from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.stats import hypergeom

from tabletop_calc import CalcError, Document, deck
from tabletop_calc._games.deck.play.bags import count, size
from tabletop_calc._games.deck.play.development import Goldfish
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
CARDS = Document(
    "Name,Type,Mana cost,Text\n"
    "Elder,Legendary Creature,{2}{G},\n"
    "Cub,Creature,{G},\n"
    "Eel,Creature,{U},\n"
    "Titan,Creature,{9},\n"
    "Rock,Artifact,{1},{T}: Add {C}{C}.\n"
    f"{HOSTILE},Creature,{{U}},\n"
    "Forest,Basic Land - Forest,,\n",
    "cards.csv",
)
QUICK = {"card_data": CARDS, "practice": 4_000, "nb_try": 4_000, "seed": 1}


def goldfish(text, **keywords):
    return deck.goldfish(deck=Document(text, "list.txt"), **QUICK | keywords)


def column(table, field):
    return [row[field] for row in table]


def test_a_deck_of_lands_casts_its_commander_on_its_turn():
    table = goldfish("Commander\n1 Elder\n\nDeck\n99 Forest", turn=5, mulligans=0)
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
    table = goldfish("24 Forest\n36 Cub", turn=1, keep="BETWEEN 2 AND 4 <Land>", nb_try=20_000)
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
        elif step is game.playout.turn.judge:
            found[at.turn, sheet.LANDS] = sum(count(at.field, kind) for kind in game.lands)
            found[at.turn, sheet.CARDS_IN_HAND] = size(at.hand)
    return +found


def test_the_scoresheet_of_a_whole_list_is_a_plain_count_of_its_games():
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
    game = Goldfish(settings.study(None), settings.situations[0])
    dealer, table = dealer_of(game), Referee(game.playout)
    player, board = practise(dealer, Sampling(1, 1, 1), 2_000, silent), dealer.new_board()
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


@pytest.mark.parametrize("more", [{}, {"versus": "Cub=+1", "turn": 20}, {"mulligans": 0}])
def test_the_poster_states_its_conditions_and_keeps_names_as_text(tmp_path, more):
    table = goldfish(f"24 Forest\n30 Cub\n6 {HOSTILE}", **{"going": "second", "turn": 2} | more)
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
        ("60 Cub", {"versus": ["Cub=+1", "Cub=+2"]}, "two decks side by side"),
        ("60 Cub", {"turn": 21}, "20"),
    ],
)
def test_what_cannot_be_played_is_refused(text, keywords, problem):
    with pytest.raises(CalcError, match=problem):
        goldfish(text, **keywords)
