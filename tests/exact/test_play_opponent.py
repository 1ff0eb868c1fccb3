"""Random games against an opponent: the machine against the oracle, and the cuts against that."""

from fractions import Fraction

import pytest

from tabletop_calc._exact.deck.play.cuts import Cut
from tabletop_calc._exact.deck.play.facts import Facts
from tests.exact.test_play import check_against_every_order, published_answer
from tests.exact.test_play_cuts import check_cuts
from tests.play_checks import every_kind_of_game, playout_for, rarer_than, tally
from tests.play_games import MUST, ONCE, STAY, Dice, bait_game, opposed
from tests.play_oracle.game import Entry, Game

STOPPED = ["from hand", "from field", "from discard", "from outside", "on enter"]
STOPPED += ["on upkeep", "must", "labels", "cast", "costs"]


def check_with_and_without(game, playout):
    yield from check_against_every_order(game, playout)
    if published_answer(game) != published_answer(game._replace(answers=())):
        yield "an answer tells"


def test_the_machine_agrees_with_the_oracle_on_what_an_answer_stops(monkeypatch):
    monkeypatch.setattr("tests.exact.test_play.MOST_STATES", 120)
    monkeypatch.setattr("tests.exact.test_play.MOST_BELIEFS", 900)
    games = [*(bait_game(Dice(seed), 4) for seed in range(24)), *every_kind_of_game(40, 40, 4)]
    reached = tally(check_with_and_without, opposed(games))
    assert rarer_than(1, [f"stopped {each}" for each in STOPPED], reached) == {}
    assert reached["an answer tells"] >= 5


def test_no_cut_changes_the_value_of_any_state_against_an_opponent(monkeypatch):
    monkeypatch.setattr("tests.exact.test_play_cuts.MOST_STATES", 150)
    idle = Game("aefxx", (FINDERS[0], Entry("f", (STAY,))), (("a", None),), answers=(("e", ()),))
    games = [*opposed(every_kind_of_game(90, 20, cards=5)), idle]
    assert rarer_than(1, Cut, tally(check_cuts, games)) == {}


def whole_hand(hand, goal, answers, *effects, rest="ax", **changes):
    """The cards of the hand start outside the deck, so that one line of play is tested."""
    effects = tuple(e if e.way else e._replace(way="from outside") for e in effects)
    game = Game(rest + "x", effects, ((goal, None),), rules="yugioh", hand=1, outside=hand)
    return game._replace(answers=tuple((cards, ()) for cards in answers), **changes)


FIND = ("search", 1, "a", "hand")
FINDERS = Entry("e", (FIND,)), Entry("f", (FIND,))
COMMANDER = Entry("o", (("commander",), ("pay", "1"), STAY))
LAND = Entry("l", (STAY, ("makes", "C C C C", None)))
BY_LUCK = Fraction(1, 3)
LINES = {
    "a second copy gets through": (whole_hand("ee", "a", ["e"], FINDERS[0]), 1),
    "once is spent": (whole_hand("ee", "a", ["e"], Entry("e", (ONCE, FIND))), BY_LUCK),
    "each answer goes where only it can": (whole_hand("ef", "a", ["ef", "e"], *FINDERS), BY_LUCK),
    "two answers to one card leave the other": (whole_hand("ef", "a", "ee", *FINDERS), 1),
    "an answer is spent for good": (
        whole_hand("e", "a", "e", Entry("e", (STAY,)), Entry("e", (FIND,), "on upkeep"), turn=2),
        Fraction(2, 3),
    ),
    "a stopped card of the hand is discarded, and is heard": (
        Game(
            "ae",
            (FINDERS[0], Entry("e", (FIND,), "on discard")),
            (("a", None),),
            hand=1,
            answers=(("e", ()),),
        ),
        1,
    ),
    "idle bait is let through": (
        whole_hand("ef", "a", ["ef"], FINDERS[0], Entry("f", (STAY,))),
        BY_LUCK,
    ),
    "a forced harm is let through": (
        whole_hand(
            "f",
            ("IN", "FIELD", "f"),
            "f",
            Entry("f", (STAY,)),
            Entry("f", (MUST, ("sacrifice", 1, "self")), "on enter"),
        ),
        0,
    ),
    "a commander comes again for two more": (
        whole_hand("lo", ("IN", "FIELD", "o"), "o", COMMANDER, LAND),
        1,
    ),
    "but not for four more": (whole_hand("lo", ("IN", "FIELD", "o"), "oo", COMMANDER, LAND), 0),
}


@pytest.mark.parametrize("name", LINES)
def test_a_line_comes_out_as_at_the_table(name):
    game, chance = LINES[name]
    assert published_answer(game) == chance
    assert tally(check_against_every_order, [game])["games"] == 1


def test_a_card_that_can_be_stopped_is_neither_played_at_once_nor_passed_over():
    game = Game("afxxx", (Entry("f", (STAY,)),), ((("AND", "a", "f"), None),))
    assert Facts(playout_for(game)).plain_stays
    assert not Facts(playout_for(game._replace(answers=(("f", ()),)))).plain_stays
