"""Times whole `calc` processes against their targets, and prints a Markdown table.

An argument picks the rows whose name holds it. A miss is marked, and is no failure: times drift.
"""

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.decks import EMBER, EXAMPLES, TIDEWOOD, TWIN, write_bulk_data, write_files
from benchmarks.games import GAMES

_CALC = str(Path(sys.executable).with_name("calc"))
_VARY = " ".join(
    f"--vary '{card}=0..3'" for card in ("Keeper", "Great Lamp", "Tide Chart", "Spark")
)
_STRATEGIES = ("default", "advantage", "advantage-limited-joker-before")
_MILLION_MIXES = "ten-cards.txt --deck-size 40 " + " ".join(
    f"--vary {c}=0..3" for c in "ABCDEFGHIJ"
)
_WIDE_POOL = " ".join(f"--vary {card}=0..3000" for card in "ABC")
_WITH_BULK_DATA = "deck exact --card 'Card 1=4' --deck-size 60 --scenario '<Elf>' --cards bulk.json"
_REFUSED = f"deck exact {TWIN}"
_OPPOSED = "--strategy advantage --versus-strategy default"
_FOUR_HANDS = (
    "d = standard(); highest(draw(d, 3)) > "
    "max(highest(draw(d, 2)), highest(draw(d, 2)), highest(draw(d, 2)))"
)
_SMALL_GAMES = (
    "craps",
    "pig",
    "quacks",
    "threes",
    "volley",
    "named-roll",
    "waves",
    "cancelling",
    "sets",
)
_LARGE_GAMES = ("yahtzee", "flip-7", "ten-attacks", "blackjack")
_NOTEBOOKS = ("mixed-dice", "arrays", "best-set", "draft")
_CLASSICS = {"farkle": 3, "upper-section": 3, "pig-to-100": 5, "cribbage": 10, "one-deck": 20}
_FOR_TWO = {"kuhn": 1, "liars": 20, "pig": 30, "brawl": 5}
_YARDSTICK = """
import time, numpy
generator = numpy.random.default_rng(1)
decks = numpy.tile(numpy.arange(54, dtype=numpy.uint8), (100_000, 1))
start = time.perf_counter()
for _ in range(10):
    generator.permuted(decks, axis=1, out=decks)
print(time.perf_counter() - start)
"""

PEERS = {
    "exact --strategy advantage": ("icepool_peer 15", 15),
    "exact --strategy advantage --nb-card-max 54": ("icepool_peer 54", 15),
    "custom exact 'highest(100d20, 50)'": ("icepool_custom best_dice", 3),
    "custom exact 'h = draw(standard(), 13); run(h) * group(h) + sum(h)'": (
        "icepool_custom shape_of_a_hand",
        3,
    ),
    f"custom exact '{_FOUR_HANDS}'": ("icepool_custom four_hands", 3),
    "custom exact --file risk.calc --let attackers=30 --let defenders=30": (
        "icepool_custom risk",
        1,
    ),
    "custom exact --file duel.calc": ("icepool_custom duel", 1),
    "custom exact --file attrition.calc --let red=6 --let blue=5": ("icepool_custom attrition", 1),
    "custom exact 'highest(roll(10, explode(d10, most=10)), 5)'": ("icepool_custom l5r", 1),
    **{
        f"custom exact --file classic-{game}.calc": (f"icepool_custom {game.replace('-', '_')}", 1)
        for game in _NOTEBOOKS
    },
}
"""What icepool runs for the same fractions, and how many times as fast we are to be."""

OPEN_SPIEL = {
    "custom exact --file two-kuhn.calc": "kuhn_poker",
    "custom exact --file two-leduc.calc": "leduc_poker",
    "custom exact --file two-liars.calc --let faces=5": "liars_dice(dice_sides=5)",
}
"""With six faces, its dense matrices would take over 10 GB."""

