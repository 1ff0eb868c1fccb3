"""The real process: pipes, signals and a pseudo-terminal."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from tabletop_calc import __version__
from tests.support import CALC, scenario_text, write

CHOICES = ", ".join(f"[c{n}] OR [c{(7 * n + 1) % 60}]" for n in range(60))
SLOW_MATCH = scenario_text(
    [f"c{n}" for n in range(60)], s=f"ANY 30 OF ({CHOICES}) AND [c1] AND [c1]"
)


def in_terminal(line, columns=80, **environment):
    env = {**os.environ, "TERM": "xterm-256color", "NO_COLOR": "", **environment}
    return pexpect.spawn(
        CALC, line.split(), env=env, dimensions=(24, columns), encoding="utf-8", timeout=120
    )


def finish(child):
    screen = child.read()
    child.close()
    return child.exitstatus, screen


def test_cells_are_shaded_on_a_terminal_unless_colour_is_unwanted():
    _, shaded = finish(in_terminal("exact --no-export", columns=60))
    _, plain = finish(in_terminal("exact --no-export", columns=60, NO_COLOR="1"))
    assert len(set(re.findall(r"48;[25];[\d;]+m", shaded))) > 3
    assert "\x1b" not in plain
    assert max(map(len, plain.splitlines())) <= 60
    assert re.sub(r"\x1b\[[\d;]*m", "", shaded).split() == plain.split()


@pytest.mark.parametrize(
    ("line", "sign"),
    [
        ("simulate --nb-try 1e12", "Simulating"),
        ("blackjack solve", "Solving"),
        ("deck simulate slow.txt --hand-size 55", "Simulating"),
    ],
)
def test_ctrl_c_ends_a_long_run_and_writes_nothing(line, sign):
    write("slow.txt", SLOW_MATCH)
    child = in_terminal(f"{line} --save a.csv")
    child.expect(sign)
    child.sendintr()
    code, screen = finish(child)
    assert (code, "Traceback" in screen) == (130, False)
    assert [path.name for path in Path().iterdir()] == ["slow.txt"]


def test_a_closed_pipe_is_no_error_and_the_files_are_still_written():
    reader, writer = os.pipe()
    os.close(reader)
    for line in ("exact --quiet", "--help"):
        done = subprocess.run([CALC, *line.split()], stdout=writer, stderr=subprocess.PIPE)
        assert (done.returncode, done.stderr) == (0, b"")
    os.close(writer)
    assert len(list(Path("export").iterdir())) == 1


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_is_an_error(unbuffered):
    line = (
        f"ulimit -f 1; PYTHONUNBUFFERED={unbuffered} {shlex.quote(str(CALC))} custom exact 30d6 >f"
    )
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, "error: cannot write the output: File too large\n")


@pytest.mark.parametrize("module", ["typing", "tabletop_calc._inputs.errors", "typer"])
def test_ctrl_c_during_start_up_is_quiet(module):
    script = f"""
