"""Advice on a list, against exact answers and against rating every shuffle."""

import json
from collections import Counter
from xml.etree import ElementTree

import pytest

from tabletop_calc import Document, InputError, deck
from tabletop_calc._frame.keywords import with_defaults
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play.practice import practise
from tabletop_calc._montecarlo.deck.play.variants import Rating
from tabletop_calc._runtime.progress import silent
from tabletop_calc.deck.keywords import Tune
from tabletop_calc.deck.tuning.pool import Pool, swapped
from tabletop_calc.deck.tuning.subject import read_subject
from tests.support import write

DATA = (
    b"Name,Type,Mana cost,Power,Toughness,Text\n"
    b"Elder,Legendary Creature,{2}{G},5,5,\n"
    b"Cub,Creature,{G},2,2,\n"
    b"Pup,Creature,{G},2,2,\n"
    b"Brute,Creature,{1}{G},5,5,\n"
    b"Eel,Creature,{U},1,1,\n"
    b"Titan & Co,Creature,{9},9,9,\n"
    b"Doom,Instant,{G},,,Destroy target creature an opponent controls.\n"
    b'Mourner,Enchantment,{G},,,"Whenever a creature you control dies, draw a card."\n'
    b"Riddle,Sorcery,{G},,,Ponder the moon.\n"
)
LIST = (
    "4 Cub\n3 Titan & Co\n1 Doom\n1 Mourner\n1 Riddle\n1 Brute\n9 Forest\n\n"
    "Sideboard\n1 Brute\n\nMaybeboard\n1 Pup\n1 Ghost\n"
)
RACE = {"card_data": DATA, "life": 8, "turn": 5, "practice": 1500, "nb_try": 1000, "seed": 1}
COMBO = {"A": 2, "B": 4, "Dig": 2}


def chance(cards, **question):
    return deck.exact(card=cards, **question).rows[0]["probability"]


@pytest.mark.parametrize(
    "question",
    [
        {"scenario": "[A] AND ([B] OR [Dig])"},
        {"avoid": "[B] AND NOT ([A] OR [Dig])"},
        {"scenario": "[A] AND [B] GIVEN [Dig] OR [B]"},
        {"scenario": "[A] AND [B]", "effect": "[Dig] = draw 2", "rules": "yugioh"},
    ],
)
def test_worths_and_gains_agree_with_exact_answers(question):
    question = {**question, "deck_size": 20}
    table = deck.tune(card=COMBO, **question, practice=2000, nb_try=10_000, seed=1)
    sign, cards = -1 if "avoid" in question else 1, Counter(COMBO)
    before = chance(COMBO, **question)
    assert table.summary["chance"] == pytest.approx(before, abs=table.summary["chance_error"])
    for card in COMBO:
        row, lost = (
            table.row(card=card),
            before - chance({**COMBO, card: COMBO[card] - 1}, **question),
        )
        assert row["worth"] == pytest.approx(sign * lost, abs=row["worth_error"])
        assert row["worth_error"] < 0.02
    assert [row["worth"] for row in table] == sorted(row["worth"] for row in table)
    assert table.summary["swaps"]
    for swap in table.summary["swaps"]:
        cards.update({swap["in"]: 1, swap["out"]: -1})
        after = chance({card: cards[card] for card in COMBO}, **question)
        assert swap["gain"] == pytest.approx(sign * (after - before), abs=swap["gain_error"])
        assert swap["gain"] > swap["gain_error"]
        before = after
    assert max(cards[card] for card in COMBO) <= 4


def test_the_player_knows_that_what_it_would_search_for_is_gone():
    effects = ["[Call] = once turn; search 1 [A]", "[Dig] = once turn; draw 4"]
    question = {"scenario": "[A] OR [B]", "effect": effects, "rules": "yugioh", "deck_size": 20}
    cards = {"A": 1, "B": 1, "Call": 3, "Dig": 3}
    row = deck.tune(card=cards, **question, practice=5000, nb_try=3000, seed=1).row(card="A")
    lost = chance(cards, **question) - chance({**cards, "A": 0}, **question)
    assert row["worth"] == pytest.approx(lost, abs=row["worth_error"])