TARGETS = {
    "--help": 0.3,
    "simulate --nb-try 10M": 0.4,
    **{f"simulate --nb-try 100M --strategy {strategy}": 1.7 for strategy in _STRATEGIES},
    "simulate --independent": 4,
    "compare": None,
    f"opposed exact {_OPPOSED} --hand-size 1..15": 0.5,
    f"opposed exact {_OPPOSED} --hand-size 1..8 --shared-deck": 3,
    "opposed exact --hand-size 26 --versus 26 --shared-deck --strategy advantage": 5,
    "outcomes --decks 10 --hand-size 50 --strategy advantage": 5,
    "deck exact poker.txt": 1.5,
    "deck exact shuffled-poker.txt": 1.5,
    "deck exact lighthouse.txt --hand-size 1..40": 0.5,
    "deck exact singletons.txt --hand-size 7..15": 1,
    "deck exact combos.txt --hand-size 7..12": 4,
    "deck simulate poker.txt": 4,
    "deck simulate lighthouse.txt": 2,
    f"deck exact lighthouse.txt {_VARY}": 2,
    "deck exact tron.txt --rules magic --turn 3": 2,
    "deck exact dig.txt --rules yugioh": 2,
    "deck exact dig.txt --rules yugioh --interrupt 'with search or dig or draw'": 2,
    "deck exact balls.txt --rules pokemon --keep '[A] OR [B] OR [C]'": 4,
    "deck exact rocks.txt --rules commander --turn 1..6": 3,
    "deck exact ramp.txt --rules commander --mulligans 0 --turn 1..6": None,
    "deck exact seven-mana.txt --rules magic --turn 3 --mulligans 3": 5,
    "deck exact three-lands.txt --rules magic --turn 3 --mulligans 3": None,
    "deck simulate ramp.txt --rules commander --mulligans 0 --turn 4 --nb-try 1M": 6,
    "deck simulate cantrips.txt --rules magic --turn 4 --play learned --nb-try 200k": 5,
    f"deck simulate {TWIN} --nb-try 200k": 20,
    f"deck advise {TWIN} --holding Island=3 --holding Opt=2 --holding 'Splinter Twin=2'": 20,
    _REFUSED: 5,
    f"deck goldfish {TIDEWOOD}": 30,
    f"deck goldfish {TIDEWOOD} --aim development": 30,
    f"deck goldfish {EMBER}": 15,
    f"deck tune {TIDEWOOD}": 120,
    f"deck tune {EMBER}": 45,
    "deck mana exact --deck three-colours.txt --cards three-colours.csv": 3,
    "deck mana exact --deck five-colours.txt --cards five-colours.csv --rules commander": 15,
    "deck effects --deck texted.txt --cards texted.csv": 1,
    "deck sources": 1,
    "deck mana exact --card Island=120 --card Plains=120 "
    "--deck-size 600 --cost 2WWUU --turn 100": 5,
    f"deck best --deck-size 3000 --hand-size 5 {_WIDE_POOL} --scenario '[A] AND [B] AND [C]'": 5,
    f"deck best {_MILLION_MIXES}": 10,
    _WITH_BULK_DATA: 0.5,
    f"custom simulate '{_FOUR_HANDS}'": 2,
    "custom simulate --file risk.calc": 4,
    **{f"custom exact --file {game}.calc": 1 for game in _SMALL_GAMES},
    **{f"custom exact --file {game}.calc": 2 for game in _LARGE_GAMES},
    **{f"custom exact --file classic-{game}.calc": most for game, most in _CLASSICS.items()},
    **{f"custom exact --file two-{game}.calc": most for game, most in _FOR_TWO.items()},
    "llama exact --players 2..3": 1,
    "llama exact --players 2..9": 6,
    "llama simulate --shuffles 1..10 --nb-try 100k": 2,
    "ndice simulate --nb-try 10M": 1.5,
    "blackjack exact --first median --second median": 1.5,
    "blackjack exact --first best-response --second median": 5,
    "blackjack simulate --first median --second improved": 1.5,
    "blackjack solve --no-cache": 20,
    "blackjack exact --first optimal --second median": 4,
    "blackjack compare --first optimal --second optimal": 4,
}

MOST_MEGABYTES = {f"deck goldfish {TIDEWOOD}": 500, f"deck tune {TIDEWOOD}": 600}
FIRST_RUNS = {
    "simulate": 2,
    "llama simulate": 1.5,
    "blackjack simulate": 1.5,
    "deck simulate poker.txt": 5.5,
    "deck simulate cantrips.txt --rules magic --turn 4 --play learned --practice 2k": 10,
}
"""What compiling may add to a first simulation."""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def run_once(command: list[str], folder: Path) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        output = child.stdout.read() if child.stdout else b""
        _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in ((2,) if _is_refused(command) else (0, 1)):
        sys.exit(f"failed: {shlex.join(command)}")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Run(time.perf_counter() - start, kilobytes / 1024, output)


def _is_refused(command: list[str]) -> bool:
    return command[1:] == shlex.split(_REFUSED)