import os, sys
sys.modules.pop("typing", None)
sys.addaudithook(lambda _, about: about[:1] == ("{module}",) and os.kill(os.getpid(), 2))
from tabletop_calc._cli import main
main()"""
    done = subprocess.run([sys.executable, "-c", script, "exact"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_output_is_utf_8_in_any_locale():
    env = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    assert "K♥" in subprocess.check_output([CALC, "hand", "Kh"], env=env).decode()


def test_version_and_completion():
    assert subprocess.check_output([CALC, "--version"], text=True) == f"calc {__version__}\n"
    env = {
        **os.environ,
        "_CALC_COMPLETE": "complete_bash",
        "COMP_WORDS": "calc deck exact --va",
        "COMP_CWORD": "3",
    }
    assert subprocess.check_output([CALC], env=env, text=True).split() == ["--vary"]


def test_blackjack_is_played_with_single_keys_and_hides_the_computers_card():
    child = in_terminal("blackjack play --seed 3 --hints", NO_COLOR="1")
    child.expect_exact("[q]uit? ")
    assert "Computer  [?] 3" in child.before
    assert "Hint: draw" in child.before
    child.send("\x1b[Dx")  # The left arrow ends in a D, and must not draw.
    child.expect_exact("'x' is none of these")
    assert "You draw" not in child.before
    child.send("D")
    child.expect_exact("You draw the 8.")
    child.send("h")
    child.expect_exact("Computer  [10] 3 = 13")
    child.expect_exact("Round 2")
    child.send("q")
    code, screen = finish(child)
    assert (code, "Final tally: 1 won, 0 tied, 0 lost." in screen) == (0, True)


@pytest.mark.parametrize(("key", "code"), [("d", 0), ("c", 130)])
def test_blackjack_ends_on_a_control_key(key, code):
    child = in_terminal("blackjack play")
    child.expect_exact("[q]uit? ")
    child.sendcontrol(key)
    assert finish(child)[0] == code


def test_blackjack_plays_piped_input_to_its_end():
    line = [
        CALC,
        "blackjack",
        "play",
        "--seed",
        "3",
        "--opponent",
        "optimal",
        "--highest",
        "7",
        "--target",
        "13",
    ]
    words, letters = (
        subprocess.check_output(line, input=keys) for keys in (b"Draw\r\nhold\n" * 6, b"dh" * 6)
    )
    assert words == letters
    assert b"Round 3" in words
    assert b"Final tally" in words


@pytest.mark.parametrize(
    ("line", "code", "has_table"),
    [
        ("exact >&-", 2, False),
        ("exact > /dev/full", 2, False),
        ("--help > /dev/full", 2, False),
        ("exact 2>&-", 0, True),
        ("exact 2> /dev/full", 0, True),
        ("exact --nonsense 2>&-", 2, False),
        ("deck check --deck - <&-", 2, False),
    ],
)
def test_a_stream_that_is_closed_or_full(line, code, has_table):
    done = subprocess.run(f"{CALC} {line}", shell=True, capture_output=True, text=True)
    assert (done.returncode, "33.33%" in done.stdout) == (code, has_table)
    assert "Traceback" not in done.stderr


def test_csv_on_a_terminal_cannot_steer_it():
    _, screen = finish(in_terminal("deck check --card a\x1b[2J=1 --format csv"))
    assert ("\x1b" in screen, "a\\x1b[2J,1" in screen) == (False, True)


def test_a_chart_needs_neither_a_notebooks_backend_nor_every_cached_font():
    backend = "module://matplotlib_inline.backend_inline"
    env = {**os.environ, "MPLBACKEND": backend, "MPLCONFIGDIR": "config"}
    line = [CALC, *shlex.split("deck exact --card 森=9 --scenario [森] --save a.png")]
    subprocess.run(line, env=env, check=True, capture_output=True)
    (cache,) = Path("config").glob("fontlist*.json")
    fonts = json.loads(cache.read_text())
    fonts["ttflist"].append({**fonts["ttflist"][0], "fname": "/gone.ttf", "style": "normal"})
    cache.write_text(json.dumps(fonts))
    Path("a.png").unlink()
    subprocess.run(line, env=env, check=True, capture_output=True)
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_blackjack_helps_and_gives_its_tally_on_ctrl_c():
    game = pexpect.spawn(
        CALC, ["blackjack", "play", "--computer-first"], encoding="utf-8", timeout=60
    )
    game.expect_exact("The computer")
    game.expect_exact("[q]uit? ")
    game.send("?")
    game.expect_exact("Draw a card, face up.")
    game.expect_exact("[q]uit? ")
    game.sendintr()
    game.expect(pexpect.EOF)
    game.close()
    assert re.search(r"\n.*Final tally: 0 won, 0 tied, 0 lost.*\r\n$", game.before)
    assert game.exitstatus == 130
