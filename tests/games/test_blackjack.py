import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop_calc._games.blackjack.game import Game, Position, Rules, View
from tabletop_calc._games.blackjack.policies import (
    IMPROVED,
    MEDIAN,
    draws,
    read_matches,
    read_policy,
)
from tabletop_calc._games.blackjack.positions import read_position
from tabletop_calc._inputs.errors import InputError

RULES = Rules(11, 21)


@pytest.mark.parametrize(
    ("view", "median", "improved"),
    [
        (View(13, 10, (1, 3, 9, 11)), False, False),  # The lower median guesses 13.
        (View(12, 10, (1, 3, 9, 11)), True, True),
        (View(5, 19, (1, 3, 9, 11)), False, True),  # A bust guess counts as 0; a safe draw is made.
        (View(5, 20, (2, 3, 9, 11)), False, False),  # The opponent is surely bust.
        (View(16, 10, (1, 2, 3, 5)), False, False),  # The opponent is surely behind.
        (View(3, 10, (9,)), False, False),  # The deck is empty.
    ],
)
def test_the_simple_policies(view, median, improved):
    assert (draws(MEDIAN, view, RULES), draws(IMPROVED, view, RULES)) == (median, improved)


def test_a_player_who_held_may_draw_again_and_only_two_holds_end_the_game():
    game = Game(RULES, [11, 1, 10, 2, 3, 4, 5, 6, 7, 8, 9])
    for move in (False, True, True, False):
        game = game.after(move)
        assert not game.is_over
    assert game.after(False).is_over
    assert (game.hand(0), game.hand(1), game.outcome()) == ([11, 10, 4], [1, 2, 3], "loss")


@given(st.permutations(range(1, 12)), st.lists(st.booleans(), max_size=6), st.randoms())
def test_what_a_policy_is_handed_is_the_same_whatever_it_cannot_see(order, moves, rng):
    game = Game(RULES, order)
    for move in moves:
        game = game.after(move)
    secret = [1 - game.seat, *range(11 - len(game.deck), 11)]
    swapped = dict(zip(secret, rng.sample([order[at] for at in secret], len(secret)), strict=True))
    twin = Game(RULES, [swapped.get(at, card) for at, card in enumerate(order)], game.moves)
    assert twin.position() == game.position()


def test_policies_as_people_type_them():
    assert {str(read_policy(name, "")) for name in ("Threshold 17", "threshold:17")} == {
        "threshold:17"
    }
    with pytest.raises(InputError, match="did you mean 'median'"):
        read_policy("medain", "first")
    with pytest.raises(InputError, match="both seats"):
        read_matches("median,best-response", "Best Response")


def test_a_described_position():
    assert read_position("7,4,5", "9 2", "hold,draw,draw,hold", RULES, []) == Position(
        7, 4, 9, (0, 2, 5, 0)
    )
    assert read_position("7,4", "9,2", None, RULES, []) == Position(7, 4, 9, (2,))


@pytest.mark.parametrize(
    ("hand", "shown", "moves", "cause"),
    [
        ("7,4", "7", None, "only one"),
        ("7", "9", None, "hidden card"),
        ("7,12", "9", None, "from 1 to 11"),
        ("7,4,5", "9", None, "list the moves"),
        ("7,4", "9", "draw", "the opponent drew 1 card, but the cards show 0"),
        ("7,4", "9", "hh", "ends the game"),
        ("1,2,3,4,5,6", "7,8,9,10,11", None, "all the cards"),
    ],
)
def test_an_impossible_position_says_why(hand, shown, moves, cause):
    with pytest.raises(InputError, match=cause):
        read_position(hand, shown, moves, RULES, [])
