import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import pytest

from benchmarks import icepool_custom
from benchmarks.games import GAMES
from tabletop_calc import InputError, custom
from tabletop_calc._exact.custom.blocks import groups, query, ranks
from tabletop_calc._exact.custom.hands import keeping
from tabletop_calc._montecarlo.custom import games
from tests.custom_oracle import IllegalError, TooLargeError, odds_of
from tests.custom_programs import GameWriter, as_written  # noqa: F401
from tests.support import EXAMPLES, fits

CONSTRUCTS = {
    *("If", "While", "For", "Break", "Continue", "AugAssign", "Return", "List"),
    *("choose", "pick", "shuffle", "put_back", "without", "nth", "copies"),
    *("die", "explode", "reroll", "roll_until", "draw_until", "a die that is worked out"),
    *("a call", "a call in a test", "a skipped draw", "for a card", "In", "subsets", "where"),
}


def by_output(table, field):
    """A test gives its 1 and its 0, as a number would."""
    found = defaultdict(dict)
    for row in table:
        value = row.get("outcome") or row["value"]
        whole = row.get("trials", 1)
        own = {1: row[field], 0: whole - row[field]} if value is None else {value: row[field]}
        found[row["output"]] |= {value: n for value, n in own.items() if n}
    return list(found.values())


def check_against_every_game(seed, monkeypatch, most_games=200):
    """Gives the constructs that it ran, or none if it is too large to be walked."""
    program, used = GameWriter(seed).program(), set()
    try:
        expected = odds_of(program, used, most_games)
    except TooLargeError:
        return set()
    except IllegalError:
        with pytest.raises(InputError, match=r"is set|is named|more cards|deck has|not out of"):
            custom.exact(program)
        return {"an error"}
    # Few hands are dealt one by one, and many are swept.
    for few in (0, 500):
        monkeypatch.setattr(query, "FEW_HANDS", few)
        assert by_output(custom.exact(program), "exact") == expected, program
    dealt = by_output(custom.simulate(program, nb_try=1_000, seed=seed, threads=1), "hits")
    assert all(fits(*pair, 1e-7) for pair in zip(dealt, expected, strict=True)), program
    return used


@pytest.mark.usefixtures("as_written")
def test_random_games_agree_with_a_walk_through_every_outcome_and_choice(monkeypatch):
    wanted = Counter([*CONSTRUCTS, "an error"] * 3)
    for seed in range(300):
        wanted -= Counter(check_against_every_game(seed, monkeypatch))
        if seed >= 100 and not wanted:
            break
    assert wanted == Counter()


def chance(program, **more):
    return custom.exact(program, **more).rows[0]["exact"]


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("craps", "244/495"),
        ("yahtzee", "347897/7558272"),
        ("quacks", "1439489/198450"),
        (
            "risk",
            "7340395068308443285781798760441527888695/12932500439436224970290233607304580694016",
        ),
    ],
)
def test_the_cookbook_has_its_known_fractions(game, expected):
    table = custom.exact(file=EXAMPLES / f"custom/{game}.calc")
    found = table.summary.get("mean_exact") or table.rows[0]["exact"]
    assert (found, table.summary["unfinished"]) == (Fraction(expected), 0)


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("blackjack", "-4270734816729607628605293193/91733330193268616658399616009"),
        ("threes", "504205555/80621568"),
        ("named-roll", "100/9"),
        ("waves", "3333/1000"),
        ("cancelling", "1300338837448345/257073640316928"),
        ("sets", "588901/1417176"),
        ("classic-mixed-dice", "16925478020482639/70448201072640000"),
    ],
)
def test_the_benchmarks_have_their_known_fractions(game, expected):
    table = custom.exact(GAMES[f"{game}.calc"])
    assert (table.summary.get("mean_exact") or table.rows[0]["exact"]) == Fraction(expected)


@pytest.mark.parametrize("game", ["arrays", "best-set", "draft"])
def test_large_pools_agree_with_icepool(game):
    die = getattr(icepool_custom, game.replace("-", "_"))()
    theirs = [Fraction(n, die.denominator()) for value, n in die.items() if value is not False]
    assert [row["exact"] for row in custom.exact(GAMES[f"classic-{game}.calc"])] == theirs


def a_game_with_cycles(seed, head):
    """Five places, each with two moves. Whatever is chosen, a roll may end the game."""
    draw = random.Random(seed).randrange
    lines = ["at = 0", "paid = 0", head, '    move = choose("a", "b")', "    r = d4"]
    for place, move in product(range(5), "ab"):
        lines.append(f'    if at == {place} and move == "{move}":')
        lines.append(f"        to = 9 if r <= {1 + draw(2)} else (r * {draw(5)} + {draw(5)}) % 5")
        lines.append(f"        paid += {draw(-3, 4) * (seed % 2)} + {draw(9)} * (to == 9)")
    return "\n".join([*lines, "    if to == 9: break", "    at = to", "maximize(paid)"])


@pytest.mark.parametrize("seed", range(6))
def test_cycles_solved_as_equations_agree_with_playing_them_out(seed):
    solved = custom.exact(a_game_with_cycles(seed, "while True:")).summary
    played = custom.exact(a_game_with_cycles(seed, "for _ in range(90):")).summary
    assert solved["mean"] == pytest.approx(played["mean"], abs=1e-8)
    assert (solved["mean_exact"] is None) == (solved["unfinished"] > 0) == bool(seed % 2)


