"""Lets a command take a dataclass of options, so that shared options are declared once."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Annotated, Any, TypeVar, get_args

import typer
from typer.models import OptionInfo

from tabletop_calc._commands import console
from tabletop_calc._commands.options import LIST_METAVARS, Text, Texts
from tabletop_calc._inputs.errors import Note

Command = TypeVar("Command", bound=Callable[..., None])

HELP_NAMES = {"help_option_names": ["--help", "-h"]}


def new_app(help: str | None = None) -> typer.Typer:
    # Plain help: rich's takes a tenth of a second more, and reads `2[J]` as markup.
    return typer.Typer(help=help, rich_markup_mode=None, add_completion=False, no_args_is_help=True)


def example(*lines: str) -> str:
    """The end of a help page. The backspace tells Click not to rewrap it."""
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)


def command(
    app: typer.Typer, *examples: str, name: str | None = None
) -> Callable[[Command], Command]:
    """Register a command. Each field of a parameter that is a dataclass becomes an option."""

    def register(function: Command) -> Command:
        parameters = inspect.signature(function).parameters.values()
        groups = {
            parameter.name: parameter.annotation
            for parameter in parameters
            if isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation)
        }
        flat = {
            option.name: option.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for parameter in parameters
            for option in (
                inspect.signature(parameter.annotation).parameters.values()
                if parameter.name in groups
                else [parameter]
            )
        }
        single = {name: option for name, option in flat.items() if _takes_one_text(option)}

        @functools.wraps(function)
        def regroup(**values: Any) -> None:
            values |= {name: _gathered(option, values[name]) for name, option in single.items()}
            grouped = {
                name: group(**{field.name: values.pop(field.name) for field in fields(group)})
                for name, group in groups.items()
            }
            function(**values, **grouped)

        flat |= {name: _repeatable(option) for name, option in single.items()}
        regroup.__signature__ = inspect.Signature(list(flat.values()))  # type: ignore[attr-defined]
        regroup.__annotations__ = {name: option.annotation for name, option in flat.items()}
        app.command(name, epilog=example(*examples))(regroup)
        return function

    return register


def _takes_one_text(option: inspect.Parameter) -> bool:
    kind, *marks = get_args(option.annotation) or [None]
    return kind in (str, Text) and any(isinstance(mark, OptionInfo) for mark in marks)


def _repeatable(option: inspect.Parameter) -> inspect.Parameter:
    """typer would keep the last of an option's values, and drop the others in silence."""
    default = option.empty if option.default is option.empty else None
    return option.replace(annotation=Annotated[Texts, _declaration(option)], default=default)


def _gathered(option: inspect.Parameter, texts: list[str] | None) -> object:
    if not texts:
        return option.default
    if len(texts) == 1:
        return texts[0]
    if _declaration(option).metavar in LIST_METAVARS:
        return texts
    flag = _declaration(option).default  # Within `Annotated`, typer keeps the first name there.
    problem = f"{flag} is given {len(texts)} times; only the last counts, '{texts[-1]}'"
    console.tell([Note(problem, "warning")])
    return texts[-1]


def _declaration(option: inspect.Parameter) -> OptionInfo:
    declaration: OptionInfo = get_args(option.annotation)[1]
    return declaration


def given(*groups: Any) -> dict[str, Any]:
    """The options that were set, as keyword arguments for the Python interface."""
    options = {
        field.name: getattr(group, field.name) for group in groups for field in fields(group)
    }
    return {name: value for name, value in options.items() if value is not None}


def default_of(function: Callable[..., Any], keyword: str) -> Any:
    return inspect.signature(function).parameters[keyword].default
