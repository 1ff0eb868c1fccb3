import re
from fractions import Fraction

import pytest

from tabletop_calc import InputError, LimitError, custom
from tabletop_calc._games.custom import building
from tabletop_calc._games.custom.words import WORDS
from tabletop_calc.custom import best_play
from tests.support import EXAMPLES, ROOT

WORDS_DIE = 'w = deck("hit", "hit", "miss")\n'
MIXED_DIE = 'h = roll(4, deck(1, 2, "a", "b")); '
QUICK = {"nb_try": 3_000, "seed": 1}


def odds(program, **more):
    return [(row["value"], row["probability"]) for row in custom.exact(program, **more)]


@pytest.mark.parametrize(
    ("program", "plainly"),
    [
        ("4d6kh3", "highest(4d6, 3)"),
        ("(d3 - 2) ** 101 + 2 ** d3", "d3 - 2 + roll(1, deck(2, 4, 8))"),
        ("n = d3 - 1; 2 ** (n - 1) if n else 0", "d3 - 1"),
        ("sum(2d3, 2 ** value)", "roll(2, deck(2, 4, 8))"),
        ("count(3d6, value in (5, 6))", "count(3d6, value > 4)"),
        ("d6 not in range(2, 6)", "d3 == 1"),
        ('m = "a" if d2 == 1 else "b"; m in ("b", "a")', "True"),
        ('"clubs" in draw(standard(), 1)', "d4 == 1"),
        (
            "b = 2d2; count(3d4, value in b)",
            "k = distinct(2d2); count(roll(3, d4 <= k), value == 1)",
        ),
        ("t = 0\nfor x in (1, 3, 2):\n  t = 10 * t + x\nt", "132"),
        ('count(draw(standard(), 2), value == "clubs")', 'count(draw(standard(), 2), "clubs")'),
        (WORDS_DIE + 'count(roll(3, w), value == "hit")', "count(3d3, value < 3)"),
        (WORDS_DIE + 'roll(1, w) == "hit"', "d3 < 3"),
        (
            WORDS_DIE
            + 'f = "miss"\nn = 0\nwhile f != "hit" and n < 2:\n  f = roll(1, w)\n  n += 1\nn',
            "1 + (d3 == 1)",
        ),
        (
            WORDS_DIE + 'n = 0\nfor f in roll(3, w):\n  n += f == "miss"\nn',
            "count(3d3, value == 1)",
        ),
        (WORDS_DIE + "h = roll(2, w); count(roll(1, w), value in h) > 0", "d27 <= 21"),
        (MIXED_DIE + "group(h) * 9 + distinct(h)", "h = 4d4; group(h) * 9 + distinct(h)"),
        (MIXED_DIE + 'group(h, wild="a")', "group(4d4, wild=value == 4)"),
        (WORDS_DIE + 'count(without(["miss"], roll(2, w)))', "0 + (d9 <= 4)"),
        (MIXED_DIE + "count(h, copies == 2)", "count(4d4, copies == 2)"),
        (MIXED_DIE + "run(h) + h", "h = only(4d4, value < 3); run(h) + h"),
        ("run(roll(3, deck(2, 3, 4, A)), ace_low=True)", "run(3d4)"),
        ('run(roll(3, deck(2, 3, 4, A, card(0, "j"))), "j", True)', "run(3d5, value == 5)"),
        ("2d20kl1", "lowest(2d20)"),
        ("4d6dl1", "highest(4d6, 3)"),
        ("4d6dh1", "lowest(4d6, 3)"),
        ("3d6!!", "roll(3, explode(d6))"),
        ("4dF", "4d3 - 8"),
        ("d%", "d100"),
        ("d = 7; d%4", "3"),
        ("d6!=3", "d6 > 1"),
        ("dF = 2; d6kh1 = 1; dF + d6kh1", "3"),
        ("copies = 2; nth = 1; count(3d6, value > copies) + nth", "count(3d6, value > 2) + 1"),
        ("def die(x): return x\ndie(5)", "5"),
        ('count(draw(standard(), 2), "clubs" == 1)', 'count(draw(standard(), 2), "clubs")'),
        ('m = "a"; count(3d6, m == "a" and value > 3)', "count(3d6, value > 3)"),
        ('count(roll(1, reroll(standard(), not "clubs")), "clubs") > 0', "d16 <= 7"),
        ("r = d6; roll(2, r)", "2d6"),
        ("r = d6; roll(2, r + 0)", "2 * d6"),
        ("  x = d2\n      y = 2\n if x > 1:\n \ty = 3\n y", "d2 + 1"),
        ('x = "a" if d2 == 1 else 3; 0 if x == "a" else x * 2', "6 * (d2 - 1)"),
        ("a = deck(1, 2); b = deck(5, 6); maximize(draw(choose(a, b), 1))", "d2 + 4"),
        ("t = 0\nfor _ in range(3):\n  d = deck(1, 2)\n  t += draw(d, 1)\nt", "3d2"),
        ("x = 0\n" + "if d2 == 1:\n  x += 1\n" * 70 + "x", "70d2 - 70"),
        (
            "def f(n):\n  while n != 1:\n    n -= 1\n  return 2\nsum([0, 3], value and f(value))",
            "2",
        ),
    ],
)
def test_a_spelling_means_what_a_plainer_one_does(program, plainly):
    assert odds(program) == odds(plainly)
    assert custom.compare(program, **QUICK).summary["agrees"]


