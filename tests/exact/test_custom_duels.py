import random
from collections import Counter
from fractions import Fraction

import pytest

from benchmarks.games import GAMES
from tabletop_calc import InputError, LimitError, custom
from tabletop_calc._exact import budget
from tabletop_calc._exact.custom import solver
from tabletop_calc._exact.custom.secrets import course, equations, equilibrium, sequence_form
from tabletop_calc._games.custom.knowledge import Strategies, Strategy
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.custom import Match, counts
from tabletop_calc._runtime.progress import silent
from tabletop_calc.custom.settings import MechanicSettings
from tests.custom_duels import DuelWriter, value_of
from tests.custom_oracle import IllegalError, TooLargeError
from tests.support import EXAMPLES

CONSTRUCTS = {
    *("If", "For", "a call", "pick", "where", "range", "shuffle", "draw_until", "roll_until"),
    *("a secret of one", "a secret of none", "shown to one", "shown to both"),
    *("mixed moves", "several stages", "no secrets"),
}
KUHN, BRAWL, PIG = (GAMES[f"two-{name}.calc"] for name in ("kuhn", "brawl", "pig"))


def mean(program, **more):
    table = custom.exact(program, **more)
    return table.summary.get("mean_exact", table.rows[0]["exact"])


@pytest.fixture
def in_arrays(monkeypatch):
    def too_large(*_):
        raise LimitError("too large")

    return lambda: monkeypatch.setattr(solver, "BestPlay", too_large)


def test_random_duels_agree_with_a_walk_of_the_whole_tree(monkeypatch):
    wanted, stages, stages_of = Counter([*CONSTRUCTS] * 3), [], equilibrium.stages_of
    monkeypatch.setattr(
        equilibrium, "stages_of", lambda *given: stages.extend(stages_of(*given)) or stages
    )
    for seed in range(300):
        program, used = DuelWriter(seed, has_secrets=seed % 8 > 0).program(), set()
        try:
            expected = value_of(program, used, 150)
        except (TooLargeError, IllegalError):
            continue
        stages.clear()
        monkeypatch.setattr(course, "_FEW_WAYS", 1_000 * (seed % 2))
        table = custom.compare(program, nb_try=1_000, seed=seed, threads=1, alpha=1e-7)
        assert table.summary["measures"][0]["mean"] == pytest.approx(expected, abs=1e-8), program
        assert (table.summary["agrees"], table.summary.get("exploitability", 0)) == (True, 0)
        used |= {"mixed moves"} if "mix their moves" in table.render() else set()
        used |= {"several stages" if stages[1:] else "" if stages else "no secrets"}
        if not (wanted := wanted - Counter(used)) and seed >= 60:
            break
    assert wanted == Counter()


@pytest.mark.parametrize(
    ("program", "lets", "expected"),
    [
        (KUHN, [], "-1/18"),
        (GAMES["two-liars.calc"], ["faces=4"], "1/16"),
        (BRAWL, ["life=2"], "10927/26199"),
        (PIG, ["goal=2"], "6/7"),
        ((EXAMPLES / "custom/bluff.calc").read_text(), [], "-1/9"),
    ],
    ids=["kuhn", "liars", "brawl", "pig", "bluff"],
)
def test_known_games_have_their_fractions(program, lets, expected):
    assert mean(program, let=lets) == Fraction(expected)


def test_leduc_poker_has_its_published_value_as_a_proved_fraction():
    summary = custom.exact(GAMES["two-leduc.calc"]).summary
    assert float(summary["mean_exact"]) == pytest.approx(-0.085606424078, abs=1e-12)
    assert summary["exploitability"] == 0


