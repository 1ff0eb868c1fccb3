"""The sentences of Magic that we read, each with the steps that it means. To read more, add a line.

The left side is a regular expression, in any case, where `~` is the card itself. A `$slot` stands
for a part that varies, and `$slot2` for a second one; `slots.py` lists them. The first line that
fits wins, together with any that follow it with the same left side.

On the right, `;` parts steps and `|` parts ways to choose from. A `needs` may stand anywhere.
Besides the steps of an effects file there are:

    {T}             the card taps itself
    {from hand}     the card is discarded or exiled from the hand
    {exert}         the card does not untap on the next turn
    {next turn}     the card cannot tap on the turn that it enters
    {last}          the next step comes after all the others
    {shuffle}       this only makes sense after a search
    {multiplayer}   this holds where the deck has a commander
    {entering}      this only makes sense just before the card enters
    by turn N       this holds up to that turn, which an effects file cannot say
    never           this way cannot be used
    assumes TEXT    something that is taken for granted, and is told
    partly TEXT     this is not all that the card does, so it counts as read in part
"""

from enum import Enum, auto

from tabletop_calc._games.deck.rules_text.descriptions import BASIC_TYPES

MOST_COUNTED = 10
OF_CHOSEN_TYPE = (
    "~ is the chosen (?:basic land )?type(?: in addition to its other (?:land )?types)?"
)


class Kind(Enum):
    ACTIVATED = auto()
    ON_ENTER = auto()
    ON_DEATH = auto()
    ON_CYCLING = auto()
    FROM_HAND = auto()
    FLASHBACK = auto()
    PLAY_COST = auto()
    TAPPED = auto()
    """The card enters tapped, unless the steps' needs are met."""
    CHOICE = auto()
    """The steps are the colours to choose from, for `{chosen}`."""
    GRANT = auto()
    """The first step names other cards, which make the mana of the rest."""
    STAYS_TAPPED = auto()
    RESTRICTED = auto()
    """The first step describes the spells that the mana is for. An effects file cannot say that."""


def _for_each(mana: str, cards: str) -> str:
    ways = (f"needs AT LEAST {n} {cards}; add {mana * n}" for n in range(1, MOST_COUNTED + 1))
    return f"assumes it counts up to {MOST_COUNTED}; " + " | ".join(ways)


def _for_each_counter(cost: str, mana: str, more: int = 0) -> str:
    ways = (
        f"{cost}; {f'sacrifice {n} [~ counter]' * (n > 0)}; add {mana * (n + more)}"
        for n in range(1 - more, MOST_COUNTED + 1)
    )
    return f"assumes it counts up to {MOST_COUNTED}; " + " | ".join(ways)


_IT = "(?:it|them|that card|those cards|the cards?)"
_SEARCH = "search your library for"
_REVEAL = rf"(?:(?:,| and) reveal {_IT})?[,.]?(?: and| then)?"
_LOOK = r"(?:look at|reveal) the top $n cards of your library[.,] (?:then )?"
_TAKE = r"(?:you may )?(?:reveal|put) $upto $cards from among them(?: and put [\w ]+?)?"
_REST = (
    r"(?:\. (?:then )?put|,? and(?: put)?|, then put) the (?:rest|other)(?: of the cards)? $rest"
)
_SPAWN = r'creature tokens?(?:\. (?:it has|they have)| with) "Sacrifice ~: Add \{C\}\."'
_A_LAND = rf"(?=(?:[\w-]+ )?land |{'|'.join(BASIC_TYPES)})"
_UNLESS = "when ~ enters, sacrifice it unless you"
_RETURN = "to its owner's hand"
_BOUNCE = (
    "sacrifice 1 $bounced; return 1 $bounced; assumes the land returns by way of the discard pile"
)
_TAPPED_WITH_COUNTERS = "~ enters tapped with $n [a-z]+ counters? on it"
_NEW_OR = r"\{T\}: add $mana\. activate only if ~ entered this turn or if $if"
_ANY_COUNTERS = r"\{T\}, remove any number of [a-z]+ counters from ~: add $symbol"
_OWN_COLOUR = "partly the land then makes one mana of its basic type"
_NO_OPPONENT = "never; assumes the opponent never helps"