def middle(runs: Iterable[Run]) -> Run:
    by_time = sorted(runs)
    return by_time[len(by_time) // 2]


def measure(command: list[str], folder: Path) -> Run:
    """The median of three runs after one that warms the caches; one run, if that was long."""
    repeats = 1 if run_once(command, folder).seconds > 10 else 3
    return middle(run_once(command, folder) for _ in range(repeats))


def compiling(command: list[str], folder: Path) -> Run:
    """What a run takes more where nothing has been compiled yet."""
    with tempfile.TemporaryDirectory() as empty:
        first, second = (
            run_once(["env", f"CALC_CACHE={empty}", *command], folder) for _ in range(2)
        )
    return first._replace(seconds=first.seconds - second.seconds)


def yardstick(folder: Path) -> float:
    return float(run_once([sys.executable, "-c", _YARDSTICK], folder).output)


def report(name: str, run: Run, unit: float, target: str, met: bool) -> None:
    figures = f"{run.seconds:.2f} | {run.seconds / unit:.2f} | {target}{'' if met else ' MISSED'}"
    print(f"| `calc {name}` | {figures} | {run.megabytes:.0f} |", flush=True)


def against_icepool(name: str, peer_arguments: str, wanted: int, folder: Path, unit: float) -> None:
    """The two run in turns, so that a slow minute of the machine costs both alike."""
    theirs = [sys.executable, "-m", *f"benchmarks.{peer_arguments}".split()]
    command = [_CALC, *shlex.split(name)]
    rows = json.loads(run_once([*command, "--format", "json"], folder).output)["rows"]
    turns = [(run_once(command, folder), run_once(theirs, EXAMPLES.parent)) for _ in range(3)]
    ours, peer = map(middle, zip(*turns, strict=True))
    if [row["exact"] for row in rows] != json.loads(peer.output):
        sys.exit(f"icepool and calc disagree: {name}")
    factor = peer.seconds / ours.seconds
    target = f"{wanted} times as fast as icepool; {factor:.1f} times its {peer.seconds:.1f} s"
    report(name, ours, unit, target, factor >= wanted)


def against_open_spiel(name: str, game: str, folder: Path, unit: float) -> None:
    theirs = [sys.executable, "-m", "benchmarks.open_spiel_peer", game]
    command = [_CALC, *shlex.split(name), "--format", "json"]
    turns = [(run_once(command, folder), run_once(theirs, EXAMPLES.parent)) for _ in range(3)]
    ours, peer = map(middle, zip(*turns, strict=True))
    found, (value, gap) = json.loads(ours.output), json.loads(peer.output)
    if max(abs(found["mean"] - value), found["exploitability"], gap) > 1e-9:
        sys.exit(f"OpenSpiel and calc disagree: {name}")
    factor = peer.seconds / ours.seconds
    target = f"faster than OpenSpiel; {factor:.1f} times its {peer.seconds:.1f} s"
    report(name, ours, unit, target, factor >= 1)


def time_to_stop(folder: Path) -> float:
    """Seconds from Ctrl-C to the end of a run that is well under way."""
    # A job in the background ignores the signal, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([_CALC, "simulate", "--nb-try", "1e12", "--quiet"], cwd=folder) as child:
        time.sleep(3)
        start = time.perf_counter()
        child.send_signal(signal.SIGINT)
    return time.perf_counter() - start


def main(only: str = "") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder)
        os.environ["CALC_CACHE"] = str(folder / "cache")
        for name, text in GAMES.items():
            (folder / name).write_text(text, encoding="utf-8")
        unit = median(yardstick(folder) for _ in range(7))
        print(f"Y = {unit:.2f} s\n\n| Command | Seconds | Y | Target | Peak MB |")
        print("| --- | ---: | ---: | --- | ---: |")
        for name, (peer, wanted) in PEERS.items():
            if only in name:
                against_icepool(name, peer, wanted, folder, unit)
        for name, game in OPEN_SPIEL.items():
            if only in name:
                against_open_spiel(name, game, folder, unit)
        if only in _WITH_BULK_DATA:
            write_bulk_data(folder / "bulk.json")
            run = run_once([_CALC, *shlex.split(_WITH_BULK_DATA)], folder)
            met = run.seconds <= 8 * unit and run.megabytes <= 300
            report(f"{_WITH_BULK_DATA}  # first run", run, unit, "8 Y, 300 MB", met)
        for name, target in TARGETS.items():
            if only in name:
                run = measure([_CALC, *shlex.split(name)], folder)
                met = target is None or run.seconds <= target * unit
                target_in_words = f"{target} Y" if target else "none"
                if megabytes := MOST_MEGABYTES.get(name):
                    met &= run.megabytes <= megabytes
                    target_in_words += f", {megabytes} MB"
                report(name, run, unit, target_in_words, met)
        for name, most in FIRST_RUNS.items():
            if only in f"{name} # compiling":
                run = compiling([_CALC, *name.split(), "--nb-try", "1000"], folder)
                report(f"{name} # compiling", run, unit, f"{most} Y", run.seconds <= most * unit)
        if not only:
            print(f"\nCtrl-C ends a long simulation in {time_to_stop(folder):.2f} s (target: 1 s).")


if __name__ == "__main__":
    main(*sys.argv[1:2])