GUESS = "\nmaximize(choose(1, 2) == s)"


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("s = secret(d2, to=2)" + GUESS, "1/2"),
        ("s = secret(secret(d2, to=1), to=2)" + GUESS, "1/2"),
        ("s = secret(d2)\nshow(s, to=d2)" + GUESS, "3/4"),
        # What the program never reads again is still remembered.
        ("s = secret(d2)\nr = die(2 * s)" + GUESS, "3/4"),
        ("s = secret(d2)\nr = draw(deck(1, 2) if s == 1 else deck(1, 3), 1)" + GUESS, "3/4"),
        (
            "d = deck(1, 2)\nr = draw(d, 1)\ns = secret(d2)\nif s == 1: shuffle(d)\nr = draw(d, 1)"
            + GUESS,
            "3/4",
        ),
        ("s = secret(d2)\nr = 1 if s == 1 else d2" + GUESS, "1"),
        ("s = secret(d2)\nr = roll_until(d3, last == s, most=2)" + GUESS, "5/6"),
        ("s = secret(d2)\nr = sum(2d2) if s == 1 else sum(2d3)\nshow(r)" + GUESS, "7/9"),
        ("s = secret(d2)\nr = choose(0, s)" + GUESS, "1"),
        # Neither the line, nor the order of the options, nor a roll that is unseen tells anything.
        ("s = secret(d2)\nr = choose(0, 1) if s == 1 else choose(1, 0)" + GUESS, "1/2"),
        ("s = secret(d2)\nif s == 1: show(secret(d1))\nelse: show(1)" + GUESS, "1/2"),
        ("s = secret(d2)\nr = secret(d6) if s == 1 else 0" + GUESS, "1/2"),
        (
            "s = secret(d2)\nif s == 1: show(sum(2d2) > 9)\nelse: show(count(2d2) > 9)" + GUESS,
            "1/2",
        ),
        ("w = d2\ns = secret(sum(roll(1, w)))" + GUESS, "1/2"),
        ("def secret(x): return x\ndef show(x): return x\ns = show(secret(d2))" + GUESS, "1"),
        ("maximize(choose(range(9, 0, -4)) - choose(range(3), player=2))", "7"),
        ("minimize(pick([1, 2, 3], 2) + pick([1, 2, 3], 2, player=2))", "8"),
        ("a = deck(1, 4); b = deck(2)\nmaximize(draw(secret(choose(a, b, player=2)), 1))", "2"),
    ],
)
def test_a_player_knows_what_it_has_seen_and_nothing_else(program, expected):
    assert mean(program) == Fraction(expected)
    assert custom.compare(program, nb_try=2_000, seed=1).summary["agrees"]


@pytest.mark.parametrize("player", [1, 2])
@pytest.mark.parametrize("told", [None, 1, 2])
def test_a_strategy_cannot_read_a_secret(player, told):
    """This one names any die that it hears of."""
    heard = set()

    class Listening(dict):
        def get(self, key, usual):
            memory, (kind, value) = key
            heard.add(kind)
            return value if kind == "roll" else memory

    spy = Strategy(1, Listening(), {face: {face: 1} for face in range(1, 7)})
    text = f"s = secret(d6{f', to={told}' * bool(told)}); "
    text += f"maximize(choose(range(1, 7), player={player}) == s)"
    ((_, program),) = MechanicSettings.read(text, {"file": None, "let": []}).variants
    both = [spy, Strategy(0, {}, {})][:: 1 if player == 1 else -1]
    (found,) = counts([Match(program, Strategies(*both), None)], Sampling(6_000, 1, 1), silent)
    assert found.outputs[0][1] == (6_000 if told == player else pytest.approx(1_000, abs=150))
    assert ("roll" in heard) == (told == player)


def test_rounds_without_a_lasting_secret_cost_their_states():
    table = custom.exact(BRAWL, let="life=12")
    assert table.rows[0]["exact"] is None
    assert 0 < table.summary["exploitability"] < 1e-9
    assert "~ marks figures for which no fraction was proved" in table.render()
    chance = custom.exact(BRAWL, let="life=4").rows[0]["probability"]
    assert chance == pytest.approx(0.47214949729001765, abs=1e-12)


def test_a_pool_that_is_only_summed_is_seen_as_its_sum():
    game = (
        "ours = secret(8d6, to=1)\nmaximize(ours if choose(0, 1) else 28 + choose(0, 1, player=2))"
    )
    assert {row["situation"]["ours"] for row in custom.policy(game) if row["player"] == 1} == {
        *range(8, 49)
    }


