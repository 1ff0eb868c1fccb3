"""Sentences that hold all the time, as abilities."""

import re
from dataclasses import replace

from tabletop_calc._games.deck.rules_text.descriptions import BASIC_TYPES, COLOUR_WORDS
from tabletop_calc._games.deck.rules_text.grammar.boosts import (
    Boost,
    boosted,
    keyword,
    seen_by,
    with_counters,
)
from tabletop_calc._games.deck.rules_text.grammar.deeds import optional
from tabletop_calc._games.deck.rules_text.grammar.numbers import DAMAGE_THIS_TURN
from tabletop_calc._games.deck.rules_text.parsing import Run, Symbols, Word, same
from tabletop_calc._games.deck.rules_text.terms import (
    ADDING_A_COUNTER,
    ARRIVAL,
    ATTACHED,
    CHOICE,
    DOUBLING_COUNTERS,
    DOUBLING_TOKENS,
    DRAINED,
    FROM_FIELD,
    IDLE,
    IT,
    ITSELF,
    LAND,
    LINE,
    MORE_MANA,
    ON_ENTER,
    PLAY_COST,
    SELF,
    TAPPED,
    TAPPING,
    Ability,
    Cards,
    Number,
    Scene,
    Steps,
    Term,
    Test,
    Whom,
    X,
    at_least,
    count,
    demand,
    given,
    is_idle,
    minus,
    needs,
    negated,
    own,
    plus,
    remarks,
    steps,
    swapped,
    term,
    terms_in,
    times,
    walk,
)

Abilities = tuple[Ability, ...]

HOSTILE = Term("hostile")
"""The Aura is meant for the opponent's cards."""
_UNREAD_GIFT = term("partly #", "the ability that it gives is not played")
_IS_THERE = needs(at_least(count(ITSELF)))


def line(*lines: Term) -> Abilities:
    return (Ability(LINE, lines),)


def conditioned(abilities: Abilities, test: Test) -> Abilities:
    """A keyword that only holds at times is one that the card gives itself."""
    found = []
    for each in abilities:
        demand(each.way != TAPPED or not terms_in(each.steps, "needs")[0].parts[0])
        limit = needs(negated(test) if each.way == TAPPED else test)
        demand(each.way not in (PLAY_COST, CHOICE))
        demand(not terms_in(each.steps, "creature", "lets", "no draw step"))
        if Term("stays tapped") in each.steps:
            each = replace(each, steps=each.steps + steps("partly #0", "it never untaps"))
        found.append(replace(each, steps=(limit, *(() if each.way == TAPPED else each.steps))))
    return tuple(found)


def _giving(whom: Whom, boost: Boost) -> Abilities:
    is_stronger = isinstance(boost.power, int) and boost.power > 0
    if whom.is_theirs or "blocking" in whom.cards.states:
        return line(IDLE)
    if whom == ATTACHED and boost.harms and not boost.keywords[1:] and not is_stronger:
        return line(HOSTILE, *steps("gives #0 #1 #2 #3", whom, *boost[:2], ""))
    demand(not whom.is_chosen and whom != IT)
    whom = replace(whom, cards=whom.cards.whether("attacking"))
    if "defender" in boost.keywords:
        demand(whom == SELF)
        return (Ability("on combat", steps("tap #0", SELF)),)
    sizes = (seen_by(whom, size) for size in boost[:2])
    gives = steps("gives #0 #1 #2 #3", whom, *sizes, boost.played)
    shields = any(each.startswith(("shroud", "protection")) for each in boost.keywords)
    notes = boost.notes + steps("assumes #0", "it keeps off none of your own cards") * shields
    given = [each for ability in boost.others for each in _granted(whom, ability)]
    given += keyword("shroud") * (whom == SELF and "shroud" in boost.keywords)
    return (*line(*gives * any((*boost[:2], boost.played)), *notes), *given)


def _granted(whom: Whom, ability: Ability) -> Abilities:
    if whom == SELF:
        return (ability,)
    is_use = ability.way == FROM_FIELD or ability.way.startswith("on ")
    if terms_in(ability.steps, "own") or ability.holder or not is_use:
        demand(not (ability.way.startswith("on ") and terms_in(ability.steps, "sacrifice")))
        return line(_UNREAD_GIFT)
    if whom != ATTACHED:
        demand(whom.cards.zone == "field")
        return (replace(ability, holder=whom.cards, steps=(_IS_THERE, *ability.steps)),)
    if ability.way in ("on attack", "on hit", "on die") and ability.of == SELF:
        return (replace(ability, of=ATTACHED, steps=swapped(ability.steps, SELF, IT)),)
    tapping = term("tap host")
    return (
        replace(ability, steps=swapped(swapped(ability.steps, SELF, ATTACHED), TAPPING, tapping)),
    )