@pytest.mark.parametrize("verb", [custom.exact, custom.simulate])
@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("output [highest 3 of 4d6]", "here it is highest(4d6, 3)"),
        ("n = 3; nd6", "write roll(n, d6)"),
        ("draw(deck(1..4), 2)", "deck(1, 2, 3, 4)"),
        ("count(3d6 + 2d8, value > 3)", "join(a, b)"),
        ("0 if d6 > 3 esle 1", "column 13: 'esle' cannot stand here; did you mean 'else'"),
        ("r = 2d6; roll(2, r)", "a function with def"),
        ("d = standard(); roll(2, draw(d, 1))", "a die cannot draw"),
        ("die(d6 - 1)", "no faces"),
        ("2 ** (d3 - 2)", "power can be below 0"),
        ("sum(2d3, 2 ** (value - 2))", "power can be below 0"),
        (WORDS_DIE + "roll(2, w)", 'count(hand, "hit")'),
        (WORDS_DIE + "highest(roll(2, w))", "words are no numbers"),
        (WORDS_DIE + 'count(roll(2, w), value == "hti")', "did you mean 'hit'"),
        ("subsets(3d6, True)", "test 'part'"),
        ("2d6 in 5d6", "looks for the sum"),
        ("run(5d6, ace_low=True)", "an ace is 14"),
        ('x = "a" if d2 == 1 else 3; x * 2', "can be a named outcome"),
        ("x = 1\nif x:\n    y = 1\n  y = 2\ny", "line 4, column 3: this line is not in line"),
        ("if d2 == 1:\n  y = 1\ny", "'y' can be read here before it is set"),
        ("if d2 == 3:\n  d6\n1", "an output stands outside all blocks"),
        ("if False:\n  import os\n1", "a statement is"),
        ("def f(x):\n  if x: return 1\nf(d2 - 1)", "a path of f ends without return"),
        ("def f(x): return f(x)\nf(1)", "f calls itself"),
        ("def f(): return d6\ncount(3d6, value > f())", "give it a name first"),
        ("d = deck(1, 2)\nput_back(d, [1])\n1", "not out of that deck"),
        ("choose(1, 2)", "maximize(x) or minimize(x)"),
        ("maximize(1); minimize(2)", "just one aim"),
        ("maximize(pick(2d6, 3))", "more cards than there are"),
        ("maximize(choose(d6, 3))", "an option cannot roll"),
        ("d = deck(1); x = draw(d, choose(1, 2)); maximize(1)", "more cards than are left"),
        ("x = choose(1, 0); maximize(x); 6 // x", "divide by zero"),
        ("h = 2d6\nif 6 // (d2 - 1):\n  h = []\nh", "divide by zero"),
    ],
)
def test_an_error_names_its_cause(verb, program, words):
    with pytest.raises(InputError, match=re.escape(words)):
        verb(program)


