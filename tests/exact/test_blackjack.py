from collections import defaultdict
from fractions import Fraction
from itertools import product

import pytest
from scipy.optimize import linprog
from scipy.sparse import dok_array

from tabletop_calc import LimitError, blackjack
from tabletop_calc._exact.blackjack import advice, equilibrium
from tabletop_calc._exact.blackjack.players import Players
from tabletop_calc._exact.blackjack.rating import rate
from tabletop_calc._exact.blackjack.response import respond
from tabletop_calc._games.blackjack.game import Rules, Solving
from tabletop_calc._games.blackjack.policies import (
    BEST_RESPONSE,
    IMPROVED,
    MEDIAN,
    NEVER_DRAW,
    OPTIMAL,
    Policy,
)
from tabletop_calc._runtime.progress import silent
from tests import blackjack_oracle as oracle

SMALL = Rules(6, 11)
SIMPLE = [MEDIAN, IMPROVED, NEVER_DRAW, Policy("threshold", 8), Policy("threshold", 99)]


def players(match, rules=SMALL):
    return Players(rules, [match], Solving(1e-5, False), 2, silent).of(match)


@pytest.mark.parametrize("rules", [Rules(4, 5), Rules(5, 3), SMALL, Rules(6, 30)])
def test_simple_matches_against_every_order_of_the_deck(rules):
    for match in product(SIMPLE, repeat=2):
        assert rate(rules, match) == oracle.rate(rules, match), match


def test_the_real_game():
    assert blackjack.exact("median", "median").rows[0]["exact"] == Fraction(365923, 831600)
    win, _, loss = (row["exact"] for row in blackjack.exact("best-response", "median").rows)
    assert win - loss == Fraction(455107, 2217600)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("rules", "policy"), [*product([SMALL], SIMPLE), (Rules(7, 13), MEDIAN)])
def test_a_best_response_is_best_in_every_position_and_holds_on_a_tie(rules, policy, seat):
    value, worths = oracle.best_response(rules, policy, seat)
    plan = respond(rules, policy, seat).plan
    win, _, loss = rate(rules, [policy, plan] if seat else [plan, policy])
    assert (loss - win if seat else win - loss) == value
    for position, (hold, *draw) in worths.items():
        assert plan.draws[plan.node_at(position), position.hidden] == (draw > [hold])
    for position in list(worths)[:: len(worths) // 15]:
        found = advice.against_simple(rules, policy, position)
        assert [worth for worth in (found.hold, found.draw) if worth is not None] == worths[
            position
        ]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("rules", [SMALL, Rules(7, 12), Rules(5, 4)])
def test_an_independent_best_response_gains_nothing_against_optimal(rules, seat):
    value = blackjack.solve(**rules._asdict(), tolerance=1e-5).summary["value"]
    best, _ = oracle.best_response(rules, players((OPTIMAL, OPTIMAL), rules)[1 - seat], seat)
    assert float(best) == pytest.approx(-value if seat else value, abs=1e-5)
    win, _, loss = rate(
        rules, players((OPTIMAL, BEST_RESPONSE) if seat else (BEST_RESPONSE, OPTIMAL), rules)
    )
    assert float(loss - win if seat else win - loss) == pytest.approx(float(best), abs=1e-7)


def test_advice_against_optimal_in_every_position_that_can_arise():
    rules = Rules(7, 12)
    _, worths = oracle.best_response(rules, players((OPTIMAL, OPTIMAL), rules)[1], 0)
    for ups in [(1, 2), (6, 3), (4, 7)]:
        solution = equilibrium.solve_deal(rules, ups, Solving(1e-5, False))
        for position in (p for p in worths if (p.up, p.other_up) == ups):
            found = advice.against_optimal(rules, position, solution)
            given = [worth for worth in (found.hold, found.draw) if worth is not None]
            assert given == pytest.approx(list(map(float, worths[position])), abs=1e-6)


@pytest.mark.parametrize("match", [(OPTIMAL, SIMPLE[-1]), (MEDIAN, OPTIMAL), (OPTIMAL, OPTIMAL)])
def test_matches_with_optimal_against_every_order_of_the_deck(match):
    expected = list(map(float, oracle.rate(SMALL, players(match))))
    assert list(map(float, rate(SMALL, players(match)))) == pytest.approx(expected)


def value_by_linear_program(rules):
    """The sequence form: the first player's weights against the second's best answer."""
    payoffs, parents, games = defaultdict(float), [{}, {}], oracle.every_game(rules)
    pending = [(game, (None, None)) for game in games]
    while pending:
        game, last = pending.pop()
        if game.is_over or not game.deck:
            payoffs[last] += oracle.payoff(game, 0) / len(games)
            continue
        seat, position = game.seat, game.position()
        parents[seat][position] = last[seat]
        for move in (False, True):
            pending.append((game.after(move), (*last[:seat], (position, move), *last[seat + 1 :])))
    own, other = ({s: n for n, s in enumerate([None, *product(p, (False, True))])} for p in parents)
    size = len(own) + 1 + len(parents[1])
    flow, answers = dok_array((1 + len(parents[0]), size)), dok_array((len(other), size))
    flow[0, 0] = answers[0, len(own)] = 1
    for row, (position, parent) in enumerate(parents[0].items(), start=1):
        flow[row, [own[position, False], own[position, True], own[parent]]] = [1, 1, -1]
    for column, (position, parent) in enumerate(parents[1].items(), start=len(own) + 1):
        answers[[other[position, False], other[position, True], other[parent]], column] = [1, 1, -1]
    for (first, second), payoff in payoffs.items():
        answers[other[second], own[first]] -= payoff
    goal = [-(column == len(own)) for column in range(size)]
    bounds = [(0 if column < len(own) else None, None) for column in range(size)]
    return -linprog(goal, answers, [0] * len(other), flow, [1] + [0] * len(parents[0]), bounds).fun


@pytest.mark.parametrize("rules", [SMALL, Rules(6, 14), Rules(7, 13)])
def test_the_solver_against_a_linear_program(rules):
    summary = blackjack.solve(**rules._asdict(), tolerance=1e-6).summary
    assert summary["exploitability"] <= 1e-6
    assert summary["value"] == pytest.approx(value_by_linear_program(rules), abs=1e-6)


@pytest.mark.parametrize(
    ("ask", "limit"),
    [
        (lambda: blackjack.exact(highest=16), "15"),
        (lambda: blackjack.exact("best-response", "hold", highest=13), "12"),
        (lambda: blackjack.solve(highest=17), "16"),
        (lambda: blackjack.solve(target=60), "public states"),
    ],
)
def test_a_game_too_large_is_refused_with_the_limit(ask, limit):
    with pytest.raises(LimitError, match=limit):
        ask()
