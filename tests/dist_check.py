"""Install the wheel, the sdist and the last commit outside the checkout, and run every game.

A wheel must hold every module under one name, also where a clone has no links, as on Windows.
Every game runs from the wheel, with the install and the home folder read-only, so that it compiles
afresh. The three installs are then seen to be alike, and each runs a few commands as usual.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parent.parent
QUICK = "--nb-try 2000 --seed 1"
LINES = [
    f"deck compare --card a=4 --deck-size 40 --scenario [a] {QUICK} --save a.xlsx",
    f"deck compare --card a=4 --deck-size 40 --scenario [a] --rules magic {QUICK}",
    f"deck count compare --card a=4 --deck-size 40 --of a {QUICK}",
    f"deck mana compare --card Plains=17 --deck-size 40 --cost 1W {QUICK}",
    "deck advise --card a=4 --deck-size 60 --scenario [a] --rules magic --holding blank=7",
    "deck sources",
    "deck needed --deck-size 40 --scenario [a] --vary a=0..20 --chance 90%",
    "deck best --deck-size 40 --scenario [a] --vary a=0..20",
    f"compare --strategy advantage {QUICK} --save a.html",
    f"opposed compare --shared-deck {QUICK}",
    f"custom compare highest(4d6,3) {QUICK}",
    "outcomes",
    "worth",
    "draw",
    f"ndice opposed compare {QUICK}",
    f"ndice fight compare --attack 2 --attack-sigma 1 --hp 5 {QUICK}",
    "ndice damage roll --attack 2",
    f"llama simulate --players 2 --start round --shuffles 1 --discard L {QUICK}",
    f"llama compare --players 2 {QUICK}",
    f"shuffle {QUICK}",
]
CACHING = [
    f"blackjack compare --first optimal,median --highest 6 --target 11 {QUICK}",
    f"ndice compare {QUICK} --save a.png",
]
"""These keep kernels, solved deals and matplotlib's fonts in the home folder."""
FRAME = "from tabletop_calc import soleil_noir; assert len(soleil_noir.exact().to_frame()) == 195"
# Root may write anywhere, unless it gives that right up.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    if done.returncode or "Traceback" in done.stderr:
        sys.exit(f"failed: {' '.join(done.args)}\n{done.stdout}{done.stderr}")
    return done.stdout


def use(scratch, lines, read_only):
    programs, home = scratch / "venv/bin", scratch / "home"
    prefix = UNPRIVILEGED if os.geteuid() == 0 else []
    environment = {"HOME": str(home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
    run("chmod", "-R", "a-w" if read_only else "u+w", scratch / "venv", home)
    writable = subprocess.run([*prefix, "test", "-w", programs]).returncode == 0
    if writable == read_only:
        sys.exit(f"could not make {programs} {'read-only' if read_only else 'writable'}")

    def play(line):
        with tempfile.TemporaryDirectory() as folder:
            command = [*prefix, programs / "calc", *line.split(), "--format", "json"]
            if not json.loads(run(*command, cwd=folder, env=environment))["rows"]:
                sys.exit(f"no rows from: calc {line}")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(play, lines))
    run(*prefix, programs / "tabletop-calc", "--version", cwd=home, env=environment)
    run(*prefix, programs / "python", "-c", FRAME, cwd=home, env=environment)


def files_of(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name for name in archive.namelist() if ".dist-info/" not in name}


def check_contents(wheel):
    """Every module of the checkout, under the one name, and nothing else."""
    expected = {
        str(Path(folder, name).relative_to(ROOT))
        for folder, _, names in os.walk(ROOT / "tabletop_calc", followlinks=True)
        for name in names
        if name.endswith((".py", ".typed"))
    }
    if files_of(wheel) != expected:
        sys.exit(f"{wheel.name} differs from the checkout: {sorted(files_of(wheel) ^ expected)}")


def wheel_without_links(scratch):
    clone = scratch / "clone"
    run("git", "clone", "--config", "core.symlinks=false", ROOT, clone)
    if not (clone / "tabletop_calc/_exact").is_file():
        sys.exit("the clone has links after all")
    run(sys.executable, "-m", "build", "--wheel", "--outdir", scratch, clone)
    return next(scratch.glob("*.whl"))


def install(scratch, *what):
    """Gives the installed source, and what it requires."""
    python = scratch / "venv/bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", *what, cwd=scratch)
    (site,) = scratch.glob("venv/lib/python*/site-packages")
    files = [*site.glob("tabletop_calc/**/*.py"), *site.glob("tabletop_calc-*/METADATA")]
    return {path.relative_to(site): path.read_bytes() for path in files}


def check_installs(scratch, wheel, sdist):
    (scratch / "home").mkdir()
    venv.create(scratch / "venv", symlinks=True)
    expected = install(scratch, wheel)
    use(scratch, LINES + CACHING, read_only=True)
    use(scratch, CACHING, read_only=False)
    if not list(scratch.glob("home/.cache/tabletop-calc/kernels/*")):
        sys.exit("no kernel was kept in the home folder")
    print("wheel: every game runs read-only, and a writable home keeps kernels", flush=True)
    is_committed = not run("git", "status", "--porcelain", cwd=ROOT)
    for kind, source in {"sdist": sdist, "git": f"git+{ROOT.as_uri()}"}.items():
        found = install(scratch, "--no-deps", "--force-reinstall", source)
        if found != expected and (kind == "sdist" or is_committed):
            sys.exit(f"{kind}: the install differs from the wheel's")
        use(scratch, CACHING, read_only=False)
        print(f"{kind}: installs, and runs", flush=True)


def main():
    # With no choice of format, `build` makes the sdist, and then the wheel from that.
    run(sys.executable, "-m", "build", "--outdir", ROOT / "dist", ROOT)
    wheel, sdist = (
        max((ROOT / "dist").glob(kind), key=os.path.getmtime) for kind in ("*.whl", "*.tar.gz")
    )
    check_contents(wheel)
    with tempfile.TemporaryDirectory() as scratch:
        check_contents(wheel_without_links(Path(scratch)))
        print("from the sdist, and from a clone without links, the wheel is whole", flush=True)
        check_installs(Path(scratch), wheel, sdist)


if __name__ == "__main__":
    main()
