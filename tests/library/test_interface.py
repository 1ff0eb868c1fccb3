"""What holds for every public function, and for the table that it gives."""

import inspect
import io
import math
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tabletop_calc
from tabletop_calc import (
    CalcError,
    Document,
    InputError,
    blackjack,
    deck,
    llama,
    ndice,
    soleil_noir,
)
from tests.support import EXAMPLES, public_functions, scenario_text

VERBS = ("exact", "simulate", "compare")
BOLTS = {"card": {"Bolt": 4}, "deck_size": 9, "scenario": "[Bolt]"}
SOUND = {
    **BOLTS,
    "nb_try": 5,
    "nb_card_max": 2,
    "players": 1,
    "attack": 2,
    "attack_sigma": 1,
    "skill": 0,
    "hp": 3,
    "program": "d6",
    "chance": 0.5,
    "highest": 5,
    "target": 9,
    "first": "hold",
    "second": "hold",
    "opponent": "hold",
    "hand": [1, 2],
    "shown": [3],
    "table": soleil_noir.exact(nb_card_max=1),
}
SOUND_FOR = {
    "soleil_noir.hand": {"cards": "Kh"},
    "soleil_noir.against": {"file": Document("n;1[J]\n1;33%", "default_100.csv")},
    "soleil_noir.read_config": {"file": b"nb-try=5"},
    "deck.hand": {"file": None, "cards": "Bolt"},
    "deck.effects": {"card_data": b"Name,Type,Cost\nBolt,Instant,{R}"},
    "deck.goldfish": {
        "card": {"Bolt": 8, "Mountain": 8},
        "card_data": b"Name,Type,Cost,Text\nBolt,Instant,{R},Bolt deals 3 damage to any target.",
        "turn": 2,
        "practice": 10,
    },
    "deck.advise": {"holding": "Bolt"},
    **{f"deck.count_{verb}": {"of": "Bolt"} for verb in VERBS},
    **{f"deck.mana_{verb}": {"card": {"Plains": 4}, "cost": "W"} for verb in VERBS},
    "deck.needed": {"vary": "Bolt=1,2"},
    "deck.best": {"vary": "Bolt=1,2"},
    "deck.sources": {"deck_size": 14, "lands": 7},
    **{f"soleil_noir.opposed_{verb}": {"hand_size": 1} for verb in VERBS},
    "soleil_noir.outcomes": {"hand_size": 1},
    "soleil_noir.worth": {"difficulties": "1x2"},
    "custom.policy": {"program": "maximize(choose(1, 2))"},
    "llama.hand": {"cards": "1"},
    "llama.simulate": {"shuffles": 1},
}
ODD = [None, object(), b"\xff", "", "\0", 2.5, math.nan, True, np.True_, np.array(1), [], [None]]
ODD += [{}, {1: 2}, np.array([1, 2]), pd.Series([1, 2], ["a", "b"]), pd.NA, Path("absent")]
FUNCTIONS = public_functions(tabletop_calc)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_any_value_for_any_keyword_works_or_raises_our_error(name):
    function = FUNCTIONS[name]
    parameters = inspect.signature(function).parameters
    sound = {key: value for key, value in SOUND.items() if key in parameters}
    sound |= SOUND_FOR.get(name, {})
    result = function(**sound)
    if isinstance(result, tabletop_calc.Table):
        assert pickle.loads(pickle.dumps(result)).render() == result.render()
    raw = []
    for keyword in parameters:
        for value in ODD:
            try:
                function(**{**sound, keyword: value})
            except CalcError:
                pass
            except Exception as error:
                raw.append(f"{keyword}={value!r}: {error!r}")
    assert raw == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_keywords_are_spelt_out_and_a_typo_names_the_public_function(name):
    parameters = inspect.signature(FUNCTIONS[name]).parameters.values()
    assert all(p.annotation is not p.empty and p.kind is not p.VAR_KEYWORD for p in parameters)
    with pytest.raises(TypeError, match=rf"^{name.rpartition('.')[2]}\b.*whole_deck"):
        FUNCTIONS[name](whole_deck=True)


def test_a_declared_keyword_shows_its_default_and_its_help():
    parameters = inspect.signature(deck.mana_simulate).parameters
    assert (parameters["nb_try"].default, parameters["unknown"].annotation) == (500_000, str)
    assert "    going: first, second or both. By default, first.\n" in deck.mana_simulate.__doc__
    with pytest.raises(TypeError, match=r"^needed\(\) missing .*'chance'"):
        deck.needed(**BOLTS, vary="Bolt=1")
    with pytest.raises(TypeError, match="'sort'"):  # Its neighbours take that one.
        deck.check(**BOLTS, sort=True)


def test_the_values_of_pandas_and_numpy_serve():
    table = deck.exact(**BOLTS | {"card": pd.Series({"Bolt": 4})}, vary=None, sort=np.True_)
    assert (table.rows, '"sort": true' in table.render("json")) == (deck.exact(**BOLTS).rows, True)
    assert deck.exact(**BOLTS | {"card": pd.Series(["Bolt=4"])}).rows == table.rows
    with pytest.raises(InputError, match=r"^attack: "):
        ndice.damage_exact()