def test_a_flooded_singleton_list_is_told_to_play_fewer_lands():
    listed = "Commander\n1 Elder\n\nDeck\n1 Cub\n1 Pup\n1 Brute\n1 Titan & Co\n26 Forest\n"
    table = deck.tune(deck=Document(listed, "c.txt"), **RACE | {"life": 20, "turn": 7})
    (best,) = (count for count in table.summary["lands"] if count["best"])
    assert best["lands"] < 26
    assert not best["legal"]


def test_land_counts_agree_with_the_exact_soonest_turn():
    question = {"card_data": DATA, "scenario": "[Brute] IN FIELD", "rules": "magic", "turn": 3}
    question |= {"soonest": True, "mulligans": 0}
    cards = Counter({"Forest": 6, "Brute": 2, "Titan & Co": 12})
    table = deck.tune(card=cards, **question, cut="Titan & Co", practice=2000, nb_try=1500, seed=1)
    assert [count["lands"] for count in table.summary["lands"]] == list(range(3, 11))
    for count in table.summary["lands"][::2]:
        changed = {card: copies + count["changes"].get(card, 0) for card, copies in cards.items()}
        turn = 4 - sum(row["probability"] for row in deck.exact(card=changed, **question))
        assert count["kill_turn"] == pytest.approx(turn, abs=count["kill_turn_error"])


@pytest.mark.parametrize("seed", range(4))
def test_there_is_no_advice_between_cards_that_differ_only_in_name(seed):
    """An idle clause tells the names apart, so the player learns each on its own."""
    even = {
        "card": {"A": 2, "B": 2, "Key": 4, "Door": 4},
        "scenario": "([Key] AND [Door]) OR AT LEAST 9 [A]",
        "effect": [f"[{card}] = discard 1; draw 2" for card in "AB"],
        "lock": ["Key", "Door", "(blank)"],
    }
    table = deck.tune(**even, deck_size=30, practice=1000, nb_try=1000, seed=seed)
    assert table.row(card="A")["worth"] > table.row(card="A")["worth_error"]
    assert table.summary["swaps"] == []


def test_a_like_card_is_no_gain():
    cards = {"Cub": 4, "Forest": 6}
    assert deck.tune(card=cards, **RACE, try_card="Pup", lock="Forest").summary["swaps"] == []


@pytest.fixture(scope="module")
def tuned():
    return deck.tune(deck=Document(LIST, "green.txt"), **RACE)


def test_removal_and_unread_text_are_not_rated_and_never_cut(tuned):
    assert {row["card"] for row in tuned if not row["rated"]} == {"Doom", "Mourner", "Riddle"}
    assert tuned.row(card="Doom")["worth"] is None
    assert tuned.rows[0]["card"] == "Titan & Co"
    changed = {
        card for count in tuned.summary["lands"] for card, n in count["changes"].items() if n < 0
    }
    assert not {"Doom", "Riddle"} & (changed | {swap["out"] for swap in tuned.summary["swaps"]})
    assert any("'Ghost' of the maybeboard" in note.text for note in tuned.notes)


def test_the_tuned_list_is_legal_and_reads_back(tuned):
    swaps = [(swap["out"], swap["in"]) for swap in tuned.summary["swaps"]]
    assert swaps[:3] == [("Titan & Co", "Brute")] * 2 + [("Titan & Co", "Pup")]
    cards = Counter({row["card"]: row["copies"] for row in tuned})
    cards = cards + Counter(new for _, new in swaps) - Counter(out for out, _ in swaps)
    text = tuned.summary["list"]
    assert {r["card"]: r["copies"] for r in deck.check(deck=Document(text, "new.txt"))} == cards
    assert text.startswith("Deck\n4 Cub\n")
    assert text.endswith("\n\nSideboard\n1 Brute\n")


