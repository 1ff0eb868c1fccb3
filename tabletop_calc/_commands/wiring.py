"""Makes commands: from a public function's keywords, and from dataclasses of further options."""

import functools
import inspect
from collections.abc import Callable, Collection, Sequence
from copy import copy
from dataclasses import fields, is_dataclass
from typing import Annotated, Any, TypeVar, get_args

import typer
from typer.models import OptionInfo

from tabletop_calc._commands.options import LIST_METAVARS, Text, Texts, flag
from tabletop_calc._commands.options import option as text_option
from tabletop_calc._frame.keywords import Keyword, keywords_of
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import as_flag, in_our_words

Command = TypeVar("Command", bound=Callable[..., None])

Keywords = dict[str, Any]

HELP_NAMES = {"help_option_names": ["--help", "-h"]}


def new_app(help: str | None = None) -> typer.Typer:
    # Plain help: rich's takes a tenth of a second more, and reads `2[J]` as markup.
    return typer.Typer(help=help, rich_markup_mode=None, add_completion=False, no_args_is_help=True)


def example(*lines: str) -> str:
    """The end of a help page. The backspace tells Click not to rewrap it."""
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)


def command(
    app: typer.Typer,
    *examples: str,
    name: str | None = None,
    of: Callable[..., Any] | None = None,
    but: Collection[str] = (),
) -> Callable[[Command], Command]:
    """Register a command. Each field of a parameter that is a dataclass becomes an option.

    So does each keyword `of` a public function, `but` for some. Those that the user sets arrive in
    the parameter `keywords`.
    """

    def register(function: Command) -> Command:
        offered = {
            key: _option_for(key, keyword)
            for key, keyword in (keywords_of(of) if of else {}).items()
            if key not in but and (keyword.option.metavar or _is_switch(keyword))
        }
        groups, flat = {}, dict[str, inspect.Parameter]()
        for key, parameter in inspect.signature(function).parameters.items():
            if key == "keywords":
                flat |= offered
            elif isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation):
                groups[key] = parameter.annotation
                flat |= inspect.signature(parameter.annotation).parameters
            else:
                flat[key] = parameter
        single = {key: option for key, option in flat.items() if _takes_one_text(option)}

        @functools.wraps(function)
        def regroup(**values: Any) -> None:
            values |= {key: _gathered(option, values[key]) for key, option in single.items()}
            grouped: dict[str, Any] = {
                key: group(**{field.name: values.pop(field.name) for field in fields(group)})
                for key, group in groups.items()
            }
            if of:
                grouped["keywords"] = _set_among({key: values.pop(key) for key in offered}, of)
            function(**values, **grouped)

        flat |= {key: _repeatable(option) for key, option in single.items()}
        options = [option.replace(kind=option.KEYWORD_ONLY) for option in flat.values()]
        regroup.__signature__ = inspect.Signature(options)  # type: ignore[attr-defined]
        regroup.__annotations__ = {key: option.annotation for key, option in flat.items()}
        app.command(name or function.__name__, epilog=example(*examples))(regroup)
        return function

    return register


def narrowed(app: typer.Typer, words: Sequence[str]) -> typer.Typer:
    """The app with only the command that the words name, if any: typer is slow to build each."""
    commands = [each for each in app.registered_commands if [each.name] == list(words[:1])]
    groups = [copy(each) for each in app.registered_groups if [each.name] == list(words[:1])]
    if not (commands or groups):
        return app
    for group in groups:
        group.typer_instance = group.typer_instance and narrowed(group.typer_instance, words[1:])
    app = copy(app)
    app.registered_commands, app.registered_groups = commands, groups
    return app


def _is_switch(keyword: Keyword) -> bool:
    return isinstance(keyword.option.default, bool)


@functools.cache
def _option_for(name: str, keyword: Keyword) -> inspect.Parameter:
    declared, flags = keyword.option, [as_flag(name), *(f"--{n}" for n in keyword.option.aliases)]
    help = in_our_words(declared.help) + " Repeatable." * declared.repeatable
    if declared.metavar is None:
        both = f"{flags[0]}/{as_flag(f'no_{name}')}" if declared.default else flags[0]
        return keyword.parameter.replace(annotation=Annotated[bool, flag(both, help=help)])
    info = text_option(*flags, metavar=declared.metavar, help=help, default=declared.shown_default)
    if declared.repeatable:
        return keyword.parameter.replace(annotation=Annotated[Texts, info], default=None)
    default = keyword.parameter.empty if keyword.is_required else None
    return keyword.parameter.replace(annotation=Annotated[Text, info], default=default)


def _set_among(values: dict[str, Any], function: Callable[..., Any]) -> dict[str, Any]:
    """A required list is passed on even where it is missing, for the function to explain."""
    keywords = keywords_of(function)
    return {
        name: value
        for name, value in values.items()
        if keywords[name].is_required or value not in (None, _when_unset(keywords[name]))
    }


def _when_unset(keyword: Keyword) -> object:
    return keyword.option.default if _is_switch(keyword) else None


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
    if len(texts) > 1 and _declaration(option).metavar in LIST_METAVARS:
        return texts
    if others := [text for text in texts if text != texts[0]]:
        flag = _declaration(option).default  # Within `Annotated`, typer keeps the first name there.
        raise InputError(f"{flag} takes one value, but is given '{texts[0]}' and '{others[0]}'")
    return texts[0]


def _declaration(option: inspect.Parameter) -> OptionInfo:
    declaration: OptionInfo = get_args(option.annotation)[1]
    return declaration


def given(*groups: Any) -> dict[str, Any]:
    """The options that were set, as keyword arguments for the Python interface."""
    options = {
        field.name: getattr(group, field.name) for group in groups for field in fields(group)
    }
    return {name: value for name, value in options.items() if value is not None}