def _with_x(abilities: Abilities, amount: Number) -> Abilities:
    return tuple(replace(each, steps=swapped(each.steps, X, amount)) for each in abilities)


def _idle(abilities: Abilities, *_: object) -> Abilities:
    demand(all(each.way == LINE for each in abilities))
    return line(*remarks(tuple(s for a in abilities for s in a.steps if s.word != "keyword")))


def _entering_with(
    tapped: str | None, number: Number, kind: str, each: Number | None, scene: Scene
) -> Abilities:
    counters = with_counters(number if each is None else times(number, each), kind, SELF, scene)
    return (*_TAPPED * bool(tapped), Ability(ARRIVAL, counters))


def _others_entering_with(whom: Whom, number: Number) -> Abilities:
    of = Whom("all", replace(whom.cards, other=True))
    return (Ability(ON_ENTER, steps("counters #0 #1", IT, number), of),)


def _tapped_unless(test: Test) -> Abilities:
    return (Ability(TAPPED, (needs(test),)),)


def _in_hand(cards: Cards) -> Term:
    return at_least(count(cards.at("hand")))


def _more_mana(cards: Cards, mana: str | None) -> Abilities:
    """With no `mana`, or only a colour's letter, it is more of what the card made."""
    if cards.whose == "theirs":
        return line(IDLE)
    return (Ability(MORE_MANA, (_IS_THERE, term("add # #", 1, mana or "")), holder=cards),)


def _mana_of_the_land(mana: Steps) -> Abilities:
    remark = term("assumes #", "it enchants a land that is tapped already")
    return (Ability(FROM_FIELD, (TAPPING, *mana, remark)), *_TAPPED)


def _coming_untapped(cards: Cards) -> Abilities:
    return line(*steps("gives #0 #1 #1 #2", Whom("all", cards), 0, "untapped"))


def _watching(test: Test) -> Abilities:
    """The test can only turn true as one of its cards comes or goes."""
    cards = next((part for part in walk(test) if isinstance(part, Cards)), Cards())
    event = "on leave" if terms_in(test, "not") else ON_ENTER
    block = needs(test), term("sacrifice #", SELF)
    return Ability(ON_ENTER, block), Ability(event, block, Whom("all", cards))


def _doubling(victims: str) -> Abilities:
    """The turn's damage is dealt again as it ends, but for what came before this card."""
    demand(re.search("player|opponent$|opponent or", victims))
    before, drained = own("damage before"), own("drained before")
    dealt = minus(minus(DAMAGE_THIS_TURN, before), minus(DRAINED, drained))
    noting = steps("set #0 #1", drained, DRAINED)
    return (
        Ability(ON_ENTER, steps("set #0 #1", before, DAMAGE_THIS_TURN) + noting),
        Ability("on end", steps("damage #0; set #1 0", dealt, before) + noting),
    )


def _sized(amount: Number, stats: tuple[str, ...]) -> Abilities:
    return line(*(term("creature # #", stat, amount) for stat in stats))


