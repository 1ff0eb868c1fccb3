"""Amounts, and the conditions that compare them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tabletop_calc._games.deck.rules_text.descriptions import (
    BASIC_TYPES,
    COLOUR_WORDS,
    PERMANENTS,
    SPELLS,
)
from tabletop_calc._games.deck.rules_text.parsing import Symbols, Word, same
from tabletop_calc._games.deck.rules_text.terms import (
    ANY_CARD,
    ATTACHED,
    CREATURE,
    EXPERIENCE,
    IT,
    ITSELF,
    LAND,
    LAST_GAIN,
    SELF,
    THEIRS,
    Cards,
    Number,
    Scene,
    Term,
    Test,
    Whom,
    X,
    at_least,
    at_most,
    count,
    demand,
    gained_this_turn,
    given,
    minus,
    negated,
    own,
    plus,
    term,
    times,
    total,
)

KICKED, EMINENT = own("kicked"), Term("eminent")
DAMAGE_THIS_TURN, SPELLS_CAST = Term("times damage"), term("times cast #", Cards(zone="cast"))
FLASHED_BACK = own("flashed back")
IS_NEW = at_least(term("times enter #", ITSELF))
WAS_CAST = at_least(term("times cast #", ITSELF.at("cast")), term("times enter #", ITSELF))
_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen"
_NUMBERS = {word: n for n, word in enumerate(_WORDS.split())} | {"a": 1, "an": 1, "twenty": 20}
_OF_THE_OPPONENT = at_least(THEIRS)


def counters_on(kind: str, whom: Whom) -> Number:
    if whom.is_theirs:
        return THEIRS
    demand(whom == SELF or (kind == "+1/+1" and whom in (IT, ATTACHED)))
    return term("counters #", whom) if kind == "+1/+1" else own(f"{kind} counters")


def assuming(remark: str, value: Number | Test) -> Term:
    return term("noted # #", term("assumes #", remark), value)


def _size(whom: Whom, stat: str) -> Number:
    if whom.is_theirs:
        return THEIRS
    if stat == "mana value":
        return given(whom == IT, Term("its value"))
    demand(not whom.again and whom.cards.zone == "field")
    if whom.is_chosen:
        return term(f"greatest {stat} #", whom.cards)
    demand(whom.scope != "all")
    return term(f"{stat} #", whom)


def _much(scene: Scene) -> Number | None:
    demand(scene.much is not None)
    return scene.much


def _this_way(cards: Cards, deed: str, scene: Scene) -> Number | None:
    if deed == "destroyed" and scene.destroyed:
        return given(cards.kinds in (scene.destroyed, (("permanent",),)), own("destroyed"))
    if scene.that.is_theirs or scene.player == "opponent":
        return THEIRS
    demand(deed == "discarded" and cards.kinds == ((),))
    return _much(scene)


def _sacrificed(_: str, stat: str, scene: Scene) -> Number:
    demand(re.search(r"[Ss]acrifice (?:an?|another) [^.:]*(?::|\.\n)", scene.face.text))
    return assuming("the sacrificed card has its printed size", term("sacrificed #", stat))


def _spent(colours: str, scene: Scene) -> Term:
    """How many of those colours paid for the spell."""
    text = re.sub(r"\([^()]*\)", "", scene.face.text)
    demand(re.fullmatch(r"(?:\{(?:\d\d?|[WUBRG])\})+", scene.face.cost) and "icker" not in text)
    demand(len({*re.findall(r"(\S+) (?:was |wasn't )?spent", text)}) < 2)
    return term("noted # #", term("spent #", colours), KICKED)


def _sorts(cards: Cards, sorts: Iterable[str]) -> Number:
    """How many of those are among the cards."""
    each = (count(cards.that_are(sort)) for sort in sorted(sorts))
    return total(term("min(#, #)", 1, some) for some in each)


def commonest(scene: Scene) -> str:
    """The colour that "choose a color" stands for."""
    demand(scene.context.colours and re.search(r"[Cc]hoose a color\.", scene.face.text))
    return next(word for word, c in COLOUR_WORDS.items() if c == scene.context.colours[0])


def _devotion(colour: str, second: str | None) -> Number:
    colours = filter(None, (colour, second))
    kinds = (f"{each} symbols {n} or more" for each in colours for n in range(1, 6))
    return total(count(Cards(((kind,),))) for kind in kinds)


def _so_far(event: str, cards: Cards, zone: str = "field") -> Number:
    if cards.whose == "theirs":
        return THEIRS
    tally = term(f"times {event} #", replace(cards, other=False, zone=zone))
    return minus(tally, 1) if cards.other else tally


def _compared(amount: Number, number: Number, bound: str | None) -> Test:
    if bound == "exactly":
        return term("# and #", at_least(amount, number), at_most(amount, number))
    return at_most(amount, number) if bound == " or less" else at_least(amount, number)


def _so_many(how_many: tuple[Number, str, bool], amount: Cards | Number) -> Test:
    number, bound, other = how_many
    if isinstance(amount, Cards):
        amount = count(replace(amount, other=amount.other or other))
    return _compared(amount, number, bound)


def _is_of_kind(whom: Whom, cards: Cards) -> Test:
    """Which kind the card of an event is, is settled by making two triggers."""
    if whom.is_theirs:
        return _OF_THE_OPPONENT
    demand(whom == IT)
    return term("it is #", cards)


def _short_of(number: int, scene: Scene) -> Test:
    scene.much = minus(number, count(ANY_CARD))
    return at_most(count(ANY_CARD), number - 1)


def _several_opponents(scene: Scene) -> Test:
    many = scene.context.is_multiplayer
    return assuming(
        f"you have {'several opponents, as in Commander' if many else 'one opponent'}", many
    )


NUMBERS: Symbols = {
    "digits": Word(r"\d\d?", int),
    "numeral": Word("|".join(_NUMBERS), _NUMBERS.get),
    "ordinal": {"first": 1, "second": 2, "third": 3, "fourth": 4},
    "colour": Word("|".join(COLOUR_WORDS)),
    "counter": Word(r"[a-z]+|[+-]\d/[+-]\d"),
    "n": {
        "($digits | $numeral)": same,
        "X": X,
        "that many|much $scene": _much,
        "twice $n": lambda n: times(2, n),
    },
    "done": Word(r"\w+ed|dealt|drawn|lost"),
    "counted": {"$tally [and [for] each $counted]": lambda one, rest: plus(one, rest or 0)},
    "tally": {
        "cards? in their hand|graveyard $scene": lambda scene: given(
            scene.player in ("opponent", "either"), THEIRS
        ),
        "$cards": count,
        "$counter counters? on $object": counters_on,
        "basic land types? among $cards": lambda cards: _sorts(cards, BASIC_TYPES),
        "card types? among $cards": lambda cards: _sorts(cards, PERMANENTS | SPELLS),
        "colors? among $cards": lambda cards: _sorts(cards, COLOUR_WORDS),
        "colors? of mana spent to cast (it | ~) $scene": lambda scene: _spent(
            scene.context.colours, scene
        ),
        "1 life you gained $scene": _much,
        "$cards that died this turn": lambda cards: _so_far("die", cards),
        "$cards (that died under your control | put into your graveyard from the battlefield) "
        "this turn": lambda cards: _so_far("die", cards),
        "$cards [you've] sacrificed this turn": lambda cards: _so_far("sacrifice", cards),
        "1 life you|you've gained this turn": gained_this_turn,
        "1 life your opponents have lost this turn": DAMAGE_THIS_TURN,
        "$cards that attacked this turn": lambda cards: _so_far("attack", cards),
        "$cards [you've | you have] cast this turn": lambda cards: _so_far("cast", cards, "cast"),
        "cards? (you've | you have) drawn this turn": Term("times draw"),
        "$kind $done this way $scene": _this_way,
        "$counter counters? removed this way $scene": lambda _, scene: _much(scene),
        "experience counters? you have": EXPERIENCE,
        "players?": assuming("you have one opponent", 2),
        "times? (it | ~) was kicked": KICKED,
        "opponents? who (lost life | was dealt damage) this turn": assuming(
            "you have one opponent", term("min(#, #)", 1, DAMAGE_THIS_TURN)
        ),
        "opponents? [you have]": assuming("you have one opponent", 1),
        "(opponents?|players? who | your opponents with | cards? in target|that|an "
        "opponent's|player's) $phrase": THEIRS,
    },
    "amount": {
        "$n": same,
        "the [total] number of $counted": same,
        "$whose $stat": _size,
        "the $stat of $object": lambda stat, whom: _size(whom, stat),
        "the sacrificed $possessor $stat $scene": _sacrificed,
        "the greatest power among $cards": lambda cards: term("greatest power #", cards),
        "the greatest toughness among $cards": lambda cards: term("greatest toughness #", cards),
        "the greatest mana value among $cards": lambda cards: total(
            term("min(#, #)", 1, count(cards.that_are(f"mana value {n} or more")))
            for n in range(1, 10)
        ),
        "the total power of $cards": lambda cards: term("power #", cards),
        "your devotion to $colour [and $colour2]": _devotion,
        "your devotion to that color $scene": lambda scene: _devotion(commonest(scene), None),
        "the (damage dealt | life lost) this way $scene": _much,
        "(the difference | the greatest number of cards a player discarded this way) $scene": _much,
        "the [total] [amount of] life (they | that player | your opponents) [have] lost "
        "this turn": DAMAGE_THIS_TURN,
        "the amount of life you gained $scene": _much,
        "the amount of life you|you've gained this turn": gained_this_turn,
        "twice $amount": lambda amount: times(2, amount),
        "$n plus $amount": plus,
        "$whose $stat plus $amount": lambda whom, stat, more: plus(_size(whom, stat), more),
        "$n times $amount": times,
        "the number of $counted plus $amount": plus,
        "half $amount , rounded down": lambda amount: term("# / #", amount, 2),
        "half $amount , rounded up": lambda amount: term("# / #", plus(amount, 1), 2),
    },
    "many": {
        "$n [$bound]": lambda n, bound: (n, bound, False),
        "at least $n": lambda n: (n, None, False),
        "exactly $n": lambda n: (n, "exactly", False),
        "no": (0, " or less", False),
        "another": (1, None, True),
        "fewer than $n": lambda n: (minus(n, 1), " or less", False),
    },
    "controlled": {
        "$many $cards": _so_many,
        "$many $cards and $controlled": lambda many, cards, rest: term(
            "# and #", _so_many(many, cards), rest
        ),
        "(your | a) commander": at_least(count(Cards((("commander",),)))),
    },
    "condition": {
        "$fact": same,
        "$fact and [if] $condition": lambda left, right: term("# and #", left, right),
        "$fact or [if] $condition": lambda left, right: term("# or #", left, right),
    },
    "fact": {
        "you control $controlled": same,
        "you don't control $controlled": negated,
        "there is|are $many $counted": _so_many,
        "$many $cards is|are in your graveyard": lambda n, cards: _so_many(n, cards.at("discard")),
        "$many $cards is|are on the battlefield": _so_many,
        "$symbols was spent to cast (it | ~) $scene": lambda mana, scene: at_least(
            _spent(given(len(mana) == 3, mana[1]), scene)
        ),
        "you win [the clash] $scene": lambda scene: given(
            "lash with" in scene.face.text, _OF_THE_OPPONENT
        ),
        "you have $many $cards": _so_many,
        "you have fewer than $numeral cards in hand $scene": _short_of,
        "you have $many cards? in hand": lambda many: _so_many(many, ANY_CARD),
        "$object has $many $counter counters? on it": lambda whom, many, kind: _so_many(
            many, counters_on(kind, whom)
        ),
        "$amount is $n [$bound]": lambda amount, n, bound: _compared(amount, n, bound or "exactly"),
        "$amount is greater|more than $amount2": lambda left, right: at_least(left, plus(right, 1)),
        "$amount is less|fewer than $amount2": lambda left, right: negated(at_least(left, right)),
        "you cast it|~ from your hand": term(
            "# and #", WAS_CAST, at_most(count(ITSELF.that_are("commander")), 0)
        ),
        "(you cast it|~ | it|he|she was cast)": WAS_CAST,
        "you're the monarch": at_least(count(Cards((("emblem", "Monarch"),)))),
        "~ was cast from a|your graveyard": at_least(FLASHED_BACK),
        "$foe $done this way": lambda whom, _: given(whom.is_theirs, _OF_THE_OPPONENT),
        "$cards have total toughness $n or greater": lambda cards, n: at_least(
            term("toughness #", cards), n
        ),
        "$cards have total power $n or greater": lambda c, n: at_least(term("power #", c), n),
        "you have the city's blessing": at_least(count(Cards((("permanent",),))), 10),
        "((it | ~) was kicked|bargained | ~'s additional cost was paid | the gift was "
        "promised)": at_least(KICKED),
        "(~ is | it's) monstrous|renowned": at_least(
            own("grown"), term("max(#, #)", 1, count(ITSELF))
        ),
        "(~ is | it's) equipped": at_least(
            count(Cards((("Equipment",),), states=frozenset({"attached"})))
        ),
        "(~ is | it's) enchanted": at_least(
            count(Cards((("Aura",),), states=frozenset({"attached"})))
        ),
        "$many $kind is|are attached to (it | ~)": lambda many, cards: _so_many(
            many, replace(cards, states=frozenset({"attached"}))
        ),
        "(~ is | it's) attacking": True,
        "~ is untapped $scene": lambda scene: given(
            not re.search("{T}|Creature", str(scene.face)), True
        ),
        "~ is in the command zone or on the battlefield": EMINENT,
        "(it's your turn | you cast ~ during your main phase)": True,
        "it's not your turn": False,
        "it's your first , second , or third turn of the game": at_most(Term("turn"), 3),
        "you|you've attacked [with a creature] this turn": at_least(_so_far("attack", CREATURE)),
        "~ attacked this turn": at_least(_so_far("attack", ITSELF)),
        "~ entered this turn": IS_NEW,
        "you played a land this turn": at_least(_so_far("enter", LAND)),
        "you sacrificed $many $cards this turn": lambda n, c: _so_many(n, _so_far("sacrifice", c)),
        "you haven't cast a|an $cards this turn": lambda c: at_most(_so_far("cast", c, "cast"), 0),
        "you|you've gained $n or more life this turn": lambda n: at_least(gained_this_turn(), n),
        "an opponent lost $n or more life this turn": lambda n: at_least(DAMAGE_THIS_TURN, n),
        "an opponent is the monarch": _OF_THE_OPPONENT,
        "$many $cards died [under your control] this turn": lambda many, cards: _so_many(
            many, _so_far("die", cards)
        ),
        "$many $cards left the battlefield [under your control] this turn": lambda n, c: _so_many(
            n, _so_far("leave", c)
        ),
        "a permanent you controlled left the battlefield this turn": at_least(
            _so_far("leave", Cards())
        ),
        "$many $cards entered [the battlefield] [under your control] this turn": lambda n, cards: (
            _so_many(n, _so_far("enter", cards))
        ),
        "you had a land enter under your control this turn": at_least(_so_far("enter", LAND)),
        "(you've | you have) cast $many $cards this turn": lambda many, cards: _so_many(
            many, _so_far("cast", cards, "cast")
        ),
        "(you've | you have) drawn $many cards this turn": lambda n: _so_many(
            n, Term("times draw")
        ),
        "you|you've gained life this turn": at_least(LAST_GAIN, Term("turn")),
        "(an opponent | a player other than you) (lost life | was dealt damage) "
        "this turn": at_least(DAMAGE_THIS_TURN),
        "(an opponent | a player) has $digits or less life $scene": lambda life, scene: assuming(
            f"the opponent starts with {scene.context.life} life",
            at_least(Term("damage"), scene.context.life - life),
        ),
        "you have two or more opponents $scene": _several_opponents,
        "(an|target opponent | defending player | your opponents) (controls? | cast | has cast"
        " | gained | drew | has $many cards) $phrase": _OF_THE_OPPONENT,
        "$object is|was a|an $cards": _is_of_kind,
        "it's a|an $cards $scene": lambda cards, scene: _is_of_kind(scene.it, cards),
    },
}
