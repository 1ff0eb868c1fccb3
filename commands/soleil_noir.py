"""Soleil Noir's commands, which stand at the root: `calc exact`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

from commands.options import Chance, Sampling, Text, Verdict, argument, flag, option
from commands.output import ExactOutput, Output, exit_with_verdict, target_path
from commands.wiring import command, given, new_app
from games.soleil_noir.draw import DIFFICULTIES
from inputs.errors import CalcError, Note
from inputs.sampling import DEFAULT_TRIALS, read_trials
from results.files import check_writable
from results.table import Table
from tabletop_calc import soleil_noir
from tabletop_calc._soleil_noir_files import export_names, read_separator
from tabletop_calc._soleil_noir_setup import Settings, read_draws

app = new_app()
AnyOutput = TypeVar("AnyOutput", bound=Output)

CONFIG_KEYS = {
    "nb-try": "nb_try",
    "nb-card-min": "nb_card_min",
    "nb-card-max": "nb_card_max",
    "difficulties": "difficulties",
    "combination-strategy": "strategy",
    "nb-decimal-digit": "nb_decimal_digit",
}

Strategy = Annotated[
    Text,
    option(
        "--strategy",
        "--combination-strategy",
        metavar="NAMES",
        help="default, disadvantage, advantage, advantage-limited-joker-before, "
        "advantage-limited-joker-after; a list, or all.",
        default="default; for compare and hand, all",
    ),
]
Config = Annotated[
    Text, option("--config", metavar="FILE", help="Settings from a .properties file; flags win.")
]
Independent = Annotated[
    bool, flag("--independent", help="Fresh draws for every cell, not one shuffle a table.")
]


@dataclass(frozen=True)
class Draws:
    strategy: Strategy = None
    difficulties: Annotated[
        Text,
        option(
            "--difficulties",
            metavar="LIST",
            help="Such as 2[A], or 2xA, which a shell leaves alone.",
            default=DIFFICULTIES.replace(",", ", "),
        ),
    ] = None
    nb_card_min: Annotated[
        Text, option("--nb-card-min", metavar="N", help="The smallest hand.", default=1)
    ] = None
    nb_card_max: Annotated[
        Text,
        option(
            "--nb-card-max",
            metavar="N",
            help="The largest hand.",
            default="15; for needed, the whole deck",
        ),
    ] = None


@dataclass(frozen=True)
class Deck:
    suit: Annotated[
        Text, option("--suit", metavar="SUIT", help="The special suit.", default="clubs")
    ] = None
    jokers: Annotated[Text, option("--jokers", metavar="N", help="Jokers.", default=2)] = None
    decks: Annotated[
        Text, option("--decks", metavar="N", help="Copies of the 52 cards.", default=1)
    ] = None
    without: Annotated[
        Text, option("--without", metavar="CARDS", help="Cards to take out, such as Ac,Kh,joker.")
    ] = None


@dataclass(frozen=True)
class Export:
    output: Annotated[
        str,
        option("--output", metavar="DIR", help="The folder for the tables.", default="export"),
    ] = "export"
    no_export: Annotated[bool, flag("--no-export", help="Write no tables there.")] = False
    decimal_separator: Annotated[
        str, option("--decimal-separator", metavar="MARK", help="In those tables.", default="comma")
    ] = ","

    def folder(self) -> Path:
        return target_path(self.output)


@command(app, "calc exact --strategy advantage", "calc exact --difficulties 2xA,3xJ --fractions")
def exact(
    draws: Draws, deck: Deck, export: Export, shown: ExactOutput, config: Config = None
) -> None:
    """Soleil Noir: the exact chance of each draw."""
    with _configured(config, given(draws, deck), shown, unused=["nb_try"]) as (settings, shown):
        _tabulate(soleil_noir.exact, {"strategy": "default", **settings}, export, shown, config)


@command(app, "calc simulate --nb-try 10000000", "calc simulate --independent --seed 1")
def simulate(
    draws: Draws,
    deck: Deck,
    sampling: Sampling,
    export: Export,
    shown: Output,
    independent: Independent = False,
    config: Config = None,
) -> None:
    """Soleil Noir: estimate each draw's chance by dealing."""
    flags = given(draws, deck, sampling) | {"independent": independent}
    with _configured(config, flags, shown) as (settings, shown):
        _tabulate(soleil_noir.simulate, {"strategy": "default", **settings}, export, shown, config)