def test_where_no_fraction_is_recovered_the_floats_are_judged(monkeypatch):
    monkeypatch.setattr(sequence_form.SequenceForm, "_recovered", lambda *_: None)
    summary = custom.exact(KUHN).summary
    assert (summary["mean_exact"], summary["mean"]) == (None, pytest.approx(-1 / 18, abs=1e-12))
    assert 0 < summary["exploitability"] < 1e-9


def test_strategies_that_are_no_equilibrium_are_refused(monkeypatch):
    monkeypatch.setattr(sequence_form, "solved", lambda *_: {})
    monkeypatch.setattr(sequence_form, "_ZERO", 0.4)
    with pytest.raises(LimitError, match="only to an exploitability of"):
        custom.exact(KUHN)


@pytest.mark.parametrize("seed", range(5))
def test_sparse_equations_are_solved(seed):
    draw = random.Random(seed).randrange
    values = [Fraction(draw(1, 50), 7) for _ in range(12)]
    rows = [{draw(12): 7 * draw(1, 4) for _ in range(3)} | {at: 7 * 50} for at in range(12)]
    for row in rows:
        row[equations.ONE] = -int(sum(values[at] * factor for at, factor in row.items()))
    found = equations.solved(rows, lambda steps: None)
    assert [found[at] for at in range(12)] == values


def a_duel_with_cycles(seed, head):
    """Five places, at each of which one of the two moves. A roll may always end the game."""
    draw = random.Random(seed).randrange
    lines = ["at = 0", "paid = 0", head, "    move = choose(0, 1, player=1 + at % 2)", "    r = d4"]
    for place in range(10):
        lines.append(f"    if 2 * at + move == {place}:")
        lines.append(f"        to = 9 if r <= {1 + draw(2)} else (r * {draw(5)} + {draw(5)}) % 5")
        lines.append(f"        paid = {draw(9)}")
    return "\n".join([*lines, "    if to == 9: break", "    at = to", "maximize(paid)", "at"])


@pytest.mark.parametrize("seed", range(4))
def test_cycles_of_two_players_agree_with_playing_them_out(seed, in_arrays):
    solved = custom.exact(a_duel_with_cycles(seed, "while True:")).summary["measures"]
    in_arrays()
    played = custom.exact(a_duel_with_cycles(seed, "for _ in range(90):")).summary["measures"]
    swept = custom.exact(a_duel_with_cycles(seed, "while True:")).summary["measures"]
    assert float(solved[0]["mean_exact"]) == pytest.approx(played[0]["mean"], abs=1e-9)
    assert [each["mean"] for each in swept] == pytest.approx([each["mean"] for each in solved])


def test_arrays_agree_with_fractions(in_arrays):
    programs = [DuelWriter(seed, has_secrets=False).program() for seed in range(10)]
    programs = [each for each in programs if "player=2" in each]
    programs.append("n = d3 - 1\nmaximize(6 // n if n else 2 ** choose(1, 2, player=2))")
    expected = [custom.exact(program).rows for program in programs]
    in_arrays()
    for program, rows in zip(programs, expected, strict=True):
        table = custom.compare(program, nb_try=500, seed=1, alpha=1e-7)
        assert [row["probability"] for row in table] == pytest.approx(
            [r["probability"] for r in rows]
        )
        assert ({row["exact"] for row in table}, table.summary["agrees"]) == ({None}, True)
    assert len(programs) > 5


@pytest.mark.parametrize("at", [[], ["one=0; two=2; total=4"]])
def test_arrays_give_the_same_policy(at, in_arrays):
    def policy():
        rows = custom.policy(PIG, let="goal=9", at=at)
        return {
            (r["player"], *r["situation"].values(), r["move"], r["best"]): r["worth"] for r in rows
        }

    expected = policy()
    in_arrays()
    assert policy() == pytest.approx(expected)


@pytest.mark.parametrize("is_large", [False, True])
def test_a_loop_that_the_opponent_need_never_leave_is_an_error(is_large, in_arrays):
    if is_large:
        in_arrays()
    with pytest.raises(InputError, match="line 2, column 1: this loop may never end"):
        custom.exact("x = 0\nwhile choose(0, 1, player=2):\n  x = d2\nmaximize(x)")


