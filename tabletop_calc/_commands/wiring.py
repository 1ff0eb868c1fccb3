"""Makes commands from the keywords of public functions.

All options arrive as text: the Python interface reads them, so that both give the same errors.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from tabletop_calc._commands.call import Call, Fractions, Keywords, Shown
from tabletop_calc._frame.keywords import Keyword, keywords_in, keywords_of
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import as_flag, in_our_words

_LISTS = ("LIST", "NAMES", "CARDS")
"""An option with such a metavar adds up when it is given again."""


class Argument(NamedTuple):
    """A keyword that is given without a flag. It is `[OPTIONAL]`, or there are `SEVERAL...`."""

    keyword: str
    metavar: str
    help: str


class _Command(TyperCommand):
    def invoke(self, context: Any) -> None:
        """The context's `obj` holds the words of the command line."""
        context.invoke(self.callback, context, **context.params)


class Commands(TyperGroup):
    """A game's commands, which stand under that `name`. `groups` are the summaries of subgroups."""

    def __init__(self, name: str = "", help: str = "", **groups: str) -> None:
        # Plain help: rich's takes a tenth of a second more, and reads `2[J]` as markup.
        super().__init__(name=name, help=help, rich_markup_mode=None, no_args_is_help=True)
        self._groups = groups

    def add(
        self,
        function: Callable[..., Any],
        summary: str,
        *examples: str,
        name: str | None = None,
        argument: Argument | None = None,
        but: Collection[str] = (),
        options: Sequence[type] = (Shown,),
        run: Callable[[Call], None] = Call.answer,
        charted: bool = True,
    ) -> None:
        """The function's keywords are its options, `but` for some. `options` are further groups.

        `damage_exact` becomes `damage exact`. An example is what follows the command's name.
        """
        *above, verb = path = (name or function.__name__).split("_")
        keywords = {
            key: keyword
            for key, keyword in keywords_of(function).items()
            if key not in but and (keyword.option.metavar or _is_switch(keyword))
        }
        groups = (*options, Fractions) if verb in ("exact", "compare") else options
        own = {key: keyword for group in groups for key, keyword in keywords_in(group).items()}

        def callback(context: Any, **values: Any) -> None:
            given = _set_among(keywords, values)
            if argument and values[argument.keyword] not in (None, ()):
                given[argument.keyword] = values[argument.keyword]
            has_chart = charted and "progress" in keywords_of(function)
            run(Call(function, given, _set_among(own, values), has_chart, context.obj))

        parameters: list[Any] = [_argument(argument)] if argument else []
        parameters += [_option(*each) for each in (keywords | own).items()]
        typed = " ".join(filter(None, ["calc", self.name, *path]))
        # The backspace keeps the lines from being wrapped.
        epilog = "\b\nExamples:" + "".join(f"\n  {typed} {line}".rstrip() for line in examples)
        command = _Command(
            verb,
            callback=callback,
            params=parameters,
            help=summary,
            epilog=epilog,
            rich_markup_mode=None,
        )
        parent: Any = self
        for word in above:
            parent = self.commands.setdefault(word, Commands(word, self._groups[word]))
        parent.add_command(command)


def _argument(argument: Argument) -> TyperArgument:
    return TyperArgument(
        param_decls=[argument.keyword],
        metavar=argument.metavar,
        help=argument.help,
        required=not argument.metavar.startswith("["),
        nargs=-1 if argument.metavar.endswith("...") else 1,
    )


def _is_switch(keyword: Keyword) -> bool:
    return isinstance(keyword.option.default, bool)


def _option(name: str, keyword: Keyword) -> TyperOption:
    option = keyword.option
    flags = [
        option.flag or as_flag(name),
        *(f"-{a}" if len(a) == 1 else f"--{a}" for a in option.aliases),
    ]
    help = in_our_words(option.help) + " Repeatable." * option.repeatable
    if _is_switch(keyword):
        flags[0] += f"/{as_flag(f'no_{name}')}" if option.default else ""
        return TyperOption(
            param_decls=[name, *flags], is_flag=True, default=option.default, help=help
        )
    return TyperOption(
        param_decls=[name, *flags],
        metavar=option.metavar,
        help=f"{help}  [default: {option.shown_default}]" if option.shown_default else help,
        required=keyword.is_required and not option.repeatable,
        multiple=True,  # Otherwise typer would keep the last value, and drop the others in silence.
    )


def _set_among(keywords: Mapping[str, Keyword], values: Keywords) -> Keywords:
    """A required list is passed on even where it is missing, for the function to explain."""
    given: Keywords = {}
    for name, keyword in keywords.items():
        option, value = keyword.option, values[name]
        if _is_switch(keyword):
            given |= {name: value} if value != option.default else {}
        elif option.repeatable:
            given |= {name: list(value)} if value or keyword.is_required else {}
        elif len(value) > 1 and option.metavar in _LISTS:
            given[name] = list(value)
        elif value:
            given[name] = _only(value, option.flag or as_flag(name))
    return given


def _only(texts: Sequence[str], flag: str) -> str:
    if others := [text for text in texts if text != texts[0]]:
        raise InputError(f"{flag} takes one value, but is given '{texts[0]}' and '{others[0]}'")
    return texts[0]
