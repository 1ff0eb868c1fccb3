"""A keyword is declared once, as `Annotated[its type, its Option]`, and so is a group of them.

A group is a `TypedDict`, which a public function takes as `**given: Unpack[Group]`. That is what
mypy and editors read. `@public` spells the same keywords out for `help()` and `inspect.signature`,
and the command line makes its options from them. Below the public function, `given` travels whole.
"""

import inspect
import textwrap
from collections.abc import Callable, Mapping
from functools import cache, wraps
from inspect import Parameter
from typing import (
    Annotated,
    Any,
    NamedTuple,
    Required,
    TypedDict,
    TypeVar,
    cast,
    get_args,
    get_origin,
)

from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import spelt
from tabletop_calc._inputs.numbers import Number, Numbers, Whole, whole
from tabletop_calc._inputs.sampling import DEFAULT_ALPHA, DEFAULT_TRIALS
from tabletop_calc._runtime.effort import MAX_EFFORT, Effort, allowing
from tabletop_calc._runtime.progress import Progress, silent

Function = TypeVar("Function", bound=Callable[..., Any])
Group = TypeVar("Group")


class Option(NamedTuple):
    """`metavar` stands for the value in a command's help. Without one, the keyword is a switch if
    its default is True or False, and otherwise is for Python alone.

    `usual` puts the default in words. `aliases` are further flags, and a `flag` takes the place
    of the one that is made from the keyword.
    """

    metavar: str | None
    help: str
    default: object = None
    usual: str | None = None
    repeatable: bool = False
    aliases: tuple[str, ...] = ()
    flag: str | None = None

    @property
    def shown_default(self) -> str | None:
        is_plain = self.metavar and isinstance(self.default, str | int | float)
        return self.usual or (str(self.default) if is_plain else None)


def repeatable(metavar: str, help: str, usual: str | None = None) -> Option:
    return Option(metavar, help, (), usual, repeatable=True)


def switch(help: str, default: bool = False) -> Option:
    return Option(None, help, default)


def trials(default: int, *aliases: str) -> Option:
    help = "Random trials, such as 10_000_000, 1e7 or 10M."
    return Option("N", help, default, f"{default:,}", aliases=("trials", *aliases))


Seed = Annotated[Whole | None, Option("N", "Repeats an earlier run.", usual="a new one")]
Threads = Annotated[
    Whole | None, Option("N", "Threads; the result is the same.", usual="all cores")
]
Goals = Annotated[Numbers, Option("LIST", "The chances to reach, such as 75% or 50%,75%.")]
Alpha = Annotated[Number, Option("A", "Chance of a false alarm in the run.", DEFAULT_ALPHA)]
Watcher = Annotated[
    Progress, Option(None, "Called with a task, the steps done and the steps in all.", silent)
]


class Watched(TypedDict, total=False):
    progress: Watcher


class Exerted(TypedDict, total=False):
    """Of a function that counts its steps. `@public` keeps this keyword, and applies it."""

    effort: Annotated[Whole, Option("N", "Allow N times the usual steps of work.", 1)]


class Seeded(TypedDict, total=False):
    seed: Seed
    threads: Threads


class Sampled(Seeded, total=False):
    nb_try: Annotated[Whole, trials(DEFAULT_TRIALS)]


class Judged(TypedDict, total=False):
    alpha: Alpha


class Simulation(Sampled, Watched): ...


class Comparison(Simulation, Judged): ...


class Keyword(NamedTuple):
    parameter: Parameter
    option: Option

    @property
    def is_required(self) -> bool:
        return self.parameter.default is Parameter.empty


def public(function: Function) -> Function:
    """Spell out a function's keywords, in its signature and its docstring.

    The function is given every keyword of its group, with the defaults filled in, and a
    `progress` that has been checked.
    """
    keywords, name = keywords_of(function), function.__name__
    own = inspect.signature(function)
    defaults = {
        key: each.parameter.default
        for key, each in keywords.items()
        if key not in own.parameters and not each.is_required
    }
    required = [k for k, each in keywords.items() if each.is_required and k not in own.parameters]

    @wraps(function)
    def checked(*arguments: Any, **given: Any) -> Any:
        if unknown := [key for key in given if key not in keywords]:
            raise TypeError(f"{name}() got an unexpected keyword argument '{unknown[0]}'")
        if missing := [key for key in required if key not in given]:
            raise TypeError(f"{name}() missing required keyword-only argument: '{missing[0]}'")
        given = defaults | given
        if "progress" in given:
            given["progress"] = read_progress(given["progress"])
        if "effort" not in keywords:
            return function(*arguments, **given)
        times = whole(given.pop("effort"), "effort", 1, MAX_EFFORT)
        with allowing(Effort(times, given.get("progress", silent))):
            return function(*arguments, **given)

    parameters = [each.parameter for each in keywords.values()]
    checked.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
    checked.__annotations__ = {each.name: each.annotation for each in parameters}
    checked.__annotations__["return"] = own.return_annotation
    checked.__doc__ = _with_arguments(inspect.getdoc(function) or "", keywords)
    return cast(Function, checked)


def read_progress(progress: Progress | None) -> Progress:
    if progress is not None and not callable(progress):
        raise InputError("give a function of a task, the steps done and the steps", "progress")
    return silent if progress is None else progress


@cache
def keywords_of(function: Callable[..., Any]) -> dict[str, Keyword]:
    """A public function's own parameters, and then those of its group."""
    found: dict[str, Keyword] = {}
    for name, parameter in inspect.signature(inspect.unwrap(function)).parameters.items():
        if parameter.kind is Parameter.VAR_KEYWORD:
            found |= keywords_in(*get_args(parameter.annotation))
        else:
            kind, option = get_args(parameter.annotation)
            keyword = parameter.replace(annotation=kind)
            found[name] = Keyword(keyword, option._replace(default=parameter.default))
    return found


def with_defaults(group: type[Group], given: Mapping[str, Any]) -> Group:
    """Every keyword of the group, for a reader whose callers take only some of them."""
    defaults = {name: each.option.default for name, each in keywords_in(group).items()}
    return cast(Group, {**defaults, **given})


def keywords_in(group: type) -> dict[str, Keyword]:
    return {name: _member(name, declared) for name, declared in group.__annotations__.items()}


@cache
def _member(name: str, declared: Any) -> Keyword:
    is_required = get_origin(declared) is Required
    kind, option = get_args(get_args(declared)[0] if is_required else declared)
    default = Parameter.empty if is_required else option.default
    return Keyword(
        Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=kind), option
    )


def _with_arguments(docstring: str, keywords: Mapping[str, Keyword]) -> str:
    prose, prompt, example = docstring.partition(">>>")
    lines = "\n".join(_described(name, each.option) for name, each in keywords.items())
    return f"{prose.rstrip()}\n\nArguments:\n{lines}\n\n{prompt}{example}"


@cache
def _described(name: str, option: Option) -> str:
    several = " Or a list of them." if option.repeatable else ""
    usual = f" By default, {option.usual}." if option.usual else ""
    line = f"    {name}: {spelt(option.help)}{several}{usual}"
    return line if len(line) <= 96 else textwrap.fill(line, 96, subsequent_indent=" " * 8)