def test_a_policy_has_each_moves_chance_and_worth():
    table = custom.policy(KUHN)
    rows = {(r["player"], *r["situation"].values(), r["move"]): r for r in table}
    assert len(rows) == 24
    assert (rows[2, 2, "bet", "call"]["exact"], rows[2, 1, "check", "bet"]["exact"]) == (
        Fraction(1, 3),
        Fraction(1, 3),
    )
    assert [rows[2, 3, "bet", move]["worth_exact"] for move in ("fold", "call")] == [1, -2]
    assert table.render().splitlines()[-1] == "Every option is used in some situation."
    assert [r["move"] for r in custom.policy(KUHN, at="second=3")] == [
        *("fold", "call", "check", "bet")
    ]


@pytest.mark.parametrize("first", ["secret(choose(1, 2, 9))", "choose(1, 2, 9)"])
def test_a_policy_ends_with_the_options_that_are_never_used(first):
    table = custom.policy(f"a = {first}\nminimize(a * (1 + (a == choose(1, 2, player=2))))")
    assert 9 in [int(each["move"]) for each in table.summary["unused"] if each["player"] == 1]
    assert "9 (line 1, player 1)" in table.render().splitlines()[-1]


def test_a_move_that_can_only_lose_is_not_made_even_after_a_slip():
    reply = "-2 - (choose(1, 2, player=2) == s)"
    rows = custom.policy(f"s = secret(d2, to=2)\nmaximize({reply} if choose(0, 1) else -1)")
    assert [(r["situation"]["s"], r["move"]) for r in rows if r["player"] == 2 and r["best"]] == [
        (1, "1"),
        (2, "2"),
    ]


@pytest.mark.parametrize(
    ("program", "is_said"),
    [(KUHN, True), (BRAWL, False), (BRAWL + "ours", True), (PIG + "one", False)],
)
def test_other_figures_of_mixed_play_are_those_of_one_equilibrium(program, is_said):
    lets = [each for each in ("life=2", "goal=6") if each[:4] in program]
    assert ("same in every equilibrium" in custom.exact(program, let=lets).render()) == is_said


@pytest.mark.parametrize(
    ("program", "problem"),
    [
        ("maximize(choose(1, 2, player=3))", "two players at most"),
        ("maximize(choose(1, 2, player=d3))", "two players at most"),
        ("show(1, to=0); 1", "two players at most"),
        ("maximize(choose(1, 2, who=2))", "player=2"),
        ("n = d3; maximize(choose(range(2, n)))", "this range can be empty"),
        ("maximize(choose(range(3), 5))", "is for a loop or a choice"),
        ("r = d6; s = secret(r)" + GUESS, "nothing is rolled, drawn or chosen in here"),
        ("s = roll(2, secret(d2))" + GUESS, "around the whole roll"),
        ("s = secret(d2); r = roll(1, d6 + s)" + GUESS, "is made from a secret"),
        ("s = show(d2)" + GUESS, "stands on a line of its own"),
    ],
)
def test_a_slip_is_refused_with_what_to_write(program, problem):
    with pytest.raises(InputError, match=problem):
        custom.exact(program)


@pytest.mark.parametrize(
    ("program", "line"),
    [
        ("s = 0\nwhile s != 1:\n  s = secret(d3)", 2),
        ("s = 0\nwhile secret(d3) > 1:\n  s += 1", 2),
        ("s = 0\ns = secret(explode(d2))", 2),
    ],
)
def test_secrets_need_a_bound_on_the_length(program, line):
    with pytest.raises(LimitError, match=f"line {line}, .* needs a bound on its length.* states"):
        custom.exact(program + GUESS)


def test_a_game_that_is_too_large_is_refused_with_its_size(monkeypatch):
    monkeypatch.setattr(budget, "MAX_STEPS", 400_000)
    with pytest.raises(LimitError, match=r"line 9, .* has [\d,]+ states and 147,420 ways to go"):
        custom.exact(GAMES["two-liars.calc"], let="faces=6")
