import re
from fractions import Fraction

import pytest

from tabletop_calc import InputError, LimitError, custom
from tabletop_calc._exact import budget

HIT = 'm = "hit" if d2 == 1 else "miss"; '


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("highest(d20, d20)", "write max(d20, d20)"),
        ("lowest(2d6, 15)", "write min(2d6, 15)"),
        ("a = 2d6; b = 2d6; highest(a, b)", "write max(a, b)"),
        ("2d20kh3", "more dice than it rolls"),
        ("count(5d6, 1)", "did you mean value == 1?"),
        ("while d6 > 1:\n  braek\n1", "did you mean 'break'?"),
        ("while d6 > 1:\n  contineu\n1", "did you mean 'continue'?"),
        ("x = 1\nif d6 > 1:\n  x = 2\nesle:\n  x = 3\nx", "did you mean 'else'?"),
        ("x = d6; count(5d6, x)", "did you mean value == x?"),
        ("x = d6; count(5d6, x > 3)", "the card's own 'value'"),
        ("reroll(d6, 1)", "value == 1"),
        ("explode(d6, 6, most=3)", "value == 6"),
        ("group(5d6, wild=1)", "value == 1"),
        ("draw_until(standard(), A)", "did you mean last == A?"),
        ("sum(2d6, 3)", "write a + b"),
        ("count(5d6, value == 5 or 6)", "value == 5 or value == 6"),
        ("count(5d6, value != 1 and 2)", "value != 1 and value != 2"),
        ("count(5d6, value == (5 or 6))", "compare each side"),
        ("six = 6; d6 == 5 or six", "d6 == six"),
        ("count(draw(standard(), 2), value == K or A)", "value == A"),
        ("A = d6; count(draw(standard(), 2), value == A)", "not the value 14"),
        (HIT + 'm == "hti"', "did you mean 'hit'"),
        ('m = "hit"; m == "Hit"', "did you mean 'hit'"),
        ('draw(standard(), 1) == "clubs"', 'count(hand, "clubs")'),
        ('count(draw(standard(), 2), "club")', "did you mean 'clubs'"),
        ('count(only(highest(draw(standard(), 2)), value > 2), "clubs")', "nor have highest"),
        ("x = 1\ndef f():\n  x += 1\n  return x\nf() + x", "the outer 'x'"),
        ("x = 1\ndef f():\n  if d2 == 1:\n    x = 2\n  return x\nf()", "the outer 'x'"),
        ("x = 1\ndef f():\n  x = 0\n  return 1\nf() + x", "the outer 'x'"),
        ("total = d4\nif total == 1:\n  totl = 0\ntotal", "did you mean 'total'"),
        ("hp = d4\nif hp == 1:\n  HP = 0\nhp", "did you mean 'hp'"),
        ("r = d20; reroll(r, value == 1) < r", "'r' is rolled afresh here"),
        ("def f(x): return max(x, roll(1, x))\nroll(2, f(d6))", "'x' is rolled afresh here"),
        ("roll(2, [1, 2, 3])", "deck(1, 2, 3)"),
        ("faces = [1, 2]; roll(2, faces)", "deck(1, 2, 3)"),
        ("roll(2, 6)", "did you mean d6?"),
        ("2d6 == [6, 1]", "compares the sums"),
        ("goal = [6, 1]; 2d6 != goal", "compares the sums"),
        ("h = []; h += d6; count(h)", "join(a, b)"),
    ],
)
def test_a_slip_is_refused_with_what_to_write(program, words):
    with pytest.raises(InputError, match=re.escape(words)):
        custom.exact(program)


@pytest.mark.parametrize(
    ("program", "more", "words"),
    [
        ("3d6", {"given": "3d6 >= 12"}, "'r = 3d6; r'"),
        ("d = standard(); draw(d, 1)", {"given": "draw(d, 1) > 5"}, "anew"),
        ("attackers = 2; d6 > attackers", {"let": "atackers=1"}, "did you mean 'attackers'"),
        ("if d2 == 1:\n  n = 1\nelse:\n  n = 2\nn", {"let": "n=5"}, "only its own 'n'"),
        ("def f(n): return n\nf(2)", {"let": "n=5"}, "only its own 'n'"),
    ],
)
def test_an_option_that_misses_its_aim_is_refused(program, more, words):
    with pytest.raises(InputError, match=re.escape(words)):
        custom.exact(program, **more)


@pytest.mark.parametrize(
    ("program", "let", "mean"),
    [
        (
            "b = deck({1: 1, 0: 6}); a = draw(b, 2) if d2 == 1 else draw(b, 3); "
            "draw_until(b, False)",
            (),
            "9/14",
        ),
        ("b = deck(1, 1); a = d2 == 1 and draw(b, 1); draw_until(b, False)", (), "3/2"),
        ("bonus = 3; bonus = bonus + d4; bonus", "bonus=4", "13/2"),
        ("n = n + 1; n", "n=4", "5"),
        ("n = 1; a = n; n = 2; a + n", "n=4", "6"),
        ("highest(roll(n, d2), 2)", "n=1,2", "3/2"),
        ("x = d4; roll(2, x)", (), "5"),
        ("d = deck(1, 3); burn = draw(d, 1); turn = draw(d, 1); turn", (), "2"),
        ("die1 = d2; die2 = d2; die1", (), "3/2"),
        (
            "r = 9\ndef f():\n  while True:\n    r = d2\n    if r > 1: break\n  return r\nf() + r",
            (),
            "11",
        ),
        ('count(draw(deck({1: 2, card(0, "curse"): n}), 1), "curse")', "n=0", "0"),
        ('count(draw(standard(), 1), "joker")', (), "0"),
        ('mode = "easy"; 1 + (mode == "hard")', (), "1"),
        ("lucky = 1; 0 + (d2 == 1 or lucky)", (), "1"),
        ("h = []; h += d6; h", (), "7/2"),
    ],
)
def test_what_was_meant_is_answered_without_a_warning(program, let, mean):
    table = custom.exact(program, let=let)
    assert (table.summary["measures"][0]["mean_exact"], table.notes) == (Fraction(mean), ())


def test_a_result_says_what_each_choice_knows():
    program = "you = d6\nhole = d6\nbet = choose(0, 1)\nmaximize(bet * (you - hole))"
    assert "line 3 knows hole, you." in custom.exact(program).remarks[-1]


def test_a_game_that_always_ends_is_told_that_it_ran_out_of_work(monkeypatch):
    monkeypatch.setattr(budget, "MAX_STEPS", 400_000)
    climb = "a = 0\nb = 0\nwhile choose(0, 1):\n  if d1000 == 1:\n    break\n  a += 1\n  b += d2\n"
    with pytest.raises(LimitError, match="steps"):
        custom.exact(f"{climb}maximize(a * b)")
