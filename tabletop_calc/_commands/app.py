"""Assembles the app, and turns errors into messages and exit codes."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from tabletop_calc._commands import console
from tabletop_calc._commands.call import BAD_INPUT, DisagreementError
from tabletop_calc._commands.wiring import Commands
from tabletop_calc._inputs.errors import CalcError, Note

DISAGREES = 1
OUR_FAULT = 70

# A command's module is loaded only when it is named, so the root's help needs its summary here.
GROUPS = {
    "deck": "Card games: any deck, and what you will draw from it.",
    "custom": "Any mechanic of cards and dice, in one line.",
    "llama": "L.L.A.M.A.: runs in a dealt hand.",
    "shuffle": "Card games: how well riffling mixes a deck.",
    "ndice": "NDice: checks and damage on the normal curve.",
    "blackjack": "Blackjack21: rate, solve and play it.",
}


def _show_version(asked: bool) -> None:
    if asked:
        from tabletop_calc import __version__

        sys.stdout.write(f"calc {__version__}\n")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """The exact odds of tabletop games, proved against an independent simulation."""


class _ByGame(TyperGroup):
    def format_commands(self, context: Any, formatter: Any) -> None:
        rows = {name: each.get_short_help_str(66) for name, each in self.commands.items()}
        own = [
            (name, text.removeprefix("Soleil Noir: "))
            for name, text in rows.items()
            if name not in GROUPS
        ]
        with formatter.section("Soleil Noir Commands"):
            formatter.write_dl([(name.ljust(9), text[0].upper() + text[1:]) for name, text in own])
        with formatter.section("Other Games"):
            formatter.write_dl(list(GROUPS.items()))


def _commands_of(game: str) -> Commands:
    commands: Commands = import_module(f"tabletop_calc._commands.{game}").commands
    return commands


def build_app(named: set[str]) -> Any:
    """The app, with the commands of the named games. Other games have only their summary."""
    app = typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        no_args_is_help=True,
        context_settings={"help_option_names": ["--help", "-h"]},
        cls=_ByGame,
    )
    app.callback()(_root)
    root: Any = typer.main.get_command(app)
    if not named or not named <= GROUPS.keys():
        root.commands |= _commands_of("soleil_noir").commands
    for name, summary in GROUPS.items():
        group = _commands_of(name) if name in named else Commands(name)
        group.help = summary
        root.commands[name] = group.commands.get(name, group)  # A game may be one command.
    return root


def exit_code_of(arguments: Sequence[str], program: str) -> int:
    try:
        return _dispatch(arguments, program)
    except DisagreementError:
        return DISAGREES
    except CalcError as error:
        console.tell(console.notes_of(error))
        return BAD_INPUT
    except MemoryError:
        console.tell([Note("this machine ran out of memory; ask for less at once", "error")])
        return BAD_INPUT
    except Exception as error:
        if isinstance(error.__context__, KeyboardInterrupt):
            raise
        return _own_up_to(error)


def _dispatch(arguments: Sequence[str], program: str) -> int:
    completing = any(name.endswith("CALC_COMPLETE") for name in os.environ)
    app = build_app({"", *GROUPS} if completing else set(arguments[:1]))
    try:
        # Given the arguments, typer does not expand `[Bolt]` as a pattern of files on Windows.
        app(args=list(arguments), prog_name=program, obj=arguments)
    except SystemExit as stop:
        # typer exits with 1 for reasons of its own, and that code means a disagreement.
        if isinstance(stop.__context__, typer.Abort) and stop.__context__.__cause__:
            raise stop.__context__.__cause__ from None
        return BAD_INPUT if stop.code == DISAGREES else int(stop.code or 0)
    return 0


def _own_up_to(error: Exception) -> int:
    if os.environ.get("CALC_DEBUG"):
        import traceback

        sys.stderr.write("".join(traceback.format_exception(error)))
    advice = "This is a fault in calc; CALC_DEBUG=1 shows where"
    console.tell([Note(f"{error!r}. {advice}", "error")])
    return OUR_FAULT
