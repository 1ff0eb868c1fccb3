"""Lets a command take a dataclass of options, so that shared options are declared once."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

import typer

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
        flat = [
            option.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for parameter in parameters
            for option in (
                inspect.signature(parameter.annotation).parameters.values()
                if parameter.name in groups
                else [parameter]
            )
        ]

        @functools.wraps(function)
        def regroup(**values: Any) -> None:
            grouped = {
                name: group(**{field.name: values.pop(field.name) for field in fields(group)})
                for name, group in groups.items()
            }
            function(**values, **grouped)

        regroup.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
        regroup.__annotations__ = {option.name: option.annotation for option in flat}
        app.command(name, epilog=example(*examples))(regroup)
        return function

    return register


def given(*groups: Any) -> dict[str, Any]:
    """The options that were set, as keyword arguments for the Python interface."""
    options = {
        field.name: getattr(group, field.name) for group in groups for field in fields(group)
    }
    return {name: value for name, value in options.items() if value is not None}


def default_of(function: Callable[..., Any], keyword: str) -> Any:
    return inspect.signature(function).parameters[keyword].default