ABILITIES = [
    ("~ enters tapped", Kind.TAPPED, "never"),
    ("~ enters tapped unless $if", Kind.TAPPED, "$if"),
    (r"as ~ enters, you may pay \d life\. if you don't, (?:it|~) enters tapped", Kind.TAPPED, ""),
    (r"then you may pay \d life\. if you don't, it enters tapped", Kind.TAPPED, ""),
    (
        r"as ~ enters, you may reveal an? $cards from your hand\. if you don't, "
        "(?:it|~) enters tapped",
        Kind.TAPPED,
        "needs $cards IN HAND",
    ),
    (
        r"as ~ enters, you may reveal an? $cards from your hand\. ~ enters tapped unless you "
        r"revealed an? \w+ card this way or you control an? $yours",
        Kind.TAPPED,
        "needs $cards IN HAND | needs $yours IN FIELD",
    ),
    (
        "if you control $n or more other $yours, ~ enters tapped",
        Kind.TAPPED,
        "needs NOT AT LEAST $n $yours IN FIELD",
    ),
    ("as (?:~|it) enters, choose a color", Kind.CHOICE, "W; U; B; R; G"),
    ("as (?:~|it) enters, choose a color other than $others", Kind.CHOICE, "$others"),
    ("as ~ enters, choose a basic land type", Kind.CHOICE, "W; U; B; R; G"),
    (OF_CHOSEN_TYPE, Kind.ACTIVATED, "{T}; add {chosen}"),
    ("~ enters with $n [a-z]+ counters? on it", Kind.ON_ENTER, "create $n [~ counter]"),
    (_TAPPED_WITH_COUNTERS, Kind.ON_ENTER, "create $n [~ counter]"),
    (_TAPPED_WITH_COUNTERS, Kind.TAPPED, "never"),
    (r"~ doesn't untap during your untap step(?: if .*)?", Kind.STAYS_TAPPED, ""),
    ("as an additional cost to cast ~, $costs", Kind.PLAY_COST, "$costs"),
    ("enchant (?=land|Forest)$yours", Kind.PLAY_COST, "needs $yours IN FIELD"),
    ("enchant $yours you control", Kind.PLAY_COST, "needs $yours IN FIELD"),
    (f"when ~ enters, return an? {_A_LAND}$bounced you control {_RETURN}", Kind.PLAY_COST, _BOUNCE),
    (
        f"{_UNLESS} return an untapped {_A_LAND}$bounced you control {_RETURN}",
        Kind.PLAY_COST,
        f"tap 1 $bounced; {_BOUNCE}",
    ),
    (
        f"{_UNLESS} return an? {_A_LAND}$bounced you control {_RETURN}",
        Kind.PLAY_COST,
        _BOUNCE,
    ),
    (f"{_UNLESS} $costs", Kind.PLAY_COST, "$costs"),
    ("when ~ enters, sacrifice $n (?=lands?\\W*$)$yours", Kind.PLAY_COST, "sacrifice $n $yours"),
    (
        r"if ~ would enter, (?:you may )?$costs instead\. if you do, put ~ onto the battlefield\. "
        "if you don't, put it into its owner's graveyard",
        Kind.PLAY_COST,
        "$costs",
    ),
    (
        r"when ~ enters, sacrifice it\. when you do, $effects",
        Kind.ON_ENTER,
        "sacrifice 1 [~]; $effects",
    ),
    ("when ~ enters, $effects", Kind.ON_ENTER, "$effects"),
    (
        r"when(?:ever)? ~ enters or [\w ]+, $effects",
        Kind.ON_ENTER,
        "$effects; partly only entering triggers it",
    ),
    (
        "when ~ (?:dies|is put into a graveyard from the battlefield), $effects",
        Kind.ON_DEATH,
        "$effects",
    ),
    ("when you cycle ~, $effects", Kind.ON_CYCLING, "$effects"),
    ("cycling[ —]$costs", Kind.FROM_HAND, "$costs; draw 1"),
    ("$cycled ?cycling $costs", Kind.FROM_HAND, "$costs; search 1 $cycled"),
    ("transmute $costs", Kind.FROM_HAND, "$costs; search 1 <deck:with mana value ~>"),
    ("flashback[ —]$costs", Kind.FLASHBACK, "$costs"),
    (
        "you may play $n additional lands? on each of your turns",
        Kind.ACTIVATED,
        "{T}; put $n <arriving:land>",
    ),
    (
        "whenever enchanted (?:land|Forest) is tapped for mana, its controller adds "
        "(?:an additional )?$mana",
        Kind.ACTIVATED,
        "{T}; {next turn}; add $mana; partly its mana starts on the next turn",
    ),
    (
        "each land is an? $basic in addition to its other land types",
        Kind.GRANT,
        "<field:land>; add $basic; partly other cards do not see the type",
    ),
    (
        r'(?:all )?$yours (?:you control )?have "\{T\}: add $mana\."',
        Kind.GRANT,
        "$yours; add $mana",
    ),
    (
        r'as long as $if, $yours you control have "\{T\}: add $mana\."',
        Kind.GRANT,
        "$yours; $if; add $mana",
    ),
    (_NEW_OR, Kind.ACTIVATED, "{T}; $if; add $mana"),
    (_NEW_OR, Kind.ON_ENTER, "tap 1 [~]; add $mana"),
    (
        r"\{T\}: add $mana\. activate only if ~ entered this turn",
        Kind.ON_ENTER,
        "tap 1 [~]; add $mana",
    ),
    (
        f"{_ANY_COUNTERS} for each [a-z]+ counter removed this way",
        Kind.ACTIVATED,
        _for_each_counter("{T}", "$symbol"),
    ),
    (
        f"{_ANY_COUNTERS}, then add an additional ... for each [a-z]+ counter removed this way",
        Kind.ACTIVATED,
        _for_each_counter("{T}", "$symbol", more=1),
    ),
    (
        r"$cost, remove X [a-z]+ counters from ~: add X mana in any combination of $either",
        Kind.ACTIVATED,
        _for_each_counter("pay $cost", "$either"),
    ),
    (
        r"$costs: add $mana\. spend this mana only to cast (?:an? )?$spells spells?"
        "(?: of the chosen type)?(?:,? (?:or|and) [^.]*)?",
        Kind.RESTRICTED,
        "$spells; $costs; add $mana",
    ),
    (r"(?:\+\d|0): $effects", Kind.ACTIVATED, "{T}; $effects"),
    ("$costs: $effects", Kind.ACTIVATED, "$costs; $effects"),
]