@pytest.mark.parametrize(
    "form", [Document, str.encode, io.StringIO, lambda t: io.BytesIO(t.encode())]
)
def test_every_file_can_be_given_as_its_content(form):
    scenarios = "scenarios: { s = { scenario = { [Ash] }; } }"
    inputs = {"deck": form("#main\n12\n34\n"), "names": form("12,Ash\n34,Bee")}
    assert deck.exact(form(scenarios), hand_size=1, **inputs).rows[0]["exact"] == Fraction(1, 2)
    assert soleil_noir.against(form("n;1[J]\n1;33%"), "default", nb_try=99).summary["agrees"]
    assert soleil_noir.read_config(form("nb-try=5")).settings == {"nb_try": "5"}
    dealt = {"kinds": 4, "copies": 1, "hand_size": 2, "players": 1, "shuffles": 0, "nb_try": 9}
    assert llama.simulate(**dealt, start=form("2 L 1 3")).rows[0]["estimate"] == 0
    assert not list(Path().iterdir())


def test_documents_are_told_apart_by_their_names():
    text = scenario_text("aaaaa", s="[a]")
    assert [row["file"] for row in deck.exact([Document(text, n) for n in "xy"])] == ["x", "y"]
    with pytest.raises(InputError, match="its own name"):
        deck.exact([Document(text), Document(text)])


def test_a_table_is_the_sequence_of_its_rows():
    table = soleil_noir.exact()
    assert (len(table), tuple(table), type(table.rows[0])) == (195, table.rows, dict)


def test_a_row_is_found_by_any_spelling_that_the_function_takes():
    draws, file = soleil_noir.exact("all"), EXAMPLES / "lighthouse.txt"
    assert draws.row(strategy="Advantage", cards="2", difficulty="2xa")["exact"] == Fraction(
        17, 477
    )
    assert ndice.exact("all").row(skill="amateur", outcome="Critical Success")["skill"] == 0.33
    assert ndice.exact().row(skill=Fraction(1, 2), outcome="success")["skill"] == 0.5
    matches = blackjack.exact(highest=5, target=9)
    assert matches.row(first="threshold=16", second="MEDIAN", outcome="win") is matches.rows[18]
    mixes = deck.exact(file, vary="Spark=1,2")
    assert mixes.row(file=file, scenario="lit", mix={"spark": 2})["mix"] == {"Spark": 2}
    with pytest.raises(InputError, match="did you mean 'cards'"):
        draws.row(card=2)


def test_rows_that_differ_only_in_case_stay_apart():
    table = deck.exact(Document(scenario_text("abbbb", Go="[a]", go="[b]")), hand_size=1)
    assert [5 * table.row(scenario=name)["exact"] for name in ("Go", "go")] == [1, 4]


def test_a_closed_form_compares_and_converts_like_a_number():
    low, chance, *_ = (row["exact"] for row in ndice.exact(1))
    assert low < 0.5 < chance <= chance < 1 > Fraction(1, 2) < chance == chance.value != low
    assert (round(chance, 3), f"{chance:.1%}", int(chance)) == (0.841, "84.1%", 0)
    assert (f"{chance}", 100 * chance) == ("1 - erfc(sqrt(2)/2)/2", pytest.approx(84.1344746))
    assert (max([chance, low]), len({chance, chance, low})) == (chance, 2)
    frame = ndice.exact(1).to_frame()
    assert frame["exact"].astype(float).tolist() == frame["probability"].tolist()


def test_pivoting_keeps_difficulties_in_their_order():
    frame = soleil_noir.exact(difficulties="1xA,1x9,1x10,10x2,2x2").to_frame()
    pivoted = frame.pivot(index="cards", columns="difficulty", values="probability")
    assert list(pivoted.columns) == ["1[9]", "1[0]", "1[A]", "2[2]", "10[2]"]


def test_a_duel_keeps_the_hidden_card_until_the_round_is_over():
    duel = blackjack.Duel(seed=3)
    with pytest.raises(InputError, match="deal first"):
        duel.draw()
    assert (duel.deal(), duel.shown, duel.hidden, duel.advice()[0]) == ([], [3], None, "draw")
    assert (duel.draw(), duel.hold()) == (["You draw the 8.", "The computer holds."], [])
    assert (duel.outcome, duel.hidden, duel.tally) == ("win", 10, {"win": 1})


THREADS = """
import logging, sys, warnings
from concurrent.futures import ThreadPoolExecutor
import matplotlib, mpmath, scipy.special, sympy
from tabletop_calc import deck, ndice

def refuse(*_):
    raise AssertionError("process-wide state was changed")

def state():
    return dict(matplotlib.rcParams.copy().items()), warnings.filters[:], mpmath.mp.prec

def work(job):
    cards = [f"c{number}" for number in range(1200)]
    chain = " OR ".join(f"([{a}] AND NOT [{b}])" for a, b in zip(cards[::2], cards[1::2]))
    deep = deck.exact(card=dict.fromkeys(cards, 1), scenario=chain, hand_size=1)
    damage = ndice.damage_exact(attack=job, attack_sigma=job + 1)
    damage.save(f"{job}.svg")
    return deep.rows[0]["exact"], damage.summary, ndice.needed(f"1e-{job + 9}").rows

work(9)
before, sys.setrecursionlimit = state(), refuse
def set_precision(context, bits):
    refuse() if context is mpmath.mp else context._set_prec(bits)
type(mpmath.mp).prec = property(lambda context: context._prec, set_precision)
sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(4) as pool:
    assert list(pool.map(work, range(4))) == list(map(work, range(4)))
assert (state(), logging.getLogger("matplotlib").level) == (before, 0)
"""


def test_four_threads_get_the_same_results_and_change_nothing_of_the_process():
    done = subprocess.run([sys.executable, "-c", THREADS], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_users_own_modules_hide_none_of_ours():
    for name in ("results", "games", "inputs", "exact", "montecarlo", "runtime", "commands", "cli"):
        Path(f"{name}.py").write_text("raise SystemExit(1)")
    script = "import tabletop_calc._cli as c; exit(c.run(['compare', '--nb-try=9', '--seed=1']))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