@command(app, "calc compare", "calc compare --against soleil-noir-statistics_default_1000.csv")
def compare(
    draws: Draws,
    deck: Deck,
    sampling: Sampling,
    verdict: Verdict,
    export: Export,
    shown: ExactOutput,
    independent: Independent = False,
    against: Annotated[
        Text,
        option("--against", metavar="FILE", help="Check another simulator's table, not our own."),
    ] = None,
    config: Config = None,
) -> None:
    """Soleil Noir: test the exact table against a simulation."""
    flags = given(draws, deck, sampling, verdict) | ({"independent": True} if independent else {})
    if against is None:
        with _configured(config, flags, shown) as (settings, shown):
            _tabulate(soleil_noir.compare, {"strategy": "all", **settings}, export, shown, config)
        return
    # The file says what it holds, so only flags that describe it apply.
    applies = {"strategy", "nb_try", "alpha", *vars(deck)}
    for name in sorted(flags.keys() - applies) + (["config"] if config else []):
        shown.tell([Note(f"--{name.replace('_', '-')} has no effect with --against", "warning")])
    settings = {name: value for name, value in flags.items() if name in applies}
    shown.answer(soleil_noir.against, [against], file=against, **settings)


@command(app, "calc hand Kh Jc 2c joker", "calc hand 10♥ K♥ --suit hearts")
def hand(
    cards: Annotated[list[str], argument("CARD...", "Such as Kh, K♥, 10c, 0c or joker.")],
    deck: Deck,
    shown: Output,
    strategy: Strategy = None,
) -> None:
    """Soleil Noir: what one hand scores, and why."""
    shown.answer_at_once(soleil_noir.hand, cards, strategy or "all", **given(deck))


@command(app, "calc needed --difficulties 3xJ --chance 75%")
def needed(
    chance: Chance, draws: Draws, deck: Deck, shown: ExactOutput, config: Config = None
) -> None:
    """Soleil Noir: the fewest cards that reach a chance."""
    # A file's hand sizes are those of its table, and would hide a larger answer.
    unused = ["nb_try", "nb_card_min", "nb_card_max"]
    with _configured(config, given(draws, deck), shown, unused) as (settings, shown):
        shown.check(charted=False, inputs=[config])
        shown.deliver(shown.compute(soleil_noir.needed, chance, **settings))


@contextmanager
def _configured(
    config: str | None, flags: dict[str, Any], shown: AnyOutput, unused: list[str] | None = None
) -> Iterator[tuple[dict[str, Any], AnyOutput]]:
    """The flags over the file's settings. An error in one of those is laid at its line."""
    if config is None:
        yield flags, shown
        return
    from inputs.properties import read_properties

    properties, warnings = read_properties(config, CONFIG_KEYS)
    shown.tell(warnings)
    overridden = {*flags, *given(shown), *(unused or ())}
    filed = {CONFIG_KEYS[k]: v for k, v in properties.items() if CONFIG_KEYS[k] not in overridden}
    settings = {name: found.value for name, found in filed.items()}
    if "nb_decimal_digit" in settings:
        shown = replace(shown, nb_decimal_digit=settings.pop("nb_decimal_digit"))
    try:
        yield settings | flags, shown
    except CalcError as error:
        if error.setting in filed:
            raise type(error)(f"{filed[error.setting].place}: {error.problem}") from error
        raise


def _tabulate(
    function: Callable[..., Table],
    settings: dict[str, Any],
    export: Export,
    shown: Output,
    config: str | None,
) -> None:
    shown.check(inputs=[config])
    separator = read_separator(export.decimal_separator)
    if not export.no_export:
        for name in _export_names(function.__name__, settings):
            check_writable(export.folder() / name, make_folders=True)
    table = shown.compute(function, **settings)
    shown.deliver(table)
    if not export.no_export:
        digits = shown.style(table).digits
        paths = soleil_noir.export(
            table, export.folder(), nb_decimal_digit=digits, decimal_separator=separator
        )
        shown.tell(Note(f"wrote {path}") for path in paths)
    exit_with_verdict(table)


def _export_names(method: str, settings: dict[str, Any]) -> list[str]:
    of_table = {name: settings[name] for name in Settings.__annotations__ if name in settings}
    _, described = read_draws(settings["strategy"], **of_table)
    trials = read_trials(settings.get("nb_try", DEFAULT_TRIALS))
    return export_names(method, described | {"nb_try": trials})