COSTS = [
    (r"\{T\}", "{T}"),
    ("(?:pay )?$cost", "pay $cost"),
    (r"pay [\dX] life", ""),
    ("(?:sacrifice|exile) ~", "sacrifice"),
    ("exert ~", "{exert}"),
    ("discard ~|exile ~ from your hand", "{from hand}"),
    ("discard your hand", "discard hand"),
    ("discard $n $cards", "discard $n $cards"),
    ("exile $n $cards from your hand", "discard $n $cards"),
    ("sacrifice $n untapped $yours", "tap $n $yours; sacrifice $n $yours"),
    ("sacrifice another $other", "sacrifice 1 $other"),
    ("sacrifice $n $yours", "sacrifice $n $yours"),
    ("tap $n untapped $yours you control", "tap $n $yours"),
    ("mill $n cards?", "dig $n take 0 rest discard"),
    ("remove $n [a-z]+ counters? from ~", "sacrifice $n [~ counter]"),
]

CONDITIONS = [
    ("you control $n or more other $yours", "{entering}; needs AT LEAST $n $yours IN FIELD"),
    ("you control $n or fewer other $yours", "{entering}; needs AT MOST $n $yours IN FIELD"),
    ("you control $n or more $yours", "needs AT LEAST $n $yours IN FIELD"),
    ("you control $n or fewer $yours", "needs AT MOST $n $yours IN FIELD"),
    ("you control an? $yours and an? $yours2", "needs $yours IN FIELD; needs $yours2 IN FIELD"),
    ("you control an? $yours", "needs $yours IN FIELD"),
    (
        "(?:there are )?$n or more $cards (?:are )?in your graveyard",
        "needs AT LEAST $n $cards IN DISCARD",
    ),
    (
        "it's your first, second, or third turn of the game",
        "{entering}; by turn 3; partly it always enters tapped",
    ),
    ("you have two or more opponents", "{multiplayer}"),
    (r"a player has \d+ or less life", "never; assumes no player's life is low"),
    (r"your opponents control \w+ or more lands", _NO_OPPONENT),
]