def test_one_land_count_is_best_and_the_picture_shows_them(tuned, tmp_path):
    lands = json.loads(tuned.render("json"))["lands"]
    assert [count["lands"] for count in lands] == list(range(5, 14))
    (best,) = (count for count in lands if count["best"])
    assert best["near_best"]
    assert best["kill_turn"] == min(count["kill_turn"] for count in lands)
    tuned.save(tmp_path / "tuning.svg")
    words = "".join(ElementTree.parse(tmp_path / "tuning.svg").getroot().itertext())
    assert "Titan & Co" in words
    assert "The land count" in words


def test_a_commander_list_stays_singleton_and_keeps_what_is_locked():
    listed = Document(
        "Commander\n1 Elder\n\nDeck\n1 Cub\n1 Titan & Co\n1 Brute\n9 Forest\n", "c.txt"
    )
    given = {**RACE, "life": None, "aim": "development", "nb_try": 300, "lock": "Titan & Co"}
    table = deck.tune(deck=listed, **given, try_card="Pup")
    assert [(swap["out"], swap["in"]) for swap in table.summary["swaps"]] == [("Forest", "Pup")]
    assert table.summary["list"].startswith("Commander\n1 Elder\n\nDeck\n1 Cub\n1 Titan & Co\n")
    assert [count["legal"] for count in table.summary["lands"]][:4] == [False, False, False, True]
    played = deck.goldfish(deck=listed, **{k: v for k, v in given.items() if k != "lock"}).summary
    margin = played["development_error"] + table.summary["development_error"]
    assert table.summary["development"] == pytest.approx(played["development"], abs=margin)
    with pytest.raises(InputError, match="'Eel' is outside the commander's colours"):
        deck.tune(deck=listed, **given, try_card="Eel")


def test_passing_over_shuffles_loses_nothing():
    given = with_defaults(Tune, {"card": {"Cub": 12, "Brute": 1, "Forest": 27}, **RACE})
    pool, sampling = Pool(read_subject(None, given), given), Sampling(800, 1, 1)
    game = pool.game._replace(dealer=pool.game.dealer.dealing(list(map(pool.kind, pool.cards))))
    player, other = (
        practise([game.dealer], sampling, 1500, silent),
        swapped(pool.cards, "Brute", "Cub"),
    )
    some, every = (
        Rating(game, pool.kind, pool.cards, [player], sampling, 1, silent, on_all)
        for on_all in (False, True)
    )
    assert some.share_played(pool.cards, other) < 0.5
    gain = every.gain(pool.cards, other).number
    assert gain < 0
    assert some.gain(pool.cards, other).number == pytest.approx(gain)


def test_the_only_basic_stays():
    cards = {"card": {"Pidgey": 1, "Candy": 2}, "deck_size": 20, "rules": "pokemon"}
    table = deck.tune(**cards, keep="[Pidgey]", scenario="[Candy]", nb_try=200, seed=1)
    assert table.row(card="Pidgey")["reason"] == "no game starts without it"


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        ({"lock": "Cubb"}, "'Cubb' is not in the deck"),
        ({"lock": "Cub", "cut": "Cub"}, "'Cub' is locked too"),
        ({"try_card": "Ghost"}, "'Ghost' is not in the card data"),
        ({"try_card": "Cub"}, "all the copies that the rules allow"),
        ({"card_data": None}, "to tune a Magic list"),
        ({"scenario": ["[Cub]", "[Forest]"]}, "one scenario"),
        ({"turn": 1, "practice": 10}, "no way found"),
    ],
)
def test_what_is_refused(given, problem):
    with pytest.raises(InputError, match=problem):
        deck.tune(**{"card": {"Cub": 4, "Forest": 6}, **RACE, **given})


def test_the_command_saves_the_list_but_never_over_its_input(calc):
    write("old.txt", "1 A\n3 B\n6 C\n")
    line = "deck tune --deck old.txt --cut C --hand-size 3 --nb-try 2000 --seed 1 --scenario"
    assert calc(line, "[A] AND [B]", "--save", "new.txt").code == 0
    cards = {row["card"]: row["copies"] for row in deck.check(deck="new.txt")}
    assert cards["A"] > 1
    assert sum(cards.values()) == 10
    assert "is an input of this run" in calc(line, "[A]", "--save", "old.txt").err
