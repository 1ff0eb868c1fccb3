"""The `calc` command: assembles the app, and turns errors into messages and exit codes."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from commands import console
from commands.output import BAD_INPUT
from commands.wiring import HELP_NAMES, example, new_app
from inputs.errors import CalcError, Note

INTERRUPTED = 130
OUR_FAULT = 70

# A command's module is loaded only when it is named, so the root's help needs its summary here.
GROUPS = {
    "deck": "Any deck, and any condition on the hand.",
    "llama": "L.L.A.M.A.: runs in a dealt hand.",
    "shuffle": "How well riffling mixes a deck.",
    "ndice": "NDice: checks and damage on the normal curve.",
    "blackjack": "Blackjack21: rate, solve and play it.",
}


def _show_version(asked: bool) -> None:
    if asked:
        from tabletop_calc import __version__

        console.write(sys.stdout, f"calc {__version__}\n")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """The exact odds of tabletop games, proved against an independent simulation.

    Every game answers exact, simulate and compare. With no game named, it is Soleil Noir.
    """


def build_app(named: set[str]) -> typer.Typer:
    """The app, with the commands of the named groups. Other groups have only their summary."""
    app = typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        no_args_is_help=True,
        context_settings=HELP_NAMES,
        epilog=example("calc exact --strategy advantage", "calc compare", "calc deck --help"),
    )
    app.callback()(_root)
    if not named or not named <= GROUPS.keys():
        app.registered_commands += import_module("commands.soleil_noir").app.registered_commands
    for name, summary in GROUPS.items():
        group = import_module(f"commands.{name}").app if name in named else new_app()
        if len(group.registered_commands) == 1:
            app.registered_commands += group.registered_commands
        else:
            app.add_typer(group, name=name, help=summary)
    return app


def run() -> int:
    """Run the command in `sys.argv`, and return its exit code."""
    completing = any(name.endswith("CALC_COMPLETE") for name in os.environ)
    try:
        build_app({"", *GROUPS} if completing else set(sys.argv[1:2]))()
    except SystemExit as stop:
        return 0 if isinstance(stop.__context__, BrokenPipeError) else int(stop.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except CalcError as error:
        console.tell(console.notes_of(error))
        return BAD_INPUT
    except MemoryError:
        console.tell([Note("this machine ran out of memory; ask for less at once", "error")])
        return BAD_INPUT
    except Exception as error:
        if isinstance(error.__context__, KeyboardInterrupt):  # Some imports wrap it.
            return INTERRUPTED
        if os.environ.get("CALC_DEBUG"):
            raise
        advice = "This is a fault in calc; CALC_DEBUG=1 shows where"
        console.tell([Note(f"{error!r}. {advice}", "error")])
        return OUR_FAULT
    return 0


def _on_unraisable(problem: "sys.UnraisableHookArgs") -> None:
    # Ctrl-C during compilation may land in a callback from LLVM, which would swallow it.
    if problem.exc_type is KeyboardInterrupt:
        os._exit(INTERRUPTED)
    sys.__unraisablehook__(problem)


def main() -> None:
    # Most of a short run is importing: spare it the collector's passes and idle BLAS threads.
    gc.set_threshold(200_000, 50, 100)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.unraisablehook = _on_unraisable
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    code = run()
    gc.freeze()
    sys.exit(code)


if __name__ == "__main__":
    main()