@pytest.mark.parametrize(
    ("program", "share"),
    [
        ("count(roll_until(d20, last == 20, most=10))", 0.95**10),
        ("roll(3, explode(d2, most=2))", 0.25),
    ],
)
def test_a_note_says_how_often_most_cuts_a_roll_short(program, share):
    assert f"cuts {100 * share:.2f}% of" in custom.exact(program).notes[0].text
    dealt = re.search(r"cuts (.*)% of", custom.simulate(program, **QUICK).notes[0].text)[1]
    assert float(dealt) == pytest.approx(100 * share, abs=4)
    assert not custom.exact("roll_until(d6, sum(drawn) > 2, most=3)").notes


def test_a_let_replaces_plain_names_outside_blocks_and_two_make_a_grid():
    program = "x = 1\nx += 1\nif x > 5:\n  x = 0\nx"
    assert [row["value"] for row in custom.exact(program, let="x=3,5")] == [4, 0]
    grid = custom.exact("roll(a, d2) > b", let=["a=1,2", "b=1..3"]).render()
    assert re.search(r"\n2 +100.00% +75.00% +25.00%\n", grid)


def test_a_let_takes_dice_and_words_and_a_sweep_draws_its_means():
    program = 'roll(2 if blow == "twice" else 1, weapon)'
    table = custom.exact(program, let=["blow=once,twice", "weapon=d12,2d6,max(d2, 2)"])
    assert [each["mean"] for each in table.summary["measures"]] == [6.5, 7, 2, 13, 14, 4]
    assert [bar.get_width() for bar in table.plot().axes[0].patches] == [6.5, 7, 2, 13, 14, 4]
    with pytest.raises(InputError, match=re.escape("roll(1, weapon)")):
        custom.exact("t = 0\nfor _ in range(2):\n  t += weapon\nt", let="weapon=d6")


def test_a_chart_names_only_what_differs_and_stops_where_its_tail_is_thin():
    means, chances, *_ = custom.exact("explode(d2) + n", let="n=1,2").plot().axes
    assert list(means.lines[0].get_ydata()) == pytest.approx([4, 5])
    assert [each.get_text() for each in chances.get_legend().get_texts()] == ["1", "2"]
    assert max(chances.lines[0].get_xdata()) == 20


def test_named_outcomes_have_rows_of_their_own_and_a_chart():
    table = custom.compare('m = "hit" if d4 > 1 else "miss"; m; d2', **QUICK)
    rows = [(row["outcome"], row["value"], row["exact"]) for row in table]
    assert rows == [("hit", None, 0.75), ("miss", None, 0.25), (None, 1, 0.5), (None, 2, 0.5)]
    assert [each["output"] for each in table.summary["measures"]] == ["d2"]
    labels = custom.exact('"hit" if d4 > 1 else "miss"').plot().axes[0]
    assert "miss" in [
        each.get_text() for each in labels.get_yticklabels() + labels.get_xticklabels()
    ]


def test_what_is_given_applies_after_solving():
    program = "guess = choose(1, 2); coin = d2; maximize(guess == coin)"
    assert custom.exact(program, given="coin == 2").rows[0]["exact"] == 0


def test_the_policy_of_pig_turns_on_its_total():
    table = custom.policy(file=EXAMPLES / "custom/pig.calc")
    assert table.summary["rules"][0]["rule"] == "roll while total is at most 19, and otherwise hold"
    tied = [row for row in table if row["situation"] == {"total": 20}]
    assert [(row["move"], row["best"], round(row["worth"], 9)) for row in tied] == [
        ("hold", True, 20),
        ("roll", False, 20),
    ]
    assert max(row["situation"]["total"] for row in table) == 25


