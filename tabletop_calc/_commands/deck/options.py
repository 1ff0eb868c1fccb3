"""The options that the commands of `calc deck` share."""

import os
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from tabletop_calc._commands.guarding import Input
from tabletop_calc._commands.options import (
    Seed,
    Text,
    Texts,
    Threads,
    argument,
    flag,
    option,
    trials_option,
)
from tabletop_calc._commands.wiring import given
from tabletop_calc._inputs.documents import Document, StoredDocument, standard_input

_OTHER_FILES = ("names", "effects", "card_data")

FileArguments = Annotated[Texts, argument("[FILE]...", "Scenario files, or folders of them.")]
FileArgument = Annotated[Text, argument("[FILE]", "A scenario file.")]


@dataclass(frozen=True)
class DeckInputs:
    """The deck itself."""

    deck: Annotated[
        Texts,
        option(
            "--deck",
            metavar="FILE",
            help="An exported list; - for stdin; a ydke:// link. Several are compared.",
        ),
    ] = None
    deck_format: Annotated[
        Text,
        option("--deck-format", metavar="NAME", help="Such as plain or table.", default="detected"),
    ] = None
    encoding: Annotated[
        Text,
        option(
            "--encoding", metavar="NAME", help="Of the files, such as cp1251.", default="detected"
        ),
    ] = None
    names: Annotated[
        Text, option("--names", metavar="FILE", help="Names for passcodes: a CSV or a cards.cdb.")
    ] = None
    card: Annotated[
        Texts,
        option("--card", metavar="NAME=N", help="Its copies, or a change such as +1. Repeatable."),
    ] = None
    deck_size: Annotated[
        Text, option("--deck-size", metavar="N", help="Fill the deck up with blank cards.")
    ] = None
    group: Annotated[
        Texts,
        option(
            "--group",
            metavar="NAME=CARDS",
            help="Such as 'Fetch=Scalding Tarn; Flooded*'. Repeatable.",
        ),
    ] = None
    card_data: Annotated[
        Text,
        option(
            "--cards",
            metavar="FILE",
            help="Card data: Scryfall or MTGJSON, a cards.cdb, or a CSV.",
            default="$CALC_CARDS",
        ),
    ] = None
    exact_names: Annotated[
        bool, flag("--exact-names", help="Do not forgive case, spacing, accents or quotes.")
    ] = False

    @cached_property
    def keywords(self) -> dict[str, Any]:
        """Each file is read once, since it may be a pipe and one run may need it many times."""
        keywords = given(self)
        if self.deck:
            keywords["deck"] = list(map(_deck_named, self.deck))
        if default := os.environ.get("CALC_CARDS"):
            keywords.setdefault("card_data", default)
        for name in _OTHER_FILES:
            if name in keywords:
                keywords[name] = StoredDocument(keywords[name])
        return keywords

    def files(self) -> list[Input]:
        return [*self.keywords.get("deck", ()), *map(self.keywords.get, _OTHER_FILES)]


def _deck_named(name: str) -> Document | str:
    if name == "-":
        return standard_input()
    return name if "ydke:" in name.lower() else StoredDocument(name)


@dataclass(frozen=True)
class ScenarioInputs(DeckInputs):
    scenario: Annotated[
        Texts,
        option("--scenario", metavar="EXPR", help="Such as 'AT LEAST 2 [Land]'. Repeatable."),
    ] = None
    avoid: Annotated[
        Texts,
        option("--avoid", metavar="EXPR", help="A scenario that is bad to meet. Repeatable."),
    ] = None
    effects: Annotated[
        Text, option("--effects", metavar="FILE", help="What cards do when they are played.")
    ] = None
    effect: Annotated[
        Texts,
        option("--effect", metavar="TEXT", help="Such as '[Opt] = scry 1; draw 1'. Repeatable."),
    ] = None
    keep_going: Annotated[
        bool, flag("--keep-going", help="Drop faulty entries and go on; the exit code stays 2.")
    ] = False


@dataclass(frozen=True)
class PoolInputs(ScenarioInputs):
    deck_size: Annotated[
        Text,
        option("--deck-size", metavar="LIST", help="Such as 40 or 40..44.", default="the list's"),
    ] = None


HandSize = Annotated[
    Text,
    option("--hand-size", "--hand_size", metavar="LIST", help="Such as 5 or 7..10.", default=5),
]
Vary = Annotated[
    Texts,
    option(
        "--vary",
        metavar="NAME=LIST",
        help="Try each count: Bolt=0..4, or '<Land>=22..26'. Repeatable.",
    ),
]
Versus = Annotated[
    Texts,
    option("--versus", metavar="SWAP", help="Compare with a swap: 'Old=-2; New=+2'. Repeatable."),
]
Play = Annotated[
    Text, option("--play", metavar="HOW", help="best, simple or none.", default="best")
]
Going = Annotated[
    Text, option("--going", metavar="SEAT", help="first, second or both.", default="first")
]


@dataclass(frozen=True)
class Asking:
    hand_size: HandSize = None
    vary: Vary = None
    versus: Versus = None


@dataclass(frozen=True)
class Showing:
    play: Play = None
    sort: Annotated[bool, flag("--sort", help="The likeliest scenario first.")] = False


@dataclass(frozen=True)
class GameTurns:
    rules: Annotated[
        Text,
        option(
            "--rules",
            metavar="NAME",
            help="Play the deck out: magic, commander, yugioh, pokemon, lorcana, hearthstone or "
            "one-piece.",
        ),
    ] = None
    turn: Annotated[
        Text, option("--turn", metavar="LIST", help="Judge after this turn of yours.", default=1)
    ] = None
    going: Going = None


@dataclass(frozen=True)
class Opening(GameTurns):
    mulligans: Annotated[
        Text,
        option("--mulligans", metavar="LIST", help="The most that you take.", default="the game's"),
    ] = None


@dataclass(frozen=True)
class Placing:
    keep: Annotated[
        Text,
        option("--keep", metavar="EXPR", help="Your rule for keeping a hand.", default="best play"),
    ] = None
    set_aside: Annotated[
        Text,
        option("--set-aside", metavar="N", help="Unseen cards, as prizes.", default="the game's"),
    ] = None
    holding: Annotated[
        Texts,
        option("--holding", metavar="NAME[=N]", help="A card in your hand, or blank. Repeatable."),
    ] = None
    gone: Annotated[
        Texts, option("--gone", metavar="NAME[=N]", help="A card that has left. Repeatable.")
    ] = None


@dataclass(frozen=True)
class HandTrials:
    nb_try: Annotated[Text, trials_option("1,500,000", "--test_hands")] = None
    seed: Seed = None
    threads: Threads = None
