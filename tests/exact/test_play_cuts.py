"""The solver with its cuts, against the plain search."""

from random import Random

import pytest

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.play.cuts import ASSUMES, Cut, nothing_is_forced
from tabletop_calc._exact.deck.play.solver import Solver
from tests.play_checks import (
    PlainMachine,
    PlainSearch,
    every_kind_of_game,
    playout_for,
    rarer_than,
    shares,
    tally,
)
from tests.play_creature_games import burn_game, spliced_game
from tests.play_games import MUST, ONCE, SACRIFICE, STAY
from tests.play_oracle.game import Entry, Game

MOST_STATES = 500


def check_solver(plain, cuts):
    """A wrong cut seldom shows in the answer, as another move is as good. So each state counts."""
    solver = Solver(plain.game.playout, Budget(), cuts)
    assert shares(solver.payoff()) == shares(plain.payoff), cuts
    for state, value in plain.known.items():
        assert shares(solver.payoff(state)) == shares(value), (cuts, state)
    return +solver.game.fired


def check_cuts(game, playout):
    """With all the cuts, and with some, since one can hide another's fault. Yields those fired."""
    plain = PlainSearch(PlainMachine(playout), MOST_STATES)
    some = set(Random(repr(game)).sample(list(Cut), len(Cut) // 2))
    for cuts in (set(Cut), some):
        yield from check_solver(plain, cuts)
    if not nothing_is_forced(playout):
        yield from (("forced", cut) for cut in check_solver(plain, set(Cut)))


def test_no_cut_changes_the_value_of_any_state():
    mixed = [make(seed, 5) for seed in range(42) for make in (spliced_game, burn_game)]
    fired = tally(check_cuts, [*every_kind_of_game(130, 60, cards=6), *mixed])
    assert rarer_than(5, [*Cut, ("forced", Cut.PLANS), ("forced", Cut.HOPELESS)], fired) == {}


def rare_game(deck, goal, turn=2, **effects):
    """An entry is named as in `f_from_field`, or `f_on_upkeep_in_hand`."""
    heads = (name.replace("_", " ").partition(" in ") for name in effects)
    entries = (
        Entry(head[0], steps, head[2:], zone=zone or "field")
        for (head, _, zone), steps in zip(heads, effects.values(), strict=True)
    )
    return Game(deck, tuple(entries), ((goal, None),), turn=turn, going="second")


FIND_A = ("search", 1, "a", "hand")
FIELDED = ("AND", "a", ("IN", "FIELD", "f"))
RARE_GAMES = {
    "the bottom is drawn": rare_game(
        "abexxx", ("AND", "a", "b"), e=(("dig", 2, 1, "a", "hand", "bottom"),)
    ),
    "a card is wanted in the discard pile": rare_game(
        "aexxxx", ("IN", "DISCARD", "a"), 1, e=(("discard", 1, None),)
    ),
    "a card stays only to be sacrificed": rare_game(
        "aefxxxx", "a", 1, e=(("sacrifice", 1, None), ("draw", 2)), f=(STAY,)
    ),
    "a stay bars a card that must come first": rare_game(
        "aefxxx", FIELDED, 1, e=(("first",), FIND_A), f=(STAY,)
    ),
    "a land is better after a card that makes it come untapped": rare_game(
        "aexxx",
        ("CAN PAY", "G"),
        1,
        a=(STAY, ("enters tapped", None), ("makes", "G", None)),
        e=(STAY, ("gives", "a", 0, 0, ("untapped",), None)),
    ),
    "a card that skips the draw is better played late": rare_game(
        "afxxx", FIELDED, f=(STAY, ("no draw step",))
    ),
    "spare copies listen in the hand": rare_game(
        "aaaa", ("DAMAGE", 4), a=(ONCE, STAY), a_on_upkeep_in_hand=(("damage", 1),)
    ),
    "a blank is safer to put on the field": rare_game(
        "efx",
        ("IN", "FIELD", "e"),
        1,
        e=(("discard", 1, None), STAY, ("move", 1, None, "hand", "field")),
        f_on_enter=(MUST, ("sacrifice", "all", None)),
    ),
    "a blank is kept for a later cost": rare_game(
        "aefxx",
        ("AND", "a", "e"),
        1,
        e=(STAY, ("discard", ("up to", 1), None)),
        f=(("tap", 1, "e"), ("discard", 1, None), FIND_A),
    )._replace(going="first"),
    "a card counts its own copies": rare_game(
        "afxxx",
        "a",
        1,
        f=(STAY,),
        f_from_outside=(("needs", (">=", ("count", "f", "field"), 1)), FIND_A),
    )._replace(outside="f"),
    "a search puts a card where it can be used": rare_game(
        "aefxxx", "a", 1, e=(("search", 1, "f", "outside"),), f_from_outside=(FIND_A,)
    ),
    "two plans place the same, and one spends more": rare_game(
        "abeffxx",
        "a",
        b=(("burn", 3),),
        e=(("create", 1, "f", "field"),),
        f=(("pay", "G"), STAY),
        f_from_field=(SACRIFICE, ("add", "G")),
    )._replace(goal=(("a", 2), (("IN", "FIELD", "f"), 1))),
}
"""Each needs a condition of a cut that random games seldom meet."""


@pytest.mark.parametrize("name", RARE_GAMES)
def test_no_cut_is_made_where_its_proof_fails(name):
    assert tally(check_cuts, [RARE_GAMES[name]])["games"] == 1


def test_the_cuts_that_assume_that_nothing_is_forced_would_be_wrong_where_something_is(monkeypatch):
    game = rare_game("afxxxx", FIELDED, f=(STAY,), f_on_upkeep=(("must",), SACRIFICE))
    game = game._replace(goal=((("IN", "FIELD", "f"), 1), (("IN", "FIELD", "f"), 2)))
    assert tally(check_cuts, [game])["games"] == 1
    monkeypatch.setitem(ASSUMES, Cut.SECURED, ())
    with pytest.raises(AssertionError):
        tally(check_cuts, [game])


def test_a_combo_among_many_cantrips_takes_few_steps():
    cantrips = (Entry("e", (("scry", 1), ("draw", 1))),)
    cards, goal = "ab" * 4 + "e" * 4 + "x" * 48, ((("AND", "a", "b"), None),)
    playout = playout_for(Game(cards, cantrips, goal, hand=7, turn=3))
    lean, plain = Solver(playout, Budget()), Solver(playout, Budget(), cuts={*Cut} - {Cut.SURPLUS})
    assert shares(lean.payoff()) == shares(plain.payoff())
    assert 3 * lean.budget.spent < plain.budget.spent