def test_the_policy_of_a_pick_has_every_part_with_its_worth():
    table = custom.policy(
        "dice = 2d4; kept = pick(dice); minimize(kept + roll(2 - count(kept), d4))"
    )
    rows = [row for row in table if row["situation"] == {"dice": "[1, 4]"}]
    assert [(row["move"], row["worth_exact"], row["best"]) for row in rows] == [
        ("[]", 5, False),
        ("[1]", Fraction(7, 2), True),
        ("[4]", Fraction(13, 2), False),
        ("[1, 4]", 5, False),
    ]
    assert re.search(r"\n\[1, 4\] +\[1\]\n\[2, 2\] ", table.render())
    asked = custom.policy(table.settings["program"], at="dice=4,1").render()
    assert re.findall(r"\[1, 4\] +(\[.*\]) +\d", asked) == ["[1]", "[]", "[1, 4]", "[4]"]


BLACKJACK = """shoe = deck({1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 7: 1, 8: 1, 9: 1, 10: 4})
def points(hand): return hand + 10 * (1 in hand and hand <= 11)
you = roll(2, shoe); up = roll(1, shoe); dealer = up
while points(you) < 21 and choose("stand", "hit") == "hit":
    you = join(you, roll(1, shoe))
while points(dealer) < 17:
    dealer = join(dealer, roll(1, shoe))
lead = points(you) - points(dealer)
maximize(-1 if you > 21 else 1 if dealer > 21 else max(-1, min(1, lead)))"""


def test_blackjack_is_the_chart_that_players_know():
    table = custom.policy(BLACKJACK)
    assert [line.split() for line in table.render().splitlines() if line][3:9] == [
        ["you", "1", "2..3", "4..6", "7..10"],
        ["------", "-----", "-----", "-----", "-----"],
        ["4..11", "hit", "hit", "hit", "hit"],
        ["12", "hit", "hit", "stand", "hit"],
        ["13..16", "hit", "stand", "stand", "hit"],
        ["17..20", "stand", "stand", "stand", "stand"],
    ]
    hard, _ = table.plot().axes
    assert (hard.get_xlabel(), hard.get_ylabel(), len(hard.patches)) == ("up", "you", 170)


def test_one_situation_is_answered_with_the_worth_of_each_move():
    rows = custom.policy(BLACKJACK, at="you=[10, 6]; up=10")
    assert [(r["move"], round(r["worth"], 4)) for r in rows] == [
        ("stand", -0.5758),
        ("hit", -0.5693),
    ]
    assert len(custom.policy(BLACKJACK, at={"you": 16, "up": 10})) == 4
    (hold, _) = custom.policy(file=EXAMPLES / "custom/pig.calc", at="total=40")
    assert (hold["best"], hold["worth"]) == (True, pytest.approx(40))
    for wrong in ("you=30", "yuo=16"):
        with pytest.raises(InputError, match="one is made at 'up=10"):
            custom.policy(BLACKJACK, at=wrong)


def test_a_policy_with_too_many_moves_keeps_its_best(monkeypatch):
    monkeypatch.setattr(best_play, "MAX_VALUES", 30)
    assert {row["best"] for row in custom.policy(file=EXAMPLES / "custom/pig.calc")} == {True}
    with pytest.raises(LimitError, match="one situation"):
        custom.policy(file=EXAMPLES / "custom/pig.calc", worths=True)


def test_a_refusal_names_the_line_that_costs_most():
    with pytest.raises(LimitError, match=r"line 2, .*this line costs most"):
        custom.exact("a = d6\nb = d10000 * d9999\na + b")


def test_functions_that_double_at_each_step_are_refused(monkeypatch):
    monkeypatch.setattr(building, "MAX_TERMS", 2_000)
    doubling = "".join(f"def f{n + 1}(): return f{n}() + f{n}()\n" for n in range(30))
    with pytest.raises(LimitError, match="spelt out"):
        custom.exact(f"def f0(): return d2\n{doubling}f30()")


def test_the_manual_has_every_word():
    code = " ".join(re.findall(r"(?<!`)`([^`\n]+)`", (ROOT / "docs/custom.md").read_text("utf-8")))
    assert WORDS.keys() - set(re.findall(r"\w+", code)) == set()