_TAPPED, _IDLE = _tapped_unless(False), line(IDLE)
_IF_NOT = ". if you don't , (it | ~) enters tapped"
STATICS: Symbols = {
    "basic": Word("|".join(BASIC_TYPES), lambda word: f"{{{BASIC_TYPES[word]}}}"),
    "impersonal": Run(r"[.•:]|you|your|~|~'s|life|damage|may"),
    "statics": {"[then] $standing [. [$statics]]": lambda first, rest: first + (rest or ())},
    "standing": {
        "$static": same,
        "$static $where": _with_x,
        "$static and $static2": lambda first, second: first + second,
        "$static (as long as | if) $condition": conditioned,
        "(as long as | if) $condition , $standing": lambda test, each: conditioned(each, test),
        "as long as ~ is in your graveyard and $condition , $whom "
        "$boosts $scene": lambda test, *boost: (
            Ability("on combat", (needs(test), *boosted(*boost)), zone="discard"),
        ),
        "$static unless $condition": lambda each, test: conditioned(each, negated(test)),
        "(during your turn , $standing | $static during your turn)": same,
        "$static (as long as | if | unless | during) $aside": _idle,
        "(as long as | during) $phrase [and $phrase2] , $standing": lambda *parts: _idle(parts[-1]),
    },
    "increase": {"that many plus one": ADDING_A_COUNTER, "twice that many": DOUBLING_COUNTERS},
    "stats": {
        "power and toughness are each": ("power", "toughness"),
        "power is": ("power",),
        "toughness is": ("toughness",),
    },
    "static": {
        "$whom $boosts": _giving,
        "$whom and $whom2 $boosts": lambda one, other, boost: (
            _giving(one, boost) + _giving(other, boost)
        ),
        "~'s power is equal to $amount and its toughness is equal to that number "
        "plus $digits": lambda amount, more: (
            _sized(amount, ("power",)) + _sized(plus(amount, more), ("toughness",))
        ),
        "if (an effect would create one or more tokens | one or more tokens would be created) "
        "[under your control] , [it creates] twice that many of those tokens [are "
        "created] instead": keyword(DOUBLING_TOKENS),
        "if an effect would put one or more counters on a permanent you control , it puts twice "
        "that many of those counters on that permanent instead": (
            *keyword(DOUBLING_COUNTERS),
            *line(term("assumes #", "only +1/+1 counters are doubled")),
        ),
        "if one or more +1/+1 counters would be put on a creature [you control] , $increase +1/+1 "
        "counters are put on (it | that creature) instead": keyword,
        "prevent all combat damage that would be dealt to and dealt by ~": keyword("defender"),
        "(spells [and abilities] | abilities) your opponents cast|activate|control $words": _IDLE,
        "enchanted $noun is|has|gets $words": lambda _, words: given(
            re.search("loses all|colorless .* land$", words), line(HOSTILE)
        ),
        "~'s $stats equal to $amount": lambda stats, amount: _sized(amount, stats),
        "(~ | it) enters tapped": _TAPPED,
        "~ enters tapped and doesn't untap during your untap step": (
            *_TAPPED,
            *line(Term("stays tapped")),
        ),
        "you may exert ~ as it attacks [. when you do , $effect]": lambda block: (
            Ability(
                "on attack",
                optional((*(block or ()), *steps("raise #0 1", own("exerted"))))
                * (not is_idle(block or ())),
            ),
            *line(*terms_in(block, "idle", "targets")),
        ),
        "whenever a|an $cards enters tapped [and under your control] , untap it": _coming_untapped,
        "whenever a land's ability causes you to add one or more mana of the chosen color , add "
        "(one | an) additional [one] mana of that color $scene": lambda scene: _more_mana(
            LAND.that_are(f"making {scene.context.colours[:1]}"),
            scene.context.colours[:1],
        ),
        "if $phrase would (deal [combat|noncombat] damage | be dealt) to $phrase2 , "
        "prevent $words": lambda source, victim, _: given(
            not re.search("~|you control", source) and "player" not in victim, _IDLE
        ),
        "when you control $controlled , sacrifice ~": _watching,
        "as ~ enters , choose a [nonland] card name": _IDLE,
        "players (play with their hands revealed | can't cast spells during combat)": _IDLE,
        "(spells | activated abilities of sources) with the chosen name can't be $phrase": _IDLE,
        "if you would gain life , you gain (twice that much life | that much life plus "
        "$n) instead": line(term("misses #", "life")),
        "you [, $phrase ,] and $phrase2 have hexproof": _IDLE,
        "when|whenever ~ becomes the target of a spell [or ability] , (sacrifice | destroy) it": (
            *keyword("shroud"),
            *_IDLE,
        ),
        "if a player would gain life , that player gains no life instead": _IDLE,
        "if ~ would (die | be put into a graveyard from anywhere) , (exile | reveal ~ and shuffle) "
        "it [into its owner's library] instead": line(Term("vanishes")),
        "~ is every creature type": keyword("changeling"),
        "activated abilities of $foe can't be activated": lambda whom: given(whom.is_theirs, _IDLE),
        "(each opponent's maximum hand size | all creatures able to block | spells and abilities "
        "can't be | you have protection from) [$words]": _IDLE,
        "no more than $n creatures? can attack you each combat": _IDLE,
        "[as ~ enters ,] you may pay $digits life " + _IF_NOT: (),
        "as ~ enters , you may reveal a|an $cards " + _IF_NOT: lambda c: _tapped_unless(
            _in_hand(c)
        ),
        "as ~ enters , you may reveal a|an $cards . ~ enters tapped unless you revealed a|an $kind "
        "this way or $condition": lambda c, _, test: _tapped_unless(
            term("# or #", _in_hand(c), test)
        ),
        "(~ | it) enters [$tapped] with $n [additional] $counter counters? on it [for each "
        "$counted] $scene": _entering_with,
        "~ enters with a number of $counter counters on it equal to $amount $scene": (
            lambda kind, amount, scene: _entering_with(None, amount, kind, None, scene)
        ),
        "$whom enters? with $n additional +1/+1 counters? on it|them": _others_entering_with,
        "$cards enter untapped": _coming_untapped,
        "as (~ | it) enters , choose a (color [other than $colour] | basic "
        "land type)": lambda but: (
            Ability(CHOICE, steps("among #0", "WUBRG".replace(COLOUR_WORDS.get(but, "-"), ""))),
        ),
        "as ~ enters , choose a creature type": line(
            term("assumes #", "the deck's commonest creature type is chosen")
        ),
        "as ~ enters , choose (an opponent | a player)": (),
        "~ is the chosen [basic land] type [in addition to its other [land] "
        "types] $scene": lambda scene: (
            (Ability(FROM_FIELD, (TAPPING, *steps("add #0 #1; of that type", 1, "{chosen}"))),)
            if "Land" in scene.face.types
            else line(term("keyword #", scene.context.tribe.lower()))
        ),
        "each land is a|an $basic in addition to its other land types": lambda mana: (
            Ability(
                FROM_FIELD,
                (
                    _IS_THERE,
                    TAPPING,
                    *steps("add #0 #1; partly #2", 1, mana, "other cards do not see the type"),
                ),
                holder=LAND,
            ),
        ),
        "~ doesn't untap during your untap step": line(Term("stays tapped")),
        "~ isn't a creature": (Ability("on combat", steps("tap #0; no creature", SELF)),),
        "(play with the top card of your library revealed | you may look at the top card of your "
        "library [any time])": (),
        "(you | players) have no maximum hand size": line(Term("no hand limit")),
        "(skip your draw step | players skip their draw steps)": line(Term("no draw step")),
        "whenever (you | a player) taps? a|an $cards for mana , (add | that player adds) ([an "
        "additional] $symbols | one [additional] mana of any type that $noun "
        "produced)": lambda cards, mana, _: _more_mana(cards, mana),
        "whenever a|an $cards is tapped for mana , its controller adds an additional "
        "$symbols": _more_mana,
        "whenever enchanted $noun is tapped for mana , its controller adds [an "
        "additional] $mana": lambda _, mana: _mana_of_the_land(mana),
        "if a source [you control] would deal damage to $phrase , (it | that source) deals (double "
        "that | twice that much) damage [to $phrase2] instead": lambda to, _: _doubling(to),
        "(you control | [the] ) enchanted $noun": line(HOSTILE),
        "enchanted $noun (doesn't untap | can't | loses) $words": line(HOSTILE),
        "(each opponent | your opponents | enchanted player) [who $phrase] can't|can "
        "$impersonal": _IDLE,
        "$foe (enters? | can't | loses? | don't | attack) $impersonal": lambda whom, _: given(
            whom.is_theirs, _IDLE
        ),
        "if a spell or ability an opponent controls $words": _IDLE,
        "if a creature dealt damage by $phrase would die , exile it instead": _IDLE,
        "if (an opponent | $foe) would $words": lambda whom, _: given(
            whom is None or whom.is_theirs, _IDLE
        ),
        "if $phrase would deal [combat|noncombat] damage to (you | ~ | $foe) "
        ", $words": lambda _, whom, __: given(whom is None or whom.is_theirs, _IDLE),
        "(if damage would be dealt to ~ , $words [. $words2] | $shielding)": _IDLE,
        "(you can't lose the game and your opponents can't win the game | this effect doesn't "
        "remove $words)": _IDLE,
        "(you have hexproof|shroud | $cards can't (attack you | block) [$words])": _IDLE,
        "you may (cast $phrase [and $phrase2] as though it|they had flash | activate $phrase any "
        "time you could cast an instant) [if $words]": (),
        "you may have ~ assign its combat damage as though it weren't blocked": _IDLE,
        "you may choose not to untap ~ during your untap step": (),
        "(~ can be your commander | a deck can have any number of cards named ~)": (),
        "($permit | $clone)": same,
    },
}
