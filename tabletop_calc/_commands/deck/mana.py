"""`calc deck mana` and `calc deck sources`."""

from dataclasses import dataclass
from typing import Annotated

from tabletop_calc import deck
from tabletop_calc._commands.deck.options import DeckInputs, Going, Vary, Versus
from tabletop_calc._commands.options import (
    Judging,
    Seed,
    Text,
    Texts,
    Threads,
    option,
    trials_option,
)
from tabletop_calc._commands.output import ExactOutput, Output
from tabletop_calc._commands.wiring import command, given, new_app

app = new_app("Magic: can your lands pay for each spell on time?")
sources_app = new_app()

Rules = Annotated[
    str, option("--rules", metavar="NAME", help="magic or commander.", default="magic")
]


@dataclass(frozen=True)
class Curve:
    cost: Annotated[
        Texts,
        option(
            "--cost",
            metavar="COST",
            help="Such as '{2}{W}{W}'. Repeatable.",
            default="each spell's",
        ),
    ] = None
    land: Annotated[
        Texts,
        option(
            "--land",
            metavar="NAME=MANA",
            help="Such as Tundra=WU, or 'Gate=WU tapped'. Repeatable.",
        ),
    ] = None
    rules: Rules = "magic"
    turn: Annotated[
        Text, option("--turn", metavar="LIST", help="Pay on this turn.", default="the mana value")
    ] = None
    going: Going = None
    mulligans: Annotated[
        Text,
        option(
            "--mulligans",
            metavar="LIST",
            help="The most that you take.",
            default="down to four cards",
        ),
    ] = None
    vary: Vary = None
    versus: Versus = None


@dataclass(frozen=True)
class GameTrials:
    nb_try: Annotated[Text, trials_option("500,000")] = None
    seed: Seed = None
    threads: Threads = None


@command(
    app,
    "calc deck mana exact --deck my-list.txt --cards oracle-cards.json",
    "calc deck mana exact --card Plains=16 --deck-size 40 --cost 2WW",
)
def exact(inputs: DeckInputs, curve: Curve, output: ExactOutput) -> None:
    """The exact chance to cast each spell on curve."""
    output.answer(deck.mana_exact, inputs.files(), **inputs.keywords, **given(curve))


@command(app, "calc deck mana simulate --deck my-list.txt --cost '{1}{U}{U}'")
def simulate(inputs: DeckInputs, curve: Curve, trials: GameTrials, output: Output) -> None:
    """Estimate the chances by dealing games."""
    output.answer(deck.mana_simulate, inputs.files(), **inputs.keywords, **given(curve, trials))


@command(app, "calc deck mana compare --deck my-list.txt --cards oracle-cards.json")
def compare(
    inputs: DeckInputs, curve: Curve, trials: GameTrials, judging: Judging, output: ExactOutput
) -> None:
    """Test the exact chances against a simulation."""
    output.answer(
        deck.mana_compare, inputs.files(), **inputs.keywords, **given(curve, trials, judging)
    )


@command(sources_app, "calc deck sources --deck-size 60 --lands 25")
def sources(
    output: ExactOutput,
    deck_size: Annotated[
        Text,
        option("--deck-size", metavar="N", help="Cards in the deck.", default="60; commander 99"),
    ] = None,
    lands: Annotated[
        Text,
        option(
            "--lands", metavar="N", help="Lands among them.", default="25 in 60; commander 41 in 99"
        ),
    ] = None,
    rules: Rules = "magic",
) -> None:
    """Magic: how many sources of a colour each cost needs."""
    output.answer_at_once(deck.sources, deck_size=deck_size, lands=lands, rules=rules)
