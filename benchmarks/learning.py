"""How well the learning player plays, with its usual practice, as a Markdown table."""

import json
import shlex
import sys
import tempfile
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.decks import TIDEWOOD, TWIN, write_files
from benchmarks.run import run_once

SOLVED = (
    "cantrips.txt --rules magic --turn 4",
    "dig.txt --rules yugioh",
    "dig.txt --rules yugioh --interrupt 'with search or dig or draw'",
    "balls.txt --rules pokemon --keep '[A] OR [B] OR [C]'",
    "ramp.txt --rules commander --mulligans 1 --turn 4",
    "three-lands.txt --rules magic --turn 3 --mulligans 3",
)
WHOLE = (
    TWIN,
    f"{TIDEWOOD} --effects auto --rules commander --turn 4 "
    "--scenario '[Maren, Voice of the Tide] IN FIELD'",
)
SEEDS = (1, 2, 3)


def row_of(arguments: str, folder: Path) -> dict[str, Any]:
    calc = str(Path(sys.executable).with_name("calc"))
    run = run_once([calc, "deck", *shlex.split(arguments), "--format", "json"], folder)
    row: dict[str, Any] = json.loads(run.output)["rows"][0]
    return row


def main() -> None:
    print("| Deck | Best play | Learned play, by seed | Mean shortfall (points) |")
    print("| --- | ---: | --- | ---: |")
    with tempfile.TemporaryDirectory() as scratch:
        write_files(folder := Path(scratch))
        for deck in (*SOLVED, *WHOLE):
            rating = f"simulate {deck} --play learned --nb-try 200k --seed"
            rows = [row_of(f"{rating} {seed}", folder) for seed in SEEDS]
            learned = [row["estimate"] for row in rows]
            best, shortfall = "", ""
            if deck in SOLVED:
                chance = row_of(f"exact {deck}", folder)["probability"]
                best, shortfall = f"{chance:.2%}", f"{100 * (chance - fmean(learned)):.2f}"
            figures = ", ".join(
                f"{row['estimate']:.2%} ± {100 * (row['high'] - row['estimate']):.1f}"
                for row in rows
            )
            print(f"| `{deck}` | {best} | {figures} | {shortfall} |", flush=True)


if __name__ == "__main__":
    main()
