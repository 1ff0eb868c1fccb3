"""Every keyword of the deck's functions, which is also an option of its commands.

First come the groups that functions share, and then what each function takes.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Required, TypedDict

from tabletop_calc._frame.keywords import (
    Exerted,
    Goals,
    Judged,
    Option,
    Seeded,
    Watched,
    repeatable,
    switch,
    trials,
)
from tabletop_calc._inputs.documents import File, Files
from tabletop_calc._inputs.errors import CalcError
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Number, Whole, Wholes

SCRYFALL = "scryfall"
AUTO = "auto"
"""Words that `card_data` and `effects` take in the place of a file."""

CardCounts = Mapping[str, Whole] | Iterable[str]
Variations = Mapping[str, Wholes] | Iterable[str]
Groups = Mapping[str, Names] | Iterable[str]
Lands = Mapping[str, str] | Iterable[str]
Weights = Mapping[str, Number] | Iterable[str]
OnError = Callable[[CalcError], None]

ScenarioFile = Annotated[File | None, Option(None, "A scenario file, or None.")]
ScenarioFiles = Annotated[
    Files,
    Option(None, "Scenario files, or folders of them. A str is a path; a `Document` holds text."),
]
Vary = Annotated[
    Variations, repeatable("NAME=LIST", "Try each count: Bolt=0..4, or '<Land>=22..26'.")
]
Versus = Annotated[Names, repeatable("SWAP", "Compare with a swap: 'Old=-2; New=+2'.")]
Holding = Annotated[CardCounts, repeatable("NAME[=N]", "A card in your hand, or blank.")]
Going = Annotated[str | None, Option("SEAT", "first, second or both.", usual="first")]
How = Annotated[
    str | None,
    Option("HOW", "best, learned or none.", usual="best; for estimates, learned if need be"),
]
MagicRules = Annotated[
    str | None, Option("NAME", "magic, commander or brawl.", usual="by the list's commander")
]


class Cards(TypedDict, total=False):
    """Which cards the deck has. Every function but `sources` takes these."""

    deck: Annotated[
        Files | None,
        Option(
            "FILE",
            "A list to ask about or compare: a file, - for stdin, or a ydke:// link.",
            repeatable=True,
        ),
    ]
    deck_format: Annotated[str | None, Option("NAME", "Such as plain or table.", usual="detected")]
    encoding: Annotated[
        str | None, Option("NAME", "Of the files, such as cp1251.", usual="detected")
    ]
    names: Annotated[File | None, Option("FILE", "Names for passcodes: a CSV or a cards.cdb.")]
    commander: Annotated[
        Names, repeatable("NAME", "The commander, where the list marks none; or none.")
    ]
    card: Annotated[CardCounts, repeatable("NAME=N", "A card's copies, or a change such as +1.")]
    group: Annotated[Groups, repeatable("NAME=CARDS", "Such as 'Fetch=Scalding Tarn; Flooded*'.")]
    card_data: Annotated[
        Files | None,
        Option(
            "FILE",
            "Card data: Scryfall's, MTGJSON's, a cards.cdb or a CSV; a later one wins. The word "
            "scryfall looks the cards up online.",
            usual="$CALC_CARDS, for a command",
            repeatable=True,
        ),
    ]
    unknown: Annotated[
        str, Option("HOW", "Cards that the card data lacks: refuse, or blank.", "refuse")
    ]
    exact_names: Annotated[bool, switch("Take names as written: forgive and suspect nothing.")]


class Deck(Cards, total=False):
    deck_size: Annotated[Whole | None, Option("N", "Fill the deck up with blank cards.")]


class Variants(TypedDict, total=False):
    vary: Vary
    versus: Versus


class Scenarios(TypedDict, total=False):
    scenario: Annotated[Names, repeatable("EXPR", "Such as 'AT LEAST 2 [Land]'.")]
    avoid: Annotated[Names, repeatable("EXPR", "A scenario that is bad to meet.")]
    effects: Annotated[
        File | None,
        Option("FILE", "What cards do when played; auto reads it from Magic's card data."),
    ]
    effect: Annotated[Names, repeatable("TEXT", "Such as '[Opt] = scry 1; draw 1'.")]
    interrupt: Annotated[
        Names,
        repeatable(
            "CARDS",
            "The opponent can stop one use of your '[A] OR <B>', or one 'with search or draw'.",
        ),
    ]
    keep_going: Annotated[
        bool, switch("Drop faulty entries and go on; a command still exits with 2.")
    ]


class Game(TypedDict, total=False):
    rules: Annotated[
        str | None,
        Option(
            "NAME",
            "Play the deck out: magic, commander, brawl, yugioh, pokemon, lorcana, hearthstone "
            "or one-piece.",
        ),
    ]
    turn: Annotated[Wholes | None, Option("LIST", "Judge after this turn of yours.", usual="1")]
    going: Going
    keep: Annotated[str | None, Option("EXPR", "Your rule for keeping a hand.", usual="best play")]
    set_aside: Annotated[Whole | None, Option("N", "Unseen cards, as prizes.", usual="the game's")]
    gone: Annotated[CardCounts, repeatable("NAME[=N]", "A card that has left the deck.")]


class Draw(TypedDict, total=False):
    hand_size: Annotated[
        Wholes | None,
        Option("LIST", "Such as 5 or 7..10.", usual="the game's", aliases=("hand_size",)),
    ]
    holding: Holding


class Mulligans(TypedDict, total=False):
    mulligans: Annotated[
        Wholes | None, Option("LIST", "The most that you take.", usual="the game's")
    ]


class Play(Draw, Game, Mulligans, total=False):
    """How scenarios are played for, in the three verbs, `needed`, `best` and `replay`."""

    play: How


class Soonest(TypedDict, total=False):
    soonest: Annotated[bool, switch("Play for the earliest turn, and give its mean.")]


class Practice(TypedDict, total=False):
    practice: Annotated[
        Whole | None, Option("N", "Games for a learned player.", usual="until it stops improving")
    ]


class HandTrials(Seeded, total=False):
    nb_try: Annotated[Whole, trials(1_500_000, "test_hands")]


class Exact(Deck, Scenarios, Variants, Play, Soonest, Exerted, Watched, total=False):
    sort: Annotated[bool, switch("The likeliest scenario first.")]
    on_error: Annotated[
        OnError | None,
        Option(None, "Takes a bad file's error, so that the other files are still answered."),
    ]


class Simulate(Exact, HandTrials, Practice): ...


class Compare(Simulate, Judged): ...


class CountExact(Deck, Variants, Draw, Game, Exerted, Watched):
    of: Required[
        Annotated[str, Option("EXPR", "The cards to count, such as '<Land>' or '[A] OR [B]'.")]
    ]


class CountSimulate(CountExact, HandTrials): ...


class CountCompare(CountSimulate, Judged): ...


class ManaExact(Deck, Variants, Exerted, Watched, total=False):
    cost: Annotated[Names, repeatable("COST", "Such as '{2}{W}{W}'.", "each spell's")]
    land: Annotated[Lands, repeatable("NAME=MANA", "Such as Tundra=WU, or 'Gate=WU tapped'.")]
    rules: MagicRules
    turn: Annotated[Wholes | None, Option("LIST", "Pay on this turn.", usual="the mana value")]
    going: Going
    mulligans: Annotated[
        Wholes | None, Option("LIST", "The most that you take.", usual="down to four cards")
    ]


class ManaSimulate(ManaExact, Seeded, total=False):
    nb_try: Annotated[Whole, trials(500_000)]


class ManaCompare(ManaSimulate, Judged): ...


class Sources(TypedDict, total=False):
    deck_size: Annotated[Whole | None, Option("N", "Cards in the deck.", usual="60; commander 99")]
    lands: Annotated[
        Whole | None, Option("N", "Lands among them.", usual="25 in 60; commander 41 in 99")
    ]
    rules: Annotated[str, Option("NAME", "magic or commander.", "magic")]


class Needed(Deck, Scenarios, Play, Exerted, Watched, total=False):
    vary: Required[Vary]
    chance: Required[Goals]
    versus: Versus


class Best(Cards, Scenarios, Play, Exerted, Watched, total=False):
    vary: Required[Vary]
    deck_size: Annotated[Wholes | None, Option("LIST", "Such as 40 or 40..44.", usual="the list's")]
    weight: Annotated[Weights, repeatable("NAME=W", "How much a scenario counts.", "1")]


class Aim(TypedDict, total=False):
    """What a Magic list is played for, where there is no scenario."""

    aim: Annotated[str | None, Option("WHAT", "win or development.", usual="win")]
    life: Annotated[
        Whole | None, Option("N", "The opponent's.", usual="20; brawl 25, commander 40")
    ]


class Replay(Deck, Scenarios, Play, Soonest, Aim, Practice, Seeded, Exerted, Watched, total=False):
    game: Annotated[Whole, Option("N", "Another of the same seed's games.", 1)]


class Advise(
    Deck, Scenarios, Game, Mulligans, Soonest, Practice, Seeded, Exerted, Watched, total=False
):
    play: How
    nb_try: Annotated[
        Whole, Option("N", "Games for each move that is estimated.", 50_000, aliases=("trials",))
    ]
    holding: Required[Holding]
    taken: Annotated[Whole, Option("N", "Mulligans so far.", 0)]
    hand_size: Annotated[
        Wholes | None, Option("LIST", "The cards drawn.", usual="the game's, or 0")
    ]


class Goldfish(Cards, Aim, Seeded, Watched, total=False):
    versus: Annotated[
        Names, repeatable("SWAP", "Such as 'Old=-2; New=+2'; a command also takes a list's file.")
    ]
    rules: MagicRules
    turn: Annotated[
        Whole | None, Option("N", "The last one.", usual="10; commander 12; development 7")
    ]
    going: Annotated[str | None, Option("SEAT", "first or second.", usual="first")]
    mulligans: Annotated[Whole | None, Option("N", "The most that you take.", usual="the rule's")]
    keep: Annotated[
        str | None, Option("EXPR", "Your rule for keeping a hand, or best.", usual="by its lands")
    ]
    effect: Annotated[Names, repeatable("TEXT", "In the place of a card's text: '[Opt] = draw 1'.")]
    practice: Annotated[
        Whole | None, Option("N", "Games in which the player learns.", usual="by the deck")
    ]
    nb_try: Annotated[
        Whole | None,
        Option("N", "Games to rate.", usual="2k to 20k", aliases=("trials",)),
    ]


class Tune(Deck, Scenarios, Game, Mulligans, Soonest, Aim, Practice, Seeded, Watched, total=False):
    hand_size: Annotated[Whole | None, Option("N", "The cards drawn.", usual="the game's")]
    lock: Annotated[Names, repeatable("NAME", "A card, or a <Group>, whose copies stay.")]
    cut: Annotated[Names, repeatable("NAME", "One that may go, though it would not be rated.")]
    try_card: Annotated[Names, repeatable("NAME", "A card that may come in.")]
    nb_try: Annotated[
        Whole | None,
        Option("N", "Shuffles for each list.", usual="by the deck", aliases=("trials",)),
    ]


class Effects(Deck, total=False):
    vary: Vary


class Check(Deck, Scenarios, total=False):
    vary: Vary