def test_a_count_that_the_aim_only_compares_stops_where_it_no_longer_matters():
    game = "at = 0\nturns = 0\n{}\n  turns += 1\n  at += d3 - 1 if choose(0, 1) else d2 == 1\n{}"
    endless = game.format("while at < 4:", "maximize(turns <= 3)")
    (expected,) = odds_of(game.format("for _ in range(3):", "maximize(at >= 4)"))
    assert chance(endless) == expected[1]


@pytest.mark.parametrize(("sign", "die"), [("<", "d4"), (">=", "d2 * 2"), ("==", "d3 - 2")])
def test_ranks_that_are_only_compared_agree_with_every_roll(sign, die, monkeypatch):
    calls, compared = [], ranks.compared
    monkeypatch.setattr(ranks, "compared", lambda *given: calls.append(1) or compared(*given))
    tests = (f"{3**i} * (nth(x, {i}) {sign} nth(y, {j}))" for i, j in enumerate([1, 1, 3, 2, 4]))
    program = f"x = roll(3, d3)\ny = roll(d2, {die})\n{' + '.join(tests)} - (nth(y, 1) > nth(x, 2))"
    assert by_output(custom.exact(program), "exact") == odds_of(program)
    assert calls


@pytest.mark.parametrize("die", ["d4 - 2", "2 * (d3 > 1)"])
def test_a_sum_of_ranks_agrees_with_every_roll(die, monkeypatch):
    found, codes = [], keeping.codes_of_ranks
    monkeypatch.setattr(groups, "FEW_ROWS", 0)
    monkeypatch.setattr(keeping, "codes_of_ranks", lambda *a: found.append(codes(*a)) or found[-1])
    program = f"x = roll(5, {die})\nnth(x, 2) + 3 * nth(x, 5) + nth(x, 6) + highest(x, 2)"
    assert by_output(custom.exact(program), "exact") == odds_of(program)
    assert any(found)


@pytest.mark.parametrize(
    ("program", "mean"),
    [
        ("explode(d6)", 4.2),
        ("3d6!", 12.6),
        ("3d6!!", 12.6),
        ("count(4d10!, value >= 8)", 4 / 3),
        ("count(roll(d3 + 2, d10!), value >= 8)", 4 / 3),
        ("count(4d10!!, value >= 8)", 1.2),
        ("2d2!dl1", 5),
        ("2d4!kh1", 50 / 16),
        ("explode(2d6)", 7.2),
        ("count(roll_until(d20, last == 20))", 20),
        ("count(roll_until(d6, distinct(drawn) == 6))", 14.7),
        ("x = 0\nwhile d4 > 1:\n  x += d2 * 2 - 3\nx * x", 3),
        ("x = 3\nn = 0\nwhile x:\n  x += 1 if d3 == 1 else -1\n  n += 1\nn", 9),
        ("n = 3\nt = 0\nwhile n:\n  t += n\n  n = 2 * count(roll(n, d6), value == 6)\nt", 4.5),
        ("pot = 1\nwhile d20 == 1:\n  pot *= 2\npot", 19 / 18),
        ((EXAMPLES / "custom/pig.calc").read_text(), 8.141794893727031),
    ],
)
def test_values_without_end_are_followed_until_next_to_nothing_is_left(program, mean):
    table = custom.compare(program, nb_try=5_000, seed=1)
    assert table.summary["mean"] == pytest.approx(mean, abs=1e-9)
    assert 0 < table.summary["unfinished"] < 1e-12
    assert {table.summary["mean_exact"], *(row["exact"] for row in table)} == {None}
    assert (table.summary["agrees"], f"~{mean:.4f}" in table.render()) == (True, True)


def test_what_is_left_is_small_beside_what_is_given():
    table = custom.exact("x = explode(d6); x", given="x > 96")
    assert table.summary["mean"] == pytest.approx(96 + 4.2, abs=1e-9)


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("x = 0\nwhile x < 1200 and d2 == 1:\n  x += 1\nx == 1200", Fraction(1, 2**1200)),
        ("x = 0\nwhile d2 == 1:\n  x += 1\n  x -= 1\nx == 0", 1),
        ("highest(roll_until(d3, last == 1)) == 3", Fraction(1, 2)),
    ],
)
def test_a_finite_game_is_never_cut(program, expected):
    assert chance(program) == expected


def test_an_output_that_does_not_read_an_endless_count_stays_exact():
    table = custom.exact("n = 0\nr = 3\nwhile r == 3:\n  r = d3\n  n += 1\nr == 1\nn")
    assert [row["exact"] for row in table.rows[:2]] == [Fraction(1, 2), None]


@pytest.mark.parametrize("verb", [custom.exact, custom.simulate])
@pytest.mark.parametrize(
    ("program", "line"),
    [
        ("x = 0\nwhile d6 > 1:\n  x = d3\n  while x == 3:\n    y = d2\nx", 4),
        ("x = 0\nwhile x < 9:\n  while d2 == 1:\n    x = d3\nx", 2),
        ("x = 1\nwhile x:\n  x += 1 if d3 > 1 else -1\nx", 2),
        ("x = 0\nwhile choose(0, 1):\n  x += 1\nmaximize(min(x, 5))", 2),
        ("x = 0\nwhile choose(0, 1):\n  x += 1\nminimize(x)", 2),
        ("explode(d1)", 1),
    ],
)
def test_a_loop_that_may_never_end_is_named(verb, program, line, monkeypatch):
    monkeypatch.setattr(games, "MAX_PASSES", 1_500)
    with pytest.raises(InputError, match=f"line {line}, column .: this loop may never end"):
        verb(program)