EFFECTS = [
    (r"add $mana\. if $if, add $mana2 instead", "add $mana | $if; add $mana2"),
    (r"add $mana\. add $mana2 instead if $if", "add $mana | $if; add $mana2"),
    (
        "add $symbol for each $yours (?:you control|on the battlefield)",
        _for_each("$symbol", "$yours IN FIELD"),
    ),
    ("add $symbol for each $cards in your graveyard", _for_each("$symbol", "$cards IN DISCARD")),
    (
        "add one mana of any (?:type|color) that an? $producer you control could produce",
        "$producer",
    ),
    (
        "add one mana of any color that a land an opponent controls could produce",
        "add {C}; partly its mana is taken as colourless",
    ),
    (
        r"add $mana\. if there are no [a-z]+ counters on ~, sacrifice it",
        "needs AT LEAST 2 [~ counter] IN FIELD; add $mana | sacrifice; add $mana",
    ),
    (r"add $mana\. ~ doesn't untap during your next untap step", "{exert}; add $mana"),
    (r"add \{C\}\. if [^.]*\binstead\b[^.]*", "add {C}; partly it always adds {C}"),
    ("add $mana", "add $mana"),
    (
        r"when (?:that mana is spent|you spend this mana) [^.]*, (?:scry|draw|copy) [^.]*",
        "partly spending its mana triggers nothing",
    ),
    (r"if ~ was kicked, [^.]*", "partly it is never kicked"),
    ("put $n (?:storage|charge) counters? on ~", "create $n [~ counter]"),
    *(
        (f"untap target {word}", f"needs <field:{word}> IN FIELD; add {{{colour}}}; {_OWN_COLOUR}")
        for word, colour in BASIC_TYPES.items()
    ),
    (r"behold an? \w+\. if you do, untap that land", "partly the land stays tapped"),
    ("activate only if $if", "$if"),
    ("activate only once each turn", "once"),
    ("activate only (?:as an? (?:sorcery|instant)|during your turn)", ""),
    (r"$costs\. if you do", "$costs"),
    (
        r"draw $n cards, then put $n2 cards from your hand on top of your library"
        "(?: in any order)?",
        "draw $n; put back $n2",
    ),
    (
        "(?:target player |each player )?draws? $n cards?, then discards? $n2 cards?",
        "draw $n; discard $n2",
    ),
    (r"(?:target player |each player )?draws? $n cards?(?: and loses \d life)?", "draw $n"),
    ("each player discards their hand,? (?:then|and) draws $n cards", "discard hand; draw $n"),
    ("discard your hand", "discard hand"),
    ("discard $n $cards", "discard $n $cards"),
    ("sacrifice $n $yours", "sacrifice $n $yours"),
    ("scry $n", "scry $n"),
    ("surveil $n", "dig $n take $n to top rest discard"),
    ("mill $n cards?", "dig $n take 0 rest discard"),
    (
        rf"{_SEARCH} a basic land card, put it onto the battlefield tapped, then shuffle\. then if "
        "you control $n or more lands, untap that land",
        "search 1 <arriving:basic land> to field tapped"
        " | needs AT LEAST $n <field:land> IN FIELD; search 1 <arriving:basic land> to field",
    ),
    (
        f"{_SEARCH} up to two basic land cards that share a land type, put them onto the "
        "battlefield tapped",
        " | ".join(f"search 2 <arriving:basic {word}> to field tapped" for word in BASIC_TYPES),
    ),
    (
        f"{_SEARCH} up to two $arriving{_REVEAL} put one $field and the "
        "(?:other|rest) into your hand",
        "search 1 $arriving $field; search 1 $arriving",
    ),
    (
        f"{_SEARCH} an? $arriving and an? $arriving2{_REVEAL} put {_IT} $field",
        "search 1 $arriving $field; search 1 $arriving2 $field",
    ),
    (
        f"{_SEARCH} an? $cards and(?:/or)? an? $cards2{_REVEAL} put them into your hand",
        "search 1 $cards; search 1 $cards2",
    ),
    (f"{_SEARCH} $upto $arriving{_REVEAL} put {_IT} $field", "search $upto $arriving $field"),
    (f"{_SEARCH} $upto $cards{_REVEAL} put {_IT} $place", "search $upto $cards $place"),
    (
        f"{_SEARCH} $upto $cards{_REVEAL} shuffle(?: and|, then) put {_IT} on top(?: of it)?"
        "(?: in any order)?",
        "search $upto $cards to top",
    ),
    (r"(?:if you (?:do|search your library this way), )?shuffle(?=[.,]| and |$)", "{shuffle}"),
    (
        rf"{_LOOK}put them back in any order\. you may shuffle\. draw a card",
        "dig $n take 1 rest shuffle; partly the cards that it leaves are always shuffled away",
    ),
    (
        f"{_LOOK}put $upto of (?:them|those cards) into your hand{_REST}",
        "dig $n take $upto rest $rest",
    ),
    (f"{_LOOK}{_TAKE} into your hand{_REST}", "dig $n take $upto $cards rest $rest"),
    (
        f"{_LOOK}(?:you may )?put $upto $arriving from among them $field{_REST}",
        "dig $n take $upto $arriving $field rest $rest",
    ),
    (
        f"{_LOOK}put all $cards revealed this way into your hand{_REST}",
        "dig $n take $n $cards rest $rest",
    ),
    (
        "put $upto $arriving from your hand onto the battlefield$tapped",
        "put $upto $arriving$tapped",
    ),
    ("play (?:up to )?$n additional lands? this turn", "{last}; put $n <arriving:land>"),
    ("return $upto (?:target )?$cards from your graveyard to your hand", "return $upto $cards"),
    (
        "return $upto (?:target )?$arriving from your graveyard to the battlefield$tapped",
        "return $upto $arriving to field$tapped",
    ),
    ("create $n tapped $token tokens?", "create $n $token tapped"),
    ("create $n $token tokens?", "create $n $token"),
    (rf"create $n [01]/1 colorless $token {_SPAWN}", "create $n $token"),
    ("investigate", "create 1 [Clue]"),
]

TOKENS = {
    "Treasure": ("Artifact", "{T}, Sacrifice ~: Add one mana of any color."),
    "Gold": ("Artifact", "Sacrifice ~: Add one mana of any color."),
    "Clue": ("Artifact", "{2}, Sacrifice ~: Draw a card."),
    "Blood": ("Artifact", "{1}, {T}, Discard a card, Sacrifice ~: Draw a card."),
    "Lander": (
        "Artifact",
        "{2}, {T}, Sacrifice ~: Search your library for a basic land card, put it onto the "
        "battlefield tapped, then shuffle.",
    ),
    "Eldrazi Spawn": ("Creature", "Sacrifice ~: Add {C}."),
    "Eldrazi Scion": ("Creature", "Sacrifice ~: Add {C}."),
}


def token_name(word: str) -> str:
    """Blood and Gold are also halves of split cards."""
    return f"{word} token" if word in ("Blood", "Gold") else word
